#include "StatementEmitter.h"

#include "AsmStatement.h"
#include "BodyEmitter.h"

#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

/// Emits an asm statement between the two halves of a split block.
class StatementEmitter : BodyEmitter {
public:
  StatementEmitter(CallBase &Call, const AsmStatement &Asm, Registers &Scope,
                   DistantBranches &Branches, unsigned Architecture)
      : BodyEmitter(Call.getParent(), nullptr, Scope, Architecture), Call(Call),
        Asm(Asm), Branches(Branches) {
    After = Current->splitBasicBlock(&Call);
    Current->getTerminator()->eraseFromParent();
    Place = Call.getDebugLoc();
    Volatile = Asm.Volatile;
  }

  Error run(ArrayRef<Statement> Statements) {
    ArrayRef<AllocaInst *> Variables = passInputs();
    emitAll(Statements);
    // Programs use an empty statement to stop the compiler from reordering.
    if (Statements.empty() && Asm.Volatile)
      build().CreateFence(AtomicOrdering::SequentiallyConsistent,
                          SyncScope::SingleThread);
    if (Exit)
      continueIn(Exit);
    leaveByDistantBranches();
    returnOutputs(Variables);
    build().CreateBr(After);
    return Problem.empty() ? Error::success() : createStringError(Problem);
  }

private:
  ArrayRef<AllocaInst *> passInputs() {
    SmallVector<Type *> Types;
    for (const AsmOperand &Operand : Asm.Operands)
      Types.push_back(Operand.Type);
    ArrayRef<AllocaInst *> Variables = Scope.bindOperands(Types);
    Operation &Op = build();
    for (auto [Operand, Variable] : zip(Asm.Operands, Variables))
      if (Operand.Input)
        Op.CreateStore(Op.reinterpret(Operand.Input, Operand.Type), Variable);
    return Variables;
  }

  void returnOutputs(ArrayRef<AllocaInst *> Variables) {
    Operation &Op = build();
    SmallVector<Value *> Returned;
    for (auto [Operand, Variable] : zip(Asm.Operands, Variables)) {
      if (!Operand.IsOutput)
        continue;
      Value *Output = Op.CreateLoad(Operand.Type, Variable);
      if (Operand.Address)
        Op.CreateStore(Output, Operand.Address);
      else
        Returned.push_back(Output);
    }
    if (Returned.empty())
      return;
    Value *Result = Returned[0];
    if (Returned.size() > 1) {
      Result = PoisonValue::get(Call.getType());
      for (auto [Index, Output] : enumerate(Returned))
        Result = Op.CreateInsertValue(Result, Output, Index);
    }
    Call.replaceAllUsesWith(Result);
  }

  BasicBlock *findDistantLabel(Operation &Op, StringRef Name) override {
    Departures.push_back(
        {Scope.createVariable(Op.getInt1Ty()), Name, Scope.openScopes()});
    Op.CreateStore(Op.getTrue(), Departures.back().IsTaken);
    return Exit = Exit ? Exit : createBlock();
  }

  /// Once the outputs have reached their variables.
  void leaveByDistantBranches() {
    if (Departures.empty())
      return;
    SmallPtrSet<Value *, 8> Outputs = {&Call};
    Instruction *Next = Call.getNextNode();
    for (; isa<ExtractValueInst, CastInst, StoreInst>(Next) &&
           Outputs.contains(Next->getOperand(0));
         Next = Next->getNextNode())
      Outputs.insert(Next);
    for (const Departure &Each : Departures) {
      IRBuilder<> B(Next);
      Value *IsTaken = B.CreateLoad(B.getInt1Ty(), Each.IsTaken);
      B.CreateStore(B.getFalse(), Each.IsTaken);
      Instruction *Placeholder = SplitBlockAndInsertIfThen(
          IsTaken, Next->getIterator(), /*Unreachable=*/true);
      Placeholder->setDebugLoc(Call.getDebugLoc());
      Branches.addBranch(Placeholder, Each.Label, Each.Scopes);
    }
  }

  void noteLabel(StringRef Name) override {
    Branches.addLabel(Scope.openScopes().back(), Name, Current,
                      any_of(Asm.Operands, [](const AsmOperand &Operand) {
                        return Operand.Input && !Operand.Literal;
                      }));
  }

  void emitCall(Operation &Op) override {
    Op.fail("only a whole module of PTX can call or return");
  }
  void emitReturn(Operation &Op) override { emitCall(Op); }

  /// A branch to a label of another statement.
  struct Departure {
    AllocaInst *IsTaken;
    StringRef Label;
    std::vector<unsigned> Scopes;
  };

  CallBase &Call;
  const AsmStatement &Asm;
  DistantBranches &Branches;
  BasicBlock *Exit = nullptr;
  std::vector<Departure> Departures;
};

Error emitBefore(CallBase &Call, Registers &Scope, DistantBranches &Branches,
                 unsigned Architecture) {
  Expected<AsmStatement> Asm = decodeAsm(Call);
  if (!Asm)
    return Asm.takeError();
  Expected<std::vector<Statement>> Statements = parse(Asm->Text);
  if (!Statements)
    return Statements.takeError();
  return StatementEmitter(Call, *Asm, Scope, Branches, Architecture)
      .run(*Statements);
}

} // namespace

Error lowerAsm(CallBase &Call, Registers &Scope, DistantBranches &Branches,
               unsigned Architecture) {
  Error Failure = emitBefore(Call, Scope, Branches, Architecture);
  if (!Failure)
    Call.eraseFromParent();
  return Failure;
}

} // namespace gpucc::ptx
