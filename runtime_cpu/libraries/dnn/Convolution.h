#ifndef GPUCC_LIBRARIES_DNN_CONVOLUTION_H
#define GPUCC_LIBRARIES_DNN_CONVOLUTION_H

#include "dnn/Window.h"

namespace gpucc::libraries {

/// Which tensor of a convolution is computed from the other two: the output, or
/// the gradient of the input or of the weights.
enum Unknown { Input, Weights, Output };

/// A cross-correlation.
struct Convolution {
  Unknown Wanted;
  /// Indexed by Unknown.
  std::array<Tensor, 3> Tensors;
  Slides Axes;
  Index Groups;
};

/// The tensors hold floats, packed in any order. Does nothing and returns false
/// once the process has begun to exit.
bool convolveWithOneDnn(const Convolution &Problem);

} // namespace gpucc::libraries

#endif
