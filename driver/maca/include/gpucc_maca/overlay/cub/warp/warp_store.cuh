// CCCL's class under its usual name, for up to half a wave.
#pragma once
#pragma GCC system_header

#include_next <cub/warp/warp_store.cuh>
#include <gpucc_maca/wave_collectives.h>

CUB_NAMESPACE_BEGIN
template <class T, int Items, WarpStoreAlgorithm Algorithm = WARP_STORE_DIRECT, int Lanes = 64>
using WarpStore = HalfWaveStore<T, Items, Algorithm, ::__gpucc::__at_most_half_a_wave<Lanes>::value>;
CUB_NAMESPACE_END
