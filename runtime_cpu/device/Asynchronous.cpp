// Barrier objects in shared memory.
#include "../execution/BarrierObject.h"
#include "Library.h"

#include "gpucc/primitives.h"

using gpucc::runtime::BarrierState;

GPUCC_DEVICE(void, __mbarrier_init, uint64_t *Barrier, uint32_t Expected) {
  __atomic_store_n(Barrier, BarrierState{Expected, 0, Expected, 0}.pack(),
                   __ATOMIC_RELAXED);
}

GPUCC_DEVICE(uint64_t, __mbarrier_update, uint64_t *Barrier, uint32_t Arrivals,
             uint32_t Drops, int32_t Bytes) {
  return gpucc::runtime::updateBarrier(Barrier, Arrivals, Drops, Bytes);
}

GPUCC_DEVICE(uint32_t, __mbarrier_phase_ended, uint64_t *Barrier,
             uint32_t Parity) {
  __gpucc_service_async_test(Barrier, Parity);
  return gpucc::runtime::phaseHasEnded(Barrier, Parity);
}

GPUCC_DEVICE(uint32_t, __mbarrier_token_parity, uint64_t Token) {
  return BarrierState::unpack(Token).Parity;
}

GPUCC_DEVICE(uint32_t, __mbarrier_token_pending_count, uint64_t Token) {
  return BarrierState::unpack(Token).Pending;
}
