#include "versions/LoadedObject.h"

#include "gpucc/version_abi.h"
#include "link/EntryPoints.h"
#include "versions/Relocation.h"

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

  LoadedObject load(const char *EntrySymbol) {
    layOut();
    for (const Elf64_Shdr &Section : Sections)
      if (Section.sh_type == SHT_RELA &&
          (Sections[Section.sh_info].sh_flags & SHF_ALLOC))
        for (const Elf64_Rela &Each : contentsOf<Elf64_Rela>(Section))
          relocate(Each, placeOf(Section.sh_info) + Each.r_offset);
    __builtin___clear_cache(Result.Memory.begin(), Result.Memory.end());
    if (mprotect(Result.Memory.begin(), ReadOnlyBytes, PROT_READ | PROT_EXEC) !=
        0)
      Result.Failure = "the system lets this process run no new code";
    for (const Elf64_Sym &Symbol : Symbols)
      if (Result.Failure.empty() && isNamed(Symbol, EntrySymbol))
        Result.Entry = addressOf(Symbol);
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

  /// A stub for each symbol, the imports, and then the sections, of which the
  /// writable ones have pages of their own.
  void layOut() {
    ImportsOffset = Symbols.size() * sizeof(CallStub);
    size_t End = ImportsOffset + Imports.size_bytes();
    Offsets.resize(Sections.size());
    for (const uint64_t Wanted : {SHF_ALLOC, SHF_ALLOC | SHF_WRITE}) {
      if (Wanted & SHF_WRITE)
        End = ReadOnlyBytes = roundUp(End, systemPageBytes());
      for (size_t Index = 0; Index < Sections.size(); ++Index)
        if (const Elf64_Shdr &Section = Sections[Index];
            (Section.sh_flags & (SHF_ALLOC | SHF_WRITE)) == Wanted) {
          Offsets[Index] =
              roundUp(End, std::max<size_t>(Section.sh_addralign, 1));
          End = Offsets[Index] + Section.sh_size;
        }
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

  void *addressFor(RelocationKind::Reference Kind, size_t Symbol) {
    if (Kind == RelocationKind::Slot)
      return static_cast<void *>(&stubFor(Symbol).Target);
    if (Kind == RelocationKind::Nearby && isOutside(Symbols[Symbol]))
      return &stubFor(Symbol);
    return addressOf(Symbols[Symbol]);
  }

  void relocate(const Elf64_Rela &Relocation, char *Place) {
    const uint32_t Type = ELF64_R_TYPE(Relocation.r_info);
    if (const RelocationKind *Kind = findRelocation(Type))
      Kind->apply(Place, reinterpret_cast<uintptr_t>(addressFor(
                             Kind->RefersTo, ELF64_R_SYM(Relocation.r_info))) +
                             Relocation.r_addend);
    else
      Result.Failure = "its code has a relocation of the unknown type " +
                       std::to_string(Type);
  }

  const std::string &Object;
  std::span<const void *const> Imports;
  std::span<const Elf64_Shdr> Sections;
  std::span<const Elf64_Sym> Symbols;
  const char *Names = nullptr;
  std::vector<size_t> Offsets;
  size_t ImportsOffset = 0, ReadOnlyBytes = 0;
  LoadedObject Result;
};

} // namespace

LoadedObject loadObject(const std::string &Object, const char *EntrySymbol,
                        std::span<const void *const> Imports) {
  return ObjectLoader(Object, Imports).load(EntrySymbol);
}

} // namespace gpucc::runtime
