// The handle of cuSOLVER's dense interface.
#ifndef GPUCC_LIBRARIES_SOLVER_CONTEXT_H
#define GPUCC_LIBRARIES_SOLVER_CONTEXT_H

#include "common/Lapack.h"

#include <cusolverDn.h>

struct cusolverDnContext {
  cudaStream_t Stream = nullptr;
  // These choose among a GPU's kernels, and here are only read back.
  cusolverDeterministicMode_t Determinism = CUSOLVER_DETERMINISTIC_RESULTS;
  cusolverMathMode_t MathMode = CUSOLVER_DEFAULT_MATH;
  cudaEmulationStrategy Emulation = CUDA_EMULATION_STRATEGY_DEFAULT;
};

namespace gpucc::libraries {

/// Runs Body for each of Count matrices of this size, in stream order, and
/// stores what it returns in Infos, which is on the device.
inline void submit(cusolverDnHandle_t Handle, int *Infos, int Count, Index Size,
                   std::function<int(Index)> Body) {
  enqueue(Handle->Stream, [=, Body = std::move(Body)] {
    forEachInBatch(Count, Size * Size * Size, [&](Index I) {
      int Info = Body(I);
      if (Infos)
        Infos[I] = Info;
    });
  });
}

/// Stores the position of an invalid argument, negated.
inline void reportArgument(cusolverDnHandle_t Handle, int *Info, int Position) {
  expectOnDevice(Info, "info", true);
  submit(Handle, Info, 1, 0, [=](Index) { return -Position; });
}

/// Whether all of a matrix is finite, or with a Fill of 'L' or 'U' a triangle.
template <class T>
bool isFinite(const T *A, Index Lda, Index Rows, Index Columns,
              char Fill = 'A') {
  for (Index Column = 0; Column < Columns; ++Column)
    for (Index Row = Fill == 'L' ? Column : 0;
         Row < (Fill == 'U' ? Column + 1 : Rows); ++Row)
      if (!isFinite(A[Row + Column * Lda]))
        return false;
  return true;
}

/// The whole of a function that is one LAPACKE call. For an empty matrix,
/// LAPACKE would make a workspace that LAPACK finds too short.
void submitLapack(cusolverDnHandle_t Handle, int *Info, bool IsEmpty,
                  auto Routine, auto... Arguments) {
  submit(Handle, Info, 1, 0, [=](Index) {
    return IsEmpty ? 0 : checkedInfo(Routine(LAPACK_COL_MAJOR, Arguments...));
  });
}

void withExactType(cudaDataType Type, const auto &Body) {
  require(arithmeticType(Type) == Type);
  withType(Type, Body);
}

} // namespace gpucc::libraries

#endif
