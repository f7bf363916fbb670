// FFTW's interface. A plan runs on the default stream and is waited for, so it
// can take any memory.
#include "fft/Transform.h"

#include <cufftw.h>

#include <algorithm>
#include <cstdlib>

using namespace gpucc::libraries;

namespace {

struct Operands {
  void *Input;
  cudaDataType InputType;
  void *Output;
  cudaDataType OutputType;
  int Sign = FFTW_FORWARD;
};

struct Plan {
  std::shared_ptr<const Transform> Made;
  Operands Given;
};

Extents sizesOf(int Rank, const int *Values) {
  require(Values && Rank >= 1);
  if (Rank > 3)
    unsupported("a transform of more than three dimensions");
  return extents(Rank, Values);
}

TransformShape packed(const Extents &Size, const Operands &Given) {
  return {Size, 1, Given.InputType, Given.OutputType, {}, {}, true};
}

/// Null if the plan cannot be made.
Plan *makePlan(const char *Name, const Operands &Given, const auto &Describe) {
  Plan *Made = nullptr;
  runEntry(Name, [&] {
    TransformShape Shape = Describe();
    require(std::ranges::min(Shape.Size) >= 1 && Shape.Batch >= 1 &&
            std::abs(Given.Sign) == 1);
    Made = new Plan{Transform::create(Shape), Given};
  });
  return Made;
}

Plan *basic(const char *Name, int Rank, const int *Size,
            const Operands &Given) {
  return makePlan(Name, Given,
                  [&] { return packed(sizesOf(Rank, Size), Given); });
}

Plan *basic(const char *Name, std::initializer_list<int> Size,
            const Operands &Given) {
  return basic(Name, Size.size(), Size.begin(), Given);
}

struct Side {
  const int *Embedding;
  int Stride, Distance;
};

Plan *many(const char *Name, int Rank, const int *Size, int Batch,
           const Side &Input, const Side &Output, const Operands &Given) {
  return makePlan(Name, Given, [&] {
    TransformShape Shape = packed(sizesOf(Rank, Size), Given);
    auto LayoutOf = [&](const Side &Each, cudaDataType Type) {
      Extents Embedding = extents(Rank, Each.Embedding ? Each.Embedding : Size);
      Index Kept = Embedding[2] / 2 + 1;
      if (!Each.Embedding && Given.InputType != Given.OutputType)
        Embedding[2] = isComplex(Type)               ? Kept
                       : Given.Input == Given.Output ? 2 * Kept
                                                     : Embedding[2];
      return Layout{Embedding, Each.Stride, Each.Distance};
    };
    Shape.Batch = Batch;
    Shape.Input = LayoutOf(Input, Given.InputType);
    Shape.Output = LayoutOf(Output, Given.OutputType);
    return Shape;
  });
}

template <class Axis>
Plan *guru(const char *Name, int Rank, const Axis *Axes, int BatchRank,
           const Axis *Batch, const Operands &Given) {
  return makePlan(Name, Given, [&] {
    require(Rank >= 1 && Axes && BatchRank >= 0 && (Batch || BatchRank == 0));
    if (Rank > 3 || BatchRank > 1)
      unsupported("more than three dimensions, or more than one of batches");
    auto LayoutOf = [&](auto Axis::*Stride) {
      Layout Result{
          {1, 1, 1}, Axes[Rank - 1].*Stride, BatchRank ? Batch->*Stride : 0};
      for (int I = 1; I < Rank; ++I) {
        Index Outer = Axes[I - 1].*Stride, Inner = Axes[I].*Stride;
        if (Inner == 0 || Outer % Inner != 0)
          unsupported("a stride that is no multiple of the next");
        Result.Embedding[3 - Rank + I] = Outer / Inner;
      }
      return Result;
    };
    TransformShape Shape = packed({1, 1, 1}, Given);
    for (int I = 0; I < Rank; ++I)
      Shape.Size[3 - Rank + I] = Axes[I].n;
    Shape.Batch = BatchRank ? Batch->n : 1;
    Shape.Input = LayoutOf(&Axis::is);
    Shape.Output = LayoutOf(&Axis::os);
    return Shape;
  });
}

/// The interface has no way to report a failure but this message.
void execute(const char *Name, void *Handle, void *Input = nullptr,
             void *Output = nullptr) {
  if (int Status = runEntry(Name, [&] {
        const Plan &Chosen = deref(static_cast<Plan *>(Handle));
        const Operands &Given = Chosen.Given;
        runAndWait(nullptr, [&] {
          Chosen.Made->run(Input ? Input : Given.Input,
                           Output ? Output : Given.Output,
                           Given.Sign == FFTW_BACKWARD, {});
        });
      }))
    std::fprintf(stderr, "gpucc: error: %s failed with cuFFT's status %d\n",
                 Name, Status);
}

void *allocate(size_t Bytes) {
  constexpr size_t Alignment = 64;
  void *Memory = nullptr;
  return posix_memalign(&Memory, Alignment, Bytes) == 0 ? Memory : nullptr;
}

} // namespace

#include "fftw/Plans.inc"
