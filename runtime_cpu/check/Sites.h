// The places in the source that instrumented code has registered.
#ifndef GPUCC_RUNTIME_CHECK_SITES_H
#define GPUCC_RUNTIME_CHECK_SITES_H

#include "gpucc/check_abi.h"

#include <span>
#include <string>

namespace gpucc::runtime::check {

/// Numbers from 1. Zero stands for code that was built without --check.
using SiteId = uint32_t;

/// A copy that outlives a library that is unloaded.
struct SourcePlace {
  std::string File;
  uint32_t Line;
  std::string Variable;
  bool InLibrary, Divides = false, DropsStatus = false;

  bool isOnLineOf(const SourcePlace &Other) const {
    return Line == Other.Line && File == Other.File;
  }
};

void registerSites(std::span<abi::CheckSite> Sites);
const SourcePlace &placeOf(SiteId Site);

/// The call of the CUDA API that this thread is in.
SiteId &currentHostCall();
/// What host code does inside a library belongs to the line that called it.
SiteId blamedFor(const abi::CheckSite &InHostCode);

} // namespace gpucc::runtime::check

#endif
