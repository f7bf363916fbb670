// cuRAND's device interface.
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#pragma GCC system_header

#include "curand.h"

#include "gpucc/libraries/curand_distributions.h"
#include "gpucc/libraries/curand_engines.h"

#endif
