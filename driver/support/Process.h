// The environment and other programs. No shell is ever involved.
#ifndef GPUCC_DRIVER_SUPPORT_PROCESS_H
#define GPUCC_DRIVER_SUPPORT_PROCESS_H

#include "support/Text.h"

#include <sys/types.h>

namespace gpucc::driver {

/// Empty if the variable is not set.
std::string environmentValue(const char *Name);

/// The running executable, with links resolved.
const std::string &ownPath();

/// Every program of that name in the folders of PATH, in their order.
Words programsOnPath(const std::string &Name);

/// Starts Command with no signal blocked. Settings are NAME=VALUE changes to
/// its environment.
pid_t startProgram(const Words &Command, const Words &Settings);

/// Replaces this process, so that the exit status and signals are Command's.
[[noreturn]] void becomeProgram(const Words &Command, const Words &Settings);

/// What Command writes to standard output; empty if it fails.
std::string outputOf(const Words &Command, const Words &Settings = {});

} // namespace gpucc::driver

#endif
