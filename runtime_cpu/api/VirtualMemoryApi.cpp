// The driver API's virtual memory: ranges of addresses, physical memory, and
// mappings of one into the other. Physical memory is an anonymous file.
#include "api/Driver.h"
#include "memory/Allocations.h"
#include "memory/HostAccessGuard.h"
#include "state/Device.h"
#include "streams/Scheduler.h"
#include "support/HandleTable.h"
#include "support/Immortal.h"
#include "support/Mapping.h"

#include <algorithm>
#include <map>
#include <span>
#include <sys/mman.h>
#include <unistd.h>

namespace gpucc::runtime {
namespace {

struct PhysicalMemory {
  PhysicalMemory(int Device, size_t Bytes)
      : Budget(MemorySpace::Device, Device, Bytes),
        File(memfd_create("gpucc", MFD_CLOEXEC)) {}
  ~PhysicalMemory() { close(File); }

  /// Never touched: it only counts against the device's memory.
  Storage Budget;
  int File;
};

using PhysicalMemories = HandleTable<PhysicalMemory, cudaErrorInvalidValue>;

struct Reservation {
  size_t Bytes;
  std::map<CUdeviceptr, std::shared_ptr<PhysicalMemory>> Mappings = {};
  /// The allocations that stand for them.
  std::vector<const void *> Runs = {};

  /// Makes neighbouring mappings one allocation, since a copy may span them.
  void recordRuns() {
    for (const void *Start : Runs)
      removeAllocation(Start);
    Runs.clear();
    for (auto Each = Mappings.begin(); Each != Mappings.end();) {
      auto [Start, First] = *Each;
      CUdeviceptr End = Start;
      for (; Each != Mappings.end() && Each->first == End; ++Each)
        End += Each->second->Budget.size();
      Runs.push_back(
          addAllocation({static_cast<char *>(toPointer(Start)), End - Start,
                         AllocationKind::Mapped, First->Budget.device()})
              .Start);
    }
  }
};

} // namespace

static constexpr size_t Granularity = 2 << 20;

static auto &reservations() {
  return immortal<std::map<CUdeviceptr, Reservation>>();
}

static void requireGranular(size_t Bytes) {
  require(Bytes > 0 && Bytes % Granularity == 0);
}

static Reservation &reservationAt(CUdeviceptr Address, size_t Bytes) {
  requireGranular(Address);
  requireGranular(Bytes);
  auto After = reservations().upper_bound(Address);
  require(After != reservations().begin());
  auto &[Start, Found] = *std::prev(After);
  require(Bytes <= Found.Bytes && Address - Start <= Found.Bytes - Bytes);
  return Found;
}

static void requireMapped(CUdeviceptr Address, size_t Bytes) {
  require(reservationAt(Address, Bytes).Mappings.contains(Address) &&
          required(findAllocation(toPointer(Address)))
              .holds(toPointer(Address), Bytes));
}

static int deviceOf(const CUmemAllocationProp &Properties) {
  require(Properties.type == CU_MEM_ALLOCATION_TYPE_PINNED);
  if (Properties.location.type != CU_MEM_LOCATION_TYPE_DEVICE ||
      Properties.requestedHandleTypes != CU_MEM_HANDLE_TYPE_NONE)
    refuse("virtual memory that is shareable or on the host");
  requireDevice(Properties.location.id);
  return Properties.location.id;
}

extern "C" {

CUresult cuMemGetAllocationGranularity(size_t *Bytes,
                                       const CUmemAllocationProp *Properties,
                                       CUmemAllocationGranularity_flags) {
  return lockedDriverCall([&] {
    deviceOf(required(Properties));
    required(Bytes) = Granularity;
  });
}

CUresult cuMemAddressReserve(CUdeviceptr *Result, size_t Bytes,
                             size_t Alignment, CUdeviceptr,
                             unsigned long long Flags) {
  return lockedDriverCall([&] {
    requireGranular(Bytes);
    require(Result && Flags == 0 && (Alignment & (Alignment - 1)) == 0 &&
            Bytes <= PTRDIFF_MAX && Alignment <= PTRDIFF_MAX);
    Alignment = std::max(Alignment, Granularity);
    void *Range =
        mmap(nullptr, Bytes + Alignment, PROT_NONE, UnbackedFlags, -1, 0);
    require(Range != MAP_FAILED, cudaErrorMemoryAllocation);
    *Result = roundUp(toAddress(Range), Alignment);
    size_t Before = *Result - toAddress(Range);
    munmap(Range, Before);
    munmap(toPointer(*Result + Bytes), Alignment - Before);
    reservations().emplace(*Result, Reservation{Bytes});
  });
}

CUresult cuMemAddressFree(CUdeviceptr Address, size_t Bytes) {
  return lockedDriverCall([&] {
    const Reservation &Found = reservationAt(Address, Bytes);
    require(Found.Bytes == Bytes && Found.Mappings.empty());
    reservations().erase(Address);
    munmap(toPointer(Address), Bytes);
  });
}

CUresult cuMemCreate(CUmemGenericAllocationHandle *Result, size_t Bytes,
                     const CUmemAllocationProp *Properties,
                     unsigned long long Flags) {
  return lockedDriverCall([&] {
    requireGranular(Bytes);
    require(Result && Flags == 0);
    auto Made =
        std::make_shared<PhysicalMemory>(deviceOf(required(Properties)), Bytes);
    require(ftruncate(Made->File, Bytes) == 0, cudaErrorMemoryAllocation);
    *Result = toAddress(PhysicalMemories::add(std::move(Made)));
  });
}

CUresult cuMemRelease(CUmemGenericAllocationHandle Handle) {
  return lockedDriverCall([&] {
    PhysicalMemories::remove(static_cast<PhysicalMemory *>(toPointer(Handle)));
  });
}

CUresult cuMemMap(CUdeviceptr Address, size_t Bytes, size_t Offset,
                  CUmemGenericAllocationHandle Handle,
                  unsigned long long Flags) {
  return lockedDriverCall([&] {
    Reservation &Range = reservationAt(Address, Bytes);
    const auto &Memory = PhysicalMemories::share(
        static_cast<PhysicalMemory *>(toPointer(Handle)));
    require(Flags == 0 && !overlapsAllocation(toPointer(Address), Bytes));
    require(Offset == 0 && Bytes == Memory->Budget.size(),
            cudaErrorNotSupported);
    require(mmap(toPointer(Address), Bytes, PROT_NONE, MAP_SHARED | MAP_FIXED,
                 Memory->File, 0) != MAP_FAILED,
            cudaErrorMemoryAllocation);
    Range.Mappings[Address] = Memory;
    Range.recordRuns();
  });
}

CUresult cuMemUnmap(CUdeviceptr Address, size_t Bytes) {
  return lockedDriverCall([&] {
    waitForAllDevices();
    requireMapped(Address, Bytes);
    Reservation &Range = reservationAt(Address, Bytes);
    auto End = Range.Mappings.lower_bound(Address + Bytes);
    require(std::prev(End)->first + std::prev(End)->second->Budget.size() ==
            Address + Bytes);
    require(mmap(toPointer(Address), Bytes, PROT_NONE,
                 UnbackedFlags | MAP_FIXED, -1, 0) != MAP_FAILED,
            cudaErrorMemoryAllocation);
    Range.Mappings.erase(Range.Mappings.find(Address), End);
    Range.recordRuns();
  });
}

// The widest access that any device is given holds for all of them.
CUresult cuMemSetAccess(CUdeviceptr Address, size_t Bytes,
                        const CUmemAccessDesc *Access, size_t Count) {
  return lockedDriverCall([&] {
    requireMapped(Address, Bytes);
    require(Access && Count > 0);
    static_assert(CU_MEM_ACCESS_FLAGS_PROT_READ == PROT_READ &&
                  CU_MEM_ACCESS_FLAGS_PROT_READWRITE ==
                      (PROT_READ | PROT_WRITE));
    int Protection = PROT_NONE;
    for (const CUmemAccessDesc &Each : std::span(Access, Count)) {
      requireFlags(Each.flags, CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
      require(Each.location.type == CU_MEM_LOCATION_TYPE_DEVICE);
      requireDevice(Each.location.id);
      Protection |= Each.flags;
    }
    require(pkey_mprotect(toPointer(Address), Bytes, Protection,
                          deviceProtectionKey()) == 0,
            cudaErrorMemoryAllocation);
  });
}
}

} // namespace gpucc::runtime
