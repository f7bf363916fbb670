// The sequences behind cuRAND's host interface.
#ifndef GPUCC_LIBRARIES_RAND_SEQUENCE_H
#define GPUCC_LIBRARIES_RAND_SEQUENCE_H

#include "common/Entry.h"

#include <curand_kernel.h>

#include <memory>
#include <vector>

namespace gpucc::libraries {

constexpr unsigned SobolDimensions = 20000;

struct SequenceOptions {
  curandRngType_t Type;
  curandOrdering_t Ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
  uint64_t Seed = 0;
  uint64_t Offset = 0;
  unsigned Dimensions = 1;

  bool isQuasi() const { return Type >= CURAND_RNG_QUASI_DEFAULT; }
  bool hasWideWords() const { return Type >= CURAND_RNG_QUASI_SOBOL64; }
  bool isTwister() const {
    return Type == CURAND_RNG_PSEUDO_MTGP32 ||
           Type == CURAND_RNG_PSEUDO_MT19937;
  }
};

enum class Kind {
  Bits32,
  Bits64,
  Uniform,
  UniformDouble,
  Normal,
  NormalDouble,
  Poisson
};

struct Request {
  Kind What;
  void *Output;
  size_t Count;
  double Mean = 0, Deviation = 1;
  /// Exponentiate normal values.
  bool Logarithmic = false;

  template <class T> T shape(T Normal) const {
    T Value = T(Mean) + T(Deviation) * Normal;
    return Logarithmic ? std::exp(Value) : Value;
  }
};

/// Turns one uniform value into a Poisson count, by inversion.
class PoissonTable {
public:
  explicit PoissonTable(double Mean);
  unsigned operator()(double Uniform) const;

private:
  unsigned Lowest;
  std::vector<double> Cumulative;
};

/// Splits lanes or dimensions among workers, or runs them all in one go.
using Scheduler = void (*)(Index Count, Index CostOfEach, const RangeWork &);

class Sequence {
public:
  virtual ~Sequence() = default;
  /// Writes the next values.
  virtual void generate(const Request &Wanted, Scheduler Run) = 0;
};

std::shared_ptr<Sequence> makePseudorandom(const SequenceOptions &Options);
std::shared_ptr<Sequence> makeSobol(const SequenceOptions &Options);

} // namespace gpucc::libraries

#endif
