// Findings in SARIF 2.1.0, which code-scanning services read.
#ifndef GPUCC_RUNTIME_CHECK_SARIF_H
#define GPUCC_RUNTIME_CHECK_SARIF_H

#include "check/Finding.h"

namespace gpucc::runtime::check {

/// Returns false, with errno set, if the file cannot be written.
bool writeSarif(const std::string &Path, std::span<const Finding> Findings);

} // namespace gpucc::runtime::check

#endif
