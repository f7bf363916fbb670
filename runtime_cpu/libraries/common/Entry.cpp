#include "common/Entry.h"

#include <cuda_runtime_api.h>
#include <gpucc/library_call.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string_view>

namespace gpucc::libraries {
namespace {

struct Failure {
  int Status;
  const char *UnsupportedFeature = nullptr;
};

/// Below this many operations, waking the workers costs more than it saves.
constexpr Index ParallelThreshold = 1 << 16;

std::atomic<int> RunningWork = 0;
std::atomic<int> ExitStatus = -1;

struct WhileRunning {
  WhileRunning() { ++RunningWork; }
  WhileRunning(const WhileRunning &) = delete;
  ~WhileRunning() { --RunningWork; }
};

/// OpenBLAS's destructor comes after this one. It would free the buffers of a
/// routine that is running, or wait for one that a signal handler has stopped.
[[gnu::destructor]] void endProcessIfRunning() {
  if (ExitStatus < 0 || RunningWork == 0)
    return;
  std::fflush(nullptr);
  std::_Exit(ExitStatus);
}

cudaError_t runWork(void *Payload) {
  WhileRunning Counted;
  try {
    (*static_cast<Work *>(Payload))();
    return cudaSuccess;
  } catch (const Failure &Failed) {
    if (Failed.UnsupportedFeature)
      std::fprintf(stderr, "gpucc: error: %s is not supported on the CPU\n",
                   Failed.UnsupportedFeature);
    return cudaErrorLaunchFailure;
  } catch (const std::exception &) {
    return cudaErrorLaunchOutOfResources;
  }
}

} // namespace

void fail(int Status) { throw Failure{Status}; }

void unsupported(const char *Feature) {
  throw Failure{Statuses.NotSupported, Feature};
}

int runEntry(const char *Name, void (*Body)(const void *),
             const void *Context) {
  try {
    Body(Context);
    return 0;
  } catch (const Failure &Failed) {
    if (Failed.UnsupportedFeature)
      std::fprintf(stderr, "gpucc: error: %s: %s is not supported on the CPU\n",
                   Name, Failed.UnsupportedFeature);
    return Failed.Status;
  } catch (const std::exception &) { // Only allocation throws anything else.
    return Statuses.AllocationFailed;
  }
}

void requireDevice(int Status) {
  require(cudaFree(nullptr) == cudaSuccess, Status);
}

static bool isKnownToDevice(const void *Address) {
  cudaPointerAttributes About;
  return cudaPointerGetAttributes(&About, Address) != cudaSuccess ||
         About.type != cudaMemoryTypeUnregistered;
}

void expectOnDevice(const void *Operand, const char *Name,
                    const char *Function) {
  static const char *const Setting = std::getenv("GPUCC_HOST_POINTER_GUARD");
  static std::atomic<bool> IsSilent =
      Setting && std::string_view(Setting) == "0";
  // An empty operand may start at the end of its allocation.
  if (IsSilent || !Operand || isKnownToDevice(Operand) ||
      isKnownToDevice(static_cast<const char *>(Operand) - 1) ||
      IsSilent.exchange(true))
    return;
  std::fprintf(stderr,
               "gpucc: warning: %s: '%s' is not in memory that a GPU can "
               "access. Pass memory from cudaMalloc, cudaMallocManaged or "
               "cudaMallocHost\n",
               Function, Name);
}

int versionPart(libraryPropertyType Part, int Major, int Minor, int Patch) {
  require(isWithin(Part, MAJOR_VERSION, PATCH_LEVEL));
  const int Parts[] = {Major, Minor, Patch};
  return Parts[Part];
}

const StatusText &findStatus(std::span<const StatusText> Table, int Status) {
  return *std::ranges::find(Table.begin(), Table.end() - 1, Status,
                            &StatusText::Status);
}

void enqueue(cudaStream_t Stream, Work Task) {
  [[maybe_unused]] static const int Once =
      on_exit([](int Status, void *) { ExitStatus = Status & 0xff; }, nullptr);
  cudaError_t Error = __gpucc_enqueue_library_call(
      Stream, runWork, new Work(std::move(Task)),
      [](void *Payload) { delete static_cast<Work *>(Payload); });
  require(Error == cudaSuccess, Statuses.ExecutionFailed);
}

void runAndWait(cudaStream_t Stream, const Work &Task) {
  std::exception_ptr Thrown;
  enqueue(Stream, [&] {
    try {
      Task();
    } catch (...) {
      Thrown = std::current_exception();
    }
  });
  // During a capture this fails and discards the graph, with the task in it.
  require(cudaStreamSynchronize(Stream) == cudaSuccess,
          Statuses.ExecutionFailed);
  if (Thrown)
    std::rethrow_exception(Thrown);
}

void deliver(cudaStream_t Stream, bool ToDevice, Work Task) {
  if (ToDevice)
    enqueue(Stream, std::move(Task));
  else
    runAndWait(Stream, Task);
}

void parallelFor(Index Count, Index CostOfEach, const RangeWork &Body) {
  if (Count <= 0)
    return;
  if (Count == 1 || CostOfEach < ParallelThreshold / Count)
    return Body(0, Count);
  struct Loop {
    const RangeWork &Body;
    std::atomic<bool> Failed = false;
    std::exception_ptr Thrown = nullptr;
  } Shared{Body};
  auto RunRange = [](size_t Begin, size_t End, void *Context) {
    auto &Self = *static_cast<Loop *>(Context);
    try {
      Self.Body(Begin, End);
    } catch (...) {
      if (!Self.Failed.exchange(true))
        Self.Thrown = std::current_exception();
    }
  };
  __gpucc_parallel_for(Count, RunRange, &Shared);
  if (Shared.Thrown)
    std::rethrow_exception(Shared.Thrown);
}

} // namespace gpucc::libraries
