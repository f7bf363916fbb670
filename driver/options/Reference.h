// The option table as text for people.
#ifndef GPUCC_DRIVER_OPTIONS_REFERENCE_H
#define GPUCC_DRIVER_OPTIONS_REFERENCE_H

#include <string>

namespace gpucc::driver {

/// For --help: usage and the options that the CPU back end acts on.
std::string helpText();

/// Every option, as "text", "markdown" or the body of a "man" page.
std::string optionReference(const std::string &Format);

} // namespace gpucc::driver

#endif
