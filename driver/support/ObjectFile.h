// Reads just enough of ELF files and archives to tell what made them.
#ifndef GPUCC_DRIVER_SUPPORT_OBJECTFILE_H
#define GPUCC_DRIVER_SUPPORT_OBJECTFILE_H

#include <functional>
#include <string>
#include <string_view>

namespace gpucc::driver {

/// The string tables of one ELF file.
struct ObjectNames {
  std::string_view Sections;
  std::string_view Symbols;

  bool hasSection(std::string_view Name) const;
  bool hasSymbolStarting(std::string_view Prefix) const;
};

/// Calls Visit for a relocatable object, or for each one in an archive. Skips
/// everything else, damaged files included: the linker reports those better.
void forEachObject(const std::string &Path,
                   const std::function<void(const ObjectNames &)> &Visit);

} // namespace gpucc::driver

#endif
