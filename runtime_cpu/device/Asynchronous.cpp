// Barrier objects in shared memory, and tensor maps.
#include "../execution/BarrierObject.h"
#include "Library.h"

#include "gpucc/primitives.h"

using gpucc::runtime::BarrierState;

extern "C" {
void __gpucc_service_pipeline_update(const uint64_t *Barrier, int32_t Bytes);
void __gpucc_service_pipeline_test(const uint64_t *Barrier, uint32_t HasEnded);
void __gpucc_service_pipeline_fence(uint32_t IsProxyFence);
}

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

GPUCC_DEVICE(uint64_t, __mbarrier_update_checked, uint64_t *Barrier,
             uint32_t Arrivals, uint32_t Drops, int32_t Bytes) {
  const uint64_t Token =
      gpucc::runtime::updateBarrier(Barrier, Arrivals, Drops, Bytes);
  __gpucc_service_pipeline_update(Barrier, Bytes);
  // Those that this releases go first, in case it has come too soon.
  if (BarrierState::unpack(Token).Pending == Arrivals && Bytes == 0)
    __gpucc_yield();
  return Token;
}

GPUCC_DEVICE(uint32_t, __mbarrier_phase_ended_checked, uint64_t *Barrier,
             uint32_t Parity) {
  const uint32_t HasEnded = __gpucc_lib___mbarrier_phase_ended(Barrier, Parity);
  __gpucc_service_pipeline_test(Barrier, HasEnded);
  return HasEnded;
}

GPUCC_DEVICE(void, __pipeline_fence, uint32_t) {}
GPUCC_DEVICE(void, __pipeline_fence_checked, uint32_t IsProxyFence) {
  __gpucc_service_pipeline_fence(IsProxyFence);
}

GPUCC_DEVICE(uint32_t, __mbarrier_token_parity, uint64_t Token) {
  return BarrierState::unpack(Token).Parity;
}

GPUCC_DEVICE(uint32_t, __mbarrier_token_pending_count, uint64_t Token) {
  return BarrierState::unpack(Token).Pending;
}

/// The lanes of a warp copy a word each.
GPUCC_DEVICE(void, __tensor_map_publish, uint32_t *To, const uint32_t *From) {
  To[__gpucc_lane_id()] = From[__gpucc_lane_id()];
  __gpucc_sync_warp(0xffffffff);
  __atomic_thread_fence(__ATOMIC_RELEASE);
}
