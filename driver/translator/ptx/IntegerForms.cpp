// Integer arithmetic.
#include "CarryFlag.h"
#include "Operation.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

Value *addOrSubtract(Operation &Op, Value *A, Value *B, bool Subtracts) {
  if (Op.has("sat"))
    return Op.CreateBinaryIntrinsic(
        Subtracts ? Intrinsic::ssub_sat : Intrinsic::sadd_sat, A, B);
  auto Opcode = Subtracts ? Instruction::Sub : Instruction::Add;
  Value *Result = Op.CreateBinOp(Opcode, A, B);
  bool TakesCarry = Op.Source.Name.ends_with("c");
  if (!TakesCarry && !Op.has("cc"))
    return Result;

  // The GPU subtracts by adding the complement, so a set flag means no borrow.
  Value *Flag = carryFlag(*Op.GetInsertBlock()->getModule());
  Value *CarryIn =
      TakesCarry ? static_cast<Value *>(Op.CreateLoad(Op.getInt1Ty(), Flag))
                 : Op.getInt1(Subtracts);
  Value *Partial = Op.CreateAdd(A, Subtracts ? Op.CreateNot(B) : B);
  Result = Op.CreateAdd(Partial, Op.CreateZExt(CarryIn, A->getType()));
  if (Op.has("cc"))
    Op.CreateStore(Op.CreateOr(Op.CreateICmpULT(Partial, A),
                               Op.CreateICmpULT(Result, Partial)),
                   Flag);
  return Result;
}

Results add(Operation &Op) {
  return addOrSubtract(Op, Op.In[0], Op.In[1],
                       Op.Source.Name.starts_with("sub"));
}

Value *product(Operation &Op) {
  bool Signed = Op.type().isSigned(), Short = Op.Source.Name.ends_with("24");
  if (Op.has("lo") && !Short)
    return Op.CreateMul(Op.In[0], Op.In[1]);
  unsigned Bits = Op.type().Bits;
  if (Bits == 64)
    return Op.library(Signed ? "__mul64hi" : "__umul64hi", Op.getInt64Ty(),
                      {Op.In[0], Op.In[1]});
  auto Widen = [&](Value *Factor) {
    if (Short)
      Factor = Signed ? Op.CreateAShr(Op.CreateShl(Factor, 8), 8)
                      : Op.CreateAnd(Factor, 0xffffff);
    return Op.resize(Factor, 2 * Bits, Signed);
  };
  Value *Whole = Op.CreateMul(Widen(Op.In[0]), Widen(Op.In[1]));
  if (Op.has("hi"))
    Whole = Op.CreateLShr(Whole, Short ? 16 : Bits);
  return Op.has("wide") ? Whole : Op.resize(Whole, Bits);
}

Results multiply(Operation &Op) { return product(Op); }

Results multiplyAdd(Operation &Op) {
  return addOrSubtract(Op, product(Op), Op.In[2], false);
}

/// Division by zero gives all ones, and the quotient that overflows wraps.
Results divide(Operation &Op) {
  Value *A = Op.In[0], *B = Op.In[1], *AllOnes = Op.number(A, -1);
  bool Signed = Op.type().isSigned();
  Value *ByZero = Op.CreateIsNull(B);
  Value *Negates = Signed ? Op.CreateICmpEQ(B, AllOnes) : Op.getFalse();
  Value *Safe =
      Op.CreateSelect(Op.CreateOr(ByZero, Negates), Op.number(B, 1), B);
  if (Op.is("rem"))
    return Op.CreateSelect(ByZero, AllOnes,
                           Signed ? Op.CreateSRem(A, Safe)
                                  : Op.CreateURem(A, Safe));
  Value *Quotient = Signed ? Op.CreateSDiv(A, Safe) : Op.CreateUDiv(A, Safe);
  return Op.CreateSelect(ByZero, AllOnes,
                         Op.CreateSelect(Negates, Op.CreateNeg(A), Quotient));
}

Results sumOfDifference(Operation &Op) {
  bool Signed = Op.type().isSigned();
  return Op.CreateAdd(Op.CreateSub(Op.maximum(Op.In[0], Op.In[1], Signed),
                                   Op.minimum(Op.In[0], Op.In[1], Signed)),
                      Op.In[2]);
}

Results absolute(Operation &Op) {
  return Op.CreateBinaryIntrinsic(Intrinsic::abs, Op.In[0], Op.getFalse());
}

Results negate(Operation &Op) { return Op.CreateNeg(Op.In[0]); }

Results extremum(Operation &Op) {
  bool Signed = Op.type().isSigned();
  return Op.is("min") ? Op.minimum(Op.In[0], Op.In[1], Signed)
                      : Op.maximum(Op.In[0], Op.In[1], Signed);
}

Results onEachPart(Operation &Op) {
  const ValueType &Type = Op.type();
  Results Parts = Op.unpack(Op.In[0], Type.Elements);
  for (auto [Part, Other] : zip(Parts, Op.unpack(Op.In[1], Type.Elements))) {
    Part = Op.is("add")   ? Op.CreateAdd(Part, Other)
           : Op.is("min") ? Op.minimum(Part, Other, Type.isSigned())
                          : Op.maximum(Part, Other, Type.isSigned());
    if (Op.has("relu"))
      Part = Op.maximum(Part, Op.number(Part, 0), true);
  }
  return Op.pack(Parts);
}

Results dotProduct(Operation &Op) {
  if (Op.is("dp4a")) {
    Value *Signs =
        Op.getInt32(Op.type(0).isSigned() + 2 * Op.type(1).isSigned());
    return Op.CreateAdd(Op.In[2], Op.library("__dot_bytes", Op.getInt32Ty(),
                                             {Op.In[0], Op.In[1], Signs}));
  }
  Results Left = Op.unpack(Op.In[0], 2);
  Results Right = Op.unpack(Op.In[1], 4);
  Value *Sum = Op.In[2];
  for (auto [A, B] : zip(Left, drop_begin(Right, Op.has("hi") ? 2 : 0)))
    Sum = Op.CreateAdd(Sum,
                       Op.CreateMul(Op.resize(A, 32, Op.type(0).isSigned()),
                                    Op.resize(B, 32, Op.type(1).isSigned())));
  return Sum;
}

constexpr Form Forms[] = {
    {"add|sub INT", "=T T T", add},
    {"add|sub sat s32", "=T T T", add},
    {"add|sub cc LONG", "=T T T", add},
    {"addc|subc [cc] LONG", "=T T T", add},
    {"mul hi|lo INT", "=T T T", multiply},
    {"mul wide u16|s16|INT32", "=W T T", multiply},
    {"mul24 hi|lo INT32", "=T T T", multiply},
    {"mad hi|lo INT", "=T T T T", multiplyAdd},
    {"mad wide u16|s16|INT32", "=W T T W", multiplyAdd},
    {"mad hi|lo cc LONG", "=T T T T", multiplyAdd},
    {"madc hi|lo [cc] LONG", "=T T T T", multiplyAdd},
    {"mad24 hi|lo INT32", "=T T T T", multiplyAdd},
    {"mad|mad24 hi sat s32", "=T T T T", multiplyAdd},
    {"div|rem INT", "=T T T", divide},
    {"sad INT", "=T T T T", sumOfDifference},
    {"abs SIGNED", "=T T", absolute},
    {"neg SIGNED", "=T T", negate},
    {"min|max INT", "=T T T", extremum},
    {"add|min|max u16x2|s16x2", "=T T T", onEachPart, 90},
    {"min|max relu s16x2|s32", "=T T T", onEachPart, 90},
    {"dp4a INT32 INT32", "=r r r r", dotProduct, 61},
    {"dp2a hi|lo INT32 INT32", "=r r r r", dotProduct, 61}};

} // namespace

const Family IntegerFamily = {"Integer arithmetic", Forms};

} // namespace gpucc::ptx
