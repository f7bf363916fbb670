// Some libraries name the second half of CUDA's header.
#include "cuda_bf16.h"
