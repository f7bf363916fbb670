#include "graphs/NodeParameters.h"

#include "graphs/Executable.h"
#include "graphs/GraphMemory.h"
#include "streams/Event.h"
#include "streams/HostCommand.h"
#include "streams/KernelCommand.h"
#include "streams/Transfer.h"

#include <algorithm>
#include <utility>

namespace gpucc::runtime {
namespace {

/// The attributes that change how a kernel runs, and so live in its command.
struct Grouping {
  bool IsCooperative = false;
  abi::Index3 Cluster = {};

  bool operator==(const Grouping &) const = default;
};

} // namespace

Node kernelNode(const cudaKernelNodeParams &Wanted) {
  return makeNode<KernelCommand>(Wanted, /*IsCooperative=*/false);
}

Node hostNode(const cudaHostNodeParams &Wanted) {
  require(Wanted.fn != nullptr);
  return makeNode<HostCommand>(Wanted);
}

Node allocationNode(const cudaMemAllocNodeParams &Wanted, void *&Address) {
  auto Memory = std::make_shared<GraphMemory>(Wanted);
  Address = Memory->parameters().dptr;
  return makeNode<GraphMemoryCommand>(cudaGraphNodeTypeMemAlloc, Memory);
}

Node freeNode(void *Address) {
  return makeNode<GraphMemoryCommand>(cudaGraphNodeTypeMemFree,
                                      GraphMemory::at(Address));
}

Node childNode(const cudaChildGraphNodeParams &Wanted) {
  Graph &Child = Graphs::get(Wanted.graph);
  bool Moves = Wanted.ownership == cudaGraphChildGraphOwnershipMove;
  require(!Moves || !Child.IsNested);
  require(Moves || !isUnique(Child), cudaErrorNotSupported);
  return {.Type = cudaGraphNodeTypeGraph,
          .Bodies = {Moves ? &Child : &cloneGraph(Child)}};
}

static Node conditionalNode(const cudaConditionalNodeParams &Wanted) {
  size_t MostBodies = Wanted.type == cudaGraphCondTypeIf      ? 2
                      : Wanted.type == cudaGraphCondTypeWhile ? 1
                                                              : SIZE_MAX;
  require(Wanted.type <= cudaGraphCondTypeSwitch && Wanted.size > 0 &&
          Wanted.size <= MostBodies);
  Node Made = {.Type = cudaGraphNodeTypeConditional,
               .Test = Condition::find(Wanted.handle),
               .TestType = Wanted.type};
  require(!std::exchange(Made.Test->HasNode, true));
  for (unsigned Index = 0; Index < Wanted.size; ++Index)
    Made.Bodies.push_back(&createGraph());
  return Made;
}

Node changeableNode(const cudaGraphNodeParams &Wanted) {
  switch (Wanted.type) {
  case cudaGraphNodeTypeKernel: {
    auto [Kernel, Grid, Block, SharedBytes, Arguments, Extra] = Wanted.kernel;
    return kernelNode({Kernel, Grid, Block, SharedBytes, Arguments, Extra});
  }
  case cudaGraphNodeTypeMemcpy:
    return makeNode<CopyCommand>(Wanted.memcpy.copyParams);
  case cudaGraphNodeTypeMemset: {
    auto [To, Pitch, Value, ElementSize, Width, Height] = Wanted.memset;
    return makeNode<FillCommand>(
        cudaMemsetParams{To, Pitch, Value, ElementSize, Width, Height});
  }
  case cudaGraphNodeTypeHost:
    return hostNode({Wanted.host.fn, Wanted.host.userData});
  case cudaGraphNodeTypeGraph:
    return childNode(Wanted.graph);
  case cudaGraphNodeTypeWaitEvent:
    return makeNode<EventCommand>(Wanted.type, Wanted.eventWait.event);
  case cudaGraphNodeTypeEventRecord:
    return makeNode<EventCommand>(Wanted.type, Wanted.eventRecord.event);
  case cudaGraphNodeTypeExtSemaphoreSignal:
  case cudaGraphNodeTypeExtSemaphoreWait:
    refuse("external memory and semaphores");
  default:
    fail(cudaErrorInvalidValue);
  }
}

Node anyNode(cudaGraphNodeParams &Wanted) {
  switch (Wanted.type) {
  case cudaGraphNodeTypeEmpty:
    return {};
  case cudaGraphNodeTypeMemAlloc: {
    auto &[Properties, Access, AccessCount, Bytes, Address] = Wanted.alloc;
    return allocationNode({Properties, Access, AccessCount, Bytes, nullptr},
                          Address);
  }
  case cudaGraphNodeTypeMemFree:
    return freeNode(Wanted.free.dptr);
  case cudaGraphNodeTypeConditional:
    return conditionalNode(Wanted.conditional);
  default:
    return changeableNode(Wanted);
  }
}

static Grouping groupingOf(const Node &Described) {
  if (const auto *Launch =
          dynamic_cast<const KernelCommand *>(Described.Action.get()))
    return {Launch->isCooperative(), Launch->wantedCluster()};
  return {};
}

static void setGrouping(Node &Changed, Grouping Wanted) {
  if (groupingOf(Changed) != Wanted)
    Changed.Action = std::make_shared<KernelCommand>(
        actionOf<KernelCommand>(Changed).parameters(), Wanted.IsCooperative,
        Wanted.Cluster);
}

void changeNode(Node &Changed, Node Model) {
  bool Fits = Changed.Type == Model.Type;
  for (Graph *Child : Model.Bodies) {
    Fits = Fits && adoptParameters(*Changed.Bodies.front(), *Child).result ==
                       cudaGraphExecUpdateSuccess;
    destroyGraph(*Child);
  }
  require(Fits);
  setGrouping(Model, groupingOf(Changed));
  Changed.Action = std::move(Model.Action);
}

static void requireNodeAttribute(cudaLaunchAttributeID Id) {
  constexpr cudaLaunchAttributeID OfNodes[] = {
      cudaLaunchAttributeAccessPolicyWindow,
      cudaLaunchAttributeCooperative,
      cudaLaunchAttributeClusterDimension,
      cudaLaunchAttributeClusterSchedulingPolicyPreference,
      cudaLaunchAttributePriority,
      cudaLaunchAttributeMemSyncDomainMap,
      cudaLaunchAttributeMemSyncDomain,
      cudaLaunchAttributeDeviceUpdatableKernelNode,
      cudaLaunchAttributePreferredSharedMemoryCarveout,
      cudaLaunchAttributeNvlinkUtilCentricScheduling};
  require(std::ranges::count(OfNodes, Id) > 0);
}

cudaLaunchAttributeValue nodeAttribute(Node &Described,
                                       cudaLaunchAttributeID Id) {
  requireNodeAttribute(Id);
  cudaLaunchAttributeValue Value = Described.Attributes[Id];
  const auto [IsCooperative, Cluster] = groupingOf(Described);
  if (Id == cudaLaunchAttributeCooperative)
    Value.cooperative = IsCooperative;
  if (Id == cudaLaunchAttributeClusterDimension)
    Value.clusterDim = {Cluster.X, Cluster.Y, Cluster.Z};
  return Value;
}

void setNodeAttribute(Node &Changed, cudaLaunchAttributeID Id,
                      const cudaLaunchAttributeValue &Value) {
  requireNodeAttribute(Id);
  requireSupported(Id, Value);
  Grouping Wanted = groupingOf(Changed);
  if (Id == cudaLaunchAttributeCooperative)
    Wanted.IsCooperative = Value.cooperative;
  if (Id == cudaLaunchAttributeClusterDimension)
    Wanted.Cluster = clusterDimOf(Value);
  setGrouping(Changed, Wanted);
  Changed.Attributes[Id] = Value;
}

void copyNodeAttributes(Node &To, const Node &From) {
  setGrouping(To, groupingOf(From));
  To.Attributes = From.Attributes;
}

} // namespace gpucc::runtime
