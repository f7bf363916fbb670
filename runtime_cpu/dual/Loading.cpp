#include "dual/Loading.h"

#include "dual/Records.h"
#include "link/Imports.h"

#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

namespace gpucc::dual {

static void *loadFromMemory(const EmbeddedFile &File) {
  // It stays open, since the loader knows a library by its path. A debugger
  // would take /proc/self for itself.
  const int Descriptor = memfd_create(NvidiaRuntimeFile, MFD_CLOEXEC);
  char Folder[PATH_MAX], Path[2 * PATH_MAX];
  if (write(Descriptor, &File + 1, File.Bytes) != ssize_t(File.Bytes) ||
      !realpath("/proc/self/fd", Folder))
    return nullptr;
  std::snprintf(Path, sizeof Path, "%s/%d", Folder, Descriptor);
  return dlopen(Path, RTLD_LAZY);
}

void *loadNvidiaRuntime() {
  void *Runtime = dlopen(NvidiaRuntimeFile, RTLD_LAZY | RTLD_NOLOAD);
  if (const Half *Holder = findRecord<Half>(
          NoteType::Half, [](const Half &Each) { return Each.Runtime; });
      Holder && !Runtime)
    Runtime = loadFromMemory(*Holder->Runtime);
  return Runtime ? Runtime : dlopen(NvidiaRuntimeFile, RTLD_LAZY);
}

/// A program without a GPU source knows its toolkit only by its run path. That
/// names dual/lib64, because lib64 has libraries under NVIDIA's names.
static void *loadThroughRunPath(const char *File) {
  Dl_info Unused;
  void *Module = nullptr;
  Dl_serinfo Size;
  if (!dladdr1(reinterpret_cast<void *>(loadThroughRunPath), &Unused, &Module,
               RTLD_DL_LINKMAP) ||
      dlinfo(Module, RTLD_DI_SERINFOSIZE, &Size) != 0)
    return nullptr;
  auto *Folders = static_cast<Dl_serinfo *>(alloca(Size.dls_size));
  *Folders = Size;
  dlinfo(Module, RTLD_DI_SERINFO, Folders);
  for (const Dl_serpath &Each :
       std::span(+Folders->dls_serpath, Size.dls_cnt)) {
    char Path[PATH_MAX];
    std::snprintf(Path, sizeof Path, "%s/gpucc-cpu/libgpucc_%s", Each.dls_name,
                  File + std::strlen("lib"));
    if (access(Path, F_OK) == 0)
      return dlopen(Path, RTLD_LAZY);
  }
  return nullptr;
}

void *loadOwnLibrary(const char *File) {
  void *Library = loadThroughRunPath(File);
  return Library ? Library : runtime::openToolkitsCopy(File);
}

static void reportMissingFunction() {
  fail("on the GPU, the program called a function that only gpucc's "
       "libraries have, or loaded code that is built for the CPU alone; "
       "GPUCC_RUN_ON=cpu runs it");
}

void bindTo(std::span<runtime::EntryPoint> Entries, void *First, void *Second) {
  constexpr size_t PrefixLength = sizeof NvccCallPrefix - 1;
  for (auto &[Symbol, Target] : Entries) {
    const char *Name = Symbol;
    if (std::strncmp(Name, NvccCallPrefix, PrefixLength) == 0)
      Name += PrefixLength;
    Target = dlsym(First, Name);
    if (!Target && Second)
      Target = dlsym(Second, Name);
    if (!Target)
      Target = reinterpret_cast<void *>(reportMissingFunction);
  }
}

void fail(const char *Format, ...) {
  std::va_list Arguments;
  va_start(Arguments, Format);
  std::fflush(stdout);
  std::fputs("gpucc: error: ", stderr);
  std::vfprintf(stderr, Format, Arguments);
  std::fputc('\n', stderr);
  va_end(Arguments);
  std::_Exit(EXIT_FAILURE);
}

} // namespace gpucc::dual
