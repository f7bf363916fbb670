// Linking against the CPU runtime.
#ifndef GPUCC_DRIVER_TOOLCHAINS_CPULINK_H
#define GPUCC_DRIVER_TOOLCHAINS_CPULINK_H

#include "plan/Plan.h"
#include "toolchains/LinkInputs.h"

namespace gpucc::driver {

/// Adds a step that links the relocatable device code in Files.
void addDeviceLink(const Request &Line, Plan &Result, const Words &Files,
                   const std::string &Output);

/// Adds that step if a final link needs it, and returns its object, if any.
Words addImplicitDeviceLink(const Request &Line, Plan &Result,
                            const LinkInputs &Inputs);

/// Adds a device link that makes a module image.
void addImageLink(const Request &Line, Plan &Result, const Words &Objects,
                  const LinkInputs &Inputs);

/// Adds a step whose object lets new code call the templates of earlier
/// releases' objects, if the link may need it, and returns that object.
/// Compiled are the objects that the plan makes.
Words addBridge(const Request &Line, Plan &Result, const LinkInputs &Inputs,
                const Words &Compiled);

/// The toolkit folder whose libraries the line's back end links.
std::string toolkitRootFor(const Request &Line);

/// The option that puts the toolkit's libraries on the search path.
std::string toolkitLibraryOption(const Request &Line);

/// What the linker gets for the user's -l Name.
Words libraryOptions(const Request &Line, const std::string &Name);

/// Options for the start of a link line, where they win over a vendor's
/// libraries.
Words leadingLinkOptions(const Request &Line);

/// The runtime that --cudart chooses, and what it needs.
Words runtimeLinkOptions(const Request &Line);

/// What host code that the translator compiled with OpenMP needs.
inline constexpr const char *OpenMpOption = "-lgpucc_openmp";

/// The file itself, or gpucc's library where it is NVIDIA's.
Words linkerInput(const Request &Line, const std::string &Path);

/// The files and libraries of the link, in nvcc's order. Objects has an entry
/// for each input.
Words linkOperands(const Request &Line, const Words &Objects);

/// For those of the line's libraries that only NVIDIA has.
void warnOfNvidiaLibraries(const Request &Line);

} // namespace gpucc::driver

#endif
