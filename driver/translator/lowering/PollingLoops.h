// Tells the loops that are likely to wait from those that merely may. This
// decides how soon a loop yields, never whether.
#ifndef GPUCC_TRANSLATOR_LOWERING_POLLINGLOOPS_H
#define GPUCC_TRANSLATOR_LOWERING_POLLINGLOOPS_H

#include "lowering/WaitingLoops.h"

namespace gpucc {

/// Whether the loop looks at one place again and again. A compare-and-swap
/// retry, a probe of a hash table and a draw from a work counter do not.
bool looksLikePolling(const WaitingLoop &Found, const Observers &Observing);

} // namespace gpucc

#endif
