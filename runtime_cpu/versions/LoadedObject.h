// Loads the object that the kernel compiler makes of a kernel module, or that
// of a module image.
//
// dlopen would need a linker and a file that may be executed, and it takes a
// lock that is held while a library's constructor waits for a kernel.
#ifndef GPUCC_RUNTIME_VERSIONS_LOADEDOBJECT_H
#define GPUCC_RUNTIME_VERSIONS_LOADEDOBJECT_H

#include "support/Mapping.h"

#include <span>
#include <string>

namespace gpucc::runtime {

struct LoadedObject {
  Mapping Memory;
  /// Null if the object could not be loaded, and then Failure says why.
  void *Entry = nullptr;
  std::string Failure;
};

/// Trusts the object to be well formed.
LoadedObject loadObject(const std::string &Object, const char *EntrySymbol,
                        std::span<const void *const> Imports);

} // namespace gpucc::runtime

#endif
