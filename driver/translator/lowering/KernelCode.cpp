#include "lowering/KernelCode.h"

#include "DeviceModule.h"
#include "lowering/CallReach.h"
#include "lowering/Lowering.h"
#include "lowering/Primitives.h"
#include "lowering/RuntimeRecords.h"
#include "support/Constants.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc {
namespace {

uint64_t spillBytes(const Instruction &I) {
  if (!I.getType()->isSized())
    return 0;
  // A mask may take as much room as the words that it selects.
  const auto *Vector = dyn_cast<FixedVectorType>(I.getType());
  return std::max<uint64_t>(I.getDataLayout().getTypeAllocSize(I.getType()),
                            Vector ? 4 * Vector->getNumElements() : 0);
}

bool growsStack(Instruction &I, const CallReach &Reach) {
  if (auto *Variable = dyn_cast<AllocaInst>(&I))
    return !Variable->isStaticAlloca();
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return false;
  Function *Callee = Call->getCalledFunction();
  return !Callee || (!Callee->isDeclaration() &&
                     Reach.from(*Callee).contains(I.getFunction()));
}

SmallVector<uint32_t> numbersIn(const Function &Kernel, StringRef Attribute) {
  SmallVector<uint32_t> Numbers;
  StringRef Rest = Kernel.getFnAttribute(Attribute).getValueAsString();
  for (uint32_t Number = 0; !Rest.consumeInteger(10, Number);
       Rest.consume_front(","))
    Numbers.push_back(Number);
  return Numbers;
}

Constant *placeWords(Module &M, ArrayRef<uint32_t> Words) {
  if (Words.empty())
    return ConstantPointerNull::get(PointerType::getUnqual(M.getContext()));
  return placeConstant(M, ConstantDataArray::get(M.getContext(), Words));
}

Function *createRunThread(Function &Kernel) {
  LLVMContext &Context = Kernel.getContext();
  Type *Pointer = PointerType::getUnqual(Context);
  Function *Run = Function::createWithDefaultAttr(
      FunctionType::get(Type::getVoidTy(Context), Pointer, false),
      Function::InternalLinkage, 0, Kernel.getName() + ".thread",
      Kernel.getParent());
  IRBuilder<> B(BasicBlock::Create(Context, "", Run));
  Value *Block =
      loadField(B, Pointer, Run->getArg(0), offsetof(abi::Thread, InBlock));
  B.CreateCall(&Kernel,
               {Run->getArg(0),
                loadField(B, Pointer, Block, offsetof(abi::Block, Arguments))})
      ->setTailCall();
  B.CreateRetVoid();
  return Run;
}

} // namespace

uint64_t stackBytes(ArrayRef<Function *> Functions) {
  uint64_t Variables = 0, Spills = 0;
  for (Function *F : Functions)
    for (Instruction &I : instructions(*F)) {
      // The quick register allocator gives each copy of a value its own slot.
      Spills += spillBytes(I) * (F->hasOptNone() ? 2 : 1);
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && Variable->isStaticAlloca())
        Variables += alignTo(*Variable->getAllocationSize(F->getDataLayout()),
                             Variable->getAlign());
    }
  return Variables + Spills - std::min<uint64_t>(Spills, abi::SpillBytes);
}

uint32_t kernelFlags(Function &Kernel, const CallReach &Reach,
                     const DeviceOptions &Options) {
  uint32_t Flags = abi::ListsDereferenced | abi::HasVersions;
  if (Options.Check)
    Flags |= abi::Checked;
  if (Kernel.hasFnAttribute(attr::ClusterDims))
    Flags |= abi::NeedsClusters;
  if (Kernel.hasFnAttribute(DynamicSharedAttribute))
    Flags |= abi::UsesDynamicShared;
  if (Kernel.hasFnAttribute(ProcessorFlushesAttribute))
    Flags |= abi::FlushesSubnormals;
  for (Function *F : Reach.from(Kernel))
    for (Instruction &I : instructions(*F)) {
      Primitive P = calledPrimitive(&I);
      if (P == Primitive::Yield || P == Primitive::GridSync)
        Flags |= abi::BlocksYield;
      if (P == Primitive::WarpScratch)
        Flags |= abi::UsesWarpScratch;
      if (P == Primitive::MultiprocessorId || P == Primitive::FirstWarpSlot)
        Flags |= abi::ReadsWarpSlots;
      if (!(Flags & abi::UnboundedStack) && growsStack(I, Reach))
        Flags |= abi::UnboundedStack;
    }
  return Flags;
}

void defineKernelCode(Function &Kernel, uint32_t Flags, uint64_t StackBytes,
                      Constant *Versions, abi::CpuLevel Cpu,
                      const DeviceOptions &Options) {
  Module &M = *Kernel.getParent();
  IRBuilder<> B(M.getContext());
  Constant *Null = ConstantPointerNull::get(B.getPtrTy());
  SmallVector<uint32_t> Dereferenced = numbersIn(Kernel, DereferencedAttribute),
                        ClusterDims = numbersIn(Kernel, attr::ClusterDims);
  ClusterDims.resize(3);
  Constant *Fields = ConstantStruct::getAnon({
      B.getInt32(abi::Version),
      B.getInt32(static_cast<uint32_t>(abi::ExecutionMode::Fiber)),
      B.getInt32(Flags),
      B.getInt32(static_cast<uint32_t>(Cpu)),
      B.getInt32(Options.WarpSize),
      B.getInt32(
          Kernel.getFnAttributeAsParsedInteger(StaticSharedBytesAttribute)),
      B.getInt64(0),
      B.getInt64(StackBytes),
      B.getInt64(0),
      createRunThread(Kernel),
      Null,
      Null,
      placeWords(M, Dereferenced),
      B.getInt64(Dereferenced.size()),
      Versions,
      ConstantDataArray::get(M.getContext(), ClusterDims),
  });
  assert(M.getDataLayout().getTypeAllocSize(Fields->getType()) ==
         sizeof(abi::KernelCode));

  auto *Code = cast<GlobalVariable>(M.getOrInsertGlobal(
      Kernel.getFnAttribute(attr::Kernel).getValueAsString(),
      Fields->getType()));
  Code->replaceInitializer(Fields);
  Code->setConstant(true);
  Code->setLinkage(Kernel.getLinkage());
  Code->setVisibility(Kernel.getVisibility());
  Kernel.setComdat(nullptr);
  Kernel.setLinkage(GlobalValue::InternalLinkage);
  Kernel.removeFnAttr(attr::Kernel);
}

} // namespace gpucc
