// Barrier objects in shared memory, and the copies that go with them.
#include "Library.h"

#include <stdint.h>

namespace {

// A barrier holds the arrivals that its phase still needs, the arrivals that
// the next phase will need, and the parity of the phase. A token is the value
// that a barrier had before an arrival.
constexpr unsigned ExpectedShift = 32, ParityShift = 63;

uint32_t pendingOf(uint64_t State) { return State; }
uint32_t expectedOf(uint64_t State) {
  return State << 1 >> (ExpectedShift + 1);
}
uint32_t parityOf(uint64_t State) { return State >> ParityShift; }

uint64_t stateOf(uint32_t Pending, uint64_t Expected, uint64_t Parity) {
  return Pending | Expected << ExpectedShift | Parity << ParityShift;
}

} // namespace

GPUCC_DEVICE(void, __mbarrier_init, uint64_t *Barrier, uint32_t Expected) {
  __atomic_store_n(Barrier, stateOf(Expected, Expected, 0), __ATOMIC_RELAXED);
}

GPUCC_DEVICE(uint64_t, __mbarrier_update, uint64_t *Barrier, uint32_t Arrivals,
             uint32_t Drops) {
  uint64_t Old = __atomic_load_n(Barrier, __ATOMIC_RELAXED), New = 0;
  do {
    uint32_t Expected = expectedOf(Old) - Drops;
    bool Ends = pendingOf(Old) <= Arrivals;
    New = stateOf(Ends ? Expected : pendingOf(Old) - Arrivals, Expected,
                  parityOf(Old) ^ Ends);
  } while (!__atomic_compare_exchange_n(Barrier, &Old, New, false,
                                        __ATOMIC_ACQ_REL, __ATOMIC_RELAXED));
  return Old;
}

GPUCC_DEVICE(uint32_t, __mbarrier_phase_ended, uint64_t *Barrier,
             uint32_t Parity) {
  return parityOf(__atomic_load_n(Barrier, __ATOMIC_ACQUIRE)) != (Parity & 1);
}

GPUCC_DEVICE(uint32_t, __mbarrier_token_parity, uint64_t Token) {
  return parityOf(Token);
}

GPUCC_DEVICE(uint32_t, __mbarrier_token_pending_count, uint64_t Token) {
  return pendingOf(Token);
}

/// Bytes is 4, 8 or 16. Nothing past the available bytes is read.
GPUCC_DEVICE(void, __copy_and_fill, char *To, const char *From, unsigned Bytes,
             unsigned Available) {
  using Word [[gnu::may_alias]] = uint32_t;
#pragma GCC unroll 4
  for (unsigned Offset = 0; Offset < 16; Offset += 4)
    if (Offset < Bytes)
      *reinterpret_cast<Word *>(To + Offset) =
          Offset + 4 <= Available
              ? *reinterpret_cast<const Word *>(From + Offset)
              : 0;
#pragma GCC unroll 3
  for (unsigned I = 0; I < 3; ++I)
    if (I < Available % 4)
      To[Available / 4 * 4 + I] = From[Available / 4 * 4 + I];
}
