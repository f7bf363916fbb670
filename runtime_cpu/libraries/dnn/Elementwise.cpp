// Activations, and arithmetic on whole tensors.
#include "dnn/Tensor.h"

#include <algorithm>
#include <cmath>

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

} // namespace

#include "dnn/Elementwise.inc"
