#include "support/Mapping.h"

#include "support/Message.h"

#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <unistd.h>

namespace gpucc::runtime {

size_t systemPageBytes() { return getpagesize(); }

bool isMapped(const void *Start, size_t Bytes) {
  auto Address = reinterpret_cast<uintptr_t>(Start);
  const size_t Offset = Address % systemPageBytes();
  // This form of the call only looks.
  return msync(reinterpret_cast<void *>(Address - Offset), Offset + Bytes,
               MS_ASYNC) == 0;
}

// Probing the pages instead would bring each of them into memory.
bool mayAccess(const void *Start, size_t Bytes, bool Writes) {
  if (!isMapped(Start, Bytes))
    return false;
  const auto First = reinterpret_cast<uintptr_t>(Start);
  const std::unique_ptr<std::FILE, int (*)(std::FILE *)> Mappings(
      std::fopen("/proc/self/maps", "re"), std::fclose);
  uintptr_t End = 0;
  char Rights[5];
  while (Mappings && End < First + Bytes &&
         // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
         std::fscanf(Mappings.get(), "%*x-%lx %4s%*[^\n]", &End, Rights) == 2)
    if (End > First && Rights[Writes] == '-')
      return false;
  return true;
}

Mapping::Mapping(size_t Bytes) : Bytes(Bytes) {
  void *Mapped =
      mmap(nullptr, Bytes, PROT_READ | PROT_WRITE, UnbackedFlags, -1, 0);
  if (Mapped == MAP_FAILED) {
    explain("error: cannot reserve %zu bytes to run a kernel: %s", Bytes,
            std::strerror(errno));
    std::abort();
  }
  // A huge page would turn each touch of a sparse mapping into megabytes.
  madvise(Mapped, Bytes, MADV_NOHUGEPAGE);
  Begin = static_cast<char *>(Mapped);
}

/// Each costs two of the 65,530 mappings that Linux grants a process by
/// default.
static constinit std::atomic<int> SpareGuards = 4096;

void Mapping::guardEnd(size_t GuardBytes) {
  IsGuarded = SpareGuards > 0 &&
              mprotect(end() - GuardBytes, GuardBytes, PROT_NONE) == 0;
  SpareGuards -= IsGuarded;
}

Mapping::~Mapping() {
  if (Begin)
    munmap(Begin, Bytes);
  if (IsGuarded)
    ++SpareGuards;
}

} // namespace gpucc::runtime
