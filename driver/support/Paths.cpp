#include "support/Paths.h"

#include <filesystem>

namespace fs = std::filesystem;

namespace gpucc::driver {

std::string fileName(const std::string &Path) {
  return fs::path(Path).filename();
}

std::string parentOf(const std::string &Path) {
  return fs::path(Path).parent_path();
}

std::string suffixOf(const std::string &Path) {
  return fs::path(Path).extension();
}

std::string withoutSuffix(const std::string &Path) {
  return fs::path(Path).replace_extension();
}

std::string stemOf(const std::string &Path) { return fs::path(Path).stem(); }

std::string pathIn(const std::string &Folder, const std::string &Name) {
  return fs::path(Folder) / Name;
}

} // namespace gpucc::driver
