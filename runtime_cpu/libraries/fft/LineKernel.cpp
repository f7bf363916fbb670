// Moves lines into the lanes of vectors, where PocketFFT transforms them.
#include "fft/LineKernel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <utility>
#include <vector>

#define POCKETFFT_CACHE_SIZE 0
#define POCKETFFT_NO_MULTITHREADING

// Each width has a copy of its own, since it may use other instructions.
namespace {
#include <pocketfft_hdronly.h>
} // namespace

namespace gpucc::libraries {
namespace {

namespace pocket = pocketfft::detail;
using Index = std::ptrdiff_t;

template <class R, int Lanes> struct VectorOf {
  // NOLINTNEXTLINE(modernize-use-using): GCC would drop the attribute.
  typedef R Type __attribute__((vector_size(Lanes * sizeof(R))));
};
template <class R> struct VectorOf<R, 1> {
  using Type = R;
};

/// A line in vectors has its real and imaginary parts in turn.
template <class R, int Lanes> class Mover {
  using Vector = VectorOf<R, Lanes>::Type;
  using EachLane = std::make_integer_sequence<int, Lanes>;

public:
  /// Parts is 1 for real elements and 2 for complex ones.
  template <bool Loads, int Parts>
  static void move(const Bundle<R> &Where, Vector *Values, Index Count) {
    if constexpr (Lanes > 1) {
      if (Where.Step == Parts && Count * Parts >= Lanes)
        return moveRows<Loads>(Where, Values, Count * Parts);
      if (Parts == 2 && areNeighbours(Where))
        return moveColumns<Loads>(Where, Values, Count);
    }
    auto *Scalars = reinterpret_cast<R *>(Values);
    for (Index I = 0; I < Count; ++I)
      for (int Lane = 0; Lane < Lanes; ++Lane)
        for (int Part = 0; Part < Parts; ++Part) {
          R &Stored = Where.Lines[Lane][I * Where.Step + Part];
          R &Held = Scalars[(I * Parts + Part) * Lanes + Lane];
          (Loads ? Held : Stored) = Loads ? Stored : Held;
        }
  }

private:
  static Vector load(const R *From) {
    Vector Value;
    std::memcpy(&Value, From, sizeof Value);
    return Value;
  }
  static void store(R *To, Vector Value) {
    std::memcpy(To, &Value, sizeof Value);
  }

  /// One half of the lanes of A and B in turn.
  template <int Half, int... Lane>
  static Vector zip(Vector A, Vector B, std::integer_sequence<int, Lane...>) {
    return __builtin_shufflevector(
        A, B, (Half * Lanes / 2 + Lane / 2 + Lane % 2 * Lanes)...);
  }
  template <int Part, int... Lane>
  static Vector unzip(Vector A, Vector B, std::integer_sequence<int, Lane...>) {
    return __builtin_shufflevector(A, B, (2 * Lane + Part)...);
  }

  template <bool Loads>
  static void moveRows(Bundle<R> Where, Vector *Values, Index Count) {
    for (Index Next = 0; Next < Count; Next += Lanes) {
      const Index First = std::min(Next, Count - Lanes);
      std::array<Vector, Lanes> Tile, Zipped;
#pragma GCC unroll 16
      for (int I = 0; I < Lanes; ++I)
        Tile[I] = Loads ? load(Where.Lines[I] + First) : Values[First + I];
      // So many perfect shuffles transpose the tile.
#pragma GCC unroll 4
      for (int Round = 1; Round < Lanes; Round *= 2) {
#pragma GCC unroll 8
        for (int I = 0; I < Lanes / 2; ++I) {
          Zipped[2 * I] = zip<0>(Tile[I], Tile[I + Lanes / 2], EachLane());
          Zipped[2 * I + 1] = zip<1>(Tile[I], Tile[I + Lanes / 2], EachLane());
        }
        Tile = Zipped;
      }
#pragma GCC unroll 16
      for (int I = 0; I < Lanes; ++I)
        if (Loads)
          Values[First + I] = Tile[I];
        else
          store(Where.Lines[I] + First, Tile[I]);
    }
  }

  static bool areNeighbours(const Bundle<R> &Where) {
    for (int Lane = 1; Lane < Lanes; ++Lane)
      if (Where.Lines[Lane] != Where.Lines[Lane - 1] + 2)
        return false;
    return true;
  }

  template <bool Loads>
  static void moveColumns(const Bundle<R> &Where, Vector *Values, Index Count) {
    const Index Step = Where.Step;
    for (R *At = Where.Lines[0]; Count-- > 0; At += Step, Values += 2)
      if (Loads) {
        Values[0] = unzip<0>(load(At), load(At + Lanes), EachLane());
        Values[1] = unzip<1>(load(At), load(At + Lanes), EachLane());
      } else {
        store(At, zip<0>(Values[0], Values[1], EachLane()));
        store(At + Lanes, zip<1>(Values[0], Values[1], EachLane()));
      }
  }
};

template <class R, int Lanes> class ComplexKernel final : public LineKernel<R> {
  using Vector = VectorOf<R, Lanes>::Type;
  using Line = pocket::arr<pocket::cmplx<Vector>>;

public:
  explicit ComplexKernel(Index Length) : Plan(Length) {}
  int lanes() const override { return Lanes; }

  void run(const Bundle<R> &From, const Bundle<R> &To, bool Inverse,
           const Bundle<R> *Factors) const override {
    Line Values(Plan.length());
    move<true>(From, Values);
    Plan.exec(Values.data(), R(1), !Inverse);
    if (Factors) {
      Line Turns(Plan.length());
      move<true>(*Factors, Turns);
      for (size_t I = 0; I < Values.size(); ++I)
        Values[I] = Values[I] * (Inverse ? conj(Turns[I]) : Turns[I]);
    }
    move<false>(To, Values);
  }

private:
  template <bool Loads> static void move(const Bundle<R> &Where, Line &Values) {
    Mover<R, Lanes>::template move<Loads, 2>(
        Where, reinterpret_cast<Vector *>(Values.data()), Values.size());
  }

  pocket::pocketfft_c<R> Plan;
};

/// PocketFFT leaves out the imaginary parts that are always zero. So its line
/// starts one place into the spectrum, and only the first value has to move.
template <class R, int Lanes> class RealKernel final : public LineKernel<R> {
  using Vector = VectorOf<R, Lanes>::Type;
  using Moves = Mover<R, Lanes>;

public:
  RealKernel(bool FromReal, Index Length) : FromReal(FromReal), Plan(Length) {}
  int lanes() const override { return Lanes; }

  void run(const Bundle<R> &From, const Bundle<R> &To, bool,
           const Bundle<R> *) const override {
    const Index Length = Plan.length(), Kept = Length / 2 + 1;
    pocket::arr<Vector> Spectrum(Length + 2);
    if (FromReal) {
      Moves::template move<true, 1>(From, &Spectrum[1], Length);
      Plan.exec(&Spectrum[1], R(1), true);
      Spectrum[0] = Spectrum[1];
      Spectrum[1] = Spectrum[Length + 1] = Vector();
      Moves::template move<false, 2>(To, Spectrum.data(), Kept);
    } else {
      Moves::template move<true, 2>(From, Spectrum.data(), Kept);
      Spectrum[1] = Spectrum[0];
      Plan.exec(&Spectrum[1], R(1), false);
      Moves::template move<false, 1>(To, &Spectrum[1], Length);
    }
  }

private:
  bool FromReal;
  pocket::pocketfft_r<R> Plan;
};

} // namespace

template <class R, int VectorBytes>
std::unique_ptr<LineKernel<R>> makeLineKernel(LineKind Kind, Index Length) {
  constexpr int Lanes = std::max<int>(VectorBytes / sizeof(R), 1);
  if (Kind == LineKind::Complex)
    return std::make_unique<ComplexKernel<R, Lanes>>(Length);
  return std::make_unique<RealKernel<R, Lanes>>(Kind == LineKind::FromReal,
                                                Length);
}

template std::unique_ptr<LineKernel<float>>
    makeLineKernel<float, GPUCC_VECTOR_BYTES>(LineKind, Index);
template std::unique_ptr<LineKernel<double>>
    makeLineKernel<double, GPUCC_VECTOR_BYTES>(LineKind, Index);

} // namespace gpucc::libraries
