/* NVTX names for OpenCL's objects. */
#ifndef GPUCC_NVTX3_NVTOOLSEXTOPENCL_H
#define GPUCC_NVTX3_NVTOOLSEXTOPENCL_H

#pragma GCC system_header

#include "nvToolsExt.h"
#include <CL/cl.h>

#define NVTX_RESOURCE_CLASS_OPENCL 6

typedef enum nvtxResourceOpenCLType_t {
  NVTX_RESOURCE_TYPE_OPENCL_DEVICE = 0x60001,
  NVTX_RESOURCE_TYPE_OPENCL_CONTEXT = 0x60002,
  NVTX_RESOURCE_TYPE_OPENCL_COMMANDQUEUE = 0x60003,
  NVTX_RESOURCE_TYPE_OPENCL_MEMOBJECT = 0x60004,
  NVTX_RESOURCE_TYPE_OPENCL_SAMPLER = 0x60005,
  NVTX_RESOURCE_TYPE_OPENCL_PROGRAM = 0x60006,
  NVTX_RESOURCE_TYPE_OPENCL_EVENT = 0x60007
} nvtxResourceOpenCLType_t;

GPUCC_NVTX_ACTION(nvtxNameClDeviceA, cl_device_id a, const char *b)
GPUCC_NVTX_ACTION(nvtxNameClDeviceW, cl_device_id a, const wchar_t *b)
GPUCC_NVTX_ACTION(nvtxNameClContextA, cl_context a, const char *b)
GPUCC_NVTX_ACTION(nvtxNameClContextW, cl_context a, const wchar_t *b)
GPUCC_NVTX_ACTION(nvtxNameClCommandQueueA, cl_command_queue a, const char *b)
GPUCC_NVTX_ACTION(nvtxNameClCommandQueueW, cl_command_queue a, const wchar_t *b)
GPUCC_NVTX_ACTION(nvtxNameClMemObjectA, cl_mem a, const char *b)
GPUCC_NVTX_ACTION(nvtxNameClMemObjectW, cl_mem a, const wchar_t *b)
GPUCC_NVTX_ACTION(nvtxNameClSamplerA, cl_sampler a, const char *b)
GPUCC_NVTX_ACTION(nvtxNameClSamplerW, cl_sampler a, const wchar_t *b)
GPUCC_NVTX_ACTION(nvtxNameClProgramA, cl_program a, const char *b)
GPUCC_NVTX_ACTION(nvtxNameClProgramW, cl_program a, const wchar_t *b)
GPUCC_NVTX_ACTION(nvtxNameClEventA, cl_event a, const char *b)
GPUCC_NVTX_ACTION(nvtxNameClEventW, cl_event a, const wchar_t *b)
#define nvtxNameClDevice nvtxNameClDeviceA
#define nvtxNameClContext nvtxNameClContextA
#define nvtxNameClCommandQueue nvtxNameClCommandQueueA
#define nvtxNameClMemObject nvtxNameClMemObjectA
#define nvtxNameClSampler nvtxNameClSamplerA
#define nvtxNameClProgram nvtxNameClProgramA
#define nvtxNameClEvent nvtxNameClEventA

#endif
