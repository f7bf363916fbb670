// The groups in which a thread's operations are checked and queued.
#ifndef GPUCC_LIBRARIES_COLLECTIVES_GROUPS_H
#define GPUCC_LIBRARIES_COLLECTIVES_GROUPS_H

#include "collectives/Member.h"

namespace gpucc::libraries {

void startGroup();
void endGroup();
/// These act when the outermost group ends, or at once outside any.
void addOperation(const MemberPtr &Of, Operation Call, cudaStream_t Stream);
void addConnection(const MemberPtr &Of);

} // namespace gpucc::libraries

#endif
