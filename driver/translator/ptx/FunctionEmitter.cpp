#include "FunctionEmitter.h"

#include "BodyEmitter.h"
#include "Operands.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

bool returnsValue(const Signature &Declared) {
  return Declared.Results.size() == 1 && Declared.Results[0].isScalar();
}

/// The results that go through pointers.
ArrayRef<Variable> storedResults(const Signature &Declared) {
  return ArrayRef(Declared.Results).drop_front(returnsValue(Declared));
}

Type *scalarType(const Variable &Scalar, LLVMContext &Context) {
  return Type::getIntNTy(Context, Scalar.Type->Bits);
}

Type *bytesType(const Variable &Declared, LLVMContext &Context) {
  return ArrayType::get(Type::getInt8Ty(Context), Declared.Bytes);
}

Operand symbolFor(const Variable &Declared) {
  return {.Kind = Operand::Symbol, .Name = Declared.Name};
}

/// `call (RESULTS), CALLEE, (ARGUMENTS), PROTOTYPE;`, with parts left out.
struct CallParts {
  ArrayRef<Operand> Results, Arguments;
  const Operand *Callee = nullptr, *Prototype = nullptr;
  bool IsWellFormed;

  explicit CallParts(ArrayRef<Operand> Rest) {
    auto Take = [&](Operand::KindType Kind) {
      return !Rest.empty() && Rest[0].Kind == Kind ? &Rest.consume_front()
                                                   : nullptr;
    };
    if (const Operand *List = Take(Operand::List))
      Results = List->Elements;
    Callee = Take(Operand::Symbol);
    if (const Operand *List = Take(Operand::List))
      Arguments = List->Elements;
    Prototype = Take(Operand::Symbol);
    IsWellFormed = Callee && Rest.empty();
  }
};

class FunctionEmitter : BodyEmitter {
public:
  FunctionEmitter(Function &F, const FunctionSyntax &Source, Registers &Scope,
                  const ModuleScope &Outer, LineTable &Lines)
      : BodyEmitter(BasicBlock::Create(F.getContext(), "", &F), nullptr, Scope,
                    Outer.Architecture),
        F(F), Context(F.getContext()), Source(Source), Outer(Outer),
        Lines(Lines) {
    After = BasicBlock::Create(Context, "return", &F);
    Place = Lines.enter(F, Source);
    ExitReturns = Source.IsKernel;
    // Nothing in a module says which instructions were volatile asm.
    Volatile = true;
  }

  Error run(ArrayRef<uint64_t> Offsets) {
    if (Source.IsKernel)
      bindKernelParameters(Offsets);
    else
      bindParameters();
    const Statement *Failed = emitAll(Source.Body);
    if (Problem.empty()) {
      continueIn(After);
      returnResults();
    }
    if (Problem.empty())
      return Error::success();
    return make_error<TextError>(Failed ? Failed->Start : Source.Name.data(),
                                 Problem);
  }

private:
  void bindKernelParameters(ArrayRef<uint64_t> Offsets) {
    Operation &Op = build();
    for (auto [Parameter, Offset] :
         zip_equal(Source.Declared.Parameters, Offsets))
      note(Scope.declare(Parameter, Op.CreateInBoundsPtrAdd(
                                        F.getArg(0), Op.getInt64(Offset))));
  }

  void bindParameters() {
    Operation &Op = build();
    for (const Variable &Result : Source.Declared.Results)
      note(Scope.declare(Result));
    for (auto [Parameter, Given] : zip_equal(
             Source.Declared.Parameters,
             drop_begin(F.args(), storedResults(Source.Declared).size()))) {
      note(Scope.declare(Parameter, Parameter.isScalar() ? nullptr : &Given));
      if (Parameter.isScalar())
        write(Op, symbolFor(Parameter), Parameter, &Given);
    }
  }

  void returnResults() {
    Operation &Op = build();
    const Signature &Declared = Source.Declared;
    for (auto [Result, To] : zip(storedResults(Declared), F.args())) {
      Value *Held = read(Op, symbolFor(Result), Result);
      if (Result.isScalar())
        Op.CreateStore(Held, &To);
      else
        Op.CreateMemCpy(&To, Align(1), Held, Align(1), Result.Bytes);
    }
    Op.CreateRet(
        returnsValue(Declared)
            ? read(Op, symbolFor(Declared.Results[0]), Declared.Results[0])
            : nullptr);
  }

  /// The address of the .param variable that Actual names, or null for another
  /// operand that can stand for Formal.
  Value *findParameter(Operation &Op, const Operand &Actual,
                       const Variable &Formal) {
    const Storage *Named = Scope.findStorage(Actual);
    const bool IsParameter = Named && Named->Where == Space::Parameter;
    if (IsParameter ? Named->Bytes == Formal.Bytes : Formal.isScalar())
      return IsParameter ? Named->Address : nullptr;
    Op.fail("'" + Actual.Name + "' must be a .param variable of " +
            Twine(Formal.Bytes) + " bytes");
    return PoisonValue::get(Op.getPtrTy());
  }

  /// A scalar's value, or else the address.
  Value *read(Operation &Op, const Operand &Actual, const Variable &Formal) {
    Value *Address = findParameter(Op, Actual, Formal);
    if (!Formal.isScalar())
      return Address;
    Type *Ty = scalarType(Formal, Context);
    return Address ? Op.CreateAlignedLoad(Ty, Address, Align(1))
                   : readScalar(Op, Scope, Actual, Ty);
  }

  void write(Operation &Op, const Operand &Actual, const Variable &Formal,
             Value *Scalar) {
    if (Value *Address = findParameter(Op, Actual, Formal))
      Op.CreateAlignedStore(Scalar, Address, Align(1));
    else
      writeScalar(Op, Scope, Actual, Scalar, Formal.Type->isSigned());
  }

  const Signature *findSignature(Operation &Op, const CallParts &Call) {
    StringRef Name = (Call.Prototype ? Call.Prototype : Call.Callee)->Name;
    if (const Statement *Found = findLabelled(Name, Statement::Prototype))
      return &Found->Declared;
    if (const Statement *Found = findLabelled(Name, Statement::Targets))
      Name = Found->Operands[0].Name;
    const FunctionSyntax *Callee = Outer.Functions.lookup(Name);
    if (Callee && !Callee->IsKernel)
      return &Callee->Declared;
    Op.fail("'" + Name + "' is not " +
            (Call.Prototype ? "a .callprototype or a list of .calltargets"
                            : "a declared .func"));
    return nullptr;
  }

  void emitCall(Operation &Op) override {
    const CallParts Call(Op.Source.Operands);
    if (!Call.IsWellFormed)
      return Op.fail("expected (RESULTS), FUNCTION, (ARGUMENTS)");
    const Signature *Declared = findSignature(Op, Call);
    if (!Declared)
      return;
    if (Call.Arguments.size() != Declared->Parameters.size() ||
        Call.Results.size() != Declared->Results.size())
      return Op.fail("expected " + Twine(Declared->Results.size()) +
                     " results and " + Twine(Declared->Parameters.size()) +
                     " arguments");
    SmallVector<Value *> Arguments;
    for (auto [Formal, Actual] : zip(storedResults(*Declared), Call.Results))
      Arguments.push_back(
          Formal.isScalar() ? Scope.createVariable(scalarType(Formal, Context))
                            : findParameter(Op, Actual, Formal));
    for (auto [Formal, Actual] : zip(Declared->Parameters, Call.Arguments))
      Arguments.push_back(read(Op, Actual, Formal));
    CallInst *Made = Op.CreateCall(
        typeOf(*Declared, Context),
        readScalar(Op, Scope, *Call.Callee, Op.getPtrTy()), Arguments);
    Made->setAttributes(attributesOf(*Declared, Context));
    if (returnsValue(*Declared))
      return write(Op, Call.Results[0], Declared->Results[0], Made);
    for (auto [Formal, Actual, Address] :
         zip(Declared->Results, Call.Results, Arguments))
      if (Formal.isScalar())
        write(Op, Actual, Formal,
              Op.CreateLoad(scalarType(Formal, Context), Address));
  }

  void emitReturn(Operation &) override { jumpTo(After); }

  BasicBlock *findDistantLabel(Operation &Op, StringRef Name) override {
    Op.fail("'" + Name + "' is not a label of this function");
    return After;
  }

  void locate(const Statement &Next) override { Place = Lines.advance(Next); }

  Function &F;
  LLVMContext &Context;
  const FunctionSyntax &Source;
  const ModuleScope &Outer;
  LineTable &Lines;
};

} // namespace

FunctionType *typeOf(const Signature &Declared, LLVMContext &Context) {
  Type *Pointer = PointerType::getUnqual(Context);
  SmallVector<Type *> Parameters(storedResults(Declared).size(), Pointer);
  for (const Variable &Each : Declared.Parameters)
    Parameters.push_back(Each.isScalar() ? scalarType(Each, Context) : Pointer);
  return FunctionType::get(returnsValue(Declared)
                               ? scalarType(Declared.Results[0], Context)
                               : Type::getVoidTy(Context),
                           Parameters, /*isVarArg=*/false);
}

AttributeList attributesOf(const Signature &Declared, LLVMContext &Context) {
  const ArrayRef<Variable> Results = storedResults(Declared);
  SmallVector<AttributeSet> OfParameters(Results.size());
  if (Results.size() == 1)
    OfParameters[0] = AttributeSet::get(
        Context,
        AttrBuilder(Context).addStructRetAttr(bytesType(Results[0], Context)));
  for (const Variable &Each : Declared.Parameters) {
    AttrBuilder Facts(Context);
    if (!Each.isScalar())
      Facts.addByValAttr(bytesType(Each, Context))
          .addAlignmentAttr(std::min<uint64_t>(Each.Alignment, 256));
    OfParameters.push_back(AttributeSet::get(Context, Facts));
  }
  return AttributeList::get(Context, AttributeSet(), AttributeSet(),
                            OfParameters);
}

Error emitFunction(Function &F, const FunctionSyntax &Source,
                   ArrayRef<uint64_t> Offsets, const ModuleScope &Outer,
                   LineTable &Lines) {
  Registers Scope(F, &Outer.Named);
  return FunctionEmitter(F, Source, Scope, Outer, Lines).run(Offsets);
}

} // namespace gpucc::ptx
