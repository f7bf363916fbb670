// Files of options: nvcc's --options-file and GCC's @file.
#ifndef GPUCC_DRIVER_OPTIONS_OPTIONSFILE_H
#define GPUCC_DRIVER_OPTIONS_OPTIONSFILE_H

#include "options/Quoting.h"

namespace gpucc::driver {

/// Accepts a UTF-8 byte order mark and any line ending; refuses UTF-16.
Words parseOptionsFile(std::string_view Bytes, QuotingStyle Style);

/// Reads the options files of one command line, within limits that hold for
/// all of them together.
class OptionsFileReader {
public:
  static constexpr size_t MaxBytes = 4 << 20;
  static constexpr size_t MaxFiles = 1024;
  static constexpr size_t MaxDepth = 32;

  /// Reads a file named by the last one that was entered and not yet left.
  Words enter(const std::string &Path, QuotingStyle Style);
  void leave() { Open.pop_back(); }

private:
  Words Open;
  size_t BytesRead = 0;
  size_t FilesRead = 0;
};

} // namespace gpucc::driver

#endif
