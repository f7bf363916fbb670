// Registers hold bits. An operand that is wider or narrower than the
// instruction's type is truncated or extended, as PTX does for ld, st and cvt.
#include "Operands.h"

#include "SpecialRegisters.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

char letterOf(StringRef Word) { return Word.ltrim('=')[0]; }

/// Which of the instruction's types an operand letter stands for, if any.
const ValueType *namedType(const Operation &Op, char Letter) {
  if (Letter == 'W' || Letter == 'P')
    Letter = 'T';
  return Letter >= 'T' && Letter <= 'V' ? &Op.type(Letter - 'T') : nullptr;
}

Type *typeOfLetter(Operation &Op, char Letter) {
  if (const ValueType *Named = namedType(Op, Letter))
    return Letter == 'W' ? Op.getIntNTy(2 * Named->Bits) : Op.typeOf(*Named);
  return Op.getIntNTy(Letter == 'p' ? 1 : Letter == 'l' ? 64 : 32);
}

Value *readLiteral(Operation &Op, const Operand &Literal, Type *Ty) {
  // Their bits would stand for another number.
  if (Literal.Kind == Operand::Integer && Literal.Bits != 0 &&
      Ty->isFloatingPointTy())
    Op.fail("expected a floating-point constant, not an integer");
  else if (Literal.Kind != Operand::Integer && Ty->getScalarSizeInBits() < 32)
    Op.fail("a floating-point constant needs an operand of 32 or 64 bits");
  if (Literal.Kind == Operand::Integer)
    return Ty->isIntegerTy(1) ? Op.getInt1(Literal.Bits != 0)
                              : Op.reinterpret(Op.getInt64(Literal.Bits), Ty);
  Value *Number = Op.reinterpret(
      Op.getInt64(Literal.Bits),
      Literal.Kind == Operand::Single ? Op.getFloatTy() : Op.getDoubleTy());
  Type *Precision =
      Ty->getPrimitiveSizeInBits() == 64 ? Op.getDoubleTy() : Op.getFloatTy();
  return Op.reinterpret(Op.CreateFPCast(Number, Precision), Ty);
}

AllocaInst *findRegister(Operation &Op, Registers &Scope, const Operand &Symbol,
                         Type *Wanted) {
  AllocaInst *Variable = Scope.find(Symbol);
  if (!Variable)
    Op.fail("'" + Symbol.Name + "' is not a register that gpucc knows");
  else if (Wanted->isIntegerTy(1) &&
           !Variable->getAllocatedType()->isIntegerTy(1))
    Op.fail("'" + Symbol.Name + "' is not a predicate");
  return Variable;
}

Value *addressOf(Operation &Op, const Storage &Named, const Operand &Symbol) {
  if (Symbol.Negated || !Symbol.Selector.empty())
    Op.fail("'" + Symbol.Name + "' is not a register");
  return Symbol.Bits ? Op.CreatePtrAdd(Named.Address, Op.getInt64(Symbol.Bits))
                     : Named.Address;
}

/// What a variable's name means as a value: its address in its own space.
Value *readName(Operation &Op, const Storage &Named, const Operand &Symbol,
                Type *Ty) {
  Value *Address = addressOf(Op, Named, Symbol);
  if (Named.Where == Space::Shared)
    return Op.reinterpret(Op.sharedOffset(Address), Ty);
  if (!Ty->isPointerTy() && !Ty->isIntegerTy(64))
    Op.fail("the address of '" + Symbol.Name + "' needs 64 bits");
  return Op.reinterpret(Address, Ty);
}

/// A GPU would fault or refuse, and here the access would go unnoticed.
void checkAccess(Operation &Op, const Storage &Named, const Operand &Symbol) {
  if (!Op.is("ld") && !Op.is("st"))
    return;
  const uint64_t Bytes = Op.vectorLength() * Op.type().Bits / 8;
  if (Named.Where == Space::Parameter &&
      (Symbol.Bits > Named.Bytes || Bytes > Named.Bytes - Symbol.Bits))
    Op.fail("the access lies outside the parameter '" + Symbol.Name + "'");
  else if (Op.usesSharedSpace() && Named.Where != Space::Shared)
    Op.fail("'" + Symbol.Name + "' is not in shared memory");
}

Value *readAddress(Operation &Op, Registers &Scope, const Operand &Address,
                   bool Shared) {
  Operand Base = Address.Elements[0];
  if (const Storage *Named = Scope.findStorage(Base)) {
    checkAccess(Op, *Named, Base);
    return addressOf(Op, *Named, Base);
  }
  uint64_t Offset =
      Base.Kind == Operand::Symbol ? std::exchange(Base.Bits, 0) : 0;
  // A pointer that was never converted to a shared address works on GPUs too.
  AllocaInst *Variable = Scope.find(Base);
  bool IsPointer = Variable && Variable->getAllocatedType()->isPointerTy();
  if (!Shared && Variable && (Op.has("local") || Op.has("const")) &&
      Variable->getAllocatedType()->isIntegerTy(32))
    Op.fail("a 32-bit address in local or constant memory is not supported");
  Value *Pointer =
      Shared && !IsPointer
          ? Op.sharedPointer(readScalar(Op, Scope, Base, Op.getInt32Ty()))
          : readScalar(Op, Scope, Base, Op.getPtrTy());
  return Op.CreatePtrAdd(Pointer, Op.getInt64(Offset));
}

/// Returns how many values it added.
unsigned readBrackets(Operation &Op, Registers &Scope, const Operand &Brackets,
                      char Letter) {
  bool IsTexture = Letter == 't';
  if (Brackets.Kind != Operand::Address ||
      Brackets.Elements.size() != (IsTexture ? 2 : 1)) {
    Op.fail(IsTexture ? "expected [OBJECT, COORDINATES]"
                      : "expected [ADDRESS]");
    return 0;
  }
  if (!IsTexture) {
    Op.In.push_back(
        readAddress(Op, Scope, Brackets,
                    Letter == 's' || (Letter == 'a' && Op.usesSharedSpace())));
    return 1;
  }
  Op.In.push_back(readScalar(Op, Scope, Brackets.Elements[0], Op.getInt64Ty()));
  std::vector<Operand> Coordinates = Scope.spread(Brackets.Elements[1]);
  for (const Operand &Coordinate : Coordinates)
    Op.In.push_back(readScalar(Op, Scope, Coordinate, Op.getInt32Ty()));
  return 1 + Coordinates.size();
}

bool lengthFits(Operation &Op, StringRef Word, unsigned Length) {
  if (letterOf(Word) == 'P')
    return Length == 1 ||
           ((Length == 2 || Length == 4) && Op.type().Bits / Length >= 8);
  return Word.contains('*') ||
         Length == (Word.contains('#') ? Op.vectorLength() : 1);
}

unsigned readOperand(Operation &Op, Registers &Scope, StringRef Word,
                     const Operand &Given) {
  char Letter = letterOf(Word);
  if (StringRef("asgt").contains(Letter))
    return readBrackets(Op, Scope, Given, Letter);
  if (Letter == 'L' || Letter == 'C')
    return 0;
  std::vector<Operand> Members = Scope.spread(Given);
  unsigned Length = Members.size();
  if (!lengthFits(Op, Word, Length)) {
    Op.fail("a list of " + Twine(Length) + " values does not fit");
    return 0;
  }
  if (Word.starts_with("=") && !Word.contains('+'))
    return Length;
  bool Packs = Letter == 'P' && Length > 1;
  Type *Ty =
      Packs ? Op.getIntNTy(Op.type().Bits / Length) : typeOfLetter(Op, Letter);
  SmallVector<Value *> Values;
  for (const Operand &Member : Members)
    Values.push_back(readScalar(Op, Scope, Member, Ty));
  if (Packs)
    Values = {Op.pack(Values)};
  append_range(Op.In, Values);
  return Values.size();
}

} // namespace

Value *readScalar(Operation &Op, Registers &Scope, const Operand &Scalar,
                  Type *Type) {
  if (Scalar.Kind == Operand::List || Scalar.Kind == Operand::Address) {
    Op.fail("expected a register or a number");
    return Constant::getNullValue(Type);
  }
  if (Scalar.Kind != Operand::Symbol)
    return readLiteral(Op, Scalar, Type);

  if (const Storage *Named = Scope.findStorage(Scalar))
    return readName(Op, *Named, Scalar, Type);
  Value *Held = readSpecialRegister(Op, Scalar);
  if (!Held) {
    AllocaInst *Variable = findRegister(Op, Scope, Scalar, Type);
    if (!Variable)
      return Constant::getNullValue(Type);
    Held = Op.CreateLoad(Variable->getAllocatedType(), Variable);
  }
  if (Scalar.Bits)
    Held = Op.CreateAdd(Op.resize(Held, 64), Op.getInt64(Scalar.Bits));
  if (Scalar.Negated && Held->getType()->isIntegerTy(1))
    Held = Op.CreateNot(Held);
  // vmad applies the signs itself, after it has selected parts.
  else if (Scalar.Negated && !Op.is("vmad"))
    Op.fail("'" + Scalar.Name + "' cannot be negated");
  return Op.reinterpret(Held, Type);
}

void writeScalar(Operation &Op, Registers &Scope, const Operand &Destination,
                 Value *Result, bool Signed) {
  if (Destination.Kind != Operand::Symbol)
    return Op.fail("the destination is not a register");
  if (Destination.Name == "_")
    return;
  if (AllocaInst *Variable =
          findRegister(Op, Scope, Destination, Result->getType()))
    Op.CreateStore(Op.reinterpret(Result, Variable->getAllocatedType(), Signed),
                   Variable);
}

void readSources(Operation &Op, Registers &Scope, const Form &Row) {
  SmallVector<StringRef> Words;
  SplitString(Row.Operands, Words);
  size_t Given = Op.Source.Operands.size();
  size_t Needed = Words.size() - Row.Operands.count('?');
  if (Given < Needed || Given > Words.size())
    return Op.fail("expected " + Twine(Given < Needed ? Needed : Words.size()) +
                   " operands but found " + Twine(Given));
  if (Op.Source.Predicate && !Row.Operands.contains("|p"))
    return Op.fail("there is no second destination");
  for (auto [Word, Operand] : zip(Words, Op.Source.Operands))
    Op.Lengths.push_back(readOperand(Op, Scope, Word, Operand));
}

void writeDestinations(Operation &Op, Registers &Scope, const Form &Row,
                       ArrayRef<Value *> Values) {
  if (!Row.Operands.starts_with("="))
    return;
  char Letter = letterOf(Row.Operands);
  std::vector<Operand> Members = Scope.spread(Op.Source.Operands[0]);
  Results Parts(Values);
  if (Letter == 'P')
    Parts = Op.unpack(Values[0], Members.size());
  const ValueType *Named = namedType(Op, Letter);
  for (auto [Member, Part] : zip(Members, Parts))
    writeScalar(Op, Scope, Member, Part, Named && Named->isSigned());
  if (Op.Source.Predicate)
    writeScalar(Op, Scope, *Op.Source.Predicate, Values.back(), false);
}

} // namespace gpucc::ptx
