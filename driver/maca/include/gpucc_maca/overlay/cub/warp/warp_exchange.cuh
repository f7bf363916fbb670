// CCCL's class under its usual name, for up to half a wave.
#pragma once
#pragma GCC system_header

#include_next <cub/warp/warp_exchange.cuh>
#include <gpucc_maca/wave_collectives.h>

CUB_NAMESPACE_BEGIN
template <class T, int Items, int Lanes = 64, WarpExchangeAlgorithm Algorithm = WARP_EXCHANGE_SMEM>
using WarpExchange = HalfWaveExchange<T, Items, ::__gpucc::__at_most_half_a_wave<Lanes>::value, Algorithm>;
CUB_NAMESPACE_END
