// Makes a kernel fault on a pointer in its arguments that a GPU could not
// follow: to pageable host memory, or to a device that is not a peer. The
// pointer is replaced with one that faults, so a kernel that never follows it
// is unharmed.
#ifndef GPUCC_RUNTIME_STREAMS_POINTER_GUARD_H
#define GPUCC_RUNTIME_STREAMS_POINTER_GUARD_H

#include "execution/Grid.h"
#include "streams/ArgumentBuffer.h"

#include <vector>

namespace gpucc::runtime {

/// Null if a kernel on the device may follow the pointer.
const char *objectionTo(const char *Pointer, int Device);

class PointerGuard {
public:
  PointerGuard(const Launch &Original, bool IsFromKernel);

  const Launch &guardedLaunch() const { return Guarded; }
  /// After an illegal access: names the arguments that were replaced.
  void explainFault() const;

private:
  struct Replacement {
    uint32_t Offset;
    const char *Reason;
  };

  Launch Guarded;
  std::unique_ptr<ArgumentBuffer> Arguments;
  std::vector<Replacement> Replaced;
};

} // namespace gpucc::runtime

#endif
