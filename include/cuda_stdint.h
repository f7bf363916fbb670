/* The integer types of fixed width. */
#ifndef __cuda_stdint_h__
#define __cuda_stdint_h__

#pragma GCC system_header

#include <stdint.h>

#endif
