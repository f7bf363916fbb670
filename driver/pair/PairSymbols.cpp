// Decides what becomes of each global name that either object defines.
//
// A function that both define gets a dispatcher. A variable keeps one of its
// two definitions if they start out alike, and else gets storage that the start
// of the program fills. The compilers also differ in what they define at all:
//
//   On one side only                      Becomes
//   a kernel or a device variable         an error
//   a weak function, or such a constant   that side's own
//     with addresses in it
//   another function                      a dispatcher that fails on the other
//   a strong variable that the side uses  its own, or an error if both use it
//   another variable                      shared; if weak and writable, the
//                                         link compares its sizes
//
// References go to the dispatcher, so that a function has one address: the
// runtimes know a kernel by it.
#include "pair/Pair.h"
#include "support/Text.h"

#include <algorithm>
#include <cstdlib>
#include <cxxabi.h>
#include <map>
#include <optional>
#include <set>

namespace gpucc::driver {
namespace {

/// With a kernel's name after it, the host function that launches the kernel.
constexpr std::string_view NvccStub = "__device_stub_";

/// In the name of an alias of such a function; see split/DeviceKernels.cpp.
constexpr std::string_view KernelHandleMark = ".handle";

/// What each compiler makes for itself has no twin, and keeps its name. Under
/// -rdc, nvcc gives a file's anonymous namespace a name that no other has.
bool isCompilersOwn(const std::string &Name) {
  return matchesAny(Name, "__gpucc_*|__fatbinwrap_*") ||
         contains(Name, NvccStub) || contains(Name, "_GLOBAL__N_") ||
         Name.find_first_of(".@") != std::string::npos;
}

bool isReadOnly(const Section &Data) {
  return !(Data.Flags & SHF_WRITE) || contains(Data.Name, "data.rel.ro");
}

Symbol asOwnOf(const Half &Object, Symbol Shared) {
  Shared.Name += Object.suffix();
  Shared.Visibility = STV_HIDDEN;
  return Shared;
}

/// For each symbol, whether code or data refers to it.
std::vector<bool> findUsedSymbols(const Half &Object) {
  std::vector<bool> IsUsed(Object.Symbols.size());
  for (const Section &Each : Object.Sections)
    if (Each.Flags & SHF_ALLOC)
      for (const Relocation &Use : Each.Relocations)
        IsUsed.at(Use.Target) = true;
  return IsUsed;
}

/// One side's definition of a name.
struct Definition {
  Half *Object;
  SymbolIndex Index;

  Symbol &symbol() const { return Object->Symbols[Index]; }
  Section &section() const { return Object->Sections[symbol().In]; }
  bool isWeak() const { return symbol().Binding == STB_WEAK; }
  bool isCode() const { return section().Flags & SHF_EXECINSTR; }

  /// The most that its code can rely on.
  uint64_t alignment() const {
    const uint64_t Bits = symbol().Value | section().Alignment;
    return Bits & -Bits;
  }

  std::vector<Relocation> addresses() const {
    std::vector<Relocation> Inside;
    for (Relocation Each : section().Relocations) {
      Each.Offset -= symbol().Value;
      if (Each.Offset < symbol().Size)
        Inside.push_back(Each);
    }
    std::ranges::sort(Inside, {}, &Relocation::Offset);
    return Inside;
  }

  /// A variable's first value, as text that can be compared. None if it holds
  /// an address that only this side can use.
  std::optional<std::string> value() const {
    std::string Text = isReadOnly(section()) ? "constant " : "variable ";
    for (const Relocation &Each : addresses()) {
      const Symbol &Target = Object->Symbols[Each.Target];
      if (Target.Binding == STB_LOCAL ||
          Target.Name.ends_with(Object->suffix()))
        return std::nullopt;
      Text += concat(bytesOf(Each.Offset), Target.Name, bytesOf(Each.Addend));
    }
    if (section().Type != SHT_NOBITS)
      Text += section().Bytes.substr(symbol().Value, symbol().Size);
    return Text.substr(0, Text.find_last_not_of('\0') + 1);
  }

  /// Leaves the name undefined, and returns what it was.
  Symbol release() const {
    Symbol Former = symbol();
    symbol() = {.Name = Former.Name,
                .Type = uint8_t(Former.Type == STT_TLS ? STT_TLS : STT_NOTYPE),
                .Visibility = Former.Visibility};
    return Former;
  }

  void makeOwn() const { symbol() = asOwnOf(*Object, symbol()); }

  /// So that the linker keeps it whatever other files have.
  void leaveGroup() const { Object->Sections[section().Group].Type = SHT_NULL; }
};

/// The GPU's comes first.
using Definitions = std::vector<Definition>;

class Pairer {
public:
  Pairer(Half &Gpu, Half &Cpu)
      : Gpu(Gpu), Cpu(Cpu), UsedOnGpu(findUsedSymbols(Gpu)),
        UsedOnCpu(findUsedSymbols(Cpu)) {
    for (Half *Object : {&Gpu, &Cpu})
      for (SymbolIndex Index = 0; Index < Object->Symbols.size(); ++Index)
        if (const Symbol &Each = Object->Symbols[Index];
            Each.In && Each.Binding != STB_LOCAL && !isCompilersOwn(Each.Name))
          Defined[Each.Name].push_back({Object, Index});
    for (SymbolIndex Index = 0; Index < Cpu.Symbols.size(); ++Index)
      if (const Symbol &Each = Cpu.Symbols[Index];
          Each.In && contains(Each.Name, KernelHandleMark))
        Handles[{Each.In, Each.Value}] = Index;
    for (const Symbol &Each : Gpu.Symbols)
      if (const size_t At = Each.Name.find(NvccStub); At != std::string::npos)
        NvccKernels.insert(Each.Name.substr(At + NvccStub.size()));
    for (const Section &Each : Gpu.Sections)
      if (Each.Name.starts_with(".rodata"))
        NvccConstants += concat('\0', Each.Bytes);
  }

  std::vector<std::string> run() {
    refuseListSections();
    // A variable's fate depends on that of the symbols that it points to.
    std::erase_if(Defined,
                  [&](const auto &Each) { return keepApart(Each.second); });
    for (const auto &[Name, Found] : Defined)
      if (Found.front().isCode() != Found.back().isCode())
        refuse("symbol", Name, "it is a function on only one side");
      else if (Found.front().isCode())
        pairFunction(Name, Found);
      else
        pairVariable(Name, Found);
    return Problems;
  }

private:
  void refuse(const char *Kind, const std::string &Name,
              const std::string &Why) {
    Problems.push_back(
        concat("cannot pair the ", Kind, " '", demangle(Name), "': ", Why));
  }

  void refuseAsOneSided(const char *Kind, const Definition &Only) {
    refuse(Kind, Only.symbol().Name,
           Only.Object->isGpus()
               ? "nvcc defines it, but the CPU's side does not"
               : "the CPU's side defines it, but nvcc does not");
  }

  /// Programs walk these from __start_NAME to __stop_NAME.
  void refuseListSections() {
    std::set<std::string> OnGpu;
    for (const Section &Each : Gpu.Sections)
      if (Each.Flags & SHF_ALLOC && !contains(Each.Name, "."))
        OnGpu.insert(Each.Name);
    for (const Section &Each : Cpu.Sections)
      if (OnGpu.erase(Each.Name))
        refuse("section", Each.Name,
               "it would hold the entries of both sides; define them in a host "
               "source");
  }

  /// Returns whether that has settled the name.
  bool keepApart(const Definitions &Found) {
    const Definition &First = Found.front();
    if (Found.size() > 1)
      return false;
    return First.isWeak() ? keepInstanceApart(First)
                          : !First.isCode() && keepVariableApart(First);
  }

  /// An instance that only one compiler chose to emit must not take the place
  /// of another file's, which may serve both sides.
  static bool keepInstanceApart(const Definition &Only) {
    if (Only.isCode()) {
      Only.makeOwn();
      return true;
    }
    const bool IsTypeInfo = Only.symbol().Name.starts_with("_ZTI");
    if (IsTypeInfo || !isReadOnly(Only.section()) || Only.addresses().empty())
      return false;
    Only.symbol().Binding = STB_LOCAL;
    Only.leaveGroup();
    return true;
  }

  /// The other side would not run its constructor. So another file that names
  /// it must fail to link.
  bool keepVariableApart(const Definition &Only) {
    const std::string Name = Only.symbol().Name;
    const bool IsGpus = Only.Object->isGpus();
    const bool HasCpuStorage = Cpu.findGlobal(Name + ".device");
    // Each side reaches a __managed__ variable in its own way.
    if (IsGpus && HasCpuStorage)
      return true;
    if (!(IsGpus ? UsedOnGpu : UsedOnCpu)[Only.Index])
      return false;
    if (IsGpus ? Cpu.findGlobal(Name) || isRegisteredByNvcc(Only)
               : Gpu.findGlobal(Name) || HasCpuStorage)
      refuseAsOneSided("variable", Only);
    Only.makeOwn();
    return true;
  }

  /// Its host code passes the name of each device variable to the runtime.
  bool isRegisteredByNvcc(const Definition &Variable) const {
    return contains(NvccConstants, concat('\0', Variable.symbol().Name, '\0'));
  }

  bool isKernel(const Definition &Function) const {
    if (!Function.Object->isGpus())
      return Function.symbol().Visibility == STV_PROTECTED;
    const std::string &Name = Function.symbol().Name;
    const std::string Mangled =
        Name.starts_with("_Z")
            ? Name
            : concat("_Z", std::to_string(Name.size()), Name);
    const auto Next = NvccKernels.lower_bound(Mangled);
    return Next != NvccKernels.end() && Next->starts_with(Mangled);
  }

  /// The symbol that takes the place of both, not yet in a section.
  static Symbol commonSymbol(const Definitions &Found, uint8_t Type) {
    Symbol Common = {.Name = Found.front().symbol().Name, .Type = Type};
    for (const Definition &Each : Found) {
      if (Each.isWeak())
        Common.Binding = STB_WEAK;
      // But for the default, a lower number is stricter.
      if (const uint8_t Own = Each.symbol().Visibility;
          Own && (!Common.Visibility || Own < Common.Visibility))
        Common.Visibility = Own;
    }
    return Common;
  }

  void define(Symbol Common, SectionIndex In) {
    Common.In = In;
    Common.Size = Cpu.Sections[In].Bytes.size() + Cpu.Sections[In].Zeros;
    const SymbolIndex Index = Cpu.global(Common.Name);
    Cpu.Symbols[Index] = std::move(Common);
  }

  void pairFunction(const std::string &Name, const Definitions &Found) {
    // Other one-sided functions are common: nvcc has a body that exits for each
    // __device__ function.
    if (Found.size() == 1 && isKernel(Found.front()))
      return refuseAsOneSided("kernel", Found.front());
    const Symbol Dispatcher = commonSymbol(Found, STT_FUNC);
    const Symbol &Last = Found.back().symbol();
    const auto Handle = Found.back().Object->isGpus()
                            ? Handles.end()
                            : Handles.find({Last.In, Last.Value});
    SymbolIndex OnGpu = 0, OnCpu = 0;
    for (const Definition &Each : Found) {
      Half &Object = *Each.Object;
      Object.add(asOwnOf(Object, Each.release()));
      (Object.isGpus() ? OnGpu : OnCpu) = Cpu.global(Name + Object.suffix());
    }
    const SectionIndex Code = addDispatcher(Cpu, Name, OnGpu, OnCpu);
    define(Dispatcher, Code);
    if (Handle != Handles.end()) {
      Symbol &Alias = Cpu.Symbols[Handle->second];
      Alias.In = Code;
      Alias.Value = Alias.Size = 0;
    }
  }

  void pairVariable(const std::string &Name, const Definitions &Found) {
    const Definition &First = Found.front(), &Last = Found.back();
    if (First.symbol().Size != Last.symbol().Size)
      return refuse("variable", Name,
                    concat("it has ", std::to_string(First.symbol().Size),
                           " bytes under nvcc and ",
                           std::to_string(Last.symbol().Size),
                           " on the CPU's side"));
    if (Found.size() == 1 && First.isWeak() && !isReadOnly(First.section()))
      addSizeCheck(Cpu, Name, First.symbol().Size);
    if (const auto Value = First.value(); Value && Value == Last.value())
      shareEither(Found);
    else if (First.symbol().Type == STT_TLS || Last.symbol().Type == STT_TLS)
      refuse("variable", Name,
             "it is thread-local and starts with a value of each side's own; "
             "make it static, or define it in a host source");
    else
      fillAtStart(Found);
  }

  static void shareEither(const Definitions &Found) {
    if (Found.size() == 1 || (Found[0].isWeak() && Found[1].isWeak()))
      return;
    const bool KeepsFirst =
        Found[1].isWeak() ||
        (!Found[0].isWeak() && Found[0].alignment() > Found[1].alignment());
    Found[KeepsFirst ? 1 : 0].release();
  }

  void fillAtStart(const Definitions &Found) {
    const Symbol Variable = commonSymbol(Found, STT_OBJECT);
    Section Storage = {.Name = ".bss.gpucc." + Variable.Name,
                       .Type = SHT_NOBITS,
                       .Flags = SHF_ALLOC | SHF_WRITE,
                       .Zeros = Found.front().symbol().Size};
    for (const Definition &Each : Found) {
      Half &Object = *Each.Object;
      Storage.Alignment = std::max(Storage.Alignment, Each.alignment());
      Each.leaveGroup();
      Symbol Value = asOwnOf(Object, Each.release());
      Value.Binding = STB_LOCAL;
      Object.Values.push_back(
          {Each.Index, Object.add(std::move(Value)), Found.size() == 1});
    }
    define(Variable, Cpu.add(std::move(Storage)));
  }

  Half &Gpu, &Cpu;
  const std::vector<bool> UsedOnGpu, UsedOnCpu;
  /// The read-only data of nvcc's host code.
  std::string NvccConstants;
  std::map<std::string, Definitions> Defined;
  /// The aliases by which the CPU's kernels launch others, by their place.
  std::map<std::pair<SectionIndex, uint64_t>, SymbolIndex> Handles;
  /// Their names as in C++, each followed by more.
  std::set<std::string> NvccKernels;
  std::vector<std::string> Problems;
};

} // namespace

std::vector<std::string> pairSymbols(Half &Gpu, Half &Cpu) {
  return Pairer(Gpu, Cpu).run();
}

void separateGroups(Half &Object) {
  for (SectionIndex Index = 0; Index < Object.Sections.size(); ++Index)
    if (const Section &Group = Object.Sections[Index];
        Group.Type == SHT_GROUP) {
      // A section's symbol has no name of its own.
      const Symbol &Signature = Object.Symbols[Group.Signature];
      const std::string Name = Signature.Type == STT_SECTION
                                   ? Object.Sections[Signature.In].Name
                                   : Signature.Name;
      Object.nameGroup(Index, Name + Object.suffix());
    }
  // A host source's group no longer displaces these, so its symbols must.
  for (Symbol &Each : Object.Symbols)
    if (Each.Binding == STB_GNU_UNIQUE ||
        (Each.Binding == STB_GLOBAL && Object.Sections[Each.In].Group))
      Each.Binding = STB_WEAK;
}

std::string demangle(const std::string &Name) {
  char *Text =
      Name.starts_with("_Z")
          ? abi::__cxa_demangle(Name.c_str(), nullptr, nullptr, nullptr)
          : nullptr;
  std::string Result = Text ? Text : Name;
  std::free(Text);
  return Result;
}

} // namespace gpucc::driver
