#include "Registers.h"

#include "Variables.h"

using namespace llvm;

namespace gpucc::ptx {

void Registers::openScope() {
  Scopes.emplace_back();
  ScopeNumbers.push_back(ScopeCount++);
}

Error Registers::closeScope() {
  if (Scopes.size() == 1)
    return createStringError("'}' closes no scope of this function");
  Scopes.pop_back();
  ScopeNumbers.pop_back();
  return Error::success();
}

Value *Registers::allocate(const Variable &Declaration) {
  if (Declaration.Where != Space::Local &&
      Declaration.Where != Space::Parameter)
    return defineStaticVariable(*F.getParent(), Declaration);
  IRBuilder<> Entry(&F.getEntryBlock(), F.getEntryBlock().begin());
  AllocaInst *Memory =
      Entry.CreateAlloca(ArrayType::get(Entry.getInt8Ty(), Declaration.Bytes),
                         nullptr, Declaration.Name);
  Memory->setAlignment(Align(Declaration.Alignment));
  return Memory;
}

Error Registers::declare(const Variable &Declaration, Value *Address) {
  if (!Declaration.Addresses.empty())
    return createStringError("a variable that starts with an address must be "
                             "declared outside the function");
  // NAME<N> does not declare NAME itself, so the two may stand side by side.
  auto [Entry, IsNew] = Scopes.back().emplace(
      (Declaration.Name + (Declaration.Count ? "<" : "")).str(),
      Declared{
          Declaration.Type, Declaration.Components, Declaration.Count, {}, {}});
  if (!IsNew)
    return createStringError("'" + Declaration.Name + "' is declared twice");
  if (Declaration.Where != Space::Register)
    Entry->second.InMemory = {Address ? Address : allocate(Declaration),
                              Declaration.Bytes, Declaration.Where};
  return Error::success();
}

AllocaInst *Registers::createVariable(Type *Type) {
  IRBuilder<> Entry(&F.getEntryBlock(), F.getEntryBlock().begin());
  AllocaInst *Variable = Entry.CreateAlloca(Type);
  Entry.CreateStore(Constant::getNullValue(Type), Variable);
  return Variable;
}

ArrayRef<AllocaInst *> Registers::bindOperands(ArrayRef<Type *> Types) {
  Operands.clear();
  for (Type *Type : Types)
    Operands.push_back(createVariable(Type));
  return Operands;
}

std::pair<Registers::Declared *, uint64_t>
Registers::findDeclaration(StringRef Name) {
  StringRef Stem = Name.rtrim("0123456789");
  uint64_t Number = 0;
  bool Numbered = !Name.substr(Stem.size()).getAsInteger(10, Number);
  for (auto &Scope : reverse(Scopes)) {
    if (auto Plain = Scope.find(std::string_view(Name)); Plain != Scope.end())
      return {&Plain->second, 0};
    auto Range = Scope.find((Stem + "<").str());
    if (Numbered && Range != Scope.end() && Number < *Range->second.Count)
      return {&Range->second, Number};
  }
  return {nullptr, 0};
}

AllocaInst *Registers::find(const Operand &Symbol) {
  StringRef Digits = Symbol.Name;
  if (size_t Index = 0; Digits.consume_front("%") &&
                        !Digits.getAsInteger(10, Index) &&
                        Index < Operands.size())
    return Operands[Index];

  auto [Register, Number] = findDeclaration(Symbol.Name);
  if (!Register || Register->InMemory)
    return nullptr;
  size_t Component = Register->Components == 1 ? 0 : Symbol.component();
  if (Component >= Register->Components)
    return nullptr;
  AllocaInst *&Variable = Register->Variables[{Number, Component}];
  if (!Variable)
    Variable =
        createVariable(Type::getIntNTy(F.getContext(), Register->Type->Bits));
  return Variable;
}

const Storage *Registers::findStorage(const Operand &Symbol) {
  if (Symbol.Kind != Operand::Symbol)
    return nullptr;
  if (const Declared *Own = findDeclaration(Symbol.Name).first)
    return Own->InMemory ? &*Own->InMemory : nullptr;
  return OfModule && OfModule->contains(Symbol.Name)
             ? &OfModule->at(Symbol.Name)
             : nullptr;
}

std::vector<Operand> Registers::spread(const Operand &Whole) {
  if (Whole.Kind == Operand::List)
    return Whole.Elements;
  Declared *Register = findDeclaration(Whole.Name).first;
  if (!Register || Register->InMemory || Register->Components == 1 ||
      !Whole.Selector.empty())
    return {Whole};
  std::vector<Operand> Components(Register->Components, Whole);
  for (auto [Index, Component] : enumerate(Components))
    Component.Selector = Operand::ComponentNames.substr(Index, 1);
  return Components;
}

} // namespace gpucc::ptx
