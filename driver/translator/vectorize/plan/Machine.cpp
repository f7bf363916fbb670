#include "vectorize/plan/Machine.h"

#include "llvm/Analysis/TargetTransformInfo.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The sources are:
///
/// - fact: the least on the x86-64 cores of the last ten years.
/// - estimate: a round figure for such a core, which was not measured.
/// - tuned: set by hand, so that the kernels in tests/benchmarks get good gangs
///   on a Zen 5 core.
constexpr Machine describe(unsigned Bits) {
  const bool Masks = Bits == 512;
  return {
      .RegisterBits = Bits,
      .Registers = Masks ? 28U : 12U,       // fact, less four for temporaries
      .HasMaskRegisters = Masks,            // fact
      .HasPermutes = Bits >= 256,           // fact
      .CacheLine = 64,                      // fact
      .FirstCacheBytes = 32 << 10,          // fact
      .CacheWays = 8,                       // fact
      .SmallestPage = 4096,                 // fact
      .PrefetchStreams = 32,                // estimate
      .InFlight = 96,                       // estimate
      .ChainsInFlight = 2,                  // tuned
      .ScalarOverlap = 1.5,                 // tuned
      .SumsInGroup = Bits == 256 ? 2U : 8U, // tuned, for AVX2 on Zen 3

      .ScalarOperation = 0.3,           // estimate
      .VectorOperation = 0.4,           // estimate
      .VectorDivision = 4,              // estimate
      .VectorAccess = 0.6,              // estimate
      .PartialStore = Masks ? 1.5 : 8,  // estimate
      .Shuffle = Masks ? 0.7 : 1.5,     // estimate
      .NarrowShuffle = Masks ? 2.0 : 3, // estimate
      .StridedLane = 1,                 // estimate
      .GatheredLane = 1.2,              // estimate
      .SeparateLane = 2,                // estimate
      .ByteFromMemory = 0.15,           // estimate

      .FloatLatency = 4,  // estimate
      .LoadLatency = 30,  // estimate, between the second and third caches
      .MissLatency = 200, // estimate, between the third cache and memory
      .Mispredict = 15,   // estimate
      .GangOverhead = 6,  // tuned
      .Suspension = 80,   // tuned
      .Spill = 0.8,       // tuned

      .Trips = 16,              // tuned
      .RowLength = 256,         // tuned
      .IdlePerDoubling = 0.12,  // tuned
      .BusyShare = 0.55,        // tuned
      .MispredictedShare = 0.3, // tuned
      .LeastGain = 0.04,        // tuned
      .Penalty = 2,             // tuned
      .DoubtOfScalar = 10,      // tuned
      .DoubtOfWider = 3,        // tuned
      .DoubtOfNarrower = 1.45,  // tuned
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
