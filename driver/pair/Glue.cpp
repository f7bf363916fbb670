// The x86-64 code and the records that pairing adds to an object.
#include "gpucc/sections.h"
#include "pair/Pair.h"
#include "support/Text.h"

#include <cstddef>

namespace gpucc::driver {
namespace {

using namespace std::literals;

constexpr const char *SideVariable = "__gpucc_dual_side";
constexpr const char *RuntimeFile = "__gpucc_dual_cudart";

SymbolIndex hiddenSymbol(Half &Object, const std::string &Name) {
  const SymbolIndex Index = Object.global(Name);
  Object.Symbols[Index].Visibility = STV_HIDDEN;
  return Index;
}

/// The linker keeps one for each executable or shared library.
SymbolIndex defineOnce(Half &Object, const std::string &Name, Section Data) {
  const uint64_t Size = Data.Bytes.size() + Data.Zeros;
  const SymbolIndex Index = Object.global(Name);
  const SectionIndex In = Object.add(std::move(Data));
  Object.Symbols[Index] = {Name, STB_WEAK, STT_OBJECT, STV_HIDDEN, In, 0, Size};
  return Index;
}

/// Its code changes no register but the flags, so arguments pass through.
class Assembler {
public:
  Assembler(Half &Object, const std::string &Name)
      : Object(Object), Code{.Name = ".text.gpucc." + Name,
                             .Flags = SHF_ALLOC | SHF_EXECINSTR,
                             .Alignment = 8} {}

  uint64_t position() const { return Code.Bytes.size(); }

  /// endbr64; cmpb $Wanted, side(%rip)
  void testSide(dual::Side Wanted) {
    Code.Bytes += "\xf3\x0f\x1e\xfa\x80\x3d";
    distanceTo(R_X86_64_PC32, hiddenSymbol(Object, SideVariable), -1);
    Code.Bytes += bytesOf(Wanted);
  }
  void jumpIfEqual(SymbolIndex Target, int64_t Addend = 0) {
    Code.Bytes += "\x0f\x84";
    distanceTo(R_X86_64_PLT32, Target, Addend);
  }
  void jump(SymbolIndex Target) {
    Code.Bytes += "\xe9";
    distanceTo(R_X86_64_PLT32, Target, 0);
  }
  void leave() { Code.Bytes += "\xc3"; }

  /// lea 5(%rip), %rdi; jmp Callee; and the text.
  void jumpWithText(SymbolIndex Callee, const std::string &Text) {
    Code.Bytes += "\x48\x8d\x3d\x05\0\0\0"sv;
    jump(Callee);
    Code.Bytes += Text + '\0';
  }

  SectionIndex finish(SectionIndex Group = 0) {
    Code.Group = Group;
    return Object.add(std::move(Code));
  }

private:
  void distanceTo(uint32_t Type, SymbolIndex Target, int64_t Addend) {
    Code.Relocations.push_back({position(), Type, Target, Addend - 4});
    Code.Bytes += bytesOf(int32_t{});
  }

  Half &Object;
  Section Code;
};

void addNote(Half &Object, SectionIndex Record) {
  const std::string_view Owner = dual::NoteOwner;
  const std::string Start =
      concat(bytesOf(Elf64_Nhdr{Elf64_Word(Owner.size()), sizeof(int32_t),
                                Elf64_Word(dual::NoteType::Half)}),
             Owner);
  Object.add(Section{
      .Name = DualNoteSection,
      .Type = SHT_NOTE,
      .Flags = SHF_ALLOC,
      .Alignment = 4,
      .Bytes = Start + bytesOf(int32_t{}),
      .Relocations = {{Start.size(), R_X86_64_PC32, Object.startOf(Record)}}});
}

} // namespace

SectionIndex addDispatcher(Half &Object, const std::string &Name,
                           SymbolIndex OnGpu, SymbolIndex OnCpu) {
  Assembler Code(Object, Name);
  // A call that comes before the choice goes to the CPU's copy.
  Code.testSide(OnGpu ? dual::Side::Gpu : dual::Side::Cpu);
  Code.jumpIfEqual(OnGpu ? OnGpu : OnCpu);
  if (OnGpu && OnCpu)
    Code.jump(OnCpu);
  else
    Code.jumpWithText(Object.global("__gpucc_dual_missing"), demangle(Name));
  return Code.finish();
}

// Linkers keep one group of each name, so only two sizes define the mark twice.
void addSizeCheck(Half &Object, const std::string &Variable, uint64_t Bytes) {
  const SectionIndex Empty =
      Object.add(Section{.Name = ".rodata.gpucc.size",
                         .Flags = SHF_ALLOC,
                         .Group = Object.addGroup(concat(
                             Variable, ".size.", std::to_string(Bytes)))});
  Object.add(Symbol{.Name = Variable + ".differs_in_size_between_nvcc_and_cpu",
                    .Visibility = STV_HIDDEN,
                    .In = Empty});
}

void guardConstructors(Half &Object) {
  for (SectionIndex List = 0; List < Object.Sections.size(); ++List) {
    const uint32_t Type = Object.Sections[List].Type;
    if (Type != SHT_INIT_ARRAY && Type != SHT_FINI_ARRAY)
      continue;
    Assembler Code(Object, "guards");
    std::vector<Relocation> Entries = Object.Sections[List].Relocations;
    for (Relocation &Entry : Entries) {
      const uint64_t Guard = Code.position();
      Code.testSide(Object.Own);
      Code.jumpIfEqual(Entry.Target, Entry.Addend);
      Code.leave();
      Entry.Addend = Guard;
    }
    const SymbolIndex Guards =
        Object.startOf(Code.finish(Object.Sections[List].Group));
    for (Relocation &Entry : Entries)
      Entry.Target = Guards;
    Object.Sections[List].Relocations = Entries;
  }
}

void forwardNvccCalls(Half &Gpu) {
  for (Symbol &Each : Gpu.Symbols)
    if (!Each.In && Each.Name.starts_with("__cuda") &&
        !matchesAny(Each.Name, "__cudaRegisterLinkedBinary*|"
                               "__cudaPushCallConfiguration|"
                               "__cudaPopCallConfiguration"))
      Each.Name.insert(0, dual::NvccCallPrefix);
}

void addStart(Half &Object) {
  const SectionIndex Group = Object.addGroup(SideVariable);
  defineOnce(Object, SideVariable,
             {.Name = concat(".bss.", SideVariable),
              .Type = SHT_NOBITS,
              .Flags = SHF_ALLOC | SHF_WRITE,
              .Group = Group,
              .Zeros = sizeof(dual::Side)});
  Object.add(Section{
      .Name = ".init_array.00000",
      .Type = SHT_INIT_ARRAY,
      .Flags = SHF_ALLOC | SHF_WRITE,
      .Alignment = sizeof(void *),
      .Bytes = bytesOf(uintptr_t{}),
      .Relocations = {{0, R_X86_64_64, Object.global("__gpucc_dual_start")}},
      .Group = Group});
}

void addRecord(Half &Object, const std::string &GpuCodes,
               std::string_view Runtime) {
  Section Record = {.Name = ".data.rel.ro.gpucc.half",
                    .Flags = SHF_ALLOC | SHF_WRITE,
                    .Alignment = alignof(dual::Half)};
  auto Point = [&](size_t Member, SymbolIndex Target) {
    Record.Relocations.push_back(
        {Record.Bytes.size() + Member, R_X86_64_64, Target});
  };
  Point(offsetof(dual::Half, Taken), hiddenSymbol(Object, SideVariable));
  if (!GpuCodes.empty())
    Point(offsetof(dual::Half, GpuCodes),
          Object.startOf(Object.add(Section{.Name = ".rodata.gpucc.codes",
                                            .Flags = SHF_ALLOC,
                                            .Bytes = GpuCodes + '\0'})));
  if (!Runtime.empty())
    Point(offsetof(dual::Half, Runtime),
          defineOnce(Object, RuntimeFile,
                     {.Name = concat(".rodata.", RuntimeFile),
                      .Flags = SHF_ALLOC,
                      .Alignment = alignof(dual::EmbeddedFile),
                      .Bytes = concat(
                          bytesOf(dual::EmbeddedFile{Runtime.size()}), Runtime),
                      .Group = Object.addGroup(RuntimeFile)}));
  Record.Bytes = bytesOf(dual::Half{nullptr,
                                    uint32_t(Object.Values.size()),
                                    Object.Own,
                                    {},
                                    nullptr,
                                    nullptr});
  for (const auto &[Variable, Value, ServesBothSides] : Object.Values) {
    Point(offsetof(dual::InitialValue, Variable), Variable);
    Point(offsetof(dual::InitialValue, Value), Value);
    Record.Bytes += bytesOf(dual::InitialValue{
        nullptr, nullptr, Object.Symbols[Value].Size, ServesBothSides});
  }
  addNote(Object, Object.add(std::move(Record)));
}

} // namespace gpucc::driver
