#include "lowering/Primitives.h"

#include "lowering/Services.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr StringLiteral Prefix = "__gpucc_";

struct Row {
  StringLiteral Name;
  PrimitiveKind Kind;
  Uniformity Rule = Uniformity::AsAnyCall;
};

using enum PrimitiveKind;
/// In the order of Primitive.
constexpr Row Table[] = {
    {"", None},
#define __GPUCC_PRIMITIVE(Id, Kind, Rule, Result, Name, ...)                   \
  {#Name, Kind, Uniformity::Rule},
#define __GPUCC_INSERTED __GPUCC_PRIMITIVE
#define __GPUCC_TRANSIENT(Id, Kind, Name) {#Name, Kind},
#include "gpucc/primitives.def"
    {"", Service},
};

const Row &rowOf(Primitive P) { return Table[static_cast<size_t>(P)]; }

/// The half-open range of a query's result, or an empty one if unknown.
std::pair<uint32_t, uint32_t> rangeOf(Primitive P) {
  switch (P) {
  case Primitive::ThreadIdx:
  case Primitive::ThreadRank:
  case Primitive::GangIdx:
    return {0, 1024};
  case Primitive::BlockDim:
    return {1, 1025};
  case Primitive::BlockIdx:
    return {0, INT32_MAX};
  case Primitive::GridDim:
    return {1, 1U << 31};
  default:
    return {0, 0};
  }
}

} // namespace

Primitive primitiveOf(const Function &F) {
  StringRef Name = F.getName();
  if (Name.starts_with(ServicePrefix))
    return Primitive::OtherService;
  if (!Name.consume_front(Prefix))
    return Primitive::None;
  const Row *Found =
      find_if(Table, [&](const Row &R) { return R.Name == Name; });
  return Found == std::end(Table) ? Primitive::None : Primitive(Found - Table);
}

Primitive calledPrimitive(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  const auto *Callee =
      Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  return Callee ? primitiveOf(*Callee) : Primitive::None;
}

PrimitiveKind kindOf(Primitive P) { return rowOf(P).Kind; }

Uniformity uniformityOf(Primitive P) { return rowOf(P).Rule; }

std::string runtimeNameOf(const Function &PrimitiveFunction) {
  StringRef Name = PrimitiveFunction.getName();
  if (!Name.consume_front(ServicePrefix))
    Name.consume_front(Prefix);
  return (Prefix + "rt_" + Name).str();
}

unsigned axisOf(const CallInst &Call) {
  return cast<ConstantInt>(Call.getArgOperand(0))->getZExtValue();
}

void describePrimitive(Function &F) {
  Primitive P = primitiveOf(F);
  F.setDoesNotThrow();
  if (P == Primitive::ExitThread || P == Primitive::Trap)
    F.setDoesNotReturn();
  if (kindOf(P) == Barrier || kindOf(P) == WarpOperation ||
      P == Primitive::Printf)
    F.setConvergent();
  // An address never changes its memory space.
  if (kindOf(P) != Query && P != Primitive::IsLocal &&
      P != Primitive::IsConstant)
    return;
  F.setDoesNotAccessMemory();
  F.setWillReturn();
  F.setNoSync();
  F.addFnAttr(Attribute::Speculatable);
  if (auto [Low, High] = rangeOf(P); Low != High) {
    F.addRangeRetAttr(ConstantRange(APInt(32, Low), APInt(32, High)));
    F.addRetAttr(Attribute::NoUndef);
  }
}

CallInst *createPrimitive(IRBuilderBase &B, Primitive P, Type *Result,
                          ArrayRef<Value *> Arguments) {
  CallInst *Call = callByName(B, Prefix + rowOf(P).Name, Result, Arguments);
  describePrimitive(*cast<Function>(Call->getCalledOperand()));
  return Call;
}

void expandPrimitives(
    Function &F,
    function_ref<Value *(IRBuilderBase &, Primitive, CallInst &)> Expand) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (calledPrimitive(&I) != Primitive::None)
      Calls.push_back(cast<CallInst>(&I));
  for (CallInst *Call : Calls) {
    IRBuilder<> B(Call);
    if (Value *Replacement = Expand(B, calledPrimitive(Call), *Call)) {
      if (!Call->use_empty())
        Call->replaceAllUsesWith(Replacement);
      Call->eraseFromParent();
    }
  }
}

bool callsPrimitive(const Function &F, Primitive P) {
  return any_of(instructions(F),
                [&](const Instruction &I) { return calledPrimitive(&I) == P; });
}

} // namespace gpucc
