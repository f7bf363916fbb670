// One-dimensional transforms of a few lines at once, one in each vector lane.
#ifndef GPUCC_LIBRARIES_FFT_LINEKERNEL_H
#define GPUCC_LIBRARIES_FFT_LINEKERNEL_H

#include <cstddef>
#include <memory>

namespace gpucc::libraries {

enum class LineKind { Complex, FromReal, ToReal };

inline constexpr int MostLanes = 16;

/// Where each lane's line starts. Step counts real numbers, not elements.
template <class R> struct Bundle {
  R *Lines[MostLanes];
  std::ptrdiff_t Step;
};

/// Threads may share one.
template <class R> class LineKernel {
public:
  virtual ~LineKernel() = default;
  virtual int lanes() const = 0;

  /// Reads all of From before it writes To. Lanes may repeat a line. Results
  /// are multiplied by Factors, if given, or for an inverse by their
  /// conjugates.
  virtual void run(const Bundle<R> &From, const Bundle<R> &To, bool Inverse,
                   const Bundle<R> *Factors) const = 0;
};

/// LineKernel.cpp is compiled once for each width of vector, and defines this
/// for that width. Zero bytes stand for a single lane.
template <class R, int VectorBytes>
std::unique_ptr<LineKernel<R>> makeLineKernel(LineKind Kind,
                                              std::ptrdiff_t Length);

} // namespace gpucc::libraries

#endif
