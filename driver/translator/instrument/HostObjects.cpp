// Tells the runtime's checker the extent of each variable and heap block of
// host code that a copy may name.
#include "instrument/HostCode.h"
#include "instrument/Pointers.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

void beginObject(IRBuilderBase &B, Constant *Site, Value *Begin, Value *Bytes) {
  callByName(B, "__gpucc_check_host_object", B.getVoidTy(),
             {Site, Begin, Bytes});
}

void endObject(Instruction &Before, Value *Begin) {
  IRBuilder<> B(&Before);
  beginObject(B, ConstantPointerNull::get(B.getPtrTy()), Begin, B.getInt64(0));
}

} // namespace

void announceHeapBlock(CallBase &Call, SiteTable &Sites) {
  StringRef Name = Call.getCalledOperand()->getName();
  if (Name == "free" || Name == "realloc" || Name.starts_with("_ZdlPv") ||
      Name.starts_with("_ZdaPv"))
    endObject(Call, Call.getArgOperand(0));
  // Clang knows which functions allocate, and which arguments give the size.
  Attribute Size = Call.getFnAttr(Attribute::AllocSize);
  bool IsOnHeap =
      is_contained({"malloc", "calloc", "realloc", "aligned_alloc"}, Name) ||
      Name.starts_with("_Znwm") || Name.starts_with("_Znam");
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (!IsOnHeap || !Size.isValid() || Call.isMustTailCall() ||
      (Invoke && !Invoke->getNormalDest()->getSinglePredecessor()))
    return;
  auto [Element, Count] = Size.getAllocSizeArgs();
  IRBuilder<> B(returnPointOf(Call));
  Value *Bytes = Call.getArgOperand(Element);
  if (Count)
    Bytes = B.CreateMul(Bytes, Call.getArgOperand(*Count));
  beginObject(B, Sites.add(Call), &Call, Bytes);
}

/// Whether a copy may well name it. Announcing every variable whose address is
/// taken would slow all host code.
bool mayBeCopied(AllocaInst &Variable) {
  Type *Ty = Variable.getAllocatedType();
  while (Ty->isStructTy() && Ty->getStructNumElements() == 1)
    Ty = Ty->getStructElementType(0);
  return any_of(usesOf(Variable).Escapes, [&](Instruction *Escape) {
    auto *Call = dyn_cast<CallBase>(Escape);
    return Ty->isArrayTy() ||
           (Call && Call->getCalledOperand()->getName().contains("Memcpy"));
  });
}

void announceVariable(AllocaInst &Variable, SiteTable &Sites) {
  for (LifetimeIntrinsic *Event : lifetimeOf(Variable)) {
    if (Event->getIntrinsicID() == Intrinsic::lifetime_end) {
      endObject(*Event, &Variable);
      continue;
    }
    IRBuilder<> B(Event->getNextNode());
    beginObject(B, Sites.add(*Event, nameOfLocal(Variable)), &Variable,
                B.getInt64(bytesOf(Variable)));
  }
}

void announceArrays(Module &M, SiteTable &Sites) {
  SmallVector<GlobalVariable *> Arrays;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getValueType()->isArrayTy() && Variable.hasExactDefinition() &&
        !Variable.hasPrivateLinkage() &&
        !Variable.getName().starts_with(InstrumentationPrefix) &&
        !Variable.hasAppendingLinkage() && !Variable.isThreadLocal() &&
        !Variable.use_empty() && !sourceNameOf(Variable).empty())
      Arrays.push_back(&Variable);
  if (Arrays.empty())
    return;
  Instruction *AtLoad = addLoadHook(M, "arrays"),
              *AtUnload = addLoadHook(M, "arrays.end", /*AtUnload=*/true);
  IRBuilder<> B(AtLoad);
  for (GlobalVariable *Array : Arrays) {
    beginObject(
        B, Sites.add(*AtLoad, sourceNameOf(*Array)), Array,
        B.getInt64(M.getDataLayout().getTypeAllocSize(Array->getValueType())));
    endObject(*AtUnload, Array);
  }
}

} // namespace gpucc
