#include "dnn/Tensor.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

namespace gpucc::libraries {
namespace {

constexpr Index RunLength = 512;
constexpr size_t MostSources = 3;

template <class Bits>
void copyStrided(const void *From, Index FromStep, void *To, Index ToStep,
                 Index Count) {
  for (Index I = 0; I < Count; ++I)
    static_cast<Bits *>(To)[I * ToStep] =
        static_cast<const Bits *>(From)[I * FromStep];
}

/// The elements of one tensor along the fastest axis of a loop.
struct Run {
  char *Start;
  Index Step;
  cudaDataType Type;
  size_t Size;

  template <class T> void load(T *Values, Index Count) const {
    if (Step == 1)
      return convert(Start, Type, Values, TypeOf<T>, Count);
    double Gathered[RunLength];
    copy(Start, Step, Gathered, 1, Count);
    convert(Gathered, Type, Values, TypeOf<T>, Count);
  }

  template <class T> void store(const T *Values, Index Count) const {
    if (Step == 1)
      return convert(Values, TypeOf<T>, Start, Type, Count);
    double Converted[RunLength];
    convert(Values, TypeOf<T>, Converted, Type, Count);
    copy(Converted, 1, Start, Step, Count);
  }

  void copy(const void *From, Index FromStep, void *To, Index ToStep,
            Index Count) const {
    (Size == 8   ? copyStrided<double>
     : Size == 4 ? copyStrided<float>
     : Size == 2 ? copyStrided<uint16_t>
                 : copyStrided<char>)(From, FromStep, To, ToStep, Count);
  }
};

/// Walks tensors of one shape together, in the order of the first.
class Walk {
public:
  explicit Walk(const std::vector<Tensor> &Tensors) : Tensors(Tensors) {
    const Tensor &Lead = Tensors.front();
    const AxisOrder Order = Lead.order();
    for (int Place = Lead.Rank - 1; Place >= 0; --Place) {
      const int Axis = Order[Place];
      auto Continues = [&](const Tensor &Each) {
        return Each.Strides[Axis] ==
               Each.Strides[Loops.back().Axis] * Loops.back().Size;
      };
      if (Lead.Sizes[Axis] == 1)
        continue;
      if (!Loops.empty() && std::ranges::all_of(Tensors, Continues))
        Loops.back().Size *= Lead.Sizes[Axis];
      else
        Loops.push_back({Axis, Lead.Sizes[Axis]});
    }
    if (Loops.empty())
      Loops.push_back({0, 1});
    RunsInLine = (Loops[0].Size + RunLength - 1) / RunLength;
  }

  Index runs() const {
    return Tensors.front().count() / Loops[0].Size * RunsInLine;
  }
  Index length(Index Number) const {
    return std::min(RunLength, Loops[0].Size - Number % RunsInLine * RunLength);
  }

  Run run(size_t Which, Index Number) const {
    const Tensor &Of = Tensors[Which];
    const Index Step = Of.Strides[Loops[0].Axis];
    Index Offset = Number % RunsInLine * RunLength * Step;
    Number /= RunsInLine;
    for (size_t I = 1; I < Loops.size(); Number /= Loops[I++].Size)
      Offset += Number % Loops[I].Size * Of.Strides[Loops[I].Axis];
    const cudaDataType Type = Of.elementType();
    return {static_cast<char *>(Array{Of.Data, Type}.at(Offset)), Step, Type,
            sizeOf(Type)};
  }

private:
  struct Loop {
    int Axis;
    Index Size;
  };

  const std::vector<Tensor> &Tensors;
  /// The fastest first. Axes that continue each other are one.
  std::vector<Loop> Loops;
  Index RunsInLine;
};

} // namespace

AxisOrder channelsLast(int Rank) {
  AxisOrder Order = ChannelsFirst;
  std::rotate(Order.begin() + 1, Order.begin() + 2, Order.begin() + Rank);
  return Order;
}

Tensor::Tensor(const cudnnTensorStruct *Description)
    : cudnnTensorStruct(deref(Description)) {
  require(Rank > 0);
}

Tensor::Tensor(const cudnnTensorStruct *Description, const void *Operand)
    : Tensor(Description) {
  require(Operand != nullptr);
  expectOnDevice(Operand, "a tensor");
  Data = const_cast<void *>(Operand);
  elementType();
}

cudaDataType Tensor::elementType() const {
  constexpr std::pair<cudnnDataType_t, cudaDataType> Types[] = {
      {CUDNN_DATA_FLOAT, CUDA_R_32F}, {CUDNN_DATA_DOUBLE, CUDA_R_64F},
      {CUDNN_DATA_HALF, CUDA_R_16F},  {CUDNN_DATA_BFLOAT16, CUDA_R_16BF},
      {CUDNN_DATA_INT8, CUDA_R_8I},   {CUDNN_DATA_UINT8, CUDA_R_8U},
      {CUDNN_DATA_INT32, CUDA_R_32I}};
  for (auto [Name, Element] : Types)
    if (Name == Type)
      return Element;
  unsupported("a tensor of vectors, 8-bit floats, or 64-bit or Boolean values");
}

Index Tensor::count(int FirstAxis) const {
  Index Product = 1;
  for (int Axis = FirstAxis; Axis < Rank; ++Axis)
    Product *= Sizes[Axis];
  return Product;
}

AxisOrder Tensor::order() const {
  AxisOrder Order = ChannelsFirst;
  std::sort(Order.begin(), Order.begin() + Rank, [&](int A, int B) {
    return std::pair(std::abs(Strides[A]), B) >
           std::pair(std::abs(Strides[B]), A);
  });
  return Order;
}

Tensor Tensor::packed(const AxisOrder &Order, cudnnDataType_t As,
                      void *At) const {
  Tensor Result = *this;
  Result.Type = As;
  Result.Data = At;
  for (Index Place = Rank - 1, Stride = 1; Place >= 0; --Place) {
    Result.Strides[Order[Place]] = Stride;
    Stride *= Sizes[Order[Place]];
  }
  return Result;
}

Tensor Tensor::spreadOver(const Tensor &Shape) const {
  require(Rank == Shape.Rank);
  Tensor Result = *this;
  Result.Sizes = Shape.Sizes;
  for (int Axis = 0; Axis < Rank; ++Axis)
    if (Sizes[Axis] != Shape.Sizes[Axis]) {
      require(Sizes[Axis] == 1);
      Result.Strides[Axis] = 0;
    }
  return Result;
}

void requireFloating(const Tensor &Operand) {
  if (const cudaDataType Type = Operand.elementType();
      Type == CUDA_R_8I || Type == CUDA_R_8U || Type == CUDA_R_32I)
    unsupported("this operation on integers");
}

void requireAlike(const Tensor &First,
                  std::initializer_list<const Tensor *> Others) {
  for (const Tensor *Each : Others)
    require(Each->Type == First.Type && Each->Sizes == First.Sizes);
  requireFloating(First);
}

double factorFor(const Tensor &Scaled, const void *Factor) {
  return Scaled.Type == CUDNN_DATA_DOUBLE
             ? deref(static_cast<const double *>(Factor))
             : deref(static_cast<const float *>(Factor));
}

AxisOrder reducedAxesLast(const Tensor &Result) {
  AxisOrder Order = ChannelsFirst;
  std::sort(Order.begin(), Order.begin() + Result.Rank, [&](int A, int B) {
    return std::pair(Result.Sizes[A] == 1, A) <
           std::pair(Result.Sizes[B] == 1, B);
  });
  return Order;
}

template <class T>
void mapRuns(const Target &To, const std::vector<Tensor> &Sources,
             const RunMap<T> &Map) {
  std::vector<Tensor> All = {To};
  All.insert(All.end(), Sources.begin(), Sources.end());
  const Walk Runs(All);
  const T Alpha = To.Alpha, Beta = To.Beta;
  parallelForEach(
      Runs.runs(), Runs.length(0) * (Map ? 8 : 2), [&](Index Number) {
        const Index Count = Runs.length(Number);
        T Values[MostSources][RunLength];
        for (size_t Source = 0; Source < Sources.size(); ++Source)
          Runs.run(Source + 1, Number).load(Values[Source], Count);
        if (const T *Others[] = {Values[1], Values[2]}; Map)
          Map(Values[0], Others, Count);
        const Run Out = Runs.run(0, Number);
        if (Beta != 0)
          Out.load(Values[1], Count);
        for (Index I = 0; I < Count; ++I)
          Values[0][I] = Beta != 0 ? Alpha * Values[0][I] + Beta * Values[1][I]
                                   : Alpha * Values[0][I];
        Out.store(Values[0], Count);
      });
}

template void mapRuns(const Target &, const std::vector<Tensor> &,
                      const RunMap<float> &);
template void mapRuns(const Target &, const std::vector<Tensor> &,
                      const RunMap<double> &);

std::shared_ptr<void> scratch(size_t Bytes) {
  constexpr size_t MostKept = 8;
  constexpr std::align_val_t Alignment{64};
  struct Pool {
    std::mutex Mutex;
    std::multimap<size_t, void *> Free;
  };
  // Never destroyed, since work may run while the process exits.
  static Pool &Kept = *new Pool;
  std::unique_lock Guard(Kept.Mutex);
  auto Found = Kept.Free.lower_bound(Bytes);
  std::pair<size_t, void *> Taken = {Bytes, nullptr};
  if (Found != Kept.Free.end() && Found->first <= 4 * Bytes) {
    Taken = *Found;
    Kept.Free.erase(Found);
  } else {
    Taken.second = operator new(Bytes, Alignment);
  }
  Guard.unlock();
  return {Taken.second, [Taken](void *) {
            std::scoped_lock WhileReturning(Kept.Mutex);
            Kept.Free.insert(Taken);
            if (Kept.Free.size() > MostKept)
              operator delete(Kept.Free.extract(Kept.Free.begin()).mapped(),
                              Alignment);
          }};
}

} // namespace gpucc::libraries
