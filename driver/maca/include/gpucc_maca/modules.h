/* MXMACA's modules, as the libraries of CUDA's runtime API. */
#ifndef GPUCC_MACA_MODULES_H
#define GPUCC_MACA_MODULES_H

#pragma GCC system_header

#if CUDART_VERSION >= 12080

typedef cudaLibrary_t mcModule_t;

#define MC_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define MC_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)
#define MC_LAUNCH_PARAM_END ((void *)3)

/* NVIDIA's NVRTC knows only CUDA. */
#ifndef GPUCC_RUNTIME_DECLARATIONS_H
#define __gpucc_compile_maca_program nvrtcCompileProgram
#endif

#define mcModuleUnload cudaLibraryUnload

static inline cudaError_t mcModuleLoad(mcModule_t *module, const char *path) {
  return cudaLibraryLoadFromFile(module, path, 0, 0, 0, 0, 0, 0);
}

static inline cudaError_t mcModuleLoadDataEx(mcModule_t *module,
                                             const void *image, unsigned count,
                                             enum cudaJitOption *options,
                                             void **values) {
  return cudaLibraryLoadData(module, image, options, values, count, 0, 0, 0);
}

static inline cudaError_t mcModuleLoadData(mcModule_t *module,
                                           const void *image) {
  return mcModuleLoadDataEx(module, image, 0, 0, 0);
}

static inline cudaError_t mcModuleGetFunction(cudaFunction_t *kernel,
                                              mcModule_t module,
                                              const char *name) {
  return cudaLibraryGetKernel((cudaKernel_t *)kernel, module, name);
}

static inline cudaError_t mcModuleGetGlobal(mcDeviceptr_t *address,
                                            size_t *bytes, mcModule_t module,
                                            const char *name) {
  return cudaLibraryGetGlobal(address, bytes, module, name);
}

static inline cudaError_t
mcModuleLaunchKernel(cudaFunction_t kernel, unsigned gridX, unsigned gridY,
                     unsigned gridZ, unsigned blockX, unsigned blockY,
                     unsigned blockZ, unsigned sharedBytes, cudaStream_t stream,
                     void **arguments, void **extra) {
  const dim3 grid = {gridX, gridY, gridZ}, block = {blockX, blockY, blockZ};
  void *unpacked[1024];
  char *buffer = 0;
  size_t bytes = 0, count = 0, offset, size;
  for (; extra && *extra && *extra != MC_LAUNCH_PARAM_END; extra += 2)
    if (*extra == MC_LAUNCH_PARAM_BUFFER_POINTER)
      buffer = (char *)extra[1];
    else
      bytes = *(size_t *)extra[1];
  if (buffer) {
    /* Only a failure tells where the parameters end. Clearing that must not
       hide an earlier one. */
    const cudaError_t pending = cudaPeekAtLastError();
    for (; cudaFuncGetParamInfo(kernel, count, &offset, &size) == cudaSuccess;
         ++count) {
      if (offset + size > bytes || count == sizeof unpacked / sizeof *unpacked)
        return cudaErrorInvalidValue;
      unpacked[count] = buffer + offset;
    }
    if (pending == cudaSuccess)
      cudaGetLastError();
  }
  return cudaLaunchKernel((const void *)kernel, grid, block,
                          buffer ? unpacked : arguments, sharedBytes, stream);
}

#endif
#endif
