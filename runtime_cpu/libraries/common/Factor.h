#ifndef GPUCC_LIBRARIES_COMMON_FACTOR_H
#define GPUCC_LIBRARIES_COMMON_FACTOR_H

#include "common/Elements.h"

namespace gpucc::libraries {

/// LU in place with no row exchanges, which LAPACK lacks. Returns the position,
/// from 1, of the first zero pivot, or else 0.
int factorWithoutPivoting(const Array &A, int Rows, int Columns);

} // namespace gpucc::libraries

#endif
