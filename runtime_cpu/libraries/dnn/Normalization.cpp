// Batch normalisation, under both of its names, and local response
// normalisation.
#include "dnn/Tensor.h"

#include <algorithm>
#include <cmath>
#include <optional>

using namespace gpucc::libraries;

// NOLINTNEXTLINE(readability-identifier-naming)
struct cudnnLRNStruct {
  unsigned Window = 5;
  double Alpha = 1e-4, Beta = 0.75, K = 2;
};

namespace {

using Description = const cudnnTensorStruct *;

/// Mode is 0 for a parameter for each activation, in both enumerations.
cudnnTensorStruct parametersOf(const Tensor &X, int Mode) {
  require(isWithin(Mode, 0, CUDNN_BATCHNORM_SPATIAL_PERSISTENT) &&
          (X.Rank == 4 || X.Rank == 5));
  Tensor Result = X;
  for (int Axis = 0; Axis < X.Rank; ++Axis)
    if (Axis == 0 || (Axis > 1 && Mode != CUDNN_BATCHNORM_PER_ACTIVATION))
      Result.Sizes[Axis] = 1;
  return Result.packed(ChannelsFirst, X.arithmeticType(), nullptr);
}

/// The data as rows, one for each parameter.
struct Batch {
  Batch(int Mode, const Tensor &X, Description Parameters, const void *Scale,
        double Epsilon)
      : X(X), Scale(Parameters, Scale), Epsilon(Epsilon),
        Order(reducedAxesLast(this->Scale)), Rows(this->Scale.count()),
        Length(X.count() / Rows) {
    const cudnnTensorStruct Wanted = parametersOf(X, Mode);
    require(Parameters->Sizes == Wanted.Sizes &&
            Parameters->Type == Wanted.Type && Epsilon >= CUDNN_BN_MIN_EPSILON);
  }

  /// The place of a row's value in each tensor of parameters.
  Index placeOf(Index Row) const {
    Index Place = 0;
    for (int Axis = Scale.Rank - 1; Axis > 0; Row /= Scale.Sizes[Axis--])
      Place += Row % Scale.Sizes[Axis] * Scale.Strides[Axis];
    return Place;
  }

  /// The mean and the variance.
  template <class T> std::pair<double, double> measure(const T *Row) const {
    double Sum = 0, Squares = 0;
    for (Index I = 0; I < Length; ++I) {
      const double Offset = double(Row[I]) - Row[0];
      Sum += Offset;
      Squares += Offset * Offset;
    }
    return {Row[0] + Sum / Length, (Squares - Sum * Sum / Length) / Length};
  }

  double inverseDeviation(double Variance) const {
    return 1 / std::sqrt(Variance + Epsilon);
  }

  Tensor X, Scale;
  double Epsilon;
  AxisOrder Order;
  Index Rows, Length;
};

void expectParameter(const void *Data, bool IsNeeded = true) {
  require(Data || !IsNeeded);
  expectOnDevice(Data, "a parameter", /*MayBeNull=*/true);
}

/// One row's value in each tensor of parameters. That of an absent tensor is a
/// stand-in.
template <class T> struct RowParameters {
  Index Place;
  T StandIn = 0;

  T &operator()(const void *Data) {
    return Data ? static_cast<T *>(const_cast<void *>(Data))[Place] : StandIn;
  }
};

/// What follows the normalisation: perhaps a sum, and then perhaps a ReLU.
struct Fusion {
  Fusion() = default;
  Fusion(int Operations, const cudnnActivationStruct *Activation,
         Description OtherDescription, const void *OtherData)
      : Rectifies(Operations != CUDNN_BATCHNORM_OPS_BN) {
    require(isWithin(Operations, 0, CUDNN_BATCHNORM_OPS_BN_ADD_ACTIVATION));
    requireSupport(!Rectifies ||
                   deref(Activation).Mode == CUDNN_ACTIVATION_RELU);
    if (Operations == CUDNN_BATCHNORM_OPS_BN_ADD_ACTIVATION)
      Other.emplace(OtherDescription, OtherData);
  }

  bool Rectifies = false;
  /// The other term, or its gradient.
  std::optional<Tensor> Other;
};

struct Statistics {
  /// Estimates are read, or in training updated by Weight.
  const void *Mean, *Variance;
  std::optional<double> Weight = std::nullopt;
  void *SavedMean = nullptr, *SavedInverse = nullptr;
};

void normalize(cudnnHandle_t Handle, const Batch &Of, const void *Bias,
               const Statistics &Kept, const Target &Y,
               const Fusion &Then = {}) {
  requireAlike(Of.X, {&Y, Then.Other ? &*Then.Other : &Y});
  require(!Kept.SavedMean == !Kept.SavedInverse);
  expectParameter(Bias);
  for (const void *Each : {Kept.Mean, Kept.Variance})
    expectParameter(Each, /*IsNeeded=*/!Kept.Weight);
  for (const void *Each : {Kept.SavedMean, Kept.SavedInverse})
    expectParameter(Each, /*IsNeeded=*/false);
  enqueueFor(Handle, Y, [=]<class T>(T) {
    const Packed<T> In(Of.X, Of.Order), Out(Y, Of.Order);
    const Packed<T> Added = Then.Other ? Packed<T>(*Then.Other, Of.Order) : In;
    parallelForEach(Of.Rows, 4 * Of.Length, [&](Index Row) {
      const Index Begin = Row * Of.Length;
      RowParameters<T> Value{Of.placeOf(Row)};
      T &Estimate = Value(Kept.Mean), &Spread = Value(Kept.Variance);
      auto [Mean, Variance] = Kept.Weight
                                  ? Of.measure(&In[Begin])
                                  : std::pair<double, double>(Estimate, Spread);
      if (Kept.Weight) {
        const double New = *Kept.Weight;
        Estimate = New * Mean + scaleOld<double>(1 - New, Estimate);
        Spread = New * Variance * Of.Length / (Of.Length - 1) +
                 scaleOld<double>(1 - New, Spread);
        Value(Kept.SavedMean) = Mean;
        Value(Kept.SavedInverse) = Of.inverseDeviation(Variance);
      }
      const T Centre = Mean, Shift = Value(Bias);
      const T Factor = Value(Of.Scale.Data) * Of.inverseDeviation(Variance);
      const bool Adds = Then.Other.has_value(), Rectifies = Then.Rectifies;
      for (Index I = Begin, End = Begin + Of.Length; I < End; ++I) {
        const T Result =
            (In[I] - Centre) * Factor + Shift + (Adds ? Added[I] : 0);
        Out[I] = Rectifies && Result < 0 ? 0 : Result;
      }
    });
    Out.commit();
  });
}

struct ParameterGradients {
  const void *Alpha, *Beta;
  void *OfScale, *OfBias;
};

/// Where a sum went before the ReLU, only the output tells what that let pass.
struct ForwardPass {
  const void *SavedMean, *SavedInverse, *Bias = nullptr;
  Description OutputDescription = nullptr;
  const void *Output = nullptr;
};

void normalizeBackward(cudnnHandle_t Handle, const Batch &Of,
                       const ForwardPass &Earlier, const Tensor &Dy,
                       const Target &Dx, const ParameterGradients &Wanted,
                       const Fusion &Then = {}) {
  const Tensor Y =
      Then.Other ? Tensor(Earlier.OutputDescription, Earlier.Output) : Dy;
  requireAlike(Of.X, {&Dy, &Dx, &Y, Then.Other ? &*Then.Other : &Y});
  const double Alpha = factorFor(Dx, Wanted.Alpha);
  const double Beta = factorFor(Dx, Wanted.Beta);
  for (const void *Each : {Earlier.SavedMean, Earlier.SavedInverse})
    expectParameter(Each, /*IsNeeded=*/false);
  expectParameter(Earlier.Bias, Then.Rectifies && !Then.Other);
  expectParameter(Wanted.OfScale);
  expectParameter(Wanted.OfBias);
  enqueueFor(Handle, Dx, [=]<class T>(T) {
    const Packed<T> In(Of.X, Of.Order), Above(Dy, Of.Order),
        Below(Dx, Of.Order);
    const Packed<T> Out = Then.Other ? Packed<T>(Y, Of.Order) : In;
    const Packed<T> Aside =
        Then.Other ? Packed<T>(Target(*Then.Other), Of.Order) : Below;
    parallelForEach(Of.Rows, 8 * Of.Length, [&](Index Row) {
      const Index Begin = Row * Of.Length, End = Begin + Of.Length;
      RowParameters<T> Value{Of.placeOf(Row)};
      T Mean, Inverse;
      if (Earlier.SavedMean && Earlier.SavedInverse) {
        Mean = Value(Earlier.SavedMean);
        Inverse = Value(Earlier.SavedInverse);
      } else {
        auto [Measured, Variance] = Of.measure(&In[Begin]);
        Mean = Measured;
        Inverse = Of.inverseDeviation(Variance);
      }
      const T Factor = Value(Of.Scale.Data) * Inverse;
      const T Shift = Value(Earlier.Bias);
      auto Passed = [&](Index I) -> T {
        if (!Then.Rectifies)
          return Above[I];
        return (Then.Other ? Out[I] : (In[I] - Mean) * Factor + Shift) > 0
                   ? Above[I]
                   : 0;
      };
      double OfBias = 0, OfScale = 0;
      for (Index I = Begin; I < End; ++I) {
        OfBias += Passed(I);
        OfScale += Passed(I) * (In[I] - Mean) * Inverse;
      }
      const T Level = OfBias / Of.Length, Slope = OfScale * Inverse / Of.Length;
      for (Index I = Begin; I < End; ++I) {
        const T Gradient = Passed(I), Offset = In[I] - Mean;
        Aside[I] = Gradient;
        Below[I] = Factor * (Gradient - Level - Offset * Slope);
      }
      Value(Wanted.OfScale) =
          Alpha * OfScale + scaleOld<T>(Beta, Value(Wanted.OfScale));
      Value(Wanted.OfBias) =
          Alpha * OfBias + scaleOld<T>(Beta, Value(Wanted.OfBias));
    });
    if (Then.Other)
      Aside.commit();
    Below.commit();
  });
}

/// With Dy, the gradient; without, the normalised values.
void normalizeLocally(cudnnHandle_t Handle, const cudnnLRNStruct &How,
                      const Tensor &X, const Target &To,
                      const std::optional<Tensor> &Dy = std::nullopt) {
  requireAlike(X, {&To, Dy ? &*Dy : &X});
  refuseBfloat16(X);
  enqueueFor(Handle, X, [=]<class T>(T) {
    const AxisOrder Order = channelsLast(X.Rank);
    const Packed<T> In(X, Order), Out(To, Order);
    const Packed<T> Above = Dy ? Packed<T>(*Dy, Order) : In;
    const Index Channels = X.Sizes[1];
    const Index Behind = (How.Window - 1) / 2, Ahead = How.Window / 2;
    const T Weight = How.Alpha / How.Window;
    parallelForEach(X.count() / Channels, 40 * Channels, [&](Index Pixel) {
      const Index Start = Pixel * Channels;
      auto Sum = [&](Index First, Index Last, const auto &Term) {
        T Total = 0;
        for (Index C = std::max<Index>(First, 0);
             C <= std::min(Last, Channels - 1); ++C)
          Total += Term(C);
        return Total;
      };
      std::vector<T> Factors(Channels), Shares(Channels);
      for (Index C = 0; C < Channels; ++C) {
        const T Base =
            How.K + Weight * Sum(C - Behind, C + Ahead, [&](Index I) {
                      return In[Start + I] * In[Start + I];
                    });
        Factors[C] = std::pow(Base, T(-How.Beta));
        Shares[C] = Above[Start + C] * In[Start + C] * Factors[C] / Base;
      }
      for (Index C = 0; C < Channels; ++C)
        Out[Start + C] = Above[Start + C] * Factors[C] -
                         (Dy ? 2 * Weight * How.Beta * In[Start + C] *
                                   Sum(C - Ahead, C + Behind,
                                       [&](Index I) { return Shares[I]; })
                             : 0);
    });
    Out.commit();
  });
}

} // namespace

#include "dnn/Normalization.inc"
