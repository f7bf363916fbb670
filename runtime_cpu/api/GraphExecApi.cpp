// Instantiating, launching and updating graphs; the objects that they keep.
#include "api/Entry.h"
#include "graphs/Executable.h"
#include "streams/Capture.h"
#include "streams/HostCommand.h"
#include "support/Immortal.h"
#include "texture/References.h"

#include <algorithm>
#include <set>

using namespace gpucc::runtime;

/// The program's references and those of graphs all count on one shared_ptr.
struct CUuserObject_st : std::enable_shared_from_this<CUuserObject_st> {
  static auto &all() { return immortal<std::set<const CUuserObject_st *>>(); }

  explicit CUuserObject_st(cudaHostNodeParams Destructor)
      : Destructor(Destructor) {
    all().insert(this);
  }

  ~CUuserObject_st() {
    all().erase(this);
    // The program's code cannot run here, under the runtime's lock.
    submit(*std::make_shared<Queue>(),
           std::make_shared<HostCommand>(Destructor));
  }

  cudaHostNodeParams Destructor;
  uint64_t ProgramReferences = 0;
  std::shared_ptr<CUuserObject_st> HeldByProgram;
};

namespace gpucc::runtime {

static std::shared_ptr<CUuserObject_st> findUserObject(cudaUserObject_t Handle,
                                                       unsigned References) {
  require(CUuserObject_st::all().contains(Handle) && References > 0 &&
          References <= INT_MAX);
  return Handle->shared_from_this();
}

static void changeReferences(const std::shared_ptr<CUuserObject_st> &Object,
                             int64_t Change) {
  require(int64_t(Object->ProgramReferences) + Change >= 0);
  Object->ProgramReferences += Change;
  Object->HeldByProgram = Object->ProgramReferences > 0 ? Object : nullptr;
}

static void instantiate(cudaGraphExec_t *Result, cudaGraph_t Handle,
                        cudaGraphInstantiateParams &Parameters) {
  Parameters.errNode_out = nullptr;
  Parameters.result_out = cudaGraphInstantiateError;
  Graph &Source = Graphs::get(Handle);
  require(Result != nullptr);
  if (Parameters.flags & cudaGraphInstantiateFlagDeviceLaunch)
    refuse("launching graphs from kernels");
  requireFlags(Parameters.flags, cudaGraphInstantiateFlagAutoFreeOnLaunch |
                                     cudaGraphInstantiateFlagUpload |
                                     cudaGraphInstantiateFlagUseNodePriority);
  require(Source.Instance.expired() || !isUnique(Source),
          cudaErrorNotSupported);

  Parameters.result_out = cudaGraphInstantiateConditionalHandleUnused;
  require(std::ranges::all_of(Source.Conditions,
                              [](const auto &Each) { return Each->HasNode; }));

  Parameters.result_out = cudaGraphInstantiateNodeOperationNotSupported;
  findNode(Source, [&](const Node &Outer) {
    if (Outer.Type == cudaGraphNodeTypeConditional)
      for (const Graph *Body : Outer.Bodies) {
        Parameters.errNode_out = findNode(*Body, [](const Node &Each) {
          return Each.Action && !isDeviceWork(Each);
        });
        require(!Parameters.errNode_out);
      }
    return false;
  });

  Parameters.result_out = cudaGraphInstantiateInvalidStructure;
  auto Made = std::make_shared<Executable>(
      Source, Parameters.flags & ~cudaGraphInstantiateFlagUpload);
  Source.Instance = Made;
  *Result = Executables::add(std::move(Made));
  Parameters.result_out = cudaGraphInstantiateSuccess;
}

static bool &enabledState(cudaGraphExec_t Exec, cudaGraphNode_t Handle) {
  Node &Found = Executables::get(Exec).counterpart(Nodes::get(Handle));
  require(isDeviceWork(Found));
  return Found.IsEnabled;
}

extern "C" {

cudaError_t
cudaGraphInstantiateWithParams(cudaGraphExec_t *Result, cudaGraph_t Handle,
                               cudaGraphInstantiateParams *Parameters) {
  return apiCall([&] { instantiate(Result, Handle, required(Parameters)); });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *Result,
                                          cudaGraph_t Handle,
                                          unsigned long long Flags) {
  cudaGraphInstantiateParams Parameters = {Flags, nullptr, nullptr,
                                           cudaGraphInstantiateSuccess};
  return cudaGraphInstantiateWithParams(Result, Handle, &Parameters);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *Result, cudaGraph_t Handle,
                                 unsigned long long Flags) {
  return cudaGraphInstantiateWithFlags(Result, Handle, Flags);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t Exec) {
  return apiCall([&] { Executables::remove(Exec); });
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t Exec,
                                  unsigned long long *Flags) {
  return apiCall([&] { required(Flags) = Executables::get(Exec).flags(); });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t Exec, cudaStream_t Handle) {
  return apiCall([&] {
    // It is already where it will run.
    Executables::get(Exec);
    useStream(Handle);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t Exec, cudaStream_t Handle) {
  return apiCall([&] {
    refreshTextureReferences();
    Stream &In = useStream(Handle);
    forbidIfCapturing(In);
    Executables::get(Exec).launch(In);
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t Exec, cudaGraph_t Model,
                                cudaGraphExecUpdateResultInfo *Outcome) {
  return apiCall([&] {
    required(Outcome) = {cudaGraphExecUpdateError, nullptr, nullptr};
    *Outcome = Executables::get(Exec).update(Graphs::get(Model));
    require(Outcome->result == cudaGraphExecUpdateSuccess,
            cudaErrorGraphExecUpdateFailure);
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t Exec,
                                    cudaGraphNode_t Handle,
                                    unsigned IsEnabled) {
  return apiCall([&] { enabledState(Exec, Handle) = IsEnabled; });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t Exec,
                                    cudaGraphNode_t Handle,
                                    unsigned *IsEnabled) {
  return apiCall([&] { required(IsEnabled) = enabledState(Exec, Handle); });
}

cudaError_t cudaUserObjectCreate(cudaUserObject_t *Result, void *Pointer,
                                 cudaHostFn_t Destroy, unsigned References,
                                 unsigned Flags) {
  return apiCall([&] {
    require(Result && Destroy && References > 0 && References <= INT_MAX &&
            Flags == cudaUserObjectNoDestructorSync);
    auto Made =
        std::make_shared<CUuserObject_st>(cudaHostNodeParams{Destroy, Pointer});
    changeReferences(Made, References);
    *Result = Made.get();
  });
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t Handle, unsigned References) {
  return apiCall([&] {
    changeReferences(findUserObject(Handle, References), References);
  });
}

cudaError_t cudaUserObjectRelease(cudaUserObject_t Handle,
                                  unsigned References) {
  return apiCall([&] {
    changeReferences(findUserObject(Handle, References), -int64_t(References));
  });
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t Keeper,
                                      cudaUserObject_t Handle,
                                      unsigned References, unsigned Flags) {
  return apiCall([&] {
    requireFlags(Flags, cudaGraphUserObjectMove);
    auto &Kept = Graphs::get(Keeper).UserObjects;
    auto Object = findUserObject(Handle, References);
    changeReferences(Object, Flags ? -int64_t(References) : 0);
    Kept.insert(Kept.end(), References, Object);
  });
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t Keeper,
                                       cudaUserObject_t Handle,
                                       unsigned References) {
  return apiCall([&] {
    auto &Kept = Graphs::get(Keeper).UserObjects;
    auto Object = findUserObject(Handle, References);
    require(std::ranges::count(Kept, Object) >= References);
    for (unsigned Released = 0; Released < References; ++Released)
      Kept.erase(std::ranges::find(Kept, Object));
  });
}
}

} // namespace gpucc::runtime
