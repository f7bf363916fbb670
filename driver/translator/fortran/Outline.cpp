// Reads the markers of Markers.h, and the launches.
#include "DeviceModule.h"
#include "fortran/Steps.h"
#include "split/Launches.h"
#include "support/Optimizer.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <set>

using namespace llvm;

namespace gpucc::fortran {
namespace {

/// Of the widest access, a vector of four words.
constexpr Align SharedAlignment = Align::Constant<16>();

unsigned numberIn(const CallInst &Call, unsigned Index) {
  return cast<ConstantInt>(Call.getArgOperand(Index))->getZExtValue();
}

/// Null for no witness.
Type *takeWitness(CallInst &Call, unsigned Index) {
  auto *Witness = dyn_cast<AllocaInst>(Call.getArgOperand(Index));
  if (!Witness)
    return nullptr;
  Type *Witnessed = Witness->getAllocatedType();
  if (const uint64_t Count =
          cast<ConstantInt>(Witness->getArraySize())->getZExtValue();
      Count != 1)
    Witnessed = ArrayType::get(Witnessed, Count);
  Witness->replaceAllUsesWith(PoisonValue::get(Witness->getType()));
  Witness->eraseFromParent();
  return Witnessed;
}

void takeMarkers(Module &M, StringRef Name,
                 function_ref<void(CallInst &)> Read) {
  for (CallInst *Call : callsOf(M, Name)) {
    Read(*Call);
    Call->eraseFromParent();
  }
  if (Function *Marker = M.getFunction(Name))
    Marker->eraseFromParent();
}

void defineShared(CallInst &Call, Type *Held, StringRef Space) {
  auto *Variable = new GlobalVariable(
      *Call.getModule(), Held, /*isConstant=*/false,
      GlobalValue::InternalLinkage, Constant::getNullValue(Held),
      nameIn(Call) + ".shared");
  Variable->setAlignment(Space == attr::SharedSpace
                             ? Call.getDataLayout().getPrefTypeAlign(Held)
                             : SharedAlignment);
  Variable->addAttribute(attr::Space, Space);
  Variable->addAttribute(attr::Described);
  Call.replaceAllUsesWith(Variable);
}

} // namespace

SmallVector<CallInst *> callsOf(const Module &M, StringRef Name) {
  SmallVector<CallInst *> Calls;
  if (Function *Callee = M.getFunction(Name))
    for (Use &U : Callee->uses())
      if (auto *Call = dyn_cast<CallInst>(U.getUser());
          Call && Call->isCallee(&U))
        Calls.push_back(Call);
  std::reverse(Calls.begin(), Calls.end());
  return Calls;
}

StringRef nameIn(const CallInst &Call) {
  // LLVM's own functions distrust the linkage that flang gives it.
  const auto *Text = dyn_cast<ConstantDataArray>(
      cast<GlobalVariable>(Call.getArgOperand(0))->getInitializer());
  return Text ? Text->getAsCString() : "";
}

CallInst *launchAfter(CallInst &Configuration) {
  for (Instruction *I = Configuration.getNextNode(); I; I = I->getNextNode())
    if (auto *Call = dyn_cast<CallInst>(I);
        Call && Call->getType()->isVoidTy() && !isa<IntrinsicInst>(Call))
      return Call;
  return nullptr;
}

Outline takeOutline(Module &M) {
  Outline Marked;
  Marked.SharesHostMemory = M.getModuleFlag(marker::SharesHostMemory);
  takeMarkers(M, marker::Procedure, [&](CallInst &Call) {
    Function *F = Call.getFunction();
    Marked.Procedures.insert(
        {F,
         {static_cast<ProcedureKind>(numberIn(Call, 0)),
          numberIn(Call, 1),
          {numberIn(Call, 2), numberIn(Call, 3), numberIn(Call, 4)},
          (F->getSubprogram() ? F->getSubprogram()->getName() : F->getName())
              .str()}});
  });
  for (StringRef Name : {marker::Copied, marker::CopiedDescriptor})
    takeMarkers(M, Name, [&](CallInst &Call) {
      auto SizeOf = [&](Type *Ty) -> uint32_t {
        return Ty ? M.getDataLayout().getTypeAllocSize(Ty).getFixedValue() : 0;
      };
      Marked.Procedures.find(Call.getFunction())
          ->second.Copied.push_back(
              {{cast<Argument>(Call.getArgOperand(0))->getArgNo(),
                SizeOf(takeWitness(Call, 1)), numberIn(Call, 2)},
               SizeOf(takeWitness(Call, 3))});
    });
  takeMarkers(M, marker::Variable, [&](CallInst &Call) {
    Marked.Variables[cast<GlobalVariable>(Call.getArgOperand(0))] =
        static_cast<VariableKind>(numberIn(Call, 1));
  });
  if (Function *List = M.getFunction(marker::VariableList))
    List->eraseFromParent();
  takeMarkers(M, marker::Shared, [](CallInst &Call) {
    defineShared(Call, takeWitness(Call, 1), attr::SharedSpace);
  });
  takeMarkers(M, marker::DynamicShared, [](CallInst &Call) {
    defineShared(Call, ArrayType::get(Type::getInt8Ty(Call.getContext()), 0),
                 attr::DynamicSharedSpace);
  });
  return Marked;
}

void noteBlockShapes(Module &M, Outline &Marked, const DeviceOptions &Options) {
  DenseMap<const Value *, std::set<std::string>> Shapes;
  auto Note = [&](CallInst &Configuration, const std::string &Shape) {
    if (CallInst *Launch = launchAfter(Configuration))
      Shapes[Launch->getCalledOperand()].insert(Shape);
  };
  for (CallInst *Call : callsOf(M, ConfigureLoop))
    Note(*Call, utostr(numberIn(*Call, 3) ? 1 : LoopBlockThreads) + ",1,1");

  // Constants are folded in a copy, so the host's -O level plays no part.
  SetVector<Function *> Launching;
  for (CallInst *Call : callsOf(M, Configure))
    Launching.insert(Call->getFunction());
  Optimizer Passes(M.getContext(), Options);
  for (Function *F : Launching) {
    ValueToValueMapTy Copies;
    Function *Scratch = CloneFunction(F, Copies);
    Passes.run(*Scratch, "sroa,instsimplify,sccp");
    for (CallInst *Call : callsOf(M, Configure))
      if (Call->getFunction() == Scratch)
        Note(*Call,
             spellBlockShape({Call->getArgOperand(3), Call->getArgOperand(4),
                              Call->getArgOperand(5)}));
    Scratch->eraseFromParent();
  }
  for (auto &[F, Described] : Marked.Procedures)
    if (auto Found = Shapes.find(F); Found != Shapes.end())
      Described.BlockShapes = join(Found->second, ";");
}

} // namespace gpucc::fortran
