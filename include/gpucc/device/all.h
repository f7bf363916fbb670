// All that device code may use without an #include.
#ifndef GPUCC_DEVICE_ALL_H
#define GPUCC_DEVICE_ALL_H

#pragma GCC system_header

// nvcc includes these in every source, and programs rely on it.
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <new>
#include <utility>
#if __cplusplus >= 201103L
#include <type_traits>
#endif
#ifdef __GLIBCXX__
// std::min and std::max, without the rest of <algorithm>.
#include <bits/stl_algobase.h>
#else
#include <algorithm>
#endif

#include "atomics.h"
#include "intrinsics.h"
#include "math_functions.h"
#include "memory.h"
#include "textures.h"
#include "threads.h"
#include "warp.h"
#ifdef __CUDACC__
#include "compatibility.h"
#include "ordered_atomics.h"
#endif

#endif
