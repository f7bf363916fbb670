// Memory and events that processes share.
#include "api/Entry.h"
#include "memory/Allocations.h"
#include "memory/SharingFile.h"
#include "state/Device.h"
#include "streams/Event.h"
#include "support/Message.h"

#include <climits>
#include <cstring>
#include <linux/futex.h>
#include <string>
#include <sys/syscall.h>
#include <unistd.h>

namespace gpucc::runtime {
namespace {

using SharePtr = std::shared_ptr<Share>;

struct SharedMemory {
  /// By their addresses in this process.
  std::map<const void *, std::weak_ptr<Share>> Offered;
  struct Import {
    SharePtr Memory;
    unsigned Opens;
  };
  std::map<const void *, Import> Opened;
};

/// One record of a shared event.
struct Record {
  SharePtr Of;
  uint32_t Number;

  bool isReached() const {
    return Of->isWithdrawn() || int32_t(Of->Slot->Reached - Number) >= 0;
  }

  void markReached() const {
    for (uint32_t Seen = Of->Slot->Reached; !isReached();)
      Of->Slot->Reached.compare_exchange_weak(Seen, Number);
    syscall(SYS_futex, &Of->Slot->Reached, FUTEX_WAKE, INT_MAX, nullptr);
  }

  /// Whether the process that was to reach it has ended instead.
  bool isAbandoned() const {
    const int Recorder = Of->Slot->Recorder;
    const std::string Program = "/proc/" + std::to_string(Recorder) + "/exe";
    if (isReached() || access(Program.c_str(), F_OK) == 0 || isReached())
      return false;
    explain("error: process %d ended before it reached the event that it had "
            "recorded",
            Recorder);
    return true;
  }

  /// Without the lock.
  cudaError_t wait() const {
    const timespec BetweenLooks = {0, 200 * Millisecond};
    while (true) {
      const uint32_t Seen = Of->Slot->Reached;
      if (isReached())
        return cudaSuccess;
      if (isAbandoned())
        return cudaErrorLaunchFailure;
      syscall(SYS_futex, &Of->Slot->Reached, FUTEX_WAIT, Seen, &BetweenLooks);
    }
  }
};

struct MarkCommand final : Command {
  explicit MarkCommand(Record Which) : Which(std::move(Which)) {}
  bool outlivesFailure() const override { return true; }
  std::unique_ptr<Job> start(int) const override {
    Which.markReached();
    return nullptr;
  }

  Record Which;
};

struct WaitCommand final : Command {
  struct WaitJob final : Job {
    explicit WaitJob(const Record &Awaited) : Awaited(Awaited) {
      IsHostFunction = true;
      UsesDeviceMemory = false;
    }
    void work() override { Result = Awaited.wait(); }
    cudaError_t finish() override { return Result; }

    const Record &Awaited;
    cudaError_t Result = cudaSuccess;
  };

  explicit WaitCommand(Record Awaited) : Awaited(std::move(Awaited)) {}
  std::unique_ptr<Job> start(int) const override {
    return Awaited.isReached() ? nullptr : std::make_unique<WaitJob>(Awaited);
  }

  Record Awaited;
};

struct SharedEvent final : EventPeers {
  explicit SharedEvent(SharePtr Slot) : Shared(std::move(Slot)) {}

  void announce(const Event &Recorded) override {
    if (Shared->isWithdrawn())
      return;
    Shared->Slot->Recorder = getpid();
    auto Aside = std::make_shared<Queue>();
    Aside->Device = Recorded.Device;
    submit(
        *Aside,
        std::make_shared<MarkCommand>(Record{Shared, ++Shared->Slot->Recorded}),
        {Recorded.Point});
  }

  void holdUp(Stream &Waiting) override {
    append(Waiting, std::make_shared<WaitCommand>(latest()));
  }

  bool areDone() override {
    require(!latest().isAbandoned(), cudaErrorLaunchFailure);
    return latest().isReached();
  }

  void wait() override {
    const Record Awaited = latest();
    Unlocked WhileWaiting;
    requireSuccess(Awaited.wait());
  }

  Record latest() const { return {Shared, Shared->Slot->Recorded}; }

  SharePtr Shared;
};

template <class Handle> void encodeShare(Handle &To, const Share &From) {
  static_assert(sizeof From.Handle <= sizeof To);
  To = {};
  std::memcpy(&To, &From.Handle, sizeof From.Handle);
}

SharingHandle decodeShare(const auto &From) {
  SharingHandle Handle;
  std::memcpy(&Handle, &From, sizeof Handle);
  return Handle;
}

Allocation &shareable(const void *Address) {
  Allocation &Found = required(findAllocation(Address));
  require(Found.Kind == AllocationKind::Device);
  return Found;
}

SharePtr offerMemory(const void *Address) {
  auto &Offered = immortal<SharedMemory>().Offered;
  std::erase_if(Offered, [](auto &Each) { return Each.second.expired(); });
  if (!Offered.contains(shareable(Address).Start))
    waitUntilMemoryIsUnused();
  Allocation &Found = shareable(Address);
  if (SharePtr Earlier = Offered[Found.Start].lock())
    return Earlier;
  SharePtr Made = Share::offer(Found.Start, Found.Size);
  Offered[Found.Start] = Made;
  // The offer ends first, while the memory is still this allocation's.
  auto Both = std::make_shared<std::pair<std::shared_ptr<void>, SharePtr>>(
      Found.Owner, Made);
  Found.Owner = {Both, Both->first.get()};
  check::noteUnseenWrites();
  return Made;
}

} // namespace

extern "C" {

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *Handle, void *Address) {
  return apiCall([&] {
    require(Handle != nullptr);
    encodeShare(*Handle, *offerMemory(Address));
  });
}

cudaError_t cudaIpcOpenMemHandle(void **Result, cudaIpcMemHandle_t Given,
                                 unsigned Flags) {
  return apiCall([&] {
    const SharingHandle Handle = decodeShare(Given);
    require(Result && Handle.Bytes != 0 &&
            Flags == cudaIpcMemLazyEnablePeerAccess);
    auto &Opened = immortal<SharedMemory>().Opened;
    for (auto &[Address, Each] : Opened)
      if (Each.Memory->Handle.Key == Handle.Key) {
        ++Each.Opens;
        *Result = Each.Memory->Data;
        return;
      }
    SharePtr Memory = Share::open(Handle);
    Opened[Memory->Data] = {Memory, 1};
    *Result = addAllocation({Memory->Data, Handle.Bytes, AllocationKind::Mapped,
                             currentDevice()})
                  .Start;
    check::noteUnseenWrites();
  });
}

cudaError_t cudaIpcCloseMemHandle(void *Address) {
  return apiCall([&] {
    auto &Opened = immortal<SharedMemory>().Opened;
    require(Opened.contains(Address));
    waitForAllDevices();
    require(Opened.contains(Address));
    if (--Opened[Address].Opens != 0)
      return;
    removeAllocation(Address);
    Opened.erase(Address);
  });
}

cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *Handle,
                                  cudaEvent_t Which) {
  return apiCall([&] {
    Event &Found = Events::get(Which);
    require(Handle != nullptr);
    require(Found.Flags & cudaEventInterprocess,
            cudaErrorInvalidResourceHandle);
    if (!Found.Peers) {
      Found.Peers = std::make_shared<SharedEvent>(Share::offer());
      Found.Peers->announce(Found);
    }
    encodeShare(*Handle, *static_cast<SharedEvent &>(*Found.Peers).Shared);
  });
}

cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *Result,
                                   cudaIpcEventHandle_t Given) {
  return apiCall([&] {
    const SharingHandle Handle = decodeShare(Given);
    require(Result != nullptr);
    require(Handle.Key != 0 && Handle.Bytes == 0,
            cudaErrorMapBufferObjectFailed);
    *Result = Events::add(std::make_shared<Event>(
        Event{.Device = currentDevice(),
              .Flags = cudaEventInterprocess | cudaEventDisableTiming,
              .Peers = std::make_shared<SharedEvent>(Share::open(Handle))}));
  });
}
}

} // namespace gpucc::runtime
