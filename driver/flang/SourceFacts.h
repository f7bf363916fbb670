// What the lowering needs to know that HLFIR does not say.
#ifndef GPUCC_FLANG_SOURCEFACTS_H
#define GPUCC_FLANG_SOURCEFACTS_H

#include "fortran/Markers.h"

#include "llvm/ADT/StringMap.h"

namespace gpucc::fortran {

struct SourceFacts {
  /// See findComponents.
  llvm::StringMap<Memory> Components;
  /// -gpu=managed: kernels may use the host's data.
  bool SharesHostMemory;
};

} // namespace gpucc::fortran

#endif
