// The functions that the libraries export.
//
// A process may hold several copies of the runtime: its executable and each of
// its shared libraries can link one statically. To give them one state, every
// exported function jumps through a slot, and each copy points its slots at the
// copy that was loaded first. A copy announces itself with an ELF note.
//
// EntryPoints.def is generated. It lists the runtime's C functions, sorted;
// their definitions have been renamed to NAME.local.
#include "EntryPoints.h"
#include "Imports.h"
#include "Notes.h"
#include "VendorLibraries.h"

#include "gpucc/dual_abi.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>

using namespace gpucc::runtime;

namespace {

struct TableNote : Note {
  uint32_t Count;
};

struct RuntimeCopy {
  const char *File = nullptr;
  const EntryPoint *Begin = nullptr, *End = nullptr;
};

} // namespace

asm(GPUCC_ENTRY_POINT_MACRO R"(
  .pushsection .data.gpucc_entry_points, "aw"
  .balign 16
gpucc.entry_points:
)"
#ifdef GPUCC_STATIC_RUNTIME
// Protected, so that no call reaches a copy that has yet to bind its slots.
#define GPUCC_ENTRY_POINT(Name, Binding)                                       \
  "entry_point " #Name ", " #Binding ", " #Name ".local\n.protected " #Name "\n"
#else
#define GPUCC_ENTRY_POINT(Name, Binding)                                       \
  "entry_point " #Name ", globl, " #Name ".local\n"
#endif
#include "EntryPoints.def"
                            R"(
gpucc.entry_points_end:
  .popsection

  .pushsection .note.gpucc, "a", @note
  .balign 4
  .long 8, 8, 1
  .ascii "gpucc.rt"
  .long gpucc.entry_points - .
  .long (gpucc.entry_points_end - gpucc.entry_points) / 16
  .popsection
)");

extern "C" [[gnu::visibility("hidden")]] EntryPoint
    OwnBegin[] asm("gpucc.entry_points");
extern "C" [[gnu::visibility("hidden")]] EntryPoint
    OwnEnd[] asm("gpucc.entry_points_end");

std::span<EntryPoint> gpucc::runtime::entryPoints() {
  return {OwnBegin, OwnEnd};
}

void *gpucc::runtime::findEntryPoint(const char *Symbol) {
  for (const EntryPoint *Each = OwnBegin; Each != OwnEnd; ++Each)
    if (std::strcmp(Each->Name, Symbol) == 0)
      return Each->Target;
  return nullptr;
}

static void reportMissingFunction() {
  std::fputs(
      "gpucc: error: a library calls a function that the older runtime in this "
      "program lacks; link the program again with the newer gpucc\n",
      stderr);
  std::abort();
}

/// For a function that the first copy lacks. The math libraries and NVML are
/// upgraded under programs that hold an older runtime, which then objects to no
/// pointer and starts at any call.
static void *standInFor(const char *Name) {
  if (std::strcmp(Name, "__gpucc_only_look") == 0)
    return reinterpret_cast<void *>(+[] {});
  if (std::strcmp(Name, "__gpucc_objection_to") != 0)
    return reinterpret_cast<void *>(reportMissingFunction);
  return reinterpret_cast<void *>(
      +[](const void *, int) -> const char * { return nullptr; });
}

static void bindToFirstCopy() {
  RuntimeCopy First;
  if (!findNote(RuntimeNoteOwner, [&](const Note &Found, const char *File) {
        const auto *Table = Found.target<EntryPoint>();
        First = {File, Table,
                 Table + static_cast<const TableNote &>(Found).Count};
        return true;
      }))
    return;
  // Its threads and its state must survive dlclose.
  if (*First.File)
    dlopen(First.File, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  if (First.Begin == OwnBegin)
    return warnOfVendorLibraries(First.File);
  for (EntryPoint *Each = OwnBegin; Each != OwnEnd; ++Each) {
    while (First.Begin != First.End &&
           std::strcmp(First.Begin->Name, Each->Name) < 0)
      ++First.Begin;
    bool IsThere = First.Begin != First.End &&
                   std::strcmp(First.Begin->Name, Each->Name) == 0;
    Each->Target = IsThere ? First.Begin->Target : standInFor(Each->Name);
  }
}

void gpucc::runtime::bindEntryPoints() {
#ifdef GPUCC_STATIC_RUNTIME
  bindImports();
#endif
  bindToFirstCopy();
}

// Before any constructor that could call the runtime, whatever its priority.
[[gnu::used, gnu::section(".init_array.00000")]] static void (*BindFirst)() =
#ifdef GPUCC_DUAL_RUNTIME
    __gpucc_dual_start;
#else
    bindEntryPoints;
#endif
