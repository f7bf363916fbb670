// The transforms behind cuFFT and its FFTW interface.
#ifndef GPUCC_LIBRARIES_FFT_TRANSFORM_H
#define GPUCC_LIBRARIES_FFT_TRANSFORM_H

#include "common/Elements.h"
#include "fft/Callback.h"

#include <algorithm>
#include <array>
#include <optional>

namespace gpucc::libraries {

/// Three axes, of which the last is the fastest. Missing ones have extent 1.
using Extents = std::array<Index, 3>;

template <class Integer> Extents extents(int Rank, const Integer *Values) {
  Extents Result = {1, 1, 1};
  std::copy_n(Values, Rank, Result.end() - Rank);
  return Result;
}

/// Where the elements of one side of a transform lie.
struct Layout {
  Extents Embedding;
  Index Stride, Distance;
};

struct TransformShape {
  Extents Size;
  Index Batch;
  cudaDataType InputType, OutputType;
  /// Without them the data is packed, and real data in place is padded.
  std::optional<Layout> Input, Output;
  bool KeepsInput = false;
};

/// A batch of unnormalised transforms, and what it has precomputed.
class Transform {
public:
  static std::shared_ptr<const Transform> create(const TransformShape &Shape);

  explicit Transform(const TransformShape &Shape) : Shape(Shape) {}
  virtual ~Transform() = default;
  virtual void run(const void *Input, void *Output, bool Inverse,
                   const Callbacks &Hooks) const = 0;

  const TransformShape Shape;
};

} // namespace gpucc::libraries

#endif
