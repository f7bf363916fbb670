// Barrier objects in shared memory, and the copies that go with them.
#include "Library.h"

#include <stdint.h>

namespace {

/// A token is the state that a barrier had before an arrival.
struct State {
  /// What the current phase still waits for.
  uint64_t Pending : 20, Bytes : 23;
  /// The arrivals that the next phase will need.
  uint64_t Expected : 20, Parity : 1;
};

State unpack(uint64_t Bits) { return __builtin_bit_cast(State, Bits); }
uint64_t pack(State Fields) { return __builtin_bit_cast(uint64_t, Fields); }

} // namespace

GPUCC_DEVICE(void, __mbarrier_init, uint64_t *Barrier, uint32_t Expected) {
  __atomic_store_n(Barrier, pack({Expected, 0, Expected, 0}), __ATOMIC_RELAXED);
}

GPUCC_DEVICE(uint64_t, __mbarrier_update, uint64_t *Barrier, uint32_t Arrivals,
             uint32_t Drops, int32_t Bytes) {
  uint64_t Old = __atomic_load_n(Barrier, __ATOMIC_RELAXED);
  State New;
  do {
    New = unpack(Old);
    New.Expected -= Drops;
    New.Pending -= Arrivals;
    New.Bytes += Bytes;
    if (New.Pending == 0 && New.Bytes == 0) {
      New.Pending = New.Expected;
      New.Parity ^= 1;
    }
  } while (!__atomic_compare_exchange_n(Barrier, &Old, pack(New), false,
                                        __ATOMIC_ACQ_REL, __ATOMIC_RELAXED));
  return Old;
}

GPUCC_DEVICE(uint32_t, __mbarrier_phase_ended, uint64_t *Barrier,
             uint32_t Parity) {
  return unpack(__atomic_load_n(Barrier, __ATOMIC_ACQUIRE)).Parity !=
         (Parity & 1);
}

GPUCC_DEVICE(uint32_t, __mbarrier_token_parity, uint64_t Token) {
  return unpack(Token).Parity;
}

GPUCC_DEVICE(uint32_t, __mbarrier_token_pending_count, uint64_t Token) {
  return unpack(Token).Pending;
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
