// A barrier in shared memory (PTX's mbarrier). The device library compiles this
// into kernels, and the runtime signals the end of copies with it.
#ifndef GPUCC_RUNTIME_EXECUTION_BARRIEROBJECT_H
#define GPUCC_RUNTIME_EXECUTION_BARRIEROBJECT_H

#include <stdint.h>

namespace gpucc::runtime {

/// A token is the state that a barrier had before an arrival.
struct BarrierState {
  /// What the current phase still waits for.
  uint64_t Pending : 20, Bytes : 23;
  /// The arrivals that the next phase will need.
  uint64_t Expected : 20, Parity : 1;

  static BarrierState unpack(uint64_t Bits) {
    return __builtin_bit_cast(BarrierState, Bits);
  }
  int32_t signedBytes() const { return int32_t(uint32_t(Bytes) << 9) >> 9; }
  uint64_t pack() const { return __builtin_bit_cast(uint64_t, *this); }
};

/// Drops is taken off every later phase's count. Bytes is added to the bytes
/// that the phase waits for. Returns a token.
inline uint64_t updateBarrier(uint64_t *Barrier, int32_t Arrivals,
                              uint32_t Drops, int32_t Bytes) {
  uint64_t Old = __atomic_load_n(Barrier, __ATOMIC_RELAXED);
  BarrierState New;
  do {
    New = BarrierState::unpack(Old);
    New.Expected -= Drops;
    New.Pending -= Arrivals;
    New.Bytes += Bytes;
    if (New.Pending == 0 && New.Bytes == 0) {
      New.Pending = New.Expected;
      New.Parity ^= 1;
    }
  } while (!__atomic_compare_exchange_n(Barrier, &Old, New.pack(), false,
                                        __ATOMIC_ACQ_REL, __ATOMIC_RELAXED));
  return Old;
}

inline bool phaseHasEnded(const uint64_t *Barrier, uint32_t Parity) {
  return BarrierState::unpack(__atomic_load_n(Barrier, __ATOMIC_ACQUIRE))
             .Parity != (Parity & 1);
}

} // namespace gpucc::runtime

#endif
