// Adding nodes to graphs, and reading and changing their parameters.
#include "api/Entry.h"
#include "graphs/Executable.h"
#include "graphs/GraphMemory.h"
#include "graphs/NodeParameters.h"
#include "streams/Event.h"
#include "streams/HostCommand.h"
#include "streams/KernelCommand.h"
#include "streams/Transfer.h"

#include <utility>

namespace gpucc::runtime {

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

static void changeInExecutable(cudaGraphExec_t Exec, cudaGraphNode_t Handle,
                               FunctionRef<Node()> Make) {
  Node &Changed = Executables::get(Exec).counterpart(Nodes::get(Handle));
  changeNode(Changed, Make());
}

static Node &nodeOfType(cudaGraphNode_t Handle, cudaGraphNodeType Type) {
  require(Nodes::get(Handle).Type == Type);
  return *Handle;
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
    return apiCall([&] { changeNode(Nodes::get(Handle), Made); });             \
  }                                                                            \
  cudaError_t cudaGraphExec##Set(cudaGraphExec_t Exec, cudaGraphNode_t Handle, \
                                 GPUCC_SPREAD Parameters) {                    \
    return apiCall(                                                            \
        [&] { changeInExecutable(Exec, Handle, [&] { return Made; }); });      \
  }

/// Defines the call that reads what Member gives of a node's Action.
#define GPUCC_NODE_READER(Name, Type, Kind, Action, Member)                    \
  cudaError_t cudaGraph##Name(cudaGraphNode_t Handle,                          \
                              std::add_pointer_t<Type> Result) {               \
    return apiCall([&] {                                                       \
      required(Result) =                                                       \
          actionOf<Action>(nodeOfType(Handle, cudaGraphNodeType##Kind))        \
              .Member;                                                         \
    });                                                                        \
  }

extern "C" {

GPUCC_NODE(KernelNode, KernelNodeSetParams,
           (const cudaKernelNodeParams *Wanted), kernelNode(required(Wanted)))

GPUCC_NODE(MemcpyNode, MemcpyNodeSetParams, (const cudaMemcpy3DParms *Wanted),
           makeNode<CopyCommand>(required(Wanted)))

GPUCC_NODE(MemcpyNode1D, MemcpyNodeSetParams1D,
           (void *To, const void *From, size_t Bytes, cudaMemcpyKind Kind),
           makeNode<CopyCommand>(linearCopy(To, From, Bytes, Kind)))

GPUCC_NODE(MemcpyNodeToSymbol, MemcpyNodeSetParamsToSymbol,
           (const void *Symbol, const void *From, size_t Bytes, size_t Offset,
            cudaMemcpyKind Kind),
           makeNode<CopyCommand>(copyToSymbol(Symbol, From, Bytes, Offset,
                                              Kind)))

GPUCC_NODE(MemcpyNodeFromSymbol, MemcpyNodeSetParamsFromSymbol,
           (void *To, const void *Symbol, size_t Bytes, size_t Offset,
            cudaMemcpyKind Kind),
           makeNode<CopyCommand>(copyFromSymbol(To, Symbol, Bytes, Offset,
                                                Kind)))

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
      changeNode(Changed, std::move(Model));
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

GPUCC_NODE_READER(KernelNodeGetParams, cudaKernelNodeParams, Kernel,
                  KernelCommand, parameters())
GPUCC_NODE_READER(MemcpyNodeGetParams, cudaMemcpy3DParms, Memcpy, CopyCommand,
                  parameters())
GPUCC_NODE_READER(MemsetNodeGetParams, cudaMemsetParams, Memset, FillCommand,
                  parameters())
GPUCC_NODE_READER(HostNodeGetParams, cudaHostNodeParams, Host, HostCommand,
                  parameters())
GPUCC_NODE_READER(EventRecordNodeGetEvent, cudaEvent_t, EventRecord,
                  EventCommand, event())
GPUCC_NODE_READER(EventWaitNodeGetEvent, cudaEvent_t, WaitEvent, EventCommand,
                  event())
GPUCC_NODE_READER(MemAllocNodeGetParams, cudaMemAllocNodeParams, MemAlloc,
                  GraphMemoryCommand, memory().parameters())

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t Handle,
                                          void *Result) {
  return apiCall([&] {
    required(static_cast<void **>(Result)) =
        actionOf<GraphMemoryCommand>(
            nodeOfType(Handle, cudaGraphNodeTypeMemFree))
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
    required(Value) =
        nodeAttribute(nodeOfType(Handle, cudaGraphNodeTypeKernel), Id);
  });
}

cudaError_t
cudaGraphKernelNodeSetAttribute(cudaGraphNode_t Handle,
                                cudaLaunchAttributeID Id,
                                const cudaLaunchAttributeValue *Value) {
  return apiCall([&] {
    setNodeAttribute(nodeOfType(Handle, cudaGraphNodeTypeKernel), Id,
                     required(Value));
  });
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t To,
                                              cudaGraphNode_t From) {
  return apiCall([&] {
    copyNodeAttributes(nodeOfType(To, cudaGraphNodeTypeKernel),
                       nodeOfType(From, cudaGraphNodeTypeKernel));
  });
}
}

} // namespace gpucc::runtime
