// The file system.
#ifndef GPUCC_DRIVER_SUPPORT_FILES_H
#define GPUCC_DRIVER_SUPPORT_FILES_H

#include "support/Paths.h"
#include "support/Text.h"

namespace gpucc::driver {

/// Absolute, with links resolved; empty if Path does not exist.
std::string realPath(const std::string &Path);

bool exists(const std::string &Path);
bool isFolder(const std::string &Path);
bool isRegularFile(const std::string &Path);
bool isProgram(const std::string &Path);
bool isSameFile(const std::string &First, const std::string &Second);
/// Sorted; empty if the folder cannot be read.
Words namesIn(const std::string &Folder);

/// At most the first Limit bytes. On failure errno says why.
std::optional<std::string> readFile(const std::string &Path, size_t Limit);
/// Spares devices such as /dev/null.
void removeRegularFile(const std::string &Path);
void removeTree(const std::string &Folder);

/// A read-only view of a whole regular file; empty if there is none.
class MappedFile {
public:
  explicit MappedFile(const std::string &Path);
  MappedFile(const MappedFile &) = delete;
  MappedFile &operator=(const MappedFile &) = delete;
  ~MappedFile();

  std::string_view bytes() const { return {static_cast<char *>(Start), Size}; }

private:
  void *Start = nullptr;
  size_t Size = 0;
};

} // namespace gpucc::driver

#endif
