#ifndef GPUCC_TRANSLATOR_PIPELINE_PASSES_H
#define GPUCC_TRANSLATOR_PIPELINE_PASSES_H

#include "support/Optimizer.h"

namespace gpucc {

/// Lets pipelines name the passes of Passes.def.
void definePasses(Optimizer &Passes);

} // namespace gpucc

#endif
