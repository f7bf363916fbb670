// Where a block says that it runs: %smid and %warpid.
//
// Programs index scratch memory by the pair, so no two running warps of a
// device may share one, and both must be within the device's properties. A
// block that may ask therefore holds a run of slots on one multiprocessor, and
// does not start while there is none. If that lasts, the blocks may be waiting
// for more than this small device holds, and it gains multiprocessors, with a
// warning.
#ifndef GPUCC_RUNTIME_EXECUTION_WARPSLOTS_H
#define GPUCC_RUNTIME_EXECUTION_WARPSLOTS_H

#include "execution/Grid.h"

#include <utility>

namespace gpucc::runtime {

class WarpSlots {
public:
  WarpSlots() = default;
  /// Empty if no multiprocessor has room for a block of the launch.
  explicit WarpSlots(const Launch &For);
  WarpSlots(WarpSlots &&Other) noexcept { *this = std::move(Other); }
  WarpSlots &operator=(WarpSlots &&Other) noexcept {
    std::swap(Owner, Other.Owner);
    std::swap(Multiprocessor, Other.Multiprocessor);
    std::swap(Held, Other.Held);
    return *this;
  }
  ~WarpSlots();

  explicit operator bool() const { return Held != 0; }
  unsigned multiprocessor() const { return Multiprocessor; }
  unsigned first() const;

  /// Deals the blocks out among the multiprocessors as a GPU does, since a
  /// program may give each multiprocessor a part of the work.
  void moveForBlock(uint64_t Number);

private:
  /// Among the multiprocessors from Begin to End. Returns whether there was
  /// room.
  bool take(unsigned Begin, unsigned End, uint64_t Preferred = 0);

  const Launch *Owner = nullptr;
  unsigned Multiprocessor = 0;
  /// A bit for each slot.
  uint64_t Held = 0;
};

} // namespace gpucc::runtime

#endif
