// On MetaX's GPUs this header brings MXMACA's names too.
#pragma GCC system_header

#include_next <cuda_bf16.h>

#include <maca_bfloat16.h>
