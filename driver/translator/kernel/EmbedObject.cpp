#include "kernel/EmbedObject.h"

#include "gpucc/version_abi.h"

#include "llvm/Object/ELFObjectFile.h"

using namespace llvm;
using namespace llvm::object;

namespace gpucc {
namespace {

std::string quote(const Twine &Text) {
  std::string Quoted = "\"";
  for (unsigned char Byte : Text.str())
    if (isPrint(Byte) && Byte != '"' && Byte != '\\')
      Quoted += Byte;
    else
      Quoted += {'\\', char('0' + Byte / 64), char('0' + Byte / 8 % 8),
                 char('0' + Byte % 8)};
  return Quoted + '"';
}

bool isLoaded(const ELFSectionRef &Section) {
  return (Section.getFlags() & ELF::SHF_ALLOC) && Section.getSize() != 0 &&
         Section.getType() != ELF::SHT_NOTE;
}

StringRef directiveFor(const ELFSectionRef &Section) {
  if (Section.isText())
    return ".text";
  if (cantFail(Section.getName()) == ".eh_frame")
    return ".eh_frame";
  return Section.getFlags() & ELF::SHF_WRITE ? ".data.rel.ro" : ".rodata";
}

class AssemblyWriter {
public:
  /// Gives a symbol of the object its name in the module.
  using Renamer = function_ref<std::string(StringRef, bool IsDefined)>;

  AssemblyWriter(const ELFObjectFileBase &Object, StringRef Name,
                 Renamer Rename, raw_ostream &Out)
      : Object(Object), Name(Name), Rename(Rename), Out(Out) {}

  void write() {
    for (const ELFSectionRef Section : Object.sections())
      if (isLoaded(Section))
        writeSection(Section);
    for (const ELFSymbolRef Symbol : Object.symbols())
      if (Symbol.getELFType() == ELF::STT_FUNC && isDefined(Symbol))
        nameFunction(Symbol);
  }

private:
  bool isDefined(const SymbolRef &Symbol) const {
    return cantFail(Symbol.getSection()) != Object.section_end();
  }

  std::string labelOf(const SectionRef &Section) const {
    return "\".L" + Name + "." + std::to_string(Section.getIndex()) + '"';
  }

  std::string nameOf(const SymbolRef &Symbol) const {
    return '"' + Rename(cantFail(Symbol.getName()), isDefined(Symbol)) + '"';
  }

  std::string addressOf(const SymbolRef &Symbol) const {
    if (isDefined(Symbol))
      return labelOf(*cantFail(Symbol.getSection())) + "+" +
             std::to_string(cantFail(Symbol.getValue()));
    return nameOf(Symbol);
  }

  void writeContents(const ELFSectionRef &Section) {
    const StringRef Bytes = cantFail(Section.getContents());
    if (!Section.isText() || Object.getArch() != Triple::aarch64) {
      Out << ".ascii " << quote(Bytes) << '\n';
      return;
    }
    // Arm's linkers and debuggers tell instructions from data.
    for (size_t At = 0; At < Bytes.size(); At += sizeof(uint32_t))
      Out << ".inst " << support::endian::read32le(Bytes.data() + At) << '\n';
  }

  void writeSection(const ELFSectionRef &Section) {
    Out << ".pushsection " << directiveFor(Section) << "\n.balign "
        << Section.getAlignment().value() << '\n'
        << labelOf(Section) << ":\n";
    writeContents(Section);
    for (const SectionRef &Table : Object.sections())
      if (cantFail(Table.getRelocatedSection()) == section_iterator(Section))
        for (const ELFRelocationRef Relocation : Table.relocations()) {
          SmallString<32> Type;
          Relocation.getTypeName(Type);
          Out << ".reloc " << labelOf(Section) << '+' << Relocation.getOffset()
              << ", " << Type << ", " << addressOf(*Relocation.getSymbol())
              << "+(" << cantFail(Relocation.getAddend()) << ")\n";
        }
    Out << ".popsection\n";
  }

  /// For the caller, and for debuggers and profilers.
  void nameFunction(const ELFSymbolRef &Symbol) {
    std::string Local = nameOf(Symbol);
    Out << ".type " << Local << ", %function\n.set " << Local << ", "
        << addressOf(Symbol) << "\n.size " << Local << ", " << Symbol.getSize()
        << '\n';
  }

  const ELFObjectFileBase &Object;
  std::string Name;
  Renamer Rename;
  raw_ostream &Out;
};

void append(Module &Into, StringRef Object, StringRef Name,
            AssemblyWriter::Renamer Rename) {
  std::unique_ptr<ObjectFile> Parsed =
      cantFail(ObjectFile::createELFObjectFile({Object, ""}));
  std::string Assembly;
  raw_string_ostream Out(Assembly);
  AssemblyWriter(cast<ELFObjectFileBase>(*Parsed), Name, Rename, Out).write();
  Into.appendModuleInlineAsm(Assembly);
}

} // namespace

Function *embedObject(Module &Into, StringRef Object, const Twine &Name,
                      const GlobalValue *Imports) {
  Function *Entry = Function::Create(
      FunctionType::get(Type::getVoidTy(Into.getContext()), false),
      GlobalValue::ExternalLinkage, Name, Into);
  Entry->setVisibility(GlobalValue::HiddenVisibility);
  const std::string Stem = Entry->getName().str();
  append(Into, Object, Stem, [&](StringRef Symbol, bool IsDefined) {
    if (IsDefined)
      return Symbol == abi::RunBlocksSymbol ? Stem : Stem + "." + Symbol.str();
    return (Symbol == abi::ImportsSymbol ? Imports->getName() : Symbol).str();
  });
  return Entry;
}

void embedFunctions(Module &Into, StringRef Object) {
  append(Into, Object, "gpucc.moved",
         [](StringRef Symbol, bool) { return Symbol.str(); });
}

} // namespace gpucc
