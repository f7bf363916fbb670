// The options that decide what device code means and how it is compiled.
#ifndef GPUCC_TRANSLATOR_DEVICEOPTIONS_H
#define GPUCC_TRANSLATOR_DEVICEOPTIONS_H

#include "gpucc/abi.h"
#include "gpucc/targets.h"

#include <string>

namespace gpucc {

struct DeviceOptions {
#define OPTION(Type, Member, Default, Flag, Help) Type Member{Default};
#define SWITCH(Member, Flag, Bit, Help) bool Member = false;
#include "DeviceOptions.def"

  GpuTarget target() const { return GpuTarget::stored(Architecture, WarpSize); }
  bool asksForFibers() const { return Mode == "fiber" || Debug || Check; }
};

} // namespace gpucc

#endif
