#include "steps.h"

__constant__ int factor = FACTOR;

__device__ int scale(int value) { return value * factor; }
