// The library's handle, the descriptions of tensors, and the calls that it
// refuses.
#include "dnn/Tensor.h"

#include <algorithm>
#include <cstdio>

using namespace gpucc::libraries;

const StatusCodes gpucc::libraries::Statuses = {
    CUDNN_STATUS_BAD_PARAM, CUDNN_STATUS_ALLOC_FAILED, CUDNN_STATUS_BAD_PARAM,
    CUDNN_STATUS_EXECUTION_FAILED, CUDNN_STATUS_NOT_SUPPORTED};

namespace {

const char *nameOf(cudnnStatus_t Status) {
  static constexpr StatusText Names[] = {
#define GPUCC_STATUS(Name, Value) {Value, "CUDNN_STATUS_" #Name, nullptr},
#include <gpucc/libraries/cudnn_statuses.def>
      {-1, "CUDNN_UNKNOWN_STATUS", nullptr}};
  return findStatus(Names, Status).Name;
}

void describeLastFailure(char *Text, size_t Bytes) {
  auto [Function, Status] = std::exchange(lastFailure(), {});
  if (Text && Function)
    std::snprintf(Text, Bytes, "%s: %s", Function,
                  nameOf(cudnnStatus_t(Status)));
  else if (Text && Bytes > 0)
    *Text = 0;
}

using Four = std::array<int, 4>;

cudnnTensorStruct strided(cudnnDataType_t Type, int Rank, const int *Sizes,
                          const int *Strides) {
  require(Rank >= 2 && Sizes && Strides &&
          isWithin(Type, CUDNN_DATA_FLOAT, CUDNN_DATA_COMPLEX_FP64));
  requireSupport(Rank <= CUDNN_DIM_MAX);
  cudnnTensorStruct Made{Type, Rank};
  for (int Axis = 0; Axis < Rank; ++Axis) {
    require(Sizes[Axis] > 0 && Strides[Axis] > 0);
    Made.Sizes[Axis] = Sizes[Axis];
    Made.Strides[Axis] = Strides[Axis];
  }
  return Made;
}

cudnnTensorStruct formatted(cudnnTensorFormat_t Format, cudnnDataType_t Type,
                            int Rank, const int *Sizes) {
  require(isWithin(Format, CUDNN_TENSOR_NCHW, CUDNN_TENSOR_NCHW_VECT_C));
  if (Format == CUDNN_TENSOR_NCHW_VECT_C)
    unsupported("a layout with vectors of channels");
  cudnnTensorStruct Made = strided(Type, Rank, Sizes, Sizes);
  const AxisOrder Order =
      Format == CUDNN_TENSOR_NHWC ? channelsLast(Rank) : ChannelsFirst;
  Index Count = 1;
  for (int Place = Rank - 1; Place >= 0; --Place) {
    require(std::in_range<int>(Count));
    Made.Strides[Order[Place]] = Count;
    Count *= Sizes[Order[Place]];
  }
  requireSupport(std::in_range<int>(Count));
  return Made;
}

cudnnFilterStruct filter(cudnnDataType_t Type, cudnnTensorFormat_t Format,
                         int Rank, const int *Sizes) {
  require(Rank >= 3);
  return {formatted(Format, Type, Rank, Sizes), Format};
}

void giveAxes(const cudnnTensorStruct &Of, int Room, int *Sizes, int *Strides) {
  for (int Axis = 0; Axis < std::min(Room, Of.Rank); ++Axis)
    give(Sizes ? Sizes + Axis : nullptr, Of.Sizes[Axis],
         Strides ? Strides + Axis : nullptr, Of.Strides[Axis]);
}

void giveFour(const auto &Values, int *N, int *C, int *H, int *W) {
  give(N, Values[0], C, Values[1], H, Values[2], W, Values[3]);
}

size_t bytesOf(const cudnnTensorStruct *Description) {
  if (deref(Description).Rank == 0)
    return 0;
  const Tensor Of(Description);
  Index Last = 0;
  for (int Axis = 0; Axis < Of.Rank; ++Axis)
    Last += (Of.Sizes[Axis] - 1) * Of.Strides[Axis];
  return (Last + 1) * sizeOf(Of.elementType());
}

} // namespace

#include "dnn/Descriptors.inc"
