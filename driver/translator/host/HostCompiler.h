// The compiler that nvcc would hand host code to.
#ifndef GPUCC_TRANSLATOR_HOST_HOSTCOMPILER_H
#define GPUCC_TRANSLATOR_HOST_HOSTCOMPILER_H

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gpucc {

struct HostCompiler {
  /// Unknown if none was named, and for MXMACA, whose compiler is Clang. Host
  /// code then behaves as our own Clang has it.
  enum { Unknown, Gcc, Clang } Family = Unknown;
  unsigned Major = 0;
  /// GCC's -fabi-version.
  unsigned AbiVersion = 0;
  /// Its default, as an option.
  std::string Standard = "-std=gnu++17";
  /// The macros that tell compilers apart, and their values where it has them.
  std::map<std::string, std::optional<std::string>> Identity;
  /// Where it looks for the headers of the C++ library, for its own, and for
  /// the system's.
  std::vector<std::string> LibraryFolders, OwnFolders, SystemFolders;
};

/// Runs Program with those of Options that change its answers. Prints an error
/// and returns nothing if it fails.
std::optional<HostCompiler>
examineHostCompiler(const std::string &Program,
                    const std::vector<std::string> &Options);

} // namespace gpucc

#endif
