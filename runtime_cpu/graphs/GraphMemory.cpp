#include "graphs/GraphMemory.h"

#include "state/Device.h"
#include "support/Immortal.h"

namespace gpucc::runtime {

static auto &graphMemories() {
  return immortal<std::map<const void *, GraphMemory *>>();
}

Usage &graphMemoryUsage(int Device) {
  static constinit Usage OfDevice[MaxDevices];
  requireDevice(Device);
  return OfDevice[Device];
}

static int deviceFor(const cudaMemAllocNodeParams &Wanted) {
  const cudaMemPoolProps &Properties = Wanted.poolProps;
  require(Wanted.bytesize > 0 &&
          (Wanted.accessDescs || Wanted.accessDescCount == 0));
  require(Properties.allocType == cudaMemAllocationTypePinned &&
          Properties.handleTypes == cudaMemHandleTypeNone &&
          Properties.location.type == cudaMemLocationTypeDevice);
  requireDevice(Properties.location.id);
  return Properties.location.id;
}

std::shared_ptr<GraphMemory> GraphMemory::at(const void *Address) {
  auto Found = graphMemories().find(Address);
  require(Found != graphMemories().end() && findAllocation(Address));
  return Found->second->shared_from_this();
}

GraphMemory::GraphMemory(const cudaMemAllocNodeParams &Wanted)
    : Memory(MemorySpace::Device, deviceFor(Wanted), Wanted.bytesize),
      Access(Wanted.accessDescs, Wanted.accessDescs + Wanted.accessDescCount),
      Parameters(Wanted) {
  Parameters.accessDescs = Access.data();
  Parameters.dptr = Memory.data();
  // Known from now on, so that later nodes can name it.
  addAllocation(
      {Memory.data(), Memory.size(), AllocationKind::Graph, Memory.device()});
  graphMemories()[Memory.data()] = this;
}

GraphMemory::~GraphMemory() {
  setCounted(false);
  graphMemories().erase(Memory.data());
  removeAllocation(Memory.data());
}

bool GraphMemory::isLive() const {
  const Allocation *Record = findAllocation(Memory.data());
  return Record && Record->Owner;
}

void GraphMemory::setCounted(bool Counts) {
  Usage &OfDevice = graphMemoryUsage(Memory.device());
  if (Counts && !IsCounted)
    OfDevice.add(Memory.size());
  if (!Counts && IsCounted)
    OfDevice.Used -= Memory.size();
  IsCounted = Counts;
}

void GraphMemory::trim(int Device) {
  for (auto [Address, Each] : graphMemories())
    if (Each->Memory.device() == Device)
      Each->setCounted(Each->isLive());
  graphMemoryUsage(Device).trim(0);
}

void GraphMemory::setLive(bool IsLive) {
  setCounted(IsCounted || IsLive);
  // Live memory outlasts its graph.
  addAllocation({Memory.data(), Memory.size(), AllocationKind::Graph,
                 Memory.device(), 0, IsLive ? shared_from_this() : nullptr});
}

void GraphMemoryCommand::enqueue(Stream &To, CommandPtr Self) const {
  Memory->setLive(Type == cudaGraphNodeTypeMemAlloc);
  append(To, std::move(Self));
}

} // namespace gpucc::runtime
