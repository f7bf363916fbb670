// Comparisons and selections.
#include "Floats.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

CmpInst::Predicate floatOrder(const Operation &Op) {
  using enum CmpInst::Predicate;
  return Op.choose<CmpInst::Predicate>({{"eq", FCMP_OEQ},
                                        {"ne", FCMP_ONE},
                                        {"lt", FCMP_OLT},
                                        {"le", FCMP_OLE},
                                        {"gt", FCMP_OGT},
                                        {"ge", FCMP_OGE},
                                        {"equ", FCMP_UEQ},
                                        {"neu", FCMP_UNE},
                                        {"ltu", FCMP_ULT},
                                        {"leu", FCMP_ULE},
                                        {"gtu", FCMP_UGT},
                                        {"geu", FCMP_UGE},
                                        {"num", FCMP_ORD},
                                        {"nan", FCMP_UNO}});
}

/// One answer for each number that the sources pack.
Results compare(Operation &Op) {
  const ValueType &Type = *Op.Types.back();
  if (!Type.isFloat())
    return Op.CreateICmp(integerOrder(Op, Type.isSigned()), Op.In[0], Op.In[1]);
  Results Answers;
  Results Left = decodeFloats(Op, Op.In[0], Type);
  for (auto [A, B] : zip(Left, decodeFloats(Op, Op.In[1], Type)))
    Answers.push_back(Op.CreateFCmp(floatOrder(Op), A, B));
  return Answers;
}

Results combineWithThird(Operation &Op, Results Answers) {
  auto Opcode = Op.choose<Instruction::BinaryOps>({{"and", Instruction::And},
                                                   {"or", Instruction::Or},
                                                   {"xor", Instruction::Xor}},
                                                  Instruction::BinaryOpsEnd);
  bool Combines = Opcode != Instruction::BinaryOpsEnd;
  if (Combines != (Op.In.size() == 3))
    Op.fail("a third source goes with .and, .or or .xor");
  else if (Combines)
    for (Value *&Answer : Answers)
      Answer = Op.CreateBinOp(Opcode, Answer, Op.In[2]);
  return Answers;
}

Results setPredicate(Operation &Op) {
  Results Answers = compare(Op);
  if (Answers.size() == 1)
    Answers.push_back(Op.CreateNot(Answers[0]));
  return combineWithThird(Op, Answers);
}

/// True is 1.0 in a floating-point destination and all ones in an integer.
Results setValue(Operation &Op) {
  Results Answers = combineWithThird(Op, compare(Op));
  unsigned Bits = Op.type().Bits / Answers.size();
  if (Op.type().isFloat() && Op.type().Bits == 16 && Op.type(1).isFloat() &&
      Op.type(1).Bits != 16)
    Op.fail("a GPU does not give the result that PTX says");
  int64_t True = !Op.type().isFloat()               ? -1
                 : Bits == 32                       ? 0x3f800000
                 : Op.type().Name.starts_with("bf") ? 0x3f80
                                                    : 0x3c00;
  for (Value *&Answer : Answers) {
    Answer = Op.resize(Answer, Bits, true);
    Answer = Op.CreateAnd(Answer, Op.number(Answer, True));
  }
  return Op.pack(Answers);
}

Results selectByPredicate(Operation &Op) {
  return Op.CreateSelect(Op.In[2], Op.In[0], Op.In[1]);
}

Results selectBySign(Operation &Op) {
  Value *Zero = Op.number(Op.In[2], 0);
  Value *NotNegative =
      Op.type(1).isFloat()
          ? Op.CreateFCmpOGE(decodeFloats(Op, Op.In[2], Op.type(1))[0], Zero)
          : Op.CreateICmpSGE(Op.In[2], Zero);
  return Op.CreateSelect(NotNegative, Op.In[0], Op.In[1]);
}

Results testClass(Operation &Op) {
  return Op.createIsFPClass(
      Op.In[0], Op.choose<FPClassTest>({{"finite", fcFinite},
                                        {"infinite", fcInf},
                                        {"number", ~fcNan},
                                        {"notanumber", fcNan},
                                        {"normal", fcNormal | fcZero},
                                        {"subnormal", fcSubnormal}}));
}

constexpr Form Forms[] = {
    {"setp eq|ne [BOOLEAN] BITS", "=p|p T T p?", setPredicate},
    {"setp ORDER [BOOLEAN] INT", "=p|p T T p?", setPredicate},
    {"setp lo|ls|hi|hs [BOOLEAN] u16|u32|u64", "=p|p T T p?", setPredicate},
    {"setp FLOATORDER [BOOLEAN] [ftz] FLOAT|f16x2", "=p|p T T p?",
     setPredicate},
    {"set ORDER|lo|ls|hi|hs [BOOLEAN] INT32|f16|f32 BITS|INT", "=T U U p?",
     setValue},
    {"set FLOATORDER [BOOLEAN] [ftz] u16|s16|INT32|f16|f32 FLOAT", "=T U U p?",
     setValue},
    {"set FLOATORDER [BOOLEAN] [ftz] INT32|f16x2 f16x2", "=T U U p?", setValue},
    {"setp FLOATORDER [BOOLEAN] BFLOAT", "=p|p T T p?", setPredicate, 90},
    {"set FLOATORDER [BOOLEAN] u16|s16|INT32|BFLOAT BFLOAT", "=T U U p?",
     setValue, 90},
    {"selp BITS|INT|f32|f64", "=T T T p", selectByPredicate},
    {"slct [ftz] BITS|INT|f32|f64 s32|f32", "=T T T U", selectBySign},
    {"testp finite|infinite|number|notanumber|normal|subnormal f32|f64", "=p T",
     testClass}};

} // namespace

const Family ComparisonFamily = {"Comparison and selection", Forms};

} // namespace gpucc::ptx
