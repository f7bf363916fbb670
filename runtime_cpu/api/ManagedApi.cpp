// Advice about managed memory. No page ever has to move, so advice is checked
// and remembered for the calls that ask about it.
#include "api/Entry.h"
#include "memory/Allocations.h"
#include "state/Device.h"
#include "streams/Stream.h"
#include "support/Mapping.h"

#include <algorithm>

namespace gpucc::runtime {

class MemoryAdvice {
public:
  /// A location is a device, cudaCpuDeviceId or cudaInvalidDeviceId.
  struct State {
    int IsReadMostly = 0;
    int Preferred = cudaInvalidDeviceId, LastPrefetch = cudaInvalidDeviceId;
    /// Bit 0 is the host, and the devices follow.
    unsigned AccessedBy = 0;
  };

  /// Visits the states of the pages that the bytes touch.
  void forEach(const void *Start, size_t Bytes,
               FunctionRef<void(State &)> Visit) {
    auto Address = reinterpret_cast<uintptr_t>(Start);
    const size_t Page = systemPageBytes();
    auto End = splitAt(roundUp(Address + Bytes, Page));
    for (auto Each = splitAt(Address / Page * Page); Each != End; ++Each)
      Visit(Each->second);
  }

private:
  std::map<uintptr_t, State>::iterator splitAt(uintptr_t Address) {
    return From.emplace(Address, std::prev(From.upper_bound(Address))->second)
        .first;
  }

  /// Each state holds up to the next one's address.
  std::map<uintptr_t, State> From = {{0, {}}};
};

using Advice = MemoryAdvice::State;

static void forEachAdvice(const void *Start, size_t Bytes,
                          FunctionRef<void(Advice &)> Visit) {
  Allocation &Found = required(findAllocation(Start));
  require(Found.type() == cudaMemoryTypeManaged && Bytes > 0 &&
          Found.holds(Start, Bytes));
  if (!Found.Advice)
    Found.Advice = std::make_shared<MemoryAdvice>();
  Found.Advice->forEach(Start, Bytes, Visit);
}

static int numberOf(cudaMemLocation Location) {
  require(Location.type >= cudaMemLocationTypeDevice &&
          Location.type <= cudaMemLocationTypeHostNumaCurrent);
  if (Location.type != cudaMemLocationTypeDevice)
    return cudaCpuDeviceId;
  requireDevice(Location.id);
  return Location.id;
}

static void advise(Advice &State, cudaMemoryAdvise Kind,
                   cudaMemLocation Location) {
  switch (Kind) {
  case cudaMemAdviseSetReadMostly:
  case cudaMemAdviseUnsetReadMostly:
    State.IsReadMostly = Kind == cudaMemAdviseSetReadMostly;
    return;
  case cudaMemAdviseSetPreferredLocation:
    State.Preferred = numberOf(Location);
    return;
  case cudaMemAdviseUnsetPreferredLocation:
    State.Preferred = cudaInvalidDeviceId;
    return;
  case cudaMemAdviseSetAccessedBy:
    State.AccessedBy |= 1U << (numberOf(Location) + 1);
    return;
  default:
    require(Kind == cudaMemAdviseUnsetAccessedBy);
    State.AccessedBy &= ~(1U << (numberOf(Location) + 1));
  }
}

static void prefetch(const void *Start, size_t Bytes,
                     cudaMemLocation Location) {
  forEachAdvice(Start, Bytes, [&](Advice &State) {
    State.LastPrefetch = numberOf(Location);
  });
}

/// What holds for every page of a range.
static Advice commonAdvice(const void *Start, size_t Bytes) {
  Advice Common;
  bool IsFirst = true;
  forEachAdvice(Start, Bytes, [&](Advice &State) {
    if (IsFirst)
      Common = State;
    IsFirst = false;
    Common.IsReadMostly &= State.IsReadMostly;
    Common.AccessedBy &= State.AccessedBy;
    for (auto Location : {&Advice::Preferred, &Advice::LastPrefetch})
      if (Common.*Location != State.*Location)
        Common.*Location = cudaInvalidDeviceId;
  });
  return Common;
}

static int typeOfLocation(int Number) {
  if (Number == cudaInvalidDeviceId)
    return cudaMemLocationTypeInvalid;
  return Number == cudaCpuDeviceId ? cudaMemLocationTypeHost
                                   : cudaMemLocationTypeDevice;
}

static int singleAttribute(const Advice &Of, cudaMemRangeAttribute Attribute) {
  switch (Attribute) {
  case cudaMemRangeAttributeReadMostly:
    return Of.IsReadMostly;
  case cudaMemRangeAttributePreferredLocation:
  case cudaMemRangeAttributePreferredLocationId:
    return Of.Preferred;
  case cudaMemRangeAttributeLastPrefetchLocation:
  case cudaMemRangeAttributeLastPrefetchLocationId:
    return Of.LastPrefetch;
  case cudaMemRangeAttributePreferredLocationType:
    return typeOfLocation(Of.Preferred);
  default:
    require(Attribute == cudaMemRangeAttributeLastPrefetchLocationType);
    return typeOfLocation(Of.LastPrefetch);
  }
}

static void readAttribute(const Advice &Of, cudaMemRangeAttribute Attribute,
                          void *Data, size_t Bytes) {
  size_t Count = Bytes / sizeof(int);
  int *Next = &required(static_cast<int *>(Data)), *End = Next + Count;
  if (Attribute != cudaMemRangeAttributeAccessedBy) {
    require(Bytes == sizeof(int));
    *Next = singleAttribute(Of, Attribute);
    return;
  }
  require(Bytes > 0 && Bytes % sizeof(int) == 0);
  std::fill(Next, End, cudaInvalidDeviceId);
  for (int Number = cudaCpuDeviceId; Number < MaxDevices && Next != End;
       ++Number)
    if (Of.AccessedBy & 1U << (Number + 1))
      *Next++ = Number;
}

extern "C" {

cudaError_t cudaMemAdvise(const void *Start, size_t Bytes,
                          cudaMemoryAdvise Kind, cudaMemLocation Location) {
  return apiCall([&] {
    forEachAdvice(Start, Bytes,
                  [&](Advice &State) { advise(State, Kind, Location); });
  });
}

cudaError_t cudaMemPrefetchAsync(const void *Start, size_t Bytes,
                                 cudaMemLocation Location, unsigned Flags,
                                 cudaStream_t Handle) {
  return apiCall([&] {
    requireFlags(Flags, 0);
    useStream(Handle);
    prefetch(Start, Bytes, Location);
  });
}

cudaError_t cudaMemPrefetchBatchAsync(void **Starts, size_t *Sizes,
                                      size_t Count, cudaMemLocation *Locations,
                                      size_t *FirstUsers, size_t LocationCount,
                                      unsigned long long Flags,
                                      cudaStream_t Handle) {
  return apiCall([&] {
    require(Starts && Sizes && Locations && LocationCount > 0 &&
            LocationCount <= Count && required(FirstUsers) == 0 && Flags == 0 &&
            !findStream(Handle).IsLegacy);
    for (size_t Index = 0; Index < Count; ++Index)
      prefetch(Starts[Index], Sizes[Index],
               Locations[std::upper_bound(FirstUsers,
                                          FirstUsers + LocationCount, Index) -
                         FirstUsers - 1]);
  });
}

// Discarded memory may hold anything, so it can stay as it is.
cudaError_t cudaMemDiscardBatchAsync(void **Starts, size_t *Sizes, size_t Count,
                                     unsigned long long Flags,
                                     cudaStream_t Handle) {
  return apiCall([&] {
    require(Starts && Sizes && Count > 0 && Flags == 0 &&
            !findStream(Handle).IsLegacy);
    for (size_t Index = 0; Index < Count; ++Index)
      commonAdvice(Starts[Index], Sizes[Index]);
  });
}

cudaError_t cudaMemDiscardAndPrefetchBatchAsync(
    void **Starts, size_t *Sizes, size_t Count, cudaMemLocation *Locations,
    size_t *FirstUsers, size_t LocationCount, unsigned long long Flags,
    cudaStream_t Handle) {
  return cudaMemPrefetchBatchAsync(Starts, Sizes, Count, Locations, FirstUsers,
                                   LocationCount, Flags, Handle);
}

cudaError_t cudaMemRangeGetAttributes(void **Data, size_t *Sizes,
                                      cudaMemRangeAttribute *Attributes,
                                      size_t Count, const void *Start,
                                      size_t Bytes) {
  return apiCall([&] {
    require(Data && Sizes && Attributes && Count > 0);
    Advice Common = commonAdvice(Start, Bytes);
    for (size_t Index = 0; Index < Count; ++Index)
      readAttribute(Common, Attributes[Index], Data[Index], Sizes[Index]);
  });
}

cudaError_t cudaMemRangeGetAttribute(void *Data, size_t Size,
                                     cudaMemRangeAttribute Attribute,
                                     const void *Start, size_t Bytes) {
  return cudaMemRangeGetAttributes(&Data, &Size, &Attribute, 1, Start, Bytes);
}

// With concurrent managed access, attachment restricts nothing.
cudaError_t cudaStreamAttachMemAsync(cudaStream_t Handle, void *Start,
                                     size_t Bytes, unsigned Flags) {
  return apiCall([&] {
    const Allocation &Found = required(findAllocation(Start));
    require(Found.type() == cudaMemoryTypeManaged && Found.Start == Start &&
            (Bytes == 0 || Bytes == Found.Size));
    bool IsLegacy = useStream(Handle).IsLegacy;
    require(Flags == cudaMemAttachGlobal || Flags == cudaMemAttachHost ||
            (Flags == cudaMemAttachSingle && !IsLegacy));
  });
}
}

} // namespace gpucc::runtime
