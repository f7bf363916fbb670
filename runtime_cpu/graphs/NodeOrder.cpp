#include "graphs/NodeOrder.h"

#include <algorithm>

namespace gpucc::runtime {
namespace {

using EndList = std::shared_ptr<std::vector<check::SubmissionRef>>;

struct StartCommand final : Command {
  explicit StartCommand(EndList Ends) : Ends(std::move(Ends)) {}

  void enqueue(Stream &To, CommandPtr Self) const override {
    Ends->clear();
    append(To, std::move(Self));
  }

  EndList Ends;
};

/// Queues nothing, but changes what the stream's next command counts as
/// following.
struct PlaceCommand final : Command {
  PlaceCommand(EndList Ends, uint32_t Chain, std::vector<size_t> Dependencies)
      : Ends(std::move(Ends)), Chain(Chain),
        Dependencies(std::move(Dependencies)) {}

  void enqueue(Stream &To, CommandPtr) const override {
    Ends->push_back(To.LastOrder);
    std::vector<check::SubmissionRef> After;
    After.reserve(Dependencies.size());
    for (size_t Each : Dependencies)
      After.push_back((*Ends)[Each]);
    To.LastOrder = check::placeInGraph(*Ends->front(), Chain, After);
  }

  EndList Ends;
  uint32_t Chain;
  std::vector<size_t> Dependencies;
};

} // namespace

NodeOrder::NodeOrder(CommandList &Commands) : Commands(Commands) {
  if (!check::isChecking())
    return;
  Ends = std::make_shared<std::vector<check::SubmissionRef>>();
  Commands.push_back(std::make_shared<StartCommand>(Ends));
}

void NodeOrder::place(uint32_t Chain, std::vector<size_t> Dependencies) {
  Commands.push_back(
      std::make_shared<PlaceCommand>(Ends, Chain, std::move(Dependencies)));
}

void NodeOrder::startNode(const Node &Next) {
  if (!Ends)
    return;
  std::vector<size_t> Dependencies = {0};
  for (const Edge &Incoming : Next.Dependencies)
    Dependencies.push_back(EndOf.at(Incoming.From));
  // Few chains keep the checker's vector clocks short.
  size_t Chain =
      std::ranges::find_first_of(ChainEnds, Dependencies) - ChainEnds.begin();
  ChainEnds.resize(std::max(ChainEnds.size(), Chain + 1));
  // The chains of a child graph must differ from its parent's.
  ChainNumbers.resize(ChainEnds.size(), Commands.size());
  size_t End = EndOf.size() + 1;
  ChainEnds[Chain] = EndOf[&Next] = End;
  place(ChainNumbers[Chain], std::move(Dependencies));
}

void NodeOrder::finish() {
  if (Ends)
    place(0, ChainEnds);
}

} // namespace gpucc::runtime
