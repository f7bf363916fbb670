// Checks modules, libraries, linking and launches of the driver API, and their errors.
// FLAGS: -arch=sm_89 -lnvrtc -lcuda
#include "calls.h"

const char *source = R"(
__device__ int counter = 7;
__constant__ short table[5] = {1, 2, 3, 4, 5};
__managed__ int shared = 3;
struct Pair { char c; double d; };
extern "C" __global__ void add(int *out, char a, Pair b, short c) { out[threadIdx.x] = a + b.c + b.d + c + table[1]; }
extern "C" __global__ void count() { counter++, shared++; }
extern "C" __global__ void __launch_bounds__(64) tile(int *out) {
  __shared__ int fixed[64];
  extern __shared__ int more[];
  fixed[threadIdx.x] = more[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = fixed[63 - threadIdx.x] + more[1];
}
)";
struct Pair { char c; double d; };

CUmodule module;
CUfunction kernel;
CUdeviceptr address;
size_t bytes, offset;
int number;
unsigned count;
const char *name;

void loading() {
  newContext();
  std::string text = compile(source);
  CODE(cuModuleLoadData(&module, nullptr));
  CODE(cuModuleLoadData(nullptr, text.c_str()));
  CODE(cuModuleLoadData(&module, std::string(64, 0).c_str()));
  CODE(cuModuleLoadData(&module, "This is no module, though it is a text of some length."));
  CODE(cuModuleLoadData(&module, text.substr(0, text.size() - 40).c_str()));
  CODE(cuModuleLoad(&module, "/no/such/file.ptx"));
  CODE(cuModuleLoad(&module, nullptr));
  CODE(cuModuleUnload(nullptr));
  char log[256] = "untouched";
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, (void *)sizeof log};
  CODE(cuModuleLoadDataEx(&module, text.c_str(), 2, options, values));
  printf("log '%s' of %d\n", log, (int)(size_t)values[1]);
  options[0] = (CUjit_option)999;
  CODE(cuModuleLoadDataEx(&module, text.c_str(), 1, options, values));
  CODE(cuModuleLoadDataEx(&module, text.c_str(), 1, nullptr, nullptr));
}

void symbols() {
  newContext();
  module = load(source);
  CUmodule twin = load(source), owner;
  CUtexref texture;
  CODE(cuModuleGetFunction(&kernel, module, "absent"));
  CODE(cuModuleGetFunction(&kernel, module, "counter"));
  CODE(cuModuleGetFunction(&kernel, module, ""));
  CODE(cuModuleGetFunction(&kernel, module, nullptr));
  CODE(cuModuleGetFunction(&kernel, nullptr, "add"));
  CODE(cuModuleGetGlobal(&address, &bytes, module, "add"));
  CODE(cuModuleGetGlobal(nullptr, nullptr, module, "table"));
  CODE(cuModuleGetGlobal(nullptr, &bytes, module, "table"));
  VALUE(bytes);
  CODE(cuModuleGetTexRef(&texture, module, "absent"));
  VALUE(kernelOf(module, "add") == kernelOf(module, "add") && kernelOf(module, "add") != kernelOf(twin, "add"));
  cuModuleGetFunctionCount(&count, module);
  VALUE(count);
  CUfunction all[3];
  CODE(cuModuleEnumerateFunctions(all, 3, module));
  CODE(cuModuleEnumerateFunctions(all, 1, module));
  launch(kernelOf(module, "count"), 1);
  for (CUmodule each : {module, twin})
    for (const char *variable : {"counter", "shared"}) {
      cuModuleGetGlobal(&address, &bytes, each, variable);
      cuPointerGetAttribute(&number, CU_POINTER_ATTRIBUTE_IS_MANAGED, address);
      printf("%s %d, managed %d\n", variable, word(address), number & 1);
    }
  cuModuleGetGlobal(&address, &bytes, twin, "counter");
  CODE(cuMemFree(address));
  kernel = kernelOf(module, "add");
  cuFuncGetModule(&owner, kernel), cuFuncGetName(&name, kernel);
  printf("%s %d\n", name, owner == module);
  for (int index = 0; index < 5; index++)
    if (int code = cuFuncGetParamInfo(kernel, index, &offset, &bytes))
      VALUE(code);
    else
      printf("%zu bytes at %zu\n", bytes, offset);
  CODE(cuModuleUnload(module));
  VALUE(word(address));
}

void launches() {
  newContext();
  module = load(source);
  CUdeviceptr out = cleared();
  kernel = kernelOf(module, "add");
  struct { CUdeviceptr out; char a; Pair b; short c; char after[30]; } packed = {out, 1, {10, 100}, 1000};
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &bytes, CU_LAUNCH_PARAM_END};
  for (size_t size : {34, 40, 41, 64, 33, 8, 0}) {
    bytes = size;
    printf("%zu bytes -> %d\n", size, cuLaunchKernel(kernel, size > 33, 1, 1, 1, 1, 1, 0, 0, nullptr, extra));
  }
  VALUE(word(out));
  void *arguments[] = {&out, &packed.a, &packed.b, &packed.c};
  bytes = 34;
  CODE(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments, extra));
  CODE(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, nullptr, nullptr));
  CODE(cuLaunchKernel(nullptr, 1, 1, 1, 1, 1, 1, 0, 0, arguments, nullptr));
  CODE(cuLaunchKernel(kernel, 0, 1, 1, 1, 1, 1, 0, 0, arguments, nullptr));
  CODE(cuLaunchKernel(kernel, 1, 65536, 1, 1, 1, 1, 0, 0, arguments, nullptr));
  CODE(cuLaunchKernel(kernel, 1, 1, 1, 1025, 1, 1, 0, 0, arguments, nullptr));
  CODE(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 65, 0, 0, arguments, nullptr));
  CODE(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 50000, 0, arguments, nullptr));
  CODE(cuLaunchCooperativeKernel(kernel, 1 << 20, 1, 1, 32, 1, 1, 0, 0, arguments));
  CODE(cuLaunchKernelEx(nullptr, kernel, arguments, nullptr));
  kernel = kernelOf(module, "tile");
  CODE(cuLaunchKernel(kernel, 1, 1, 1, 128, 1, 1, 512, 0, arguments, nullptr));
  for (int each : {0, 1, 2, 8, 9})
    cuFuncGetAttribute(&number, (CUfunction_attribute)each, kernel), printf("attribute %d: %d\n", each, number);
  CODE(cuFuncGetAttribute(&number, (CUfunction_attribute)99, kernel));
  CODE(cuFuncSetAttribute(kernel, CU_FUNC_ATTRIBUTE_NUM_REGS, 32));
  CODE(cuFuncSetAttribute(kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 1 << 20));
  CODE(cuFuncSetAttribute(kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 60000));
  CUlaunchConfig config = {1, 1, 1, 64, 1, 1, 60000};
  CODE(cuLaunchKernelEx(&config, kernel, arguments, nullptr));
  VALUE(word(out, 3));
  int grid;
  CODE(cuOccupancyMaxPotentialBlockSize(&grid, &number, kernel, nullptr, 0, 0));
  VALUE(number);
  CODE(cuOccupancyMaxActiveBlocksPerMultiprocessor(&number, kernel, 0, 0));
  CODE(cuOccupancyMaxActiveBlocksPerMultiprocessor(&number, nullptr, 32, 0));
}

void shortArguments() {
  newContext();
  kernel = kernelOf(load("extern \"C\" __global__ void k(int *out, int a, int unused) { *out = a; }"), "k");
  struct { CUdeviceptr out; int a, unused; } packed = {cleared(), 9};
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &bytes, CU_LAUNCH_PARAM_END};
  bytes = 12;
  CODE(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, nullptr, extra));
  VALUE(word(packed.out));
  bytes = 0;
  CODE(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, nullptr, extra));
  extra[2] = (void *)7;
  CODE(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, nullptr, extra));
}

void libraries() {
  cuInit(0);
  CUlibrary library;
  CUkernel handle;
  std::string text = compile(source);
  CODE(cuLibraryLoadData(&library, text.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  CODE(cuLibraryGetKernel(&handle, library, "absent"));
  CODE(cuLibraryGetKernel(&handle, library, "count"));
  CODE(cuKernelGetFunction(&kernel, handle));
  CODE(cuLibraryGetModule(&module, library));
  CODE(cuLibraryGetGlobal(&address, &bytes, library, "counter"));
  CODE(cuKernelGetAttribute(&number, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, handle, 0));
  cuLibraryGetKernelCount(&count, library), cuKernelGetName(&name, handle);
  printf("%u kernels, such as %s\n", count, name);
  newContext();
  CODE(launch((CUfunction)handle, 1));
  CODE(cudaLaunchKernel((void *)handle, 1, 1, nullptr, 0, nullptr));
  CODE(cuKernelGetFunction(&kernel, handle));
  CODE(launch(kernel, 1));
  CODE(cuLibraryGetGlobal(&address, &bytes, library, "counter"));
  VALUE(word(address));
  CODE(cuLibraryGetManaged(&address, &bytes, library, "counter"));
  CODE(cuLibraryGetManaged(&address, &bytes, library, "shared"));
  VALUE(*(int *)address);
  CODE(cuLibraryGetModule(&module, library));
  VALUE(kernelOf(module, "count") == kernel);
  CODE(cuModuleUnload(module));
  CODE(cuLibraryUnload(library));
  CODE(cuLibraryUnload(nullptr));
  CODE(cuLibraryLoadFromFile(&library, "/no/such/file.ptx", nullptr, nullptr, 0, nullptr, nullptr, 0));
}

void link(std::vector<const char *> sources) {
  CUlinkState state;
  char log[1024] = "";
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, (void *)sizeof log}, *image;
  int code = cuLinkCreate(2, options, values, &state);
  for (const char *each : sources) {
    std::string text = compile(each, {"-rdc=true"});
    code = code ? code : cuLinkAddData(state, CU_JIT_INPUT_PTX, &text[0], text.size(), "part", 0, nullptr, nullptr);
  }
  code = code ? code : cuLinkComplete(state, &image, &bytes);
  printf("link -> %d, log names it: %d\n", code, strstr(log, "twice") != nullptr);
  if (!code) {
    CUdeviceptr out = cleared();
    cuModuleLoadData(&module, image);
    launch(kernelOf(module, "k"), 1, out);
    VALUE(word(out));
  }
  cuLinkDestroy(state);
}

void linking() {
  newContext();
  const char *user = "extern __device__ int base; __device__ int twice(int); extern \"C\" __global__ void k(int *p) { *p = twice(base); }";
  const char *helper = "__device__ int twice(int v) { return 2 * v; }", *data = "__device__ int base = 21;";
  link({user, helper, data});
  link({user, data});
  link({user, helper, helper, data});
  CODE(cuModuleLoadData(&module, compile(user, {"-rdc=true"}).c_str()));
  CUlinkState state;
  char junk[64] = "junk";
  cuLinkCreate(0, nullptr, nullptr, &state);
  CODE(cuLinkAddFile(state, CU_JIT_INPUT_PTX, "/no/such/file.ptx", 0, nullptr, nullptr));
  CODE(cuLinkAddData(state, CU_JIT_INPUT_PTX, nullptr, 0, "none", 0, nullptr, nullptr));
  CODE(cuLinkAddData(state, (CUjitInputType)99, junk, sizeof junk, "junk", 0, nullptr, nullptr));
  CODE(cuLinkAddData(state, CU_JIT_INPUT_CUBIN, junk, sizeof junk, "junk", 0, nullptr, nullptr));
  CODE(cuLinkAddData(state, CU_JIT_INPUT_PTX, junk, sizeof junk, "junk", 0, nullptr, nullptr));
  CODE(cuLinkDestroy(state));
  CODE(cuLinkDestroy(nullptr));
}

void graphs() {
  CUcontext context = newContext();
  kernel = kernelOf(load("extern \"C\" __global__ void k(int *out, int a) { out[threadIdx.x] += a; }"), "k");
  CUdeviceptr out = cleared();
  CUgraph graph;
  CUgraphExec run;
  CUgraphNode fill, work, copy;
  int amount = 5, host[4] = {};
  void *arguments[] = {&out, &amount};
  cuGraphCreate(&graph, 0);
  CUDA_MEMSET_NODE_PARAMS set = {out, 0, 100, 4, 4, 1};
  CUDA_KERNEL_NODE_PARAMS call = {kernel, 1, 1, 1, 4, 1, 1, 0, arguments}, read = {};
  CUDA_MEMCPY3D back = {};
  back.srcMemoryType = CU_MEMORYTYPE_DEVICE, back.srcDevice = out;
  back.dstMemoryType = CU_MEMORYTYPE_HOST, back.dstHost = host;
  back.WidthInBytes = sizeof host, back.Height = back.Depth = 1;
  CODE(cuGraphAddMemsetNode(&fill, graph, nullptr, 0, &set, context));
  CODE(cuGraphAddKernelNode(&work, graph, &fill, 1, &call));
  CODE(cuGraphAddMemcpyNode(&copy, graph, &work, 1, &back, context));
  CODE(cuGraphKernelNodeGetParams(work, &read));
  VALUE(read.func == kernel && read.blockDimX == 4 && *(int *)read.kernelParams[1] == 5);
  CODE(cuGraphKernelNodeGetParams(fill, &read));
  back = {};
  cuGraphMemcpyNodeGetParams(copy, &back);
  VALUE(back.srcDevice == out && back.WidthInBytes == sizeof host);
  CODE(cuGraphInstantiate(&run, graph, 0));
  cuGraphLaunch(run, nullptr), cuCtxSynchronize();
  VALUE(host[3]);
  amount = 6;
  CODE(cuGraphExecKernelNodeSetParams(run, work, &call));
  cuGraphLaunch(run, nullptr), cuCtxSynchronize();
  VALUE(host[3]);
  CUstream stream;
  CUgraphExecUpdateResultInfo update;
  cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING);
  CODE(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
  CODE(cuMemsetD16Async(out, 1, 2, stream));
  CODE(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, stream, arguments, nullptr));
  CODE(cuStreamEndCapture(stream, &graph));
  CODE(cuGraphExecUpdate(run, graph, &update));
  VALUE(update.result);
  cuGraphInstantiate(&run, graph, 0), cuGraphLaunch(run, nullptr);
  VALUE(word(out));
}

int main() {
  SCENARIO(loading);
  SCENARIO(symbols);
  SCENARIO(launches);
  SCENARIO(shortArguments);
  SCENARIO(libraries);
  SCENARIO(linking);
  SCENARIO(graphs);
}
