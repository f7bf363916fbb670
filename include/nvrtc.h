/* Compiles CUDA C++ at run time, into images that the driver API loads. */
#ifndef __NVRTC_H__
#define __NVRTC_H__

#pragma GCC system_header

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  NVRTC_SUCCESS = 0,
  NVRTC_ERROR_OUT_OF_MEMORY = 1,
  NVRTC_ERROR_PROGRAM_CREATION_FAILURE = 2,
  NVRTC_ERROR_INVALID_INPUT = 3,
  NVRTC_ERROR_INVALID_PROGRAM = 4,
  NVRTC_ERROR_INVALID_OPTION = 5,
  NVRTC_ERROR_COMPILATION = 6,
  NVRTC_ERROR_BUILTIN_OPERATION_FAILURE = 7,
  NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION = 8,
  NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION = 9,
  NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID = 10,
  NVRTC_ERROR_INTERNAL_ERROR = 11,
  NVRTC_ERROR_TIME_FILE_WRITE_FAILED = 12,
  NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED = 13,
  NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED = 14,
  NVRTC_ERROR_PCH_CREATE = 15,
  NVRTC_ERROR_CANCELLED = 16,
  NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED = 17
} nvrtcResult;

typedef struct _nvrtcProgram *nvrtcProgram;

#pragma GCC visibility push(default)

const char *nvrtcGetErrorString(nvrtcResult result);
nvrtcResult nvrtcVersion(int *major, int *minor);
nvrtcResult nvrtcGetNumSupportedArchs(int *count);
nvrtcResult nvrtcGetSupportedArchs(int *architectures);

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source,
                               const char *name, int headerCount,
                               const char *const *headers,
                               const char *const *headerNames);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program);
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program,
                                   const char *expression);
nvrtcResult nvrtcSetFlowCallback(nvrtcProgram program,
                                 int (*callback)(void *, void *),
                                 void *payload);
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount,
                                const char *const *options);
/* What MXMACA calls mcrtcCompileProgram. */
nvrtcResult __gpucc_compile_maca_program(nvrtcProgram program, int optionCount,
                                         const char *const *options);

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log);
nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression,
                                const char **name);

/* The first three kinds of output are all one image. */
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *image);
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *image);
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char *image);
nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetOptiXIR(nvrtcProgram program, char *image);

/* No header is ever precompiled. */
nvrtcResult nvrtcGetPCHHeapSize(size_t *size);
nvrtcResult nvrtcSetPCHHeapSize(size_t size);
nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program);
nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t *size);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#if NVRTC_GET_TYPE_NAME
#include <cxxabi.h>
#include <string>
#include <typeinfo>

inline nvrtcResult nvrtcGetTypeName(const std::type_info &type,
                                    std::string *result) {
  char *spelled = abi::__cxa_demangle(type.name(), 0, 0, 0);
  if (!spelled)
    return NVRTC_ERROR_INTERNAL_ERROR;
  result->assign(spelled);
  free(spelled);
  return NVRTC_SUCCESS;
}

/* As an argument of this, a type keeps its qualifiers and references. */
template <class> struct __gpucc_named_type {};

template <class T> nvrtcResult nvrtcGetTypeName(std::string *result) {
  nvrtcResult status = nvrtcGetTypeName(typeid(__gpucc_named_type<T>), result);
  if (status == NVRTC_SUCCESS)
    result->erase(result->size() - 1).erase(0, result->find('<') + 1);
  return status;
}
#endif

#endif
