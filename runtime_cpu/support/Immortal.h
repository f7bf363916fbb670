// Objects that outlive the static destructors of the program.
#ifndef GPUCC_RUNTIME_SUPPORT_IMMORTAL_H
#define GPUCC_RUNTIME_SUPPORT_IMMORTAL_H

#include <pthread.h>

namespace gpucc::runtime {

/// The one T. It is built on first use and never destroyed, because programs
/// call the runtime from static constructors and destructors.
template <class T> [[gnu::always_inline]] inline T &immortal() {
  static T *Instance = []() __attribute__((noinline)) { return new T(); }();
  return *Instance;
}

/// The calling thread's T, which is destroyed only when a thread ends that is
/// not the main one. A thread_local object would go before the static
/// destructors run.
template <class T> T &ofThisThread() {
  static const pthread_key_t Key = [] {
    pthread_key_t Made;
    pthread_key_create(&Made,
                       [](void *Ended) { delete static_cast<T *>(Ended); });
    return Made;
  }();
  auto *Mine = static_cast<T *>(pthread_getspecific(Key));
  if (!Mine) {
    Mine = new T();
    pthread_setspecific(Key, Mine);
  }
  return *Mine;
}

} // namespace gpucc::runtime

#endif
