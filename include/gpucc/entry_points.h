// Declares the runtime's functions that translated code calls, so that the
// compiler holds their definitions to the tables.
#ifndef GPUCC_ENTRY_POINTS_H
#define GPUCC_ENTRY_POINTS_H

#include "abi.h"
#include "check_abi.h"
#include "gang_abi.h"

struct CUstream_st;
struct dim3;

namespace gpucc::abi {

using Caller = const Thread *;

extern "C" {
#define GPUCC_ABI(Result, Name, ...) Result __gpucc_##Name(__VA_ARGS__);
#include "entry_points.def"

// Only fiber code calls barriers and warp operations. Site tells the latter
// apart. It rises in program order, so running the lanes at the lowest site
// first makes a warp reconverge.
#define GPUCC_Query(...)
#define GPUCC_Service(Result, Symbol, ...)                                     \
  Result Symbol(Caller __VA_OPT__(, ) __VA_ARGS__);
#define GPUCC_Barrier GPUCC_Service
#define GPUCC_WarpOperation(Result, Symbol, ...)                               \
  Result Symbol(Caller, uint32_t Site __VA_OPT__(, ) __VA_ARGS__);
#define __GPUCC_PRIMITIVE(Id, Kind, Uniformity, Result, Name, ...)             \
  GPUCC_##Kind(Result, __gpucc_rt_##Name, __VA_ARGS__)
#define __GPUCC_INSERTED __GPUCC_PRIMITIVE
#define __GPUCC_TRANSIENT(...)
#include "primitives.def"
#undef GPUCC_Query
#undef GPUCC_Service
#undef GPUCC_Barrier
#undef GPUCC_WarpOperation
}

} // namespace gpucc::abi

#endif
