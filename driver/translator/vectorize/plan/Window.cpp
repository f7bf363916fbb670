#include "vectorize/plan/Window.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"

#include <map>

using namespace llvm;

namespace gpucc {
namespace {

constexpr unsigned MostParts = 12;
/// The elements of a chunk have a bit each.
constexpr unsigned LongestChunk = 64;
constexpr unsigned Few = 4;

class WindowPlanner {
public:
  WindowPlanner(ArrayRef<Instruction *> Members, unsigned Run,
                const ShapeAnalysis &Shapes, LaneOffsets &Offsets,
                const Machine &Cpu)
      : Result{Members, Run}, Shapes(Shapes), Offsets(Offsets), Cpu(Cpu),
        DL(Members.front()->getDataLayout()),
        Size(static_cast<int64_t>(accessedBytes(*Members.front()))),
        Stores(isa<StoreInst>(Members.front())), Distances(Run) {}

  std::optional<Window> plan() {
    if (!addPart(getLoadStorePointerOperand(Result.Members.front()), 1) ||
        !placeElements())
      return std::nullopt;
    cutChunks();
    if (isSparse())
      return std::nullopt;
    route();
    price();
    return std::move(Result);
  }

private:
  bool isNear(int64_t Distance) const {
    return AbsoluteValue(Distance) < Cpu.SmallestPage;
  }

  /// Adds what a part of the address contributes to each lane's distance.
  bool addPart(Value *Part, int64_t Factor) {
    if (isa<Constant>(Part))
      return true;
    if (Result.ByShape.size() + Result.Tests.size() == MostParts)
      return false;
    Shape S = Shapes.of(Part);
    bool IsImplicitlyExtended =
        S.Stride && DL.getTypeSizeInBits(Part->getType()) < 64;
    if (!S.mayVary() && !IsImplicitlyExtended &&
        (!S.PerRow || Result.Run == Shapes.Lanes.Columns)) {
      for (auto [Lane, Distance] : enumerate(Distances))
        Distance += Factor * S.Stride *
                    static_cast<int64_t>(Lane % Shapes.Lanes.Columns);
      Result.ByShape.push_back(Part);
      return !S.Stride || isNear(Factor);
    }
    if (auto *Step = dyn_cast<GetElementPtrInst>(Part)) {
      for (gep_type_iterator Level = gep_type_begin(Step),
                             End = gep_type_end(Step);
           Level != End; ++Level)
        if (!isa<Constant>(Level.getOperand()) &&
            !addPart(
                Level.getOperand(),
                static_cast<int64_t>(Level.getSequentialElementStride(DL))))
          return false;
      return addPart(Step->getPointerOperand(), 1);
    }
    return addPrediction(isa<SExtInst, ZExtInst>(Part)
                             ? cast<CastInst>(Part)->getOperand(0)
                             : Part,
                         Factor);
  }

  bool addPrediction(Value *Index, int64_t Factor) {
    std::optional<LaneNumbers> Predicted = Offsets.predict(Index, Result.Run);
    if (!Predicted ||
        !is_contained({32U, 64U}, Index->getType()->getIntegerBitWidth()))
      return false;
    for (auto [Distance, Offset] : zip_equal(Distances, *Predicted)) {
      if (Offset && (!isNear(Offset) || !isNear(Factor)))
        return false;
      Distance += Factor * Offset;
    }
    Result.Tests.push_back({Index, std::move(*Predicted)});
    return true;
  }

  /// Within a page's length, all that lies between two accesses can be read.
  bool placeElements() {
    for (Instruction *Member : Result.Members) {
      int64_t Own = distanceInRun(*Result.Members.front(), *Member);
      for (int64_t Distance : Distances) {
        if ((Own + Distance) % Size != 0)
          return false;
        // Of two stores to one place, the later is the one that stays.
        Accessors[(Own + Distance) / Size] = static_cast<int>(Places.size());
        Places.push_back((Own + Distance) / Size);
      }
    }
    Lowest = Accessors.begin()->first;
    Highest = Accessors.rbegin()->first;
    return isNear((Highest - Lowest + 1) * Size);
  }

  void cutChunks() {
    Result.PieceLength = std::min<int64_t>(
        {Cpu.RegisterBits / 8 / Size, Result.Run, LongestChunk});
    Result.ChunkLength = std::min<uint64_t>(
        Result.PieceLength, bit_floor<uint64_t>(Highest - Lowest + 1));
    int64_t Start = 0;
    for (auto [Place, Accessor] : Accessors) {
      if (Result.Chunks.empty() || Place >= Start + Result.ChunkLength) {
        Start = std::min(Place, Highest + 1 - Result.ChunkLength);
        Result.Chunks.push_back({Start * Size, 0});
        InMemory.emplace_back(Result.PieceLength, NoElement);
        // The last chunk overlaps the one before. It may write that part again.
        for (int64_t Earlier = Start; Stores && Earlier < Place; ++Earlier)
          if (Accessors.contains(Earlier))
            enter(Earlier, Start);
      }
      enter(Place, Start);
    }
  }

  /// Whether each chunk is mostly unwanted, and serves few lanes.
  bool isSparse() const {
    size_t Chunks = Result.Chunks.size();
    return Chunks > 1 &&
           Accessors.size() * Few <= Chunks * Result.ChunkLength &&
           Places.size() <= Few * Chunks;
  }

  void enter(int64_t Place, int64_t Start) {
    InMemory.back()[Place - Start] = Accessors.at(Place);
    Result.Chunks.back().Written |= uint64_t{1} << (Place - Start);
  }

  /// An element has the name of the last lane that accesses it.
  void route() {
    SmallVector<ElementNames> InLanes;
    for (unsigned First = 0; First < Result.Run; First += Result.PieceLength)
      for (size_t Member = 0; Member < Result.Members.size(); ++Member) {
        ElementNames &Piece = InLanes.emplace_back();
        for (unsigned Lane = 0; Lane < Result.PieceLength; ++Lane) {
          size_t Own = Member * Result.Run + First + Lane;
          Piece.push_back(Stores ? static_cast<int>(Own)
                                 : Accessors.at(Places[Own]));
        }
      }
    Result.Network = Stores ? routeElements(InLanes, InMemory)
                            : routeElements(InMemory, InLanes);
  }

  void price() {
    double OfRun = static_cast<double>(Result.Network.Steps.size()) *
                   (Size < 4 ? Cpu.NarrowShuffle : Cpu.Shuffle);
    for (const Window::Chunk &Each : Result.Chunks)
      OfRun += !Stores || popcount(Each.Written) ==
                              static_cast<int>(Result.ChunkLength)
                   ? Cpu.VectorAccess
                   : Cpu.PartialStore;
    unsigned Width = Shapes.Lanes.width(), Runs = Width / Result.Run;
    Result.Cost = Runs * OfRun;
    for (const Window::Test &Each : Result.Tests)
      Result.Cost += Runs * Cpu.SeparateLane +
                     2 * Cpu.VectorOperation *
                         Cpu.registersFor(Each.Index->getType(), Width);
  }

  Window Result;
  const ShapeAnalysis &Shapes;
  LaneOffsets &Offsets;
  const Machine &Cpu;
  const DataLayout &DL;
  int64_t Size;
  bool Stores;
  /// In bytes, for each lane of a run.
  LaneNumbers Distances;
  /// In elements, by member and then by lane; and back.
  SmallVector<int64_t, 0> Places;
  std::map<int64_t, int> Accessors;
  int64_t Lowest = 0, Highest = 0;
  SmallVector<ElementNames> InMemory;
};

} // namespace

int64_t Window::bytes() const {
  return Chunks.back().Offset - Chunks.front().Offset +
         static_cast<int64_t>(ChunkLength * accessedBytes(*Members.front()));
}

std::optional<Window> findWindow(ArrayRef<Instruction *> Members,
                                 const ShapeAnalysis &Shapes,
                                 LaneOffsets &Offsets, const Machine &Cpu) {
  auto PlanFor = [&](unsigned Run) {
    return WindowPlanner(Members, Run, Shapes, Offsets, Cpu).plan();
  };
  std::optional<Window> OfGang = PlanFor(Shapes.Lanes.width());
  if (Shapes.Lanes.Rows == 1)
    return OfGang;
  std::optional<Window> OfRows = PlanFor(Shapes.Lanes.Columns);
  return OfGang && (!OfRows || OfGang->Cost <= OfRows->Cost) ? OfGang : OfRows;
}

} // namespace gpucc
