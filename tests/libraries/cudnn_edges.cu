// Ties, NaNs, descriptors and wrong calls, as an H200 with cuDNN 9.19 answers.
// RUN: gpucc -x c++ -std=c++17 -o %t %s -lcudnn
// RUN: %t | %{python} %S/Inputs/compare_numbers.py %S/Inputs/cudnn_edges.expected
#include "Inputs/tensors.cuh"
using std::to_string;
#define CALL(...) show(#__VA_ARGS__, __VA_ARGS__)

const float one = 1, zero = 0;
Tensor row(std::vector<double> values) { return Tensor({1, 1, 1, int(values.size())}).with(values); }

void values() {
  for (int mode : {0, 1, 2, 3, 4, 5, 6})
    for (int nans : {0, 1}) {
      Tensor x = row({NAN, -INFINITY, INFINITY, 0, 0.5, -100, 100}), y = row({NAN, NAN, NAN, NAN, NAN, NAN, NAN});
      show("activation " + to_string(mode) + " " + to_string(nans), cudnnActivationForward(dnn, activation(mode, 0.5, nans), &one, T(x), &zero, T(y)), y);
    }
  // An input and an output that disagree show which is read.
  for (int mode : {0, 1, 2, 3, 4, 6}) {
    Tensor x = row({0, 0.5, -0.25, 0.25, 0.75, 0.25, 0.25}), y = row({0, 0.5, 0.25, -0.25, 0.25, 0.75, 0}), dy = row({1, 1, 1, 1, 1, 1, 1}), dx = row({9, 9, 9, 9, 9, 9, 9});
    show("backward " + to_string(mode), cudnnActivationBackward(dnn, activation(mode), &one, T(y), T(dy), T(x), &zero, T(dx)), dx);
  }
  for (int mode : {0, 3})
    for (int nans : {0, 1}) {
      auto how = pooling(mode, {2, 2}, {0, 0}, {2, 2}, nans);
      Tensor x = Tensor({1, 1, 2, 6}).with({1, 2, NAN, 1, -INFINITY, -INFINITY, 2, 2, 3, 0, -INFINITY, -INFINITY}), y = row({9, 9, 9}), dy = row({1, 2, 3}), dx({1, 1, 2, 6});
      show("maximum " + to_string(mode) + " " + to_string(nans), cudnnPoolingForward(dnn, how, &one, T(x), &zero, T(y)), y);
      x.with({1, 2, 5, 5, 0, 0, 2, 2, 5, 5, 0, 1}), y.with({2, 5, 1});
      show("ties", cudnnPoolingBackward(dnn, how, &one, T(y), T(dy), T(x), &zero, T(dx)), dx);
    }
  Tensor five = row({1, 2, 3, 4, 5}), three = row({0, 0, 0}), single = row({0});
  for (int mode = 0; mode < 3; mode++) show("rounded up " + to_string(mode), cudnnPoolingForward(dnn, pooling(mode, {1, 2}, {0, 0}, {1, 2}), &one, T(five), &zero, T(three)), three);
  show("too few windows", cudnnPoolingForward(dnn, pooling(0, {1, 2}, {0, 0}, {1, 2}), &one, T(five), &zero, T(single)), single);
  for (int algorithm = 0; algorithm < 3; algorithm++) {
    Tensor x = row({200, 199, -INFINITY}), y = row({0, 0, 0});
    show("large softmax " + to_string(algorithm), cudnnSoftmaxForward(dnn, cudnnSoftmaxAlgorithm_t(algorithm), CUDNN_SOFTMAX_MODE_INSTANCE, &one, T(x), &zero, T(y)), y);
  }
  for (int which : {2, 3, 4}) {
    Tensor a = Tensor({2, 2, 1, 3}).with({1, -7, 3, 3, -7, 0, 2, 5, 5, -6, 6, -1}), c({1, 2, 1, 1}), indices({1, 2, 1, 1}, CUDNN_DATA_INT32);
    size_t bytes = 0;
    cudnnGetReductionIndicesSize(dnn, reduction(which, true), a.desc, c.desc, &bytes);
    show("indices " + to_string(which), cudnnReduceTensor(dnn, reduction(which, true), indices.data, 256, WORK, &one, T(a), &zero, T(c)), c, indices, bytes);
    for (int nans : {0, 1}) {
      Tensor b = row({1, NAN, 3}), d = row({NAN, 2, 2});
      show("reduced NaN " + to_string(which), cudnnReduceTensor(dnn, reduction(which, false, nans), nullptr, 0, WORK, &one, T(b), &zero, T(single)), single);
      if (which < 4) show("compared NaN " + to_string(which), cudnnOpTensor(dnn, operation(which, nans), &one, T(b), &one, T(d), &zero, T(three)), three);
    }
  }
  Tensor narrow({1, 1, 1, 5}, CUDNN_DATA_HALF), bytes({1, 1, 1, 5}, CUDNN_DATA_INT8), wide = row({0.5, 1.5, -2.6, 300, -300});
  show("to half", cudnnTransformTensor(dnn, &one, T(wide), &zero, T(narrow)), narrow);
  show("to bytes", cudnnTransformTensor(dnn, &one, T(wide), &zero, T(bytes)), bytes);
  // These bits are 2 + 1 / 256 as a float, and start with the half 2 and the byte 0.
  const unsigned bits[2] = {0x40004000, 0};
  Tensor brain({1, 1, 1, 5}, CUDNN_DATA_BFLOAT16), whole({1, 1, 1, 5}, CUDNN_DATA_INT32);
  for (Tensor each : {narrow, brain, bytes, whole, wide}) show("set", cudnnSetTensor(dnn, T(each), bits), each);
  for (Tensor each : {narrow, brain}) show("set", cudnnSetTensor(dnn, T(each), &one), each);
  Tensor four = row({9, 9, 9, 9}), dfive = row({9, 9, 9, 9, 9}), ones = row({1, 1, 1}), maxima = row({2, 4, 5});
  for (int mode = 0; mode < 3; mode++) {
    show("padded and rounded up", cudnnPoolingForward(dnn, pooling(mode, {1, 3}, {0, 1}, {1, 2}), &one, T(four), &zero, T(three)), three);
    show("backward rounded up", cudnnPoolingBackward(dnn, pooling(mode, {1, 2}, {0, 0}, {1, 2}), &one, T(maxima), T(ones), T(five), &zero, T(dfive)), dfive);
  }
  for (int mode : {0, 3}) {
    Tensor pair = row({9, 9}), dy = row({1, 2}), dx = row({9, 9, 9, 9}), x = row({1, 2, 4, 3}), y = row({1, 7});
    show("other maxima", cudnnPoolingBackward(dnn, pooling(mode, {1, 2}, {0, 0}, {1, 2}), &one, T(y), T(dy), T(x), &zero, T(dx)), dx);
    show("only padding", cudnnPoolingForward(dnn, pooling(mode, {1, 1}, {0, 1}, {1, 2}), &one, T(single), &zero, T(pair)), pair);
  }
  Tensor x = row({2}), scale = row({3}), bias = row({1}), mean = row({0}), variance = row({1});
  show("one sample", cudnnBatchNormalizationForwardTraining(dnn, CUDNN_BATCHNORM_SPATIAL, &one, &zero, T(x), T(single), T(scale), bias.data, 0.5, mean.data, variance.data, 0.01, nullptr, nullptr), single, mean, variance);
  Tensor image = Tensor({1, 1, 2, 3}).with({1, 2, 3, 4, 5, 6}), kernel({1, 1, 2, 2}), columns({1, 1, 4, 2});
  show("columns", cudnnIm2Col(dnn, T(image), kernel.filter, convolution({0, 0}, {1, 1}, {1, 1}), columns.data), columns);
}

void describe(const char *name, cudnnStatus_t status, cudnnTensorDescriptor_t tensor) {
  Sizes sizes(5), strides(5);
  cudnnDataType_t type = {};
  int rank = 0;
  size_t bytes = 0;
  cudnnGetTensorNdDescriptor(tensor, 5, &type, &rank, sizes.data(), strides.data());
  cudnnGetTensorSizeInBytes(tensor, &bytes);
  show(name, status, type, rank, sizes, strides, bytes);
}

void descriptors() {
  cudnnTensorDescriptor_t t;
  cudnnFilterDescriptor_t f;
  cudnnConvolutionDescriptor_t c;
  cudnnPoolingDescriptor_t p;
  cudnnLRNDescriptor_t l;
  cudnnCreateTensorDescriptor(&t), cudnnCreateFilterDescriptor(&f), cudnnCreateConvolutionDescriptor(&c), cudnnCreatePoolingDescriptor(&p), cudnnCreateLRNDescriptor(&l);
  int sizes[9] = {2, 3, 4, 5, 6, 1, 1, 1, 1}, ones[9] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
  describe("fresh", CUDNN_STATUS_SUCCESS, t);
  describe("nhwc", cudnnSetTensor4dDescriptor(t, CUDNN_TENSOR_NHWC, CUDNN_DATA_HALF, 2, 3, 4, 5), t);
  describe("strided", cudnnSetTensor4dDescriptorEx(t, CUDNN_DATA_FLOAT, 2, 3, 4, 5, 200, 50, 10, 2), t);
  describe("ndhwc", cudnnSetTensorNdDescriptorEx(t, CUDNN_TENSOR_NHWC, CUDNN_DATA_DOUBLE, 5, sizes), t);
  for (int rank : {1, 2, 3}) describe("few axes", cudnnSetTensorNdDescriptorEx(t, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, rank, sizes), t);
  for (int rank : {0, 1, 2, 3, 8, 9}) show("rank " + to_string(rank), cudnnSetTensorNdDescriptor(t, CUDNN_DATA_FLOAT, rank, ones, ones));
  Tensor x({2, 3, 4, 5}, CUDNN_DATA_HALF, NHWC);
  for (int mode = 0; mode < 3; mode++) describe("derived", cudnnDeriveBNTensorDescriptor(t, x.desc, cudnnBatchNormMode_t(mode)), t);
  CALL(cudnnSetTensor4dDescriptor(t, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 0, 3, 4, 5));
  CALL(cudnnSetTensor4dDescriptor(t, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, -3, 4, 5));
  CALL(cudnnSetTensor4dDescriptor(t, cudnnTensorFormat_t(3), CUDNN_DATA_FLOAT, 1, 3, 4, 5));
  CALL(cudnnSetTensor4dDescriptor(t, CUDNN_TENSOR_NCHW, cudnnDataType_t(31), 1, 3, 4, 5));
  CALL(cudnnSetTensor4dDescriptor(t, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 2, 65536, 256, 256));
  CALL(cudnnSetTensor4dDescriptor(t, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 512, 256, 256, 256));
  CALL(cudnnSetTensor4dDescriptor(nullptr, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, 3, 4, 5));
  CALL(cudnnSetTensor4dDescriptorEx(t, CUDNN_DATA_FLOAT, 2, 3, 4, 5, 60, 20, 5, 0));
  CALL(cudnnSetFilter4dDescriptor(f, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, 0, 1, 1, 1));
  CALL(cudnnSetFilterNdDescriptor(f, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, 2, sizes));
  CALL(cudnnSetFilterNdDescriptor(f, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, 3, sizes));
  CALL(cudnnSetConvolution2dDescriptor(c, -1, 0, 1, 1, 1, 1, CUDNN_CONVOLUTION, CUDNN_DATA_FLOAT));
  CALL(cudnnSetConvolution2dDescriptor(c, 0, 0, 0, 1, 1, 1, CUDNN_CONVOLUTION, CUDNN_DATA_FLOAT));
  CALL(cudnnSetConvolution2dDescriptor(c, 0, 0, 1, 1, 1, 0, CUDNN_CONVOLUTION, CUDNN_DATA_FLOAT));
  CALL(cudnnSetConvolutionGroupCount(c, 0));
  CALL(cudnnSetPooling2dDescriptor(p, CUDNN_POOLING_MAX, CUDNN_PROPAGATE_NAN, 0, 2, 0, 0, 1, 1));
  CALL(cudnnSetPooling2dDescriptor(p, CUDNN_POOLING_MAX, CUDNN_PROPAGATE_NAN, 2, 2, 0, 0, 0, 1));
  CALL(cudnnSetPooling2dDescriptor(p, CUDNN_POOLING_MAX, CUDNN_PROPAGATE_NAN, 2, 2, 2, 0, 1, 1));
  CALL(cudnnSetLRNDescriptor(l, 17, 1, 1, 1));
  CALL(cudnnSetLRNDescriptor(l, 3, 1, 0, 1));
  CALL(cudnnDestroyTensorDescriptor(nullptr));
  unsigned window;
  double alpha, beta, k;
  cudnnCreateLRNDescriptor(&l);
  cudnnStatus_t status = cudnnGetLRNDescriptor(l, &window, &alpha, &beta, &k);
  show("local defaults", status, window, alpha * 1e4, beta, k);
  show("swish default", cudnnGetActivationDescriptorSwishBeta(activation(CUDNN_ACTIVATION_SWISH), &beta), beta);
  int counts[3];
  cudnnGetConvolutionForwardAlgorithmMaxCount(dnn, counts), cudnnGetConvolutionBackwardDataAlgorithmMaxCount(dnn, counts + 1);
  show("algorithms", cudnnGetConvolutionBackwardFilterAlgorithmMaxCount(dnn, counts + 2), counts[0], counts[1], counts[2]);
  for (int code : {0, 2000, 2008, 3000, 5000, 77}) puts(cudnnGetErrorString(cudnnStatus_t(code)));
}

void wrongCalls() {
  Tensor x({1, 2, 4, 4}), y({1, 3, 2, 2}), w({3, 2, 3, 3}), big({1, 3, 4, 4}), small({1, 3, 1, 1}), deep({3, 4, 3, 3}), huge({3, 2, 7, 7}), same({1, 2, 4, 4}), two({1, 2, 1, 1});
  Tensor halves({1, 2, 4, 4}, CUDNN_DATA_HALF), halfPair({1, 2, 1, 1}, CUDNN_DATA_HALF), last({1, 2, 4, 4}, CUDNN_DATA_FLOAT, NHWC), line({1, 2, 4}), taps({3, 2, 3}), out({1, 3, 2});
  auto conv = convolution({0, 0}, {1, 1}, {1, 1});
  auto gemm = CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM;
  auto relu = activation(CUDNN_ACTIVATION_RELU);
  auto spatial = CUDNN_BATCHNORM_SPATIAL;
  Sizes sizes(4);
  size_t bytes;
  CALL(cudnnConvolutionForward(dnn, &one, T(x), F(w), conv, gemm, nullptr, 0, &zero, T(y)));
  CALL(cudnnConvolutionForward(nullptr, &one, T(x), F(w), conv, gemm, WORK, &zero, T(y)));
  CALL(cudnnConvolutionForward(dnn, nullptr, T(x), F(w), conv, gemm, WORK, &zero, T(y)));
  CALL(cudnnConvolutionForward(dnn, &one, x.desc, nullptr, F(w), conv, gemm, WORK, &zero, T(y)));
  CALL(cudnnConvolutionForward(dnn, &one, T(x), F(w), conv, gemm, WORK, &zero, T(big)));
  CALL(cudnnConvolutionForward(dnn, &one, T(x), F(w), conv, gemm, WORK, &zero, T(small)));
  CALL(cudnnConvolutionForward(dnn, &one, T(x), F(deep), conv, gemm, WORK, &zero, T(y)));
  CALL(cudnnConvolutionForward(dnn, &one, T(halves), F(w), conv, gemm, WORK, &zero, T(y)));
  CALL(cudnnConvolutionForward(dnn, &one, T(last), F(w), conv, gemm, WORK, &zero, T(y)));
  CALL(cudnnConvolutionForward(dnn, &one, T(line), F(taps), convolution({0}, {1}, {1}), gemm, WORK, &zero, T(out)));
  CALL(cudnnConvolutionForward(dnn, &one, T(x), F(w), conv, CUDNN_CONVOLUTION_FWD_ALGO_DIRECT, WORK, &zero, T(y)));
  CALL(cudnnConvolutionForward(dnn, &one, T(x), F(w), conv, CUDNN_CONVOLUTION_FWD_ALGO_COUNT, WORK, &zero, T(y)));
  CALL(cudnnGetConvolutionForwardWorkspaceSize(dnn, x.desc, w.filter, conv, y.desc, CUDNN_CONVOLUTION_FWD_ALGO_DIRECT, &bytes));
  CALL(cudnnGetConvolutionBackwardFilterWorkspaceSize(dnn, x.desc, y.desc, conv, w.filter, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD, &bytes));
  CALL(cudnnGetConvolutionForwardWorkspaceSize(dnn, x.desc, w.filter, conv, big.desc, gemm, &bytes));
  CALL(cudnnGetConvolutionNdForwardOutputDim(conv, x.desc, deep.filter, 4, sizes.data()));
  CALL(cudnnGetConvolutionNdForwardOutputDim(conv, x.desc, huge.filter, 4, sizes.data()));
  CALL(cudnnConvolutionBackwardData(dnn, &one, F(w), T(big), conv, CUDNN_CONVOLUTION_BWD_DATA_ALGO_1, WORK, &zero, T(x)));
  CALL(cudnnConvolutionBackwardFilter(dnn, &one, T(x), T(big), conv, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1, WORK, &zero, F(w)));
  CALL(cudnnConvolutionBackwardBias(dnn, &one, T(y), &zero, T(two)));
  for (int mode : {0, 2, 5})
    show("fused " + to_string(mode), cudnnConvolutionBiasActivationForward(dnn, &one, T(x), F(w), conv, CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM, WORK, &zero, T(y), T(small), activation(mode), T(y)), y);
  CALL(cudnnConvolutionBiasActivationForward(dnn, &one, T(x), F(w), conv, gemm, WORK, &zero, T(y), T(small), relu, T(y)));
  CALL(cudnnConvolutionBiasActivationForward(dnn, &one, T(x), F(w), conv, gemm, WORK, &zero, T(y), T(two), relu, T(y)));
  CALL(cudnnConvolutionBiasActivationForward(dnn, &one, T(x), F(w), conv, gemm, WORK, &zero, y.desc, nullptr, T(small), relu, T(y)));
  CALL(cudnnActivationBackward(dnn, relu, &one, x.desc, nullptr, T(x), T(x), &zero, T(same)));
  CALL(cudnnActivationBackward(dnn, activation(0), &one, T(x), T(x), x.desc, nullptr, &zero, T(same)));
  Tensor pooled({1, 2, 2, 2}), flat({1, 32, 1, 1});
  for (int mode : {0, 1}) CALL(cudnnPoolingBackward(dnn, pooling(mode, {2, 2}, {0, 0}, {2, 2}), &one, nullptr, nullptr, T(pooled), nullptr, nullptr, &zero, T(same)));
  CALL(cudnnAddTensor(dnn, &one, T(line), &one, T(x)));
  CALL(cudnnActivationForward(dnn, relu, &one, T(x), &zero, T(flat)));
  CALL(cudnnSoftmaxForward(dnn, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_CHANNEL, &one, T(line), &zero, T(line)));
  CALL(cudnnBatchNormalizationForwardInference(dnn, spatial, &one, &zero, T(line), T(line), T(two), two.data, two.data, two.data, 0.01));
  CALL(cudnnActivationForward(dnn, relu, &one, T(x), &zero, T(big)));
  CALL(cudnnActivationForward(dnn, relu, &one, T(x), &zero, T(halves)));
  CALL(cudnnActivationForward(dnn, relu, &one, T(x), &zero, T(last)));
  CALL(cudnnActivationForward(dnn, relu, &one, T(line), &zero, T(line)));
  CALL(cudnnActivationForward(dnn, relu, &one, x.desc, nullptr, &zero, T(same)));
  CALL(cudnnSoftmaxForward(dnn, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_CHANNEL, &one, T(x), &zero, T(big)));
  CALL(cudnnSoftmaxForward(dnn, cudnnSoftmaxAlgorithm_t(3), CUDNN_SOFTMAX_MODE_CHANNEL, &one, T(x), &zero, T(same)));
  CALL(cudnnPoolingForward(dnn, pooling(0, {2, 2}, {0, 0}, {2, 2}), &one, T(x), &zero, T(y)));
  CALL(cudnnPoolingForward(dnn, pooling(0, {2, 2}, {0, 0}, {2, 2}), &one, T(x), &zero, T(same)));
  CALL(cudnnAddTensor(dnn, &one, T(small), &one, T(x)));
  CALL(cudnnAddTensor(dnn, &one, T(halves), &one, T(x)));
  CALL(cudnnTransformTensor(dnn, &one, T(x), &zero, T(big)));
  CALL(cudnnOpTensor(dnn, operation(0), &one, T(two), &one, T(x), &zero, T(same)));
  CALL(cudnnOpTensor(dnn, operation(0), &one, T(x), &one, T(small), &zero, T(same)));
  CALL(cudnnReduceTensor(dnn, reduction(0), nullptr, 0, WORK, &one, T(x), &zero, T(small)));
  CALL(cudnnReduceTensor(dnn, reduction(0), nullptr, 0, WORK, &one, T(x), &zero, T(same)));
  CALL(cudnnBatchNormalizationForwardInference(dnn, spatial, &one, &zero, T(x), T(same), T(small), two.data, two.data, two.data, 0.01));
  CALL(cudnnBatchNormalizationForwardInference(dnn, spatial, &one, &zero, T(x), T(same), T(two), two.data, two.data, two.data, -1));
  CALL(cudnnBatchNormalizationForwardInference(dnn, spatial, &one, &zero, T(halves), T(halves), T(halfPair), two.data, two.data, two.data, 0.01));
  CALL(cudnnBatchNormalizationForwardTraining(dnn, spatial, &one, &zero, T(x), T(same), T(two), two.data, 1, small.data, nullptr, 0.01, nullptr, nullptr));
  cudnnDropoutDescriptor_t drop;
  cudnnCreateDropoutDescriptor(&drop);
  cudnnDropoutGetStatesSize(dnn, &bytes);
  CALL(cudnnSetDropoutDescriptor(drop, dnn, 0.5, workspace(), 1, 0));
  CALL(cudnnSetDropoutDescriptor(drop, dnn, 1.5, workspace(), bytes, 0));
  for (float rate : {0, 1}) {
    Tensor in = row({1, 2, 3}), result = row({9, 9, 9});
    cudnnSetDropoutDescriptor(drop, dnn, rate, workspace(), bytes, 0);
    show("dropout rate", cudnnDropoutForward(dnn, drop, T(in), T(result), allocate(256), 256), result);
  }
  CALL(cudnnDropoutForward(dnn, drop, T(x), T(same), allocate(256), 1));
  CALL(cudnnDropoutForward(dnn, drop, T(x), T(big), allocate(256), 256));

  int found = 0;
  cudnnConvolutionFwdAlgoPerf_t best[2];
  cudnnStatus_t status = cudnnFindConvolutionForwardAlgorithm(dnn, x.desc, w.filter, conv, y.desc, 2, &found, best);
  show("found", status, found, best[0].status, best[0].time > 0);
  std::vector<float> host(32);
  CALL(cudnnActivationForward(dnn, relu, &one, x.desc, host.data(), &zero, T(same)));
}

int main() {
  cudnnCreate(&dnn);
  for (auto test : {values, descriptors, wrongCalls}) use(CUDNN_DATA_FLOAT, NCHW), test();
}
