// The matrix products of four warps together. Each warp computes its own 16
// rows at once, as many columns at a time as fit its scratch area.
#include "Matrices.h"

using namespace llvm;
using namespace __gpucc;

namespace gpucc::ptx {
namespace {

constexpr unsigned WarpRows = 16, WordsOfA = 4;

Value *wholeWarp(Operation &Op) { return Op.getInt64(0xffffffff); }

/// From the operands after scale-d: two signs, then the layouts.
unsigned readOptions(Operation &Op, ArrayRef<Value *> Options,
                     bool IsInRegisters) {
  const ValueType &Factor = Op.type(1);
  const size_t Signs = Factor.isFloat() ? 2 : 0,
               Layouts = Factor.Bits == 16 ? 2 - IsInRegisters : 0;
  if (Options.size() != Signs + Layouts) {
    Op.fail("expected " + Twine(Signs + Layouts) + " operands after scale-d");
    return 0;
  }
  unsigned Flags = 0;
  for (Value *Sign : Options.take_front(Signs))
    if (constantAmong(Op, Sign, "a scale", {1, -1}) < 0)
      Flags ^= __product_negates;
  const unsigned Transposed[] = {__product_b_by_row, __product_a_by_column};
  for (auto [Layout, Flag] :
       zip(reverse(Options.take_back(Layouts)), Transposed))
    if (constantAmong(Op, Layout, "a layout", {0, 1}))
      Flags |= Flag;
  return Flags;
}

Results multiply(Operation &Op) {
  const MatrixSize Size(Op);
  if (Size.N == 0 || Size.N > 256 || Size.N % 8 != 0)
    return Op.refuse("n must be a multiple of 8, up to 256");
  auto WordsOf = [&](unsigned Columns) {
    return __words_per_lane(__role_sum, WarpRows, Columns, 0, Op.type().Bits);
  };
  const bool IsInRegisters = Op.Lengths[1] != 1;
  if (!hasLength(Op, 0, WordsOf(Size.N)) ||
      (IsInRegisters && !hasLength(Op, 1, WordsOfA)))
    return {};

  ArrayRef<Value *> Sums = ArrayRef(Op.In).take_front(Op.Lengths[0]),
                    Rest = ArrayRef(Op.In).drop_front(Sums.size());
  unsigned Flags = (Op.has("satfinite") ? __product_saturates : 0U) |
                   (Op.has("and") ? __product_ands : 0U) |
                   (IsInRegisters ? __product_a_in_registers : 0U);
  Value *Left = IsInRegisters ? Op.getInt64(0) : Rest.front();
  if (IsInRegisters)
    putWords(Op, __role_a, Rest.take_front(WordsOfA));
  Rest = Rest.drop_front(Op.Lengths[1]);
  Value *Right = Rest.consume_front();
  if (Op.has("sp")) {
    Flags |= putMetadata(Op, Rest[0], Rest[1]);
    Rest = Rest.drop_front(2);
  }
  Value *Adds = Rest.consume_front();
  Flags |= readOptions(Op, Rest, IsInRegisters);

  const unsigned MostColumns = Op.has("b1") ? 8 : Op.has("sp") ? 16 : 32;
  Results Totals;
  for (unsigned First = 0; First < Size.N; First += MostColumns) {
    const unsigned Columns = std::min(MostColumns, Size.N - First);
    putWords(Op, __role_sum, Sums.slice(Totals.size(), WordsOf(Columns)));
    callWithConstants(
        Op, "__warpgroup_multiply", Op.getVoidTy(), {Left, Right, Adds},
        {First, Columns, Size.K, elementCode(Op.type(1)),
         elementCode(Op.type(2)), elementCode(Op.type(0)), Flags});
    Totals.append(getSums(Op, WordsOf(Columns)));
  }
  return Totals;
}

Results commit(Operation &Op) {
  return Op.primitive("warpgroup_commit", Op.getVoidTy(), wholeWarp(Op));
}

Results wait(Operation &Op) {
  return Op.library("__warpgroup_wait", Op.getVoidTy(), Op.In);
}

Results fence(Operation &Op) {
  return Op.library("__pipeline_fence", Op.getVoidTy(), Op.getInt32(0));
}

#define WGMMA "wgmma mma_async sync aligned "
#define DENSE(Depth, Types)                                                    \
  WGMMA "m64n*k" #Depth " " Types, "=r*+ l* l r r? r? r? r?", multiply, 90
#define SPARSE(Depth, Types)                                                   \
  WGMMA "sp m64n*k" #Depth " " Types, "=r*+ l* l r r r r? r? r? r?", multiply, \
      90
constexpr Form Forms[] = {
    {DENSE(16, "f16|f32 f16 f16")},
    {DENSE(16, "f32 bf16 bf16")},
    {DENSE(8, "f32 tf32 tf32")},
    {DENSE(32, "f16|f32 e4m3|e5m2 e4m3|e5m2")},
    {DENSE(32, "[satfinite] s32 u8|s8 u8|s8")},
    {DENSE(256, "s32 b1 b1 and popc")},
    {SPARSE(32, "f16|f32 f16 f16")},
    {SPARSE(32, "f32 bf16 bf16")},
    {SPARSE(16, "f32 tf32 tf32")},
    {SPARSE(64, "f16|f32 e4m3|e5m2 e4m3|e5m2")},
    {SPARSE(64, "[satfinite] s32 u8|s8 u8|s8")},
    {"wgmma fence sync aligned", "", fence, 90},
    {"wgmma commit_group sync aligned", "", commit, 90},
    {"wgmma wait_group sync aligned", "r", wait, 90},
    {"setmaxnreg inc|dec sync aligned u32", "T", nothing, 90}};

} // namespace

const Family WarpgroupFamily = {"Matrices of a warpgroup", Forms};

} // namespace gpucc::ptx
