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
  AssemblyWriter(const ELFObjectFileBase &Object, std::string Name,
                 StringRef Imports, raw_ostream &Out)
      : Object(Object), Name(std::move(Name)), Imports(Imports), Out(Out) {}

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

  std::string addressOf(const SymbolRef &Symbol) const {
    if (isDefined(Symbol))
      return labelOf(*cantFail(Symbol.getSection())) + "+" +
             std::to_string(cantFail(Symbol.getValue()));
    StringRef Wanted = cantFail(Symbol.getName());
    return ("\"" + (Wanted == abi::ImportsSymbol ? Imports : Wanted) + "\"")
        .str();
  }

  void writeSection(const ELFSectionRef &Section) {
    Out << ".pushsection " << directiveFor(Section) << "\n.balign "
        << Section.getAlignment().value() << '\n'
        << labelOf(Section) << ":\n.ascii "
        << quote(cantFail(Section.getContents())) << '\n';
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
    StringRef Own = cantFail(Symbol.getName());
    std::string Local =
        '"' + (Own == abi::RunBlocksSymbol ? Name : Name + "." + Own.str()) +
        '"';
    Out << ".type " << Local << ", %function\n.set " << Local << ", "
        << addressOf(Symbol) << "\n.size " << Local << ", " << Symbol.getSize()
        << '\n';
  }

  const ELFObjectFileBase &Object;
  std::string Name;
  StringRef Imports;
  raw_ostream &Out;
};

} // namespace

Function *embedObject(Module &Into, StringRef Object, const Twine &Name,
                      const GlobalValue *Imports) {
  Function *Entry = Function::Create(
      FunctionType::get(Type::getVoidTy(Into.getContext()), false),
      GlobalValue::ExternalLinkage, Name, Into);
  Entry->setVisibility(GlobalValue::HiddenVisibility);
  std::unique_ptr<ObjectFile> Parsed =
      cantFail(ObjectFile::createELFObjectFile({Object, ""}));
  std::string Assembly;
  raw_string_ostream Out(Assembly);
  AssemblyWriter(cast<ELFObjectFileBase>(*Parsed), Entry->getName().str(),
                 Imports ? Imports->getName() : "", Out)
      .write();
  Into.appendModuleInlineAsm(Assembly);
  return Entry;
}

} // namespace gpucc
