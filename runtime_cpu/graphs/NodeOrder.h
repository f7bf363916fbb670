// A graph's nodes run one after another, but only its edges promise an order.
// Under the checker, this puts commands among the nodes that tell it so.
#ifndef GPUCC_RUNTIME_GRAPHS_NODEORDER_H
#define GPUCC_RUNTIME_GRAPHS_NODEORDER_H

#include "graphs/Graph.h"

#include <unordered_map>

namespace gpucc::runtime {

class NodeOrder {
public:
  explicit NodeOrder(CommandList &Commands);

  /// Before the commands of each node, which come after its dependencies'.
  void startNode(const Node &Next);
  void finish();

private:
  void place(uint32_t Chain, std::vector<size_t> Dependencies);

  CommandList &Commands;
  /// As a launch is queued: its start, and then the end of each node. Null when
  /// not checking.
  std::shared_ptr<std::vector<check::SubmissionRef>> Ends;
  std::unordered_map<const Node *, size_t> EndOf;
  /// The last node of each chain, by its position in Ends.
  std::vector<size_t> ChainEnds = {0};
  std::vector<uint32_t> ChainNumbers = {0};
};

} // namespace gpucc::runtime

#endif
