// Softmax, over a sample's elements or over each pixel's channels.
#include "dnn/Tensor.h"

#include <algorithm>
#include <cmath>

using namespace gpucc::libraries;

namespace {

/// The elements that a softmax spans, as rows.
struct SoftmaxRows {
  SoftmaxRows(cudnnSoftmaxAlgorithm_t Algorithm, cudnnSoftmaxMode_t Mode,
              const Tensor &X)
      : Length(Mode == CUDNN_SOFTMAX_MODE_CHANNEL ? X.Sizes[1] : X.count(1)),
        Count(X.count() / Length),
        Order(Mode == CUDNN_SOFTMAX_MODE_CHANNEL ? channelsLast(X.Rank)
                                                 : ChannelsFirst) {
    require(isWithin(Algorithm, CUDNN_SOFTMAX_FAST, CUDNN_SOFTMAX_LOG) &&
            isWithin(Mode, 0, CUDNN_SOFTMAX_MODE_CHANNEL));
  }

  /// Body gets the place of a row's first element.
  void forEach(const auto &Body) const {
    constexpr Index ExponentialCost = 20;
    parallelForEach(Count, Length * ExponentialCost,
                    [&](Index Row) { Body(Row * Length); });
  }

  Index Length, Count;
  AxisOrder Order;
};

template <class T>
void softmaxOfRow(cudnnSoftmaxAlgorithm_t Algorithm, const T *In, T *Out,
                  Index Length) {
  const T Shift =
      Algorithm == CUDNN_SOFTMAX_FAST ? 0 : *std::max_element(In, In + Length);
  const bool IsLog = Algorithm == CUDNN_SOFTMAX_LOG;
  double Sum = 0;
  for (Index I = 0; I < Length; ++I) {
    const T Power = std::exp(In[I] - Shift);
    Sum += Power;
    Out[I] = IsLog ? In[I] - Shift : Power;
  }
  const T Total = IsLog ? std::log(Sum) : Sum;
  for (Index I = 0; I < Length; ++I)
    Out[I] = IsLog ? Out[I] - Total : Out[I] / Total;
}

void softmax(cudnnHandle_t Handle, cudnnSoftmaxAlgorithm_t Algorithm,
             cudnnSoftmaxMode_t Mode, const Tensor &X, const Target &Y) {
  requireAlike(X, {&Y});
  const SoftmaxRows Rows(Algorithm, Mode, X);
  enqueueFor(Handle, X, [=]<class T>(T) {
    const Packed<T> In(X, Rows.Order), Out(Y, Rows.Order);
    Rows.forEach([&](Index Begin) {
      softmaxOfRow(Algorithm, &In[Begin], &Out[Begin], Rows.Length);
    });
    Out.commit();
  });
}

void softmaxBackward(cudnnHandle_t Handle, cudnnSoftmaxAlgorithm_t Algorithm,
                     cudnnSoftmaxMode_t Mode, const Tensor &Y, const Tensor &Dy,
                     const Target &Dx) {
  requireAlike(Y, {&Dy, &Dx});
  const SoftmaxRows Rows(Algorithm, Mode, Y);
  enqueueFor(Handle, Y, [=]<class T>(T) {
    const Packed<T> Out(Y, Rows.Order), Above(Dy, Rows.Order),
        Below(Dx, Rows.Order);
    const bool IsLog = Algorithm == CUDNN_SOFTMAX_LOG;
    Rows.forEach([&](Index Begin) {
      const Index End = Begin + Rows.Length;
      double Sum = 0;
      for (Index I = Begin; I < End; ++I)
        Sum += IsLog ? Above[I] : Above[I] * Out[I];
      for (Index I = Begin; I < End; ++I)
        Below[I] = IsLog ? Above[I] - std::exp(Out[I]) * Sum
                         : Out[I] * (Above[I] - Sum);
    });
    Below.commit();
  });
}

} // namespace

#include "dnn/Softmax.inc"
