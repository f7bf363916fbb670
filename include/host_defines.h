/* Execution and memory spaces, and calling conventions. */
#ifndef __HOST_DEFINES_H__
#define __HOST_DEFINES_H__

#pragma GCC system_header

#include "gpucc/qualifiers.h"

#define CUDARTAPI_CDECL

#define __NV_SILENCE_DEPRECATION_BEGIN                                         \
  _Pragma("GCC diagnostic push")                                               \
      _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")
#define __NV_SILENCE_DEPRECATION_END _Pragma("GCC diagnostic pop")

#endif
