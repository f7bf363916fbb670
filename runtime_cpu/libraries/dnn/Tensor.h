// Tensors of any type and layout, as operands of arithmetic in T, which is
// float or double.
#ifndef GPUCC_LIBRARIES_DNN_TENSOR_H
#define GPUCC_LIBRARIES_DNN_TENSOR_H

#include "common/Elements.h"

#include <cudnn.h>

#include <array>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming)
struct cudnnContext {
  cudaStream_t Stream = nullptr;
};

struct cudnnTensorStruct {
  cudnnDataType_t Type = CUDNN_DATA_FLOAT;
  int Rank = 0;
  std::array<std::ptrdiff_t, CUDNN_DIM_MAX> Sizes = {}, Strides = {};
};

struct cudnnFilterStruct : cudnnTensorStruct {
  cudnnTensorFormat_t Format = CUDNN_TENSOR_NCHW;
};

struct cudnnActivationStruct {
  cudnnActivationMode_t Mode = CUDNN_ACTIVATION_SIGMOID;
  cudnnNanPropagation_t Nans = CUDNN_NOT_PROPAGATE_NAN;
  double Coefficient = 0, SwishBeta = 1;
};
// NOLINTEND(readability-identifier-naming)

namespace gpucc::libraries {

/// A tensor's axes, from the slowest to the fastest.
using AxisOrder = std::array<int, CUDNN_DIM_MAX>;
inline constexpr AxisOrder ChannelsFirst = {0, 1, 2, 3, 4, 5, 6, 7};
AxisOrder channelsLast(int Rank);

struct Tensor : cudnnTensorStruct {
  void *Data = nullptr;

  /// A description that has been set, without data.
  explicit Tensor(const cudnnTensorStruct *Description);
  /// An operand of the current call.
  Tensor(const cudnnTensorStruct *Description, const void *Operand);

  cudaDataType elementType() const;
  cudnnDataType_t arithmeticType() const {
    return Type == CUDNN_DATA_DOUBLE ? Type : CUDNN_DATA_FLOAT;
  }
  /// The product of the sizes from an axis on.
  Index count(int FirstAxis = 0) const;
  AxisOrder order() const;
  Tensor packed(const AxisOrder &Order, cudnnDataType_t As, void *At) const;
  /// Repeated along its axes of size 1, which must be all that differ.
  Tensor spreadOver(const Tensor &Shape) const;
};

/// Checks that the tensors have one shape, and one floating-point type.
void requireAlike(const Tensor &First,
                  std::initializer_list<const Tensor *> Others);
void requireFloating(const Tensor &Operand);
inline void refuseBfloat16(const Tensor &Operand) {
  requireSupport(Operand.Type != CUDNN_DATA_BFLOAT16);
}

/// A factor that the host passes for a tensor.
double factorFor(const Tensor &Scaled, const void *Factor);

/// A tensor that becomes Alpha times a result plus Beta times itself.
struct Target : Tensor {
  explicit Target(const Tensor &To, double Alpha = 1, double Beta = 0)
      : Tensor(To), Alpha(Alpha), Beta(Beta) {}
  Target(const void *Alpha, const void *Beta, const Tensor &To)
      : Target(To, factorFor(To, Alpha), factorFor(To, Beta)) {}

  double Alpha, Beta;
};

/// Queues Body, which gets a zero of the type that suits the tensor.
void enqueueFor(cudnnHandle_t Handle, const Tensor &Typed, const auto &Body) {
  if (Typed.Type == CUDNN_DATA_DOUBLE)
    enqueue(Handle->Stream, [Body] { Body(double()); });
  else
    enqueue(Handle->Stream, [Body] { Body(float()); });
}

/// Changes Count values of the first source, given those of the others.
template <class T>
using RunMap =
    std::function<void(T *Values, const T *const *Others, Index Count)>;

/// The sources have the target's sizes. One may be the target.
template <class T>
void mapRuns(const Target &To, const std::vector<Tensor> &Sources,
             const RunMap<T> &Map = nullptr);

/// The same with a function of one element of each source.
template <class T, class... Others>
void mapElements(const auto &Function, const Target &To, const Tensor &First,
                 const Others &...Rest) {
  mapRuns<T>(To, {First, Rest...}, [&](T *Values, const T *const *In, Index N) {
    [&]<size_t... Each>(std::index_sequence<Each...>) {
      for (Index I = 0; I < N; ++I)
        Values[I] = Function(Values[I], In[Each][I]...);
    }(std::index_sequence_for<Others...>());
  });
}

/// Memory that is kept for later calls, since fresh pages cost as much as a
/// pass over them.
std::shared_ptr<void> scratch(size_t Bytes);

/// A tensor as packed elements of T: the caller's own memory where it has that
/// form, and otherwise a copy.
template <class T> class Packed {
public:
  explicit Packed(const Tensor &Source, const AxisOrder &Order = ChannelsFirst)
      : Packed(Target(Source), Order) {
    if (Copy)
      mapRuns<T>(Target(View), {Source});
  }

  /// For results, which commit then delivers.
  explicit Packed(const Target &To, const AxisOrder &Order = ChannelsFirst)
      : To(To), View(To.packed(Order,
                               sizeof(T) == sizeof(double) ? CUDNN_DATA_DOUBLE
                                                           : CUDNN_DATA_FLOAT,
                               To.Data)) {
    bool IsDirect = View.Type == To.Type && To.Alpha == 1 && To.Beta == 0;
    for (int Axis = 0; Axis < To.Rank; ++Axis)
      IsDirect &= To.Sizes[Axis] == 1 || To.Strides[Axis] == View.Strides[Axis];
    if (!IsDirect)
      View.Data = (Copy = scratch(To.count() * sizeof(T))).get();
  }

  const Tensor &view() const { return View; }
  T *data() const { return static_cast<T *>(View.Data); }
  T &operator[](Index At) const { return data()[At]; }
  void commit() const {
    if (Copy)
      mapRuns<T>(To, {View});
  }

private:
  Target To;
  Tensor View;
  std::shared_ptr<void> Copy;
};

/// The order in which the elements that reduce to one of Result's are
/// neighbours.
AxisOrder reducedAxesLast(const Tensor &Result);

} // namespace gpucc::libraries

#endif
