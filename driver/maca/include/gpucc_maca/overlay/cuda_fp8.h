// On MetaX's GPUs this header brings MXMACA's names too.
#pragma GCC system_header

#include_next <cuda_fp8.h>

#include <maca_fp8.h>
