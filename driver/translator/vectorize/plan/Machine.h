// The numbers from which the vectoriser plans. Machine.cpp has their values,
// and where each comes from.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_PLAN_MACHINE_H
#define GPUCC_TRANSLATOR_VECTORIZE_PLAN_MACHINE_H

#include <cstdint>

namespace llvm {
class TargetTransformInfo;
class Type;
} // namespace llvm

namespace gpucc {

struct Machine {
  unsigned RegisterBits;
  /// The vector registers that are free to hold values.
  unsigned Registers;
  bool HasMaskRegisters;
  /// A register's words can be shuffled by lane numbers in another.
  bool HasPermutes;

  int64_t CacheLine;
  uint64_t FirstCacheBytes;
  double CacheWays;
  uint64_t SmallestPage;
  /// What the prefetcher follows at once.
  unsigned PrefetchStreams;
  /// The operations that a core keeps in flight, which overlap their latencies.
  double InFlight;
  /// The independent chains that it finds in code too long to keep in flight.
  double ChainsInFlight;
  /// How far the short scalar loops of neighbouring threads overlap.
  double ScalarOverlap;
  /// How many of a thread's dozens of sums get their terms by turns. More hide
  /// the latency of an addition better, but spill.
  unsigned SumsInGroup;

  // Reciprocal throughputs, in cycles.
  double ScalarOperation, VectorOperation, VectorDivision, VectorAccess;
  /// A store of some of a vector's elements.
  double PartialStore;
  /// Any shuffle of two registers: of words or more, and of less.
  double Shuffle, NarrowShuffle;
  /// One lane's access: at a constant offset, in a gather, and in a loop.
  double StridedLane, GatheredLane, SeparateLane;
  double ByteFromMemory;

  // Latencies, in cycles.
  double FloatLatency, LoadLatency, MissLatency, Mispredict;
  /// Starting a gang; and suspending and resuming one.
  double GangOverhead, Suspension;
  /// The share by which code slows down if all its values are spilled.
  double Spill;

  // What the cost model assumes of kernels.
  /// The iterations that a loop runs.
  double Trips;
  /// The length of a row of data, at whose ends a speculation fails.
  double RowLength;
  /// The share of time lost to idle lanes for each doubling of a gang in a loop
  /// that they leave one by one.
  double IdlePerDoubling;
  /// The share of a gather's lanes that are active in such a loop.
  double BusyShare;
  /// How often a branch on loaded data goes the unexpected way.
  double MispredictedShare;
  /// A wider gang must gain this much for each doubling to be worth its code.
  double LeastGain;
  /// The factor for a gang with a drawback that the model cannot price.
  double Penalty;
  /// Such a gang is worth a trial if it seems to cost up to so many times the
  /// cheapest.
  double DoubtOfScalar, DoubtOfWider, DoubtOfNarrower;

  /// The vector registers for that many values, of at least a word each.
  double registersFor(llvm::Type *Ty, unsigned Count) const;
};

const Machine &machineFor(const llvm::TargetTransformInfo &Target);

} // namespace gpucc

#endif
