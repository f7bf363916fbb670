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

void *parameter(const void *Data, bool IsNeeded = true) {
  require(Data || !IsNeeded);
  expectOnDevice(Data, "a parameter", /*MayBeNull=*/true);
  return const_cast<void *>(Data);
}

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
  const std::array Given = {parameter(Bias), parameter(Kept.Mean, !Kept.Weight),
                            parameter(Kept.Variance, !Kept.Weight),
                            parameter(Kept.SavedMean, false),
                            parameter(Kept.SavedInverse, false)};
  enqueueFor(Handle, Y, [=]<class T>(T) {
    const Packed<T> In(Of.X, Of.Order), Out(Y, Of.Order);
    const Packed<T> Added = Then.Other ? Packed<T>(*Then.Other, Of.Order) : In;
    parallelForEach(Of.Rows, 4 * Of.Length, [&](Index Row) {
      const Index Begin = Row * Of.Length, Place = Of.placeOf(Row);
      T Unwanted[Given.size()] = {};
      auto Value = [&](int Which) -> T & {
        return Given[Which] ? static_cast<T *>(Given[Which])[Place]
                            : Unwanted[Which];
      };
      T &Estimate = Value(1), &Spread = Value(2);
      auto [Mean, Variance] = Kept.Weight
                                  ? Of.measure(&In[Begin])
                                  : std::pair<double, double>(Estimate, Spread);
      if (Kept.Weight) {
        const double New = *Kept.Weight;
        Estimate = New * Mean + scaleOld<double>(1 - New, Estimate);
        Spread = New * Variance * Of.Length / (Of.Length - 1) +
                 scaleOld<double>(1 - New, Spread);
        Value(3) = Mean;
        Value(4) = Of.inverseDeviation(Variance);
      }
      const T Centre = Mean, Shift = Value(0);
      const T Factor = static_cast<T *>(Of.Scale.Data)[Place] *
                       Of.inverseDeviation(Variance);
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
  const std::array Given = {
      parameter(Earlier.SavedMean, false),
      parameter(Earlier.SavedInverse, false),
      parameter(Earlier.Bias, Then.Rectifies && !Then.Other),
      parameter(Wanted.OfScale), parameter(Wanted.OfBias)};
  enqueueFor(Handle, Dx, [=]<class T>(T) {
    const Packed<T> In(Of.X, Of.Order), Above(Dy, Of.Order),
        Below(Dx, Of.Order);
    const Packed<T> Out = Then.Other ? Packed<T>(Y, Of.Order) : In;
    const Packed<T> Aside =
        Then.Other ? Packed<T>(Target(*Then.Other), Of.Order) : Below;
    parallelForEach(Of.Rows, 8 * Of.Length, [&](Index Row) {
      const Index Begin = Row * Of.Length, End = Begin + Of.Length;
      auto Value = [&, Place = Of.placeOf(Row)](void *Data) -> T & {
        return static_cast<T *>(Data)[Place];
      };
      T Mean, Inverse;
      if (Given[0] && Given[1]) {
        Mean = Value(Given[0]);
        Inverse = Value(Given[1]);
      } else {
        auto [Measured, Variance] = Of.measure(&In[Begin]);
        Mean = Measured;
        Inverse = Of.inverseDeviation(Variance);
      }
      const T Factor = Value(Of.Scale.Data) * Inverse;
      const T Shift = Given[2] ? Value(Given[2]) : 0;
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
      Value(Given[3]) = Alpha * OfScale + scaleOld<T>(Beta, Value(Given[3]));
      Value(Given[4]) = Alpha * OfBias + scaleOld<T>(Beta, Value(Given[4]));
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
    Tensor Pixels = X;
    Pixels.Sizes[1] = 1;
    const AxisOrder Order = reducedAxesLast(Pixels);
    const Packed<T> In(X, Order), Out(To, Order);
    const Packed<T> Above = Dy ? Packed<T>(*Dy, Order) : In;
    const Index Channels = X.Sizes[1];
    const Index Behind = (How.Window - 1) / 2, Ahead = How.Window / 2;
    const T Weight = How.Alpha / How.Window;
    parallelForEach(Pixels.count(), 40 * Channels, [&](Index Pixel) {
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
