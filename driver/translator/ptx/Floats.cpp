#include "Floats.h"

#include <cmath>

using namespace llvm;

namespace gpucc::ptx {
namespace {

struct Format {
  StringLiteral Name;
  double LeastNormal, Largest;
};

constexpr Format Formats[] = {{"f64", 0x1p-1022, 0x1.fffffffffffffp1023},
                              {"f32", 0x1p-126, 0x1.fffffep127},
                              {"tf32", 0x1p-126, 0x1.ffcp127},
                              {"bf16", 0x1p-126, 0x1.fep127},
                              {"f16", 0x1p-14, 65504},
                              {"e5m2", 0x1p-14, 57344},
                              {"e4m3", 0x1p-6, 448}};

const Format &formatOf(const ValueType &Type) {
  return *find_if(Formats, [&](const Format &Candidate) {
    return Type.Name.starts_with(Candidate.Name);
  });
}

Value *flushSubnormal(Operation &Op, Value *Number, const ValueType &Type) {
  // In a conversion, .ftz concerns only the f32 side.
  if (!Op.has("ftz") || (Op.is("cvt") && Type.Name != "f32"))
    return Number;
  Value *Tiny = Op.CreateFCmpOLT(
      magnitude(Op, Number),
      ConstantFP::get(Number->getType(), formatOf(Type).LeastNormal));
  return Op.CreateSelect(Tiny, Op.CreateCopySign(Op.number(Number, 0), Number),
                         Number);
}

/// Leaves a NaN as it is.
Value *clamp(Operation &Op, Value *Number, double Least, double Most) {
  Value *Low = ConstantFP::get(Number->getType(), Least);
  Value *High = ConstantFP::get(Number->getType(), Most);
  Number = Op.CreateSelect(Op.CreateFCmpOLE(Number, Low), Low, Number);
  return Op.CreateSelect(Op.CreateFCmpOGT(Number, High), High, Number);
}

Value *limit(Operation &Op, Value *Number, const Format &To) {
  if (Op.has("sat"))
    return Op.CreateSelect(isNaN(Op, Number), Op.number(Number, 0),
                           clamp(Op, Number, 0, 1));
  if (Op.has("satfinite"))
    Number = clamp(Op, Number, -To.Largest, To.Largest);
  return Op.has("relu") ? clamp(Op, Number, 0, HUGE_VAL) : Number;
}

Value *roundToTensorFloat(Operation &Op, Value *Number) {
  Value *Bits = Op.resize(Number, 32);
  Value *Half = Op.has("rn")
                    ? Op.CreateAdd(Op.CreateAnd(Op.CreateLShr(Bits, 13), 1),
                                   Op.getInt32(0xfff))
                    : Op.getInt32(Op.has("rna") ? 0x1000 : 0);
  Value *NotANumber = Op.has("rna") ? Bits : Op.getInt32(0x7fffffff);
  return Op.CreateAnd(
      Op.CreateSelect(isNaN(Op, Number), NotANumber, Op.CreateAdd(Bits, Half)),
      0xffffe000);
}

Value *round(Operation &Op, Value *Number, const ValueType &Type) {
  const Format &To = formatOf(Type);
  bool FromDouble = Number->getType()->isDoubleTy();
  if (To.Name == "tf32")
    return roundToTensorFloat(Op, Number);
  if (To.Name == "f32" && FromDouble)
    return Op.library("__double2float" + roundingSuffix(Op), Op.getFloatTy(),
                      Number);
  if (To.Name == "f32" || To.Name == "f64")
    return Op.CreateFPExt(Number, Op.typeOf(Type));
  Value *Rounded = Op.library((FromDouble ? "__cvt_f64_to_" : "__cvt_f32_to_") +
                                  To.Name + roundingSuffix(Op),
                              Op.getIntNTy(Type.Bits / Type.Elements), Number);
  if (!FromDouble || To.Name != "bf16")
    return Rounded;
  // Only this conversion keeps a NaN's sign and the top of its payload.
  Value *Bits = Op.resize(Number, 64);
  Value *Kept = Op.CreateOr({Op.CreateAnd(Op.CreateLShr(Bits, 48), 0x8000),
                             Op.CreateAnd(Op.CreateLShr(Bits, 45), 0x7f),
                             Op.getInt64(0x7fc0)});
  return Op.CreateSelect(isNaN(Op, Number), Op.resize(Kept, 16), Rounded);
}

} // namespace

StringRef roundingSuffix(const Operation &Op) {
  return Op.choose<StringRef>({{"rz", "_rz"}, {"rm", "_rd"}, {"rp", "_ru"}},
                              "_rn");
}

Value *isNaN(Operation &Op, Value *Number) {
  return Op.CreateFCmpUNO(Number, Number);
}

Value *magnitude(Operation &Op, Value *Number) {
  return Op.CreateUnaryIntrinsic(Intrinsic::fabs, Number);
}

Results decodeFloats(Operation &Op, Value *Operand, const ValueType &Type) {
  Results Numbers = Op.unpack(Operand, Type.Elements);
  for (Value *&Number : Numbers) {
    if (Number->getType()->isIntegerTy())
      Number = Op.library("__cvt_" + formatOf(Type).Name + "_to_f32",
                          Op.getFloatTy(), Number);
    Number = flushSubnormal(Op, Number, Type);
  }
  return Numbers;
}

Value *encodeFloats(Operation &Op, ArrayRef<Value *> Numbers,
                    const ValueType &Type) {
  Results Encoded;
  for (Value *Number : Numbers) {
    Number = flushSubnormal(Op, limit(Op, Number, formatOf(Type)), Type);
    Encoded.push_back(round(Op, Number, Type));
  }
  return Encoded.size() == 1 ? Encoded[0] : Op.pack(Encoded);
}

} // namespace gpucc::ptx
