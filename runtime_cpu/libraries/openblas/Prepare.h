#ifndef GPUCC_LIBRARIES_OPENBLAS_PREPARE_H
#define GPUCC_LIBRARIES_OPENBLAS_PREPARE_H

/// Sets the private OpenBLAS up, the first time that any library asks.
extern "C" [[gnu::visibility("default")]] void
__gpucc_prepare_blas(int Threads);

#endif
