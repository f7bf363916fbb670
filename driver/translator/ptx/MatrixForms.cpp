// The matrix instructions of a warp, on the device library's functions for
// them.
#include "Matrices.h"

using namespace llvm;
using namespace __gpucc;

namespace gpucc::ptx {
namespace {

bool isSparse(const Operation &Op) {
  return Op.has("sp") || Op.has("sp::ordered_metadata");
}

unsigned wordsOf(const Operation &Op, unsigned Role, const ValueType &Type) {
  return MatrixSize(Op).words(Role, Type) /
         (Role == __role_a && isSparse(Op) ? 2 : 1);
}

/// How many registers an operand has, after checking that it does.
unsigned checkLength(Operation &Op, unsigned Operand, unsigned Role,
                     const ValueType &Type) {
  unsigned Length = wordsOf(Op, Role, Type) / (Type.Bits == 64 ? 2 : 1);
  // WMMA repeats the words of a factor of halves until there are eight.
  if (Op.is("wmma") && Role != __role_sum && Type.Name == "f16")
    Length = 8;
  return hasLength(Op, Operand, Length) ? Length : 0;
}

Results toWords(Operation &Op, ArrayRef<Value *> Registers) {
  Results Words;
  for (Value *Register : Registers) {
    unsigned Bits = Register->getType()->getPrimitiveSizeInBits();
    append_range(Words, Op.unpack(Op.resize(Register, Bits), Bits / 32));
  }
  return Words;
}

Results fromWords(Operation &Op, unsigned Length, const ValueType &Type,
                  function_ref<Value *(unsigned)> Word) {
  Results Registers;
  for (unsigned I = 0; I < Length; ++I)
    Registers.push_back(
        Type.Bits == 64 ? Op.pack({Word(2 * I), Word(2 * I + 1)}) : Word(I));
  return Registers;
}

unsigned productFlags(const Operation &Op) {
  SmallVector<StringRef> Layouts;
  copy_if(Op.Source.Modifiers, std::back_inserter(Layouts),
          [](StringRef Modifier) {
            return Modifier == "row" || Modifier == "col";
          });
  return (Op.has("satfinite") ? __product_saturates : 0U) |
         (Op.has("and") ? __product_ands : 0U) |
         (Layouts[0] == "col" ? __product_a_by_column : 0U) |
         (Layouts[1] == "row" ? __product_b_by_row : 0U);
}

void callProduct(Operation &Op, unsigned M, unsigned K, unsigned Flags) {
  callWithConstants(Op, "__matrix_multiply", Op.getVoidTy(), {},
                    {M, MatrixSize(Op).N, K, elementCode(Op.type(1)),
                     elementCode(Op.type(2)), elementCode(Op.type(3)),
                     elementCode(Op.type(0)), Flags});
}

Results multiply(Operation &Op) {
  // WMMA on halves names only the types of the result and the accumulator.
  if (Op.Types.size() == 2)
    Op.Types.insert(Op.Types.begin() + 1, 2, findType("f16"));
  ArrayRef<Value *> Sources = Op.In;
  unsigned Operand = 1;
  for (unsigned Role : {__role_a, __role_b, __role_sum}) {
    const ValueType &Type = Op.type(Operand);
    unsigned Length = checkLength(Op, Operand++, Role, Type);
    if (Length == 0)
      return {};
    putWords(Op, Role, Sources.take_front(wordsOf(Op, Role, Type)));
    Sources = Sources.drop_front(Length);
  }
  unsigned Flags = productFlags(Op);
  if (isSparse(Op))
    Flags |= putMetadata(Op, Sources[0], Sources[1]);
  callProduct(Op, MatrixSize(Op).M, MatrixSize(Op).K, Flags);
  return getSums(Op, checkLength(Op, 0, __role_sum, Op.type()));
}

/// The larger shapes are chains of m8n8k4.
Results multiplyDoubles(Operation &Op) {
  const unsigned Down = MatrixSize(Op).M / 8, Steps = MatrixSize(Op).K / 4;
  if (!hasLength(Op, 0, 2 * Down) || !hasLength(Op, 1, Down * Steps) ||
      !hasLength(Op, 2, Steps) || !hasLength(Op, 3, 2 * Down))
    return {};
  ArrayRef<Value *> A = Op.In, B = A.drop_front(Down * Steps),
                    C = B.drop_front(Steps);
  Results Sums;
  for (unsigned Tile = 0; Tile < Down; ++Tile) {
    putWords(Op, __role_sum, toWords(Op, C.slice(2 * Tile, 2)));
    for (unsigned Step = 0; Step < Steps; ++Step) {
      putWords(Op, __role_a, toWords(Op, A[Step * Down + Tile]));
      putWords(Op, __role_b, toWords(Op, B[Step]));
      callProduct(Op, 8, 4,
                  __product_rounding *
                      Op.choose<unsigned>({{"rz", 1}, {"rp", 2}, {"rm", 3}}));
    }
    Results Words = getSums(Op, 4);
    Sums.append(
        fromWords(Op, 2, Op.type(), [&](unsigned I) { return Words[I]; }));
  }
  return Sums;
}

void syncWarp(Operation &Op) {
  Op.primitive("sync_warp", Op.getVoidTy(), Op.getInt64(0xffffffff));
}

/// The last operand, or else that of a dense matrix.
Value *strideOf(Operation &Op, unsigned Role) {
  MatrixSize Size(Op);
  if (Op.Lengths.size() == 3)
    return Op.In.back();
  return Op.getInt32(Op.has("row") ? (Role == __role_a ? Size.K : Size.N)
                                   : (Role == __role_b ? Size.K : Size.M));
}

Results loadFragment(Operation &Op) {
  auto Role =
      Op.choose<unsigned>({{"a", __role_a}, {"b", __role_b}}, __role_sum);
  MatrixSize Size(Op);
  const ValueType &Type = Op.type();
  syncWarp(Op);
  Results Registers =
      fromWords(Op, checkLength(Op, 0, Role, Type), Type, [&](unsigned I) {
        return callWithConstants(Op, "__matrix_load", Op.getInt32Ty(),
                                 {Op.In[0], strideOf(Op, Role)},
                                 {Op.has("row"), Role, Size.M, Size.K,
                                  Type.Bits, I % Size.words(Role, Type)});
      });
  syncWarp(Op);
  return Registers;
}

Results storeFragment(Operation &Op) {
  unsigned Length = checkLength(Op, 1, __role_sum, Op.type()), Index = 0;
  syncWarp(Op);
  for (Value *Word : toWords(Op, ArrayRef(Op.In).slice(1, Length)))
    callWithConstants(
        Op, "__matrix_store", Op.getVoidTy(),
        {Op.In[0], strideOf(Op, __role_sum)},
        {Op.has("row"), MatrixSize(Op).M, Op.type().Bits, Index++}, Word);
  syncWarp(Op);
  return {};
}

Results loadRows(Operation &Op) {
  Results Words;
  for (unsigned Matrix = 0; Matrix < Op.vectorLength(); ++Matrix)
    Words.push_back(callWithConstants(Op, "__matrix_load_rows", Op.getInt32Ty(),
                                      {Op.In[0]}, {Matrix, Op.has("trans")}));
  syncWarp(Op);
  return Words;
}

Results storeRows(Operation &Op) {
  syncWarp(Op);
  for (unsigned Matrix = 0; Matrix < Op.vectorLength(); ++Matrix)
    callWithConstants(Op, "__matrix_store_rows", Op.getVoidTy(), {Op.In[0]},
                      {Matrix, Op.has("trans")}, Op.In[1 + Matrix]);
  syncWarp(Op);
  return {};
}

Results transpose(Operation &Op) {
  return Op.library("__matrix_transpose", Op.getInt32Ty(), Op.In);
}

#define MMA(Shapes, Types) "mma sync aligned " Shapes " row col " Types
#define SPARSE(Shapes, Types)                                                  \
  MMA("sp|sp::ordered_metadata " Shapes, Types), "=r* r* r* r* r r", multiply
#define WMMA "wmma mma sync aligned row|col row|col "
#define LOAD(Roles) "wmma load " Roles " sync aligned row|col [global|SHARED] "
#define STORE "wmma store d sync aligned row|col [global|SHARED] "
#define WIDE "m16n16k16|m32n8k16|m8n32k16"
#define PRODUCT "=r* r* r* r*", multiply
constexpr Form Forms[] = {
    {"mma sync aligned m8n8k4 row|col row|col f16|f32 f16 f16 f16|f32", PRODUCT,
     70},
    {MMA("m16n8k8", "f16|f32 f16 f16 f16|f32"), PRODUCT, 75},
    {MMA("m16n8k16", "f16|f32 f16 f16 f16|f32"), PRODUCT, 80},
    {MMA("m16n8k8|m16n8k16", "f32 bf16 bf16 f32"), PRODUCT, 80},
    {MMA("m16n8k4|m16n8k8", "f32 tf32 tf32 f32"), PRODUCT, 80},
    {MMA("m16n8k16|m16n8k32", "f16|f32 e4m3|e5m2 e4m3|e5m2 f16|f32"), PRODUCT,
     89},
    {MMA("m8n8k4", "[ROUND] f64 f64 f64 f64"), "=T* T* T* T*", multiplyDoubles,
     80},
    {MMA("m16n8k4|m16n8k8|m16n8k16", "[ROUND] f64 f64 f64 f64"), "=T* T* T* T*",
     multiplyDoubles, 90},
    {MMA("m8n8k16", "[satfinite] s32 u8|s8 u8|s8 s32"), PRODUCT, 75},
    {MMA("m16n8k16|m16n8k32", "[satfinite] s32 u8|s8 u8|s8 s32"), PRODUCT, 80},
    {MMA("m8n8k32", "[satfinite] s32 u4|s4 u4|s4 s32"), PRODUCT, 75},
    {MMA("m16n8k32|m16n8k64", "[satfinite] s32 u4|s4 u4|s4 s32"), PRODUCT, 80},
    {MMA("m8n8k128", "s32 b1 b1 s32 xor popc"), PRODUCT, 75},
    {MMA("m8n8k128|m16n8k128|m16n8k256", "s32 b1 b1 s32 xor|and popc"), PRODUCT,
     80},
    {SPARSE("m16n8k16|m16n8k32", "f16|f32 f16 f16 f16|f32"), 80},
    {SPARSE("m16n8k16|m16n8k32", "f32 bf16 bf16 f32"), 80},
    {SPARSE("m16n8k8|m16n8k16", "f32 tf32 tf32 f32"), 80},
    {SPARSE("m16n8k64", "f32 e4m3|e5m2 e4m3|e5m2 f32"), 89},
    {SPARSE("m16n8k32|m16n8k64", "[satfinite] s32 u8|s8 u8|s8 s32"), 80},
    {SPARSE("m16n8k64|m16n8k128", "[satfinite] s32 u4|s4 u4|s4 s32"), 80},
    {"stmatrix sync aligned m8n8 x1|x2|x4 [trans] [SHARED] b16", "a r#",
     storeRows, 90},
    {"ldmatrix sync aligned m8n8 x1|x2|x4 [trans] [SHARED] b16", "=r# a",
     loadRows, 75},
    {"movmatrix sync aligned m8n8 trans b16", "=r r", transpose, 75},
    {WMMA WIDE " f16|f32 f16|f32", PRODUCT, 70},
    {WMMA WIDE " [satfinite] s32 u8|s8 u8|s8 s32", PRODUCT, 72},
    {WMMA WIDE " f32 bf16 bf16 f32", PRODUCT, 80},
    {WMMA "m16n16k8 f32 tf32 tf32 f32", PRODUCT, 80},
    {WMMA "m8n8k4 [ROUND] f64 f64 f64 f64", "=T* T* T* T*", multiplyDoubles,
     80},
    {WMMA "m8n8k32 [satfinite] s32 u4|s4 u4|s4 s32", PRODUCT, 75},
    {WMMA "m8n8k128 xor|and popc s32 b1 b1 s32", PRODUCT, 75},
    {LOAD("a|b") WIDE " f16|bf16|u8|s8", "=r* a r?", loadFragment, 70},
    {LOAD("a|b") "m16n16k8 tf32", "=r* a r?", loadFragment, 80},
    {LOAD("a|b") "m8n8k32 u4|s4", "=r* a r?", loadFragment, 75},
    {LOAD("a|b") "m8n8k128 b1", "=r* a r?", loadFragment, 75},
    {LOAD("a|b|c") "m8n8k4 f64", "=T* a r?", loadFragment, 80},
    {LOAD("c") WIDE "|m16n16k8|m8n8k32|m8n8k128 f16|f32|s32", "=r* a r?",
     loadFragment, 70},
    {STORE WIDE "|m16n16k8|m8n8k32|m8n8k128 f16|f32|s32", "a r* r?",
     storeFragment, 70},
    {STORE "m8n8k4 f64", "a T* r?", storeFragment, 80}};

} // namespace

const Family MatrixFamily = {"Matrices", Forms};

} // namespace gpucc::ptx
