// The execution spaces of functions and the memory spaces of variables.
#ifndef GPUCC_TRANSLATOR_SPACES_H
#define GPUCC_TRANSLATOR_SPACES_H

namespace gpucc {

/// Where a function may run.
enum class Side {
  Host,
  /// A host function that library code may call on the device all the same.
  ConstexprHost,
  Device,
  /// __host__ __device__.
  Both,
  /// Wherever it is called: implicit members, <cmath> overloads.
  Inferred,
  /// printf, malloc, libm: each side binds the name to a version of its own.
  Library,
  Kernel
};

inline bool isDeviceOnly(Side RunsOn) {
  return RunsOn == Side::Device || RunsOn == Side::Kernel;
}

/// Where a variable lies.
enum class Residence {
  Host,
  /// Each side has a copy of its own: a static local, an empty object.
  EachSide,
  Global,
  Constant,
  Managed,
  Shared,
  DynamicShared
};

inline bool isShared(Residence Where) {
  return Where == Residence::Shared || Where == Residence::DynamicShared;
}

inline bool isDeviceMemory(Residence Where) {
  return Where == Residence::Global || Where == Residence::Constant ||
         Where == Residence::Managed;
}

} // namespace gpucc

#endif
