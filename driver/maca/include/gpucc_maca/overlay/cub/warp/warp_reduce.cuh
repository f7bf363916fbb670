// Spans the whole wave unless told otherwise, as on MetaX's GPUs.
#pragma once
#pragma GCC system_header

#include_next <cub/warp/warp_reduce.cuh>
#include <gpucc_maca/wave_collectives.h>

CUB_NAMESPACE_BEGIN
template <class T, int Lanes = 64>
using WarpReduce = ::cuda::std::conditional_t<(Lanes > 32), ::__gpucc::__wave_reduce<T, Lanes>, HalfWaveReduce<T, Lanes>>;
CUB_NAMESPACE_END
