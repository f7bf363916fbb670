// Maxima and averages over sliding windows.
#include "dnn/Window.h"

#include <cmath>

using namespace gpucc::libraries;

// NOLINTNEXTLINE(readability-identifier-naming)
struct cudnnPoolingStruct {
  cudnnPoolingMode_t Mode = CUDNN_POOLING_MAX;
  cudnnNanPropagation_t Nans = CUDNN_NOT_PROPAGATE_NAN;
  Spatial Window, Padding, Strides;

  bool takesMaximum() const {
    return Mode == CUDNN_POOLING_MAX || Mode == CUDNN_POOLING_MAX_DETERMINISTIC;
  }
  Slide along(int Axis, const Tensor &X, const Tensor &Y) const {
    require(X.Rank == int(Window.size()) + 2);
    return {X.Sizes[Axis + 2], Y.Sizes[Axis + 2], Window[Axis], Padding[Axis],
            Strides[Axis]};
  }
};

namespace {

cudnnPoolingStruct pooling(cudnnPoolingMode_t Mode, cudnnNanPropagation_t Nans,
                           int Rank, const int *Window, const int *Padding,
                           const int *Strides) {
  require(isWithin(Mode, CUDNN_POOLING_MAX, CUDNN_POOLING_MAX_DETERMINISTIC));
  return {Mode, Nans, spatial(Rank, Window, 1), spatial(Rank, Padding, 0),
          spatial(Rank, Strides, 1)};
}

Tensor pooledShape(const cudnnPoolingStruct &How, const Tensor &X) {
  Tensor Y = X;
  for (int Axis = 0; Axis + 2 < X.Rank; ++Axis)
    Y.Sizes[Axis + 2] = How.along(Axis, X, X).positions();
  return Y;
}

/// The windows of one channel of one sample. A GPU takes an output of any size,
/// which lets programs round it up.
class Windows {
public:
  Windows(const cudnnPoolingStruct &How, const Tensor &X, const Tensor &Y)
      : CountsPadding(How.Mode == CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING) {
    require(X.Type == Y.Type && X.Rank == Y.Rank && X.Sizes[0] == Y.Sizes[0] &&
            X.Sizes[1] == Y.Sizes[1]);
    requireSupport(X.Rank == 4 || X.Rank == 5);
    for (int Axis = 0; Axis + 2 < X.Rank; ++Axis)
      Axes[Axis + 5 - X.Rank] = How.along(Axis, X, Y);
  }

  Index cost() const {
    Index Product = 1;
    for (const Slide &Each : Axes)
      Product *= Each.Out * Each.Window;
    return Product;
  }

  /// Visit gets a window's number, what its average divides by, and a function
  /// that calls its argument with the place of each element.
  void visit(const auto &Visit) const {
    Index Number = 0;
    for (Index D = 0; D < Axes[0].Out; ++D)
      for (Index H = 0; H < Axes[1].Out; ++H)
        for (Index W = 0; W < Axes[2].Out; ++W) {
          const Range Z = range(0, D), Y = range(1, H), X = range(2, W);
          Visit(Number++, std::max<Index>(Z.Counted * Y.Counted * X.Counted, 1),
                [&](const auto &Take) {
                  for (Index K = Z.Begin; K < Z.End; ++K)
                    for (Index J = Y.Begin; J < Y.End; ++J)
                      for (Index I = X.Begin; I < X.End; ++I)
                        Take((K * Axes[1].In + J) * Axes[2].In + I);
                });
        }
  }

private:
  struct Range {
    Index Begin, End, Counted;
  };

  Range range(int Axis, Index Position) const {
    const Slide &Along = Axes[Axis];
    const Index First = Along.source(Position, 0), Past = First + Along.Window;
    const Index Begin = std::max<Index>(First, 0);
    const Index End = std::min(Past, Along.In);
    return {Begin, End,
            CountsPadding ? std::min(Past, Along.In + Along.Padding) - First
                          : End - Begin};
  }

  bool CountsPadding;
  Slides Axes;
};

/// The first largest element of a window, or -1.
template <class T>
Index findMaximum(const T *In, bool KeepsNans, const auto &Elements) {
  Index Found = -1;
  T Largest = std::numeric_limits<T>::lowest();
  Elements([&](Index At) {
    if (In[At] > Largest || (KeepsNans && std::isnan(In[At])))
      Largest = In[Found = At];
  });
  return Found;
}

void pool(cudnnHandle_t Handle, const cudnnPoolingStruct &How, const Tensor &X,
          const Target &Y) {
  enqueueFor(Handle, X, [=, All = Windows(How, X, Y)]<class T>(T) {
    const Packed<T> Inputs(X), Outputs(Y);
    parallelForEach(X.Sizes[0] * X.Sizes[1], All.cost(), [&](Index Plane) {
      const T *In = &Inputs[Plane * X.count(2)];
      T *Out = &Outputs[Plane * Y.count(2)];
      All.visit([&](Index Number, Index Divisor, const auto &Elements) {
        if (How.takesMaximum()) {
          const Index At = findMaximum(In, How.Nans, Elements);
          Out[Number] = At < 0 ? std::numeric_limits<T>::lowest() : In[At];
          return;
        }
        T Sum = 0;
        Elements([&](Index At) { Sum += In[At]; });
        Out[Number] = Sum / Divisor;
      });
    });
    Outputs.commit();
  });
}

/// Averages need neither X nor Y.
void poolBackward(cudnnHandle_t Handle, const cudnnPoolingStruct &How,
                  const Tensor &X, const Tensor &Y, const Tensor &Dy,
                  const Target &Dx) {
  requireAlike(X, {&Dx});
  requireAlike(Y, {&Dy});
  enqueueFor(Handle, X, [=, All = Windows(How, X, Y)]<class T>(T) {
    const Packed<T> Above(Dy), Below(Dx);
    const Packed<T> Inputs = How.takesMaximum() ? Packed<T>(X) : Below;
    const bool MatchesOutput = How.Mode == CUDNN_POOLING_MAX_DETERMINISTIC;
    const Packed<T> Outputs = MatchesOutput ? Packed<T>(Y) : Above;
    parallelForEach(X.Sizes[0] * X.Sizes[1], All.cost(), [&](Index Plane) {
      const Index Start = Plane * X.count(2), First = Plane * Y.count(2);
      const T *In = &Inputs[Start];
      T *Sums = &Below[Start];
      std::fill_n(Sums, X.count(2), T());
      All.visit([&](Index Number, Index Divisor, const auto &Elements) {
        const T Gradient = Above[First + Number];
        if (!How.takesMaximum())
          return Elements([&](Index At) { Sums[At] += Gradient / Divisor; });
        Index Found = MatchesOutput ? -1 : findMaximum(In, How.Nans, Elements);
        if (MatchesOutput)
          Elements([&](Index At) {
            if (Found < 0 && In[At] == Outputs[First + Number])
              Found = At;
          });
        if (Found >= 0)
          Sums[Found] += Gradient;
      });
    });
    Below.commit();
  });
}

} // namespace

#include "dnn/Pooling.inc"
