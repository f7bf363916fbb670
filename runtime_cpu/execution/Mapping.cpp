#include "Mapping.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>

namespace gpucc::runtime {

Mapping::Mapping(size_t Bytes) : Bytes(Bytes) {
  void *Mapped = mmap(nullptr, Bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Mapped == MAP_FAILED) {
    std::fprintf(stderr,
                 "gpucc: error: cannot reserve %zu bytes to run a kernel: %s\n",
                 Bytes, std::strerror(errno));
    std::abort();
  }
  // A huge page would turn each touch of a sparse mapping into megabytes.
  madvise(Mapped, Bytes, MADV_NOHUGEPAGE);
  Begin = static_cast<char *>(Mapped);
}

Mapping::~Mapping() {
  if (Begin)
    munmap(Begin, Bytes);
}

} // namespace gpucc::runtime
