#include "vectorize/plan/Machine.h"

#include "llvm/Analysis/TargetTransformInfo.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The sources are:
///   fact       the same on the x86-64 cores of the last ten years, or the
///   least estimate   a round figure for such a core; not measured timed      a
///   loop of that operation on a Zen 5 core fitted     chosen so that
///   tests/benchmarks/gangs finds good gangs chosen
constexpr Machine describe(unsigned Bits) {
  const bool Masks = Bits == 512;
  return {
      .RegisterBits = Bits,
      .Registers = Masks ? 28U : 12U, // fact, less four for temporaries
      .HasMaskRegisters = Masks,      // fact
      .HasPermutes = Bits >= 256,     // fact
      .CacheLine = 64,                // fact
      .FirstCacheBytes = 32 << 10,    // fact
      .CacheWays = 8,                 // fact
      .SmallestPage = 4096,           // fact
      .PrefetchStreams = 32,          // estimate
      .InFlight = 96,                 // estimate
      .ChainsInFlight = 2,            // fitted
      .ScalarOverlap = 1.5,           // fitted

      .ScalarOperation = 0.3,           // estimate
      .VectorOperation = 0.4,           // estimate
      .VectorDivision = 4,              // estimate
      .VectorAccess = 0.6,              // estimate
      .PartialStore = Masks ? 1.5 : 8,  // estimate
      .Shuffle = Masks ? 0.7 : 1.5,     // estimate
      .NarrowShuffle = Masks ? 2.0 : 3, // estimate
      .StridedLane = 1,                 // estimate
      .GatheredLane = 1.2,              // timed
      .SeparateLane = 2,                // timed
      .ByteFromMemory = 0.15,           // timed

      .FloatLatency = 4,  // estimate
      .LoadLatency = 30,  // estimate, between the second and third caches
      .MissLatency = 200, // estimate, between the third cache and memory
      .Mispredict = 15,   // estimate
      .GangOverhead = 6,  // fitted
      .Suspension = 80,   // fitted
      .Spill = 0.8,       // fitted

      .Trips = 16,              // fitted
      .RowLength = 256,         // fitted
      .IdlePerDoubling = 0.12,  // fitted
      .BusyShare = 0.55,        // fitted
      .MispredictedShare = 0.3, // fitted
      .LeastGain = 0.04,        // fitted
      .Penalty = 2,             // fitted
  };
}

/// By the width of the vector registers: SSE or NEON, AVX2 and AVX-512.
constexpr Machine Machines[] = {describe(128), describe(256), describe(512)};

} // namespace

double Machine::registersFor(Type *Ty, unsigned Count) const {
  unsigned Bits =
      Ty->isPointerTy() ? 64 : std::max(32U, Ty->getScalarSizeInBits());
  return divideCeil(Bits * Count, RegisterBits);
}

const Machine &machineFor(const TargetTransformInfo &Target) {
  unsigned Bits =
      Target.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector);
  const Machine *Widest = Machines;
  for (const Machine &Each : Machines)
    if (Each.RegisterBits <= Bits)
      Widest = &Each;
  return *Widest;
}

} // namespace gpucc
