// A part of the device interface that programs also include by itself.
#include "curand_kernel.h"
