// Makes nodes from the parameters that programs give, and reads and changes
// those. A node that is made here belongs to no graph yet.
#ifndef GPUCC_RUNTIME_GRAPHS_NODEPARAMETERS_H
#define GPUCC_RUNTIME_GRAPHS_NODEPARAMETERS_H

#include "graphs/Graph.h"
#include "state/Device.h"

namespace gpucc::runtime {

template <class Action, class... Arguments>
Node makeNode(Arguments &&...Values) {
  return nodeFor(std::make_shared<Action>(std::forward<Arguments>(Values)...),
                 currentDevice());
}

Node kernelNode(const cudaKernelNodeParams &Wanted);
Node hostNode(const cudaHostNodeParams &Wanted);
Node allocationNode(const cudaMemAllocNodeParams &Wanted, void *&Address);
Node freeNode(void *Address);
Node childNode(const cudaChildGraphNodeParams &Wanted);
/// Fails unless the type is one whose parameters can be changed later.
Node changeableNode(const cudaGraphNodeParams &Wanted);
Node anyNode(cudaGraphNodeParams &Wanted);

/// Fails unless the types agree, and a child graph keeps its topology.
void changeNode(Node &Changed, Node Model);

/// The node's type must be the action's. A library call passes for a kernel.
template <class Action> const Action &actionOf(const Node &Described) {
  const auto *Found = dynamic_cast<const Action *>(Described.Action.get());
  if (!Found)
    refuse("the parameters of a library call's node");
  return *Found;
}

// For kernel nodes.
cudaLaunchAttributeValue nodeAttribute(Node &Described,
                                       cudaLaunchAttributeID Id);
void setNodeAttribute(Node &Changed, cudaLaunchAttributeID Id,
                      const cudaLaunchAttributeValue &Value);
void copyNodeAttributes(Node &To, const Node &From);

} // namespace gpucc::runtime

#endif
