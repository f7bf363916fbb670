// Memory and events that two processes share, as an H100 with CUDA 13.0 answers.
// RUN: gpucc -o %t %s && %t | diff - %S/Inputs/ipc.expected
// RUN: gpucc --check -o %t.checked %s && %t.checked right | tail -n 1 | grep -x 'child: 0'
#include <cstdio>
#include <sys/wait.h>
#include <unistd.h>
#define CALL(...) printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__)), fflush(stdout)

__global__ void add(int *values, int count, int amount) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) values[i] += amount;
}

struct Handles {
  cudaIpcMemHandle_t small, large, inner;
  cudaIpcEventHandle_t filled, answered;
};
constexpr int count = 100000;
int down[2], up[2];
bool makesWrongCalls;

template <class T> void tell(int *pipe, const T &value) { (void)!write(pipe[1], &value, sizeof value); }
template <class T> T hear(int *pipe) {
  T value;
  if (read(pipe[0], &value, sizeof value) != sizeof value) _exit(1);
  return value;
}
int peek(const int *pointer) {
  int value = -1;
  cudaMemcpy(&value, pointer, sizeof value, cudaMemcpyDefault);
  return value;
}

void child() {
  Handles handles = hear<Handles>(down);
  int *small, *large, *again, *inner;
  cudaEvent_t filled, answered;
  cudaPointerAttributes attributes;
  // A GPU waits for its streams when it first loads a kernel.
  add<<<1, 1>>>(nullptr, 0, 0);
  CALL(cudaIpcOpenMemHandle((void **)&small, handles.small, cudaIpcMemLazyEnablePeerAccess));
  CALL(cudaIpcOpenMemHandle((void **)&large, handles.large, cudaIpcMemLazyEnablePeerAccess));
  CALL(cudaIpcOpenMemHandle((void **)&again, handles.large, cudaIpcMemLazyEnablePeerAccess));
  CALL(cudaIpcOpenMemHandle((void **)&inner, handles.inner, cudaIpcMemLazyEnablePeerAccess));
  CALL(cudaIpcOpenEventHandle(&filled, handles.filled));
  CALL(cudaIpcOpenEventHandle(&answered, handles.answered));
  cudaPointerGetAttributes(&attributes, large + 5);
  printf("offsets %ld %ld, type %d\n", again - large, inner - large, attributes.type);
  CALL(cudaEventQuery(answered));
  if (makesWrongCalls) {
    CALL(cudaEventQuery(filled));
    CALL(cudaIpcOpenMemHandle((void **)&again, handles.small, 0));
    CALL(cudaIpcOpenMemHandle((void **)&again, cudaIpcMemHandle_t{}, cudaIpcMemLazyEnablePeerAccess));
    CALL(cudaIpcOpenEventHandle(&filled, cudaIpcEventHandle_t{}));
    cudaIpcOpenEventHandle(&filled, handles.filled);
  }
  CALL(cudaStreamWaitEvent(0, filled));
  add<<<1, 64>>>(large, count, 10);
  add<<<1, 64>>>(small, 4, 20);
  CALL(cudaEventRecord(answered));
  tell(up, 0);
  hear<int>(down);
  CALL(cudaIpcCloseMemHandle(inner));
  CALL(cudaIpcCloseMemHandle(large));
  printf("still open: %d\n", peek(large));
  CALL(cudaIpcCloseMemHandle(large));
  if (makesWrongCalls) CALL(cudaIpcCloseMemHandle(large));
  CALL(cudaEventDestroy(filled));
  cudaIpcCloseMemHandle(small);
}

int main(int arguments, char **) {
  makesWrongCalls = arguments == 1;
  if (pipe(down) || pipe(up)) return 1;
  if (!fork()) return close(down[1]), child(), 0;
  close(up[1]);
  Handles handles;
  int *before, *small, *large, *managed, *pinned, *opened, release[2];
  cudaEvent_t filled, answered, plain;
  cudaMalloc(&before, 16), cudaMalloc(&small, 16), cudaMalloc(&large, count * sizeof(int));
  cudaMallocManaged(&managed, 16), cudaMallocHost(&pinned, 16);
  cudaMemset(before, 1, 16), cudaMemset(small, 0, 16), cudaMemset(large, 0, count * sizeof(int));
  add<<<1, 64>>>(small, 4, 2);
  cudaEventCreateWithFlags(&filled, cudaEventInterprocess | cudaEventDisableTiming);
  cudaEventCreateWithFlags(&answered, cudaEventInterprocess | cudaEventDisableTiming);
  cudaEventCreate(&plain);
  if (makesWrongCalls) {
    CALL(cudaIpcGetMemHandle(&handles.small, managed));
    CALL(cudaIpcGetMemHandle(&handles.small, pinned));
    CALL(cudaIpcGetMemHandle(&handles.small, &handles));
    CALL(cudaIpcGetEventHandle(&handles.filled, plain));
    CALL(cudaIpcCloseMemHandle(managed));
  }
  CALL(cudaIpcGetMemHandle(&handles.small, small));
  CALL(cudaIpcGetMemHandle(&handles.large, large));
  CALL(cudaIpcGetMemHandle(&handles.inner, large + 256));
  CALL(cudaIpcGetEventHandle(&handles.answered, answered));
  if (makesWrongCalls) {
    CALL(cudaIpcOpenMemHandle((void **)&opened, handles.small, cudaIpcMemLazyEnablePeerAccess));
    CALL(cudaIpcOpenEventHandle(&plain, handles.answered));
  }
  // The child queues its work while this process's is still held up.
  if (pipe(release)) return 1;
  cudaLaunchHostFunc(0, [](void *pipe) { hear<int>((int *)pipe); }, release);
  add<<<1, 64>>>(large, count, 1);
  cudaEventRecord(filled);
  CALL(cudaIpcGetEventHandle(&handles.filled, filled));
  tell(down, handles);
  hear<int>(up);
  CALL(cudaEventQuery(answered));
  tell(release, 0);
  CALL(cudaEventSynchronize(answered));
  printf("%d %d %d %x\n", peek(large), peek(large + count - 1), peek(small + 3), peek(before)), fflush(stdout);
  tell(down, 0);
  int status;
  wait(&status);
  CALL(cudaFree(large));
  cudaFree(before), cudaFree(small), cudaFree(managed), cudaFreeHost(pinned);
  printf("child: %d\n", status);
}
