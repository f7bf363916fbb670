// Adding nodes to graphs, and reading and changing their parameters.
#include "api/Entry.h"
#include "graphs/Executable.h"
#include "graphs/GraphMemory.h"
#include "streams/Event.h"
#include "streams/HostCommand.h"
#include "streams/KernelCommand.h"
#include "streams/Transfer.h"

#include <algorithm>
#include <utility>

namespace gpucc::runtime {

template <class Action, class... Arguments>
static Node makeNode(Arguments &&...Values) {
  return nodeFor(std::make_shared<Action>(std::forward<Arguments>(Values)...),
                 currentDevice());
}

static Node kernelNode(const cudaKernelNodeParams &Wanted) {
  return makeNode<KernelCommand>(Wanted, /*IsCooperative=*/false);
}

static Node copyNode(const cudaMemcpy3DParms &Wanted) {
  return makeNode<CopyCommand>(Wanted);
}

static Node hostNode(const cudaHostNodeParams &Wanted) {
  require(Wanted.fn != nullptr);
  return makeNode<HostCommand>(Wanted);
}

static Node allocationNode(const cudaMemAllocNodeParams &Wanted,
                           void *&Address) {
  auto Memory = std::make_shared<GraphMemory>(Wanted);
  Address = Memory->parameters().dptr;
  return makeNode<GraphMemoryCommand>(cudaGraphNodeTypeMemAlloc, Memory);
}

static Node freeNode(void *Address) {
  return makeNode<GraphMemoryCommand>(cudaGraphNodeTypeMemFree,
                                      GraphMemory::at(Address));
}

static Node childNode(const cudaChildGraphNodeParams &Wanted) {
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

/// Of a type whose parameters can be changed later.
static Node changeableNode(const cudaGraphNodeParams &Wanted) {
  switch (Wanted.type) {
  case cudaGraphNodeTypeKernel: {
    auto [Kernel, Grid, Block, SharedBytes, Arguments, Extra] = Wanted.kernel;
    return kernelNode({Kernel, Grid, Block, SharedBytes, Arguments, Extra});
  }
  case cudaGraphNodeTypeMemcpy:
    return copyNode(Wanted.memcpy.copyParams);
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

static Node anyNode(cudaGraphNodeParams &Wanted) {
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

static cudaError_t addToGraph(cudaGraphNode_t *Result, cudaGraph_t Handle,
                              const cudaGraphNode_t *After, size_t Count,
                              FunctionRef<Node()> Make,
                              const cudaGraphEdgeData *Data = nullptr,
                              const char *Name = __builtin_FUNCTION()) {
  return apiCall(
      [&] {
        require(Result != nullptr);
        requireDependencies(Graphs::get(Handle), {After, Count});
        *Result = &addNode(*Handle, Make(), {After, Count}, Data);
      },
      Name);
}

static const KernelCommand *launchOf(const Node &Described) {
  return dynamic_cast<const KernelCommand *>(Described.Action.get());
}

static void setGrouping(Node &Changed, bool IsCooperative,
                        abi::Index3 Cluster) {
  const KernelCommand &Launch = *launchOf(Changed);
  if (Launch.isCooperative() != IsCooperative ||
      Launch.wantedCluster() != Cluster)
    Changed.Action = std::make_shared<KernelCommand>(Launch.parameters(),
                                                     IsCooperative, Cluster);
}

static void copyGrouping(Node &To, const Node &From) {
  if (const KernelCommand *Launch = launchOf(From))
    setGrouping(To, Launch->isCooperative(), Launch->wantedCluster());
}

/// A child graph must keep its topology.
static void change(Node &Changed, Node Model) {
  bool Fits = Changed.Type == Model.Type;
  for (Graph *Child : Model.Bodies) {
    Fits = Fits && adoptParameters(*Changed.Bodies.front(), *Child).result ==
                       cudaGraphExecUpdateSuccess;
    destroyGraph(*Child);
  }
  require(Fits);
  copyGrouping(Model, Changed);
  Changed.Action = std::move(Model.Action);
}

static void changeInExecutable(cudaGraphExec_t Exec, cudaGraphNode_t Handle,
                               FunctionRef<Node()> Make) {
  Node &Changed = Executables::get(Exec).counterpart(Nodes::get(Handle));
  change(Changed, Make());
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

static Node &nodeOfType(cudaGraphNode_t Handle, cudaGraphNodeType Type) {
  require(Nodes::get(Handle).Type == Type);
  return *Handle;
}

template <class Action>
static const Action &actionOf(cudaGraphNode_t Handle, cudaGraphNodeType Type) {
  const auto *Found =
      dynamic_cast<const Action *>(nodeOfType(Handle, Type).Action.get());
  if (!Found)
    refuse("reading the parameters of a library call's node");
  return *Found;
}

/// Defines the calls that add one kind of node, and that change it in a graph
/// and in an executable graph.
#define GPUCC_NODE(Add, Set, Parameters, Made)                                 \
  cudaError_t cudaGraphAdd##Add(cudaGraphNode_t *Result, cudaGraph_t Handle,   \
                                const cudaGraphNode_t *After, size_t Count,    \
                                GPUCC_SPREAD Parameters) {                     \
    return addToGraph(Result, Handle, After, Count, [&] { return Made; });     \
  }                                                                            \
  cudaError_t cudaGraph##Set(cudaGraphNode_t Handle,                           \
                             GPUCC_SPREAD Parameters) {                        \
    return apiCall([&] { change(Nodes::get(Handle), Made); });                 \
  }                                                                            \
  cudaError_t cudaGraphExec##Set(cudaGraphExec_t Exec, cudaGraphNode_t Handle, \
                                 GPUCC_SPREAD Parameters) {                    \
    return apiCall(                                                            \
        [&] { changeInExecutable(Exec, Handle, [&] { return Made; }); });      \
  }

extern "C" {

GPUCC_NODE(KernelNode, KernelNodeSetParams,
           (const cudaKernelNodeParams *Wanted), kernelNode(required(Wanted)))

GPUCC_NODE(MemcpyNode, MemcpyNodeSetParams, (const cudaMemcpy3DParms *Wanted),
           copyNode(required(Wanted)))

GPUCC_NODE(MemcpyNode1D, MemcpyNodeSetParams1D,
           (void *To, const void *From, size_t Bytes, cudaMemcpyKind Kind),
           copyNode(linearCopy(To, From, Bytes, Kind)))

GPUCC_NODE(MemcpyNodeToSymbol, MemcpyNodeSetParamsToSymbol,
           (const void *Symbol, const void *From, size_t Bytes, size_t Offset,
            cudaMemcpyKind Kind),
           copyNode(copyToSymbol(Symbol, From, Bytes, Offset, Kind)))

GPUCC_NODE(MemcpyNodeFromSymbol, MemcpyNodeSetParamsFromSymbol,
           (void *To, const void *Symbol, size_t Bytes, size_t Offset,
            cudaMemcpyKind Kind),
           copyNode(copyFromSymbol(To, Symbol, Bytes, Offset, Kind)))

GPUCC_NODE(MemsetNode, MemsetNodeSetParams, (const cudaMemsetParams *Wanted),
           makeNode<FillCommand>(required(Wanted)))

GPUCC_NODE(HostNode, HostNodeSetParams, (const cudaHostNodeParams *Wanted),
           hostNode(required(Wanted)))

GPUCC_NODE(EventRecordNode, EventRecordNodeSetEvent, (cudaEvent_t Recorded),
           makeNode<EventCommand>(cudaGraphNodeTypeEventRecord, Recorded))

GPUCC_NODE(EventWaitNode, EventWaitNodeSetEvent, (cudaEvent_t Awaited),
           makeNode<EventCommand>(cudaGraphNodeTypeWaitEvent, Awaited))

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *Result, cudaGraph_t Handle,
                                  const cudaGraphNode_t *After, size_t Count) {
  return addToGraph(Result, Handle, After, Count, [] { return Node(); });
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *Result,
                                       cudaGraph_t Handle,
                                       const cudaGraphNode_t *After,
                                       size_t Count, cudaGraph_t Child) {
  return addToGraph(Result, Handle, After, Count, [&] {
    return childNode({Child, cudaGraphChildGraphOwnershipClone});
  });
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *Result,
                                     cudaGraph_t Handle,
                                     const cudaGraphNode_t *After, size_t Count,
                                     cudaMemAllocNodeParams *Wanted) {
  return addToGraph(Result, Handle, After, Count, [&] {
    return allocationNode(required(Wanted), required(Wanted).dptr);
  });
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *Result, cudaGraph_t Handle,
                                    const cudaGraphNode_t *After, size_t Count,
                                    void *Address) {
  return addToGraph(Result, Handle, After, Count,
                    [&] { return freeNode(Address); });
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t *Result, cudaGraph_t Handle,
                             const cudaGraphNode_t *After,
                             const cudaGraphEdgeData *Data, size_t Count,
                             cudaGraphNodeParams *Wanted) {
  return addToGraph(
      Result, Handle, After, Count,
      [&] {
        require(required(Wanted).type != cudaGraphNodeTypeGraph ||
                Wanted->graph.graph != Handle);
        Node Made = anyNode(*Wanted);
        // The list keeps its address when the node moves into the graph.
        if (Made.Type == cudaGraphNodeTypeConditional)
          Wanted->conditional.phGraph_out = Made.Bodies.data();
        return Made;
      },
      Data);
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t Handle,
                                   cudaGraphNodeParams *Wanted) {
  return apiCall([&] {
    Node &Changed = nodeOfType(Handle, required(Wanted).type);
    Node Model = changeableNode(*Wanted);
    if (Model.Bodies.empty()) {
      change(Changed, std::move(Model));
      return;
    }
    Model.Bodies.front()->IsNested = true;
    destroyGraph(*std::exchange(Changed.Bodies.front(), Model.Bodies.front()));
  });
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t Exec,
                                       cudaGraphNode_t Handle,
                                       cudaGraphNodeParams *Wanted) {
  return apiCall([&] {
    changeInExecutable(Exec, Handle,
                       [&] { return changeableNode(required(Wanted)); });
  });
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t Exec,
                                                 cudaGraphNode_t Handle,
                                                 cudaGraph_t Child) {
  return apiCall([&] {
    changeInExecutable(Exec, Handle, [&] {
      return childNode({Child, cudaGraphChildGraphOwnershipClone});
    });
  });
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t Handle,
                                         cudaKernelNodeParams *Result) {
  return apiCall([&] {
    required(Result) =
        actionOf<KernelCommand>(Handle, cudaGraphNodeTypeKernel).parameters();
  });
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t Handle,
                                         cudaMemcpy3DParms *Result) {
  return apiCall([&] {
    required(Result) =
        actionOf<CopyCommand>(Handle, cudaGraphNodeTypeMemcpy).parameters();
  });
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t Handle,
                                         cudaMemsetParams *Result) {
  return apiCall([&] {
    required(Result) =
        actionOf<FillCommand>(Handle, cudaGraphNodeTypeMemset).parameters();
  });
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t Handle,
                                       cudaHostNodeParams *Result) {
  return apiCall([&] {
    required(Result) =
        actionOf<HostCommand>(Handle, cudaGraphNodeTypeHost).parameters();
  });
}

cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t Handle,
                                             cudaEvent_t *Result) {
  return apiCall([&] {
    required(Result) =
        actionOf<EventCommand>(Handle, cudaGraphNodeTypeEventRecord).event();
  });
}

cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t Handle,
                                           cudaEvent_t *Result) {
  return apiCall([&] {
    required(Result) =
        actionOf<EventCommand>(Handle, cudaGraphNodeTypeWaitEvent).event();
  });
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t Handle,
                                           cudaMemAllocNodeParams *Result) {
  return apiCall([&] {
    required(Result) =
        actionOf<GraphMemoryCommand>(Handle, cudaGraphNodeTypeMemAlloc)
            .memory()
            .parameters();
  });
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t Handle,
                                          void *Result) {
  return apiCall([&] {
    required(static_cast<void **>(Result)) =
        actionOf<GraphMemoryCommand>(Handle, cudaGraphNodeTypeMemFree)
            .memory()
            .parameters()
            .dptr;
  });
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t Handle,
                                            cudaGraph_t *Result) {
  return apiCall([&] {
    required(Result) =
        nodeOfType(Handle, cudaGraphNodeTypeGraph).Bodies.front();
  });
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t Handle,
                                            cudaLaunchAttributeID Id,
                                            cudaLaunchAttributeValue *Value) {
  return apiCall([&] {
    requireNodeAttribute(Id);
    required(Value) =
        nodeOfType(Handle, cudaGraphNodeTypeKernel).Attributes[Id];
    if (Id == cudaLaunchAttributeCooperative)
      Value->cooperative = launchOf(*Handle)->isCooperative();
    if (auto [X, Y, Z] = launchOf(*Handle)->wantedCluster();
        Id == cudaLaunchAttributeClusterDimension)
      Value->clusterDim = {X, Y, Z};
  });
}

cudaError_t
cudaGraphKernelNodeSetAttribute(cudaGraphNode_t Handle,
                                cudaLaunchAttributeID Id,
                                const cudaLaunchAttributeValue *Value) {
  return apiCall([&] {
    Node &Changed = nodeOfType(Handle, cudaGraphNodeTypeKernel);
    requireNodeAttribute(Id);
    requireSupported(Id, required(Value));
    if (Id == cudaLaunchAttributeCooperative)
      setGrouping(Changed, Value->cooperative,
                  launchOf(Changed)->wantedCluster());
    if (Id == cudaLaunchAttributeClusterDimension)
      setGrouping(Changed, launchOf(Changed)->isCooperative(),
                  clusterDimOf(*Value));
    Changed.Attributes[Id] = *Value;
  });
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t To,
                                              cudaGraphNode_t From) {
  return apiCall([&] {
    nodeOfType(To, cudaGraphNodeTypeKernel).Attributes =
        nodeOfType(From, cudaGraphNodeTypeKernel).Attributes;
    copyGrouping(*To, *From);
  });
}
}

} // namespace gpucc::runtime
