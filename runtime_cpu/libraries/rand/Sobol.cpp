// Sobol sequences. The initial direction numbers are those of S. Joe and F. Y.
// Kuo ("Constructing Sobol sequences with better two-dimensional projections",
// 2008) as far as Boost.Random carries them, and random ones after that.
#include "rand/Sequence.h"

#include <boost/random/detail/sobol_table.hpp>

#include <bit>
#include <random>

using namespace gpucc::libraries;

namespace {

using JoeKuo = boost::random::detail::qrng_tables::sobol;

template <class Word> constexpr int Bits = 8 * sizeof(Word);

/// Whether t has the largest possible order modulo a binary polynomial.
bool isPrimitive(uint32_t Polynomial) {
  int Degree = std::bit_width(Polynomial) - 1;
  auto PowerOfT = [&](uint32_t Exponent) {
    uint32_t Power = 1;
    for (int Bit = Degree; Bit-- > 0;) {
      uint64_t Square = 0;
      for (int Term = 0; Term < Degree; ++Term)
        Square |= uint64_t(Power >> Term & 1) << 2 * Term;
      Square <<= Exponent >> Bit & 1;
      while (Square >> Degree)
        Square ^= uint64_t(Polynomial) << (std::bit_width(Square) - 1 - Degree);
      Power = Square;
    }
    return Power;
  };
  uint32_t Order = (1u << Degree) - 1;
  if (std::popcount(Polynomial) % 2 == 0 || PowerOfT(Order) != 1)
    return false;
  for (uint32_t Factor = 3; Factor * Factor <= Order; Factor += 2)
    if (Order % Factor == 0 &&
        (PowerOfT(Factor) == 1 || PowerOfT(Order / Factor) == 1))
      return false;
  return true;
}

/// Multiplies direction vectors by a random lower triangular matrix, which
/// keeps the sequence as evenly spread as it was (J. Matoušek, 1998).
void scramble(std::span<uint64_t, 64> Directions, std::mt19937_64 &Random) {
  uint64_t Columns[64];
  for (int Bit = 0; Bit < 64; ++Bit)
    Columns[Bit] = (Random() | uint64_t(1) << 63) >> (63 - Bit);
  for (uint64_t &Direction : Directions)
    for (uint64_t Rest = std::exchange(Direction, 0); Rest; Rest &= Rest - 1)
      Direction ^= Columns[std::countr_zero(Rest)];
}

// The tables must be the same in every run.
// NOLINTBEGIN(bugprone-random-generator-seed)
template <class Word>
std::vector<Word> computeDirections(unsigned Dimensions, bool Scrambled) {
  std::vector<Word> Table;
  std::mt19937_64 Initial, Scrambling(1);
  uint32_t Polynomial = 1;
  for (unsigned Dimension = 0; Dimension < Dimensions; ++Dimension) {
    bool Listed = Dimension < JoeKuo::max_dimension;
    if (!Listed)
      do
        Polynomial += 2;
      while (!isPrimitive(Polynomial));
    else if (Dimension > 0)
      Polynomial = JoeKuo::polynomial(Dimension - 1);
    int Degree = std::bit_width(Polynomial) - 1;
    uint64_t V[64];
    for (int K = 0; K < 64; ++K) {
      if (Dimension == 0) {
        V[K] = uint64_t(1) << (63 - K);
      } else if (K < Degree) {
        V[K] = (Listed ? JoeKuo::minit(Dimension - 1, K) : Initial() | 1)
               << (63 - K);
      } else {
        V[K] = V[K - Degree] >> Degree;
        for (int Back = 1; Back <= Degree; ++Back)
          V[K] ^= V[K - Back] * (Polynomial >> (Degree - Back) & 1);
      }
    }
    if (Scrambled)
      scramble(V, Scrambling);
    for (int K = 0; K < Bits<Word>; ++K)
      Table.push_back(V[K] >> (64 - Bits<Word>));
  }
  return Table;
}

template <class Word> Word *scrambleConstants() {
  static std::vector<Word> Constants = [] {
    std::mt19937_64 Random(2);
    std::vector<Word> Values(SobolDimensions);
    for (Word &Value : Values)
      Value = Random() >> (64 - Bits<Word>);
    return Values;
  }();
  return Constants.data();
}
// NOLINTEND(bugprone-random-generator-seed)

template <class Word, bool Scrambled> Word *allDirections() {
  static auto Table = computeDirections<Word>(SobolDimensions, Scrambled);
  return Table.data();
}

/// Set counts from the plain set of this width, which the scrambled one
/// follows.
template <class Word, size_t Size>
void getDirections(Word (**Vectors)[Size], int Set) {
  require(Vectors && isWithin(Set, 0, 1));
  *Vectors = reinterpret_cast<Word(*)[Size]>(
      Set ? allDirections<Word, true>() : allDirections<Word, false>());
}

/// Output holds all values of the first dimension, then the second, and so on.
template <class State> class Sobol : public Sequence {
  using Word = decltype(State::x);

public:
  Sobol(const SequenceOptions &Options, bool Scrambled)
      : States(Options.Dimensions) {
    auto Directions = computeDirections<Word>(Options.Dimensions, Scrambled);
    for (size_t I = 0; I < States.size(); ++I)
      curand_init(&Directions[I * Bits<Word>],
                  Scrambled ? scrambleConstants<Word>()[I] : 0, Options.Offset,
                  &States[I]);
  }

  void generate(const Request &Wanted, Scheduler Run) override {
    auto Fill = [&](const auto &Draw) {
      auto *Output = static_cast<decltype(Draw(nullptr)) *>(Wanted.Output);
      Index Each = Wanted.Count / States.size();
      Run(States.size(), 8 * Each, [&](Index Begin, Index End) {
        for (Index Dimension = Begin; Dimension < End; ++Dimension)
          for (Index I = 0; I < Each; ++I)
            Output[Dimension * Each + I] = Draw(&States[Dimension]);
      });
    };
    switch (Wanted.What) {
    case Kind::Uniform:
      return Fill([](State *S) { return curand_uniform(S); });
    case Kind::UniformDouble:
      return Fill([](State *S) { return curand_uniform_double(S); });
    case Kind::Normal:
      return Fill([&](State *S) { return Wanted.shape(curand_normal(S)); });
    case Kind::NormalDouble:
      return Fill(
          [&](State *S) { return Wanted.shape(curand_normal_double(S)); });
    case Kind::Poisson:
      return Fill([Table = PoissonTable(Wanted.Mean)](State *S) {
        return Table(curand_uniform_double(S));
      });
    default:
      return Fill([](State *S) { return curand(S); });
    }
  }

private:
  std::vector<State> States;
};

} // namespace

std::shared_ptr<Sequence>
gpucc::libraries::makeSobol(const SequenceOptions &Options) {
  bool Scrambled = Options.Type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 ||
                   Options.Type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL64;
  if (Options.hasWideWords())
    return std::make_shared<Sobol<curandStateScrambledSobol64>>(Options,
                                                                Scrambled);
  return std::make_shared<Sobol<curandStateScrambledSobol32>>(Options,
                                                              Scrambled);
}

#include "rand/Sobol.inc"
