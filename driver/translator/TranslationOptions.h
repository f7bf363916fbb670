// The command line of gpucc-translate.
#ifndef GPUCC_TRANSLATOR_TRANSLATIONOPTIONS_H
#define GPUCC_TRANSLATOR_TRANSLATIONOPTIONS_H

#include "DeviceOptions.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace gpucc {

enum class Dialect { Cuda, Maca };

/// The compiler that nvcc would hand host code to.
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

struct TranslationOptions {
  DeviceOptions Device;
  Dialect Language = Dialect::Cuda;
  /// A CUDA source for a MetaX GPU: MXMACA, with CUDA's macros too.
  bool IsBridged = false;
  /// The "a" of sm_90a, the "f" of sm_100f, or empty.
  std::string ArchitectureSuffix;
  /// The kinds that nvcc's -Werror names.
  std::set<std::string> FatalWarnings;
  /// Those of the kinds that are to be reported as warnings.
  std::set<std::string> Warnings;
  /// Refuse what nvcc 13 refuses.
  bool Strict = false;
  /// -rdc=true: device code may refer to other files.
  bool Relocatable = false;
  /// Other files may launch the kernel templates that this one instantiates.
  bool SharedStubs = false;
  bool Coverage = false;
  bool ExtendedLambda = false;
  bool RelaxedConstexpr = false;
  /// The input is a source of NVRTC's, and the first of GivenFiles.
  bool IsRunTimeSource = false;
  /// What has no qualifier belongs to the device.
  bool DefaultDevice = false;
  /// The names and contents of the files that a running program has sent.
  std::vector<std::pair<std::string, std::string>> GivenFiles;
  /// Where to keep a module image, if anywhere.
  std::string CacheFolder, CacheEntry;
  /// If not empty, intermediate IR is kept in files whose names start so.
  std::string KeepPrefix;
  std::string Output = "-";
  std::vector<std::string> Inputs;
  /// What g++ would be given for the same source.
  std::vector<std::string> HostOptions;
  HostCompiler Host;
};

} // namespace gpucc

#endif
