// What the runtime does for the math libraries; see gpucc/library_call.h.
#include "api/Entry.h"
#include "gpucc/library_call.h"
#include "memory/Allocations.h"
#include "memory/HostAccessGuard.h"
#include "state/Architecture.h"
#include "streams/HostCommand.h"
#include "streams/PointerGuard.h"
#include "streams/Stream.h"
#include "streams/Workers.h"
#include "support/Lock.h"
#include "support/Settings.h"

#include <algorithm>
#include <atomic>

namespace gpucc::runtime {

static cudaError_t enqueueCall(cudaStream_t Handle, cudaError_t (*Run)(void *),
                               void *Payload, cudaHostFn_t Destroy,
                               bool MayBlock) {
  std::shared_ptr<void> Owned(Payload, Destroy ? Destroy : [](void *) {});
  return apiCall([&] {
    issue(useStream(Handle),
          std::make_shared<LibraryCommand>(Run, std::move(Owned), MayBlock));
  });
}

extern "C" {

cudaError_t __gpucc_enqueue_library_call(cudaStream_t Handle,
                                         cudaError_t (*Run)(void *),
                                         void *Payload, cudaHostFn_t Destroy) {
  return enqueueCall(Handle, Run, Payload, Destroy, /*MayBlock=*/false);
}

cudaError_t __gpucc_enqueue_blocking_call(cudaStream_t Handle,
                                          cudaError_t (*Run)(void *),
                                          void *Payload, cudaHostFn_t Destroy) {
  return enqueueCall(Handle, Run, Payload, Destroy, /*MayBlock=*/true);
}

int __gpucc_takes_turns(const void *Pointer) {
  Locked WhileLooking;
  const Allocation *Found = findAllocation(Pointer);
  return Found && Found->Kind == AllocationKind::Variable &&
         settings().Devices > 1;
}

void __gpucc_parallel_for(size_t Count, void (*Body)(size_t, size_t, void *),
                          void *Context) {
  // Several parts for each worker, since some start late.
  size_t Part = std::max<size_t>(Count / (8 * settings().Workers), 1);
  std::atomic<size_t> Next = 0;
  runInParallel(
      [&] {
        for (size_t Begin; (Begin = Next.fetch_add(Part)) < Count;)
          Body(Begin, std::min(Begin + Part, Count), Context);
      },
      std::min<size_t>(Count, settings().Workers));
}

const char *__gpucc_objection_to(const void *Pointer, int Device) {
  if (!settings().GuardsHostPointers)
    return nullptr;
  Locked WhileLooking;
  return objectionTo(static_cast<const char *>(Pointer), Device);
}

void __gpucc_pose_as_metax(unsigned Capability) {
  Locked WhileChanging;
  poseAsMetax(Capability);
}

unsigned __gpucc_worker_count() { return settings().Workers; }

void __gpucc_allow_device_access() { setDeviceAccess(true); }
}

} // namespace gpucc::runtime
