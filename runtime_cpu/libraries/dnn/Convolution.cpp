// Convolutions. oneDNN computes them in single precision; in double precision,
// or without it, they are matrix products. All algorithms mean the same, and
// none needs a workspace.
#include "dnn/Convolution.h"
#include "common/Blas.h"

#include <chrono>
#include <tuple>

using namespace gpucc::libraries;

// NOLINTNEXTLINE(readability-identifier-naming)
struct cudnnConvolutionStruct {
  Spatial Padding, Strides, Dilations;
  cudnnConvolutionMode_t Mode = CUDNN_CONVOLUTION;
  cudnnDataType_t Type = CUDNN_DATA_FLOAT;
  cudnnMathType_t Math = CUDNN_DEFAULT_MATH;
  cudnnReorderType_t Reorder = CUDNN_DEFAULT_REORDER;
  int Groups = 1;

  Slide along(int Axis, const Tensor &X, const Tensor &W) const {
    Slide Result{X.Sizes[Axis + 2], 0,
                 W.Sizes[Axis + 2], Padding[Axis],
                 Strides[Axis],     Dilations[Axis]};
    Result.Out = Result.positions();
    return Result;
  }
};

namespace {

void setConvolution(cudnnConvolutionStruct &How, int Rank, const int *Padding,
                    const int *Strides, const int *Dilations,
                    cudnnConvolutionMode_t Mode, cudnnDataType_t Type) {
  require(isWithin(Mode, CUDNN_CONVOLUTION, CUDNN_CROSS_CORRELATION));
  std::tie(How.Padding, How.Strides, How.Dilations, How.Mode, How.Type) =
      std::tuple(spatial(Rank, Padding, 0), spatial(Rank, Strides, 1),
                 spatial(Rank, Dilations, 1), Mode, Type);
}

Tensor convolvedShape(const cudnnConvolutionStruct &How, const Tensor &X,
                      const Tensor &W) {
  require(X.Rank == W.Rank && X.Rank == int(How.Padding.size()) + 2 &&
          X.Sizes[1] == W.Sizes[1] * How.Groups &&
          W.Sizes[0] % How.Groups == 0);
  Tensor Y = X;
  Y.Sizes[1] = W.Sizes[0];
  for (int Axis = 0; Axis + 2 < X.Rank; ++Axis)
    Y.Sizes[Axis + 2] = How.along(Axis, X, W).Out;
  return Y;
}

Convolution pose(Unknown Wanted, const cudnnConvolutionStruct &How,
                 const Tensor &X, Tensor W, const Tensor &Y) {
  require(convolvedShape(How, X, W).Sizes == Y.Sizes);
  requireFloating(X);
  requireSupport(X.Type == W.Type && X.Type == Y.Type &&
                 (X.Rank == 4 || X.Rank == 5));
  // Only narrow types can be computed in another.
  requireSupport(How.Type == X.Type || X.Type != X.arithmeticType());
  Slides Axes;
  for (int Axis = 0; Axis + 2 < X.Rank; ++Axis) {
    Axes[Axis + 5 - X.Rank] = How.along(Axis, X, W);
    if (How.Mode == CUDNN_CONVOLUTION && W.Data) {
      W.Data = Array{W.Data, W.elementType()}.at((W.Sizes[Axis + 2] - 1) *
                                                 W.Strides[Axis + 2]);
      W.Strides[Axis + 2] *= -1;
    }
  }
  return {Wanted, {X, W, Y}, Axes, How.Groups};
}

/// The matrix that has a row for each weight of a filter and a column for each
/// position. Visit gets each of its places, and the place in the packed
/// channels that it stands for or else -1. Channels go in parallel.
void forEachUnfolded(const Slides &Axes, Index Channels, const auto &Visit) {
  const auto &[Z, Y, X] = Axes;
  const Index Cost = Z.Window * Y.Window * X.Window * Z.Out * Y.Out * X.Out;
  parallelForEach(Channels, Cost, [&, &Z = Z, &Y = Y, &X = X](Index Channel) {
    Index Place = Channel * Cost;
    for (Index Weight = 0; Weight < Z.Window * Y.Window * X.Window; ++Weight)
      for (Index Line = 0; Line < Z.Out * Y.Out; ++Line) {
        const Index D = Z.source(Line / Y.Out, Weight / X.Window / Y.Window);
        const Index H = Y.source(Line % Y.Out, Weight / X.Window % Y.Window);
        const bool IsInside = D >= 0 && D < Z.In && H >= 0 && H < Y.In;
        const Index Start = ((Channel * Z.In + D) * Y.In + H) * X.In;
        Index W = X.source(0, Weight % X.Window);
        for (Index I = 0; I < X.Out; ++I, W += X.Stride)
          Visit(Place++, IsInside && W >= 0 && W < X.In ? Start + W : -1);
      }
  });
}

/// The tensors are packed with the channels first.
template <class T> void convolveByProducts(const Convolution &Problem) {
  prepareBlas();
  const auto &[X, W, Y] = Problem.Tensors;
  const Index Groups = Problem.Groups, Channels = W.Sizes[1];
  const int Filters = W.Sizes[0] / Groups, Depth = toInt(W.count(1));
  const int Positions = toInt(Y.count(2));
  const std::shared_ptr<void> Room = scratch(sizeof(T) * Depth * Positions);
  T *Unfolded = static_cast<T *>(Room.get());
  auto Multiply = [](char TransA, char TransB, int M, int N, int K, const T *A,
                     const T *B, T Beta, T *C) {
    callBlas(GPUCC_BLAS(gemm), TransA, TransB, M, N, K, T(1), A,
             TransA == 'N' ? M : K, B, TransB == 'N' ? K : N, Beta, C, M);
  };
  for (Index Part = 0; Part < X.Sizes[0] * Groups; ++Part) {
    T *In = static_cast<T *>(X.Data) + Part * Channels * X.count(2);
    T *Taps = static_cast<T *>(W.Data) + Part % Groups * Filters * Depth;
    T *Out = static_cast<T *>(Y.Data) + Part * Filters * Positions;
    if (Problem.Wanted == Input) {
      Multiply('N', 'T', Positions, Depth, Filters, Out, Taps, 0, Unfolded);
      std::fill_n(In, Channels * X.count(2), T());
      forEachUnfolded(Problem.Axes, Channels, [&](Index Place, Index Source) {
        if (Source >= 0)
          In[Source] += Unfolded[Place];
      });
      continue;
    }
    forEachUnfolded(Problem.Axes, Channels, [&](Index Place, Index Source) {
      Unfolded[Place] = Source >= 0 ? In[Source] : 0;
    });
    if (Problem.Wanted == Output)
      Multiply('N', 'N', Positions, Filters, Depth, Unfolded, Taps, 0, Out);
    else
      Multiply('T', 'N', Depth, Filters, Positions, Unfolded, Out,
               Part >= Groups, Taps);
  }
}

template <class T>
void compute(const Convolution &Given, double Alpha = 1, double Beta = 0,
             bool UsesOneDnn = GPUCC_HAS_ONEDNN && std::is_same_v<T, float>) {
  Convolution Problem = Given;
  std::vector<Packed<T>> Operands;
  for (Tensor &Each : Problem.Tensors) {
    const AxisOrder Order = UsesOneDnn ? Each.order() : ChannelsFirst;
    Operands.push_back(Operands.size() == Problem.Wanted
                           ? Packed<T>(Target(Each, Alpha, Beta), Order)
                           : Packed<T>(Each, Order));
    Each = Operands.back().view();
  }
  if constexpr (GPUCC_HAS_ONEDNN)
    if (UsesOneDnn && !convolveWithOneDnn(Problem))
      return compute<T>(Given, Alpha, Beta, false);
  if (!UsesOneDnn)
    convolveByProducts<T>(Problem);
  Operands[Problem.Wanted].commit();
}

/// By Unknown: how many algorithms there are, how many results a search can
/// have, and the algorithm that has a name but no implementation on a GPU.
constexpr struct {
  int Count, MostResults, Absent;
} Algorithms[] = {
    {CUDNN_CONVOLUTION_BWD_DATA_ALGO_COUNT, 8, -1},
    {CUDNN_CONVOLUTION_BWD_FILTER_ALGO_COUNT, 9,
     CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD},
    {CUDNN_CONVOLUTION_FWD_ALGO_COUNT, 10, CUDNN_CONVOLUTION_FWD_ALGO_DIRECT}};
/// In each direction, the one that a GPU has for every convolution.
constexpr int UsualAlgorithm = 1;

size_t workspaceFor(const Convolution &Problem, int Algorithm) {
  requireSupport(isWithin(Algorithm, 0, Algorithms[Problem.Wanted].Count - 1) &&
                 Algorithm != Algorithms[Problem.Wanted].Absent);
  return 0;
}

template <class Algorithm>
void chooseAlgorithm(const Convolution &, Algorithm *Chosen) {
  deref(Chosen) = Algorithm(UsualAlgorithm);
}

/// In milliseconds, on memory of its own.
float timeOnce(cudnnHandle_t Handle, Convolution Problem) {
  std::vector<std::vector<double>> Zeros;
  for (Tensor &Each : Problem.Tensors)
    Each = Each.packed(Each.order(), Each.Type,
                       Zeros.emplace_back(Each.count()).data());
  std::chrono::duration<float, std::milli> Taken{};
  runAndWait(Handle->Stream, [&] {
    // The first run prepares.
    for (int Run = 0; Run < 2; ++Run) {
      const auto Start = std::chrono::steady_clock::now();
      if (Problem.Tensors[Input].Type == CUDNN_DATA_DOUBLE)
        compute<double>(Problem);
      else
        compute<float>(Problem);
      Taken = std::chrono::steady_clock::now() - Start;
    }
  });
  return Taken.count();
}

/// Without a handle, nothing is timed.
template <class Result>
void listAlgorithms(cudnnHandle_t Handle, const Convolution &Problem,
                    cudnnMathType_t Math, int Room, int *Count,
                    Result *Results) {
  require(Room > 0 && Count && Results);
  auto [All, MostResults, Absent] = Algorithms[Problem.Wanted];
  std::vector<int> Order = {UsualAlgorithm};
  for (int Each = 0; Each < All; ++Each)
    if (Each != UsualAlgorithm && Each != Absent)
      Order.push_back(Each);
  if (Absent >= 0)
    Order.push_back(Absent);
  const float Time = Handle ? timeOnce(Handle, Problem) : -1;
  *Count = std::min(Room, All);
  for (int I = 0; I < *Count; ++I) {
    const bool Works = Order[I] != Absent;
    Results[I] = {decltype(Results->algo)(Order[I]),
                  Works ? CUDNN_STATUS_SUCCESS : CUDNN_STATUS_NOT_SUPPORTED,
                  Works ? Time : -1,
                  0,
                  CUDNN_DETERMINISTIC,
                  Math,
                  {}};
  }
}

void convolve(cudnnHandle_t Handle, const Convolution &Problem, int Algorithm,
              const void *Alpha, const void *Beta) {
  workspaceFor(Problem, Algorithm);
  const Target To(Alpha, Beta, Problem.Tensors[Problem.Wanted]);
  enqueueFor(Handle, To,
             [=]<class T>(T) { compute<T>(Problem, To.Alpha, To.Beta); });
}

void convolveAndActivate(cudnnHandle_t Handle, const Convolution &Problem,
                         int Algorithm, const void *FactorOfResult,
                         const void *FactorOfZ, const Tensor &Z,
                         const Tensor &Bias,
                         const cudnnActivationStruct &Activation) {
  workspaceFor(Problem, Algorithm);
  const Tensor &Y = Problem.Tensors[Output];
  requireAlike(Y, {&Z});
  require(Bias.Sizes[1] == Y.Sizes[1] && Bias.count() == Y.Sizes[1],
          CUDNN_STATUS_NOT_SUPPORTED_SHAPE);
  const bool Rectifies = Activation.Mode == CUDNN_ACTIVATION_RELU;
  requireSupport(Rectifies || Activation.Mode == CUDNN_ACTIVATION_IDENTITY);
  const bool KeepsNans = Activation.Nans == CUDNN_PROPAGATE_NAN;
  const Tensor Biases = Bias.spreadOver(Y);
  const double Alpha = factorFor(Y, FactorOfResult);
  const double Beta = factorFor(Y, FactorOfZ);
  enqueueFor(Handle, Y, [=]<class T>(T) {
    const std::shared_ptr<void> Room = scratch(sizeof(T) * Y.count());
    Convolution Plain = Problem;
    Plain.Tensors[Output] = Y.packed(Y.order(), Y.arithmeticType(), Room.get());
    compute<T>(Plain);
    mapElements<T>(
        [=](T Sum, T Added, T Shift) {
          const T V = T(Alpha) * Sum + scaleOld(T(Beta), Added) + Shift;
          return !Rectifies || V > 0 || (KeepsNans && std::isnan(V)) ? V : 0;
        },
        Target(Y), Plain.Tensors[Output], Z, Biases);
  });
}

void unfold(cudnnHandle_t Handle, const cudnnConvolutionStruct &How,
            const Tensor &X, const Tensor &W, void *Columns) {
  const Tensor Y = convolvedShape(How, X, W);
  const Slides Axes = pose(Output, How, X, W, Y).Axes;
  const Index Samples = X.Sizes[0], Positions = Y.count(2);
  const Index Taps = W.count(2), Depth = X.Sizes[1] * Taps;
  const cudnnTensorStruct Shape = {
      X.Type, 2, {Depth, Samples * Positions}, {Samples * Positions, 1}};
  const Target To{Tensor(&Shape, Columns)};
  enqueueFor(Handle, X, [=]<class T>(T) {
    const Packed<T> In(X), Out(To);
    forEachUnfolded(Axes, Samples * X.Sizes[1], [&](Index Place, Index Source) {
      Index Row = Place / Positions % Depth;
      if (How.Mode == CUDNN_CONVOLUTION)
        Row += Taps - 1 - 2 * (Row % Taps);
      const Index Sample = Place / Positions / Depth;
      Out[(Row * Samples + Sample) * Positions + Place % Positions] =
          Source >= 0 ? In[Source] : 0;
    });
    Out.commit();
  });
}

} // namespace

#include "dnn/Convolution.inc"
