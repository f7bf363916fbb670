// Whether the program can run on this machine's GPU. It asks only through
// NVIDIA's documented API.
#include "dual/Choice.h"

#include "dual/Loading.h"
#include "dual/Records.h"

#include "cuda.h"
#include "cuda_runtime_api.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define GPUCC_FUNCTION_OF(Library, Name)                                       \
  reinterpret_cast<decltype(&Name)>(dlsym(Library, #Name))

namespace gpucc::dual {
namespace {

struct Gpu {
  /// Empty if it is usable.
  char Problem[256];
  /// As in sm_90.
  unsigned Capability;
  /// A driver cannot compile the PTX of a later toolkit.
  bool CompilesPtx;
};

/// The first visible device, which is the one that a program gets unasked.
void examineGpu(void *Runtime, Gpu &Found) {
  int Major = 0, Minor = 0, Mode = 0, OfDriver = 0, OfRuntime = 0;
  auto *Get = GPUCC_FUNCTION_OF(Runtime, cudaDeviceGetAttribute);
  if (cudaError_t Error = Get(&Major, cudaDevAttrComputeCapabilityMajor, 0)) {
    std::snprintf(Found.Problem, sizeof Found.Problem, "%s",
                  GPUCC_FUNCTION_OF(Runtime, cudaGetErrorString)(Error));
    return;
  }
  Get(&Minor, cudaDevAttrComputeCapabilityMinor, 0);
  Get(&Mode, cudaDevAttrComputeMode, 0);
  GPUCC_FUNCTION_OF(Runtime, cudaDriverGetVersion)(&OfDriver);
  GPUCC_FUNCTION_OF(Runtime, cudaRuntimeGetVersion)(&OfRuntime);
  Found = Mode == cudaComputeModeProhibited
              ? Gpu{"the GPU's compute mode prohibits its use", 0, false}
              : Gpu{"", unsigned(Major * 10 + Minor), OfDriver >= OfRuntime};
}

/// Once the driver has started, a process can neither use it after a fork nor
/// set CUDA_VISIBLE_DEVICES. So a child asks, unless it is too late for that.
Gpu findGpu(void *Driver, void *Runtime) {
  Gpu Found = {"the driver crashed", 0, false};
  int Count = 0;
  const bool HasStarted = GPUCC_FUNCTION_OF(Driver, cuDeviceGetCount)(&Count) !=
                          CUDA_ERROR_NOT_INITIALIZED;
  void *Page = mmap(nullptr, sizeof Found, PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Page == MAP_FAILED) {
    examineGpu(Runtime, Found);
    return Found;
  }
  Gpu &Answer = *static_cast<Gpu *>(Page);
  Answer = Found;
  const pid_t Child = HasStarted ? -1 : fork();
  if (Child <= 0)
    examineGpu(Runtime, Answer);
  if (Child == 0)
    _exit(0);
  while (Child > 0 && waitpid(Child, nullptr, 0) < 0 && errno == EINTR) {
  }
  Found = Answer;
  munmap(Page, sizeof Found);
  return Found;
}

/// Machine code serves later GPUs of its generation and PTX all later ones, but
/// the suffix "f" limits both to the generation, and "a" to the one GPU.
bool hasCodeFor(const Gpu &Device, const char *Codes) {
  for (const char *Mark; (Mark = std::strchr(Codes, '_'));) {
    char *End = nullptr;
    const unsigned Number = std::strtoul(Mark + 1, &End, 10);
    const bool IsPtx = Mark[-1] != 'm';
    const unsigned Last = *End == 'a'             ? Number
                          : *End == 'f' || !IsPtx ? Number / 10 * 10 + 9
                                                  : ~0U;
    if (Number <= Device.Capability && Device.Capability <= Last &&
        (Device.CompilesPtx || !IsPtx))
      return true;
    Codes = End;
  }
  return false;
}

/// Each module with a runtime for both sides has one note of each kind.
bool hasRuntimeForCpuAlone() {
  unsigned Runtimes = 0;
  runtime::findNote(runtime::RuntimeNoteOwner,
                    [&](const runtime::Note &, const char *) {
                      ++Runtimes;
                      return false;
                    });
  return !libraryNumbered(NoteType::Runtime, Runtimes - 1);
}

/// Null if there is none.
const char *objectionToGpu() {
  void *Driver = dlopen(DriverFile, RTLD_LAZY);
  if (!Driver)
    return dlerror();
  // Under gpucc-run, that driver has brought one.
  if (hasRuntimeForCpuAlone())
    return "part of this process is built for the CPU alone";
  void *Runtime = loadNvidiaRuntime();
  if (!Runtime)
    return dlerror();
  static Gpu Device;
  Device = findGpu(Driver, Runtime);
  if (*Device.Problem)
    return Device.Problem;
  if (const Half *Unfit = findRecord<Half>(NoteType::Half, [](Half &Each) {
        return Each.GpuCodes && !hasCodeFor(Device, Each.GpuCodes);
      })) {
    std::snprintf(Device.Problem, sizeof Device.Problem,
                  "the GPU is an sm_%u, and a source was compiled for %s",
                  Device.Capability, Unfit->GpuCodes);
    return Device.Problem;
  }
  for (unsigned Number = 0;
       const Library *Each = libraryNumbered(NoteType::Library, Number);
       ++Number)
    if (const char *Problem = Each->LoadForGpu())
      return Problem;
  return nullptr;
}

} // namespace

Side chooseSide() {
  const char *Setting = std::getenv("GPUCC_RUN_ON");
  auto Is = [&](const char *Word) { return std::strcmp(Setting, Word) == 0; };
  if (!Setting || !*Setting)
    Setting = "auto";
  if (Is("cpu"))
    return Side::Cpu;
  if (!Is("gpu") && !Is("auto"))
    fail("GPUCC_RUN_ON=%s: expected auto, gpu or cpu", Setting);
  const char *Objection = objectionToGpu();
  if (Objection && Is("gpu"))
    fail("GPUCC_RUN_ON=gpu, but %s", Objection);
  return Objection ? Side::Cpu : Side::Gpu;
}

} // namespace gpucc::dual
