#include "support/Threads.h"

#include "support/Message.h"

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <memory>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utility>
#include <vector>

namespace gpucc::runtime {

static cpu_set_t ProcessorsAtLoad;

static const cpu_set_t *recordedProcessors() { return &ProcessorsAtLoad; }

// GCC's OpenMP binds the main thread in a constructor, which runs before ours.
// Only the resolver of an indirect function runs earlier. It can call nothing.
extern "C" [[gnu::visibility("hidden"),
             gnu::no_sanitize("address", "thread", "undefined")]] auto *
gpuccRecordProcessors() {
#ifdef __aarch64__
  register long Number asm("x8") = SYS_sched_getaffinity;
  register long Process asm("x0") = 0;
  register size_t Bytes asm("x1") = sizeof ProcessorsAtLoad;
  register cpu_set_t *Into asm("x2") = &ProcessorsAtLoad;
  asm volatile("svc 0"
               : "+r"(Process)
               : "r"(Number), "r"(Bytes), "r"(Into)
               : "memory");
#else
  long Result = SYS_sched_getaffinity;
  asm volatile("syscall"
               : "+a"(Result)
               : "D"(0L), "S"(sizeof ProcessorsAtLoad), "d"(&ProcessorsAtLoad)
               : "rcx", "r11", "memory");
#endif
  return &recordedProcessors;
}

[[gnu::visibility("hidden"),
  gnu::ifunc("gpuccRecordProcessors")]] const cpu_set_t *
processorsAtLoad();

/// For a runtime that a plugin brings in after OpenMP has bound the thread. It
/// runs at load, since a call must not wait for the loader's lock.
[[gnu::constructor(101)]] static void addOpenMpPlaces() {
  void *Library = dlopen("libgomp.so.1", RTLD_LAZY | RTLD_NOLOAD);
  if (!Library) {
    dlerror();
    return;
  }
  auto *Places =
      reinterpret_cast<int (*)()>(dlsym(Library, "omp_get_num_places"));
  auto *Size =
      reinterpret_cast<int (*)(int)>(dlsym(Library, "omp_get_place_num_procs"));
  auto *List = reinterpret_cast<void (*)(int, int *)>(
      dlsym(Library, "omp_get_place_proc_ids"));
  for (int Place = 0; Places && Place < Places(); ++Place) {
    std::vector<int> Members(Size(Place));
    List(Place, Members.data());
    for (int Each : Members)
      CPU_SET(Each, &ProcessorsAtLoad);
  }
  dlclose(Library);
}

const cpu_set_t &processorsOfProcess() {
  static const cpu_set_t Found = [] {
    cpu_set_t All = {};
    sched_getaffinity(getpid(), sizeof All, &All);
    CPU_OR(&All, &All, processorsAtLoad());
    return All;
  }();
  return Found;
}

/// All but those that a thread brings on itself, and the profiler's.
static sigset_t signalsOfProgram() {
  sigset_t Signals;
  sigfillset(&Signals);
  for (int Own : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGSYS,
                  SIGPIPE, SIGXFSZ, SIGPROF})
    sigdelset(&Signals, Own);
  return Signals;
}

SignalsBlocked::SignalsBlocked() {
  sigset_t Blocked = signalsOfProgram();
  pthread_sigmask(SIG_BLOCK, &Blocked, &Before);
}

SignalsBlocked::~SignalsBlocked() {
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
}

void startThread(std::function<void()> Body) {
  using Task = std::function<void()>;
  auto Main = [](void *Function) -> void * {
    pthread_setname_np(pthread_self(), "gpucc");
    (*std::unique_ptr<Task>(static_cast<Task *>(Function)))();
    return nullptr;
  };
  // The thread inherits exactly this mask, whatever the program has blocked.
  sigset_t Blocked = signalsOfProgram(), Before;
  pthread_sigmask(SIG_SETMASK, &Blocked, &Before);
  pthread_t Thread;
  int Error = pthread_create(&Thread, nullptr, Main, new Task(std::move(Body)));
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
  if (Error) {
    explain("error: cannot start a thread: %s", std::strerror(Error));
    std::abort();
  }
  pthread_setaffinity_np(Thread, sizeof(cpu_set_t), &processorsOfProcess());
  pthread_detach(Thread);
}

void adoptThread() {
  static thread_local constinit bool IsAdopted = false;
  if (std::exchange(IsAdopted, true))
    return;
  sigset_t Blocked = signalsOfProgram();
  pthread_sigmask(SIG_SETMASK, &Blocked, nullptr);
  sched_setaffinity(0, sizeof(cpu_set_t), &processorsOfProcess());
}

MainThreadUnbound::MainThreadUnbound() {
  sched_getaffinity(getpid(), sizeof Before, &Before);
  if (!CPU_EQUAL(&Before, &processorsOfProcess()))
    sched_setaffinity(getpid(), sizeof(cpu_set_t), &processorsOfProcess());
}

MainThreadUnbound::~MainThreadUnbound() {
  if (!CPU_EQUAL(&Before, &processorsOfProcess()))
    sched_setaffinity(getpid(), sizeof Before, &Before);
}

} // namespace gpucc::runtime
