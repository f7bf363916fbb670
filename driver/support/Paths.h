// Paths as text. They are kept as the user wrote them, and no file is touched.
#ifndef GPUCC_DRIVER_SUPPORT_PATHS_H
#define GPUCC_DRIVER_SUPPORT_PATHS_H

#include <string>

namespace gpucc::driver {

std::string fileName(const std::string &Path);
std::string parentOf(const std::string &Path);
/// With the dot; empty if there is none.
std::string suffixOf(const std::string &Path);
std::string withoutSuffix(const std::string &Path);
/// The file's name without its folder and suffix.
std::string stemOf(const std::string &Path);
/// Name itself if it is absolute or Folder is empty.
std::string pathIn(const std::string &Folder, const std::string &Name);

} // namespace gpucc::driver

#endif
