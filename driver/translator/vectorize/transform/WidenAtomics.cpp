// Atomic updates. Those of a block's own memory are plain ones, those of one
// address become one, and additions may go into a log.
#include "lowering/FloatAtomics.h"
#include "lowering/FlushSubnormals.h"
#include "lowering/MemorySpaces.h"
#include "support/Calls.h"
#include "vectorize/Marks.h"
#include "vectorize/transform/LaneLoop.h"
#include "vectorize/transform/Widen.h"

#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace gpucc {
namespace {

struct Reduction {
  AtomicRMWInst::BinOp OfAtomic;
  Intrinsic::ID OfVector;
  /// Doing it again changes nothing, so most such updates leave memory as it
  /// is.
  bool IsIdempotent = false;
};

constexpr Reduction Reductions[] = {
    {AtomicRMWInst::Add, Intrinsic::vector_reduce_add},
    {AtomicRMWInst::Sub, Intrinsic::vector_reduce_add},
    {AtomicRMWInst::Min, Intrinsic::vector_reduce_smin, true},
    {AtomicRMWInst::Max, Intrinsic::vector_reduce_smax, true},
    {AtomicRMWInst::UMin, Intrinsic::vector_reduce_umin, true},
    {AtomicRMWInst::UMax, Intrinsic::vector_reduce_umax, true},
    {AtomicRMWInst::And, Intrinsic::vector_reduce_and, true},
    {AtomicRMWInst::Or, Intrinsic::vector_reduce_or, true},
    {AtomicRMWInst::Xor, Intrinsic::vector_reduce_xor},
};

const Reduction *reductionOf(const AtomicRMWInst &Update) {
  const Reduction *Found = find_if(Reductions, [&](const Reduction &Row) {
    return Row.OfAtomic == Update.getOperation();
  });
  return Found == std::end(Reductions) ? nullptr : Found;
}

/// A load stands for an update that would change nothing.
Value *updateGlobally(GangWriter &Writer, AtomicRMWInst &Update, Value *Address,
                      Value *Operand) {
  IRBuilderBase &B = Writer.B;
  auto Locked = [&] {
    AtomicRMWInst *Copy = B.CreateAtomicRMW(
        Update.getOperation(), Address, Operand, Update.getAlign(),
        Update.getOrdering(), Update.getSyncScopeID());
    return ValueList{Copy};
  };
  const Reduction *Kind = reductionOf(Update);
  if (!Kind || !Kind->IsIdempotent || Update.getType()->isIntegerTy(128) ||
      Update.getOrdering() != AtomicOrdering::Monotonic)
    return Locked().front();
  LoadInst *Old =
      B.CreateAlignedLoad(Update.getType(), Address, Update.getAlign());
  Old->setAtomic(AtomicOrdering::Monotonic);
  Value *New = buildAtomicRMWValue(Update.getOperation(), B, Old, Operand);
  return Writer
      .choose(
          B.CreateICmpEQ(Old, New), /*Likely=*/false,
          [&] { return ValueList{Old}; }, Locked)
      .front();
}

Value *updatePlainly(IRBuilderBase &B, AtomicRMWInst &Update, Value *Address,
                     Value *Operand) {
  Value *Old =
      B.CreateAlignedLoad(Update.getType(), Address, Update.getAlign());
  B.CreateAlignedStore(
      buildAtomicRMWValue(Update.getOperation(), B, Old, Operand), Address,
      Update.getAlign());
  return Old;
}

/// Applies all lanes' operands at once and returns the value found, if the
/// operation allows that.
Value *updateOnce(GangWriter &Writer, AtomicRMWInst &Update, bool Local) {
  IRBuilderBase &B = Writer.B;
  Type *Ty = Update.getType();
  Value *Address = Writer.base(Update.getPointerOperand());
  if (Update.getOperation() == AtomicRMWInst::FAdd && !Local &&
      Update.getOrdering() == AtomicOrdering::Monotonic &&
      (Ty->isFloatTy() || Ty->isDoubleTy())) {
    auto Flush = [&](Value *X) {
      return Ty->isFloatTy() ? flushSubnormals(B, X) : X;
    };
    Value *Addends = B.CreateSelect(
        Writer.activeLanes(), Flush(Writer.vector(Update.getValOperand())),
        Writer.splat(ConstantFP::getNegativeZero(Ty)));
    // In lane order, so the sum rounds as some order of single updates would.
    return emitAtomicUpdate(B, Ty, Address, [&](Value *Old) {
      return Flush(B.CreateFAddReduce(Flush(Old), Addends));
    });
  }
  const Reduction *Kind = reductionOf(Update);
  if (!Kind)
    return nullptr;
  Value *Total =
      reduceLanes(Writer, Kind->OfVector, Writer.vector(Update.getValOperand()),
                  Writer.activeLanes());
  if (Local)
    return updatePlainly(B, Update, Address, Total);
  return updateGlobally(Writer, Update, Address, Total);
}

class LogWriter {
public:
  LogWriter(GangWriter &Writer, AtomicRMWInst &Update,
            const DeferredAdditions &Planned)
      : Writer(Writer), B(Writer.B), Update(Update), Planned(Planned),
        Type(B.getInt32(static_cast<uint32_t>(Planned.Type))),
        Log(createPrimitive(B, Primitive::AdditionLog, B.getPtrTy(), Type)) {}

  void write() {
    Value *Pointer = Update.getPointerOperand(),
          *Addend = Update.getValOperand();
    if (Writer.Lanes.width() == 1)
      append(Writer.base(Pointer), flush(Writer.base(Addend)));
    else if (Writer.Shapes.of(Pointer).isUniform() &&
             !Update.isFloatingPointOperation())
      append(Writer.base(Pointer),
             reduceLanes(Writer, Intrinsic::vector_reduce_add,
                         Writer.vector(Addend), Writer.activeLanes()));
    else
      appendLanes(Pointer, flush(Writer.vector(Addend)));
    Value *Count = word(offsetof(abi::AdditionLog, Count));
    Writer.choose(
        B.CreateICmpULE(Count, word(offsetof(abi::AdditionLog, Limit))),
        /*Likely=*/true, [] { return ValueList(); }, [&] { return apply(); });
  }

private:
  Value *field(size_t Offset) {
    return B.CreatePtrAdd(Log, B.getInt64(Offset));
  }
  Value *word(size_t Offset) {
    return B.CreateLoad(B.getInt32Ty(), field(Offset));
  }
  Value *flush(Value *Addends) {
    return Update.getType()->isFloatTy() ? flushSubnormals(B, Addends)
                                         : Addends;
  }

  /// Takes scalars or vectors.
  ValueList append(Value *Addresses, Value *Addends) {
    Value *Count = word(offsetof(abi::AdditionLog, Count)),
          *Next = B.CreateZExt(Count, B.getInt64Ty());
    for (auto [Entries, Offset] :
         {std::pair(Addresses, offsetof(abi::AdditionLog, Addresses)),
          {Addends, offsetof(abi::AdditionLog, Addends)}})
      B.CreateAlignedStore(
          Entries,
          B.CreateGEP(Entries->getType()->getScalarType(), field(Offset), Next),
          Align(sizeof(uint32_t)));
    unsigned Added =
        Addends->getType()->isVectorTy() ? Writer.Lanes.width() : 1;
    B.CreateStore(B.CreateAdd(Count, B.getInt32(Added)),
                  field(offsetof(abi::AdditionLog, Count)));
    return {};
  }

  void appendLanes(Value *Pointer, Value *Addends) {
    Writer.choose(
        Writer.allActive(), /*Likely=*/false,
        [&] { return append(Writer.vector(Pointer), Addends); },
        [&] {
          LaneLoop Lanes(Writer);
          Value *Address = Lanes.operand(Pointer);
          append(Address, Lanes.element(Addends));
          return Lanes.finish();
        });
  }

  ValueList apply() {
    Value *Pairs = Writer.createTemporary(
        ArrayType::get(B.getPtrTy(), 2 * Planned.Apart.size()));
    Value *Arguments =
        B.GetInsertBlock()->getParent()->getArg(GangArgumentsParameter);
    unsigned Count = 0;
    for (auto [Target, Other] : Planned.Apart)
      for (auto [Variable, Offset] : {Target, Other}) {
        Value *Pointer = Variable;
        if (!Pointer)
          Pointer = B.CreateAlignedLoad(
              B.getPtrTy(), B.CreatePtrAdd(Arguments, B.getInt64(Offset)),
              Align(1));
        B.CreateStore(Pointer,
                      B.CreateConstGEP1_32(B.getPtrTy(), Pairs, Count++));
      }
    callByName(B, "__gpucc_rt_apply_additions", B.getVoidTy(),
               {Log, Type, Pairs, B.getInt32(Planned.Apart.size())});
    return {};
  }

  GangWriter &Writer;
  IRBuilderBase &B;
  AtomicRMWInst &Update;
  const DeferredAdditions &Planned;
  Value *Type, *Log;
};

} // namespace

WideValue widenAtomicUpdate(GangWriter &Writer, AtomicRMWInst &Update) {
  if (const DeferredAdditions *Log = Writer.Planned.logOf(Update)) {
    LogWriter(Writer, Update, *Log).write();
    return {};
  }
  Value *Pointer = Update.getPointerOperand();
  bool Local = isBlockLocal(Pointer);
  if (Writer.Lanes.width() == 1)
    return WideValue::ofBases(
        {Local ? updatePlainly(Writer.B, Update, Writer.base(Pointer),
                               Writer.base(Update.getValOperand()))
               : updateGlobally(Writer, Update, Writer.base(Pointer),
                                Writer.base(Update.getValOperand()))});
  Value *Found = Writer.Shapes.of(Pointer).isUniform()
                     ? updateOnce(Writer, Update, Local)
                     : nullptr;
  if (Found && Update.use_empty())
    return {};

  // What each lane would have found follows from replaying the updates aside.
  Value *Aside = Found ? Writer.createTemporary(Update.getType()) : nullptr;
  if (Aside)
    Writer.B.CreateStore(Found, Aside);
  LaneLoop Lanes(Writer);
  Value *Address = Aside ? Aside : Lanes.operand(Pointer),
        *Operand = Lanes.operand(Update.getValOperand());
  Value *Old = Aside || Local
                   ? updatePlainly(Writer.B, Update, Address, Operand)
                   : updateGlobally(Writer, Update, Address, Operand);
  return WideValue::ofVectors(Lanes.finish(Update.use_empty() ? nullptr : Old));
}

} // namespace gpucc
