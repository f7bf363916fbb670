// The worker pool, which decides which threads run the jobs that have started.
//
// - A host thread that waits for a job runs it. That makes launch and
//   synchronise cheap: no other thread is woken.
// - TBB's threads join a long job at once, leaving one core for that host
//   thread. They also get the jobs that a watchdog finds nobody waiting for.
// - The runtime's own threads run host functions. As spare workers, they also
//   take a job that starves because TBB has no thread left to give.
//
// All but runInParallel need the runtime's lock.
#ifndef GPUCC_RUNTIME_STREAMS_WORKERS_H
#define GPUCC_RUNTIME_STREAMS_WORKERS_H

#include "streams/Command.h"
#include "support/FunctionRef.h"

namespace gpucc::runtime {

void offer(Job &Started);

/// The job, or a part of it, if a thread that waits for it should work on it.
Job *jobForWaiter(Job &Awaited);
/// Releases the lock while it works. The job may be gone afterwards.
void workOn(Job &Started);

/// Finds threads now for the jobs that lack them, as no waiter is coming.
void wakeWorkers();

/// Releases the lock until some job has started or ended, or the deadline.
void awaitProgress(Nanoseconds Deadline = 0);
void announceProgress();

/// Prints what kernels have printed so far. Releases the lock meanwhile.
void showDeviceOutput();

/// The process is exiting: TBB and the program's output may be gone. These
/// two need no lock.
void beginShutdown();
bool isShuttingDown();

/// For code inside a job, without the lock: calls Work on this thread and on
/// up to Width - 1 others, and returns when all of the calls have.
void runInParallel(FunctionRef<void()> Work, unsigned Width);

} // namespace gpucc::runtime

#endif
