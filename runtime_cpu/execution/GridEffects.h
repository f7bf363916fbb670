// What a grid leaves behind besides memory. Most grids leave nothing.
#ifndef GPUCC_RUNTIME_EXECUTION_GRIDEFFECTS_H
#define GPUCC_RUNTIME_EXECUTION_GRIDEFFECTS_H

#include "execution/DeviceOutput.h"

namespace gpucc::runtime {

struct GridEffects {
  explicit GridEffects(size_t OutputLimit)
      : Printed(OutputLimit), FailedAssertions(OutputLimit) {}

  OrderedOutput Printed;
  OrderedOutput FailedAssertions;
};

} // namespace gpucc::runtime

#endif
