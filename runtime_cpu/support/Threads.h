// What the threads that run kernels must not inherit from the program's.
#ifndef GPUCC_RUNTIME_SUPPORT_THREADS_H
#define GPUCC_RUNTIME_SUPPORT_THREADS_H

#include <csignal>
#include <functional>
#include <sched.h>

namespace gpucc::runtime {

/// The processors that the process was given. Binding the main thread to one of
/// them, as OMP_PROC_BIND does, takes none away.
const cpu_set_t &processorsOfProcess();

/// Starts a thread that may use all of those, and that leaves the program's
/// signals to the program's threads.
void startThread(std::function<void()> Body);
/// Makes the calling thread, which a library has started, such a thread.
void adoptThread();

/// Keeps the program's signal handlers off this thread while it lives.
class SignalsBlocked {
public:
  SignalsBlocked();
  SignalsBlocked(const SignalsBlocked &) = delete;
  ~SignalsBlocked();

private:
  sigset_t Before = {};
};

/// Unbinds the main thread while it lives, for a library that counts the
/// processors by it.
class MainThreadUnbound {
public:
  MainThreadUnbound();
  MainThreadUnbound(const MainThreadUnbound &) = delete;
  ~MainThreadUnbound();

private:
  cpu_set_t Before = {};
};

} // namespace gpucc::runtime

#endif
