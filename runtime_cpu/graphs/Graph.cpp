#include "graphs/Graph.h"

#include "support/Immortal.h"

#include <algorithm>
#include <utility>

namespace gpucc::runtime {

static auto &conditions() {
  return immortal<std::map<cudaGraphConditionalHandle, Condition *>>();
}

std::shared_ptr<Condition> Condition::find(cudaGraphConditionalHandle Handle) {
  require(conditions().contains(Handle));
  return conditions()[Handle]->shared_from_this();
}

Condition::Condition() { conditions()[handle()] = this; }

Condition::~Condition() { conditions().erase(handle()); }

Graph &createGraph() { return *Graphs::add(std::make_shared<Graph>()); }

Graph &cloneGraph(const Graph &Original) {
  Graph &Clone = createGraph();
  Clone.Conditions = Original.Conditions;
  Clone.UserObjects = Original.UserObjects;
  std::unordered_map<const Node *, Node *> CloneOf;
  for (const Node *Each : Original.Members) {
    Node Copy = *Each;
    Copy.ClonedFrom = Each->Id;
    for (Graph *&Body : Copy.Bodies)
      Body = &cloneGraph(*Body);
    CloneOf[Each] = &addNode(Clone, std::move(Copy), {});
  }
  for (Node *Each : Clone.Members)
    for (Edge &Incoming : Each->Dependencies)
      Incoming.From = CloneOf[Incoming.From];
  return Clone;
}

Node &cloneOf(const Node &Original, const Graph &Clone) {
  return required(findNode(
      Clone, [&](const Node &Each) { return Each.ClonedFrom == Original.Id; }));
}

static void releaseNode(Node &Doomed) {
  for (Graph *Body : Doomed.Bodies)
    destroyGraph(*Body);
  Nodes::remove(&Doomed);
}

void destroyGraph(Graph &Doomed) {
  for (Node *Each : Doomed.Members)
    releaseNode(*Each);
  Graphs::remove(&Doomed);
}

Node nodeFor(CommandPtr Action, int Device) {
  return {
      .Type = Action->type(), .Action = std::move(Action), .Device = Device};
}

void requireDependencies(const Graph &Of, std::span<Node *const> Dependencies) {
  require(Dependencies.empty() || Dependencies.data());
  for (const Node *Each : Dependencies)
    require(Nodes::get(Each).Owner == &Of &&
            std::ranges::count(Dependencies, Each) == 1);
}

Node &addNode(Graph &To, Node New, std::span<Node *const> Dependencies,
              const cudaGraphEdgeData *Data) {
  static constinit uint64_t LastId = 0;
  New.Id = ++LastId;
  New.Owner = &To;
  for (Graph *Body : New.Bodies)
    Body->IsNested = true;
  for (Node *Each : Dependencies)
    New.Dependencies.push_back({Each, Data ? *Data++ : cudaGraphEdgeData{}});
  return *To.Members.emplace_back(
      Nodes::add(std::make_shared<Node>(std::move(New))));
}

void destroyNode(Node &Doomed) {
  std::erase(Doomed.Owner->Members, &Doomed);
  for (Node *Each : Doomed.Owner->Members)
    std::erase_if(Each->Dependencies, [&](const Edge &Incoming) {
      return Incoming.From == &Doomed;
    });
  releaseNode(Doomed);
}

std::vector<Node *> executionOrder(const Graph &Of) {
  // Depth first, which keeps the order of creation wherever edges allow it.
  enum class Visit { None, Open, Done };
  std::unordered_map<const Node *, Visit> Visits;
  std::vector<Node *> Order;
  std::vector<Node *> Stack(Of.Members.rbegin(), Of.Members.rend());
  while (!Stack.empty()) {
    Node *Top = Stack.back();
    Visit &State = Visits[Top];
    if (State != Visit::None) {
      if (std::exchange(State, Visit::Done) == Visit::Open)
        Order.push_back(Top);
      Stack.pop_back();
      continue;
    }
    State = Visit::Open;
    for (const Edge &Incoming : Top->Dependencies) {
      require(Visits[Incoming.From] != Visit::Open);
      Stack.push_back(Incoming.From);
    }
  }
  return Order;
}

Node *findNode(const Graph &In, FunctionRef<bool(const Node &)> Test) {
  for (Node *Each : In.Members) {
    if (Test(*Each))
      return Each;
    for (const Graph *Body : Each->Bodies)
      if (Node *Found = findNode(*Body, Test))
        return Found;
  }
  return nullptr;
}

bool isDeviceWork(const Node &Described) {
  return Described.Type <= cudaGraphNodeTypeMemset;
}

bool isUnique(const Graph &Whole) {
  return findNode(Whole, [](const Node &Each) {
    return Each.Type == cudaGraphNodeTypeConditional ||
           Each.Type == cudaGraphNodeTypeMemAlloc ||
           Each.Type == cudaGraphNodeTypeMemFree;
  });
}

} // namespace gpucc::runtime
