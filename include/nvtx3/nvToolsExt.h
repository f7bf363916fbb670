/* NVTX, which marks a program's phases for a profiler. None can attach to the
   CPU runtime, so the calls do what NVTX's do without one: nothing. */
#ifndef GPUCC_NVTX3_NVTOOLSEXT_H
#define GPUCC_NVTX3_NVTOOLSEXT_H

#pragma GCC system_header

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_API
#define NVTX_SUCCESS 0
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st nvtxDomainRegistration;
typedef struct nvtxStringRegistration_st nvtxStringRegistration;
typedef nvtxDomainRegistration *nvtxDomainHandle_t;
typedef nvtxStringRegistration *nvtxStringHandle_t;

typedef enum nvtxColorType_t {
  NVTX_COLOR_UNKNOWN,
  NVTX_COLOR_ARGB
} nvtxColorType_t;

typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
  const char *ascii;
  const wchar_t *unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version;
  uint16_t size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType;
  int32_t reserved0;
  union payload_t {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_v2, nvtxEventAttributes_t;

#define GPUCC_NVTX_ACTION(name, ...)                                           \
  static __inline__ void name(__VA_ARGS__) {}
#define GPUCC_NVTX_QUERY(type, result, name, ...)                              \
  static __inline__ type name(__VA_ARGS__) { return result; }
#define GPUCC_NVTX_NESTING(...)                                                \
  GPUCC_NVTX_QUERY(int, NVTX_NO_PUSH_POP_TRACKING, __VA_ARGS__)

/* The calls that take narrow (A) or wide (W) text. */
#define GPUCC_NVTX_TEXT_CALLS(form, Char)                                      \
  GPUCC_NVTX_ACTION(nvtxMark##form, const Char *text)                          \
  GPUCC_NVTX_NESTING(nvtxRangePush##form, const Char *text)                    \
  GPUCC_NVTX_QUERY(nvtxRangeId_t, 0, nvtxRangeStart##form, const Char *text)   \
  GPUCC_NVTX_QUERY(nvtxDomainHandle_t, 0, nvtxDomainCreate##form,              \
                   const Char *text)                                           \
  GPUCC_NVTX_QUERY(nvtxStringHandle_t, 0, nvtxDomainRegisterString##form,      \
                   nvtxDomainHandle_t domain, const Char *text)                \
  GPUCC_NVTX_ACTION(nvtxDomainNameCategory##form, nvtxDomainHandle_t domain,   \
                    uint32_t category, const Char *text)                       \
  GPUCC_NVTX_ACTION(nvtxNameCategory##form, uint32_t category,                 \
                    const Char *text)                                          \
  GPUCC_NVTX_ACTION(nvtxNameOsThread##form, uint32_t thread, const Char *text)

GPUCC_NVTX_TEXT_CALLS(A, char)
GPUCC_NVTX_TEXT_CALLS(W, wchar_t)

GPUCC_NVTX_ACTION(nvtxInitialize, const void *reserved)
GPUCC_NVTX_ACTION(nvtxMarkEx, const nvtxEventAttributes_t *event)
GPUCC_NVTX_NESTING(nvtxRangePushEx, const nvtxEventAttributes_t *event)
GPUCC_NVTX_NESTING(nvtxRangePop, void)
GPUCC_NVTX_QUERY(nvtxRangeId_t, 0, nvtxRangeStartEx,
                 const nvtxEventAttributes_t *event)
GPUCC_NVTX_ACTION(nvtxRangeEnd, nvtxRangeId_t range)
GPUCC_NVTX_ACTION(nvtxDomainDestroy, nvtxDomainHandle_t domain)
GPUCC_NVTX_ACTION(nvtxDomainMarkEx, nvtxDomainHandle_t domain,
                  const nvtxEventAttributes_t *event)
GPUCC_NVTX_NESTING(nvtxDomainRangePushEx, nvtxDomainHandle_t domain,
                   const nvtxEventAttributes_t *event)
GPUCC_NVTX_NESTING(nvtxDomainRangePop, nvtxDomainHandle_t domain)
GPUCC_NVTX_QUERY(nvtxRangeId_t, 0, nvtxDomainRangeStartEx,
                 nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event)
GPUCC_NVTX_ACTION(nvtxDomainRangeEnd, nvtxDomainHandle_t domain,
                  nvtxRangeId_t range)

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
#define nvtxDomainNameCategory nvtxDomainNameCategoryA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA

#define NVTX_NO_IMPL 1
#define NVTX_FAIL 1
#define NVTX_ERR_INIT_LOAD_PROPERTY 2
#define NVTX_ERR_INIT_ACCESS_LIBRARY 3
#define NVTX_ERR_INIT_LOAD_LIBRARY 4
#define NVTX_ERR_INIT_MISSING_LIBRARY_ENTRY_POINT 5
#define NVTX_ERR_INIT_FAILED_LIBRARY_ENTRY_POINT 6
#define NVTX_ERR_NO_INJECTION_LIBRARY_AVAILABLE 7
#define NVTX_RESOURCE_CLASS_GENERIC 1
#define NVTX_RESOURCE_MAKE_TYPE(class, index)                                  \
  ((uint32_t)NVTX_RESOURCE_CLASS_##class << 16 | (uint32_t)(index))
#define NVTX_RESOURCE_ATTRIB_STRUCT_SIZE                                       \
  ((uint16_t)sizeof(nvtxResourceAttributes_t))

typedef enum nvtxResourceGenericType_t {
  NVTX_RESOURCE_TYPE_UNKNOWN = 0,
  NVTX_RESOURCE_TYPE_GENERIC_POINTER = 0x10001,
  NVTX_RESOURCE_TYPE_GENERIC_HANDLE = 0x10002,
  NVTX_RESOURCE_TYPE_GENERIC_THREAD_NATIVE = 0x10003,
  NVTX_RESOURCE_TYPE_GENERIC_THREAD_POSIX = 0x10004
} nvtxResourceGenericType_t;

typedef struct nvtxResourceAttributes_v0 {
  uint16_t version;
  uint16_t size;
  int32_t identifierType;
  union identifier_t {
    const void *pValue;
    uint64_t ullValue;
  } identifier;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxResourceAttributes_v0;
typedef struct nvtxResourceAttributes_v0 nvtxResourceAttributes_t;

typedef struct nvtxResourceHandle *nvtxResourceHandle_t;

GPUCC_NVTX_QUERY(nvtxResourceHandle_t, 0, nvtxDomainResourceCreate,
                 nvtxDomainHandle_t a, nvtxResourceAttributes_t *b)
GPUCC_NVTX_ACTION(nvtxDomainResourceDestroy, nvtxResourceHandle_t a)

#endif
