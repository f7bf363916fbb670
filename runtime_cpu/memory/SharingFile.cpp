#include "memory/SharingFile.h"

#include "memory/HostAccessGuard.h"
#include "support/Error.h"
#include "support/Immortal.h"
#include "support/Mapping.h"
#include "support/Message.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <map>
#include <string>
#include <sys/random.h>
#include <unistd.h>

namespace gpucc::runtime {
namespace {

constexpr size_t SlotCount = 1 << 16;
constexpr size_t TableBytes = SlotCount * sizeof(SharingSlot);
constexpr const char *FileName = "gpucc-ipc";
constexpr int Writable = PROT_READ | PROT_WRITE;

void requireSystem(bool Worked, const char *Action) {
  if (Worked)
    return;
  explain("error: cannot %s for sharing between processes: %s", Action,
          std::strerror(errno));
  fail(cudaErrorMapBufferObjectFailed);
}

uintptr_t pageOf(uintptr_t Address) {
  return Address - Address % systemPageBytes();
}
uintptr_t endOfPages(const SharingHandle &Of) {
  return roundUp(Of.Address + Of.Bytes, systemPageBytes());
}

char *mapPages(void *At, size_t Bytes, int Flags, int File, size_t Offset) {
  void *Pages = mmap(At, Bytes, Writable, Flags, File, Offset);
  if (Pages == MAP_FAILED)
    return nullptr;
  pkey_mprotect(Pages, Bytes, Writable, deviceProtectionKey());
  return static_cast<char *>(Pages);
}

SharingSlot *mapTable(int File) {
  void *Table = mmap(nullptr, TableBytes, Writable, MAP_SHARED, File, 0);
  requireSystem(Table != MAP_FAILED, "map a table");
  return static_cast<SharingSlot *>(Table);
}

struct OwnFile {
  int Descriptor = -1;
  SharingSlot *Table = nullptr;
  /// How many shared allocations start or end in each page.
  std::map<uintptr_t, int> Ends;
};

class Offer final : public Share {
public:
  ~Offer() override {
    if (!Slot)
      return;
    Slot->Key = 0;
    if (Handle.Bytes == 0)
      return;
    countEnds(-1);
    // The pages at the ends may hold other allocations, and stay in the file.
    uintptr_t First = roundUp(Handle.Address, systemPageBytes());
    uintptr_t End = pageOf(Handle.Address + Handle.Bytes);
    if (First < End && mapPages(reinterpret_cast<void *>(First), End - First,
                                UnbackedFlags | MAP_FIXED, -1, 0))
      fallocate(Handle.Descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                First, End - First);
  }

  void movePages() {
    const auto &Ends = immortal<OwnFile>().Ends;
    uintptr_t First = pageOf(Handle.Address), End = endOfPages(Handle);
    First += Ends.contains(First) * systemPageBytes();
    End -= Ends.contains(End - systemPageBytes()) * systemPageBytes();
    DeviceAccess Allowed;
    for (uintptr_t At = First; At < End;) {
      ssize_t Written =
          pwrite(Handle.Descriptor, reinterpret_cast<void *>(At), End - At, At);
      requireSystem(Written > 0, "copy memory");
      At += Written;
    }
    requireSystem(First >= End || mapPages(reinterpret_cast<void *>(First),
                                           End - First, MAP_SHARED | MAP_FIXED,
                                           Handle.Descriptor, First),
                  "map memory");
    countEnds(+1);
  }

private:
  void countEnds(int Change) const {
    auto &Ends = immortal<OwnFile>().Ends;
    for (uintptr_t Page :
         {pageOf(Handle.Address), endOfPages(Handle) - systemPageBytes()}) {
      Ends[Page] += Change;
      if (Ends[Page] == 0)
        Ends.erase(Page);
    }
  }
};

struct Opened final : Share {
  ~Opened() override {
    if (Slot)
      munmap(Slot - Handle.Slot, TableBytes);
    if (Data)
      munmap(Data - Handle.Address % systemPageBytes(), mappedBytes());
  }
  size_t mappedBytes() const {
    return endOfPages(Handle) - pageOf(Handle.Address);
  }
};

} // namespace

std::shared_ptr<Share> Share::offer(char *Start, size_t Bytes) {
  auto &Own = immortal<OwnFile>();
  if (!Own.Table) {
    Own.Descriptor = memfd_create(FileName, MFD_CLOEXEC);
    requireSystem(Own.Descriptor >= 0 &&
                      ftruncate(Own.Descriptor, TableBytes) == 0,
                  "create a file");
    Own.Table = mapTable(Own.Descriptor);
  }
  SharingSlot *Free =
      std::find_if(Own.Table, Own.Table + SlotCount,
                   [](const SharingSlot &Each) { return Each.Key == 0; });
  require(Free != Own.Table + SlotCount, cudaErrorMemoryAllocation);
  uint64_t Key = 0;
  requireSystem(getrandom(&Key, sizeof Key, 0) == sizeof Key, "make a key");

  auto Made = std::make_shared<Offer>();
  Made->Handle = {SharingHandle::CurrentVersion,
                  getpid(),
                  Own.Descriptor,
                  uint32_t(Free - Own.Table),
                  Key | 1,
                  reinterpret_cast<uintptr_t>(Start),
                  Bytes};
  if (Bytes != 0)
    Made->movePages();
  Made->Data = Start;
  Made->Slot = Free;
  Free->Recorded = Free->Reached = 0;
  Free->Key = Made->Handle.Key;
  return Made;
}

std::shared_ptr<Share> Share::open(const SharingHandle &Handle) {
  require(Handle.Version == SharingHandle::CurrentVersion &&
          Handle.Slot < SlotCount);
  require(Handle.Process != getpid(), cudaErrorDeviceUninitialized);
  const std::string Path = "/proc/" + std::to_string(Handle.Process) + "/fd/" +
                           std::to_string(Handle.Descriptor);
  // The number may have passed to another process, and its file be any.
  char Target[64] = {};
  if (readlink(Path.c_str(), Target, sizeof Target - 1) < 0)
    requireSystem(errno == ENOENT, "reach the handle's process");
  require(
      std::string_view(Target).starts_with(std::string("/memfd:") + FileName),
      cudaErrorInvalidResourceHandle);
  int File = ::open(Path.c_str(), O_RDWR | O_CLOEXEC);
  requireSystem(File >= 0, "open the handle's file");
  std::unique_ptr<int, void (*)(const int *)> Closes(
      &File, [](const int *Done) { close(*Done); });

  auto Made = std::make_shared<Opened>();
  Made->Handle = Handle;
  Made->Slot = mapTable(File) + Handle.Slot;
  require(!Made->isWithdrawn(), cudaErrorInvalidResourceHandle);
  if (Handle.Bytes != 0) {
    char *Pages = mapPages(nullptr, Made->mappedBytes(), MAP_SHARED, File,
                           pageOf(Handle.Address));
    requireSystem(Pages != nullptr, "map memory");
    Made->Data = Pages + Handle.Address % systemPageBytes();
  }
  return Made;
}

} // namespace gpucc::runtime
