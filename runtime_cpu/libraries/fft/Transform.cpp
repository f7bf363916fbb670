// Transforms of up to three dimensions in any layout. The last axis goes from
// the input to the output, and the others are transformed there; from complex
// to real the order is the reverse. A side that has a callback or a narrow
// type, or an input that the output would overrun, passes through a copy.
#include "fft/Transform.h"
#include "fft/AxisTransform.h"

#include <cufft.h>

namespace gpucc::libraries {

const StatusCodes Statuses = {CUFFT_INVALID_PLAN, CUFFT_ALLOC_FAILED,
                              CUFFT_INVALID_VALUE, CUFFT_EXEC_FAILED,
                              CUFFT_NOT_SUPPORTED};

namespace {

/// The batch, and then a transform's three axes.
using Axes = std::array<Index, 4>;
constexpr int Last = 3;

/// Leaves one axis out, and puts Filler last.
Axes without(Axes Values, int Axis, Index Filler) {
  std::shift_left(Values.begin() + Axis, Values.end(), 1);
  Values[Last] = Filler;
  return Values;
}

/// One side of a transform. Strides count elements.
struct Side {
  Array Data;
  Axes Sizes, Strides;

  static Side laidOut(const Array &Data, const Axes &Sizes,
                      const std::optional<Layout> &Given, Index RowLength) {
    auto [Embedding, Stride, Distance] = Given.value_or(Layout{
        {Sizes[1], Sizes[2], RowLength}, 1, Sizes[1] * Sizes[2] * RowLength});
    return {Data,
            Sizes,
            {Distance, Embedding[1] * Embedding[2] * Stride,
             Embedding[2] * Stride, Stride}};
  }

  Index parts() const { return isComplex(Data.Type) ? 2 : 1; }
  Index rows() const { return Sizes[0] * Sizes[1] * Sizes[2]; }
  Index rowOffset(Index Row) const {
    return Row % Sizes[2] * Strides[2] +
           Row / Sizes[2] % Sizes[1] * Strides[1] +
           Row / Sizes[2] / Sizes[1] * Strides[0];
  }
  const void *end() const {
    return Data.at(rowOffset(rows() - 1) + (Sizes[Last] - 1) * Strides[Last] +
                   1);
  }

  template <class R> Lines<R> along(int Axis) const {
    Axes Scaled = Strides;
    for (Index &Stride : Scaled)
      Stride *= parts();
    return {static_cast<R *>(Data.at()), Scaled[Axis],
            without(Scaled, Axis, 0)};
  }
};

/// Whether writing a row of To can change another row of From.
bool overruns(const Side &From, const Side &To) {
  if (From.Data.Data != To.Data.Data)
    return From.end() > To.Data.Data && To.end() > From.Data.Data;
  for (int Axis = 0; Axis < Last; ++Axis)
    if (From.Sizes[Axis] > 1 &&
        From.Strides[Axis] * From.parts() != To.Strides[Axis] * To.parts())
      return true;
  return From.Strides[Last] != To.Strides[Last] ||
         (From.parts() != To.parts() && To.Strides[Last] != 1);
}

/// A packed stand-in for a side, in the type R or its complex form.
template <class R> class Copy {
  using DeviceComplex = std::conditional_t<sizeof(R) == 4, float2, double2>;

public:
  explicit Copy(const Side &Original)
      : Original(Original),
        Storage(std::make_unique_for_overwrite<R[]>(
            Original.rows() * Original.Sizes[Last] * Original.parts())),
        Packed(Side::laidOut({Storage.get(), Original.parts() == 2
                                                 ? TypeOf<std::complex<R>>
                                                 : TypeOf<R>},
                             Original.Sizes, {}, Original.Sizes[Last])) {}

  const Side &side() const { return Packed; }

  void read(const Callback &Hook) const {
    forEachRun(Hook, [&](Index Offset, R *Values, Index Count) {
      const void *Data = Original.Data.Data;
      if (!Hook.Function)
        convert(Original.Data.at(Offset), Original.Data.Type, Values,
                Packed.Data.Type, Count);
      else if (Packed.Data.Type == TypeOf<R>)
        *Values = Hook.load<R>(Data, Offset);
      else
        *reinterpret_cast<DeviceComplex *>(Values) =
            Hook.load<DeviceComplex>(Data, Offset);
    });
  }

  void write(const Callback &Hook) const {
    forEachRun(Hook, [&](Index Offset, R *Values, Index Count) {
      const void *Data = Original.Data.Data;
      if (!Hook.Function)
        convert(Values, Packed.Data.Type, Original.Data.at(Offset),
                Original.Data.Type, Count);
      else if (Packed.Data.Type == TypeOf<R>)
        Hook.store(Data, Offset, *Values);
      else
        Hook.store(Data, Offset, DeviceComplex{Values[0], Values[1]});
    });
  }

private:
  void forEachRun(const Callback &Hook, const auto &Move) const {
    const Index Length = Original.Sizes[Last], Stride = Original.Strides[Last];
    const Index Run = Stride == 1 && !Hook.Function ? Length : 1;
    const Index Parts = Original.parts();
    parallelForEach(Original.rows(), Length, [&](Index Row) {
      for (Index I = 0, Start = Original.rowOffset(Row); I < Length; I += Run)
        Move(Start + I * Stride, &Storage[(Row * Length + I) * Parts], Run);
    });
  }

  Side Original;
  std::unique_ptr<R[]> Storage;
  Side Packed;
};

template <class R> class TransformOf : public Transform {
public:
  explicit TransformOf(const TransformShape &Shape)
      : Transform(Shape),
        Kind(!isComplex(Shape.InputType)    ? LineKind::FromReal
             : !isComplex(Shape.OutputType) ? LineKind::ToReal
                                            : LineKind::Complex),
        Signal{Shape.Batch, Shape.Size[0], Shape.Size[1], Shape.Size[2]},
        Spectrum(Signal), Rows(Kind, Signal[Last], {without(Signal, Last, 1)}) {
    if (Kind != LineKind::Complex)
      Spectrum[Last] = Signal[Last] / 2 + 1;
    for (int Axis : {2, 1})
      if (Signal[Axis] > 1)
        Outer.emplace_back(Axis,
                           AxisTransform<R>(LineKind::Complex, Signal[Axis],
                                            {without(Spectrum, Axis, 1)}));
  }

  void run(const void *Input, void *Output, bool Inverse,
           const Callbacks &Hooks) const override {
    auto SideOf = [&](const Array &Data, const std::optional<Layout> &Given) {
      if (isComplex(Data.Type))
        return Side::laidOut(Data, Spectrum, Given, Spectrum[Last]);
      return Side::laidOut(Data, Signal, Given,
                           Input == Output ? 2 * Spectrum[Last] : Signal[Last]);
    };
    Side From = SideOf({Input, Shape.InputType}, Shape.Input);
    Side To = SideOf({Output, Shape.OutputType}, Shape.Output);
    const bool IsNarrow = realType(Shape.InputType) != TypeOf<R>;
    // As on a GPU, the outer axes are transformed where the input lies.
    const bool WritesInput = Kind == LineKind::ToReal && !Outer.empty();
    std::optional<Copy<R>> Read, Written;
    if (IsNarrow || Hooks.Load.Function || overruns(From, To) ||
        (WritesInput && Shape.KeepsInput)) {
      Read.emplace(From).read(Hooks.Load);
      From = Read->side();
    }
    if (IsNarrow || Hooks.Store.Function)
      To = Written.emplace(To).side();

    if (Kind == LineKind::ToReal)
      transformOuterAxes(From, true);
    Rows.run(From.along<R>(Last), To.along<R>(Last), Inverse);
    if (Kind != LineKind::ToReal)
      transformOuterAxes(To, Inverse);
    if (Written)
      Written->write(Hooks.Store);
  }

private:
  void transformOuterAxes(const Side &Values, bool Inverse) const {
    for (const auto &[Axis, Along] : Outer)
      Along.run(Values.along<R>(Axis), Values.along<R>(Axis), Inverse);
  }

  LineKind Kind;
  /// Of a real row's spectrum only the first half is stored.
  Axes Signal, Spectrum;
  AxisTransform<R> Rows;
  std::vector<std::pair<int, AxisTransform<R>>> Outer;
};

} // namespace

std::shared_ptr<const Transform>
Transform::create(const TransformShape &Shape) {
  if (Shape.InputType == CUDA_R_64F || Shape.InputType == CUDA_C_64F)
    return std::make_shared<TransformOf<double>>(Shape);
  return std::make_shared<TransformOf<float>>(Shape);
}

} // namespace gpucc::libraries
