#include "common/Entry.h"
#include "common/Log.h"

#include <cuda_runtime_api.h>
#include <gpucc/library_call.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <pthread.h>
#include <shared_mutex>
#include <thread>
#include <vector>

namespace gpucc::libraries {
namespace {

struct Failure {
  int Status;
  const char *UnsupportedFeature = nullptr;

  void nameFeature(const char *Function) const {
    std::fprintf(stderr, "gpucc: error: %s: %s is not supported on the CPU\n",
                 Function, UnsupportedFeature);
  }
};

/// Below this many operations, waking the workers costs more than it saves.
constexpr Index ParallelThreshold = 1 << 16;

std::atomic<int> RunningWork = 0;
std::atomic<int> ExitStatus = -1;

constinit std::shared_mutex AgainstForks;

struct WhileRunning {
  WhileRunning() { ++RunningWork; }
  WhileRunning(const WhileRunning &) = delete;
  ~WhileRunning() { --RunningWork; }

  std::shared_lock<std::shared_mutex> Held{AgainstForks};
};

/// Work may run on a thread of the program, or on one that inherited its
/// rounding mode, its traps and its flushing of subnormal numbers.
class DefaultArithmetic {
public:
  DefaultArithmetic() {
    std::fegetenv(&Saved);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultArithmetic(const DefaultArithmetic &) = delete;
  ~DefaultArithmetic() { std::fesetenv(&Saved); }

private:
  std::fenv_t Saved;
};

/// A pointer that is looked at when the work runs: a graph may allocate what it
/// points to, and earlier work may fill a table in.
struct Operand {
  const char *Name;
  const void *Pointer;
  Index TableSize = 0;
  std::function<bool()> IsRead = nullptr;
};

/// The entry point that a thread is in.
struct Call {
  const char *Name;
  int Device = -1;
  std::vector<Operand> Doubtful = {};

  int device() {
    if (Device < 0)
      require(cudaGetDevice(&Device) == cudaSuccess, Statuses.ExecutionFailed);
    return Device;
  }

  /// Says so if a GPU would fault on an operand.
  bool faults() const {
    for (const Operand &Each : Doubtful) {
      if (Each.IsRead && !Each.IsRead())
        continue;
      const char *Reason = objectionTo(Each.Pointer), *Part = "";
      for (Index Entry : {Index(0), Each.TableSize - 1})
        if (!Reason && Each.TableSize > 0) {
          Part = "an entry of ";
          Reason = objectionTo(static_cast<void *const *>(Each.Pointer)[Entry]);
        }
      if (Reason) {
        std::fprintf(stderr, "gpucc: error: %s: %s'%s' points to %s\n", Name,
                     Part, Each.Name, Reason);
        return true;
      }
    }
    return false;
  }

  const char *objectionTo(const void *Pointer) const {
    return Pointer ? __gpucc_objection_to(Pointer, Device) : "nothing";
  }
};

thread_local constinit Call *CurrentCall = nullptr;

struct QueuedWork {
  Call From;
  Work Task;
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
  const auto &[From, Task] = *static_cast<QueuedWork *>(Payload);
  if (From.faults())
    return cudaErrorIllegalAddress;
  WhileRunning Counted;
  DefaultArithmetic Throughout;
  try {
    Task();
    return cudaSuccess;
  } catch (const Failure &Failed) {
    if (Failed.UnsupportedFeature)
      Failed.nameFeature(From.Name);
    else
      std::fprintf(stderr,
                   "gpucc: error: %s: its work has failed with status %d\n",
                   From.Name, Failed.Status);
    return cudaErrorLaunchFailure;
  } catch (const std::exception &Problem) {
    std::fprintf(stderr, "gpucc: error: %s: its work has failed: %s\n",
                 From.Name, Problem.what());
    return cudaErrorLaunchOutOfResources;
  }
}

} // namespace

void fail(int Status) { throw Failure{Status}; }

void unsupported(const char *Feature) {
  throw Failure{Statuses.NotSupported, Feature};
}

void warnOnce(const char *Text) {
  // A library has one such text.
  static constinit std::atomic<const char *> Last = nullptr;
  if (Last.exchange(Text) != Text)
    std::fprintf(stderr, "gpucc: warning: %s\n", Text);
}

static int statusOf(const char *Name, void (*Body)(const void *),
                    const void *Context) {
  try {
    Body(Context);
    return 0;
  } catch (const Failure &Failed) {
    if (Failed.UnsupportedFeature)
      Failed.nameFeature(Name);
    return Failed.Status;
  } catch (const std::exception &) { // Only allocation throws anything else.
    return Statuses.AllocationFailed;
  }
}

int runEntry(const char *Name, void (*Body)(const void *),
             const void *Context) {
  Call This{Name};
  Call *Outer = std::exchange(CurrentCall, &This);
  int Status = statusOf(Name, Body, Context);
  CurrentCall = Outer;
  if (Status != 0)
    lastFailure() = {Name, Status};
  Log::get().record(Name, Status);
  return Status;
}

void requireDevice(int Status) {
  require(cudaFree(nullptr) == cudaSuccess, Status);
}

void expectOnDevice(const void *Operand, const char *Name, bool MayBeNull) {
  CurrentCall->device();
  if ((Operand || !MayBeNull) && CurrentCall->objectionTo(Operand))
    CurrentCall->Doubtful.push_back({Name, Operand});
}

void expectOnDeviceIf(std::function<bool()> IsRead, const void *Operand,
                      const char *Name) {
  CurrentCall->device();
  if (CurrentCall->objectionTo(Operand))
    CurrentCall->Doubtful.push_back({Name, Operand, 0, std::move(IsRead)});
}

void expectTableOnDevice(const void *Table, Index Count, const char *Name) {
  CurrentCall->device();
  CurrentCall->Doubtful.push_back({Name, Table, Count});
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

FailedCall &lastFailure() {
  thread_local constinit FailedCall Last;
  return Last;
}

void enqueueWith(EnqueueCall Enqueue, cudaStream_t Stream, Work Task,
                 int IfRefused) {
  [[maybe_unused]] static const int Once =
      on_exit([](int Status, void *) { ExitStatus = Status & 0xff; }, nullptr);
  cudaError_t Error =
      Enqueue(Stream, runWork, new QueuedWork{*CurrentCall, std::move(Task)},
              [](void *Payload) { delete static_cast<QueuedWork *>(Payload); });
  require(Error == cudaSuccess, IfRefused);
}

void enqueue(cudaStream_t Stream, Work Task, int IfRefused) {
  enqueueWith(__gpucc_enqueue_library_call, Stream, std::move(Task), IfRefused);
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
  cudaError_t Error = cudaStreamSynchronize(Stream);
  require(Error != cudaErrorIllegalAddress, Statuses.Faulted);
  require(Error == cudaSuccess, Statuses.ExecutionFailed);
  if (Thrown)
    std::rethrow_exception(Thrown);
}

void startQuietThread(Work Body) {
  sigset_t All, Before;
  sigfillset(&All);
  pthread_sigmask(SIG_BLOCK, &All, &Before);
  std::thread(std::move(Body)).detach();
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
}

void delayForksDuringWork() {
  // A child can queue no work, so there the lock stays taken.
  [[maybe_unused]] static const int Once = pthread_atfork(
      [] { AgainstForks.lock(); }, [] { AgainstForks.unlock(); }, nullptr);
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
    DefaultArithmetic Throughout;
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
