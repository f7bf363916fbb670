// Activations, dropout, and arithmetic on whole tensors.
#include "dnn/Tensor.h"

#include <algorithm>
#include <cmath>
#include <cstring>

using namespace gpucc::libraries;

// NOLINTBEGIN(readability-identifier-naming)
struct cudnnOpTensorStruct {
  cudnnOpTensorOp_t Operation = CUDNN_OP_TENSOR_ADD;
  cudnnDataType_t Type = CUDNN_DATA_FLOAT;
  cudnnNanPropagation_t Nans = CUDNN_NOT_PROPAGATE_NAN;
};

struct cudnnReduceTensorStruct {
  cudnnReduceTensorOp_t Operation = CUDNN_REDUCE_TENSOR_ADD;
  cudnnDataType_t Type = CUDNN_DATA_FLOAT;
  cudnnNanPropagation_t Nans = CUDNN_NOT_PROPAGATE_NAN;
  cudnnReduceTensorIndices_t Indices = CUDNN_REDUCE_TENSOR_NO_INDICES;
  cudnnIndicesType_t IndexType = CUDNN_32BIT_INDICES;

  bool selects() const {
    return isWithin(Operation, CUDNN_REDUCE_TENSOR_MIN,
                    CUDNN_REDUCE_TENSOR_AMAX);
  }
};

struct cudnnDropoutStruct {
  float Rate = 0;
  void *States = nullptr;
  unsigned long long Seed = 0;
};
// NOLINTEND(readability-identifier-naming)

namespace {

template <class T> T sigmoid(T X) { return 1 / (1 + std::exp(-X)); }

void activate(cudnnHandle_t Handle, const cudnnActivationStruct &How,
              const Tensor &X, const Target &Y) {
  requireAlike(X, {&Y});
  require(How.Mode != CUDNN_ACTIVATION_IDENTITY);
  enqueueFor(Handle, X, [=]<class T>(T) {
    const T Limit = How.Coefficient, Beta = How.SwishBeta;
    auto Map = [&](const auto &Function) { mapElements<T>(Function, Y, X); };
    auto Rectify = [Keeps = How.Nans == CUDNN_PROPAGATE_NAN](T V) {
      return V > 0 || (Keeps && std::isnan(V)) ? V : 0;
    };
    switch (How.Mode) {
    case CUDNN_ACTIVATION_SIGMOID:
      return Map([](T V) { return sigmoid(V); });
    case CUDNN_ACTIVATION_RELU:
      return Map(Rectify);
    case CUDNN_ACTIVATION_TANH:
      return Map([](T V) { return std::tanh(V); });
    case CUDNN_ACTIVATION_CLIPPED_RELU:
      return Map([=](T V) { return V > Limit ? Limit : Rectify(V); });
    case CUDNN_ACTIVATION_ELU:
      return Map([=](T V) { return V > 0 ? V : Limit * std::expm1(V); });
    default:
      return Map([=](T V) { return V * sigmoid(Beta * V); });
    }
  });
}

/// A GPU takes each derivative from the input or from the output, and never
/// looks at the other.
bool readsInput(const cudnnActivationStruct &How) {
  return How.Mode == CUDNN_ACTIVATION_RELU ||
         How.Mode == CUDNN_ACTIVATION_CLIPPED_RELU ||
         How.Mode == CUDNN_ACTIVATION_SWISH;
}

void activateBackward(cudnnHandle_t Handle, const cudnnActivationStruct &How,
                      const Tensor &Known, const Tensor &Dy, const Target &Dx) {
  requireAlike(Known, {&Dy, &Dx});
  require(How.Mode != CUDNN_ACTIVATION_IDENTITY);
  enqueueFor(Handle, Dy, [=]<class T>(T) {
    const T Limit = How.Coefficient, Beta = How.SwishBeta;
    auto Map = [&](const auto &Rule) { mapElements<T>(Rule, Dx, Dy, Known); };
    switch (How.Mode) {
    case CUDNN_ACTIVATION_SIGMOID:
      return Map([](T D, T Y) { return D * Y * (1 - Y); });
    case CUDNN_ACTIVATION_RELU:
      return Map([](T D, T X) { return X > 0 ? D : 0; });
    case CUDNN_ACTIVATION_TANH:
      return Map([](T D, T Y) { return D * (1 - Y * Y); });
    case CUDNN_ACTIVATION_CLIPPED_RELU:
      return Map([=](T D, T X) { return X > 0 && X <= Limit ? D : 0; });
    case CUDNN_ACTIVATION_ELU:
      return Map([=](T D, T Y) { return Y < 0 ? D * (Y + Limit) : D; });
    default:
      return Map([=](T D, T X) {
        const T Gate = sigmoid(Beta * X);
        return D * Gate * (1 + Beta * X * (1 - Gate));
      });
    }
  });
}

void transform(cudnnHandle_t Handle, const Tensor &X, const Target &Y) {
  require(X.Sizes == Y.Sizes);
  if (Y.Type == CUDNN_DATA_INT32) // A float would lose its low bits.
    enqueue(Handle->Stream, [=] { mapRuns<double>(Y, {X}); });
  else
    enqueueFor(Handle, Y, [=]<class T>(T) { mapRuns<T>(Y, {X}); });
}

void add(cudnnHandle_t Handle, const Tensor &A, const Target &C) {
  require(A.Type == C.Type);
  transform(Handle, A.spreadOver(C), C);
}

void scale(cudnnHandle_t Handle, const Tensor &Y, const void *Factor) {
  transform(Handle, Y, Target(Y, factorFor(Y, Factor)));
}

void fill(cudnnHandle_t Handle, const Tensor &Y, const void *Given) {
  requireSupport(Y.Type != CUDNN_DATA_INT32);
  enqueueFor(Handle, Y, [Y, Value = factorFor(Y, Given)]<class T>(T) {
    mapRuns<T>(Target(Y), {}, [&](T *Values, const T *const *, Index Count) {
      std::fill_n(Values, Count, Value);
    });
  });
}

/// Whether a search for the largest value, times Sign, moves on to New.
template <class T> bool wins(T New, T Old, int Sign, bool KeepsNans) {
  return Sign * New > Sign * Old ||
         (KeepsNans ? std::isnan(New) && !std::isnan(Old) : std::isnan(Old));
}

bool isUnary(const cudnnOpTensorStruct &How) {
  return How.Operation >= CUDNN_OP_TENSOR_SQRT;
}

void combine(cudnnHandle_t Handle, const cudnnOpTensorStruct &How,
             const void *FactorOfA, const Tensor &A, const void *FactorOfB,
             const Tensor &Given, const Tensor &C, const void *Beta) {
  require(A.Sizes == C.Sizes && A.Type == Given.Type);
  const Tensor B = Given.spreadOver(C);
  const Target To(C, 1, factorFor(C, Beta));
  const double OfA = factorFor(C, FactorOfA);
  const double OfB = isUnary(How) ? 0 : factorFor(C, FactorOfB);
  enqueueFor(Handle, C, [=]<class T>(T) {
    auto Map = [&](const auto &Rule) {
      mapElements<T>([=](T X, T Y) { return Rule(T(OfA) * X, T(OfB) * Y); }, To,
                     A, B);
    };
    switch (How.Operation) {
    case CUDNN_OP_TENSOR_ADD:
      return Map(std::plus());
    case CUDNN_OP_TENSOR_MUL:
      return Map(std::multiplies());
    case CUDNN_OP_TENSOR_SQRT:
      return Map([](T X, T) { return std::sqrt(X); });
    case CUDNN_OP_TENSOR_NOT:
      return Map([](T X, T) { return 1 - X; });
    default:
      return Map([=, Sign = How.Operation == CUDNN_OP_TENSOR_MAX ? 1 : -1](
                     T X, T Y) { return wins(Y, X, Sign, How.Nans) ? Y : X; });
    }
  });
}

size_t indexBytes(const cudnnReduceTensorStruct &How, const Tensor &Result) {
  return How.Indices && How.selects() ? Result.count() * sizeof(uint32_t) : 0;
}

/// Position is set where the operation selects.
template <class T>
double reduceRun(const cudnnReduceTensorStruct &How, std::span<const T> Values,
                 uint32_t &Position) {
  auto Fold = [&](double Result, const auto &Step) {
    for (double Value : Values)
      Result = Step(Result, Value);
    return Result;
  };
  switch (How.Operation) {
  case CUDNN_REDUCE_TENSOR_ADD:
    return Fold(0, std::plus());
  case CUDNN_REDUCE_TENSOR_AVG:
    return Fold(0, std::plus()) / Values.size();
  case CUDNN_REDUCE_TENSOR_MUL:
    return Fold(1, std::multiplies());
  case CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS:
    return Fold(1, [](double R, double V) { return V == 0 ? R : R * V; });
  case CUDNN_REDUCE_TENSOR_NORM1:
    return Fold(0, [](double R, double V) { return R + std::abs(V); });
  case CUDNN_REDUCE_TENSOR_NORM2:
    return std::sqrt(Fold(0, [](double R, double V) { return R + V * V; }));
  default:
    auto At = [&](size_t I) {
      return How.Operation == CUDNN_REDUCE_TENSOR_AMAX ? std::abs(Values[I])
                                                       : Values[I];
    };
    const int Sign = How.Operation == CUDNN_REDUCE_TENSOR_MIN ? -1 : 1;
    for (size_t I = 1; I < Values.size(); ++I)
      if (wins(At(I), At(Position), Sign, How.Nans))
        Position = I;
    return At(Position);
  }
}

void reduce(cudnnHandle_t Handle, const cudnnReduceTensorStruct &How,
            const Tensor &A, const Target &C, void *Indices = nullptr,
            size_t IndexBytes = 0) {
  C.spreadOver(A);
  refuseBfloat16(A);
  const size_t Needed = indexBytes(How, C);
  require(Needed == 0 || (Indices && IndexBytes >= Needed));
  requireSupport(Needed == 0 || How.IndexType == CUDNN_32BIT_INDICES);
  if (Needed != 0)
    expectOnDevice(Indices, "indices");
  enqueueFor(Handle, A, [=]<class T>(T) {
    const Packed<T> In(A, reducedAxesLast(C)), Out(C);
    const size_t Length = A.count() / C.count();
    parallelForEach(C.count(), Length, [&](Index I) {
      uint32_t Position = 0;
      Out[I] = reduceRun<T>(How, {&In[I * Length], Length}, Position);
      if (Needed != 0)
        static_cast<uint32_t *>(Indices)[I] = Position;
    });
    Out.commit();
  });
}

void sumOverChannels(cudnnHandle_t Handle, const Tensor &Dy, const Target &Db) {
  require(Db.Type == Dy.Type && Db.Sizes[1] == Dy.Sizes[1] &&
          Db.count() == Db.Sizes[1]);
  reduce(Handle, {}, Dy, Db);
}

/// Programs save and restore this as opaque bytes.
struct DropoutState {
  uint64_t Version = 1, Seed = 0, Drawn = 0;
};

/// SplitMix64's output function.
uint64_t scramble(uint64_t Bits) {
  Bits = (Bits ^ Bits >> 30) * 0xbf58476d1ce4e5b9;
  Bits = (Bits ^ Bits >> 27) * 0x94d049bb133111eb;
  return Bits ^ Bits >> 31;
}

void setDropout(cudnnDropoutStruct &Changed, cudnnHandle_t Handle,
                const cudnnDropoutStruct &Wanted, size_t StateBytes,
                bool Restarts) {
  require(!Wanted.States || StateBytes >= sizeof(DropoutState));
  // Without states, only the rate changes.
  Changed = Wanted.States
                ? Wanted
                : cudnnDropoutStruct{Wanted.Rate, Changed.States, Changed.Seed};
  if (!Wanted.States || !Restarts)
    return;
  expectOnDevice(Wanted.States, "states");
  enqueue(Handle->Stream, [=] {
    *static_cast<DropoutState *>(Wanted.States) = {.Seed = Wanted.Seed};
  });
}

/// A bit for each element, in whole words.
size_t maskBytes(const Tensor &X) { return (X.count() + 31) / 32 * 4; }

void dropOut(cudnnHandle_t Handle, const cudnnDropoutStruct &How, bool Draws,
             const Tensor &X, const Tensor &Y, void *Reserve, size_t Bytes) {
  require(X.count() == Y.count() && X.Type == Y.Type && Reserve &&
          Bytes >= maskBytes(X) && (How.States || !Draws || How.Rate == 0));
  requireFloating(X);
  refuseBfloat16(X);
  expectOnDevice(Reserve, "reserveSpace");
  enqueueFor(Handle, X, [=]<class T>(T) {
    const Packed<T> In(X), Out{Target(Y)};
    const Index Count = X.count();
    DropoutState State;
    if (auto *Stored = static_cast<DropoutState *>(How.States);
        Draws && Stored) {
      State = *Stored;
      Stored->Drawn += Count;
    }
    const uint64_t Start = scramble(State.Seed);
    const T Scale = 1 / (1 - T(How.Rate));
    parallelForEach((Count + 7) / 8, 64, [&](Index Byte) {
      uint8_t &Kept = static_cast<uint8_t *>(Reserve)[Byte];
      for (Index I = 8 * Byte; I < std::min(8 * Byte + 8, Count); ++I) {
        if (Draws) {
          const uint64_t Bits =
              scramble(Start + (State.Drawn + I) * 0x9e3779b97f4a7c15);
          Kept = (I % 8 ? Kept : 0) | ((Bits >> 40) * 0x1p-24F >= How.Rate)
                                          << I % 8;
        }
        Out[I] = Kept >> I % 8 & 1 ? In[I] * Scale : 0;
      }
    });
    Out.commit();
  });
}

} // namespace

#include "dnn/Elementwise.inc"
