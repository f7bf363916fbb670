// <stdint.h>, for those of gpucc's headers that need it under NVRTC. The types
// are the ones that libcu++ gives these names there.
#ifndef GPUCC_RTC_INTEGERS_H
#define GPUCC_RTC_INTEGERS_H

#pragma GCC system_header

typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned uint32_t;
typedef long long int64_t, intptr_t;
typedef unsigned long long uint64_t, uintptr_t;

#endif
