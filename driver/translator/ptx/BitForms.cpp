// Logic, shifts and bit fields.
#include "Operation.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

unsigned widthOf(Value *V) { return V->getType()->getIntegerBitWidth(); }

/// Unlike LLVM's shifts, PTX's are defined for any amount.
Value *shiftBy(Operation &Op, Instruction::BinaryOps Opcode, Value *V,
               Value *Amount) {
  Value *Last = Op.getInt32(widthOf(V) - 1);
  Value *Shifted = Op.CreateBinOp(
      Opcode, V, Op.resize(Op.minimum(Amount, Last, false), widthOf(V)));
  if (Opcode == Instruction::AShr)
    return Shifted;
  return Op.CreateSelect(Op.CreateICmpUGT(Amount, Last), Op.number(V, 0),
                         Shifted);
}

/// The lowest Length bits of a value like Like.
Value *lowBits(Operation &Op, Value *Like, Value *Length) {
  return Op.CreateNot(
      shiftBy(Op, Instruction::Shl, Op.number(Like, -1), Length));
}

/// Keeps the lowest Length bits, and extends them by the instruction's type.
Value *extendField(Operation &Op, Value *V, Value *Length) {
  Value *Mask = lowBits(Op, V, Length);
  Value *Field = Op.CreateAnd(V, Mask);
  if (!Op.type().isSigned())
    return Field;
  Value *Sign = Op.CreateXor(Mask, Op.CreateLShr(Mask, 1));
  return Op.CreateSub(Op.CreateXor(Field, Sign), Sign);
}

Value *wrapIfAsked(Operation &Op, Value *Amount) {
  return Op.has("wrap") ? Op.CreateAnd(Amount, 31) : Amount;
}

/// The 32-bit bfe and bfi use only the low byte of a position or a length.
Value *fieldArgument(Operation &Op, unsigned Index) {
  return Op.type().Bits == 32 ? Op.CreateAnd(Op.In[Index], 255) : Op.In[Index];
}

template <Instruction::BinaryOps Opcode> Results binary(Operation &Op) {
  return Op.CreateBinOp(Opcode, Op.In[0], Op.In[1]);
}

Results complement(Operation &Op) { return Op.CreateNot(Op.In[0]); }

Results isZero(Operation &Op) {
  return Op.resize(Op.CreateIsNull(Op.In[0]), Op.type().Bits);
}

/// Bit N of the table is the result where the inputs' bits spell N.
Results lookUp(Operation &Op) {
  Results Choices;
  for (unsigned Row = 0; Row < 8; ++Row)
    Choices.push_back(Op.CreateAShr(Op.CreateShl(Op.In[3], 31 - Row), 31));
  for (Value *Input : {Op.In[2], Op.In[1], Op.In[0]}) {
    Results Fewer;
    for (unsigned I = 0; I < Choices.size(); I += 2)
      Fewer.push_back(Op.CreateOr(Op.CreateAnd(Op.CreateNot(Input), Choices[I]),
                                  Op.CreateAnd(Input, Choices[I + 1])));
    Choices = Fewer;
  }
  return Choices;
}

Results lookUpAndTest(Operation &Op) {
  Value *Word = lookUp(Op)[0];
  return {Word,
          Op.CreateBinOp(Op.has("and") ? Instruction::And : Instruction::Or,
                         Op.CreateIsNotNull(Word), Op.In[4])};
}

Value *shiftRight(Operation &Op, Value *Amount) {
  return shiftBy(Op,
                 Op.type().isSigned() ? Instruction::AShr : Instruction::LShr,
                 Op.In[0], Amount);
}

Results shift(Operation &Op) {
  return Op.is("shl") ? shiftBy(Op, Instruction::Shl, Op.In[0], Op.In[1])
                      : shiftRight(Op, Op.In[1]);
}

Results funnelShift(Operation &Op) {
  return Op.library(Twine("__funnelshift_") + (Op.has("l") ? "l" : "r") +
                        (Op.has("clamp") ? "c" : ""),
                    Op.getInt32Ty(), Op.In);
}

Results countOnes(Operation &Op) {
  return Op.resize(Op.CreateUnaryIntrinsic(Intrinsic::ctpop, Op.In[0]), 32);
}

Value *leadingZeros(Operation &Op, Value *V) {
  return Op.resize(Op.CreateBinaryIntrinsic(Intrinsic::ctlz, V, Op.getFalse()),
                   32);
}

Results countLeadingZeros(Operation &Op) { return leadingZeros(Op, Op.In[0]); }

Results findTopBit(Operation &Op) {
  Value *V = Op.In[0];
  unsigned Last = widthOf(V) - 1;
  if (Op.type().isSigned())
    V = Op.CreateXor(V, Op.CreateAShr(V, Last));
  Value *Zeros = leadingZeros(Op, V);
  if (!Op.has("shiftamt"))
    return Op.CreateSub(Op.getInt32(Last), Zeros);
  return Op.CreateSelect(Op.CreateIsNull(V), Op.number(Zeros, -1), Zeros);
}

Results findNthBit(Operation &Op) {
  return Op.library("__fns", Op.getInt32Ty(), Op.In);
}

Results reverseBits(Operation &Op) {
  return Op.CreateUnaryIntrinsic(Intrinsic::bitreverse, Op.In[0]);
}

Results extractField(Operation &Op) {
  return extendField(Op, shiftRight(Op, fieldArgument(Op, 1)),
                     fieldArgument(Op, 2));
}

Results insertField(Operation &Op) {
  Value *Position = fieldArgument(Op, 2);
  Value *Mask = shiftBy(Op, Instruction::Shl,
                        lowBits(Op, Op.In[0], fieldArgument(Op, 3)), Position);
  Value *Field = shiftBy(Op, Instruction::Shl, Op.In[0], Position);
  return Op.CreateOr(Op.CreateAnd(Field, Mask),
                     Op.CreateAnd(Op.In[1], Op.CreateNot(Mask)));
}

Results extend(Operation &Op) {
  return extendField(Op, Op.In[0], wrapIfAsked(Op, Op.In[1]));
}

Results fieldMask(Operation &Op) {
  return shiftBy(Op, Instruction::Shl,
                 lowBits(Op, Op.In[0], wrapIfAsked(Op, Op.In[1])),
                 wrapIfAsked(Op, Op.In[0]));
}

Results permuteBytes(Operation &Op) {
  // A mode stands for four selectors, of which the operand picks one.
  auto Selectors = Op.choose<uint64_t>({{"f4e", 0x6543'5432'4321'3210},
                                        {"b4e", 0x0123'7012'6701'5670},
                                        {"rc8", 0x3333'2222'1111'0000},
                                        {"ecl", 0x3333'3222'3211'3210},
                                        {"ecr", 0x3210'2210'1110'0000},
                                        {"rc16", 0x3232'1010'3232'1010}});
  Value *Selector = Op.resize(Op.In[2], 64);
  if (Selectors)
    Selector = Op.CreateLShr(Op.getInt64(Selectors),
                             Op.CreateShl(Op.CreateAnd(Selector, 3), 4));
  Value *Source = Op.pack({Op.In[0], Op.In[1]});
  Results Bytes;
  for (unsigned I = 0; I < 4; ++I) {
    Value *Digit = Op.CreateLShr(Selector, 4 * I);
    Value *Byte = Op.resize(
        Op.CreateLShr(Source, Op.CreateShl(Op.CreateAnd(Digit, 7), 3)), 8);
    Value *SpreadsSign = Op.CreateIsNotNull(Op.CreateAnd(Digit, 8));
    Bytes.push_back(Op.CreateSelect(SpreadsSign, Op.CreateAShr(Byte, 7), Byte));
  }
  return Op.pack(Bytes);
}

constexpr Form Forms[] = {
    {"and pred|BITS", "=T T T", binary<Instruction::And>},
    {"or pred|BITS", "=T T T", binary<Instruction::Or>},
    {"xor pred|BITS", "=T T T", binary<Instruction::Xor>},
    {"not pred|BITS", "=T T", complement},
    {"cnot BITS", "=T T", isZero},
    {"lop3 b32", "=T T T T r", lookUp},
    {"lop3 and|or b32", "=T|p T T T r p", lookUpAndTest, 70},
    {"shl BITS", "=T T r", shift},
    {"shr BITS|INT", "=T T r", shift},
    {"shf l|r clamp|wrap b32", "=T T T r", funnelShift},
    {"popc b32|b64", "=r T", countOnes},
    {"clz b32|b64", "=r T", countLeadingZeros},
    {"bfind [shiftamt] LONG", "=r T", findTopBit},
    {"fns b32", "=r r r r", findNthBit},
    {"brev b32|b64", "=T T", reverseBits},
    {"bfe LONG", "=T T r r", extractField},
    {"bfi b32|b64", "=T T T r r", insertField},
    {"szext clamp|wrap INT32", "=T T r", extend, 70},
    {"bmsk clamp|wrap b32", "=T r r", fieldMask, 70},
    {"prmt b32 [f4e|b4e|rc8|ecl|ecr|rc16]", "=T T T r", permuteBytes}};

} // namespace

const Family BitFamily = {"Logic and bits", Forms};

} // namespace gpucc::ptx
