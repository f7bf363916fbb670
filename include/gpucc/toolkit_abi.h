// How a program finds the toolkit folder that compiled it.
#ifndef GPUCC_TOOLKIT_ABI_H
#define GPUCC_TOOLKIT_ABI_H

#include <cstdint>
#include <sys/stat.h>
#include <unistd.h>

namespace gpucc::abi {

/// Each object defines one, as the weak symbol __gpucc_toolkit. Another layout
/// would need another symbol.
struct Toolkit {
  const char *Root;
  uint64_t Owner;
};

/// Whether a file below a recorded folder may be run. On another machine,
/// anyone may own that path.
inline bool isTrusted(const char *Path, uint64_t RecordedOwner) {
  struct stat Facts;
  return stat(Path, &Facts) == 0 && !(Facts.st_mode & S_IWOTH) &&
         (Facts.st_uid == 0 || Facts.st_uid == geteuid() ||
          Facts.st_uid == RecordedOwner);
}

} // namespace gpucc::abi

#endif
