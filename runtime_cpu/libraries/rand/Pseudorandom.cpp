// A GPU deals its output out over a fixed number of threads, each with its own
// subsequence. Giving the same values takes the same lanes.
#include "rand/Sequence.h"

#include <array>
#include <random>

using namespace gpucc::libraries;

namespace {

using Philox = curandStatePhilox4_32_10;

/// The standard MT19937, which stands in for both of cuRAND's twisters.
struct Twister {
  std::mt19937 Engine;
};

unsigned curand(Twister *State) { return State->Engine(); }

template <class State> class Lanes : public Sequence {
public:
  /// How many uniform values a lane gives at its turn.
  static constexpr size_t Turn = std::is_same_v<State, Philox> ? 4 : 1;

  Lanes(std::vector<State> States, uint64_t Offset)
      : States(std::move(States)), Next(Offset / Turn % this->States.size()),
        Used(Offset % Turn) {}

  void generate(const Request &Wanted, Scheduler Run) override {
    switch (Wanted.What) {
    case Kind::Uniform:
      return deal<1>(Wanted, Run,
                     [](State *S) { return std::array{curand_uniform(S)}; });
    case Kind::UniformDouble:
      return deal<1>(Wanted, Run,
                     [](State *S) { return std::array{uniformDouble(S)}; });
    case Kind::Normal:
      return deal<2>(Wanted, Run, [&](State *S) {
        return shaped(Wanted, curand_normal2(S));
      });
    case Kind::NormalDouble:
      return deal<2>(Wanted, Run, [&](State *S) {
        return shaped(Wanted, curand_normal2_double(S));
      });
    case Kind::Poisson:
      return deal<1>(Wanted, Run,
                     [Table = PoissonTable(Wanted.Mean)](State *S) {
                       return std::array{Table(curand_uniform_double(S))};
                     });
    default:
      return deal<1>(Wanted, Run,
                     [](State *S) { return std::array{curand(S)}; });
    }
  }

private:
  static auto shaped(const Request &Wanted, auto Pair) {
    return std::array{Wanted.shape(Pair.x), Wanted.shape(Pair.y)};
  }

  static double uniformDouble(State *Lane) {
    if constexpr (std::is_same_v<State, curandStateMRG32k3a>)
      return curand_uniform_double(Lane);
    unsigned First = curand(Lane);
    return _curand_uniform_double_hq(First, curand(Lane));
  }

  /// Gives the lanes turns, in which each call of Draw yields Width values. A
  /// turn that the request cuts short is replayed by the next one.
  template <size_t Width, class Drawer>
  void deal(const Request &Wanted, Scheduler Run, const Drawer &Draw) {
    using Value = std::invoke_result_t<Drawer, State *>::value_type;
    constexpr size_t Size = std::max(Turn, Width);
    auto Play = [&](State &Lane, Value *Values) {
      for (size_t Done = 0; Done < Size; Done += Width)
        std::ranges::copy(Draw(&Lane), Values + Done);
    };
    auto *Output = static_cast<Value *>(Wanted.Output);
    size_t Left = Wanted.Count, Count = States.size();
    auto PlayPart = [&] {
      State Lane = States[Next];
      Value Values[Size];
      Play(Lane, Values);
      for (; Left > 0 && Used < Size; --Left)
        *Output++ = Values[Used++];
      if (Used == Size) {
        States[Next] = Lane;
        Next = (Next + 1) % Count;
        Used = 0;
      }
    };

    if (Used > 0)
      PlayPart();
    size_t Turns = Left / Size;
    Run(std::min(Turns, Count), 16 * Size * (Turns / Count + 1),
        [&](size_t Begin, size_t End) {
          size_t First = (Next + Begin) % Count;
          for (size_t Round = 0; Round + Begin < Turns; Round += Count) {
            size_t Lane = First, Stop = std::min(Round + End, Turns);
            for (size_t I = Round + Begin; I < Stop; ++I) {
              Play(States[Lane], Output + I * Size);
              Lane = Lane + 1 == Count ? 0 : Lane + 1;
            }
          }
        });
    Next = (Next + Turns) % Count;
    Output += Turns * Size;
    Left -= Turns * Size;
    if (Left > 0)
      PlayPart();
  }

  std::vector<State> States;
  /// The lane whose turn it is, and how many values of that turn are spent.
  size_t Next, Used;
};

template <class State>
std::shared_ptr<Sequence> makeLanes(const SequenceOptions &Options,
                                    size_t Count) {
  constexpr size_t Turn = Lanes<State>::Turn;
  uint64_t Turns = Options.Offset / Turn, Skipped = Turns / Count * Turn;
  std::vector<State> States(Count);
  State Lane;
  curand_init(Options.Seed, 0, Skipped, &Lane);
  for (size_t I = 0; I < Count; ++I) {
    States[I] = Lane;
    if (I < Turns % Count)
      for (size_t Word = 0; Word < Turn; ++Word)
        curand(&States[I]);
    if (Options.Ordering == CURAND_ORDERING_PSEUDO_SEEDED)
      curand_init(Options.Seed + I + 1, 0, Skipped, &Lane);
    else if constexpr (std::is_same_v<State, curandStateMRG32k3a>)
      skipahead_subsequence(1, &Lane);
    else
      skipahead_sequence(1, &Lane);
  }
  return std::make_shared<Lanes<State>>(std::move(States), Options.Offset);
}

} // namespace

std::shared_ptr<Sequence>
gpucc::libraries::makePseudorandom(const SequenceOptions &Options) {
  if (Options.isTwister()) {
    std::mt19937 Engine(uint32_t(Options.Seed ^ Options.Seed >> 32));
    return std::make_shared<Lanes<Twister>>(std::vector{Twister{Engine}}, 0);
  }
  if (Options.Type == CURAND_RNG_PSEUDO_PHILOX4_32_10)
    return makeLanes<Philox>(Options, 65536);
  if (Options.Type == CURAND_RNG_PSEUDO_MRG32K3A)
    return makeLanes<curandStateMRG32k3a>(
        Options,
        Options.Ordering == CURAND_ORDERING_PSEUDO_LEGACY ? 4096 : 81920);
  return makeLanes<curandStateXORWOW>(Options, 4096);
}
