#include "vectorize/analysis/LinearAddress.h"

#include "llvm/ADT/MapVector.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

using enum LinearAddress::Extension;

constexpr unsigned DeepestSum = 6, LongestArithmetic = 16;

/// Whether the result's extension can stand for the operands'. If a signed
/// index has wrapped, they differ by a multiple of 2^32; see relateAddresses.
bool distributes(const Value *V, LinearAddress::Extension Widened) {
  if (const auto *Or = dyn_cast<PossiblyDisjointInst>(V))
    return Or->isDisjoint();
  const auto *Operation = dyn_cast<OverflowingBinaryOperator>(V);
  if (!Operation || Widened == None)
    return Operation;
  return Widened == Signed ? Operation->hasNoSignedWrap() ||
                                 V->getType()->getIntegerBitWidth() >= 32
                           : Operation->hasNoUnsignedWrap();
}

} // namespace

LinearAddress::LinearAddress(const Value *Pointer, const DataLayout &DL) {
  while (const auto *Step = dyn_cast<GEPOperator>(Pointer)) {
    SmallMapVector<Value *, APInt, 4> Indices;
    APInt Constant(64, 0);
    if (!Step->collectOffset(DL, 64, Indices, Constant))
      break;
    Offset += Constant.getZExtValue();
    for (auto &[Index, Size] : Indices)
      add(Index, Size.getZExtValue(),
          Index->getType()->getIntegerBitWidth() < 64 ? Signed : None,
          DeepestSum);
    Pointer = Step->getPointerOperand();
  }
  Factors[{Pointer, None}] = 1;
}

void LinearAddress::add(const Value *V, uint64_t Factor, Extension Widened,
                        unsigned Depth) {
  auto Extend = [&](const APInt *Number) {
    return (Widened == Signed ? Number->sextOrTrunc(64)
                              : Number->zextOrTrunc(64))
        .getZExtValue();
  };
  const Value *X, *Y;
  const APInt *Number;
  bool Opens = Depth > 0 && distributes(V, Widened);
  if (match(V, m_APInt(Number))) {
    Offset += Factor * Extend(Number);
  } else if (Widened != Unsigned && match(V, m_SExtLike(m_Value(X))) &&
             X->getType()->getIntegerBitWidth() < 64) {
    add(X, Factor, Signed, Depth);
  } else if (match(V, m_ZExt(m_Value(X))) &&
             X->getType()->getIntegerBitWidth() < 64) {
    add(X, Factor, Unsigned, Depth);
  } else if (Opens && match(V, m_AddLike(m_Value(X), m_Value(Y)))) {
    add(X, Factor, Widened, Depth - 1);
    add(Y, Factor, Widened, Depth - 1);
  } else if (Opens && match(V, m_Sub(m_Value(X), m_Value(Y)))) {
    add(X, Factor, Widened, Depth - 1);
    add(Y, -Factor, Widened, Depth - 1);
  } else if (Opens && match(V, m_Mul(m_Value(X), m_APInt(Number)))) {
    add(X, Factor * Extend(Number), Widened, Depth - 1);
  } else if (Opens && match(V, m_Shl(m_Value(X), m_APInt(Number))) &&
             Number->ult(64)) {
    add(X, Factor << Number->getZExtValue(), Widened, Depth - 1);
  } else {
    Factors[{V, Widened}] += Factor;
  }
}

DenseSet<const Value *> findAddressArithmetic(Function &F) {
  SmallVector<const Value *> Nearest;
  for (Instruction &I : instructions(F))
    if (const Value *Pointer = getLoadStorePointerOperand(&I))
      Nearest.push_back(Pointer);
  DenseSet<const Value *> Found;
  for (unsigned Step = 0; Step < LongestArithmetic; ++Step)
    for (const Value *V : std::exchange(Nearest, {}))
      if ((isa<BinaryOperator, CastInst, GetElementPtrInst, SelectInst,
               ICmpInst, FreezeInst, MinMaxIntrinsic, SaturatingInst>(V) ||
           (isa<PHINode>(V) && V->getType()->isPointerTy())) &&
          V->getType()->isIntOrPtrTy() && Found.insert(V).second)
        append_range(Nearest, cast<User>(V)->operand_values());
  return Found;
}

} // namespace gpucc
