// Eight threads make random calls, and each checks the results against a model
// that does the same things in sequence. The kernel is written by hand against
// the ABI, so that the sanitizers see all of the code.
#include <cuda_runtime.h>
#include <gpucc/abi.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <thread>
#include <vector>

#define CHECK(Call) check((Call) == cudaSuccess, #Call, __LINE__)

namespace {

namespace layout = gpucc::abi;

void check(bool Holds, const char *What, int Line) {
  if (Holds) return;
  std::fprintf(stderr, "line %d: %s failed: %s\n", Line, What, cudaGetErrorName(cudaGetLastError()));
  std::abort();
}

constexpr unsigned BlockSize = 64, MostBlocks = 96;

struct MixArguments {
  unsigned *Data;
  unsigned Addend;
};

void mixBlocks(const layout::Block *First, uint32_t Count) {
  auto [Data, Addend] = *static_cast<const MixArguments *>(First->Arguments);
  for (unsigned Index = 0; Index < Count * BlockSize; ++Index) {
    unsigned &Value = Data[First->BlockIdx.X * BlockSize + Index];
    Value = Value * 3 + Addend;
  }
}

void registerKernel() {
  static layout::KernelCode Code = {};
  Code.AbiVersion = layout::Version;
  Code.Mode = layout::ExecutionMode::Vector;
  Code.RequiredCpu = layout::CpuLevel::Baseline;
  Code.WarpSize = 32;
  Code.RunBlocks = mixBlocks;
  Code.Vectorizes = [](const layout::Index3 *, const layout::Index3 *) { return true; };
  static const layout::Parameter Parameters[] = {{0, 8}, {8, 4}};
  static const uint32_t Dereferenced[] = {0};
  static const layout::Kernel Mix = {reinterpret_cast<void *>(mixBlocks), "mix", "mix", &Code, Parameters, 2, sizeof(MixArguments), 0, 1, Dereferenced};
  static const layout::Module Module = {layout::Version, 89, 32, 1, 0, &Mix, nullptr};
  __gpucc_register_module(&Module);
}

void launchMix(unsigned *Data, size_t Count, unsigned Addend, cudaStream_t Stream) {
  void *Arguments[] = {&Data, &Addend};
  CHECK(cudaLaunchKernel(mixBlocks, Count / BlockSize, BlockSize, Arguments, 0, Stream));
}

/// What all threads use. The stream alone orders the accesses to Calls.
struct {
  cudaStream_t Stream;
  cudaEvent_t Event;
  unsigned Calls = 0;
  std::atomic<unsigned> ExpectedCalls = 0;
} Common;

class Client {
public:
  explicit Client(unsigned Seed) : Random(Seed) {
    CHECK(cudaSetDevice(Seed % deviceCount()));
    CHECK(cudaStreamCreateWithFlags(&Capturing, cudaStreamNonBlocking));
    for (cudaStream_t &Each : Own) CHECK(cudaStreamCreateWithPriority(&Each, below(2), -int(below(3))));
    for (Buffer &Each : Buffers) allocate(Each);
  }

  ~Client() {
    for (Buffer &Each : Buffers) {
      verify(Each, use(Each));
      CHECK(cudaFree(Each.Data));
    }
    for (cudaStream_t Each : {Own[0], Own[1], Capturing}) CHECK(cudaStreamDestroy(Each));
  }

  void step() {
    Buffer &Chosen = Buffers[below(std::size(Buffers))];
    switch (below(12)) {
    case 0: return verify(Chosen, use(Chosen));
    case 1: return upload(Chosen, use(Chosen));
    case 2: return mixInTemporary(Chosen, use(Chosen));
    case 3: return mixByGraph(Chosen, use(Chosen));
    case 4: return reallocate(Chosen, use(Chosen));
    case 5: return useCommonStream();
    case 6: return replaceStream();
    case 7:
      while (cudaStreamQuery(Chosen.LastUser) == cudaErrorNotReady && below(8)) {}
      return;
    default: return launchMix(Chosen.Data, Chosen.Model.size(), mixModel(Chosen), use(Chosen));
    }
  }

private:
  struct Buffer {
    unsigned *Data;
    std::vector<unsigned> Model;
    cudaStream_t LastUser;

    size_t bytes() const { return Model.size() * sizeof(unsigned); }
  };

  static int deviceCount() {
    int Count;
    CHECK(cudaGetDeviceCount(&Count));
    return Count;
  }

  unsigned below(unsigned Limit) { return Random() % Limit; }

  unsigned mixModel(Buffer &Of, unsigned Addend) {
    for (unsigned &Value : Of.Model) Value = Value * 3 + Addend;
    return Addend;
  }
  unsigned mixModel(Buffer &Of) { return mixModel(Of, Random()); }

  void allocate(Buffer &New) {
    New.Model.assign(BlockSize * (below(2) ? 1 : 1 + below(MostBlocks)), 0x01010101);
    New.LastUser = Own[0];
    CHECK(below(2) ? cudaMalloc(&New.Data, New.bytes()) : cudaMallocAsync(&New.Data, New.bytes(), Own[0]));
    CHECK(cudaMemsetAsync(New.Data, 1, New.bytes(), Own[0]));
  }

  static bool isBlocking(cudaStream_t Stream) {
    unsigned Flags;
    CHECK(cudaStreamGetFlags(Stream, &Flags));
    return Flags == cudaStreamDefault;
  }

  static void order(cudaStream_t Earlier, cudaStream_t Later) {
    bool IsImplicit = (!Earlier || !Later) && isBlocking(Earlier) && isBlocking(Later);
    if (Earlier == Later || IsImplicit) return;
    cudaEvent_t Event;
    CHECK(cudaEventCreate(&Event));
    CHECK(cudaEventRecord(Event, Earlier));
    CHECK(cudaStreamWaitEvent(Later, Event));
    CHECK(cudaEventDestroy(Event));
  }

  /// Picks a stream for an operation on the buffer, after its last use. The
  /// caller must queue one, as the default stream orders only operations.
  cudaStream_t use(Buffer &Used) {
    cudaStream_t Choices[] = {Own[0], Own[1], nullptr, cudaStreamPerThread, Used.LastUser};
    cudaStream_t Next = Choices[below(std::size(Choices))];
    order(Used.LastUser, Next);
    return Used.LastUser = Next;
  }

  void verify(const Buffer &Checked, cudaStream_t Stream) {
    std::vector<unsigned> Found(Checked.Model.size());
    CHECK(cudaMemcpyAsync(Found.data(), Checked.Data, Checked.bytes(), cudaMemcpyDeviceToHost, Stream));
    CHECK(cudaStreamSynchronize(Stream));
    check(Found == Checked.Model, "the comparison with the model", __LINE__);
  }

  void upload(Buffer &To, cudaStream_t Stream) {
    mixModel(To);
    CHECK(cudaMemcpyAsync(To.Data, To.Model.data(), To.bytes(), cudaMemcpyHostToDevice, Stream));
  }

  void queueMixInTemporary(const Buffer &Mixed, unsigned Addend, cudaStream_t Stream) {
    unsigned *Temporary;
    CHECK(cudaMallocAsync(&Temporary, Mixed.bytes(), Stream));
    CHECK(cudaMemcpyAsync(Temporary, Mixed.Data, Mixed.bytes(), cudaMemcpyDefault, Stream));
    launchMix(Temporary, Mixed.Model.size(), Addend, Stream);
    CHECK(cudaMemcpyAsync(Mixed.Data, Temporary, Mixed.bytes(), cudaMemcpyDefault, Stream));
    CHECK(cudaFreeAsync(Temporary, Stream));
  }

  void mixInTemporary(Buffer &Mixed, cudaStream_t Stream) { queueMixInTemporary(Mixed, mixModel(Mixed), Stream); }

  void mixByGraph(Buffer &Mixed, cudaStream_t Stream) {
    cudaGraph_t Graph;
    cudaGraphExec_t Exec;
    unsigned Addend = Random();
    CHECK(cudaStreamBeginCapture(Capturing, cudaStreamCaptureModeThreadLocal));
    queueMixInTemporary(Mixed, Addend, Capturing);
    CHECK(cudaStreamEndCapture(Capturing, &Graph));
    CHECK(cudaGraphInstantiate(&Exec, Graph));
    CHECK(cudaGraphDestroy(Graph));
    for (unsigned Launches = 1 + below(3); Launches > 0; --Launches) {
      CHECK(cudaGraphLaunch(Exec, Stream));
      mixModel(Mixed, Addend);
    }
    CHECK(cudaGraphExecDestroy(Exec));
  }

  void reallocate(Buffer &Old, cudaStream_t Stream) {
    CHECK(below(4) ? cudaFreeAsync(Old.Data, Stream) : cudaFree(Old.Data));
    allocate(Old);
  }

  void useCommonStream() {
    ++Common.ExpectedCalls;
    CHECK(cudaLaunchHostFunc(Common.Stream, [](void *) { ++Common.Calls; }, nullptr));
    CHECK(cudaEventRecord(Common.Event, Common.Stream));
    CHECK(below(2) ? cudaStreamWaitEvent(Own[1], Common.Event) : cudaEventSynchronize(Common.Event));
  }

  /// Destroys a stream that may still have work.
  void replaceStream() {
    cudaStream_t &Old = Own[below(2)], New;
    CHECK(cudaStreamCreateWithFlags(&New, below(2)));
    order(Old, New);
    for (Buffer &Each : Buffers)
      if (Each.LastUser == Old) Each.LastUser = New;
    CHECK(cudaStreamDestroy(Old));
    Old = New;
  }

  std::mt19937 Random;
  cudaStream_t Own[2], Capturing;
  Buffer Buffers[4];
};

} // namespace

int main(int, char **Arguments) {
  unsigned Seed = std::atoi(Arguments[1]), Steps = std::atoi(Arguments[2]);
  registerKernel();
  CHECK(cudaStreamCreateWithFlags(&Common.Stream, cudaStreamNonBlocking));
  CHECK(cudaEventCreate(&Common.Event));
  std::vector<std::thread> Threads;
  for (unsigned Index = 0; Index < 8; ++Index)
    Threads.emplace_back([=] {
      Client Own(Seed * 8 + Index);
      for (unsigned Step = 0; Step < Steps; ++Step) Own.step();
    });
  for (std::thread &Each : Threads) Each.join();
  CHECK(cudaDeviceSynchronize());
  check(Common.Calls == Common.ExpectedCalls, "the count of host functions", __LINE__);
  std::puts("agrees with the model");
}
