// CCCL's class under its usual name, for up to half a wave.
#pragma once
#pragma GCC system_header

#include_next <cub/warp/warp_merge_sort.cuh>
#include <gpucc_maca/wave_collectives.h>

CUB_NAMESPACE_BEGIN
template <class Key, int Items, int Lanes = 64, class Value = NullType>
using WarpMergeSort = HalfWaveMergeSort<Key, Items, ::__gpucc::__at_most_half_a_wave<Lanes>::value, Value>;
CUB_NAMESPACE_END
