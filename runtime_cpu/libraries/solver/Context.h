// The handle of cuSOLVER's dense interface.
#ifndef GPUCC_LIBRARIES_SOLVER_CONTEXT_H
#define GPUCC_LIBRARIES_SOLVER_CONTEXT_H

#include "common/Lapack.h"

#include <cusolverDn.h>

struct cusolverDnContext {
  cudaStream_t Stream = nullptr;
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

/// The whole of a function that is one LAPACKE call.
void submitLapack(cusolverDnHandle_t Handle, int *Info, auto Routine,
                  auto... Arguments) {
  submit(Handle, Info, 1, 0, [=](Index) {
    return checkedInfo(Routine(LAPACK_COL_MAJOR, Arguments...));
  });
}

void withExactType(cudaDataType Type, const auto &Body) {
  require(arithmeticType(Type) == Type);
  withType(Type, Body);
}

} // namespace gpucc::libraries

#endif
