// The sparse factorisations step by step, which cusolverSp.h declares too.
#include "cusolverSp.h"
