// Decides which threads run the jobs that have started. There are three kinds:
//
// - A host thread that waits for a job runs it. That makes launch and
//   synchronise cheap: no other thread is woken.
// - Helpers, borrowed from TBB, join a long job at once. They leave one core
//   for the host thread, which usually comes to wait.
// - Runners are the runtime's own threads, as many as progress needs. They run
//   host functions, and whatever a watcher finds neglected. The watcher looks
//   every millisecond while jobs are being started, and sleeps otherwise.
#ifndef GPUCC_RUNTIME_STREAMS_WORKERS_H
#define GPUCC_RUNTIME_STREAMS_WORKERS_H

#include "streams/Command.h"
#include "support/FunctionRef.h"

namespace gpucc::runtime {

void offer(Job &Started);

bool waiterMayJoin(const Job &Started);
/// Releases the lock while it works. The job may be gone afterwards.
void workOn(Job &Started);

/// Finds threads now for the jobs that lack them, as no waiter is coming.
void wakeWorkers();

/// Releases the lock until some job has started or ended, or the deadline.
void awaitProgress(Nanoseconds Deadline = 0);
void announceProgress();

/// Prints what kernels have printed so far. Releases the lock meanwhile.
void showDeviceOutput();

/// The process is exiting: TBB and the program's output may be gone.
void beginShutdown();
bool isShuttingDown();

/// For code inside a job, without the lock: calls Work on this thread and on
/// up to Width - 1 others, and returns when all of the calls have.
void runInParallel(FunctionRef<void()> Work, unsigned Width);

} // namespace gpucc::runtime

#endif
