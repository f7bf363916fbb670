// How the device library names its functions. The translator binds a device
// call of NAME to __gpucc_lib_NAME, and inlines it. Under --check it takes
// NAME_checked where there is one.
#ifndef GPUCC_DEVICE_LIBRARY_H
#define GPUCC_DEVICE_LIBRARY_H

/// A function that the runtime also exports, for host code.
#define GPUCC_HOST_DEVICE(Result, Name, ...)                                   \
  extern "C" Result __gpucc_lib_##Name(__VA_ARGS__)

#ifdef GPUCC_BUILDING_BITCODE
#define GPUCC_DEVICE GPUCC_HOST_DEVICE
#else
#define GPUCC_DEVICE(Result, Name, ...)                                        \
  [[maybe_unused]] static Result __gpucc_lib_##Name(__VA_ARGS__)
#endif

// These define NAME for double and NAMEf for float from one expression in X
// and Y. Define is one of the two macros above.
#define GPUCC_UNARY(Define, Name, ...)                                         \
  Define(double, Name, double X) { return __VA_ARGS__; }                       \
  Define(float, Name##f, float X) { return __VA_ARGS__; }
#define GPUCC_BINARY(Define, Name, ...)                                        \
  Define(double, Name, double X, double Y) { return __VA_ARGS__; }             \
  Define(float, Name##f, float X, float Y) { return __VA_ARGS__; }

/// Guards a call of the runtime, which vector code makes lane by lane and skips
/// when no lane needs it. Everything else should compile to selects.
#define GPUCC_RARELY(Condition) __builtin_expect(!!(Condition), 0)

#endif
