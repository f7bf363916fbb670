// Prices a plan.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_PLAN_COSTMODEL_H
#define GPUCC_TRANSLATOR_VECTORIZE_PLAN_COSTMODEL_H

#include "vectorize/plan/Machine.h"
#include "vectorize/plan/Plan.h"

namespace gpucc {

/// A rough number of cycles for each thread, good only for comparing gangs.
double estimateCost(const Plan &Planned, const Machine &Cpu);

/// Whether lanes gather in a loop that they leave one by one, so that the data
/// decides how many of them idle.
bool followsData(const Plan &Planned);

} // namespace gpucc

#endif
