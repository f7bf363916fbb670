// Work that nobody waits for gets a thread, whatever the program does with TBB.
// RUN: gpucc -o %t %s -ltbb
// RUN: %t | FileCheck %s
// RUN: env GPUCC_THREADS=1 %t | FileCheck %s
// RUN: env GPUCC_THREADS=7 %t | FileCheck %s
#include "recorded/show.h"
#include <gpucc/library_call.h>
#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

__global__ void count(int *total) { atomicAdd(total, 1); }
__global__ void spin(volatile int *flag) {
  while (*flag == 0) {
  }
}

int *sharedWord() {
  int *word;
  cudaMallocHost(&word, sizeof(int));
  *word = 0;
  return word;
}
void watch(volatile int *word, int wanted) {
  while (*word != wanted)
    std::this_thread::yield();
}
void countUnawaited() {
  int *total = sharedWord();
  count<<<1, 1>>>(total);
  count<<<1000, 1>>>(total);
  watch(total, 1001);
  puts("counted");
}

// CHECK: == onTbb
// CHECK-NEXT: usedTbb == (tbb::info::default_concurrency() > 1) = 1
void onTbb() {
  static bool usedTbb;
  // A busy machine may keep TBB's threads so long that a spare one steps in.
  for (int attempt = 0; attempt < 100 && !usedTbb; attempt++) {
    int *done = sharedWord();
    __gpucc_enqueue_library_call(0, [](void *done) {
      usedTbb = tbb::this_task_arena::current_thread_index() > 0;
      __atomic_store_n((int *)done, 1, __ATOMIC_RELEASE);
      return cudaSuccess;
    }, done, nullptr);
    watch(done, 1);
  }
  VALUE(usedTbb == (tbb::info::default_concurrency() > 1));
}

// CHECK-NEXT: == tbbLimited
// CHECK-COUNT-2: counted
void tbbLimited() {
  countUnawaited();
  tbb::global_control alone(tbb::global_control::max_allowed_parallelism, 1);
  countUnawaited();
}

// CHECK-NEXT: == tbbFilled
// CHECK-NEXT: counted
void tbbFilled() {
  static std::atomic<int> blocked;
  static tbb::task_arena arena;
  int threads = arena.max_concurrency() - 1;
  for (int i = 0; i < threads; i++)
    arena.enqueue([] { blocked++, pause(); });
  while (blocked != threads)
    std::this_thread::yield();
  countUnawaited();
}

// The last kernel starts although the others hold every core.
// CHECK-NEXT: == starved
// CHECK-NEXT: cudaDeviceSynchronize() -> cudaSuccess
void starved() {
  int *flag = sharedWord();
  for (unsigned i = 0; i < __gpucc_worker_count() + 3; i++)
    spin<<<2, 1, 0, newStream()>>>(flag);
  count<<<1, 1, 0, newStream()>>>(flag);
  watch(flag, 1);
  SHOW(cudaDeviceSynchronize());
}

// CHECK-NEXT: == parallelLoops
// CHECK-NEXT: sum = 400000
void parallelLoops() {
  static std::atomic<long> sum;
  for (int i = 0; i < 40; i++)
    __gpucc_enqueue_library_call(i % 2 ? newStream() : 0, [](void *) {
      __gpucc_parallel_for(100, [](size_t begin, size_t end, void *) {
        for (; begin < end; begin++)
          __gpucc_parallel_for(100, [](size_t begin, size_t end, void *) { sum += end - begin; }, nullptr);
      }, nullptr);
      return cudaSuccess;
    }, nullptr, nullptr);
  cudaDeviceSynchronize();
  VALUE(sum);
}

// CHECK-NEXT: == idle
// CHECK-NEXT: counted
// CHECK-NEXT: wakeUps < {{.*}} = 1
// CHECK-NOT: wait status
void idle() {
  countUnawaited();
  cudaDeviceSynchronize();
  rusage before, after;
  getrusage(RUSAGE_SELF, &before);
  usleep(300000);
  getrusage(RUSAGE_SELF, &after);
  long wakeUps = after.ru_nvcsw - before.ru_nvcsw;
  VALUE(wakeUps < 50 + 2 * __gpucc_worker_count());
}

int main() {
  SCENARIO(onTbb);
  SCENARIO(tbbLimited);
  SCENARIO(tbbFilled);
  SCENARIO(starved);
  SCENARIO(parallelLoops);
  SCENARIO(idle);
}
