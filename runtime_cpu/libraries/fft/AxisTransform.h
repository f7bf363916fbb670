// Transforms all lines of an array along one of its axes.
#ifndef GPUCC_LIBRARIES_FFT_AXISTRANSFORM_H
#define GPUCC_LIBRARIES_FFT_AXISTRANSFORM_H

#include "common/Elements.h"
#include "fft/LineKernel.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <vector>

namespace gpucc::libraries {

/// The lines of one side of a transform. Distances count real numbers.
template <class R> struct Lines {
  R *Data;
  Index Step;
  /// Between lines, along each axis of a LineGrid.
  std::array<Index, 4> Gaps;
};

/// How many lines there are along each other axis, the fastest last.
struct LineGrid {
  std::array<Index, 4> Extents;

  Index count() const {
    return Extents[0] * Extents[1] * Extents[2] * Extents[3];
  }

  template <class R> R *start(const Lines<R> &Of, Index Line) const {
    R *At = Of.Data;
    for (int Axis = 3; Line != 0; Line /= Extents[Axis--])
      At += Line % Extents[Axis] * Of.Gaps[Axis];
    return At;
  }

  /// Past the last line, lanes repeat it.
  template <class R>
  Bundle<R> bundle(const Lines<R> &Of, Index First, int Lanes) const {
    int Inner = 3;
    while (Inner > 0 && Extents[Inner] == 1)
      --Inner;
    Bundle<R> Result{{start(Of, First)}, Of.Step};
    Index Position = First % Extents[Inner], Left = count() - First;
    for (int Lane = 1; Lane < Lanes; ++Lane)
      if (Lane >= Left) {
        Result.Lines[Lane] = Result.Lines[Lane - 1];
      } else if (++Position < Extents[Inner]) {
        Result.Lines[Lane] = Result.Lines[Lane - 1] + Of.Gaps[Inner];
      } else {
        Result.Lines[Lane] = start(Of, First + Lane);
        Position = 0;
      }
    return Result;
  }

  template <class R> Lines<R> packed(R *Data, Index Step, Index Length) const {
    Index Gap = Step * Length;
    return {Data,
            Step,
            {Gap * Extents[3] * Extents[2] * Extents[1],
             Gap * Extents[3] * Extents[2], Gap * Extents[3], Gap}};
  }
};

template <class R>
std::unique_ptr<LineKernel<R>> bestLineKernel(LineKind Kind, Index Length,
                                              Index Count) {
  if (Count < 3)
    return makeLineKernel<R, 0>(Kind, Length);
#ifdef __x86_64__
  if (__builtin_cpu_supports("x86-64-v4") && Count * sizeof(R) > 32)
    return makeLineKernel<R, 64>(Kind, Length);
  if (__builtin_cpu_supports("x86-64-v3"))
    return makeLineKernel<R, 32>(Kind, Length);
  return makeLineKernel<R, 0>(Kind, Length);
#else
  return makeLineKernel<R, 16>(Kind, Length);
#endif
}

/// Lines that are too few to fill the lanes, or too long for the cache, are
/// folded into matrices: their columns are transformed, turned, and then their
/// rows. The grid's last axis is kept free for that.
template <class R> class AxisTransform {
  using Complex = std::complex<R>;

public:
  AxisTransform(LineKind Kind, Index Length, const LineGrid &Grid)
      : Kind(Kind), Length(Length), Height(foldedHeight(Grid.count())),
        Width(Length / Height), Grid(Grid) {
    if (Height == 1) {
      OfRows = bestLineKernel<R>(Kind, Length, Grid.count());
      return;
    }
    OfRows = bestLineKernel<R>(LineKind::Complex, Width, Grid.count() * Height);
    OfColumns =
        bestLineKernel<R>(LineKind::Complex, Height, Grid.count() * Width);
    // A sine for each would take longer than many transforms.
    std::vector<std::complex<double>> Coarse(Height), Fine(Width);
    for (Index I = 0; I < Width; ++I) {
      Fine[I] = std::polar(1.0, -2 * std::numbers::pi * I / Length);
      if (I < Height)
        Coarse[I] = std::polar(1.0, -2 * std::numbers::pi * I / Height);
    }
    for (Index Row = 0; Row < Height; ++Row)
      for (Index Turn = 0, Column = 0; Column < Width; ++Column, Turn += Row)
        Turns.emplace_back(Coarse[Turn / Width] * Fine[Turn % Width]);
  }

  /// A line may be written where it was read.
  void run(const Lines<R> &From, const Lines<R> &To, bool Inverse) const {
    if (Height == 1)
      return runKernel(*OfRows, Length, Grid, From, To, Inverse);
    if (Kind == LineKind::Complex)
      return runFolded(From, To, Inverse);
    auto Storage = allocate();
    const Lines<R> Whole = Grid.packed(Storage.get(), 2, Length);
    const bool FromReal = Kind == LineKind::FromReal;
    forEachLine(From, Whole, [&](const R *In, R *Out) {
      for (Index I = 0; I < Length; ++I) {
        const bool IsMirrored = !FromReal && 2 * I > Length;
        const R *Value = In + (IsMirrored ? Length - I : I) * From.Step;
        Out[2 * I] = Value[0];
        Out[2 * I + 1] = FromReal ? 0 : IsMirrored ? -Value[1] : Value[1];
      }
    });
    runFolded(Whole, Whole, !FromReal);
    forEachLine(Whole, To, [&](const R *In, R *Out) {
      for (Index I = 0; I < (FromReal ? Length / 2 + 1 : Length); ++I) {
        Out[I * To.Step] = In[2 * I];
        if (FromReal)
          Out[I * To.Step + 1] = 2 * I % Length == 0 ? 0 : In[2 * I + 1];
      }
    });
  }

private:
  Index foldedHeight(Index Count) const {
    constexpr Index Shortest = 256, LongestCached = 8192, FewestRows = 8;
    // A real line is folded as a complex one, which doubles the work.
    const Index Factor = Kind == LineKind::Complex ? 1 : 4;
    if (Length < Shortest * Factor ||
        (Count * Factor >= MostLanes / 2 && Length <= LongestCached * Factor))
      return 1;
    for (auto Rows = Index(std::sqrt(Length)); Rows >= FewestRows; --Rows)
      if (Length % Rows == 0)
        return Rows;
    return 1;
  }

  std::unique_ptr<R[]> allocate() const {
    return std::make_unique_for_overwrite<R[]>(2 * Length * Grid.count());
  }

  void forEachLine(const Lines<R> &From, const Lines<R> &To,
                   const auto &Body) const {
    parallelForEach(Grid.count(), Length, [&](Index Line) {
      Body(Grid.start(From, Line), Grid.start(To, Line));
    });
  }

  static void runKernel(const LineKernel<R> &Kernel, Index Length,
                        const LineGrid &Grid, const Lines<R> &From,
                        const Lines<R> &To, bool Inverse,
                        const Lines<R> *Factors = nullptr) {
    // Roughly the operations that a transform spends on a vector.
    constexpr Index Effort = 32;
    const int Lanes = Kernel.lanes();
    parallelFor(
        (Grid.count() + Lanes - 1) / Lanes, Effort * Length,
        [&](Index Begin, Index End) {
          for (Index At = Begin * Lanes; At < End * Lanes; At += Lanes) {
            Bundle<R> Turned;
            if (Factors)
              Turned = Grid.bundle(*Factors, At, Lanes);
            Kernel.run(Grid.bundle(From, At, Lanes), Grid.bundle(To, At, Lanes),
                       Inverse, Factors ? &Turned : nullptr);
          }
        });
  }

  void runFolded(const Lines<R> &From, const Lines<R> &To, bool Inverse) const {
    auto Storage = allocate();
    const Lines<R> Matrices = Grid.packed(Storage.get(), 2, Length);
    auto Fold = [](Lines<R> Folded, Index Along, Index Between) {
      Folded.Gaps[3] = Folded.Step * Between;
      Folded.Step *= Along;
      return Folded;
    };
    LineGrid Columns = Grid, Rows = Grid;
    Columns.Extents[3] = Width;
    Rows.Extents[3] = Height;
    auto *Table = reinterpret_cast<R *>(const_cast<Complex *>(Turns.data()));
    const Lines<R> Factors = Fold({Table, 2, {}}, Width, 1);
    runKernel(*OfColumns, Height, Columns, Fold(From, Width, 1),
              Fold(Matrices, Width, 1), Inverse, &Factors);
    runKernel(*OfRows, Width, Rows, Fold(Matrices, 1, Width),
              Fold(To, Height, 1), Inverse);
  }

  LineKind Kind;
  Index Length, Height, Width;
  LineGrid Grid;
  std::unique_ptr<LineKernel<R>> OfRows, OfColumns;
  std::vector<Complex> Turns;
};

} // namespace gpucc::libraries

#endif
