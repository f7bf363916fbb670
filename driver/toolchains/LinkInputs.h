// What the objects and archives of a link hold.
#ifndef GPUCC_DRIVER_TOOLCHAINS_LINKINPUTS_H
#define GPUCC_DRIVER_TOOLCHAINS_LINKINPUTS_H

#include "options/Request.h"
#include "toolchains/Detection.h"

namespace gpucc::driver {

struct LinkInputs {
  /// The files with relocatable device code, but for those that hold their own
  /// device link.
  Words Relocatable;
  /// A file is the result of a device link of the others.
  bool DeviceLinked = false;
  /// All that was examined.
  Words Files;
  /// One of them calls a template that earlier releases named otherwise.
  bool HasRenamedCalls = false;
  /// Some code calls MetaX's CUDA layer.
  bool UsesCuBridge = false;
  /// Some code needs the libraries of the Fortran part.
  bool HasFortran = false;
};

/// Examines the files that exist already, those of -l included. Fails if one
/// holds kernels that another back end than Linking compiled.
LinkInputs examineLinkInputs(const Request &Line, Backend Linking);

/// Whether the line links an object of Fortran that the CPU back end compiled.
bool linksFortranObjects(const Request &Line);

} // namespace gpucc::driver

#endif
