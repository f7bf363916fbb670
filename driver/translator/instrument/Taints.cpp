// How taints pass through values. TaintsInMemory.cpp has loads and stores.
#include "instrument/Taints.h"

#include "instrument/Markers.h"
#include "instrument/Pointers.h"
#include "lowering/Primitives.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

constexpr uint64_t MostBytes = 16;

bool isNothing(const Value *Taint) { return match(Taint, m_Zero()); }

/// Whether it only computes its result from its operands.
bool passesTaint(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return !I.getType()->isVoidTy() && !isa<AllocaInst>(I) &&
         (!I.mayReadOrWriteMemory() ||
          (Call && calledPrimitive(Call) == Primitive::Shuffle));
}

/// The undefined bytes of a value, a bit for each, and its taint.
struct UndefinedBytes {
  Value *Bits, *Taint;
};

/// Builds the taint of an instruction that moves bytes about.
class ByteMover {
public:
  ByteMover(IRBuilderBase &B, Instruction &I)
      : B(B), Layout(I.getDataLayout()), All(bitsFor(I.getType())) {}

  uint64_t bitsFor(Type *Ty) const {
    return maskTrailingOnes<uint64_t>(
        std::min<uint64_t>(Layout.getTypeStoreSize(Ty), MostBytes));
  }
  UndefinedBytes split(Value *Taint, Type *Ty) {
    return {B.CreateSelect(B.CreateIsNull(Taint), B.getInt64(0),
                           B.CreateAnd(B.CreateNot(Taint), bitsFor(Ty))),
            Taint};
  }
  /// To higher addresses, or by a negative count to lower ones.
  UndefinedBytes shift(UndefinedBytes Of, int64_t Bytes) {
    return {Bytes < 0 ? B.CreateLShr(Of.Bits, -Bytes)
                      : B.CreateShl(Of.Bits, Bytes),
            Of.Taint};
  }
  UndefinedBytes keep(UndefinedBytes Of, uint64_t Bits) {
    return {B.CreateAnd(Of.Bits, Bits), Of.Taint};
  }
  UndefinedBytes unite(UndefinedBytes First, UndefinedBytes Second) {
    return {
        B.CreateOr(First.Bits, Second.Bits),
        B.CreateSelect(B.CreateIsNull(First.Bits), Second.Taint, First.Taint)};
  }
  Value *join(UndefinedBytes Of) {
    Value *Bits = B.CreateAnd(Of.Bits, All);
    return B.CreateSelect(B.CreateIsNull(Bits), B.getInt64(0),
                          B.CreateOr(B.CreateAnd(Of.Taint, ~abi::DefinedBytes),
                                     B.CreateXor(Bits, All)));
  }

  /// Of the element that an insertion or an extraction names.
  std::optional<int64_t> offsetOfElement(Instruction &I) const {
    Type *Whole = I.getOperand(0)->getType();
    SmallVector<Value *> Indices{B.getInt32(0)};
    if (isa<InsertElementInst, ExtractElementInst>(I)) {
      Indices.push_back(I.getOperand(I.getNumOperands() - 1));
      if (!isa<ConstantInt>(Indices.back()))
        return std::nullopt;
    } else {
      auto *Insertion = dyn_cast<InsertValueInst>(&I);
      for (unsigned Index : Insertion ? Insertion->getIndices()
                                      : cast<ExtractValueInst>(I).getIndices())
        Indices.push_back(B.getInt32(Index));
    }
    return Layout.getIndexedOffsetInType(Whole, Indices);
  }

private:
  IRBuilderBase &B;
  const DataLayout &Layout;
  uint64_t All;
};

uint64_t nonzeroBytes(const APInt &Mask) {
  uint64_t Bits = 0;
  for (unsigned Byte = 0; Byte < Mask.getBitWidth() / 8; ++Byte)
    Bits |= uint64_t{!Mask.extractBits(8, 8 * Byte).isZero()} << Byte;
  return Bits;
}

} // namespace

Value *Taints::of(Value *V) const {
  Value *Known = OfValues.lookup(V);
  return Known ? Known : ConstantInt::get(Type::getInt64Ty(V->getContext()), 0);
}

Value *Taints::originAt(Constant *Site) {
  LoadInst *Id = B.CreateLoad(
      B.getInt32Ty(),
      B.CreatePtrAdd(Site, B.getInt64(offsetof(abi::CheckSite, Id))));
  Id->setMetadata(LLVMContext::MD_invariant_load,
                  MDNode::get(B.getContext(), {}));
  return B.CreateShl(B.CreateZExt(Id, B.getInt64Ty()), abi::OriginShift);
}

/// The taint of an operand. An unset variable takes its first use as origin,
/// since the load that read it is gone.
Value *Taints::usedAt(Instruction &I, Value *Operand) {
  Value *Taint = of(Operand);
  auto Found = UnsetVariables.find(Operand);
  if (Found == UnsetVariables.end() || isNothing(Taint))
    return Taint;
  return B.CreateSelect(
      B.CreateIsNull(B.CreateAnd(Taint, abi::OriginIsDeclaration)), Taint,
      B.CreateOr(B.CreateAnd(Taint, abi::DefinedBytes | abi::OnlyCopied),
                 originAt(Sites.add(I, Found->second))));
}

void Taints::requireDefined(Instruction &I, Value *Taint, bool Escapes) {
  // A library may sort or scan the unused part of a tile along with the rest.
  if (isNothing(Taint) || Sites.isInLibrary(I))
    return;
  Value *IsUndefined = B.CreateIsNotNull(Taint);
  Conditions[callService(B, "check_use", B.getVoidTy(),
                         {Sites.add(I), Taint, B.getInt32(Escapes)})] =
      IsUndefined;
}

/// Null unless it moves whole bytes, as the parts of a structure are packed and
/// unpacked.
Value *Taints::ofMovedBytes(Instruction &I) {
  ByteMover Mover(B, I);
  bool IsWritten = I.hasMetadata(WrittenMark);
  auto Operand = [&](unsigned Index) {
    Value *V = I.getOperand(Index);
    return Mover.split(IsWritten ? usedAt(I, V) : of(V), V->getType());
  };
  const APInt *Number = nullptr;
  bool IsInteger = I.getType()->isIntegerTy() && !I.getType()->isIntegerTy(1);
  bool ByNumber = IsInteger && isa<BinaryOperator>(I) &&
                  match(I.getOperand(1), m_APInt(Number));
  switch (I.getOpcode()) {
  case Instruction::BitCast:
  case Instruction::Freeze:
  case Instruction::IntToPtr:
  case Instruction::PtrToInt:
    return of(I.getOperand(0));
  case Instruction::Trunc:
  case Instruction::ZExt:
    return I.getType()->isVectorTy() ? nullptr : Mover.join(Operand(0));
  case Instruction::And:
    return ByNumber ? Mover.join(Mover.keep(Operand(0), nonzeroBytes(*Number)))
                    : nullptr;
  case Instruction::Or:
    return IsInteger ? Mover.join(Mover.unite(Operand(0), Operand(1)))
                     : nullptr;
  case Instruction::Shl:
  case Instruction::LShr: {
    if (!ByNumber)
      return nullptr;
    int64_t Bits = Number->getLimitedValue(8 * MostBytes);
    int64_t Sign = I.getOpcode() == Instruction::Shl ? 1 : -1;
    UndefinedBytes Before = Operand(0);
    return Mover.join(
        Mover.unite(Mover.shift(Before, Sign * (Bits / 8)),
                    Mover.shift(Before, Sign * ((Bits + 7) / 8))));
  }
  case Instruction::Mul: {
    // LLVM repeats the byte of a memset so.
    Value *Byte = nullptr;
    return match(I.getOperand(0), m_ZExt(m_Value(Byte))) &&
                   markerOf(Byte) == Marker::Unset
               ? of(Byte)
               : nullptr;
  }
  case Instruction::ShuffleVector:
    return cast<ShuffleVectorInst>(I).isZeroEltSplat()
               ? B.CreateAnd(Mover.join(Mover.keep(Operand(0), 1)),
                             ~abi::DefinedBytes)
               : B.getInt64(0);
  case Instruction::ExtractElement:
  case Instruction::ExtractValue:
  case Instruction::InsertElement:
  case Instruction::InsertValue: {
    std::optional<int64_t> Offset = Mover.offsetOfElement(I);
    if (!Offset || I.getDataLayout().getTypeStoreSize(
                       I.getOperand(0)->getType()) > MostBytes)
      return B.getInt64(0);
    if (isa<ExtractElementInst, ExtractValueInst>(I))
      return Mover.join(Mover.shift(Operand(0), -*Offset));
    uint64_t Replaced = Mover.bitsFor(I.getOperand(1)->getType()) << *Offset;
    return Mover.join(Mover.unite(Mover.keep(Operand(0), ~Replaced),
                                  Mover.shift(Operand(1), *Offset)));
  }
  default:
    return nullptr;
  }
}

Value *Taints::ofComputed(Instruction &I) {
  Value *Taint = B.getInt64(0);
  for (Value *Operand :
       drop_begin(I.operands(), markerOf(&I) == Marker::Derived))
    if (Value *Next = usedAt(I, Operand); !isNothing(Next))
      Taint = isNothing(Taint)
                  ? Next
                  : B.CreateBinaryIntrinsic(Intrinsic::umax, Taint, Next);
  Taint = B.CreateAnd(Taint, ~(abi::DefinedBytes | abi::OnlyCopied));
  // One operand may decide the result alone.
  unsigned Opcode = I.getOpcode();
  if (!I.getType()->isIntegerTy() ||
      !is_contained({Instruction::And, Instruction::Or, Instruction::Mul},
                    Opcode))
    return Taint;
  for (Value *Operand : I.operands()) {
    Value *Decides =
        B.CreateICmpEQ(B.CreateFreeze(Operand),
                       ConstantExpr::getBinOpAbsorber(Opcode, I.getType()));
    Taint = B.CreateSelect(B.CreateAnd(Decides, B.CreateIsNull(of(Operand))),
                           B.getInt64(0), Taint);
  }
  return Taint;
}

Value *Taints::ofResult(Instruction &I) {
  auto KeepVariable = [&] {
    for (Value *Operand : I.operands())
      if (StringRef Name = UnsetVariables.lookup(Operand); !Name.empty())
        UnsetVariables[&I] = Name;
  };
  if (isa<PHINode>(I)) {
    KeepVariable();
    return B.CreatePHI(B.getInt64Ty(), I.getNumOperands());
  }
  if (I.hasMetadata(BitFieldMark) || makesRoomForBits(I))
    return B.getInt64(0);
  // CUB gets an exclusive sum by taking a term, set or not, off the inclusive.
  if (I.getOpcode() == Instruction::Sub && Sites.isInLibrary(I))
    return B.getInt64(0);
  if (auto *Choice = dyn_cast<SelectInst>(&I)) {
    if (Choice->getCondition()->getType()->isVectorTy())
      return B.getInt64(0);
    KeepVariable();
    Value *Chosen =
        B.CreateSelect(B.CreateFreeze(Choice->getCondition()),
                       of(Choice->getTrueValue()), of(Choice->getFalseValue()));
    Value *Deciding = usedAt(I, Choice->getCondition());
    if (isNothing(Deciding))
      return Chosen;
    return B.CreateSelect(B.CreateIsNull(Deciding), Chosen,
                          B.CreateAnd(Deciding, ~abi::OnlyCopied));
  }
  Value *Moved = ofMovedBytes(I);
  if (Moved && !I.hasMetadata(WrittenMark))
    KeepVariable();
  return Moved ? Moved : ofComputed(I);
}

void Taints::visitCall(CallInst &Call) {
  Marker Marked = markerOf(&Call);
  if (Marked == Marker::Unset) {
    UnsetVariables[&Call] = nameIn(Call);
    OfValues[&Call] = B.CreateOr(originAt(Sites.add(Call, nameIn(Call))),
                                 abi::OriginIsDeclaration | abi::OnlyCopied);
  } else if (Marked == Marker::Quotient) {
    // A divisor that is unset is not zero by the program's doing.
    Value *ByZero = Call.getArgOperand(1);
    OfValues[&Call] = B.CreateSelect(
        B.CreateAnd(ByZero, B.CreateIsNull(of(ByZero))),
        originAt(Sites.add(Call, "", abi::Divides)), ofComputed(Call));
  } else if (calledPrimitive(&Call) == Primitive::Shuffle) {
    if (!OfValues.contains(&Call))
      return;
    if (Value *Sent = usedAt(Call, Call.getArgOperand(1)); !isNothing(Sent))
      callService(B, "check_send", B.getVoidTy(), Sent);
    B.SetInsertPoint(Call.getNextNode());
    OfValues[&Call] = callService(B, "check_receive", B.getInt64Ty());
  } else if (passesTaint(Call)) {
    if (OfValues.contains(&Call))
      OfValues[&Call] = ofComputed(Call);
  } else if (Marked == Marker::None && !isa<IntrinsicInst>(Call)) {
    for (Use &Operand : Call.operands())
      requireDefined(Call, of(Operand),
                     /*Escapes=*/Call.isArgOperand(&Operand) &&
                         calledPrimitive(&Call) == Primitive::None);
  }
}

void Taints::visit(Instruction &I) {
  B.SetInsertPoint(&I);
  if (!accessesOf(I).empty())
    visitAccess(I);
  else if (auto *Call = dyn_cast<CallInst>(&I))
    visitCall(*Call);
  else if (I.isTerminator())
    for (Value *Operand : I.operands())
      requireDefined(I, of(Operand), /*Escapes=*/isa<ReturnInst>(I));
  else if (OfValues.contains(&I))
    OfValues[&I] = ofResult(I);
}

void Taints::findCandidates(ArrayRef<Instruction *> InOrder) {
  SmallVector<Instruction *> Pending;
  auto Add = [&](Instruction *I) {
    if (OfValues.try_emplace(I).second)
      Pending.push_back(I);
  };
  for (Instruction *I : InOrder)
    if (is_contained({Marker::Unset, Marker::Quotient}, markerOf(I)) ||
        (calledPrimitive(I) == Primitive::Shuffle && !Sites.isInLibrary(*I)) ||
        Read.contains(I))
      Add(I);
  while (!Pending.empty()) {
    Instruction *Source = Pending.pop_back_val();
    if (Source->getType()->isVoidTy())
      for (Instruction *Reader : shadowTargetOf(*Source))
        Add(Reader);
    for (User *U : Source->users())
      if (auto *Next = cast<Instruction>(U);
          passesTaint(*Next) ||
          (isa<StoreInst>(Next) && Next->getOperand(0) == Source) ||
          isa<MemSetInst>(Next))
        Add(Next);
  }
}

void Taints::propagate(ArrayRef<Instruction *> InOrder) {
  findCandidates(InOrder);
  for (Instruction *I : InOrder)
    visit(*I);
  for (Instruction *I : InOrder)
    if (auto *Merged = dyn_cast<PHINode>(I); Merged && OfValues.contains(I))
      for (auto [Incoming, From] :
           zip(Merged->incoming_values(), Merged->blocks()))
        cast<PHINode>(of(I))->addIncoming(of(Incoming), From);
}

} // namespace gpucc
