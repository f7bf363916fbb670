// Transforms of up to three dimensions in any layout. Rows are transformed from
// the input into a packed spectrum, the other axes within it, and the result is
// copied out; from complex to real the order is the reverse. So input and
// output may overlap in any way. An inverse is a forward transform between two
// conjugations.
#include "fft/Transform.h"
#include "fft/LineTransform.h"

namespace gpucc::libraries {
namespace {

/// One side of a transform, as rows along the last axis.
template <class R> class Rows {
  using Complex = std::complex<R>;
  using DeviceComplex = std::conditional_t<sizeof(R) == 4, float2, double2>;

public:
  Rows(const void *Data, cudaDataType Type, const std::optional<Layout> &Given,
       const Extents &Size, Index PackedLength, const Callback &Hook)
      : Hook(Hook), Data{Data, Type}, Size(Size),
        Where(Given.value_or(Layout{{Size[0], Size[1], PackedLength},
                                    1,
                                    Size[0] * Size[1] * PackedLength})) {}

  void read(Index Row, Complex *Values, Index Count, bool Conjugate) const {
    if (Hook.Function) {
      for (Index I = 0, At = offset(Row); I < Count; ++I, At += Where.Stride)
        Values[I] = Data.Type == TypeOf<R>
                        ? Hook.load<R>(Data.Data, At)
                        : std::bit_cast<Complex>(
                              Hook.load<DeviceComplex>(Data.Data, At));
    } else if (Data.Type == TypeOf<R>) {
      const R *Stored = static_cast<R *>(Data.at(offset(Row)));
      for (Index I = 0; I < Count; ++I)
        Values[I] = Stored[I * Where.Stride];
    } else {
      copy(Row, Count, [&](void *Stored, Index First, Index Run) {
        convert(Stored, Data.Type, Values + First, TypeOf<Complex>, Run);
      });
    }
    conjugateAll(Conjugate, Values, Count);
  }

  void write(Index Row, Complex *Values, Index Count, bool Conjugate) const {
    conjugateAll(Conjugate, Values, Count);
    if (Hook.Function) {
      for (Index I = 0, At = offset(Row); I < Count; ++I, At += Where.Stride)
        if (Data.Type == TypeOf<R>)
          Hook.store(Data.Data, At, Values[I].real());
        else
          Hook.store(Data.Data, At, std::bit_cast<DeviceComplex>(Values[I]));
    } else if (Data.Type == TypeOf<R>) {
      R *Stored = static_cast<R *>(Data.at(offset(Row)));
      for (Index I = 0; I < Count; ++I)
        Stored[I * Where.Stride] = Values[I].real();
    } else {
      copy(Row, Count, [&](void *Stored, Index First, Index Run) {
        convert(Values + First, TypeOf<Complex>, Stored, Data.Type, Run);
      });
    }
  }

private:
  static void conjugateAll(bool Conjugate, Complex *Values, Index Count) {
    if (Conjugate)
      for (Complex &Value : std::span(Values, Count))
        Value = std::conj(Value);
  }

  Index offset(Index Row) const {
    Index Plane = Row / Size[1], Batch = Plane / Size[0];
    Index Within = Plane % Size[0] * Where.Embedding[1] + Row % Size[1];
    return Batch * Where.Distance + Within * Where.Embedding[2] * Where.Stride;
  }

  /// Calls Move for each contiguous run of a row.
  void copy(Index Row, Index Count, const auto &Move) const {
    Index Run = Where.Stride == 1 ? Count : 1, Start = offset(Row);
    for (Index First = 0; First < Count; First += Run)
      Move(Data.at(Start + First * Where.Stride), First, Run);
  }

  Callback Hook;
  Array Data;
  Extents Size;
  Layout Where;
};

template <class R> class TransformOf : public Transform {
  using Complex = std::complex<R>;
  using Runner = LineTransform<R>::Runner;

public:
  explicit TransformOf(const TransformShape &Shape)
      : Transform(Shape), Length(Shape.Size[2]),
        Kept(isComplex(Shape.InputType) && isComplex(Shape.OutputType)
                 ? Length
                 : Length / 2 + 1),
        RowCount(Shape.Batch * Shape.Size[0] * Shape.Size[1]) {
    for (Index Extent : Shape.Size)
      Axes.emplace_back(toInt(Extent));
  }

  void run(const void *Input, void *Output, bool Inverse,
           const Callbacks &Hooks) const override {
    auto Side = [&](const void *Data, cudaDataType Type, const auto &Given,
                    const Callback &Hook) {
      Index RealLength = Input == Output ? 2 * Kept : Length;
      return Rows<R>(Data, Type, Given, Shape.Size,
                     isComplex(Type) ? Kept : RealLength, Hook);
    };
    Rows<R> From = Side(Input, Shape.InputType, Shape.Input, Hooks.Load);
    Rows<R> To = Side(Output, Shape.OutputType, Shape.Output, Hooks.Store);
    auto Storage = std::make_unique_for_overwrite<R[]>(2 * RowCount * Kept);
    auto *Spectrum = reinterpret_cast<Complex *>(Storage.get());

    if (isComplex(Shape.OutputType)) {
      forEachRow([&](Index Row, Runner &Run, Complex *Line, Complex *Result) {
        From.read(Row, Line, Length, Inverse);
        Run(Line, Result);
        std::copy_n(Result, Kept, Spectrum + Row * Kept);
      });
      transformOuterAxes(Spectrum);
      parallelFor(RowCount, Kept, [&](Index Begin, Index End) {
        for (Index Row = Begin; Row < End; ++Row)
          To.write(Row, Spectrum + Row * Kept, Kept, Inverse);
      });
      return;
    }
    parallelFor(RowCount, Kept, [&](Index Begin, Index End) {
      for (Index Row = Begin; Row < End; ++Row)
        From.read(Row, Spectrum + Row * Kept, Kept, true);
    });
    transformOuterAxes(Spectrum);
    // A GPU transforms the outer axes where the input lies.
    bool OverwritesInput = !Shape.KeepsInput && Input != Output &&
                           !Hooks.Load.Function &&
                           Shape.Size[0] * Shape.Size[1] > 1;
    forEachRow([&](Index Row, Runner &Run, Complex *Line, Complex *Result) {
      std::copy_n(Spectrum + Row * Kept, Kept, Line);
      if (OverwritesInput)
        From.write(Row, Spectrum + Row * Kept, Kept, true);
      for (Index I = Kept; I < Length; ++I)
        Line[I] = std::conj(Line[Length - I]);
      Run(Line, Result);
      To.write(Row, Result, Length, false);
    });
  }

private:
  /// Roughly the operations that a transform spends on an element.
  static constexpr Index Effort = 16;

  void forEachRow(const auto &Body) const {
    parallelFor(RowCount, Effort * Length, [&](Index Begin, Index End) {
      Runner Run(Axes[2]);
      std::vector<Complex> Line(Length), Result(Length);
      for (Index Row = Begin; Row < End; ++Row)
        Body(Row, Run, Line.data(), Result.data());
    });
  }

  void transformOuterAxes(Complex *Spectrum) const {
    transformAxis(Spectrum, 1, Kept);
    transformAxis(Spectrum, 0, Kept * Shape.Size[1]);
  }

  /// Neighbouring lines go together, so that whole cache lines are used.
  void transformAxis(Complex *Spectrum, int Axis, Index Step) const {
    constexpr Index Together = 8;
    Index Extent = Shape.Size[Axis], Groups = (Step + Together - 1) / Together;
    if (Extent == 1)
      return;
    Index Slabs = RowCount * Kept / (Extent * Step);
    parallelFor(Slabs * Groups, Effort * Together * Extent,
                [&](Index Begin, Index End) {
                  Runner Run(Axes[Axis]);
                  std::vector<Complex> Lines(Together * Extent),
                      Results(Lines.size());
                  for (Index Item = Begin; Item < End; ++Item) {
                    Index First = Item % Groups * Together;
                    Index Count = std::min(Together, Step - First);
                    Complex *Data =
                        Spectrum + Item / Groups * Extent * Step + First;
                    for (Index I = 0; I < Extent; ++I)
                      for (Index Line = 0; Line < Count; ++Line)
                        Lines[Line * Extent + I] = Data[I * Step + Line];
                    for (Index Line = 0; Line < Count; ++Line)
                      Run(&Lines[Line * Extent], &Results[Line * Extent]);
                    for (Index I = 0; I < Extent; ++I)
                      for (Index Line = 0; Line < Count; ++Line)
                        Data[I * Step + Line] = Results[Line * Extent + I];
                  }
                });
  }

  /// Of a real row's spectrum only the first Kept values are stored.
  Index Length, Kept, RowCount;
  std::vector<LineTransform<R>> Axes;
};

} // namespace

std::shared_ptr<const Transform>
Transform::create(const TransformShape &Shape) {
  if (Shape.InputType == CUDA_R_64F || Shape.InputType == CUDA_C_64F)
    return std::make_shared<TransformOf<double>>(Shape);
  return std::make_shared<TransformOf<float>>(Shape);
}

} // namespace gpucc::libraries
