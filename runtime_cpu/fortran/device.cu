// The intrinsics of CUDA Fortran that flang does not lower itself.
// generator/device.py declares them, and the translator links those in use.
#include <assert.h>
#include <cooperative_groups.h>
#include <curand_kernel.h>
#include <gpucc/fortran_abi.h>

#define DEFINE(Result, Name) extern "C" __device__ Result __gpuccf_device_##Name

// Lanes count from one.
#define SHUFFLES(T, Kind)                                                      \
  DEFINE(T, shfl_##Kind)(T Value, int Lane, int Width) {                       \
    return __shfl_sync(__activemask(), Value, Lane - 1, Width);                \
  }                                                                            \
  DEFINE(T, shfl_sync_##Kind)(int Mask, T Value, int Lane, int Width) {        \
    return __shfl_sync(Mask, Value, Lane - 1, Width);                          \
  }                                                                            \
  DEFINE(T, shfl_warp_##Kind)(T Value, int Lane) {                             \
    return __gpuccf_device_shfl_##Kind(Value, Lane, warpSize);                 \
  }                                                                            \
  DEFINE(T, shfl_sync_warp_##Kind)(int Mask, T Value, int Lane) {              \
    return __shfl_sync(Mask, Value, Lane - 1);                                 \
  }                                                                            \
  SHIFTS(T, Kind, shfl_up)                                                     \
  SHIFTS(T, Kind, shfl_down)                                                   \
  SHIFTS(T, Kind, shfl_xor)
#define SHIFTS(T, Kind, Name)                                                  \
  DEFINE(T, Name##_##Kind)(T Value, int By, int Width) {                       \
    return __##Name##_sync(__activemask(), Value, By, Width);                  \
  }                                                                            \
  DEFINE(T, Name##_sync_##Kind)(int Mask, T Value, int By, int Width) {        \
    return __##Name##_sync(Mask, Value, By, Width);                            \
  }                                                                            \
  DEFINE(T, Name##_warp_##Kind)(T Value, int By) {                             \
    return __##Name##_sync(__activemask(), Value, By);                         \
  }                                                                            \
  DEFINE(T, Name##_sync_warp_##Kind)(int Mask, T Value, int By) {              \
    return __##Name##_sync(Mask, Value, By);                                   \
  }

// Flang declares these under their own names. A hint about caches means nothing
// here, but __ldcv must see what others write.
#define LOAD(T, Name, Qualifier)                                               \
  extern "C" __device__ T Name(const Qualifier T *From) { return *From; }
#define STORE(T, Name)                                                         \
  extern "C" __device__ void Name(T *To, T Value) { *To = Value; }
#define ACCESSES(T, Kind)                                                      \
  LOAD(T, __ldca_##Kind, )                                                     \
  LOAD(T, __ldcg_##Kind, )                                                     \
  LOAD(T, __ldcs_##Kind, )                                                     \
  LOAD(T, __ldlu_##Kind, )                                                     \
  LOAD(T, __ldcv_##Kind, volatile)                                             \
  STORE(T, __stwb_##Kind)                                                      \
  STORE(T, __stcg_##Kind)                                                      \
  STORE(T, __stcs_##Kind)                                                      \
  STORE(T, __stwt_##Kind)                                                      \
  DEFINE(T, ldg_##Kind)(const T *From) { return __ldg(From); }

#define FOR_EACH_KIND(Macro)                                                   \
  Macro(int, i4) Macro(long long, i8) Macro(float, r4) Macro(double, r8)
FOR_EACH_KIND(SHUFFLES)
FOR_EACH_KIND(ACCESSES)

DEFINE(int, activemask)() { return __activemask(); }
DEFINE(int, ballot)(int Vote) { return __ballot_sync(__activemask(), Vote); }
DEFINE(int, anythread)(int Vote) { return __any_sync(__activemask(), Vote); }
DEFINE(int, allthreads)(int Vote) { return __all_sync(__activemask(), Vote); }
DEFINE(void, gpu_time)(long long *Clock) { *Clock = clock64(); }
DEFINE(void, sync_block)(const void *) { __syncthreads(); }
DEFINE(void, sync_warp)(const void *) { __syncwarp(); }
DEFINE(void, sync_grid)(const void *) { cooperative_groups::this_grid().sync(); }

#define GENERATOR(State, Name)                                                 \
  DEFINE(void, curand_init_##Name)                                             \
  (long long Seed, long long Sequence, long long Offset, State *Of) {          \
    curand_init(Seed, Sequence, Offset, Of);                                   \
  }                                                                            \
  DEFINE(int, curand_##Name)(State * Of) { return curand(Of); }                \
  DISTRIBUTIONS(State, Name, float, )                                          \
  DISTRIBUTIONS(State, Name, double, _double)
#define DISTRIBUTIONS(State, Name, T, Suffix)                                  \
  DEFINE(T, curand_uniform##Suffix##_##Name)(State * Of) {                     \
    return curand_uniform##Suffix(Of);                                         \
  }                                                                            \
  DEFINE(T, curand_normal##Suffix##_##Name)(State * Of) {                      \
    return curand_normal##Suffix(Of);                                          \
  }                                                                            \
  DEFINE(T, curand_log_normal##Suffix##_##Name)(State * Of, T Mean, T Spread) {\
    return curand_log_normal##Suffix(Of, Mean, Spread);                        \
  }
// The Fortran types are arrays of words, which this many must hold.
static_assert(sizeof(curandStateXORWOW) == 48 &&
              sizeof(curandStateMRG32k3a) == 48 &&
              sizeof(curandStatePhilox4_32_10) == 64);
GENERATOR(curandStateXORWOW, xorwow)
GENERATOR(curandStateMRG32k3a, mrg32k3a)
GENERATOR(curandStatePhilox4_32_10, philox4_32_10)

extern "C" __device__ void __gpucc_service_launch_kernel(dim3, dim3, size_t,
                                                         cudaStream_t,
                                                         const void *, void **);

DEFINE(void, launch)
(unsigned GridX, unsigned GridY, unsigned GridZ, unsigned BlockX,
 unsigned BlockY, unsigned BlockZ, int SharedBytes, const cudaStream_t *Stream,
 const void *Kernel, void **Arguments,
 const gpucc::fortran::CopiedParameter *Copied, unsigned CopiedCount) {
  for (unsigned Index = 0; Index < CopiedCount; ++Index)
    if (Copied[Index].Flags & gpucc::fortran::CopiedParameter::NeedsUnitStride) {
      const auto *Words = static_cast<long *>(Arguments[Copied[Index].Index]);
      const long ElementBytes = Words[1], Extent = Words[4], Stride = Words[5];
      assert((Extent <= 1 || Stride == ElementBytes) &&
             "a kernel passes a strided section to another");
    }
  __gpucc_service_launch_kernel({GridX, GridY, GridZ}, {BlockX, BlockY, BlockZ},
                                SharedBytes, Stream ? *Stream : nullptr, Kernel,
                                Arguments);
}
