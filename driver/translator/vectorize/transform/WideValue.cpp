#include "vectorize/transform/WideValue.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

SmallVector<Type *, 4> memberTypes(Type *Ty) {
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return SmallVector<Type *, 4>(Struct->elements());
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return SmallVector<Type *, 4>(Array->getNumElements(),
                                  Array->getElementType());
  auto *Vector = cast<FixedVectorType>(Ty);
  return SmallVector<Type *, 4>(Vector->getNumElements(),
                                Vector->getElementType());
}

bool isLeaf(Type *Ty) { return !Ty->isAggregateType() && !Ty->isVectorTy(); }

} // namespace

SmallVector<Type *, 4> leafTypes(Type *Ty) {
  if (isLeaf(Ty))
    return {Ty};
  SmallVector<Type *, 4> Leaves;
  for (Type *Member : memberTypes(Ty))
    append_range(Leaves, leafTypes(Member));
  return Leaves;
}

ValueList flatten(IRBuilderBase &B, Value *Aggregate) {
  Type *Ty = Aggregate->getType();
  if (isLeaf(Ty))
    return {Aggregate};
  ValueList Leaves;
  for (unsigned I = 0, Count = memberTypes(Ty).size(); I < Count; ++I)
    append_range(Leaves, flatten(B, Ty->isVectorTy()
                                        ? B.CreateExtractElement(Aggregate, I)
                                        : B.CreateExtractValue(Aggregate, I)));
  return Leaves;
}

Value *unflatten(IRBuilderBase &B, Type *Ty, ArrayRef<Value *> &Leaves) {
  if (isLeaf(Ty))
    return Leaves.consume_front();
  Value *Result = PoisonValue::get(Ty);
  for (auto [I, MemberType] : enumerate(memberTypes(Ty))) {
    Value *Member = unflatten(B, MemberType, Leaves);
    Result = Ty->isVectorTy() ? B.CreateInsertElement(Result, Member, I)
                              : B.CreateInsertValue(Result, Member, I);
  }
  return Result;
}

Value *concatenate(IRBuilderBase &B, ArrayRef<Value *> Vectors) {
  return Vectors.size() == 1 ? Vectors.front() : concatenateVectors(B, Vectors);
}

} // namespace gpucc
