// An instantiated graph. Launching it queues its nodes on the one stream, each
// after its dependencies.
#ifndef GPUCC_RUNTIME_GRAPHS_EXECUTABLE_H
#define GPUCC_RUNTIME_GRAPHS_EXECUTABLE_H

#include "graphs/Graph.h"

struct CUgraphExec_st {
  CUgraphExec_st(const CUgraph_st &Source, unsigned long long Flags);
  CUgraphExec_st(const CUgraphExec_st &) = delete;
  ~CUgraphExec_st();

  unsigned long long flags() const { return Flags; }
  void launch(CUstream_st &In);

  /// Its copy of a node of the source graph, to be read or changed.
  CUgraphNode_st &counterpart(const CUgraphNode_st &Original);
  cudaGraphExecUpdateResultInfo update(const CUgraph_st &Model);

private:
  CUgraph_st *Own;
  unsigned long long Flags;
  /// Empty until a launch needs it.
  gpucc::runtime::CommandList Commands;
  gpucc::runtime::Marker LastLaunch;
};

namespace gpucc::runtime {

using Executable = CUgraphExec_st;
using Executables = HandleTable<Executable, cudaErrorInvalidValue>;

/// Gives a graph the parameters of another of the same topology, or says why
/// not.
cudaGraphExecUpdateResultInfo adoptParameters(Graph &Changed,
                                              const Graph &Model);

} // namespace gpucc::runtime

#endif
