// Tensors in managed memory, and a line of output for each call. The tests that use it also build with nvcc.
#pragma once
#include <cmath>
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <cudnn.h>
#include <string>
#include <vector>

using Sizes = std::vector<int>;
enum Order { NCHW, NHWC, Padded };
inline cudnnHandle_t dnn;
inline cudnnDataType_t dataType = CUDNN_DATA_FLOAT;
inline Order order = NCHW;
inline std::string context;
inline unsigned randomState;

inline void *allocate(size_t bytes) {
  static char *next, *end;
  bytes = bytes / 256 * 256 + 256;
  if (size_t(end - next) < bytes) {
    cudaMallocManaged((void **)&next, bytes + (4 << 20));
    end = next + bytes + (4 << 20);
  }
  return (next += bytes) - bytes;
}

// Later tensors have this type and order, and the same values whatever came before.
inline void use(cudnnDataType_t type, Order wanted) {
  dataType = type, order = wanted, randomState = 1;
  context = type == CUDNN_DATA_FLOAT ? "float" : type == CUDNN_DATA_DOUBLE ? "double" : type == CUDNN_DATA_HALF ? "half" : "bfloat16";
  context += wanted == NCHW ? " nchw" : wanted == NHWC ? " nhwc" : " padded";
}

inline const void *factor(double value) {
  return dataType == CUDNN_DATA_DOUBLE ? (void *)new double(value) : new float(value);
}
inline cudnnDataType_t wideType() { return dataType == CUDNN_DATA_DOUBLE ? dataType : CUDNN_DATA_FLOAT; }

struct Tensor {
  cudnnDataType_t type;
  size_t count = 1;
  void *data;
  cudnnTensorDescriptor_t desc;
  cudnnFilterDescriptor_t filter;

  // Eighths between -1 and 1, which every type holds exactly.
  Tensor(Sizes sizes, cudnnDataType_t type = dataType, Order how = order) : type(type) {
    int rank = sizes.size();
    Sizes strides(rank);
    auto place = [&](int axis) { strides[axis] = count, count *= sizes[axis] + (how == Padded && axis == rank - 1); };
    if (how == NHWC) place(1);
    for (int axis = rank - 1; axis >= 0; axis--)
      if (how != NHWC || axis != 1) place(axis);
    data = allocate(8 * count);
    for (size_t i = 0; i < count; i++) set(i, (int((randomState = randomState * 1664525 + 1013904223) >> 16) % 17 - 8) / 8.0);
    cudnnCreateTensorDescriptor(&desc);
    cudnnSetTensorNdDescriptor(desc, type, rank, sizes.data(), strides.data());
    cudnnCreateFilterDescriptor(&filter);
    cudnnSetFilterNdDescriptor(filter, type, how == NHWC ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW, rank, sizes.data());
  }
  Tensor &with(const std::vector<double> &values) {
    for (size_t i = 0; i < count; i++) set(i, values[i % values.size()]);
    return *this;
  }
  Tensor &positive() {
    for (size_t i = 0; i < count; i++) set(i, fabs(get(i)) + 0.25);
    return *this;
  }
  void set(size_t i, double value) {
    if (type == CUDNN_DATA_DOUBLE) ((double *)data)[i] = value;
    else if (type == CUDNN_DATA_HALF) ((__half *)data)[i] = __float2half(value);
    else if (type == CUDNN_DATA_BFLOAT16) ((__nv_bfloat16 *)data)[i] = __float2bfloat16(value);
    else if (type == CUDNN_DATA_INT32) ((int *)data)[i] = value;
    else if (type == CUDNN_DATA_INT8) ((signed char *)data)[i] = value;
    else ((float *)data)[i] = value;
  }
  double get(size_t i) const {
    return type == CUDNN_DATA_DOUBLE     ? ((double *)data)[i]
           : type == CUDNN_DATA_HALF     ? __half2float(((__half *)data)[i])
           : type == CUDNN_DATA_BFLOAT16 ? __bfloat162float(((__nv_bfloat16 *)data)[i])
           : type == CUDNN_DATA_INT32    ? double(((int *)data)[i])
           : type == CUDNN_DATA_INT8     ? double(((signed char *)data)[i])
                                         : ((float *)data)[i];
  }
};
#define T(tensor) tensor.desc, tensor.data
#define F(tensor) tensor.filter, tensor.data

inline void print(double value) { std::isnan(value) ? printf(" nan") : printf(" %.5g", value); }

// A short tensor in full, and of a longer one three weighted sums, which include its padding.
inline void print(const Tensor &tensor) {
  printf(" [");
  for (size_t i = 0; tensor.count <= 12 && i < tensor.count; i++) print(tensor.get(i));
  for (int wave = 0; tensor.count > 12 && wave < 3; wave++) {
    double sum = 0;
    for (size_t i = 0; i < tensor.count; i++) sum += tensor.get(i) * cos(wave * (i + 0.37 * i * i));
    print(sum / sqrt(tensor.count));
  }
  printf(" ]");
}
inline void print(const Sizes &sizes) {
  for (int size : sizes) print(size);
}

template <class... Results> void show(const std::string &name, cudnnStatus_t status, const Results &...results) {
  cudaError_t error = cudaDeviceSynchronize();
  printf("%s %s: status %d", context.c_str(), name.c_str(), error ? -error : status);
  if (status == CUDNN_STATUS_SUCCESS) (print(results), ...);
  puts("");
  fflush(stdout);
}

inline cudnnActivationDescriptor_t activation(int mode, double coefficient = 0.5, int nans = 0) {
  cudnnActivationDescriptor_t made;
  cudnnCreateActivationDescriptor(&made);
  cudnnSetActivationDescriptor(made, cudnnActivationMode_t(mode), cudnnNanPropagation_t(nans), coefficient);
  return made;
}

inline cudnnPoolingDescriptor_t pooling(int mode, Sizes window, Sizes padding, Sizes strides, int nans = 0) {
  cudnnPoolingDescriptor_t made;
  cudnnCreatePoolingDescriptor(&made);
  cudnnSetPoolingNdDescriptor(made, cudnnPoolingMode_t(mode), cudnnNanPropagation_t(nans), window.size(), window.data(), padding.data(), strides.data());
  return made;
}

inline cudnnConvolutionDescriptor_t convolution(Sizes padding, Sizes strides, Sizes dilations, int groups = 1, bool flips = false) {
  cudnnConvolutionDescriptor_t made;
  cudnnCreateConvolutionDescriptor(&made);
  cudnnSetConvolutionNdDescriptor(made, padding.size(), padding.data(), strides.data(), dilations.data(), flips ? CUDNN_CONVOLUTION : CUDNN_CROSS_CORRELATION, wideType());
  cudnnSetConvolutionGroupCount(made, groups);
  return made;
}

inline cudnnReduceTensorDescriptor_t reduction(int operation, bool indices = false, int nans = 0) {
  cudnnReduceTensorDescriptor_t made;
  cudnnCreateReduceTensorDescriptor(&made);
  cudnnSetReduceTensorDescriptor(made, cudnnReduceTensorOp_t(operation), wideType(), cudnnNanPropagation_t(nans), cudnnReduceTensorIndices_t(indices), CUDNN_32BIT_INDICES);
  return made;
}

inline cudnnOpTensorDescriptor_t operation(int which, int nans = 0) {
  cudnnOpTensorDescriptor_t made;
  cudnnCreateOpTensorDescriptor(&made);
  cudnnSetOpTensorDescriptor(made, cudnnOpTensorOp_t(which), wideType(), cudnnNanPropagation_t(nans));
  return made;
}

constexpr size_t workBytes = 64 << 20;
inline void *workspace() {
  static void *memory;
  if (!memory) cudaMalloc(&memory, workBytes);
  return memory;
}
#define WORK workspace(), workBytes
