// The numbers that describe the processor. The costs are estimates for a recent
// x86-64 core, good for comparing gangs and no more.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_PLAN_MACHINE_H
#define GPUCC_TRANSLATOR_VECTORIZE_PLAN_MACHINE_H

#include <cstdint>

namespace llvm {
class TargetTransformInfo;
} // namespace llvm

namespace gpucc {

struct Machine {
  unsigned RegisterBits;
  /// The vector registers that are free to hold values.
  unsigned Registers;
  bool HasMaskRegisters;

  int64_t CacheLine = 64;
  uint64_t FirstCacheBytes = 32 << 10;
  double CacheWays = 8;
  uint64_t SmallestPage = 4096;
  /// What the prefetcher follows at once.
  unsigned PrefetchStreams = 32;
  /// The operations that a core keeps in flight, which overlap their latencies.
  double InFlight = 96;
  /// The independent chains that it finds in code too long to keep in flight.
  double ChainsInFlight = 2;
  /// How far the short scalar loops of neighbouring threads overlap.
  double ScalarOverlap = 1.5;

  // Reciprocal throughputs, in cycles.
  double ScalarOperation = 0.3, VectorOperation = 0.4, VectorDivision = 4,
         VectorAccess = 0.6;
  /// One lane's access: at a constant offset, in a gather, and in a loop.
  double StridedLane = 1, GatheredLane = 1.4, SeparateLane = 2;
  double ByteFromMemory = 0.15;

  // Latencies, in cycles.
  double FloatLatency = 4, LoadLatency = 30, Mispredict = 15;
  /// Starting a gang; and suspending and resuming one.
  double GangOverhead = 6, Suspension = 80;
  /// The share by which code slows down if all its values are spilled.
  double Spill = 0.8;
};

/// By the width of the vector registers: SSE, AVX2 and AVX-512.
inline constexpr Machine Machines[] = {
    {.RegisterBits = 128, .Registers = 12, .HasMaskRegisters = false},
    {.RegisterBits = 256, .Registers = 12, .HasMaskRegisters = false},
    {.RegisterBits = 512, .Registers = 28, .HasMaskRegisters = true},
};

const Machine &machineFor(const llvm::TargetTransformInfo &Target);

} // namespace gpucc

#endif
