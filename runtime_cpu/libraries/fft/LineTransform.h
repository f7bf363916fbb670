// One-dimensional transforms, on the KISS FFT that Eigen carries.
#ifndef GPUCC_LIBRARIES_FFT_LINETRANSFORM_H
#define GPUCC_LIBRARIES_FFT_LINETRANSFORM_H

#include "common/Elements.h"

#include <unsupported/Eigen/FFT>

#include <bit>
#include <numbers>
#include <optional>
#include <vector>

namespace gpucc::libraries {

/// A forward transform of one length, which threads may share.
template <class R> class LineTransform {
  using Complex = std::complex<R>;
  using Kiss = Eigen::internal::kiss_cpx_fft<R>;

public:
  explicit LineTransform(int Length) : Length(Length) {
    Kernel.factorize(Length);
    int LargestFactor = *std::ranges::max_element(Kernel.m_stageRadix);
    if (LargestFactor <= LargestDirectFactor)
      prepare(Length);
    else
      prepareChirp();
  }

  /// One thread's use of the transform.
  class Runner {
  public:
    explicit Runner(const LineTransform &Plan)
        : Plan(Plan), Padded(Plan.Response.size()), Spectrum(Padded.size()) {
      // For factors above 5 KISS FFT writes to a buffer in its plan.
      if (!Plan.Kernel.m_scratchBuf.empty())
        Private = Plan.Kernel;
    }

    /// Input and Output must not overlap.
    void operator()(const Complex *Input, Complex *Output) {
      if (Plan.Length == 1) {
        *Output = *Input;
        return;
      }
      if (Plan.Chirp.empty())
        return work(Input, Output);
      std::ranges::fill(Padded, Complex());
      for (int I = 0; I < Plan.Length; ++I)
        Padded[I] = Input[I] * Plan.Chirp[I];
      work(Padded.data(), Spectrum.data());
      for (size_t I = 0; I < Padded.size(); ++I)
        Padded[I] = std::conj(Spectrum[I] * Plan.Response[I]);
      work(Padded.data(), Spectrum.data());
      for (int I = 0; I < Plan.Length; ++I)
        Output[I] = std::conj(Spectrum[I]) * Plan.Chirp[I];
    }

  private:
    void work(const Complex *Input, Complex *Output) {
      (Private ? *Private : const_cast<Kiss &>(Plan.Kernel))
          .work(0, Output, Input, 1, 1);
    }

    const LineTransform &Plan;
    std::optional<Kiss> Private;
    std::vector<Complex> Padded, Spectrum;
  };

private:
  /// KISS FFT takes time in proportion to each prime factor.
  static constexpr int LargestDirectFactor = 31;

  static Complex turn(double Fraction) {
    return Complex(std::polar(1.0, -2 * std::numbers::pi * Fraction));
  }

  /// Twiddle factors are computed here because KISS FFT's own are no more
  /// precise than R.
  void prepare(int Size) {
    Kernel.m_inverse = false;
    for (int I = 0; I < Size; ++I)
      Kernel.m_twiddles.push_back(turn(double(I) / Size));
  }

  /// Bluestein's identity turns any length into a convolution, which can be
  /// padded to a power of two.
  void prepareChirp() {
    int Size = toInt(std::bit_ceil(2 * uint64_t(Length) - 1));
    Kernel = Kiss();
    Kernel.factorize(Size);
    prepare(Size);
    std::vector<Complex> Filter(Size);
    for (Index I = 0; I < Length; ++I) {
      Chirp.push_back(turn(double(I * I % (2 * Index(Length))) / 2 / Length));
      Filter[I] = Filter[(Size - I) % Size] = std::conj(Chirp[I]) / R(Size);
    }
    Response.resize(Size);
    Kernel.work(0, Response.data(), Filter.data(), 1, 1);
  }

  int Length;
  Kiss Kernel;
  std::vector<Complex> Chirp, Response;
};

} // namespace gpucc::libraries

#endif
