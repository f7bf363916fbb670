// Each cuDNN operation in each type and layout, against what an H100 with cuDNN 9.19 gives.
// RUN: gpucc -x c++ -std=c++17 -o %t %s -lcudnn
// RUN: %t | %{python} %S/Inputs/compare_numbers.py %S/Inputs/cudnn.expected
#include "Inputs/tensors.cuh"
using std::to_string;

void convolve(const char *name, Sizes input, Sizes kernel, cudnnConvolutionDescriptor_t conv, double alpha, double beta) {
  Tensor x(input), w(kernel, dataType, order == NHWC ? NHWC : NCHW), dx(input), dw(kernel, dataType, order == NHWC ? NHWC : NCHW);
  Sizes output(input.size()), channels(input.size(), 1);
  cudnnGetConvolutionNdForwardOutputDim(conv, x.desc, w.filter, output.size(), output.data());
  channels[1] = kernel[0];
  Tensor y(output), dy(output), z(output), fused(output), bias(channels, dataType, NCHW), dbias(channels, dataType, NCHW);
  std::string title = std::string("convolution ") + name;
  const void *a = factor(alpha), *b = factor(beta);
  int count;
  cudnnConvolutionFwdAlgoPerf_t forward = {};
  cudnnConvolutionBwdDataAlgoPerf_t data = {};
  cudnnConvolutionBwdFilterAlgoPerf_t filter = {};
  cudnnGetConvolutionForwardAlgorithm_v7(dnn, x.desc, w.filter, conv, y.desc, 1, &count, &forward);
  cudnnGetConvolutionBackwardDataAlgorithm_v7(dnn, w.filter, y.desc, conv, x.desc, 1, &count, &data);
  cudnnGetConvolutionBackwardFilterAlgorithm_v7(dnn, x.desc, y.desc, conv, w.filter, 1, &count, &filter);
  show(title, cudnnConvolutionForward(dnn, a, T(x), F(w), conv, forward.algo, WORK, b, T(y)), output, y);
  show(title + " data", cudnnConvolutionBackwardData(dnn, a, F(w), T(dy), conv, data.algo, WORK, b, T(dx)), dx);
  show(title + " filter", cudnnConvolutionBackwardFilter(dnn, a, T(x), T(dy), conv, filter.algo, WORK, b, F(dw)), dw);
  show(title + " bias", cudnnConvolutionBackwardBias(dnn, a, T(dy), b, T(dbias)), dbias);
  show(title + " fused", cudnnConvolutionBiasActivationForward(dnn, a, T(x), F(w), conv, CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM, WORK, b, T(z), T(bias),
                                                               activation(CUDNN_ACTIVATION_RELU), T(fused)), fused);
}

void convolutions() {
  convolve("plain", {2, 8, 7, 6}, {16, 8, 3, 3}, convolution({1, 1}, {1, 1}, {1, 1}), 1, 0);
  convolve("strided", {2, 3, 9, 8}, {5, 3, 3, 2}, convolution({2, 0}, {2, 3}, {1, 1}, 1, true), 0.5, 2);
  convolve("grouped", {1, 16, 9, 9}, {16, 8, 3, 3}, convolution({1, 2}, {1, 1}, {2, 2}, 2), 1, 1);
  convolve("depthwise", {2, 8, 6, 6}, {8, 1, 3, 3}, convolution({1, 1}, {2, 2}, {1, 1}, 8), 1, 0);
  convolve("volume", {1, 8, 4, 5, 4}, {8, 8, 2, 3, 1}, convolution({0, 1, 0}, {1, 2, 1}, {1, 1, 1}), 1, 0);
}

void activations() {
  for (int mode : {0, 1, 2, 3, 4, 6}) {
    Sizes shape = {2, 3, 4, 5};
    Tensor x(shape), y(shape), dy(shape), dx(shape);
    auto how = activation(mode, 0.6);
    cudnnSetActivationDescriptorSwishBeta(how, 1.5);
    show("activation " + to_string(mode), cudnnActivationForward(dnn, how, factor(1), T(x), factor(0), T(y)), y);
    show("activation backward " + to_string(mode), cudnnActivationBackward(dnn, how, factor(2), T(y), T(dy), T(x), factor(0.5), T(dx)), dx);
  }
}

void softmaxes() {
  for (int algorithm = 0; algorithm < 3; algorithm++)
    for (int mode = 0; mode < 2; mode++) {
      Sizes shape = {2, 5, 2, 3};
      Tensor x(shape), y(shape), dy(shape), dx(shape);
      auto a = cudnnSoftmaxAlgorithm_t(algorithm);
      auto m = cudnnSoftmaxMode_t(mode);
      std::string name = to_string(algorithm) + " " + to_string(mode);
      show("softmax " + name, cudnnSoftmaxForward(dnn, a, m, factor(1), T(x), factor(0), T(y)), y);
      show("softmax backward " + name, cudnnSoftmaxBackward(dnn, a, m, factor(2), T(y), T(dy), factor(0.5), T(dx)), dx);
    }
}

void pool(const std::string &name, Sizes input, cudnnPoolingDescriptor_t how) {
  Tensor x(input), dx(input);
  // Without ties, which the next test covers.
  for (size_t i = 0; i < x.count; i++) x.set(i, (int(i * 37 % 251) - 125) / 64.0);
  Sizes output(input.size());
  cudnnGetPoolingNdForwardOutputDim(how, x.desc, output.size(), output.data());
  Tensor y(output), dy(output);
  show("pooling " + name, cudnnPoolingForward(dnn, how, factor(1), T(x), factor(0), T(y)), output, y);
  show("pooling backward " + name, cudnnPoolingBackward(dnn, how, factor(2), T(y), T(dy), T(x), factor(0.5), T(dx)), dx);
}

void normalizations() {
  Sizes shape = {3, 8, 3, 2};
  for (auto mode : {CUDNN_BATCHNORM_PER_ACTIVATION, CUDNN_BATCHNORM_SPATIAL}) {
    Sizes each = mode ? Sizes{1, 8, 1, 1} : Sizes{1, 8, 3, 2};
    auto parameter = [&] { return Tensor(each, wideType(), NCHW); };
    Tensor x(shape), y(shape), dy(shape), dx(shape), scale = parameter(), bias = parameter(), mean = parameter(), variance = parameter().positive(),
           savedMean = parameter(), savedInverse = parameter(), dscale = parameter(), dbias = parameter();
    std::string name = " " + to_string(mode);
    show("inference" + name, cudnnBatchNormalizationForwardInference(dnn, mode, factor(2), factor(0.5), T(x), T(y), T(scale), bias.data, mean.data, variance.data, 0.01), y);
    show("training" + name, cudnnBatchNormalizationForwardTraining(dnn, mode, factor(1), factor(0), T(x), T(y), T(scale), bias.data, 0.25, mean.data, variance.data, 0.01,
                                                                  savedMean.data, savedInverse.data), y, mean, variance, savedMean, savedInverse);
    show("gradient" + name, cudnnBatchNormalizationBackward(dnn, mode, factor(1), factor(0), factor(2), factor(1), T(x), T(dy), T(dx), T(scale), dscale.data, dbias.data, 0.01,
                                                           savedMean.data, savedInverse.data), dx, dscale, dbias);
    show("unsaved gradient" + name, cudnnBatchNormalizationBackward(dnn, mode, factor(0.5), factor(1), factor(1), factor(0), T(x), T(dy), T(dx), T(scale), dscale.data, dbias.data,
                                                                   0.01, nullptr, nullptr), dx, dscale, dbias);
  }
  for (unsigned window : {3, 4}) {
    cudnnLRNDescriptor_t local;
    cudnnCreateLRNDescriptor(&local);
    cudnnSetLRNDescriptor(local, window, 0.8, 0.75, 2);
    Tensor x(shape), y(shape), dy(shape), dx(shape);
    show("local response " + to_string(window), cudnnLRNCrossChannelForward(dnn, local, CUDNN_LRN_CROSS_CHANNEL_DIM1, factor(1), T(x), factor(0), T(y)), y);
    show("local response backward " + to_string(window), cudnnLRNCrossChannelBackward(dnn, local, CUDNN_LRN_CROSS_CHANNEL_DIM1, factor(1), T(y), T(dy), T(x), factor(0), T(dx)), dx);
  }
}

// A GPU fuses these only for halves with the channels last.
void fusedNormalizations() {
  Sizes shape = {4, 8, 3, 2};
  auto mode = CUDNN_BATCHNORM_SPATIAL_PERSISTENT;
  auto relu = activation(CUDNN_ACTIVATION_RELU);
  void *reserve = allocate(1 << 20);
  for (int ops = 0; ops < 3; ops++)
    for (bool renamed : {false, true}) {
      auto parameter = [&] { return Tensor({1, 8, 1, 1}, wideType(), NCHW); };
      Tensor x(shape), z(shape), y(shape), dy(shape), dx(shape), dz(shape), scale = parameter(), bias = parameter(), mean = parameter(),
             variance = parameter().positive(), savedMean = parameter(), savedInverse = parameter(), dscale = parameter(), dbias = parameter();
      const void *one = factor(1), *zero = factor(0);
      auto how = ops ? relu : nullptr;
      auto zDesc = ops == 2 ? z.desc : nullptr;
      std::string name = (renamed ? "norm " : "batch norm ") + to_string(ops);
      show(name, renamed ? cudnnNormalizationForwardTraining(dnn, CUDNN_NORM_PER_CHANNEL, cudnnNormOps_t(ops), CUDNN_NORM_ALGO_PERSIST, one, zero, T(x), T(scale), bias.data, 0.25,
                                                             T(mean), variance.data, 0.01, savedMean.data, savedInverse.data, how, zDesc, z.data, T(y), WORK, reserve, 1 << 20, 1)
                         : cudnnBatchNormalizationForwardTrainingEx(dnn, mode, cudnnBatchNormOps_t(ops), one, zero, T(x), zDesc, z.data, T(y), T(scale), bias.data, 0.25, mean.data,
                                                                    variance.data, 0.01, savedMean.data, savedInverse.data, how, WORK, reserve, 1 << 20), y, mean, variance);
      show(name + " backward",
           renamed ? cudnnNormalizationBackward(dnn, CUDNN_NORM_PER_CHANNEL, cudnnNormOps_t(ops), CUDNN_NORM_ALGO_PERSIST, one, zero, one, zero, T(x), T(y), T(dy), zDesc, dz.data, T(dx),
                                                T(scale), bias.data, dscale.data, dbias.data, 0.01, T(savedMean), savedInverse.data, how, WORK, reserve, 1 << 20, 1)
                   : cudnnBatchNormalizationBackwardEx(dnn, mode, cudnnBatchNormOps_t(ops), one, zero, one, zero, T(x), T(y), T(dy), zDesc, dz.data, T(dx), T(scale), bias.data,
                                                       dscale.data, dbias.data, 0.01, savedMean.data, savedInverse.data, how, WORK, reserve, 1 << 20), dx, dz, dscale, dbias);
    }
}

void tensorOperations() {
  Sizes shape = {2, 3, 4, 5};
  Tensor a(shape), channel({1, 3, 1, 1}, dataType, NCHW), other(shape, dataType, order == NHWC ? NCHW : NHWC), c(shape);
  show("add", cudnnAddTensor(dnn, factor(2), T(channel), factor(0.5), T(c)), c);
  show("transform", cudnnTransformTensor(dnn, factor(0.5), T(a), factor(1), T(other)), other);
  show("scale", cudnnScaleTensor(dnn, T(c), factor(0.5)), c);
  for (int which = 0; which < 6; which++) {
    Tensor first = Tensor(shape).positive(), second({2, 1, 4, 1}, dataType, NCHW), result(shape);
    show("operation " + to_string(which), cudnnOpTensor(dnn, operation(which), factor(0.5), T(first), factor(2), T(second), factor(1), T(result)), result);
  }
  for (int which = 0; which < 9; which++) {
    Tensor result({2, 1, 4, 1}, dataType, NCHW), source = Tensor({2, 3, 4, 2});
    show("reduction " + to_string(which), cudnnReduceTensor(dnn, reduction(which), nullptr, 0, WORK, factor(2), T(source), factor(0.5), T(result)), result);
  }
}

// The choice of elements is another than a GPU's, so this shows what must hold of it.
void dropout() {
  cudnnDropoutDescriptor_t how;
  size_t stateBytes, reserveBytes;
  Sizes shape = {4, 8, 16, 16};
  Tensor x = Tensor(shape).with({1}), y(shape), again(shape), repeated(shape), dx(shape);
  cudnnCreateDropoutDescriptor(&how);
  cudnnDropoutGetStatesSize(dnn, &stateBytes);
  cudnnDropoutGetReserveSpaceSize(x.desc, &reserveBytes);
  void *states = allocate(stateBytes), *reserve = allocate(reserveBytes);
  cudnnSetDropoutDescriptor(how, dnn, 0.75, states, stateBytes, 7);
  cudnnStatus_t status = cudnnDropoutForward(dnn, how, T(x), T(y), reserve, reserveBytes);
  cudnnDropoutBackward(dnn, how, T(x), T(dx), reserve, reserveBytes);
  cudnnDropoutForward(dnn, how, T(x), T(again), reserve, reserveBytes);
  cudnnSetDropoutDescriptor(how, dnn, 0.75, states, stateBytes, 7);
  cudnnDropoutForward(dnn, how, T(x), T(repeated), reserve, reserveBytes);
  cudaDeviceSynchronize();
  int kept = 0, wrong = 0, changed = 0;
  for (size_t i = 0; i < y.count; i++) {
    kept += y.get(i) == 4, changed += y.get(i) != again.get(i);
    wrong += (y.get(i) != 4 && y.get(i) != 0) || dx.get(i) != y.get(i) || repeated.get(i) != y.get(i);
  }
  show("dropout", status, abs(kept - 2048) < 200, abs(changed - 3072) < 250, wrong, reserveBytes);
}

int main() {
  show("create", cudnnCreate(&dnn));
  for (auto type : {CUDNN_DATA_FLOAT, CUDNN_DATA_HALF, CUDNN_DATA_BFLOAT16, CUDNN_DATA_DOUBLE})
    for (Order layout : {NCHW, NHWC, Padded}) {
      if (layout == Padded && type != CUDNN_DATA_FLOAT) continue;
      for (auto test : {convolutions, activations, softmaxes, normalizations, tensorOperations}) use(type, layout), test();
      for (int mode = 0; mode < 4; mode++) pool(to_string(mode), {2, 2, 7, 6}, pooling(mode, {3, 2}, {1, 1}, {2, 1}));
      for (int mode = 0; mode < 3; mode++) pool("volume " + to_string(mode), {1, 2, 4, 5, 4}, pooling(mode, {2, 3, 2}, {0, 1, 1}, {2, 2, 2}));
      if (layout == NCHW) dropout();
    }
  use(CUDNN_DATA_HALF, NHWC);
  fusedNormalizations();
  return cudnnDestroy(dnn);
}
