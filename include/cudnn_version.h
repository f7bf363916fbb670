// Build tools read the version from this file.
#ifndef CUDNN_VERSION_H_
#define CUDNN_VERSION_H_

#pragma GCC system_header

#define CUDNN_MAJOR 9
#define CUDNN_MINOR 19
#define CUDNN_PATCHLEVEL 0
#define CUDNN_VERSION                                                          \
  (CUDNN_MAJOR * 10000 + CUDNN_MINOR * 100 + CUDNN_PATCHLEVEL)
#define CUDNN_MAX_DEVICE_VERSION 1210

#endif
