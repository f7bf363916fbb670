// Finds the block sizes that launches use, by folding constants in a scratch
// copy of the launching function. The host's -O level plays no part.
#include "split/Launches.h"
#include "split/Symbols.h"
#include "support/Optimizer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <set>

using namespace llvm;

namespace gpucc {
namespace {

constexpr StringLiteral Unknown = "?";
constexpr unsigned MaxWrapperDepth = 2, MaxCallers = 12;
constexpr unsigned MaxInliningRounds = 4, MaxHelperInstructions = 64;

using ShapesByKernel = StringMap<std::set<std::string>>;

/// The ABI passes the grid and the block in the same number of pieces, followed
/// by two more arguments.
std::string shapeOf(const CallBase &Configuration) {
  unsigned PieceCount = (Configuration.arg_size() - 2) / 2;
  SmallVector<Constant *> Pieces;
  for (unsigned Index = PieceCount; Index < 2 * PieceCount; ++Index) {
    Pieces.push_back(dyn_cast<Constant>(Configuration.getArgOperand(Index)));
    if (!Pieces.back())
      return Unknown.str();
  }
  SmallVector<Value *> Extents;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Extents.push_back(ConstantFoldLoadFromConst(
        ConstantStruct::getAnon(Pieces),
        Type::getInt32Ty(Configuration.getContext()),
        APInt(64, Axis * sizeof(uint32_t)), Configuration.getDataLayout()));
  return spellBlockShape(Extents);
}

/// A constructor of dim3, or a small function such as min.
bool mayComputeShape(const Function &F) {
  return F.getInstructionCount() <= MaxHelperInstructions &&
         (F.getName().contains("4dim3") || F.getName().contains("5uint3") ||
          F.getReturnType()->isIntegerTy() || F.getReturnType()->isStructTy() ||
          F.getName().starts_with("_ZSt3m"));
}

void inlineHelpers(Function &Scratch, ArrayRef<Function *> Wrappers) {
  for (unsigned Round = 0; Round < MaxInliningRounds; ++Round) {
    SmallVector<CallBase *> Calls;
    for (Instruction &I : instructions(Scratch))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (Function *Callee = Call->getCalledFunction();
            Callee && !Callee->isDeclaration() &&
            (is_contained(Wrappers, Callee) || mayComputeShape(*Callee)))
          Calls.push_back(Call);
    for (CallBase *Call : Calls) {
      InlineFunctionInfo Unused;
      InlineFunction(*Call, Unused);
    }
  }
}

/// A global variable that the file never writes most likely keeps its value.
void foldUnwrittenGlobals(Function &Scratch) {
  for (Instruction &I : instructions(Scratch)) {
    auto *Load = dyn_cast<LoadInst>(&I);
    auto *Variable =
        Load ? dyn_cast<GlobalVariable>(Load->getPointerOperand()) : nullptr;
    if (Variable && Variable->hasDefinitiveInitializer() &&
        Variable->getValueType() == Load->getType() &&
        all_of(Variable->users(), IsaPred<LoadInst>))
      Load->replaceAllUsesWith(Variable->getInitializer());
  }
}

ShapesByKernel shapesIn(Function &F, ArrayRef<Function *> Wrappers,
                        const Unit &Host, Optimizer &Passes) {
  ValueToValueMapTy Copies;
  Function *Scratch = CloneFunction(&F, Copies);
  inlineHelpers(*Scratch, Wrappers);
  foldUnwrittenGlobals(*Scratch);
  Passes.run(*Scratch, "sroa,instsimplify,sccp,sroa,instsimplify,sccp");
  ShapesByKernel Found;
  for (auto [Configuration, Call] : launchesIn(*Scratch, Host))
    if (const KernelInfo *Kernel =
            Call ? Host.kernelOf(Call->getCalledOperand()) : nullptr)
      Found[Kernel->Key].insert(shapeOf(*Configuration));
  Scratch->eraseFromParent();
  return Found;
}

/// Empty unless all uses are calls.
SetVector<Function *> callersOf(Function &F) {
  SetVector<Function *> Callers;
  for (Use &U : F.uses()) {
    auto *Call = dyn_cast<CallBase>(U.getUser());
    if (!Call || !Call->isCallee(&U))
      return {};
    Callers.insert(Call->getFunction());
  }
  return Callers;
}

/// Where F takes the shape as a parameter, its callers may know it.
void gatherShapes(Function &F, SmallVector<Function *> Wrappers,
                  const Unit &Host, ShapesByKernel &All, Optimizer &Passes) {
  SetVector<Function *> Callers = callersOf(F);
  bool AsksCallers = Wrappers.size() < MaxWrapperDepth && !F.arg_empty() &&
                     !Callers.empty() && Callers.size() <= MaxCallers;
  bool Unresolved = false;
  for (auto &[Key, Shapes] : shapesIn(F, Wrappers, Host, Passes)) {
    Unresolved |= Shapes.contains(Unknown.str());
    if (AsksCallers && F.isDiscardableIfUnused())
      Shapes.erase(Unknown.str());
    All[Key].merge(Shapes);
  }
  if (!Unresolved || !AsksCallers)
    return;
  Wrappers.push_back(&F);
  for (Function *Caller : Callers)
    gatherShapes(*Caller, Wrappers, Host, All, Passes);
}

} // namespace

std::string spellBlockShape(ArrayRef<Value *> Extents) {
  SmallVector<std::string> Numbers;
  uint64_t Threads = 1;
  for (Value *Each : Extents) {
    auto *Extent = dyn_cast_if_present<ConstantInt>(Each);
    Threads *= Extent ? Extent->getZExtValue() : 0;
    if (Threads == 0 || Threads > abi::MaxThreadsPerBlock)
      return Unknown.str();
    Numbers.push_back(utostr(Extent->getZExtValue()));
  }
  return join(Numbers, ",");
}

StringMap<std::string> findBlockShapes(Unit &Host, Optimizer &Passes) {
  ShapesByKernel All;
  for (Function *F : functionsThatLaunch(*Host.IR))
    gatherShapes(*F, {}, Host, All, Passes);
  StringMap<std::string> Joined;
  for (Function &F : *Host.IR) {
    const KernelInfo *Kernel = Host.kernelOf(&F);
    if (!Kernel)
      continue;
    std::set<std::string> &Shapes = All[Kernel->Key];
    // A stub passes its own address to the runtime.
    bool Escapes = any_of(F.uses(), [&](Use &U) {
      auto *Call = dyn_cast<CallBase>(U.getUser());
      return !Call || (!Call->isCallee(&U) && Call->getFunction() != &F);
    });
    if (Shapes.empty() || Escapes)
      Shapes.insert(Unknown.str());
    Joined[Kernel->Key] = join(Shapes, ";");
  }
  return Joined;
}

} // namespace gpucc
