// The GPUs that gpucc knows: their names, limits, features and macros. The
// driver, the translator and the runtime all read them here.
#ifndef GPUCC_TARGETS_H
#define GPUCC_TARGETS_H

#include <span>

namespace gpucc {

// A capability is a compute capability times ten: 89 for sm_89.

/// Those of nvcc 13, and those that only earlier versions accept.
inline constexpr unsigned CurrentCapabilities[] = {75, 80,  86,  87,  88,  89,
                                                   90, 100, 103, 110, 120, 121};
inline constexpr unsigned FormerCapabilities[] = {10, 11, 12, 13, 20, 21, 30,
                                                  32, 35, 37, 50, 52, 53, 60,
                                                  61, 62, 70, 72, 101};
inline constexpr unsigned DefaultCapability = 75;
/// The highest that the CPU back end prefers. Libraries' code for sm_90 runs
/// too, but takes much longer to compile.
inline constexpr unsigned HighestCapabilityOnCpu = 89;

struct GpuModel {
  int Capability;
  int ThreadsPerMultiprocessor, BlocksPerMultiprocessor;
  int SharedPerMultiprocessor;
  /// What a block may use once its kernel has opted in.
  int SharedPerBlockOptIn;
  /// MetaX's number, as in xcore1000. Its capability is what CUDA code sees.
  unsigned Family = 0;
};

// A capability that is not listed takes the row before it.
// clang-format off
inline constexpr GpuModel NvidiaModels[] = {
    {  0, 2048, 16,  48 << 10,  48 << 10},
    { 50, 2048, 32,  64 << 10,  48 << 10},
    { 70, 2048, 32,  96 << 10,  96 << 10},
    { 75, 1024, 16,  64 << 10,  64 << 10},
    { 80, 2048, 32, 164 << 10, 163 << 10},
    { 86, 1536, 16, 100 << 10,  99 << 10},
    { 87, 1536, 16, 164 << 10, 163 << 10},
    { 89, 1536, 24, 100 << 10,  99 << 10},
    { 90, 2048, 32, 228 << 10, 227 << 10},
    {120, 1536, 24, 100 << 10,  99 << 10}};
inline constexpr GpuModel MetaxModels[] = {
    { 80, 2048, 16,  64 << 10,  64 << 10, 1000},
    { 86, 2048, 16,  64 << 10,  64 << 10, 1500},
    { 89, 2048, 16,  64 << 10,  64 << 10, 1600}};
// clang-format on

struct GpuVendor {
  /// What device code tests for the architecture.
  const char *ArchitectureMacro;
  int WarpSize;
  /// What a block may use unasked, and the most that it may declare statically.
  int SharedPerBlock;
  std::span<const GpuModel> Models;
};

inline constexpr GpuVendor Nvidia = {"__CUDA_ARCH__", 32, 48 << 10,
                                     NvidiaModels};
inline constexpr GpuVendor Metax = {"__MACA_ARCH__", 64, 64 << 10, MetaxModels};

struct GpuTarget : GpuVendor, GpuModel {
  constexpr GpuTarget(const GpuVendor &Vendor, unsigned Wanted)
      : GpuVendor(Vendor), GpuModel(Vendor.Models.front()) {
    for (const GpuModel &Row : Models)
      if (Row.Capability <= int(Wanted))
        static_cast<GpuModel &>(*this) = Row;
    Capability = int(Wanted);
  }

  /// From the two numbers by which objects and device options name a target.
  static constexpr GpuTarget stored(unsigned Capability, unsigned WarpSize) {
    return {int(WarpSize) == Metax.WarpSize ? Metax : Nvidia, Capability};
  }

  constexpr unsigned architectureMacroValue() const {
    return Family ? Family : Capability * 10;
  }
  constexpr bool copiesAsynchronously() const { return Capability >= 80; }
  constexpr bool contractsBfloat16() const { return Capability >= 90; }
  /// What each block takes from a multiprocessor's shared memory unasked.
  constexpr int reservedShared() const {
    return SharedPerMultiprocessor == SharedPerBlockOptIn || Capability < 80
               ? 0
               : 1024;
  }
};

} // namespace gpucc

#endif
