#include "memory/Allocations.h"

#include "support/CheckHooks.h"
#include "support/Immortal.h"

#include <map>
#include <vector>

namespace gpucc::runtime {

static auto &allocations() {
  return immortal<std::map<const void *, Allocation>>();
}

cudaMemoryType Allocation::type() const {
  switch (Kind) {
  case AllocationKind::Managed:
  case AllocationKind::ManagedVariable:
    return cudaMemoryTypeManaged;
  case AllocationKind::Pinned:
  case AllocationKind::Registered:
    return cudaMemoryTypeHost;
  default:
    return cudaMemoryTypeDevice;
  }
}

Allocation &addAllocation(Allocation New) {
  static constinit uint64_t LastId = 0;
  New.Id = ++LastId;
  check::noteAllocation(New);
  const void *Start = New.Start;
  return allocations().insert_or_assign(Start, std::move(New)).first->second;
}

void *allocate(AllocationKind Kind, int Device, size_t Bytes, unsigned Flags) {
  if (Bytes == 0)
    return nullptr;
  auto Memory = std::make_shared<Storage>(
      Kind == AllocationKind::Device ? MemorySpace::Device : MemorySpace::Host,
      Device, Bytes);
  return addAllocation({Memory->data(), Bytes, Kind, Device, Flags, Memory})
      .Start;
}

void removeAllocation(const void *Start) {
  // An owner's destructor may look at the map, so it runs after the removal.
  if (auto Removed = allocations().extract(Start))
    check::noteFree(Removed.mapped());
}

static void removeWhere(int Device, const auto &IsFreed) {
  std::vector<const void *> Freed;
  for (const auto &[Start, Each] : allocations())
    if (Each.Device == Device && IsFreed(Each))
      Freed.push_back(Start);
  for (const void *Start : Freed)
    removeAllocation(Start);
}

static bool isPooled(const Allocation &Each) {
  return Each.Pool || Each.Kind == AllocationKind::Graph;
}

void removeAllocationsOf(int Device, const Context *Owner) {
  removeWhere(Device, [&](const Allocation &Each) {
    return Each.MadeIn == Owner && !Each.isVariable() && !isPooled(Each) &&
           Each.Kind != AllocationKind::Mapped;
  });
}

void removePooledAllocationsOf(int Device) { removeWhere(Device, isPooled); }

Allocation *findAllocation(const void *Address) {
  auto After = allocations().upper_bound(Address);
  if (After == allocations().begin())
    return nullptr;
  Allocation &Candidate = std::prev(After)->second;
  return Address < Candidate.Start + Candidate.Size ? &Candidate : nullptr;
}

const Allocation *nextAllocation(const void *Address) {
  auto After = allocations().upper_bound(Address);
  return After == allocations().end() ? nullptr : &After->second;
}

bool overlapsAllocation(const void *Start, size_t Bytes) {
  auto Next = allocations().lower_bound(Start);
  return findAllocation(Start) ||
         (Next != allocations().end() &&
          Next->first < static_cast<const char *>(Start) + Bytes);
}

} // namespace gpucc::runtime
