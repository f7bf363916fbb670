// The video instructions, which compute exactly on parts of words and then
// saturate, accumulate or merge. All of it is done in 64 bits.
#include "Operation.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

/// What a selector such as .b3210 or .h1 picks, the lowest part first.
struct Selection {
  unsigned Bits = 32;
  SmallVector<unsigned, 4> Parts = {0};
};

Selection selectionOf(Operation &Op, unsigned Operand, StringRef Default,
                      unsigned SourceBits) {
  StringRef Text = Op.Source.Operands[Operand].Selector;
  if (Text.empty())
    Text = Default;
  if (Text.size() < 2)
    return {};
  Selection Chosen = {Text[0] == 'b' ? 8U : 16U, {}};
  for (char Digit : reverse(Text.drop_front()))
    Chosen.Parts.push_back(Digit - '0');
  bool Valid = Default.empty()
                   ? Text.size() == 2 && (Text[0] == 'b' || Text[0] == 'h')
                   : Text[0] == Default[0] &&
                         (Operand == 0 || Text.size() == Default.size());
  if (Valid && *max_element(Chosen.Parts) < SourceBits / Chosen.Bits)
    return Chosen;
  Op.fail("the selector '." + Text + "' is not valid");
  return {};
}

bool isComparison(const Operation &Op) {
  return Op.Source.Name.starts_with("vset");
}

/// A comparison names no type for its result.
bool resultIsSigned(const Operation &Op) {
  return !isComparison(Op) && Op.type(0).isSigned();
}

bool sourceIsSigned(const Operation &Op, unsigned Source) {
  return Op.type(Source + !isComparison(Op)).isSigned();
}

Value *part(Operation &Op, Value *Whole, unsigned Bits, unsigned Index,
            bool Signed) {
  return Op.resize(Op.resize(Op.CreateLShr(Whole, Bits * Index), Bits), 64,
                   Signed);
}

Value *scalarSource(Operation &Op, unsigned Source) {
  Selection Chosen = selectionOf(Op, Source + 1, "", 32);
  return part(Op, Op.In[Source], Chosen.Bits, Chosen.Parts[0],
              sourceIsSigned(Op, Source));
}

Value *merge(Operation &Op, Value *Into, Value *Part, unsigned Bits,
             unsigned Index) {
  uint64_t Mask = maxUIntN(Bits) << Bits * Index;
  return Op.CreateOr(Op.CreateAnd(Into, ~Mask),
                     Op.CreateAnd(Op.CreateShl(Part, Bits * Index), Mask));
}

Value *computeExactly(Operation &Op, Value *A, Value *B) {
  StringRef Name = Op.Source.Name.rtrim("24");
  if (Name == "vset")
    return Op.resize(Op.CreateICmp(integerOrder(Op, true), A, B), 64);
  if (Name == "vmin")
    return Op.minimum(A, B, true);
  if (Name == "vmax")
    return Op.maximum(A, B, true);
  if (Name == "vsub")
    return Op.CreateSub(A, B);
  if (Name == "vabsdiff")
    return Op.CreateSub(Op.maximum(A, B, true), Op.minimum(A, B, true));
  if (Name == "vshl" || Name == "vshr") {
    B = Op.has("wrap") ? Op.CreateAnd(B, 31)
                       : Op.minimum(B, Op.getInt64(32), false);
    // The GPU keeps 34 bits of a left shift.
    return Name == "vshr"
               ? Op.CreateAShr(A, B)
               : Op.CreateAShr(Op.CreateShl(Op.CreateShl(A, B), 30), 30);
  }
  Value *Sum = Op.CreateAdd(A, B);
  if (Name == "vadd")
    return Sum;
  // vavrg rounds away from zero.
  return Op.CreateAShr(Op.CreateAdd(Sum, Op.resize(Op.CreateIsNotNeg(Sum), 64)),
                       1);
}

Value *compute(Operation &Op, Value *A, Value *B, unsigned Bits) {
  Value *Exact = computeExactly(Op, A, B);
  return Op.has("sat") ? Op.saturate(Exact, true, Bits, resultIsSigned(Op))
                       : Exact;
}

Results scalar(Operation &Op) {
  Selection Target = selectionOf(Op, 0, "", 32);
  Value *A = scalarSource(Op, 0), *B = scalarSource(Op, 1);
  Value *Result = compute(Op, A, B, Target.Bits);
  if (Op.In.size() < 3)
    return Result;
  Value *Third = Op.resize(Op.In[2], 64, resultIsSigned(Op));
  if (Op.has("add"))
    return Op.CreateAdd(Result, Third);
  if (Op.has("min"))
    return Op.minimum(Result, Third, resultIsSigned(Op));
  if (Op.has("max"))
    return Op.maximum(Result, Third, resultIsSigned(Op));
  if (isComparison(Op) && Target.Parts[0] != 0)
    Op.fail("a GPU does not merge this result where PTX says");
  return merge(Op, Third, Result, Target.Bits, Target.Parts[0]);
}

Results packed(Operation &Op) {
  bool Bytes = Op.Source.Name.ends_with("4");
  StringRef Lower = Bytes ? "b3210" : "h10", Upper = Bytes ? "b7654" : "h32";
  Selection Target = selectionOf(Op, 0, Lower, 32);
  Selection Sources[] = {selectionOf(Op, 1, Lower, 64),
                         selectionOf(Op, 2, Upper, 64)};
  if (Sources[0].Bits != Target.Bits || Sources[1].Bits != Target.Bits)
    return {};
  Value *Both = Op.pack({Op.In[0], Op.In[1]});
  Value *Result = Op.resize(Op.In[2], 64);
  for (unsigned Index : Target.Parts) {
    auto Read = [&](unsigned Source) {
      return part(Op, Both, Target.Bits, Sources[Source].Parts[Index],
                  sourceIsSigned(Op, Source));
    };
    Value *A = Read(0), *B = Read(1);
    Value *Part = compute(Op, A, B, Target.Bits);
    Result = Op.has("add") ? Op.CreateAdd(Result, Part)
                           : merge(Op, Result, Part, Target.Bits, Index);
  }
  return Result;
}

Results multiplyAdd(Operation &Op) {
  ArrayRef<Operand> Given = Op.Source.Operands;
  bool NegatesProduct = Given[1].Negated != Given[2].Negated;
  bool Signed = sourceIsSigned(Op, 0) || sourceIsSigned(Op, 1) ||
                NegatesProduct || Given[3].Negated;
  // GPUs take a whole word as signed here, whatever its type.
  auto Widen = [&](Value *Word) {
    return Op.resize(Op.resize(Word, 32), 64, true);
  };
  Value *A = Widen(scalarSource(Op, 0)), *B = Widen(scalarSource(Op, 1));
  Value *Product = Op.CreateMul(A, B), *Third = Widen(Op.In[2]);
  Value *Sum = Op.CreateAdd(NegatesProduct ? Op.CreateNeg(Product) : Product,
                            Given[3].Negated ? Op.CreateNeg(Third) : Third);
  Sum = Op.CreateAdd(Sum, Op.getInt64(Op.has("po")));
  auto Scale = Op.choose<unsigned>({{"shr7", 7}, {"shr15", 15}});
  Sum = Op.CreateAShr(Sum, Scale);
  return Op.has("sat") ? Op.saturate(Sum, true, 32, Signed) : Sum;
}

constexpr Form Forms[] = {
    {"vadd|vsub|vabsdiff|vmin|vmax INT32 INT32 INT32 [sat] [add|min|max]",
     "=r r r r?", scalar},
    {"vshl|vshr INT32 INT32 u32 [sat] clamp|wrap [add|min|max]", "=r r r r?",
     scalar},
    {"vset INT32 INT32 ORDER [add|min|max]", "=r r r r?", scalar},
    {"vmad INT32 INT32 INT32 [po] [sat] [shr7|shr15]", "=r r r r", multiplyAdd},
    {"vadd2|vsub2|vavrg2|vabsdiff2|vmin2|vmax2 INT32 INT32 INT32 [sat|add]",
     "=r r r r", packed},
    {"vadd4|vsub4|vavrg4|vabsdiff4|vmin4|vmax4 INT32 INT32 INT32 [sat|add]",
     "=r r r r", packed},
    {"vset2|vset4 INT32 INT32 ORDER [add]", "=r r r r", packed}};

} // namespace

const Family VideoFamily = {"Video", Forms};

} // namespace gpucc::ptx
