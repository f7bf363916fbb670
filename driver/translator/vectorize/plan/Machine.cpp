#include "vectorize/plan/Machine.h"

#include "llvm/Analysis/TargetTransformInfo.h"

using namespace llvm;

namespace gpucc {

const Machine &machineFor(const TargetTransformInfo &Target) {
  unsigned Bits =
      Target.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector);
  const Machine *Widest = Machines;
  for (const Machine &Each : Machines)
    if (Each.RegisterBits <= Bits)
      Widest = &Each;
  return *Widest;
}

} // namespace gpucc
