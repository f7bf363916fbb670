#include "options/Architectures.h"

#include "gpucc/target_names.h"
#include "support/Error.h"

#include <algorithm>

namespace gpucc::driver {
namespace {

const GpuModel *findMacaFamily(std::string_view Name) {
  if (!matchesAny(Name, "xcore*|XCORE*"))
    return nullptr;
  auto Number = parseNumber(Name.substr(std::string_view("xcore").size()));
  for (const GpuModel &Model : MetaxModels)
    if (Number && *Number / 100 == Model.Family / 100)
      return &Model;
  return nullptr;
}

unsigned parseArchitecture(std::string_view Name) {
  // Link-time IR has the numbers of machine code.
  if (const unsigned Number = capabilityNamed(Name.starts_with("lto_")
                                                  ? concat("sm", Name.substr(3))
                                                  : std::string(Name)))
    return Number;
  fail("unknown GPU architecture '", Name,
       "'; expected a name such as sm_89, compute_80, native or all");
}

std::vector<unsigned> parseArchOption(const std::string &Name) {
  if (Name == "native")
    return {HighestCapabilityOnCpu};
  if (!matchesAny(Name, "all|all-major"))
    return {parseArchitecture(Name)};
  std::vector<unsigned> Numbers;
  for (unsigned Number : CurrentCapabilities)
    if (Name == "all" || Number % 10 == 0 || Number == CurrentCapabilities[0])
      Numbers.push_back(Number);
  return Numbers;
}

/// One -gencode, such as arch=compute_80,code=[sm_80,compute_80].
struct Generation {
  std::string Virtual;
  Words Codes;
};

Generation parseGeneration(const std::string &Specification) {
  std::string Bare = Specification;
  std::erase_if(Bare, [](char C) { return contains("[]\"\\ ", {&C, 1}); });
  Generation Parsed;
  for (const std::string &Item : split(Bare, ',')) {
    const std::string Name = Item.substr(Item.find('=') + 1);
    parseArchitecture(Name);
    if (Item.starts_with("arch="))
      Parsed.Virtual = Name;
    else
      Parsed.Codes.push_back(Name);
  }
  if (Parsed.Virtual.empty() || !contains(Bare, "code="))
    fail("'-gencode' needs arch=compute_NN,code=sm_NN, not '", Specification,
         "'");
  return Parsed;
}

std::vector<Generation> generations(const Request &Line) {
  std::vector<Generation> All;
  for (const std::string &Specification : Line.items(OptionId::GenerateCode))
    All.push_back(parseGeneration(Specification));
  return All;
}

unsigned parseOffloadArchitecture(const std::string &Name) {
  const GpuModel *Model = Name == "native" ? MetaxModels : findMacaFamily(Name);
  if (!Model)
    fail("unknown MetaX architecture '", Name,
         "'; expected xcore1000, xcore1500, xcore1600 or native");
  return Model->Capability;
}

/// For -arch=Name without -code.
Words codesOfArchOption(const std::string &Name) {
  if (Name.starts_with("compute_"))
    return {Name};
  Words Codes;
  const std::vector<unsigned> Numbers = parseArchOption(Name);
  if (Name.starts_with("all"))
    for (unsigned Number : Numbers)
      Codes.push_back("sm_" + std::to_string(Number));
  else
    Codes = {Name};
  Codes.push_back("compute_" + std::to_string(Numbers.back()));
  return Codes;
}

unsigned requireCurrent(const std::string &Name) {
  const unsigned Number = parseArchitecture(Name);
  if (!std::ranges::count(CurrentCapabilities, Number) ||
      (Name.ends_with('a') && Number < 90) ||
      (Name.ends_with('f') && Number < 100))
    failStrictly("the architecture '", Name, "'");
  return Number;
}

void requireCodeFrom(const std::string &Virtual, const Words &Codes) {
  const unsigned Number = requireCurrent(Virtual);
  for (const std::string &Code : Codes)
    if (Virtual.starts_with("sm_") || requireCurrent(Code) < Number ||
        (Code.starts_with("compute_") && Code != Virtual))
      failStrictly("to make '", Code, "' from '", Virtual, "'");
}

} // namespace

std::vector<unsigned> requestedArchitectures(const Request &Line) {
  std::vector<unsigned> Numbers;
  for (const std::string &Name : Line.items(OptionId::OffloadArchitecture))
    Numbers.push_back(parseOffloadArchitecture(Name));
  // On a MetaX GPU, sm_NN says nothing about MXMACA code.
  if (Line.hasInput(InputKind::Maca) && Numbers.empty())
    Numbers = {unsigned(MetaxModels[0].Capability)};
  std::vector<unsigned> OfNvidia;
  if (Line.has(OptionId::Architecture))
    OfNvidia = parseArchOption(Line.value(OptionId::Architecture));
  for (const Generation &Each : generations(Line))
    OfNvidia.push_back(parseArchitecture(Each.Virtual));
  for (const std::string &Name : Line.items(OptionId::Code))
    parseArchitecture(Name);
  if (Numbers.empty() || (!OfNvidia.empty() && !Line.hasInput(InputKind::Maca)))
    Numbers = OfNvidia.empty() ? std::vector{DefaultCapability} : OfNvidia;
  std::ranges::sort(Numbers);
  Numbers.erase(std::unique(Numbers.begin(), Numbers.end()), Numbers.end());
  return Numbers;
}

unsigned architectureToTranslate(const Request &Line) {
  const std::vector<unsigned> Requested = requestedArchitectures(Line);
  auto Beyond = std::ranges::upper_bound(
      Requested, Line.has(OptionId::RunArchitecture)
                     ? parseArchitecture(Line.value(OptionId::RunArchitecture))
                     : HighestCapabilityOnCpu);
  return Beyond == Requested.begin() ? *Beyond : Beyond[-1];
}

std::string architectureSuffix(const Request &Line, unsigned Number) {
  // The virtual architecture decides, whatever code is made from it.
  Words Names = {Line.value(OptionId::Architecture)};
  for (const Generation &Each : generations(Line))
    Names.push_back(Each.Virtual);
  for (const char *Suffix : {"a", "f"})
    for (const std::string &Name : Names)
      if (Name.ends_with(concat("_", std::to_string(Number), Suffix)))
        return Suffix;
  return "";
}

Words gpuCodes(const Request &Line, const Words &Native) {
  const std::string Named = Line.value(OptionId::Architecture);
  Words Codes = Named == "native" ? Native : Line.items(OptionId::Code);
  if (Codes.empty() && !Named.empty() && Named != "native")
    Codes = codesOfArchOption(Named);
  for (const Generation &Each : generations(Line))
    append(Codes, Each.Codes);
  return Codes.empty()
             ? codesOfArchOption("sm_" + std::to_string(DefaultCapability))
             : Codes;
}

void requireNvccArchitectures(const Request &Line) {
  const std::string Named = Line.value(OptionId::Architecture);
  if (Named.empty() && Line.has(OptionId::Code))
    failStrictly("-code without -arch");
  if (!Named.empty() && !matchesAny(Named, "native|all|all-major"))
    requireCodeFrom(Named, Line.items(OptionId::Code));
  for (const Generation &Each : generations(Line))
    requireCodeFrom(Each.Virtual, Each.Codes);
}

std::string macaFamily(std::string_view Name) {
  const GpuModel *Model = findMacaFamily(Name);
  return Model ? "xcore" + std::to_string(Model->Family) : "";
}

} // namespace gpucc::driver
