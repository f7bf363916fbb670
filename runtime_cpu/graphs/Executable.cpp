#include "graphs/Executable.h"

#include "graphs/GraphMemory.h"
#include "graphs/NodeOrder.h"
#include "support/Settings.h"

#include <algorithm>
#include <set>

namespace gpucc::runtime {
namespace {

class ConditionalCommand final : public Command {
public:
  ConditionalCommand(const Node &Source, std::vector<CommandList> Bodies)
      : Type(Source.TestType), Test(Source.Test), Bodies(std::move(Bodies)) {}

  const CommandList *expand(unsigned Round) const override {
    unsigned Value = Test->Value;
    if (Type == cudaGraphCondTypeWhile)
      return Value ? &Bodies.front() : nullptr;
    size_t Chosen = Type == cudaGraphCondTypeIf ? !Value : Value;
    return Round == 0 && Chosen < Bodies.size() ? &Bodies[Chosen] : nullptr;
  }

private:
  cudaGraphConditionalNodeType Type;
  std::shared_ptr<Condition> Test;
  std::vector<CommandList> Bodies;
};

class ResetConditionCommand final : public Command {
public:
  explicit ResetConditionCommand(std::shared_ptr<Condition> Target)
      : Target(std::move(Target)) {}

  std::unique_ptr<Job> start(int) const override {
    Target->Value = Target->Default;
    return nullptr;
  }

private:
  std::shared_ptr<Condition> Target;
};

/// Runs on the device that its node was made for, whatever the stream's.
class OnDeviceCommand final : public Command {
public:
  explicit OnDeviceCommand(const Node &Source)
      : Action(Source.Action), Device(Source.Device) {}

  bool canStart(int) const override { return Action->canStart(Device); }
  std::unique_ptr<Job> start(int) const override {
    return Action->start(Device);
  }

private:
  CommandPtr Action;
  int Device;
};

/// Ends a launch, and until then keeps what its nodes refer to.
struct EndCommand final : Command {
  std::vector<std::shared_ptr<void>> Kept;
};

} // namespace

static void flatten(const Graph &Whole, CommandList &Commands,
                    CommandList &Resets, EndCommand &End) {
  End.Kept.insert(End.Kept.end(), Whole.UserObjects.begin(),
                  Whole.UserObjects.end());
  for (const auto &Each : Whole.Conditions) {
    End.Kept.push_back(Each);
    if (Each->ResetsAtLaunch)
      Resets.push_back(std::make_shared<ResetConditionCommand>(Each));
  }
  NodeOrder Order(Commands);
  for (const Node *Each : executionOrder(Whole)) {
    Order.startNode(*Each);
    if (Each->Type == cudaGraphNodeTypeGraph) {
      flatten(*Each->Bodies.front(), Commands, Resets, End);
    } else if (Each->Type == cudaGraphNodeTypeConditional) {
      std::vector<CommandList> Bodies;
      for (const Graph *Body : Each->Bodies)
        flatten(*Body, Bodies.emplace_back(), Resets, End);
      Commands.push_back(
          std::make_shared<ConditionalCommand>(*Each, std::move(Bodies)));
    } else if (Each->Action && Each->IsEnabled) {
      bool MayRunElsewhere = settings().Devices > 1 && isDeviceWork(*Each);
      Commands.push_back(MayRunElsewhere
                             ? std::make_shared<OnDeviceCommand>(*Each)
                             : Each->Action);
    }
  }
  Order.finish();
}

static CommandList flatten(const Graph &Whole) {
  CommandList Resets, Commands;
  auto End = std::make_shared<EndCommand>();
  flatten(Whole, Commands, Resets, *End);
  Commands.insert(Commands.begin(), Resets.begin(), Resets.end());
  Commands.push_back(std::move(End));
  return Commands;
}

/// Fails if a launch would allocate memory that is live, or free some that is
/// not.
static void checkAllocations(const CommandList &Commands, bool FreesOnLaunch) {
  std::set<const GraphMemory *> Allocated;
  for (const CommandPtr &Each : Commands) {
    cudaGraphNodeType Type = Each->type();
    if (Type != cudaGraphNodeTypeMemAlloc && Type != cudaGraphNodeTypeMemFree)
      continue;
    const GraphMemory &Memory =
        static_cast<const GraphMemoryCommand &>(*Each).memory();
    if (Type == cudaGraphNodeTypeMemAlloc) {
      require(FreesOnLaunch || !Memory.isLive());
      Allocated.insert(&Memory);
    } else {
      require(Allocated.erase(&Memory) || Memory.isLive());
    }
  }
}

static std::map<const Node *, size_t> positionsIn(const Graph &Whole) {
  std::map<const Node *, size_t> Positions;
  for (const Node *Each : Whole.Members)
    Positions.emplace(Each, Positions.size());
  return Positions;
}

/// Nodes are paired in their order of creation.
static cudaGraphExecUpdateResultInfo compareTopologies(const Graph &Old,
                                                       const Graph &New) {
  if (Old.Members.size() != New.Members.size())
    return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};
  auto OldPositions = positionsIn(Old), NewPositions = positionsIn(New);
  for (size_t Index = 0; Index < Old.Members.size(); ++Index) {
    Node &Before = *Old.Members[Index], &After = *New.Members[Index];
    if (Before.Dependencies.size() != After.Dependencies.size() ||
        Before.Bodies.size() != After.Bodies.size())
      return {cudaGraphExecUpdateErrorTopologyChanged, &After, nullptr};
    for (size_t Link = 0; Link < Before.Dependencies.size(); ++Link)
      if (Node *From = After.Dependencies[Link].From;
          NewPositions[From] != OldPositions[Before.Dependencies[Link].From])
        return {cudaGraphExecUpdateErrorTopologyChanged, &After, From};
    if (Before.Type != After.Type || Before.TestType != After.TestType)
      return {cudaGraphExecUpdateErrorNodeTypeChanged, &After, nullptr};
    for (size_t Body = 0; Body < Before.Bodies.size(); ++Body)
      if (auto Inner =
              compareTopologies(*Before.Bodies[Body], *After.Bodies[Body]);
          Inner.result != cudaGraphExecUpdateSuccess)
        return Inner;
  }
  return {cudaGraphExecUpdateSuccess, nullptr, nullptr};
}

static void copyParameters(Graph &Changed, const Graph &Model) {
  Changed.Conditions = Model.Conditions;
  Changed.UserObjects = Model.UserObjects;
  for (size_t Index = 0; Index < Changed.Members.size(); ++Index) {
    Node &To = *Changed.Members[Index];
    const Node &From = *Model.Members[Index];
    To.Action = From.Action;
    To.Test = From.Test;
    To.Device = From.Device;
    for (size_t Body = 0; Body < To.Bodies.size(); ++Body)
      copyParameters(*To.Bodies[Body], *From.Bodies[Body]);
  }
}

cudaGraphExecUpdateResultInfo adoptParameters(Graph &Changed,
                                              const Graph &Model) {
  cudaGraphExecUpdateResultInfo Outcome = compareTopologies(Changed, Model);
  if (Outcome.result == cudaGraphExecUpdateSuccess)
    copyParameters(Changed, Model);
  return Outcome;
}

} // namespace gpucc::runtime

using namespace gpucc::runtime;

CUgraphExec_st::CUgraphExec_st(const Graph &Source, unsigned long long Flags)
    : Flags(Flags), Commands(flatten(Source)) {
  // Only now, since flattening fails on a cycle.
  Own = &cloneGraph(Source);
}

CUgraphExec_st::~CUgraphExec_st() { destroyGraph(*Own); }

void CUgraphExec_st::launch(Stream &In) {
  if (Commands.empty())
    Commands = flatten(*Own);
  checkAllocations(Commands, Flags & cudaGraphInstantiateFlagAutoFreeOnLaunch);
  makeWait(In, LastLaunch);
  for (const CommandPtr &Each : Commands)
    Each->enqueue(In, Each);
  LastLaunch = In.end();
  limitQueue(In);
}

Node &CUgraphExec_st::counterpart(const Node &Original) {
  Commands.clear();
  return cloneOf(Original, *Own);
}

cudaGraphExecUpdateResultInfo CUgraphExec_st::update(const Graph &Model) {
  Commands.clear();
  return adoptParameters(*Own, Model);
}
