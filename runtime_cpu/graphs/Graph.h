// Graphs: commands with dependencies, kept to be launched later.
#ifndef GPUCC_RUNTIME_GRAPHS_GRAPH_H
#define GPUCC_RUNTIME_GRAPHS_GRAPH_H

#include "streams/Stream.h"
#include "support/FunctionRef.h"

#include <atomic>
#include <span>

namespace gpucc::runtime {

using Graph = CUgraph_st;
using Node = CUgraphNode_st;
using Graphs = HandleTable<Graph, cudaErrorInvalidValue>;
using Nodes = HandleTable<Node, cudaErrorInvalidValue>;

struct Edge {
  Node *From;
  cudaGraphEdgeData Data;
};

/// What a conditional node tests. A handle is the address of Value, which
/// cudaGraphSetConditional stores to.
struct Condition : std::enable_shared_from_this<Condition> {
  /// Fails unless there is such a condition.
  static std::shared_ptr<Condition> find(cudaGraphConditionalHandle Handle);

  Condition();
  ~Condition();

  cudaGraphConditionalHandle handle() const {
    return reinterpret_cast<uintptr_t>(&Value);
  }

  std::atomic<unsigned> Value = 0;
  unsigned Default = 0;
  bool ResetsAtLaunch = false;
  bool HasNode = false;
};

} // namespace gpucc::runtime

struct CUgraphNode_st {
  cudaGraphNodeType Type = cudaGraphNodeTypeEmpty;
  /// Null for an empty, child graph or conditional node.
  gpucc::runtime::CommandPtr Action = nullptr;
  /// The child graph, or the bodies of a conditional node. The node owns them.
  std::vector<cudaGraph_t> Bodies = {};
  std::shared_ptr<gpucc::runtime::Condition> Test = nullptr;
  cudaGraphConditionalNodeType TestType = cudaGraphCondTypeIf;
  gpucc::runtime::LaunchAttributes Attributes = {};
  /// Where a kernel or a transfer runs.
  int Device = 0;
  /// Only in an executable graph can it be false.
  bool IsEnabled = true;

  cudaGraph_t Owner = nullptr;
  std::vector<gpucc::runtime::Edge> Dependencies = {};
  /// Unlike addresses, these are never reused.
  uint64_t Id = 0, ClonedFrom = 0;
};

struct CUgraph_st {
  /// In the order of creation. The graph owns them.
  std::vector<cudaGraphNode_t> Members;
  std::vector<std::shared_ptr<gpucc::runtime::Condition>> Conditions;
  /// One entry for each reference.
  std::vector<std::shared_ptr<CUuserObject_st>> UserObjects;
  /// The last one made from it.
  std::weak_ptr<CUgraphExec_st> Instance;
  /// Whether a node owns it.
  bool IsNested = false;
};

namespace gpucc::runtime {

Graph &createGraph();
Graph &cloneGraph(const Graph &Original);
/// Fails unless the clone has a copy of the node.
Node &cloneOf(const Node &Original, const Graph &Clone);
void destroyGraph(Graph &Doomed);

Node nodeFor(CommandPtr Action, int Device);
/// Fails unless the dependencies are distinct nodes of the graph.
void requireDependencies(const Graph &Of, std::span<Node *const> Dependencies);
/// Data is null, or has an entry for each dependency.
Node &addNode(Graph &To, Node New, std::span<Node *const> Dependencies,
              const cudaGraphEdgeData *Data = nullptr);
void destroyNode(Node &Doomed);

/// The nodes, each after its dependencies. Fails if there is a cycle.
std::vector<Node *> executionOrder(const Graph &Of);

/// The first node for which Test holds, in nested graphs too, or null.
Node *findNode(const Graph &In, FunctionRef<bool(const Node &)> Test);

/// Whether it is a kernel, a copy or a fill.
bool isDeviceWork(const Node &Described);

/// Whether it has nodes that CUDA allows only one instance of: conditional
/// nodes and those that allocate or free.
bool isUnique(const Graph &Whole);

} // namespace gpucc::runtime

#endif
