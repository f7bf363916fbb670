// The matrix instructions of a warp, on the device library's functions for
// them. gpucc/matrix.h describes which lane holds which elements.
#include "Operation.h"

#include "gpucc/matrix.h"

using namespace llvm;
using namespace __gpucc;

namespace gpucc::ptx {
namespace {

constexpr std::pair<StringLiteral, __element> Elements[] = {
    {"f16", __element_f16},   {"bf16", __element_bf16},
    {"tf32", __element_tf32}, {"f32", __element_f32},
    {"f64", __element_f64},   {"e4m3", __element_e4m3},
    {"e5m2", __element_e5m2}, {"s32", __element_s32},
    {"s8", __element_s8},     {"u8", __element_u8},
    {"s4", __element_s4},     {"u4", __element_u4},
    {"b1", __element_b1}};

unsigned codeOf(const ValueType &Type) {
  return find_if(Elements, [&](auto Row) { return Row.first == Type.Name; })
      ->second;
}

struct MatrixSize {
  unsigned M = 0, N = 0, K = 0;

  explicit MatrixSize(const Operation &Op) {
    for (StringRef Text : Op.Source.Modifiers)
      if (Text.consume_front("m") && !Text.consumeInteger(10, M) &&
          Text.consume_front("n") && !Text.consumeInteger(10, N))
        Text.drop_front().getAsInteger(10, K);
  }

  unsigned words(unsigned Role, const ValueType &Type) const {
    // With halves, m8n8k4 is four products at once.
    bool Four = M == 8 && K == 4 && Type.Bits < 64;
    return __words_per_lane(Role, M, N, K, Type.Bits * (Four ? 4 : 1));
  }
};

Value *call(Operation &Op, StringRef Name, Type *Result,
            SmallVector<Value *> Arguments, ArrayRef<unsigned> Constants,
            Value *Last = nullptr) {
  for (unsigned Constant : Constants)
    Arguments.push_back(Op.getInt32(Constant));
  if (Last)
    Arguments.push_back(Last);
  return Op.library(Name, Result, Arguments);
}

/// How many registers an operand has, after checking that it does.
unsigned checkLength(Operation &Op, unsigned Operand, unsigned Role,
                     const ValueType &Type) {
  unsigned Length =
      MatrixSize(Op).words(Role, Type) / (Type.Bits == 64 ? 2 : 1);
  // WMMA repeats the words of a factor of halves until there are eight.
  if (Op.is("wmma") && Role != __role_sum && Type.Name == "f16")
    Length = 8;
  if (Op.Lengths[Operand] == Length)
    return Length;
  Op.fail("operand " + Twine(Operand + 1) + " must list " + Twine(Length) +
          " registers");
  return 0;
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

Results multiply(Operation &Op) {
  // WMMA on halves names only the types of the result and the accumulator.
  if (Op.Types.size() == 2)
    Op.Types.insert(Op.Types.begin() + 1, 2, findType("f16"));
  MatrixSize Size(Op);
  ArrayRef<Value *> Sources = Op.In;
  unsigned Operand = 1;
  for (unsigned Role : {__role_a, __role_b, __role_sum}) {
    const ValueType &Type = Op.type(Operand);
    unsigned Length = checkLength(Op, Operand++, Role, Type);
    if (Length == 0)
      return {};
    Results Words = toWords(Op, Sources.take_front(Length));
    for (unsigned I = 0; I < Size.words(Role, Type); ++I)
      call(Op, "__matrix_put", Op.getVoidTy(), {}, Role + I, Words[I]);
    Sources = Sources.drop_front(Length);
  }
  call(Op, "__matrix_multiply", Op.getVoidTy(), {},
       {Size.M, Size.N, Size.K, codeOf(Op.type(1)), codeOf(Op.type(2)),
        codeOf(Op.type(3)), codeOf(Op.type(0)), productFlags(Op)});
  return fromWords(Op, checkLength(Op, 0, __role_sum, Op.type()), Op.type(),
                   [&](unsigned I) {
                     return call(Op, "__matrix_get", Op.getInt32Ty(), {},
                                 __role_sum + I);
                   });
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
        return call(Op, "__matrix_load", Op.getInt32Ty(),
                    {Op.In[0], strideOf(Op, Role)},
                    {Op.has("row"), Role, Size.M, Size.K, Type.Bits,
                     I % Size.words(Role, Type)});
      });
  syncWarp(Op);
  return Registers;
}

Results storeFragment(Operation &Op) {
  unsigned Length = checkLength(Op, 1, __role_sum, Op.type()), Index = 0;
  syncWarp(Op);
  for (Value *Word : toWords(Op, ArrayRef(Op.In).slice(1, Length)))
    call(Op, "__matrix_store", Op.getVoidTy(),
         {Op.In[0], strideOf(Op, __role_sum)},
         {Op.has("row"), MatrixSize(Op).M, Op.type().Bits, Index++}, Word);
  syncWarp(Op);
  return {};
}

Results loadRows(Operation &Op) {
  Results Words;
  for (unsigned Matrix = 0; Matrix < Op.vectorLength(); ++Matrix)
    Words.push_back(call(Op, "__matrix_load_rows", Op.getInt32Ty(), {Op.In[0]},
                         {Matrix, Op.has("trans")}));
  syncWarp(Op);
  return Words;
}

Results transpose(Operation &Op) {
  return Op.library("__matrix_transpose", Op.getInt32Ty(), Op.In);
}

#define MMA(Shapes, Types) "mma sync aligned " Shapes " row col " Types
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
    {MMA("m16n8k32", "f16|f32 e4m3|e5m2 e4m3|e5m2 f16|f32"), PRODUCT, 89},
    {MMA("m8n8k4", "[rn] f64 f64 f64 f64"), "=T* T* T* T*", multiply, 80},
    {MMA("m8n8k16", "[satfinite] s32 u8|s8 u8|s8 s32"), PRODUCT, 75},
    {MMA("m16n8k16|m16n8k32", "[satfinite] s32 u8|s8 u8|s8 s32"), PRODUCT, 80},
    {MMA("m8n8k32", "[satfinite] s32 u4|s4 u4|s4 s32"), PRODUCT, 75},
    {MMA("m16n8k32|m16n8k64", "[satfinite] s32 u4|s4 u4|s4 s32"), PRODUCT, 80},
    {MMA("m8n8k128", "s32 b1 b1 s32 xor popc"), PRODUCT, 75},
    {MMA("m8n8k128|m16n8k128|m16n8k256", "s32 b1 b1 s32 xor|and popc"), PRODUCT,
     80},
    {"ldmatrix sync aligned m8n8 x1|x2|x4 [trans] [SHARED] b16", "=r# a",
     loadRows, 75},
    {"movmatrix sync aligned m8n8 trans b16", "=r r", transpose, 75},
    {WMMA WIDE " f16|f32 f16|f32", PRODUCT, 70},
    {WMMA WIDE " [satfinite] s32 u8|s8 u8|s8 s32", PRODUCT, 72},
    {WMMA WIDE " f32 bf16 bf16 f32", PRODUCT, 80},
    {WMMA "m16n16k8 f32 tf32 tf32 f32", PRODUCT, 80},
    {WMMA "m8n8k4 [rn] f64 f64 f64 f64", "=T* T* T* T*", multiply, 80},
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
#undef PRODUCT
#undef WIDE
#undef STORE
#undef LOAD
#undef WMMA
#undef MMA

} // namespace

const Family MatrixFamily = {"Matrices", Forms};

} // namespace gpucc::ptx
