#include "support/Files.h"

#include <algorithm>
#include <fcntl.h>
#include <filesystem>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace gpucc::driver {

std::string realPath(const std::string &Path) {
  std::error_code Ignored;
  return fs::canonical(Path, Ignored);
}

bool exists(const std::string &Path) { return access(Path.c_str(), F_OK) == 0; }

bool isFolder(const std::string &Path) {
  std::error_code Ignored;
  return fs::is_directory(Path, Ignored);
}

bool isRegularFile(const std::string &Path) {
  std::error_code Ignored;
  return fs::is_regular_file(Path, Ignored);
}

bool isProgram(const std::string &Path) {
  return isRegularFile(Path) && access(Path.c_str(), X_OK) == 0;
}

bool isSameFile(const std::string &First, const std::string &Second) {
  std::error_code Ignored;
  return isRegularFile(First) && fs::equivalent(First, Second, Ignored);
}

Words namesIn(const std::string &Folder) {
  Words Names;
  std::error_code Ignored;
  for (const auto &Entry : fs::directory_iterator(Folder, Ignored))
    Names.push_back(Entry.path().filename());
  std::sort(Names.begin(), Names.end());
  return Names;
}

std::optional<std::string> readFile(const std::string &Path, size_t Limit) {
  int File = open(Path.c_str(), O_RDONLY | O_CLOEXEC);
  if (File < 0)
    return std::nullopt;
  std::string Bytes;
  char Chunk[1 << 14];
  ssize_t Count = 0;
  while ((Count = read(File, Chunk,
                       std::min(sizeof Chunk, Limit - Bytes.size()))) > 0)
    Bytes.append(Chunk, Count);
  close(File);
  if (Count < 0)
    return std::nullopt;
  return Bytes;
}

void removeRegularFile(const std::string &Path) {
  // The link itself is examined: /dev/stdout may lead to a regular file.
  std::error_code Ignored;
  if (fs::is_regular_file(fs::symlink_status(Path, Ignored)))
    unlink(Path.c_str());
}

void removeTree(const std::string &Folder) {
  std::error_code Ignored;
  fs::remove_all(Folder, Ignored);
}

MappedFile::MappedFile(const std::string &Path) {
  int File = isRegularFile(Path) ? open(Path.c_str(), O_RDONLY) : -1;
  if (File < 0)
    return;
  struct stat Status = {};
  fstat(File, &Status);
  void *Mapped = mmap(nullptr, Status.st_size, PROT_READ, MAP_PRIVATE, File, 0);
  close(File);
  if (Mapped != MAP_FAILED) {
    Start = Mapped;
    Size = Status.st_size;
  }
}

MappedFile::~MappedFile() {
  if (Start)
    munmap(Start, Size);
}

} // namespace gpucc::driver
