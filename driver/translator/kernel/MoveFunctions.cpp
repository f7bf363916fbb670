#include "kernel/MoveFunctions.h"

#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Declares each symbol in the new module when a moved body first names it.
class Declarer final : public ValueMaterializer {
public:
  explicit Declarer(Module &Into) : Into(Into) {}

  Value *materialize(Value *V) override {
    auto *Symbol = dyn_cast<GlobalValue>(V);
    if (!Symbol)
      return nullptr;
    // A private symbol has another name in the assembler, or none.
    if (Symbol->hasPrivateLinkage())
      Symbol->setLinkage(GlobalValue::InternalLinkage);
    if (!Symbol->hasName())
      Symbol->setName("gpucc.unnamed");
    GlobalObject *Copy = declare(*Symbol);
    if (Symbol->hasExternalWeakLinkage())
      Copy->setLinkage(GlobalValue::ExternalWeakLinkage);
    Copy->setDSOLocal(Symbol->isDSOLocal());
    return Copy;
  }

private:
  GlobalObject *declare(GlobalValue &Symbol) const {
    if (auto *Type = dyn_cast<FunctionType>(Symbol.getValueType())) {
      Function *Copy = Function::Create(Type, GlobalValue::ExternalLinkage,
                                        Symbol.getName(), Into);
      if (auto *F = dyn_cast<Function>(&Symbol)) {
        Copy->setCallingConv(F->getCallingConv());
        Copy->setAttributes(F->getAttributes());
      }
      return Copy;
    }
    auto *Copy = new GlobalVariable(Into, Symbol.getValueType(), false,
                                    GlobalValue::ExternalLinkage, nullptr,
                                    Symbol.getName());
    if (auto *Variable = dyn_cast<GlobalVariable>(&Symbol)) {
      Copy->copyAttributesFrom(Variable);
      Copy->setConstant(Variable->isConstant());
    }
    return Copy;
  }

  Module &Into;
};

} // namespace

bool canBeMoved(const Function &F) {
  return F.hasInternalLinkage() && F.hasName() && !F.hasComdat() &&
         !F.hasSection() && !F.hasPersonalityFn() && !F.getSubprogram() &&
         none_of(F, [](const BasicBlock &Block) {
           return Block.hasAddressTaken();
         });
}

std::unique_ptr<Module> moveFunctions(Module &From,
                                      ArrayRef<Function *> Functions) {
  auto Into = std::make_unique<Module>("", From.getContext());
  Into->setTargetTriple(From.getTargetTriple());
  Into->setDataLayout(From.getDataLayout());
  if (NamedMDNode *Flags = From.getModuleFlagsMetadata())
    for (MDNode *Flag : Flags->operands())
      Into->getOrInsertModuleFlagsMetadata()->addOperand(Flag);

  ValueToValueMapTy Moved;
  for (Function *Old : Functions) {
    Function *New = Function::Create(Old->getFunctionType(), Old->getLinkage(),
                                     Old->getName(), *Into);
    New->copyAttributesFrom(Old);
    New->stealArgumentListFrom(*Old);
    New->splice(New->begin(), Old);
    Moved[Old] = New;
    Old->deleteBody();
    Old->setVisibility(GlobalValue::HiddenVisibility);
  }
  Declarer Symbols(*Into);
  for (Function *Old : Functions)
    RemapFunction(*cast<Function>(Moved[Old]), Moved,
                  RF_IgnoreMissingLocals | RF_ReuseAndMutateDistinctMDs,
                  nullptr, &Symbols);
  return Into;
}

} // namespace gpucc
