// What becomes of the options that were meant for g++.
#ifndef GPUCC_TRANSLATOR_FRONTEND_HOSTOPTIONS_H
#define GPUCC_TRANSLATOR_FRONTEND_HOSTOPTIONS_H

#include "llvm/ADT/StringRef.h"

namespace gpucc {

enum class HostOptionUse {
  /// Clang takes it.
  Passed,
  /// It only steers optimisation, diagnostics or debug information.
  Dropped,
  /// GCC has no such option, or the option asks for what is so anyway.
  DroppedWithWarning,
  Refused
};

HostOptionUse useOfHostOption(llvm::StringRef Option, bool ClangKnowsIt);

} // namespace gpucc

#endif
