// Spans the whole wave unless told otherwise, as on MetaX's GPUs.
#pragma once
#pragma GCC system_header

#include_next <cub/warp/warp_scan.cuh>
#include <gpucc_maca/wave_collectives.h>

CUB_NAMESPACE_BEGIN
template <class T, int Lanes = 64>
using WarpScan = ::cuda::std::conditional_t<(Lanes > 32), ::__gpucc::__wave_scan<T, Lanes>, HalfWaveScan<T, Lanes>>;
CUB_NAMESPACE_END
