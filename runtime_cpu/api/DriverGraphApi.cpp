// The driver API's graph nodes whose parameters differ from the runtime API's.
// Each call goes through the general form, CUgraphNodeParams.
#include "api/Contexts.h"
#include "api/Driver.h"
#include "api/MemoryOperations.h"
#include "graphs/Executable.h"
#include "graphs/NodeParameters.h"

namespace gpucc::runtime {

static CUgraphNodeParams general(const CUDA_KERNEL_NODE_PARAMS &Given) {
  return {CU_GRAPH_NODE_TYPE_KERNEL,
          {},
          {.kernel = twinOf<CUDA_KERNEL_NODE_PARAMS_v3>(Given)},
          0};
}

static CUgraphNodeParams general(const CUDA_MEMCPY3D &Given) {
  return {CU_GRAPH_NODE_TYPE_MEMCPY, {}, {.memcpy = {0, 0, nullptr, Given}}, 0};
}

static CUgraphNodeParams general(const CUDA_MEMSET_NODE_PARAMS &Given) {
  const auto [To, Pitch, Value, Size, Width, Height] = Given;
  return {CU_GRAPH_NODE_TYPE_MEMSET,
          {},
          {.memset = {To, Pitch, Value, Size, Width, Height, nullptr}},
          0};
}

static CUgraphNodeParams general(const CUDA_BATCH_MEM_OP_NODE_PARAMS &Given) {
  return {CU_GRAPH_NODE_TYPE_BATCH_MEM_OP,
          {},
          {.memOp = twinOf<CUDA_BATCH_MEM_OP_NODE_PARAMS_v2>(Given)},
          0};
}

static cudaGraphNodeParams runtimeNodeOf(const CUgraphNodeParams &Given) {
  auto Result = twinOf<cudaGraphNodeParams>(Given);
  if (Given.type == CU_GRAPH_NODE_TYPE_KERNEL && !Given.kernel.func)
    Result.kernel.func = Given.kernel.kern;
  if (Given.type == CU_GRAPH_NODE_TYPE_MEMCPY)
    Result.memcpy = {0, {}, runtimeCopyOf(Given.memcpy.copyParams)};
  return Result;
}

/// The runtime API has no node of memory operations, so OnOperations gets one
/// under the lock. OnOther gets any other kind.
static CUresult
withNode(const CUgraphNodeParams *Wanted,
         FunctionRef<void(Node &)> OnOperations,
         FunctionRef<cudaError_t(cudaGraphNodeParams *)> OnOther,
         const char *Name = __builtin_FUNCTION()) {
  std::optional<cudaGraphNodeParams> Twin;
  const CUresult Result = lockedDriverCall(
      [&] {
        if (required(Wanted).type != CU_GRAPH_NODE_TYPE_BATCH_MEM_OP) {
          Twin.emplace(runtimeNodeOf(*Wanted));
          return;
        }
        Node Made = makeNode<MemoryOperations>(
            twinOf<CUDA_BATCH_MEM_OP_NODE_PARAMS>(Wanted->memOp));
        OnOperations(Made);
      },
      Name);
  return Twin ? driverCall([&] { return OnOther(&*Twin); }) : Result;
}

/// Calls Use with the general form, or with null as it was given.
template <class Parameters>
static CUresult inGeneralForm(const Parameters *Wanted,
                              FunctionRef<CUresult(CUgraphNodeParams *)> Use) {
  if (!Wanted)
    return Use(nullptr);
  CUgraphNodeParams General = general(*Wanted);
  return Use(&General);
}

/// Defines the calls that add one kind of node, and that change it in a graph
/// and in an executable graph. Some take a context, which says nothing here.
#define GPUCC_DRIVER_NODE(Kind, Type, ...)                                     \
  CUresult cuGraphAdd##Kind##Node(                                             \
      CUgraphNode *Result, CUgraph Handle, const CUgraphNode *After,           \
      size_t Count, const Type *Wanted __VA_OPT__(, ) __VA_ARGS__) {           \
    return inGeneralForm(Wanted, [&](CUgraphNodeParams *General) {             \
      return cuGraphAddNode(Result, Handle, After, nullptr, Count, General);   \
    });                                                                        \
  }                                                                            \
  CUresult cuGraph##Kind##NodeSetParams(CUgraphNode Handle,                    \
                                        const Type *Wanted) {                  \
    return inGeneralForm(Wanted, [&](CUgraphNodeParams *General) {             \
      return cuGraphNodeSetParams(Handle, General);                            \
    });                                                                        \
  }                                                                            \
  CUresult cuGraphExec##Kind##NodeSetParams(                                   \
      CUgraphExec Exec, CUgraphNode Handle,                                    \
      const Type *Wanted __VA_OPT__(, ) __VA_ARGS__) {                         \
    return inGeneralForm(Wanted, [&](CUgraphNodeParams *General) {             \
      return cuGraphExecNodeSetParams(Exec, Handle, General);                  \
    });                                                                        \
  }

extern "C" {

CUresult cuGraphAddNode(CUgraphNode *Result, CUgraph Handle,
                        const CUgraphNode *After, const CUgraphEdgeData *Data,
                        size_t Count, CUgraphNodeParams *Wanted) {
  const auto *Edges = twinOf<const cudaGraphEdgeData *>(Data);
  return withNode(
      Wanted,
      [&](Node &Made) {
        require(Result != nullptr);
        requireDependencies(Graphs::get(Handle), {After, Count});
        *Result = &addNode(*Handle, std::move(Made), {After, Count}, Edges);
      },
      [&](cudaGraphNodeParams *Twin) {
        const cudaError_t Error =
            cudaGraphAddNode(Result, Handle, After, Edges, Count, Twin);
        if (Wanted->type == CU_GRAPH_NODE_TYPE_MEM_ALLOC)
          Wanted->alloc.dptr = toAddress(Twin->alloc.dptr);
        if (Wanted->type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
          Wanted->conditional.phGraph_out = Twin->conditional.phGraph_out;
        return Error;
      });
}

CUresult cuGraphNodeSetParams(CUgraphNode Handle, CUgraphNodeParams *Wanted) {
  return withNode(
      Wanted, [&](const Node &Made) { changeNode(Nodes::get(Handle), Made); },
      [&](cudaGraphNodeParams *Twin) {
        return cudaGraphNodeSetParams(Handle, Twin);
      });
}

CUresult cuGraphExecNodeSetParams(CUgraphExec Exec, CUgraphNode Handle,
                                  CUgraphNodeParams *Wanted) {
  return withNode(
      Wanted,
      [&](const Node &Made) {
        changeNode(Executables::get(Exec).counterpart(Nodes::get(Handle)),
                   Made);
      },
      [&](cudaGraphNodeParams *Twin) {
        return cudaGraphExecNodeSetParams(Exec, Handle, Twin);
      });
}

GPUCC_DRIVER_NODE(Kernel, CUDA_KERNEL_NODE_PARAMS)
GPUCC_DRIVER_NODE(Memcpy, CUDA_MEMCPY3D, CUcontext)
GPUCC_DRIVER_NODE(Memset, CUDA_MEMSET_NODE_PARAMS, CUcontext)
GPUCC_DRIVER_NODE(BatchMemOp, CUDA_BATCH_MEM_OP_NODE_PARAMS)

CUresult cuGraphKernelNodeGetParams(CUgraphNode Handle,
                                    CUDA_KERNEL_NODE_PARAMS *Result) {
  return driverCall([&] {
    // The runtime API's members are the first of the driver API's.
    const cudaError_t Error = cudaGraphKernelNodeGetParams(
        Handle, reinterpret_cast<cudaKernelNodeParams *>(Result));
    if (Error == cudaSuccess) {
      Result->kern = reinterpret_cast<CUkernel>(Result->func);
      Result->ctx = activeContext();
    }
    return Error;
  });
}

CUresult cuGraphMemcpyNodeGetParams(CUgraphNode Handle, CUDA_MEMCPY3D *Result) {
  cudaMemcpy3DParms Copy;
  if (CUresult Failed = driverCall(
          [&] { return cudaGraphMemcpyNodeGetParams(Handle, &Copy); }))
    return Failed;
  return lockedDriverCall([&] { required(Result) = driverCopyOf(Copy); });
}

CUresult cuGraphBatchMemOpNodeGetParams(CUgraphNode Handle,
                                        CUDA_BATCH_MEM_OP_NODE_PARAMS *Result) {
  return lockedDriverCall([&] {
    required(Result) = required(dynamic_cast<const MemoryOperations *>(
                                    Nodes::get(Handle).Action.get()))
                           .parameters();
  });
}

CUresult cuGraphConditionalHandleCreate(CUgraphConditionalHandle *Result,
                                        CUgraph Handle, CUcontext In,
                                        unsigned Default, unsigned Flags) {
  if (CUresult Failed = lockedDriverCall([&] { findContext(&required(In)); }))
    return Failed;
  return driverCall([&] {
    return cudaGraphConditionalHandleCreate(
        twinOf<cudaGraphConditionalHandle *>(Result), Handle, Default, Flags);
  });
}
}

} // namespace gpucc::runtime
