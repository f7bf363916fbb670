// A defect that the checker has found.
#ifndef GPUCC_RUNTIME_CHECK_FINDING_H
#define GPUCC_RUNTIME_CHECK_FINDING_H

#include "check/Sites.h"

#include <vector>

namespace gpucc::runtime::check {

enum class Defect {
  OutOfBounds,
  UseAfterFree,
  Misaligned,
  Uninitialized,
  Race,
  /// A race that can be muted by itself.
  Lockstep,
  Barrier,
  WarpMask,
  Leak,
  HostAccess,
  HostPointer,
  MissingSync,
  IgnoredError,
  LocalAtomic,
  DivisionByZero
};

/// In the order of Defect.
inline constexpr const char *DefectNames[] = {
    "out-of-bounds", "use-after-free", "misaligned",      "uninitialized",
    "race",          "lockstep",       "barrier",         "warp-mask",
    "leak",          "host-access",    "host-pointer",    "missing-sync",
    "ignored-error", "local-atomic",   "division-by-zero"};

constexpr Defect shownAs(Defect Kind) {
  return Kind == Defect::Lockstep ? Defect::Race : Kind;
}

/// The KIND of a report.
constexpr const char *nameOf(Defect Kind) {
  return DefectNames[static_cast<int>(shownAs(Kind))];
}

struct Remark {
  SiteId Site;
  std::string Text;
};

struct Finding {
  Defect Kind;
  Remark Error;
  std::vector<Remark> Notes = {};
};

} // namespace gpucc::runtime::check

#endif
