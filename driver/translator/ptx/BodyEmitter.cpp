#include "BodyEmitter.h"

#include "Operands.h"

using namespace llvm;

namespace gpucc::ptx {

const Statement *BodyEmitter::emitAll(ArrayRef<Statement> Statements) {
  const Statement *Failed = findLabels(Statements);
  for (const Statement &Next : Statements) {
    if (!Problem.empty())
      break;
    emit(Next);
    Failed = Problem.empty() ? nullptr : &Next;
  }
  // After a failure, these labels were never reached.
  for (auto [Label, Block] : Blocks)
    if (Block->empty() && Block != Current)
      BranchInst::Create(After, Block);
  return Failed;
}

Operation &BodyEmitter::build(const Statement &Source) {
  Builder.emplace(Source, Current, Problem);
  Builder->SetCurrentDebugLocation(Place);
  Builder->Volatile = Volatile;
  return *Builder;
}

BasicBlock *BodyEmitter::createBlock() {
  return BasicBlock::Create(After->getContext(), "ptx", After->getParent(),
                            After);
}

void BodyEmitter::continueIn(BasicBlock *Next) {
  build().CreateBr(Next);
  Next->moveAfter(Current);
  Current = Next;
}

void BodyEmitter::jumpTo(BasicBlock *Target) {
  build().CreateBr(Target);
  Current = createBlock();
}

void BodyEmitter::note(Error Failure) {
  if (Failure)
    Problem = toString(std::move(Failure));
}

void BodyEmitter::track(const Statement &Next) {
  if (Next.Kind == Statement::OpenScope)
    OpenScopes.push_back(&Next);
  else if (Next.Kind == Statement::CloseScope && OpenScopes.size() > 1)
    OpenScopes.pop_back();
}

const Statement *BodyEmitter::findLabels(ArrayRef<Statement> Statements) {
  for (const Statement &Next : Statements) {
    track(Next);
    if (Next.Kind == Statement::Instruction || Next.Name.empty())
      continue;
    if (!Labelled.try_emplace({OpenScopes.back(), Next.Name}, &Next).second) {
      Problem = ("the label '" + Next.Name + "' is defined twice").str();
      return &Next;
    }
    if (Next.Kind == Statement::Label)
      Blocks[&Next] = createBlock();
  }
  OpenScopes.resize(1);
  return nullptr;
}

const Statement *BodyEmitter::findLabelled(StringRef Name,
                                           Statement::KindType Kind) const {
  for (const Statement *Open : reverse(OpenScopes))
    if (auto Found = Labelled.find({Open, Name}); Found != Labelled.end())
      return Found->second->Kind == Kind ? Found->second : nullptr;
  return nullptr;
}

BasicBlock *BodyEmitter::findTarget(Operation &Op, const Operand &Label) {
  const Statement *Found = findLabelled(Label.Name, Statement::Label);
  return Found ? Blocks.at(Found) : findDistantLabel(Op, Label.Name);
}

void BodyEmitter::emitTableBranch(Operation &Op) {
  const StringRef Name = Op.Source.Operands[1].Name;
  const Statement *Table = findLabelled(Name, Statement::Targets);
  if (!Table)
    return Op.fail("'" + Name + "' is not a list of .branchtargets");
  SmallVector<BasicBlock *> Targets;
  for (const Operand &Label : Table->Operands) {
    const Statement *Found = findLabelled(Label.Name, Statement::Label);
    if (!Found)
      return Op.fail("'" + Label.Name + "' is not a label of this function");
    Targets.push_back(Blocks.at(Found));
  }
  Current = createBlock();
  SwitchInst *Choice = Op.CreateSwitch(Op.In[0], Current);
  for (auto [Index, Target] : enumerate(Targets))
    Choice->addCase(Op.getInt32(Index), Target);
  // An index past the end is undefined on a GPU.
  build()
      .primitive("trap", Type::getVoidTy(After->getContext()))
      ->setDoesNotReturn();
}

void BodyEmitter::emitUnguarded(const Statement &Instruction, const Form &Row) {
  Operation &Op = build(Instruction);
  readSources(Op, Scope, Row);
  if (!Problem.empty())
    return;
  if (Op.is("bra"))
    return jumpTo(findTarget(Op, Instruction.Operands[0]));
  if (Op.is("brx"))
    return emitTableBranch(Op);
  if (Op.is("call"))
    return emitCall(Op);
  if (Op.is("ret") || (Op.is("exit") && ExitReturns))
    return emitReturn(Op);
  Results Values = Row.Emit(Op);
  if (Problem.empty())
    writeDestinations(Op, Scope, Row, Values);
}

void BodyEmitter::emitInstruction(const Statement &Instruction) {
  const Form *&Row = KnownForms[spell(Instruction)];
  if (!Row) {
    Expected<const Form &> Found = findForm(Instruction, Architecture);
    if (!Found)
      return note(Found.takeError());
    Row = &*Found;
  }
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

void BodyEmitter::emit(const Statement &Next) {
  track(Next);
  locate(Next);
  switch (Next.Kind) {
  case Statement::OpenScope:
    return Scope.openScope();
  case Statement::CloseScope:
    return note(Scope.closeScope());
  case Statement::Declaration:
    for (const Variable &Each : Next.Variables)
      note(Scope.declare(Each));
    return;
  case Statement::Label:
    continueIn(Blocks.at(&Next));
    return noteLabel(Next.Name);
  case Statement::Instruction:
    return emitInstruction(Next);
  case Statement::Location:
  case Statement::Targets:
  case Statement::Prototype:
    return;
  }
}

} // namespace gpucc::ptx
