// The flags of DeviceOptions.def, for the programs that use CLI11.
#ifndef GPUCC_TRANSLATOR_TOOLS_DEVICEFLAGS_H
#define GPUCC_TRANSLATOR_TOOLS_DEVICEFLAGS_H

#include "support/Processor.h"

#include <CLI/CLI.hpp>

namespace gpucc {

inline void addDeviceFlags(CLI::App &App, DeviceOptions &Device) {
#define OPTION(Type, Member, Default, Flag, Help)                              \
  App.add_option("--" Flag, Device.Member, Help);
#define SWITCH(Member, Flag, Bit, Help)                                        \
  App.add_flag("--" Flag, Device.Member, Help);
#include "DeviceOptions.def"
  App.get_option("--toolkit")->required();
  App.get_option("--exec")->check(CLI::IsMember({"vector", "fiber"}));
  App.get_option("--vectorize-at")
      ->check(CLI::IsMember({"auto", "build", "launch"}));
  App.get_option("--verify-ir")->envname("GPUCC_VERIFY_IR");
  App.get_option("--cpu")->check(objectionToProcessor);
}

} // namespace gpucc

#endif
