// Floating-point arithmetic. The .approx instructions are at least as accurate
// as PTX requires, but not the GPU's bit for bit.
#include "Floats.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

using Numbers = ArrayRef<Value *>;

/// Turns a function of numbers into the meaning of an instruction.
template <Value *(*Compute)(Operation &, Numbers)> Results each(Operation &Op) {
  SmallVector<Results, 2> Arguments(Op.type().Elements);
  for (Value *Source : Op.In)
    for (auto [Own, Number] :
         zip(Arguments, decodeFloats(Op, Source, Op.type())))
      Own.push_back(Number);
  Results Computed;
  for (const Results &Own : Arguments)
    Computed.push_back(Compute(Op, Own));
  return encodeFloats(Op, Computed, Op.type());
}

bool isDouble(Numbers In) { return In[0]->getType()->isDoubleTy(); }

Value *correctlyRounded(Operation &Op, Numbers In) {
  return Op.library((isDouble(In) ? "__d" : "__f") + Op.Source.Name +
                        roundingSuffix(Op),
                    In[0]->getType(), In);
}

/// Without a rounding modifier, these may fuse with their neighbours.
Value *fusible(Operation &Op, Numbers In) {
  IRBuilderBase::FastMathFlagGuard Restore(Op);
  FastMathFlags Flags;
  Flags.setAllowContract();
  Op.setFastMathFlags(Flags);
  if (Op.is("mul"))
    return Op.CreateFMul(In[0], In[1]);
  return Op.is("add") ? Op.CreateFAdd(In[0], In[1])
                      : Op.CreateFSub(In[0], In[1]);
}

Value *multiplyAdd(Operation &Op, Numbers In) {
  return Op.library((isDouble(In) ? "__fma" : "__fmaf") + roundingSuffix(Op),
                    In[0]->getType(), In);
}

/// Takes the odd neighbour of an inexact result, so that narrowing it gives
/// what a single rounding would.
Value *narrowMultiplyAdd(Operation &Op, Numbers In) {
  Value *Below = Op.library("__fmaf_rd", Op.getFloatTy(), In);
  Value *Above = Op.library("__fmaf_ru", Op.getFloatTy(), In);
  return Op.CreateSelect(Op.resize(Below, 1), Below, Above);
}

/// Gives zero for a factor with which a tensor map has filled its box.
Results multiplyAddInBounds(Operation &Op) {
  const unsigned Count = Op.type().Elements;
  auto IsFill = [&](Value *Bits) {
    return Op.CreateICmpEQ(Op.CreateAnd(Bits, 0x7fff), Op.getInt16(0x7ff7));
  };
  Results Sums = Op.unpack(each<narrowMultiplyAdd>(Op)[0], Count);
  for (Value *Factor : {Op.In[0], Op.In[1]})
    for (auto [Sum, Bits] : zip(Sums, Op.unpack(Factor, Count)))
      Sum = Op.CreateSelect(IsFill(Bits), Op.getInt16(0), Sum);
  return Op.pack(Sums);
}

Value *absolute(Operation &Op, Numbers In) { return magnitude(Op, In[0]); }
Value *negate(Operation &Op, Numbers In) { return Op.CreateFNeg(In[0]); }

Value *copySign(Operation &Op, Numbers In) {
  return Op.CreateCopySign(In[1], In[0]);
}

Value *extremum(Operation &Op, Numbers In) {
  Value *A = In[0], *B = In[1];
  Type *Ty = A->getType();
  if (Op.has("abs")) {
    A = magnitude(Op, A);
    B = magnitude(Op, B);
  }
  Value *Result =
      Op.library("f" + Op.Source.Name + (isDouble(In) ? "" : "f"), Ty, {A, B});
  if (Op.has("xorsign")) {
    Value *Signs = Op.CreateXor(Op.resize(In[0], 32), Op.resize(In[1], 32));
    Result = Op.CreateCopySign(Result, Op.reinterpret(Signs, Ty));
  }
  if (!Op.has("NaN"))
    return Result;
  return Op.CreateSelect(Op.CreateFCmpUNO(A, B),
                         Op.reinterpret(Op.getInt32(0x7fffffff), Ty), Result);
}

Value *approximate(Operation &Op, Numbers In) {
  static constexpr std::pair<StringLiteral, StringLiteral> Functions[] = {
      {"div", "__fdividef"}, {"rsqrt", "rsqrtf"}, {"sin", "__sinf"},
      {"cos", "__cosf"},     {"lg2", "__log2f"},  {"ex2", "exp2f"},
      {"tanh", "__tanhf"}};
  for (auto [Opcode, Function] : Functions)
    if (Op.is(Opcode))
      return Op.library(Function, Op.getFloatTy(), In);
  return correctlyRounded(Op, In);
}

/// With .ftz, these give only the upper half of their result.
Value *approximateDouble(Operation &Op, Numbers In) {
  Value *Result =
      Op.library(Op.is("rcp") ? "__drcp_rn" : "rsqrt", Op.getDoubleTy(), In);
  if (!Op.has("ftz"))
    return Result;
  return Op.reinterpret(Op.CreateAnd(Op.resize(Result, 64), ~0ULL << 32),
                        Op.getDoubleTy());
}

constexpr Form Forms[] = {
    {"add|sub|mul [ftz] [sat] f32", "=T T T", each<fusible>},
    {"add|sub|mul f64", "=T T T", each<fusible>},
    {"add|sub|mul ROUND [ftz] [sat] f32", "=T T T", each<correctlyRounded>},
    {"add|sub|mul|div ROUND f64", "=T T T", each<correctlyRounded>},
    {"add|sub|mul [rn] [ftz] [sat] HALF", "=T T T", each<correctlyRounded>},
    {"add|sub|mul [rn] BFLOAT", "=T T T", each<correctlyRounded>, 90},
    {"fma|mad ROUND [ftz] [sat] f32", "=T T T T", each<multiplyAdd>},
    {"fma|mad ROUND f64", "=T T T T", each<multiplyAdd>},
    {"fma rn [ftz] [sat] HALF", "=T T T T", each<narrowMultiplyAdd>},
    {"fma rn [ftz] [relu] HALF|BFLOAT", "=T T T T", each<narrowMultiplyAdd>,
     80},
    {"fma rn oob [relu] HALF|BFLOAT", "=T T T T", multiplyAddInBounds, 90},
    {"div ROUND|full [ftz] f32", "=T T T", each<correctlyRounded>},
    {"div approx [ftz] f32", "=T T T", each<approximate>},
    {"rcp|sqrt ROUND [ftz] f32|f64", "=T T", each<correctlyRounded>},
    {"rcp|sqrt|rsqrt|sin|cos|lg2|ex2 approx [ftz] f32", "=T T",
     each<approximate>},
    {"rcp|rsqrt approx [ftz] f64", "=T T", each<approximateDouble>},
    {"ex2 approx HALF", "=T T", each<approximate>, 75},
    {"tanh approx f32|HALF", "=T T", each<approximate>, 75},
    {"ex2|tanh approx [ftz] BFLOAT", "=T T", each<approximate>, 90},
    {"abs [ftz] f32|f64|HALF", "=T T", each<absolute>},
    {"abs BFLOAT", "=T T", each<absolute>, 80},
    {"neg [ftz] f32|f64|HALF", "=T T", each<negate>},
    {"neg BFLOAT", "=T T", each<negate>, 80},
    {"copysign f32|f64", "=T T T", each<copySign>},
    {"min|max [ftz] f32|f64", "=T T T", each<extremum>},
    {"min|max [ftz] [NaN] f32|HALF|BFLOAT", "=T T T", each<extremum>, 80},
    {"min|max [ftz] [NaN] xorsign abs f32|HALF|BFLOAT", "=T T T",
     each<extremum>, 86}};

} // namespace

const Family FloatFamily = {"Floating-point arithmetic", Forms};

} // namespace gpucc::ptx
