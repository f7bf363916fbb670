#include "versions/LoadedObject.h"

#include "gpucc/version_abi.h"
#include "link/EntryPoints.h"

#include <algorithm>
#include <cstring>
#include <elf.h>
#include <string_view>
#include <vector>

#define CALL(Name) void __gpucc_library_##Name() asm(#Name);
#define HELPER(Name) [[gnu::weak]] CALL(Name)
#include "versions/LibraryCalls.def"

namespace gpucc::runtime {
namespace {

void *findFunction(const char *Name) {
  static const std::pair<std::string_view, void (*)()> Library[] = {
#define CALL(Name) {#Name, __gpucc_library_##Name},
#define HELPER(Name) CALL(Name)
#include "versions/LibraryCalls.def"
  };
  for (auto [Listed, Address] : Library)
    if (Listed == Name)
      return reinterpret_cast<void *>(Address);
  return findEntryPoint(Name);
}

/// Reaches a function that may lie too far away for a direct call.
struct CallStub {
  /// jmp *Target(%rip)
  uint8_t Jump[8] = {0xff, 0x25, 2, 0, 0, 0, 0xcc, 0xcc};
  void *Target = nullptr;
};

class ObjectLoader {
public:
  ObjectLoader(const std::string &Object, std::span<const void *const> Imports)
      : Object(Object), Imports(Imports) {
    const auto &Header = *at<Elf64_Ehdr>(0);
    Sections = {at<Elf64_Shdr>(Header.e_shoff), Header.e_shnum};
    for (const Elf64_Shdr &Section : Sections)
      if (Section.sh_type == SHT_SYMTAB) {
        Symbols = contentsOf<Elf64_Sym>(Section);
        Names = at<char>(Sections[Section.sh_link].sh_offset);
      }
  }

  LoadedObject load() {
    layOut();
    for (const Elf64_Shdr &Section : Sections)
      if (Section.sh_type == SHT_RELA &&
          (Sections[Section.sh_info].sh_flags & SHF_ALLOC))
        for (const Elf64_Rela &Each : contentsOf<Elf64_Rela>(Section))
          relocate(Each, placeOf(Section.sh_info) + Each.r_offset);
    if (mprotect(Result.Memory.begin(), Result.Memory.size(),
                 PROT_READ | PROT_EXEC) != 0)
      Result.Failure = "the system lets this process run no new code";
    for (const Elf64_Sym &Symbol : Symbols)
      if (Result.Failure.empty() && isNamed(Symbol, abi::RunBlocksSymbol))
        Result.RunBlocks = addressOf(Symbol);
    return std::move(Result);
  }

private:
  template <class T> const T *at(size_t Offset) const {
    return reinterpret_cast<const T *>(Object.data() + Offset);
  }
  template <class T>
  std::span<const T> contentsOf(const Elf64_Shdr &Section) const {
    return {at<T>(Section.sh_offset), Section.sh_size / sizeof(T)};
  }
  bool isNamed(const Elf64_Sym &Symbol, std::string_view Name) const {
    return Names + Symbol.st_name == Name;
  }
  char *placeOf(size_t Section) const {
    return Result.Memory.begin() + Offsets[Section];
  }

  /// A stub for each symbol, the imports, and then the sections.
  void layOut() {
    ImportsOffset = Symbols.size() * sizeof(CallStub);
    size_t End = ImportsOffset + Imports.size_bytes();
    for (const Elf64_Shdr &Section : Sections) {
      Offsets.push_back(
          roundUp(End, std::max<size_t>(Section.sh_addralign, 1)));
      if (Section.sh_flags & SHF_ALLOC)
        End = Offsets.back() + Section.sh_size;
    }
    Result.Memory = Mapping(roundUp(End, PageBytes));
    std::ranges::copy(Imports, reinterpret_cast<const void **>(
                                   Result.Memory.begin() + ImportsOffset));
    for (size_t Index = 0; Index < Sections.size(); ++Index)
      if ((Sections[Index].sh_flags & SHF_ALLOC) &&
          Sections[Index].sh_type != SHT_NOBITS)
        std::ranges::copy(contentsOf<char>(Sections[Index]), placeOf(Index));
  }

  bool isOutside(const Elf64_Sym &Symbol) const {
    return Symbol.st_shndx == SHN_UNDEF && !isNamed(Symbol, abi::ImportsSymbol);
  }

  char *addressOf(const Elf64_Sym &Symbol) {
    if (Symbol.st_shndx != SHN_UNDEF)
      return placeOf(Symbol.st_shndx) + Symbol.st_value;
    if (!isOutside(Symbol))
      return Result.Memory.begin() + ImportsOffset;
    const char *Name = Names + Symbol.st_name;
    void *Found = findFunction(Name);
    if (!Found)
      Result.Failure = std::string("the program lacks the function ") + Name;
    return static_cast<char *>(Found);
  }

  CallStub &stubFor(size_t Symbol) {
    CallStub &Stub =
        reinterpret_cast<CallStub *>(Result.Memory.begin())[Symbol];
    if (!Stub.Target)
      Stub = {.Target = addressOf(Symbols[Symbol])};
    return Stub;
  }

  void relocate(const Elf64_Rela &Relocation, char *Place) {
    const size_t Index = ELF64_R_SYM(Relocation.r_info);
    const Elf64_Sym &Symbol = Symbols[Index];
    auto Put = [&](auto Value) { std::memcpy(Place, &Value, sizeof Value); };
    auto PutDistanceTo = [&](void *Target) {
      Put(int32_t(static_cast<char *>(Target) - Place + Relocation.r_addend));
    };
    switch (ELF64_R_TYPE(Relocation.r_info)) {
    case R_X86_64_64:
      return Put(uintptr_t(addressOf(Symbol)) + Relocation.r_addend);
    case R_X86_64_PC32:
    case R_X86_64_PLT32:
      return isOutside(Symbol) ? PutDistanceTo(&stubFor(Index))
                               : PutDistanceTo(addressOf(Symbol));
    case R_X86_64_GOTPCREL:
    case R_X86_64_GOTPCRELX:
    case R_X86_64_REX_GOTPCRELX:
      return PutDistanceTo(static_cast<void *>(&stubFor(Index).Target));
    default:
      Result.Failure = "its code has a relocation of the unknown type " +
                       std::to_string(ELF64_R_TYPE(Relocation.r_info));
    }
  }

  const std::string &Object;
  std::span<const void *const> Imports;
  std::span<const Elf64_Shdr> Sections;
  std::span<const Elf64_Sym> Symbols;
  const char *Names = nullptr;
  std::vector<size_t> Offsets;
  size_t ImportsOffset = 0;
  LoadedObject Result;
};

} // namespace

LoadedObject loadObject(const std::string &Object,
                        std::span<const void *const> Imports) {
  return ObjectLoader(Object, Imports).load();
}

} // namespace gpucc::runtime
