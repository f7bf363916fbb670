#include "host/SymbolNames.h"

#include "gpucc/sections.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace llvm;

namespace gpucc {
namespace {

void renameDefinition(GlobalObject &Symbol, StringRef Name) {
  Module &M = *Symbol.getParent();
  const std::string Former = Symbol.getName().str();
  Symbol.setName(Name);
  if (Comdat *Old = Symbol.getComdat(); Old && Old->getName() == Former) {
    Comdat *New = M.getOrInsertComdat(Name);
    for (GlobalObject *Member : to_vector(Old->getUsers()))
      Member->setComdat(New);
  }
  GlobalAlias *Alias = GlobalAlias::create(Former, &Symbol);
  Alias->setVisibility(Symbol.getVisibility());
  Alias->setThreadLocalMode(Symbol.getThreadLocalMode());
}

void addSecondName(Function &F) {
  const StringRef Name =
      F.getFnAttribute(SecondNameAttribute).getValueAsString();
  if (Name.empty() || F.isDeclarationForLinker() || F.hasLocalLinkage())
    return;
  GlobalValue *Other = F.getParent()->getNamedValue(Name);
  if (Other && !Other->isDeclaration())
    return;
  GlobalAlias *Alias = GlobalAlias::create(Name, &F);
  Alias->setVisibility(F.getVisibility());
  // An asm label may have taken the name.
  if (Other) {
    Other->replaceAllUsesWith(Alias);
    Alias->takeName(Other);
    Other->eraseFromParent();
  }
}

class LinkSymbols {
public:
  StringSet<> Defined;
  std::map<std::string, std::string> FormerNames;

  /// Skips what cannot be read, which the linker reports better.
  void add(const object::Binary &File) {
    if (const auto *Object = dyn_cast<object::ELFObjectFileBase>(&File))
      return addObject(*Object);
    const auto *Archive = dyn_cast<object::Archive>(&File);
    if (!Archive)
      return;
    Error Failure = Error::success();
    for (const object::Archive::Child &Member : Archive->children(Failure))
      if (auto Contents = expectedToOptional(Member.getAsBinary()))
        add(**Contents);
    consumeError(std::move(Failure));
  }

private:
  void addObject(const object::ELFObjectFileBase &Object) {
    for (object::ELFSymbolRef Symbol : Object.isRelocatableObject()
                                           ? Object.symbols()
                                           : Object.getDynamicSymbolIterators())
      if (auto Flags = expectedToOptional(Symbol.getFlags());
          Flags && *Flags & object::SymbolRef::SF_Global &&
          !(*Flags & object::SymbolRef::SF_Undefined))
        Defined.insert(expectedToOptional(Symbol.getName()).value_or(""));
    for (object::SectionRef Section : Object.sections()) {
      if (expectedToOptional(Section.getName()) != FormerNamesSection)
        continue;
      for (StringRef Line :
           split(expectedToOptional(Section.getContents()).value_or(""), '\n'))
        if (Line.consume_front("1 "))
          FormerNames.emplace(Line.split(' '));
    }
  }
};

/// So that it needs no quoting in assembly.
bool isPlainName(StringRef Name) {
  return all_of(Name, [](char C) { return isAlnum(C) || C == '_'; });
}

} // namespace

void renameForHostCompiler(Module &M, const StringMap<std::string> &Names) {
  SmallVector<WeakVH> Symbols;
  for (GlobalObject &Symbol : M.global_objects())
    if (!Symbol.hasLocalLinkage() && Names.contains(Symbol.getName()))
      Symbols.push_back(&Symbol);
  for (Value *Each : Symbols) {
    auto *Symbol = cast_or_null<GlobalObject>(Each);
    if (!Symbol)
      continue;
    const std::string &Name = Names.at(Symbol->getName());
    // An asm label may have taken the name, and two templates may share it.
    if (GlobalValue *Other = M.getNamedValue(Name)) {
      if (Symbol->isDeclarationForLinker())
        Symbol->replaceAllUsesWith(Other);
      if (Symbol->isDeclarationForLinker() || !Other->isDeclaration())
        continue;
      Other->replaceAllUsesWith(Symbol);
      Other->eraseFromParent();
    }
    if (!Symbol->isDeclarationForLinker()) {
      renameDefinition(*Symbol, Name);
      continue;
    }
    if (isa<Function>(Symbol) && !Symbol->use_empty() && isPlainName(Name))
      M.appendModuleInlineAsm((".pushsection " + Twine(FormerNamesSection) +
                               ", \"e\"\n.ascii \"1 " + Name + " " +
                               Symbol->getName() + "\\n\"\n.popsection")
                                  .str());
    Symbol->setName(Name);
  }
  for (Function &F : M)
    addSecondName(F);
}

void bridgeFormerNames(ArrayRef<std::string> Paths, Module &Bridge) {
  LinkSymbols Symbols;
  for (const std::string &Path : Paths)
    if (auto File = expectedToOptional(object::createBinary(Path)))
      Symbols.add(*File->getBinary());
  for (const auto &[Name, Former] : Symbols.FormerNames)
    if (!Symbols.Defined.contains(Name) && Symbols.Defined.contains(Former) &&
        isPlainName(Name) && isPlainName(Former))
      Bridge.appendModuleInlineAsm(
          formatv(".text\n.weak {0}\n.hidden {0}\n.type {0}, @function\n"
                  "{0}: {1}",
                  Name,
                  Bridge.getTargetTriple().isAArch64()
                      ? "b " + Former
                      : "jmp " + Former + "@PLT")
              .str());
}

} // namespace gpucc
