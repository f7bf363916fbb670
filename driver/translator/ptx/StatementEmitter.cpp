#include "StatementEmitter.h"

#include "AsmStatement.h"
#include "Operands.h"

#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

/// Emits a list of statements between the two halves of a split block.
class StatementEmitter {
public:
  StatementEmitter(CallBase &Call, const AsmStatement &Asm, Registers &Scope,
                   DistantBranches &Branches, unsigned Architecture)
      : Call(Call), Asm(Asm), Scope(Scope), Branches(Branches),
        Architecture(Architecture), Current(Call.getParent()),
        After(Current->splitBasicBlock(&Call)) {
    Current->getTerminator()->eraseFromParent();
  }

  Error run(ArrayRef<Statement> Statements) {
    ArrayRef<AllocaInst *> Variables = passInputs();
    findLabels(Statements);
    for (const Statement &Next : Statements)
      if (Problem.empty())
        emit(Next);
    // After a failure, these labels were never reached.
    for (auto &[Key, Block] : Labels)
      if (Block->empty() && Block != Current)
        BranchInst::Create(After, Block);
    // Programs use an empty statement to stop the compiler from reordering.
    if (Statements.empty() && Asm.Volatile)
      build(Nothing).CreateFence(AtomicOrdering::SequentiallyConsistent,
                                 SyncScope::SingleThread);
    if (Exit)
      continueIn(Exit);
    leaveByDistantBranches();
    returnOutputs(Variables);
    build(Nothing).CreateBr(After);
    return Problem.empty() ? Error::success() : createStringError(Problem);
  }

private:
  Operation &build(const Statement &Source) {
    Builder.emplace(Source, Current, Problem);
    Builder->SetCurrentDebugLocation(Call.getDebugLoc());
    Builder->Volatile = Asm.Volatile;
    return *Builder;
  }

  BasicBlock *createBlock() {
    return BasicBlock::Create(Call.getContext(), "ptx", Call.getFunction(),
                              After);
  }

  void note(Error Failure) {
    if (Failure)
      Problem = toString(std::move(Failure));
  }

  ArrayRef<AllocaInst *> passInputs() {
    SmallVector<Type *> Types;
    for (const AsmOperand &Operand : Asm.Operands)
      Types.push_back(Operand.Type);
    ArrayRef<AllocaInst *> Variables = Scope.bindOperands(Types);
    Operation &Op = build(Nothing);
    for (auto [Operand, Variable] : zip(Asm.Operands, Variables))
      if (Operand.Input)
        Op.CreateStore(Op.reinterpret(Operand.Input, Operand.Type), Variable);
    return Variables;
  }

  void returnOutputs(ArrayRef<AllocaInst *> Variables) {
    Operation &Op = build(Nothing);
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

  /// Keeps OpenScopes up to date. A scope is known by its opening brace.
  void track(const Statement &Next) {
    if (Next.Kind == Statement::OpenScope)
      OpenScopes.push_back(&Next);
    else if (Next.Kind == Statement::CloseScope && OpenScopes.size() > 1)
      OpenScopes.pop_back();
  }

  void findLabels(ArrayRef<Statement> Statements) {
    for (const Statement &Next : Statements) {
      track(Next);
      if (Next.Kind != Statement::Label)
        continue;
      BasicBlock *&Block = Labels[{OpenScopes.back(), Next.Name}];
      if (Block)
        Problem = ("the label '" + Next.Name + "' is defined twice").str();
      else
        Block = createBlock();
    }
    OpenScopes.resize(1);
  }

  BasicBlock *findLabel(StringRef Name) const {
    for (const Statement *Scope : reverse(OpenScopes))
      if (auto Found = Labels.find({Scope, Name}); Found != Labels.end())
        return Found->second;
    return nullptr;
  }

  void continueIn(BasicBlock *Next) {
    build(Nothing).CreateBr(Next);
    Next->moveAfter(Current);
    Current = Next;
  }

  void emitBranch(Operation &Op) {
    BasicBlock *Target = findLabel(Op.Source.Operands[0].Name);
    if (!Target) {
      Departures.push_back({Scope.createVariable(Op.getInt1Ty()),
                            Op.Source.Operands[0].Name, Scope.openScopes()});
      Op.CreateStore(Op.getTrue(), Departures.back().IsTaken);
      Target = Exit = Exit ? Exit : createBlock();
    }
    Op.CreateBr(Target);
    Current = createBlock();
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

  void emitLabel(StringRef Name) {
    continueIn(findLabel(Name));
    Branches.addLabel(Scope.openScopes().back(), Name, Current,
                      any_of(Asm.Operands, [](const AsmOperand &Operand) {
                        return Operand.Input && !Operand.Literal;
                      }));
  }

  void emitUnguarded(const Statement &Instruction, const Form &Row) {
    Operation &Op = build(Instruction);
    readSources(Op, Scope, Row);
    if (!Problem.empty())
      return;
    if (Row.Operands == "L")
      return emitBranch(Op);
    Results Values = Row.Emit(Op);
    if (Problem.empty())
      writeDestinations(Op, Scope, Row, Values);
  }

  void emitInstruction(const Statement &Instruction) {
    Expected<const Form &> Row = findForm(Instruction, Architecture);
    if (!Row)
      return note(Row.takeError());
    if (!Instruction.Guard)
      return emitUnguarded(Instruction, *Row);
    Operation &Op = build(Instruction);
    Value *Holds = readScalar(Op, Scope, *Instruction.Guard, Op.getInt1Ty());
    Current = createBlock();
    BasicBlock *Skipped = createBlock();
    Op.CreateCondBr(Holds, Current, Skipped);
    emitUnguarded(Instruction, *Row);
    continueIn(Skipped);
  }

  void emit(const Statement &Next) {
    track(Next);
    switch (Next.Kind) {
    case Statement::OpenScope:
      return Scope.openScope();
    case Statement::CloseScope:
      return note(Scope.closeScope());
    case Statement::Declaration:
      return note(Scope.declare(Next));
    case Statement::Label:
      return emitLabel(Next.Name);
    case Statement::Instruction:
      return emitInstruction(Next);
    }
  }

  /// A branch to a label of another statement.
  struct Departure {
    AllocaInst *IsTaken;
    StringRef Label;
    std::vector<unsigned> Scopes;
  };

  CallBase &Call;
  const AsmStatement &Asm;
  Registers &Scope;
  DistantBranches &Branches;
  unsigned Architecture;
  BasicBlock *Current, *After, *Exit = nullptr;
  std::vector<Departure> Departures;
  const Statement Nothing{};
  std::optional<Operation> Builder;
  SmallVector<const Statement *> OpenScopes{nullptr};
  std::map<std::pair<const Statement *, StringRef>, BasicBlock *> Labels;
  std::string Problem;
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
