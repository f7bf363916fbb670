// nvcc's built-in atomic functions, which take a memory order and a scope.
// Every scope gets the widest one's guarantee.
#ifndef GPUCC_DEVICE_ORDERED_ATOMICS_H
#define GPUCC_DEVICE_ORDERED_ATOMICS_H

#pragma GCC system_header

enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

// Macros, so that the order stays a constant. The scope, last, is optional.
#define __nv_atomic_load(address, result, order, ...)                          \
  __atomic_load(address, result, order)
#define __nv_atomic_load_n(address, order, ...) __atomic_load_n(address, order)
#define __nv_atomic_exchange(address, value, result, order, ...)               \
  __atomic_exchange(address, value, result, order)
#define __nv_atomic_compare_exchange(address, old, value, weak, on_success,    \
                                     on_failure, ...)                          \
  __atomic_compare_exchange(address, old, value, false, on_success, on_failure)
#define __nv_atomic_compare_exchange_n(address, old, value, weak, on_success,  \
                                       on_failure, ...)                        \
  __atomic_compare_exchange_n(address, old, value, false, on_success,          \
                              on_failure)
#define __nv_atomic_thread_fence(order, ...) __atomic_thread_fence(order)

#define __GPUCC_ORDERED(operation, address, value, order, ...)                 \
  __atomic_##operation(address, value, order)
#define __nv_atomic_store(...) __GPUCC_ORDERED(store, __VA_ARGS__)
#define __nv_atomic_store_n(...) __GPUCC_ORDERED(store_n, __VA_ARGS__)
#define __nv_atomic_exchange_n(...) __GPUCC_ORDERED(exchange_n, __VA_ARGS__)
#define __nv_atomic_fetch_add(...) __GPUCC_ORDERED(fetch_add, __VA_ARGS__)
#define __nv_atomic_fetch_sub(...) __GPUCC_ORDERED(fetch_sub, __VA_ARGS__)
#define __nv_atomic_fetch_and(...) __GPUCC_ORDERED(fetch_and, __VA_ARGS__)
#define __nv_atomic_fetch_or(...) __GPUCC_ORDERED(fetch_or, __VA_ARGS__)
#define __nv_atomic_fetch_xor(...) __GPUCC_ORDERED(fetch_xor, __VA_ARGS__)
#define __nv_atomic_fetch_min(...) __GPUCC_ORDERED(fetch_min, __VA_ARGS__)
#define __nv_atomic_fetch_max(...) __GPUCC_ORDERED(fetch_max, __VA_ARGS__)
#define __nv_atomic_add(...) ((void)__nv_atomic_fetch_add(__VA_ARGS__))
#define __nv_atomic_sub(...) ((void)__nv_atomic_fetch_sub(__VA_ARGS__))
#define __nv_atomic_and(...) ((void)__nv_atomic_fetch_and(__VA_ARGS__))
#define __nv_atomic_or(...) ((void)__nv_atomic_fetch_or(__VA_ARGS__))
#define __nv_atomic_xor(...) ((void)__nv_atomic_fetch_xor(__VA_ARGS__))
#define __nv_atomic_min(...) ((void)__nv_atomic_fetch_min(__VA_ARGS__))
#define __nv_atomic_max(...) ((void)__nv_atomic_fetch_max(__VA_ARGS__))

#endif
