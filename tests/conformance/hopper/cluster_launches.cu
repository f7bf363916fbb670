// Checks the ways to ask for clusters, what is refused, and what a block learns about its cluster.
// FLAGS: -arch=sm_90
#include <cooperative_groups.h>
#include <cstdio>
namespace cg = cooperative_groups;

__managed__ unsigned seen[512];

__device__ void describe() {
  cg::cluster_group cluster = cg::this_cluster();
  cg::grid_group grid = cg::this_grid();
  unsigned hash = 0, word;
  auto add = [&](unsigned value) { hash = hash * 31 + value; };
  auto add3 = [&](dim3 value) { add(value.x), add(value.y), add(value.z); };
  add3(cluster.block_index()), add3(cluster.dim_blocks()), add3(cluster.dim_threads()), add3(cluster.thread_index());
  add(cluster.block_rank()), add(cluster.thread_rank()), add(cluster.num_blocks()), add(cluster.num_threads());
  add3(grid.dim_clusters()), add3(grid.cluster_index()), add(grid.num_clusters()), add(grid.cluster_rank());
  cg::thread_group any = cluster;
  add(any.size()), add(any.thread_rank()), any.sync();
#define READ(Name) asm("mov.u32 %0, %%" Name ";" : "=r"(word)); add(word);
#define READ3(Name) READ(Name ".x") READ(Name ".y") READ(Name ".z")
  READ3("clusterid") READ3("nclusterid") READ3("cluster_ctaid") READ3("cluster_nctaid") READ("cluster_ctarank") READ("cluster_nctarank")
  if (threadIdx.x == 3 && threadIdx.y == 1) seen[grid.block_rank()] = hash * 2 + __clusterDimIsSpecified();
}
__global__ void unsized() { describe(); }
__global__ void later() { describe(); }
__global__ void __cluster_dims__() demanding() { describe(); }
template <int X> __global__ void __cluster_dims__(X, 2) sized() { describe(); }

void report(const char *name, cudaError_t status) {
  cudaGetLastError();
  cudaDeviceSynchronize();
  unsigned hash = 0, specified = seen[0] % 2;
  for (unsigned &each : seen) hash = hash * 33 + each / 2, each = 0;
  printf("%s: %s %08x %u\n", name, cudaGetErrorName(status), hash, specified);
}

cudaLaunchAttribute attribute;
cudaLaunchConfig_t configure(dim3 grid, dim3 cluster, cudaStream_t stream = nullptr) {
  attribute.id = cudaLaunchAttributeClusterDimension;
  attribute.val.clusterDim = {cluster.x, cluster.y, cluster.z};
  return {grid, dim3(8, 5), 0, stream, &attribute, 1};
}
cudaError_t launch(void (*kernel)(), dim3 grid, dim3 cluster, cudaStream_t stream = nullptr) {
  cudaLaunchConfig_t config = configure(grid, cluster, stream);
  return cudaLaunchKernelEx(&config, kernel);
}
cudaError_t plainly(void (*kernel)(), dim3 grid) { return cudaLaunchKernel((void *)kernel, grid, dim3(8, 5), nullptr); }

cudaError_t attributes(void (*kernel)()) {
  cudaFuncAttributes a;
  cudaError_t status = cudaFuncGetAttributes(&a, kernel);
  printf("%d %d %d %d %d %d ", a.clusterDimMustBeSet, a.requiredClusterWidth, a.requiredClusterHeight, a.requiredClusterDepth,
         a.clusterSchedulingPolicyPreference, a.nonPortableClusterSizeAllowed);
  return status;
}
cudaError_t largest(void (*kernel)()) {
  cudaLaunchConfig_t config = {dim3(32, 2), dim3(64)};
  int size = -1;
  cudaError_t status = cudaOccupancyMaxPotentialClusterSize(&size, kernel, &config);
  return printf("%d ", size), status;
}
cudaError_t anyActive(void (*kernel)(), dim3 cluster, unsigned given = 1) {
  cudaLaunchConfig_t config = configure(dim3(96, 2), cluster);
  config.numAttrs = given;
  int clusters = -1;
  cudaError_t status = cudaOccupancyMaxActiveClusters(&clusters, kernel, &config);
  return printf("%d ", clusters > 0 ? 1 : clusters), status;
}
cudaError_t inGraph(unsigned changeTo) {
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaGraphNode_t node;
  size_t count = 1;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  launch(unsized, 8, 2, stream);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphGetNodes(graph, &node, &count);
  cudaLaunchAttributeValue value = {};
  cudaGraphKernelNodeGetAttribute(node, cudaLaunchAttributeClusterDimension, &value);
  printf("%u %u %u ", value.clusterDim.x, value.clusterDim.y, value.clusterDim.z);
  value.clusterDim.x = changeTo;
  if (changeTo)
    if (cudaError_t status = cudaGraphKernelNodeSetAttribute(node, cudaLaunchAttributeClusterDimension, &value)) return status;
  if (cudaError_t status = cudaGraphInstantiate(&executable, graph)) return status;
  return cudaGraphLaunch(executable, stream);
}
#define TRY(...) report(#__VA_ARGS__, __VA_ARGS__);

int main() {
  int supported;
  cudaDeviceProp properties;
  cudaDeviceGetAttribute(&supported, cudaDevAttrClusterLaunch, 0);
  cudaGetDeviceProperties(&properties, 0);
  printf("%d %d\n", supported, properties.clusterLaunch);
  TRY(plainly(unsized, dim3(3, 2))) TRY(launch(unsized, dim3(3, 2), 1)) TRY(launch(unsized, dim3(4, 6, 2), dim3(2, 2, 2)))
  TRY(launch(unsized, dim3(6, 4), dim3(3, 2))) TRY(launch(unsized, 14, 7)) TRY(launch(unsized, 5, 2)) TRY(launch(unsized, 9, 9))
  TRY(launch(unsized, 4, dim3(0, 0, 0))) TRY(launch(unsized, 4, dim3(2, 0, 0))) TRY(launch(unsized, 32, 16))
  TRY(largest(unsized)) TRY(anyActive(unsized, 2)) TRY(anyActive(unsized, 5)) TRY(anyActive(unsized, 16)) TRY(anyActive(unsized, 2, 0))
  TRY(cudaFuncSetAttribute(unsized, cudaFuncAttributeNonPortableClusterSizeAllowed, 1)) TRY(attributes(unsized))
  TRY(launch(unsized, 32, 16)) TRY(launch(unsized, 17, 17)) TRY(largest(unsized)) TRY(anyActive(unsized, 16)) TRY(anyActive(unsized, 32))
  TRY(attributes(sized<2>)) TRY(plainly(sized<2>, dim3(4, 4))) TRY(plainly(sized<2>, dim3(4, 3))) TRY(plainly(sized<3>, dim3(3, 2, 2)))
  TRY(launch(sized<2>, dim3(4, 4), dim3(2, 2))) TRY(launch(sized<2>, dim3(4, 4), dim3(4, 1))) TRY(launch(sized<2>, dim3(4, 4), 1))
  TRY(largest(sized<2>)) TRY(anyActive(sized<2>, 2, 0)) TRY(anyActive(sized<2>, 2))
  TRY(cudaFuncSetAttribute(sized<2>, cudaFuncAttributeRequiredClusterWidth, 4))
  TRY(cudaFuncSetAttribute(sized<2>, cudaFuncAttributeRequiredClusterWidth, 2))
  TRY(attributes(demanding)) TRY(plainly(demanding, 4)) TRY(launch(demanding, 4, 2))
  TRY(cudaFuncSetAttribute(later, cudaFuncAttributeRequiredClusterWidth, 2)) TRY(plainly(later, 4))
  TRY(cudaFuncSetAttribute(later, cudaFuncAttributeRequiredClusterHeight, 1))
  TRY(cudaFuncSetAttribute(later, cudaFuncAttributeRequiredClusterDepth, 1))
  TRY(cudaFuncSetAttribute(later, cudaFuncAttributeRequiredClusterDepth, -1))
  TRY(cudaFuncSetAttribute(later, cudaFuncAttributeRequiredClusterDepth, 1))
  TRY(cudaFuncSetAttribute(later, cudaFuncAttributeClusterDimMustBeSet, 1))
  TRY(cudaFuncSetAttribute(later, cudaFuncAttributeClusterSchedulingPolicyPreference, 3))
  TRY(cudaFuncSetAttribute(later, cudaFuncAttributeClusterSchedulingPolicyPreference, 2))
  TRY(attributes(later)) TRY(plainly(later, 4)) TRY(launch(later, 4, 4))
  TRY(inGraph(0)) TRY(inGraph(4)) TRY(inGraph(3))
}
