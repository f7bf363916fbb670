// The commands of gpucc-translate.
#ifndef GPUCC_DRIVER_TOOLCHAINS_TRANSLATOR_H
#define GPUCC_DRIVER_TOOLCHAINS_TRANSLATOR_H

#include "options/Request.h"

namespace gpucc::driver {

/// The program, the action and the toolkit folder.
Words translatorAction(const std::string &Action);

/// The same, and the options for device code.
Words translatorCommand(const Request &Line, const std::string &Action,
                        unsigned Architecture);

/// The same, and the front end's options for a GPU source or a module. The
/// action follows from the line's phase.
Words translatorCommandFor(const Request &Line, const Input &Source,
                           unsigned Architecture);

/// What --keep means to the translator.
Words keepOptions(const Request &Line, const Input &Source);

} // namespace gpucc::driver

#endif
