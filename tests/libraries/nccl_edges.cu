// One rank's calls, right and wrong, as an H100 with NCCL 2.28 answers.
// REQUIRES: nccl
// RUN: gpucc -x c++ -std=c++17 -o %t %s -lnccl
// RUN: %t | diff - %S/Inputs/nccl_edges.expected
#include <cstdio>
#include <nccl.h>
#define CALL(...) printf("%s: %d\n", #__VA_ARGS__, __VA_ARGS__), fflush(stdout)

int main() {
  ncclComm_t comm, other = nullptr, pair[2];
  ncclUniqueId id;
  ncclRedOp_t op;
  ncclResult_t state;
  int twice[2] = {0, 0}, absent = 5, number;
  float *a, *b, half = 0.5;
  cudaMallocManaged(&a, 16), cudaMallocManaged(&b, 16);
  auto show = [&] { cudaDeviceSynchronize(), printf("%g %g\n", b[0], b[1]), b[0] = b[1] = 0; };
  a[0] = 3, a[1] = 5;
  CALL(ncclGetUniqueId(nullptr));
  CALL(ncclGetUniqueId(&id));
  CALL(ncclCommInitRank(&comm, 1, id, 1));
  CALL(ncclCommInitRank(&comm, 0, id, 0));
  CALL(ncclCommInitAll(pair, 2, twice));
  CALL(ncclCommInitAll(pair, 1, &absent));
  CALL(ncclCommInitRank(&comm, 1, id, 0));
  CALL(ncclCommCount(nullptr, &number));
  CALL(ncclGroupEnd());
  CALL(ncclAllReduce(a, b, 2, ncclFloat, ncclAvg, comm, 0)), show();
  CALL(ncclAllReduce(a, b, 0, ncclFloat, ncclSum, comm, 0)), show();
  CALL(ncclAllReduce(nullptr, nullptr, 0, ncclFloat, ncclSum, comm, 0));
  CALL(ncclAllReduce(a, b, 2, ncclNumTypes, ncclSum, comm, 0));
  CALL(ncclAllReduce(a, b, 2, ncclFloat, ncclRedOp_t(9), comm, 0));
  CALL(ncclAllReduce(a, b, 2, ncclFloat, ncclSum, nullptr, 0));
  CALL(ncclBroadcast(a, b, 2, ncclFloat, 1, comm, 0));
  CALL(ncclSend(a, 2, ncclFloat, 1, comm, 0));
  CALL(ncclRedOpCreatePreMulSum(&op, &half, ncclFloat, ncclScalarHostImmediate, comm));
  CALL(ncclReduceScatter(a, b, 2, ncclFloat, op, comm, 0)), show();
  CALL(ncclAllReduce(a, b, 2, ncclInt, op, comm, 0));
  CALL(ncclRedOpDestroy(op, comm));
  CALL(ncclRedOpDestroy(op, comm));
  CALL(ncclRedOpDestroy(ncclSum, comm));
  CALL(ncclGroupStart());
  CALL(ncclRecv(b, 2, ncclFloat, 0, comm, 0));
  CALL(ncclSend(a, 2, ncclFloat, 0, comm, 0));
  CALL(ncclGroupEnd()), show();
  CALL(ncclGroupStart());
  CALL(ncclAllGather(a, b, 2, ncclFloat, comm, 0));
  CALL(ncclBroadcast(a, b, 2, ncclFloat, 1, comm, 0));
  CALL(ncclGroupEnd()), show();
  CALL(ncclCommGetAsyncError(comm, &state)), printf("%d\n", state);
  CALL(ncclCommSplit(comm, NCCL_SPLIT_NOCOLOR, 0, &other, nullptr)), printf("%d\n", !other);
  CALL(ncclCommSplit(comm, 3, 0, &other, nullptr));
  CALL(ncclSend(a, 2, ncclFloat, 0, other, 0));
  CALL(ncclCommAbort(other));
  CALL(ncclCommFinalize(comm));
  CALL(ncclCommDestroy(comm));
  CALL(ncclCommDestroy(nullptr));
}
