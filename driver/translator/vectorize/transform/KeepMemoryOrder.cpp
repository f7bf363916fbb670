// The widening sorts loaded structures, such as float4 or half2, into a vector
// for each field, and sorts the fields back before a store. Where all fields go
// through the same operations, it does not matter which elements share a
// vector, so those operations can take the elements as they lie in memory:
//
//   x0 y0 x1 y1      x0 x1 x2 x3  * 2      x0 y0 x1 y1
//   x2 y2 x3 y3  ->  y0 y1 y2 y3  * 2  ->  x2 y2 x3 y3
#include "vectorize/Stages.h"
#include "vectorize/VersionState.h"
#include "vectorize/transform/WideValue.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

#include <numeric>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

/// Every processor moves so many neighbouring bits without a shuffle.
constexpr unsigned PieceBits = 128;
constexpr unsigned MostFields = 16;

struct Element {
  Value *Vector;
  unsigned Index;
};

/// Looks through shuffles, and through casts that keep each element's bits.
Element originOf(Element Wanted) {
  for (auto &[Vector, Index] = Wanted;;) {
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(Vector);
        Shuffle && Shuffle->getMaskValue(Index) != PoisonMaskElem) {
      const unsigned Pick = Shuffle->getMaskValue(Index),
                     Length = lanesOf(Shuffle->getOperand(0));
      Wanted = {Shuffle->getOperand(Pick / Length), Pick % Length};
    } else if (!match(Vector, m_ElementWiseBitCast(m_Value(Vector)))) {
      return Wanted;
    }
  }
}

unsigned pieceLength(const Value *Vector) {
  return PieceBits / Vector->getType()->getScalarSizeInBits();
}

bool consistsOfPieces(const Value *V) {
  Type *Ty = V->getType();
  return isa<FixedVectorType>(Ty) &&
         is_contained({8U, 16U, 32U, 64U}, Ty->getScalarSizeInBits()) &&
         isPowerOf2_32(lanesOf(V)) && lanesOf(V) >= pieceLength(V);
}

/// A vector as whole pieces of others, all with elements of one size.
struct Pieces {
  SmallVector<Element> Starts;

  /// Whether those elements form such pieces.
  bool find(unsigned Count, function_ref<Element(unsigned)> ElementAt) {
    for (unsigned Index = 0; Index < Count; ++Index) {
      const Element Next = ElementAt(Index);
      const unsigned InPiece = Index % pieceLength(Next.Vector);
      if (InPiece == 0)
        Starts.push_back(Next);
      if (Next.Vector != Starts.back().Vector ||
          Next.Index != Starts.back().Index + InPiece)
        return false;
    }
    return true;
  }

  Value *join(IRBuilderBase &B, Type *Ty) const {
    const unsigned Length = pieceLength(Starts.front().Vector);
    // So many pieces at a time follow each other in their vector.
    unsigned Run = Starts.size();
    for (unsigned Next = 1; Next < Starts.size(); ++Next)
      if (Starts[Next].Vector != Starts[Next - 1].Vector ||
          Starts[Next].Index != Starts[Next - 1].Index + Length)
        Run = std::gcd(Run, Next);
    Type *Element = Ty->getScalarType(),
         *Part = FixedVectorType::get(
             Element, Run * PieceBits / Element->getScalarSizeInBits());
    ValueList Parts;
    for (unsigned First = 0; First < Starts.size(); First += Run)
      Parts.push_back(B.CreateBitCast(
          B.CreateShuffleVector(
              Starts[First].Vector,
              createSequentialMask(Starts[First].Index, Run * Length, 0)),
          Part));
    return concatenate(B, Parts);
  }
};

/// The words that these fields are cut from, in order; or else the fields.
ValueList wordsOf(const ValueList &Fields) {
  Value *Word = nullptr;
  if (!match(Fields.front(), m_Trunc(m_Value(Word))) || !consistsOfPieces(Word))
    return Fields;
  Type *Ty = Word->getType();
  const unsigned Bits = Fields.front()->getType()->getScalarSizeInBits(),
                 PerWord = Ty->getScalarSizeInBits() / Bits;
  ValueList Words;
  for (auto [Index, Field] : enumerate(Fields))
    if (Index % PerWord == 0 && match(Field, m_Trunc(m_Value(Word))) &&
        Word->getType() == Ty)
      Words.push_back(Word);
    else if (!match(Field,
                    m_Trunc(m_LShr(m_Specific(Word),
                                   m_SpecificInt(Index % PerWord * Bits)))))
      return Fields;
  return Words.size() * PerWord == Fields.size() ? Words : Fields;
}

bool worksOnEachElement(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return isTriviallyVectorizable(Call->getIntrinsicID());
  if (isa<BitCastInst>(I))
    return match(&I, m_ElementWiseBitCast(m_Value()));
  return isa<BinaryOperator, CastInst, CmpInst, FreezeInst, SelectInst,
             UnaryOperator>(I);
}

/// The operations that compute the fields of a result, in tuples that have one
/// for each field. After the reordering, the n-th of a tuple computes the n-th
/// part of the interleaved fields.
class FieldOperations {
public:
  explicit FieldOperations(const DominatorTree &Dominators)
      : Dominators(Dominators) {}

  /// Whether they start from structures in the order of memory.
  bool find(const ValueList &Results) {
    if (!addTuple(Results))
      return false;
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (size_t Next = 0; Next < Tuples.size(); ++Next) {
      const Tuple Users = Tuples[Next];
      for (unsigned Operand = 0; Operand < Users[0]->getNumOperands();
           ++Operand)
        if (!addOperands(Users, Operand))
          return false;
    }
    for (const auto &[Member, Place] : Places)
      for (Use &U : Member->uses())
        if (!Places.contains(cast<Instruction>(U.getUser()))) {
          // Sorting other values than the results would eat the gain.
          if (Place.Number != 0)
            return false;
          OuterUses.push_back(&U);
        }
    return none_of(Inputs, [&](const Input &Each) {
      return any_of(Each.Parts.Starts, [&](const Element &Start) {
        return Places.contains(dyn_cast<Instruction>(Start.Vector));
      });
    });
  }

  /// Whether all parts are known wherever a result is used.
  bool canRestoreFields() const {
    return all_of(OuterUses, [&](const Use *U) {
      return !isa<PHINode>(U->getUser()) &&
             all_of(Tuples.front(), [&](const Instruction *Part) {
               return Dominators.dominates(Part, *U);
             });
    });
  }

  void reorder() {
    for (const Input &Each : Inputs) {
      IRBuilder<> B(cast<Instruction>(Each.Operand->getUser()));
      Each.Operand->set(Each.Parts.join(B, Each.Operand->get()->getType()));
    }
    for (const Tuple &Members : Tuples)
      for (Instruction *Member : Members) {
        Member->dropUnknownNonDebugMetadata();
        if (auto *Call = dyn_cast<CallInst>(Member))
          Call->setAttributes({});
        for (Instruction *Other : Members)
          Member->andIRFlags(Other);
      }
  }

  /// Sorts the results into fields again at each use, most of which are cold.
  void restoreFields() {
    const ValueList Parts(Tuples.front().begin(), Tuples.front().end());
    for (Use *U : OuterUses) {
      IRBuilder<> B(cast<Instruction>(U->getUser()));
      U->set(B.CreateShuffleVector(
          concatenate(B, Parts),
          createStrideMask(Places[cast<Instruction>(U->get())].Field,
                           Parts.size(), lanesOf(U->get()))));
    }
  }

private:
  using Tuple = SmallVector<Instruction *, 4>;
  struct Position {
    size_t Number, Field;
  };
  /// An operand that is a field of structures, and what takes its place.
  struct Input {
    Use *Operand;
    Pieces Parts = {};
  };

  bool addTuple(const ValueList &Fields) {
    auto *First = dyn_cast<Instruction>(Fields.front());
    if (!First || !worksOnEachElement(*First))
      return false;
    if (const auto *Known = Places.find(First); Known != Places.end())
      return equal(Tuples[Known->second.Number], Fields);
    Tuple Members;
    for (Value *Field : Fields) {
      auto *Member = dyn_cast<Instruction>(Field);
      if (!Member || !Member->isSameOperationAs(First) ||
          Member->getParent() != First->getParent() ||
          !Places.try_emplace(Member, Position{Tuples.size(), Members.size()})
               .second)
        return false;
      Members.push_back(Member);
    }
    Tuples.push_back(Members);
    return true;
  }

  bool addOperands(const Tuple &Users, unsigned Operand) {
    ValueList Fields;
    for (Instruction *User : Users)
      Fields.push_back(User->getOperand(Operand));
    if (!Fields.front()->getType()->isVectorTy())
      return all_equal(Fields);
    if (Value *Common = getSplatValue(Fields.front()))
      return all_of(Fields,
                    [&](Value *V) { return getSplatValue(V) == Common; });
    return addInputs(Users, Operand, Fields) || addTuple(Fields);
  }

  bool addInputs(const Tuple &Users, unsigned Operand,
                 const ValueList &Fields) {
    if (!consistsOfPieces(Fields.front()))
      return false;
    const ValueList Words = wordsOf(Fields);
    const unsigned Count = Words.size(),
                   InPart = lanesOf(Words.front()) * Count / Fields.size();
    SmallVector<Input, 4> Found;
    for (unsigned Part = 0; Part < Fields.size(); ++Part) {
      auto ElementAt = [&](unsigned Index) {
        Index += Part * InPart;
        const Element Field{Words[Index % Count], Index / Count};
        return Count == 1 ? Field : originOf(Field);
      };
      auto IsKnown = [&](const Element &Start) {
        return Dominators.dominates(Start.Vector, Users[Part]);
      };
      Input &Each = Found.emplace_back(&Users[Part]->getOperandUse(Operand));
      if (!Each.Parts.find(InPart, ElementAt) ||
          !all_of(Each.Parts.Starts, IsKnown))
        return false;
    }
    append_range(Inputs, Found);
    return true;
  }

  const DominatorTree &Dominators;
  SmallVector<Tuple> Tuples;
  MapVector<Instruction *, Position> Places;
  SmallVector<Input, 0> Inputs;
  SmallVector<Use *> OuterUses;
};

/// The vectors whose elements take turns in this one, or none.
ValueList interleavedFields(Value *Structures) {
  ValueList Fields;
  const unsigned FirstLane = originOf({Structures, 0}).Index;
  for (unsigned Index = 0; Index < lanesOf(Structures); ++Index) {
    const auto [Vector, Lane] = originOf({Structures, Index});
    if (Lane == FirstLane && Index == Fields.size() && Index < MostFields &&
        Vector->getType() == (Index ? Fields.front() : Vector)->getType())
      Fields.push_back(Vector);
    else if (Vector != Fields[Index % Fields.size()] ||
             Lane != FirstLane + Index / Fields.size())
      return {};
  }
  return Fields.size() > 1 && isPowerOf2_64(Fields.size()) ? Fields
                                                           : ValueList();
}

void keepOrderOfStore(StoreInst &Store, const DominatorTree &Dominators) {
  Value *Stored = Store.getValueOperand();
  if (const ValueList Fields = interleavedFields(Stored); !Fields.empty())
    if (FieldOperations Operations(Dominators);
        Operations.find(Fields) && Operations.canRestoreFields()) {
      Operations.reorder();
      Operations.restoreFields();
    }
  // The two sortings now cancel, as they do in a plain copy.
  IRBuilder<> B(&Store);
  auto ElementAt = [&](unsigned Index) { return originOf({Stored, Index}); };
  if (Pieces Parts; Parts.find(lanesOf(Stored), ElementAt))
    Store.setOperand(0, Parts.join(B, Stored->getType()));
}

void keepOrderOfPairs(Instruction &Words, const DominatorTree &Dominators) {
  const unsigned Bits = Words.getType()->getScalarSizeInBits() / 2;
  Value *Low = nullptr, *High = nullptr;
  auto Widened = [](Value *&Half) {
    return m_OneUse(m_ZExt(m_OneUse(m_Value(Half))));
  };
  FieldOperations Operations(Dominators);
  if (!match(&Words,
             m_c_Or(Widened(Low),
                    m_OneUse(m_Shl(Widened(High), m_SpecificInt(Bits))))) ||
      Low->getType()->getScalarSizeInBits() != Bits ||
      !Operations.find({Low, High}))
    return;
  Operations.reorder();
  IRBuilder<> B(&Words);
  Words.replaceAllUsesWith(
      B.CreateBitCast(concatenate(B, {Low, High}), Words.getType()));
}

} // namespace

void keepMemoryOrder(Function &F, Optimizer &) {
  updateVersion(F, [&](VersionState &) {
    const DominatorTree Dominators(F);
    for (Instruction &I : instructions(F))
      if (!Dominators.isReachableFromEntry(I.getParent()))
        continue;
      else if (auto *Store = dyn_cast<StoreInst>(&I);
               Store && isa<ShuffleVectorInst>(Store->getValueOperand()) &&
               consistsOfPieces(Store->getValueOperand()))
        keepOrderOfStore(*Store, Dominators);
      else if (I.getOpcode() == Instruction::Or && consistsOfPieces(&I))
        keepOrderOfPairs(I, Dominators);
  });
}

} // namespace gpucc
