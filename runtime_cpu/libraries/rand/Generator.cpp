// cuRAND's generator objects. A sequence advances in stream order. Changing an
// option starts a new one, at the offset that the old one had reached.
#include "rand/Sequence.h"

#include <gpucc/library_call.h>

#include <algorithm>
#include <cstdio>
#include <numeric>

using namespace gpucc::libraries;

const StatusCodes gpucc::libraries::Statuses = {
    CURAND_STATUS_NOT_INITIALIZED, CURAND_STATUS_ALLOCATION_FAILED,
    CURAND_STATUS_OUT_OF_RANGE, CURAND_STATUS_LAUNCH_FAILURE,
    CURAND_STATUS_OUT_OF_RANGE};

struct curandGenerator_st {
  SequenceOptions Options;
  bool OnHost;
  cudaStream_t Stream = nullptr;
  std::shared_ptr<Sequence> Current = nullptr;
  /// Values that the offset does not include yet.
  size_t Uncounted = 0;
  /// Some of the current sequence has been queued.
  bool HasStarted = false;

  SequenceOptions &restart() {
    Uncounted = 0;
    HasStarted = false;
    Current.reset();
    return Options;
  }
};

PoissonTable::PoissonTable(double Mean) {
  // Beyond this the tails hold less than a uniform value can resolve.
  double Reach = 10 * std::sqrt(Mean) + 30;
  Lowest = std::max(0.0, Mean - Reach);
  double Logarithm = 0;
  for (uint64_t Count = Lowest; Count <= Mean + Reach;) {
    Cumulative.push_back(std::exp(Logarithm));
    Logarithm += std::log(Mean / ++Count);
  }
  std::partial_sum(Cumulative.begin(), Cumulative.end(), Cumulative.begin());
}

unsigned PoissonTable::operator()(double Uniform) const {
  auto Found =
      std::ranges::lower_bound(Cumulative, Uniform * Cumulative.back());
  return Lowest + (Found - Cumulative.begin());
}

namespace {

template <class T> Kind uniform() {
  return sizeof(T) == sizeof(float) ? Kind::Uniform : Kind::UniformDouble;
}

template <class T> Kind normal() {
  return sizeof(T) == sizeof(float) ? Kind::Normal : Kind::NormalDouble;
}

bool isRate(double Lambda) { return Lambda > 0 && Lambda <= 400000; }

void requireType(bool Suits) { require(Suits, CURAND_STATUS_TYPE_ERROR); }

void create(curandGenerator_t *Created, curandRngType_t Type, bool OnHost) {
  require(Created, CURAND_STATUS_INITIALIZATION_FAILED);
  if (!OnHost)
    requireDevice(CURAND_STATUS_INITIALIZATION_FAILED);
  SequenceOptions Options{Type};
  requireType(
      isWithin(Type, CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_XORWOW) ||
      Type == CURAND_RNG_PSEUDO_MRG32K3A ||
      Type == CURAND_RNG_PSEUDO_PHILOX4_32_10 || Options.isTwister() ||
      isWithin(Type, CURAND_RNG_QUASI_DEFAULT,
               CURAND_RNG_QUASI_SCRAMBLED_SOBOL64));
  *Created = new curandGenerator_st{Options, OnHost};
}

void setSeed(curandGenerator_t Generator, uint64_t Seed) {
  requireType(!Generator->Options.isQuasi());
  // Given the seed that it has, a GPU's generator just goes on.
  if (Seed != Generator->Options.Seed || Generator->Options.isTwister())
    Generator->restart().Seed = Seed;
}

void setOffset(curandGenerator_t Generator, uint64_t Offset) {
  requireType(!Generator->Options.isTwister());
  Generator->restart().Offset = Offset;
}

void setDimensions(curandGenerator_t Generator, unsigned Dimensions) {
  requireType(Generator->Options.isQuasi());
  require(Dimensions >= 1 && Dimensions <= SobolDimensions);
  Generator->restart().Dimensions = Dimensions;
}

void setOrdering(curandGenerator_t Generator, curandOrdering_t Ordering) {
  const SequenceOptions &Options = Generator->Options;
  if (Options.isQuasi())
    return require(Ordering == CURAND_ORDERING_QUASI_DEFAULT);
  require(isWithin(Ordering, CURAND_ORDERING_PSEUDO_BEST,
                   CURAND_ORDERING_PSEUDO_DYNAMIC));
  require(Ordering != CURAND_ORDERING_PSEUDO_SEEDED ||
          Options.Type <= CURAND_RNG_PSEUDO_XORWOW);
  require(Ordering != CURAND_ORDERING_PSEUDO_DYNAMIC || !Generator->OnHost);
  Generator->restart().Ordering = Ordering;
}

const std::shared_ptr<Sequence> &sequenceOf(curandGenerator_t Generator) {
  const SequenceOptions &Options = Generator->Options;
  if (!Generator->Current)
    Generator->Current =
        Options.isQuasi() ? makeSobol(Options) : makePseudorandom(Options);
  return Generator->Current;
}

/// A GPU stores normal values two at a time.
void queueMisalignedStore(cudaStream_t Stream) {
  auto Fault = [](void *) {
    std::fputs("gpucc: error: cuRAND's normal values need an output that is "
               "aligned to 8 bytes\n",
               stderr);
    return cudaErrorMisalignedAddress;
  };
  require(__gpucc_enqueue_library_call(Stream, Fault, nullptr, nullptr) ==
              cudaSuccess,
          Statuses.ExecutionFailed);
}

void generateSeeds(curandGenerator_t Generator) {
  if (!Generator->Options.isTwister())
    Generator->restart();
  sequenceOf(Generator);
}

void generate(curandGenerator_t Generator, const Request &Wanted) {
  SequenceOptions &Options = Generator->Options;
  requireType(Wanted.What !=
              (Options.hasWideWords() ? Kind::Bits32 : Kind::Bits64));
  bool InPairs =
      Options.Type <= CURAND_RNG_PSEUDO_MRG32K3A &&
      (Wanted.What == Kind::Normal || Wanted.What == Kind::NormalDouble);
  size_t PerStep = InPairs ? 2 : Options.Dimensions;
  require(Wanted.Count % PerStep == 0, CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  std::shared_ptr<Sequence> Source = sequenceOf(Generator);
  size_t Steps = Wanted.Count / PerStep;
  if (Options.Type == CURAND_RNG_PSEUDO_PHILOX4_32_10) { // It counts in fours.
    Steps += Generator->Uncounted;
    Generator->Uncounted = Steps % 4;
    Steps /= 4;
  }
  Options.Offset += Steps;
  if (Generator->OnHost) // This one works without a device.
    return Source->generate(
        Wanted,
        [](Index Count, Index, const RangeWork &Body) { Body(0, Count); });
  if (Wanted.Count > 0)
    expectOnDevice(Wanted.Output, "output");
  if (Wanted.Count > 0 && Wanted.What == Kind::Normal &&
      Options.Type <= CURAND_RNG_PSEUDO_XORWOW &&
      uintptr_t(Wanted.Output) % sizeof(float2) != 0)
    queueMisalignedStore(Generator->Stream);
  else // A GPU looks for an earlier failure only when it starts a sequence.
    enqueue(
        Generator->Stream, [=] { Source->generate(Wanted, parallelFor); },
        Generator->HasStarted ? CURAND_STATUS_LAUNCH_FAILURE
                              : CURAND_STATUS_PREEXISTING_FAILURE);
  Generator->HasStarted = true;
}

void createPoisson(double Lambda, curandDiscreteDistribution_t *Created) {
  require(Created, CURAND_STATUS_NOT_INITIALIZED);
  curandDiscreteDistribution_st Distribution{Lambda};
  require(cudaMalloc(Created, sizeof Distribution) == cudaSuccess &&
              cudaMemcpy(*Created, &Distribution, sizeof Distribution,
                         cudaMemcpyHostToDevice) == cudaSuccess,
          CURAND_STATUS_ALLOCATION_FAILED);
}

} // namespace

#include "rand/Generator.inc"
