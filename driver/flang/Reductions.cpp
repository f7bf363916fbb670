// Finds the sums and the like that a kernel loop makes without saying so: each
// assignment of the scalar combines it with something else in the same way, and
// nothing else reads it.
//
//   s = s + a(i) - b(i)      m = max(m, a(i))      if (a(i) > m) m = a(i)
#include "Steps.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace gpucc::fortran {
namespace {

Reduction reductionNamed(fir::ReduceOperationEnum Name) {
  using enum fir::ReduceOperationEnum;
  constexpr std::pair<fir::ReduceOperationEnum, Reduction> Table[] = {
      {Add, Reduction::Add},  {Multiply, Reduction::Multiply},
      {MAX, Reduction::Max},  {MIN, Reduction::Min},
      {AND, Reduction::And},  {IAND, Reduction::And},
      {OR, Reduction::Or},    {IOR, Reduction::Or},
      {NEQV, Reduction::Xor}, {IEOR, Reduction::Xor},
      {EQV, Reduction::Equal}};
  return llvm::find_if(Table, [&](auto Row) { return Row.first == Name; })
      ->second;
}

Value bare(Value V) {
  while (isa_and_present<fir::ConvertOp, hlfir::NoReassocOp>(V.getDefiningOp()))
    V = V.getDefiningOp()->getOperand(0);
  return V;
}

/// Max if the condition says that its first operand is the greater, and Min if
/// it is the less.
std::optional<Reduction> orderOf(Operation *Condition) {
  StringRef Relation;
  if (auto Compare = dyn_cast_if_present<arith::CmpFOp>(Condition))
    Relation = stringifyEnum(Compare.getPredicate());
  else if (auto Compare = dyn_cast_if_present<arith::CmpIOp>(Condition))
    Relation = stringifyEnum(Compare.getPredicate());
  // Such as "ogt" and "sle".
  if (Relation.size() != 3 || (Relation[1] != 'g' && Relation[1] != 'l'))
    return std::nullopt;
  return Relation[1] == 'g' ? Reduction::Max : Reduction::Min;
}

std::optional<Reduction> opposite(std::optional<Reduction> Order) {
  if (!Order)
    return std::nullopt;
  return Order == Reduction::Max ? Reduction::Min : Reduction::Max;
}

struct Combination {
  std::optional<Reduction> Kind;
  /// Those that may be the accumulated value.
  SmallVector<Value, 2> Operands = {};
};

Combination combinationOf(Operation *Op) {
  auto OfBoth = [](Reduction Kind) {
    return [=](Operation *Op) { return Combination{Kind, Op->getOperands()}; };
  };
  return llvm::TypeSwitch<Operation *, Combination>(Op)
      .Case<arith::AddIOp, arith::AddFOp, fir::AddcOp>(OfBoth(Reduction::Add))
      .Case<arith::SubIOp, arith::SubFOp, fir::SubcOp>([](Operation *Op) {
        return Combination{Reduction::Add, {Op->getOperand(0)}};
      })
      .Case<arith::MulIOp, arith::MulFOp, fir::MulcOp>(
          OfBoth(Reduction::Multiply))
      .Case<arith::AndIOp>(OfBoth(Reduction::And))
      .Case<arith::OrIOp>(OfBoth(Reduction::Or))
      .Case<arith::XOrIOp>(OfBoth(Reduction::Xor))
      .Case([](arith::SelectOp Choice) -> Combination {
        // How flang writes MAX and MIN.
        Operation *Condition = Choice.getCondition().getDefiningOp();
        if (!Condition ||
            Condition->getOperands() != Choice->getOperands().drop_front())
          return {};
        return {orderOf(Condition), Condition->getOperands()};
      })
      .Default(Combination());
}

class Accumulation {
public:
  /// All the addresses are those of one scalar.
  Accumulation(ValueRange Addresses, Operation *Loop) {
    for (Value Address : Addresses)
      for (OpOperand &Use : Address.getUses()) {
        Operation *User = Use.getOwner();
        if (!Loop->isProperAncestor(User))
          continue;
        if (isa<fir::LoadOp>(User))
          Loads.insert(User);
        else if (isa<hlfir::AssignOp>(User) && Use.getOperandNumber() == 1)
          Assignments.push_back(cast<hlfir::AssignOp>(User));
        else
          HasOtherUses = true;
      }
  }

  /// Whether every change of the scalar builds on its earlier value.
  bool isRecurrence() const {
    return !HasOtherUses && !Assignments.empty() &&
           all_of(Assignments, [&](hlfir::AssignOp Assign) {
             return dependsOn(Assign.getRhs(), Loads) || kindOfGuard(Assign);
           });
  }

  /// Of a recurrence.
  std::optional<Reduction> reduction() const {
    const std::optional<Reduction> Kind = kindOf(Assignments.front());
    auto Agrees = [&](hlfir::AssignOp Each) { return kindOf(Each) == Kind; };
    return Loads.size() == Assignments.size() && all_of(Assignments, Agrees)
               ? Kind
               : std::nullopt;
  }

private:
  bool accumulates(Value V, Reduction Kind) const {
    Operation *Op = bare(V).getDefiningOp();
    if (!Op || Loads.contains(Op))
      return Op != nullptr;
    const Combination Inner = combinationOf(Op);
    return Inner.Kind == Kind && any_of(Inner.Operands, [&](Value Each) {
             return accumulates(Each, Kind);
           });
  }

  std::optional<Reduction> kindOfGuard(hlfir::AssignOp Assign) const {
    auto Guard = dyn_cast<fir::IfOp>(Assign->getParentOp());
    Operation *Condition =
        Guard ? bare(Guard.getCondition()).getDefiningOp() : nullptr;
    const std::optional<Reduction> Order = orderOf(Condition);
    if (!Order || Assign->getParentRegion() != &Guard.getThenRegion())
      return std::nullopt;
    auto IsScalar = [&](unsigned Index) {
      return Loads.contains(bare(Condition->getOperand(Index)).getDefiningOp());
    };
    return IsScalar(1) ? Order : IsScalar(0) ? opposite(Order) : std::nullopt;
  }

  std::optional<Reduction> kindOf(hlfir::AssignOp Assign) const {
    Operation *Last = bare(Assign.getRhs()).getDefiningOp();
    const std::optional<Reduction> Kind =
        Last ? combinationOf(Last).Kind : std::nullopt;
    return Kind && accumulates(Assign.getRhs(), *Kind) ? Kind
                                                       : kindOfGuard(Assign);
  }

  SmallPtrSet<Operation *, 4> Loads;
  SmallVector<hlfir::AssignOp> Assignments;
  bool HasOtherUses = false;
};

/// Each thread would add to a copy of the structure.
void refuseSumsInComponents(hlfir::DeclareOp Structure, cuf::KernelOp Loop) {
  llvm::MapVector<StringRef, SmallVector<Value>> Components;
  for (Operation *User : Structure->getUsers()) {
    if (!Loop->isProperAncestor(User))
      continue;
    auto Part = dyn_cast<hlfir::DesignateOp>(User);
    if (!Part || !Part.getComponent())
      return;
    Components[*Part.getComponent()].push_back(Part);
  }
  for (auto &[Name, Addresses] : Components)
    if (Accumulation(Addresses, Loop).isRecurrence())
      emitError(Addresses.front().getLoc(), "a reduction into the component '")
          << nameOf(Addresses.front())
          << "' is not supported in a kernel loop; use a scalar variable";
}

} // namespace

std::optional<Reduction> findReduction(hlfir::DeclareOp Scalar,
                                       cuf::KernelOp Loop, bool IsPrivate) {
  for (auto [Index, Named] : llvm::enumerate(Loop.getReduceOperands()))
    if (Named.getDefiningOp() == Scalar)
      return reductionNamed(
          cast<fir::ReduceAttr>((*Loop.getReduceAttrs())[Index])
              .getReduceOperation());
  if (!fir::isa_trivial(fir::unwrapRefType(Scalar.getBase().getType()))) {
    if (IsPrivate)
      refuseSumsInComponents(Scalar, Loop);
    return std::nullopt;
  }
  Accumulation Found(Scalar.getResults(), Loop);
  if (!Found.isRecurrence())
    return std::nullopt;
  if (!Found.reduction() && IsPrivate)
    emitError(Loop.getLoc(), "'")
        << nameOf(Scalar.getBase())
        << "' carries a value from one iteration of this kernel loop to the "
           "next, and is not just a sum, a product, a maximum or the like";
  return Found.reduction();
}

} // namespace gpucc::fortran
