// A window that slides over the axes after a tensor's channels.
#ifndef GPUCC_LIBRARIES_DNN_WINDOW_H
#define GPUCC_LIBRARIES_DNN_WINDOW_H

#include "dnn/Tensor.h"

#include <algorithm>

namespace gpucc::libraries {

using Spatial = std::vector<int>;

inline Spatial spatial(int Rank, const int *Values, int Least) {
  require(Rank >= 1 && Values);
  requireSupport(Rank <= CUDNN_DIM_MAX - 2);
  require(*std::min_element(Values, Values + Rank) >= Least);
  return {Values, Values + Rank};
}

inline void giveSpatial(const Spatial &Values, int Room, int *To) {
  if (To)
    std::copy_n(Values.begin(), std::clamp<int>(Room, 0, Values.size()), To);
}

inline void givePair(const Spatial &Values, int *Height, int *Width) {
  require(Values.size() == 2);
  give(Height, Values[0], Width, Values[1]);
}

inline void giveShape(const Tensor &Shape, int Rank, int *Sizes) {
  require(Rank == Shape.Rank && Sizes);
  std::copy_n(Shape.Sizes.begin(), Rank, Sizes);
}

inline void giveShape(const Tensor &Shape, int *N, int *C, int *H, int *W) {
  require(Shape.Rank == 4 && N && C && H && W);
  give(N, Shape.Sizes[0], C, Shape.Sizes[1], H, Shape.Sizes[2], W,
       Shape.Sizes[3]);
}

/// Along one axis.
struct Slide {
  Index In = 1, Out = 1, Window = 1, Padding = 0, Stride = 1, Dilation = 1;

  Index reach() const { return (Window - 1) * Dilation + 1; }
  Index positions() const {
    require(In + 2 * Padding >= reach());
    return (In + 2 * Padding - reach()) / Stride + 1;
  }
  /// Where an element of the window lies in the input, or outside it.
  Index source(Index Position, Index Element) const {
    return Position * Stride - Padding + Element * Dilation;
  }
};

/// Depth, height and width. An image has a depth of 1.
using Slides = std::array<Slide, 3>;

} // namespace gpucc::libraries

#endif
