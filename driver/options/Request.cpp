#include "options/Request.h"

#include "options/Quoting.h"
#include "support/Files.h"

#include <algorithm>

namespace gpucc::driver {
namespace {

struct InputLanguage {
  InputKind Kind;
  /// The value of -x.
  std::string_view Name;
  std::string_view Suffixes;
};

constexpr InputLanguage Languages[] = {
    {InputKind::Cuda, "cu", ".cu"},
    {InputKind::Maca, "maca", ".maca"},
    {InputKind::Cxx, "c++", ".cpp|.cc|.cxx|.C|.CC|.cp|.CPP|.c++|.C++|.CXX|.ii"},
    {InputKind::C, "c", ".c|.i"},
    {InputKind::CudaFortran, "", ".cuf|.CUF"},
    {InputKind::Fortran, "",
     ".f|.F|.for|.FOR|.ftn|.FTN|.fpp|.FPP|"
     ".f90|.F90|.f95|.F95|.f03|.F03|.f08|.F08"},
    {InputKind::Module, "", ".ptx|.cubin|.fatbin"},
    {InputKind::Linker, "", ".o|.obj|.a|.lib|.so|.lo"},
};

InputKind kindOf(const std::string &Path, std::string_view Language) {
  InputKind Kind =
      contains(fileName(Path), ".so.") ? InputKind::Linker : InputKind::Unknown;
  const std::string Suffix = suffixOf(Path);
  for (const InputLanguage &Row : Languages)
    if (matchesAny(Suffix, Row.Suffixes))
      Kind = Row.Kind;
  if (Kind != InputKind::Linker && !Language.empty())
    for (const InputLanguage &Row : Languages)
      if (Row.Name == Language)
        return Row.Kind;
  return Kind;
}

constexpr std::pair<OptionId, Phase> PhaseOptions[] = {
    {OptionId::Dependencies, Phase::Dependencies},
    {OptionId::UserDependencies, Phase::Dependencies},
    {OptionId::Preprocess, Phase::Preprocess},
    {OptionId::Compile, Phase::Compile},
    {OptionId::DeviceCompile, Phase::Compile},
    {OptionId::WholeProgramCompile, Phase::Compile},
    {OptionId::DeviceLink, Phase::DeviceLink},
    {OptionId::ModuleImage, Phase::Compile},
    {OptionId::Archive, Phase::Archive},
    {OptionId::PartialLink, Phase::PartialLink},
};

std::string defaultOutput(Phase Last, const std::string &Source) {
  switch (Last) {
  case Phase::Dependencies:
  case Phase::Preprocess:
    return "";
  case Phase::Compile:
    return stemOf(Source) + ".o";
  case Phase::DeviceLink:
    return "a_dlink.o";
  case Phase::Archive:
    return "a.a";
  default:
    return "a.out";
  }
}

} // namespace

Request::Request(const Words &Line, const std::string &Prepended,
                 const std::string &Appended) {
  parseArguments(splitWords(Prepended, QuotingStyle::NvccOptionsFile),
                 ArgumentOrigin::Environment, Arguments);
  parseArguments(Line, ArgumentOrigin::CommandLine, Arguments);
  parseArguments(splitWords(Appended, QuotingStyle::NvccOptionsFile),
                 ArgumentOrigin::Environment, Arguments);
  classifyInputs();
  MacaLine = hasInput(InputKind::Maca) ||
             std::ranges::any_of(Arguments, [](const Argument &Each) {
               return Each.KnownTo == Mxcc;
             });
}

void Request::addOption(const std::string &Word) {
  parseArguments({Word}, ArgumentOrigin::Environment, Arguments);
}

void Request::classifyInputs() {
  // nvcc's -x covers every input; mxcc's covers those after it.
  const bool Positional =
      std::ranges::any_of(Arguments, [](const Argument &Each) {
        return Each.is(OptionId::Language) && Each.Value == "maca";
      });
  std::string Language = Positional ? "" : value(OptionId::Language);
  for (const Argument &Each : Arguments)
    if (Positional && Each.is(OptionId::Language))
      Language = Each.Value;
    else if (Each.Kind == ArgumentKind::Input)
      Inputs.push_back({Each.Value, kindOf(Each.Value, Language)});
}

const Argument *Request::last(OptionId Id) const {
  auto Found = std::find_if(Arguments.rbegin(), Arguments.rend(),
                            [&](const Argument &Each) { return Each.is(Id); });
  return Found == Arguments.rend() ? nullptr : &*Found;
}

std::string Request::value(OptionId Id) const {
  const Argument *Found = last(Id);
  return Found ? Found->Value : "";
}

bool Request::isOn(OptionId Id, bool Default) const {
  return has(Id) ? value(Id) != "false" : Default;
}

Words Request::items(const Argument &List) const {
  const ValueKind Kind = List.Row->Value.Kind;
  // mxcc hands these to Clang whole.
  if (MacaLine && (Kind == ValueKind::Macros ||
                   (List.Value.starts_with("-Wl,") && List.KnownTo & Mxcc)))
    return {List.Value};
  return splitValue(List.Value, Kind);
}

Words Request::items(OptionId Id) const {
  Words Items;
  for (const Argument &Each : Arguments)
    if (Each.is(Id))
      append(Items, items(Each));
  return Items;
}

Words Request::respell(const Argument &Known, std::string_view Name) const {
  if (Known.Row->Value.Kind == ValueKind::None)
    return {std::string(Name)};
  const bool Joined =
      Name.ends_with('=') || (Name.size() == 2 && Known.Row->Value.Joins);
  Words Result;
  for (const std::string &Item : items(Known))
    append(Result,
           Joined ? Words{concat(Name, Item)} : Words{std::string(Name), Item});
  return Result;
}

Words Request::optionWords() const {
  Words Options = items(OptionId::CompilerOptions);
  for (const Argument &Each : Arguments)
    Options.push_back(Each.Spelling.front());
  return Options;
}

bool Request::hasInput(InputKind Kind) const {
  return std::ranges::any_of(
      Inputs, [&](const Input &Each) { return Each.Kind == Kind; });
}

bool Request::hasGpuSource() const {
  return hasInput(InputKind::Cuda) || hasInput(InputKind::Maca);
}

Phase Request::phase() const {
  for (auto [Id, Last] : PhaseOptions)
    if (has(Id))
      return Last;
  return Phase::Link;
}

bool Request::makesModuleImage() const {
  return has(OptionId::ModuleImage) && phase() == Phase::Compile;
}

bool Request::isRelocatable() const {
  return has(OptionId::DeviceCompile) ||
         (isOn(OptionId::Relocatable) && !has(OptionId::WholeProgramCompile));
}

bool Request::recordsCoverage() const {
  const Words Options = optionWords();
  return hasWord(Options, "--coverage") || hasWord(Options, "-ftest-coverage");
}

std::string Request::outputPath(const std::string &Source) const {
  if (has(OptionId::Output))
    return value(OptionId::Output);
  std::string Name = defaultOutput(phase(), Source);
  if (has(OptionId::ModuleImage) && phase() >= Phase::Compile) {
    const std::string_view Kind = last(OptionId::ModuleImage)->Row->shortName();
    Name = concat(withoutSuffix(Name), ".",
                  Kind.starts_with("-device") ? "mcbin" : Kind.substr(1));
  }
  return Name.empty() ? Name : pathIn(value(OptionId::OutputFolder), Name);
}

bool Request::isHostLine() const {
  return !hasGpuSource() &&
         std::ranges::all_of(Arguments, [](const Argument &Each) {
           return Each.KnownTo & Gcc || Each.is(OptionId::Backend) ||
                  Each.is(OptionId::DryRun) ||
                  Each.Origin == ArgumentOrigin::Environment;
         });
}

bool Request::isCudaLine() const {
  return hasInput(InputKind::Cuda) ||
         (!MacaLine && std::ranges::any_of(Arguments, [](const Argument &Each) {
           return Each.KnownTo == Nvcc;
         }));
}

bool Request::isFortranLine() const {
  return hasInput(InputKind::CudaFortran) ||
         std::ranges::any_of(Arguments, [&](const Argument &Each) {
           if (Each.KnownTo == (Nvcc | Pgi))
             return !hasGpuSource();
           return Each.KnownTo == Pgi;
         });
}

} // namespace gpucc::driver
