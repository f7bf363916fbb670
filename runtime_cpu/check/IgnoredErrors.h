// Calls and launches that fail, and of which the program never learns.
#ifndef GPUCC_RUNTIME_CHECK_IGNOREDERRORS_H
#define GPUCC_RUNTIME_CHECK_IGNOREDERRORS_H

namespace gpucc::runtime::check {

/// At exit, since until then the program may still ask for its last error.
void reportIgnoredErrors();

} // namespace gpucc::runtime::check

#endif
