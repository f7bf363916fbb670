#include "vectorize/analysis/Access.h"

#include "vectorize/Marks.h"

#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace gpucc {

uint64_t accessedBytes(const Instruction &Access) {
  return Access.getDataLayout().getTypeStoreSize(getLoadStoreType(&Access));
}

bool isVectorElement(Type *Ty) {
  if (Ty->isPointerTy())
    return true;
  return (Ty->isIntegerTy() || Ty->isFloatingPointTy()) &&
         is_contained({8U, 16U, 32U, 64U}, Ty->getScalarSizeInBits());
}

Align elementAlignment(const Instruction &Access) {
  return std::min(getLoadStoreAlignment(&Access),
                  Align(bit_ceil(accessedBytes(Access))));
}

std::pair<const Value *, int64_t> baseAndOffsetOf(const Instruction &Access) {
  int64_t Offset = 0;
  const Value *Base = GetPointerBaseWithConstantOffset(
      getLoadStorePointerOperand(&Access), Offset, Access.getDataLayout());
  return {Base, Offset};
}

bool loadsArgument(const Value &V) {
  const auto *Load = dyn_cast<LoadInst>(&V);
  return Load && baseAndOffsetOf(*Load).first ==
                     Load->getFunction()->getArg(ArgumentsParameter);
}

} // namespace gpucc
