// Divide and conquer: each half of the outputs needs only some elements, which
// fit into fewer vectors.
#include "vectorize/plan/ShuffleNetwork.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace gpucc {
namespace {

class Router {
public:
  explicit Router(ArrayRef<ElementNames> Inputs)
      : Vectors(Inputs), Length(Inputs.front().size()) {}

  void route(ArrayRef<unsigned> Sources, ArrayRef<ElementNames> Outputs) {
    DenseSet<int> Needed;
    for (const ElementNames &Output : Outputs)
      Needed.insert_range(Output);
    Needed.erase(NoElement);
    SmallVector<unsigned> Useful;
    for (unsigned Source : Sources)
      if (!neededIn(Source, Needed).empty())
        Useful.push_back(Source);
    if (Outputs.size() == 1)
      return assemble(Useful, Outputs.front());
    Useful = packPairs(Useful, Needed);
    route(Useful, Outputs.take_front(Outputs.size() / 2));
    route(Useful, Outputs.drop_front(Outputs.size() / 2));
  }

  ShuffleNetwork Network;

private:
  ElementNames neededIn(unsigned Vector, const DenseSet<int> &Needed) const {
    return ElementNames(make_filter_range(
        Vectors[Vector], [&](int Name) { return Needed.contains(Name); }));
  }

  SmallVector<unsigned> packPairs(ArrayRef<unsigned> Sources,
                                  const DenseSet<int> &Needed) {
    SmallVector<unsigned> Packed;
    for (unsigned Source : Sources) {
      ElementNames Both = neededIn(Source, Needed);
      if (!Packed.empty())
        append_range(Both, neededIn(Packed.back(), Needed));
      if (Packed.empty() || Both.size() > Length) {
        Packed.push_back(Source);
        continue;
      }
      // In this order, pairs that are packed alike share their constants.
      sort(Both);
      Both.resize(Length, NoElement);
      Packed.back() = shuffle(Packed.back(), Source, Both);
    }
    return Packed;
  }

  void assemble(ArrayRef<unsigned> Sources, const ElementNames &Output) {
    unsigned Result = Sources.front();
    for (unsigned Source : Sources.drop_front())
      Result = shuffle(Result, Source, Output);
    if (any_of(zip(Output, Vectors[Result]), [](auto Pair) {
          auto [Wanted, Found] = Pair;
          return Wanted != NoElement && Wanted != Found;
        }))
      Result = shuffle(Result, Result, Output);
    Network.Outputs.push_back(Result);
  }

  /// Puts those of the wanted elements in place that the two vectors have.
  unsigned shuffle(unsigned First, unsigned Second,
                   const ElementNames &Wanted) {
    ElementNames Both = Vectors[First], Result;
    append_range(Both, Vectors[Second]);
    ShuffleNetwork::Step Step{First, Second, {}};
    for (int Name : Wanted) {
      const int *Found = find(Both, Name);
      bool IsThere = Name != NoElement && Found != Both.end();
      Step.Picks.push_back(IsThere ? static_cast<int>(Found - Both.begin())
                                   : NoElement);
      Result.push_back(IsThere ? Name : NoElement);
    }
    Network.Steps.push_back(Step);
    Vectors.push_back(Result);
    return Vectors.size() - 1;
  }

  SmallVector<ElementNames> Vectors;
  size_t Length;
};

} // namespace

ShuffleNetwork routeElements(ArrayRef<ElementNames> Inputs,
                             ArrayRef<ElementNames> Outputs) {
  Router Routes(Inputs);
  Routes.route(to_vector(seq<unsigned>(Inputs.size())), Outputs);
  return std::move(Routes.Network);
}

} // namespace gpucc
