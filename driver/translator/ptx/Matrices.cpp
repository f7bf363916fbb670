#include "Matrices.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace __gpucc;

namespace gpucc::ptx {

MatrixSize::MatrixSize(const Operation &Op) {
  for (StringRef Text : Op.Source.Modifiers)
    if (Text.consume_front("m") && !Text.consumeInteger(10, M) &&
        Text.consume_front("n") && !Text.consumeInteger(10, N))
      Text.drop_front().getAsInteger(10, K);
}

unsigned MatrixSize::words(unsigned Role, const ValueType &Type) const {
  // With halves, m8n8k4 is four products at once.
  bool Four = M == 8 && K == 4 && Type.Bits < 64;
  return __words_per_lane(Role, M, N, K, Type.Bits * (Four ? 4 : 1));
}

unsigned elementCode(const ValueType &Type) {
  static constexpr std::pair<StringLiteral, __element> Elements[] = {
      {"f16", __element_f16},   {"bf16", __element_bf16},
      {"tf32", __element_tf32}, {"f32", __element_f32},
      {"f64", __element_f64},   {"e4m3", __element_e4m3},
      {"e5m2", __element_e5m2}, {"s32", __element_s32},
      {"s8", __element_s8},     {"u8", __element_u8},
      {"s4", __element_s4},     {"u4", __element_u4},
      {"b1", __element_b1}};
  return find_if(Elements, [&](auto Row) { return Row.first == Type.Name; })
      ->second;
}

bool hasLength(Operation &Op, unsigned Operand, unsigned Length) {
  if (Op.Lengths[Operand] != Length)
    Op.fail("operand " + Twine(Operand + 1) + " must list " + Twine(Length) +
            " registers");
  return Op.Lengths[Operand] == Length;
}

int constantAmong(Operation &Op, Value *Operand, StringRef What,
                  ArrayRef<int> Choices) {
  if (auto *Number = dyn_cast<ConstantInt>(Operand);
      Number && is_contained(Choices, Number->getSExtValue()))
    return Number->getSExtValue();
  Op.fail(What + " must be the constant " +
          join(map_range(Choices, itostr), " or "));
  return Choices.front();
}

Value *callWithConstants(Operation &Op, StringRef Name, Type *Result,
                         SmallVector<Value *> Arguments,
                         ArrayRef<unsigned> Constants, Value *Last) {
  for (unsigned Constant : Constants)
    Arguments.push_back(Op.getInt32(Constant));
  if (Last)
    Arguments.push_back(Last);
  return Op.library(Name, Result, Arguments);
}

void putWords(Operation &Op, unsigned FirstRow, ArrayRef<Value *> Words) {
  for (auto [Index, Word] : enumerate(Words))
    Op.library("__matrix_put", Op.getVoidTy(),
               {Op.getInt32(FirstRow + Index), Op.resize(Word, 32)});
}

Results getSums(Operation &Op, unsigned Count) {
  Results Words;
  for (unsigned Index = 0; Index < Count; ++Index)
    Words.push_back(Op.library("__matrix_get", Op.getInt32Ty(),
                               Op.getInt32(__role_sum + Index)));
  return Words;
}

unsigned putMetadata(Operation &Op, Value *Metadata, Value *Selector) {
  putWords(Op, __role_metadata, Metadata);
  return __product_sparse |
         __product_selector *
             constantAmong(Op, Selector, "the selector", {0, 1, 2, 3});
}

} // namespace gpucc::ptx
