#include "ptx/ForeignCalls.h"

#include "DeviceModule.h"
#include "support/Calls.h"
#include "support/Diagnostics.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

#include <map>

using namespace llvm;

namespace gpucc::ptx {
namespace {

/// The host passes a structure of up to two words in registers.
constexpr uint64_t WordBytes = 8, MostBytesInRegisters = 2 * WordBytes;

bool isScalar(Type *Ty) {
  return Ty->isIntOrPtrTy() || Ty->isFloatingPointTy();
}

/// How one side passes a value or a part of one.
struct Piece {
  Type *Passed;
  /// What it points to, if it is byval.
  Type *Copied;
  bool IsSigned;

  Type *content() const { return Copied ? Copied : Passed; }
  /// Whether it is known to be all of a structure.
  bool isWhole() const { return content()->isAggregateType(); }
};

template <class FunctionOrCall>
SmallVector<Piece> piecesOf(const FunctionOrCall &Side) {
  const AttributeList Facts = Side.getAttributes();
  SmallVector<Piece> Pieces;
  for (auto [Index, Passed] : enumerate(Side.getFunctionType()->params()))
    Pieces.push_back({Passed, Facts.getParamByValType(Index),
                      Facts.hasParamAttr(Index, Attribute::SExt)});
  return Pieces;
}

class CallAdapter {
public:
  CallAdapter(CallInst &Call, Function &Callee)
      : Call(Call), Callee(Callee), DL(Call.getDataLayout()), B(&Call),
        Given(piecesOf(Call)), Wanted(piecesOf(Callee)) {}

  bool run() {
    // The call still names the old callee, whose attributes it would report.
    Type *Stored = Call.getAttributes().getParamStructRetType(0);
    Type *Expected = Stored ? Stored : Call.getType();
    Type *Produced = Callee.hasParamAttribute(0, Attribute::StructRet)
                         ? Callee.getParamStructRetType(0)
                         : Callee.getReturnType();
    if (Callee.isVarArg())
      return false;
    NextGiven = Stored != nullptr;
    if (Produced != Callee.getReturnType())
      Arguments.push_back(temporary(bytesOf(Produced) + bytesOf(Expected)));
    while (NextGiven < Given.size() && Arguments.size() < Wanted.size())
      if (!passNext())
        return false;
    if (NextGiven != Given.size() || Arguments.size() != Wanted.size())
      return false;

    CallInst *Made = B.CreateCall(&Callee, Arguments);
    Made->setAttributes(
        Callee.getAttributes().removeFnAttributes(B.getContext()));
    // Numba declares a pointer as the result of what returns nothing.
    if (Produced->isVoidTy() && !Call.use_empty())
      Call.replaceAllUsesWith(Constant::getNullValue(Call.getType()));
    else if (!Produced->isVoidTy() && !Expected->isVoidTy())
      deliver(*Made, Produced, Expected, Stored != nullptr);
    Call.eraseFromParent();
    return true;
  }

private:
  uint64_t bytesOf(Type *Ty) const {
    return Ty->isVoidTy() ? 0 : DL.getTypeAllocSize(Ty).getFixedValue();
  }

  Value *temporary(uint64_t Bytes) {
    BasicBlock &Entry = Call.getFunction()->getEntryBlock();
    AllocaInst *Memory = IRBuilder<>(&Entry, Entry.begin())
                             .CreateAlloca(ArrayType::get(
                                 B.getInt8Ty(), Bytes + MostBytesInRegisters));
    Memory->setAlignment(Align(MostBytesInRegisters));
    return Memory;
  }

  Value *convert(Value *Scalar, Type *To, bool IsSigned) {
    auto AsInteger = [&](Type *Ty) {
      return B.getIntNTy(DL.getTypeSizeInBits(Ty));
    };
    if (Scalar->getType() == To)
      return Scalar;
    Value *Bits =
        B.CreateBitOrPointerCast(Scalar, AsInteger(Scalar->getType()));
    return B.CreateBitOrPointerCast(
        B.CreateIntCast(Bits, AsInteger(To), IsSigned), To);
  }

  /// Passes one value of the source, which is several pieces on at most one
  /// side.
  bool passNext() {
    const Piece &From = Given[NextGiven], &To = Wanted[Arguments.size()];
    if (isScalar(From.content()) && isScalar(To.content()) && !From.Copied &&
        !To.Copied) {
      Arguments.push_back(
          convert(Call.getArgOperand(NextGiven++), To.Passed, From.IsSigned));
      return true;
    }
    const uint64_t Bytes =
        std::max(From.isWhole() ? bytesOf(From.content()) : 0,
                 To.isWhole() ? bytesOf(To.content()) : 0);
    Value *Memory = temporary(
        std::max({Bytes, bytesOf(From.content()), bytesOf(To.content())}));
    return gather(Memory, Bytes) && scatter(Memory, Bytes);
  }

  /// AArch64 passes a large structure as a plain pointer to a copy.
  static bool isIndirect(const Piece &Each, uint64_t Bytes) {
    return Each.Copied ||
           (Each.Passed->isPointerTy() && Bytes > MostBytesInRegisters);
  }

  bool gather(Value *Memory, uint64_t Bytes) {
    for (uint64_t Offset = 0; NextGiven < Given.size();) {
      const Piece &From = Given[NextGiven];
      Value *Passed = Call.getArgOperand(NextGiven++);
      if (Offset == 0 && isIndirect(From, Bytes)) {
        B.CreateMemCpy(Memory, {}, Passed, {},
                       From.Copied ? bytesOf(From.Copied) : Bytes);
        return true;
      }
      B.CreateAlignedStore(Passed, B.CreatePtrAdd(Memory, B.getInt64(Offset)),
                           Align(WordBytes));
      Offset += alignTo(bytesOf(From.Passed), WordBytes);
      if (Offset >= Bytes || From.isWhole())
        return true;
    }
    return false;
  }

  bool scatter(Value *Memory, uint64_t Bytes) {
    for (uint64_t Offset = 0; Arguments.size() < Wanted.size();) {
      const Piece &To = Wanted[Arguments.size()];
      if (Offset == 0 && isIndirect(To, Bytes)) {
        Arguments.push_back(Memory);
        return true;
      }
      Arguments.push_back(B.CreateAlignedLoad(
          To.Passed, B.CreatePtrAdd(Memory, B.getInt64(Offset)),
          Align(WordBytes)));
      Offset += alignTo(bytesOf(To.Passed), WordBytes);
      if (Offset >= Bytes || To.isWhole())
        return true;
    }
    return false;
  }

  void deliver(CallInst &Made, Type *Produced, Type *Expected, bool IsStored) {
    const bool WasReturned = Produced == Made.getType();
    if (WasReturned && !IsStored && isScalar(Produced) && isScalar(Expected))
      return Call.replaceAllUsesWith(
          convert(&Made, Expected, Callee.hasRetAttribute(Attribute::SExt)));
    Value *Memory = WasReturned
                        ? temporary(bytesOf(Produced) + bytesOf(Expected))
                        : Arguments[0];
    if (WasReturned)
      B.CreateAlignedStore(&Made, Memory, Align(WordBytes));
    if (IsStored)
      B.CreateMemCpy(Call.getArgOperand(0), {}, Memory, {}, bytesOf(Expected));
    else
      Call.replaceAllUsesWith(
          B.CreateAlignedLoad(Expected, Memory, Align(WordBytes)));
  }

  CallInst &Call;
  Function &Callee;
  const DataLayout &DL;
  IRBuilder<> B;
  const SmallVector<Piece> Given, Wanted;
  size_t NextGiven = 0;
  SmallVector<Value *> Arguments;
};

bool passAlike(const CallInst &Call, const Function &Callee) {
  auto Agree = [&](unsigned Index, Attribute::AttrKind Kind) {
    return Call.getAttributes().getParamAttr(Index, Kind) ==
           Callee.getAttributes().getParamAttr(Index, Kind);
  };
  return Call.getFunctionType() == Callee.getFunctionType() &&
         all_of(seq<unsigned>(Callee.arg_size()), [&](unsigned Index) {
           return Agree(Index, Attribute::ByVal) &&
                  Agree(Index, Attribute::StructRet);
         });
}

/// Empty if it is one of the foreign ones, but unknown.
StringRef languageOf(const Function &F) {
  return F.hasFnAttribute(ForeignAttribute)
             ? F.getFnAttribute(ForeignAttribute).getValueAsString()
             : "c++";
}

/// Stands in for the indirect calls of one signature, and takes their pointer
/// as a further argument.
class Dispatcher {
public:
  explicit Dispatcher(CallInst &Model)
      : Signature(Model.getFunctionType()),
        Facts(Model.getAttributes().removeFnAttributes(Model.getContext())),
        B(Model.getContext()) {
    SmallVector<Type *> Parameters(Signature->params());
    Parameters.push_back(B.getPtrTy());
    Made = Function::Create(
        FunctionType::get(Signature->getReturnType(), Parameters, false),
        Function::InternalLinkage, "foreign_call", Model.getModule());
    Made->setAttributes(Facts);
    // A later link may bring more targets.
    if (const Function &Caller = *Model.getFunction();
        Caller.hasFnAttribute(ForeignAttribute))
      Made->addFnAttr(Caller.getFnAttribute(ForeignAttribute));
  }

  Function *define(ArrayRef<Function *> Targets) {
    B.SetInsertPoint(newBlock());
    for (Function *Target : Targets) {
      BasicBlock *Equal = newBlock(), *Other = newBlock();
      B.CreateCondBr(B.CreateICmpEQ(pointer(), Target), Equal, Other);
      B.SetInsertPoint(Equal);
      if (CallInst &Call = forward(); !CallAdapter(Call, *Target).run())
        failInstead(Call, *Target);
      B.SetInsertPoint(Other);
    }
    forward();
    return Made;
  }

private:
  BasicBlock *newBlock() {
    return BasicBlock::Create(B.getContext(), "", Made);
  }
  Value *pointer() const { return Made->getArg(Signature->getNumParams()); }

  CallInst &forward() {
    SmallVector<Value *> Arguments(make_pointer_range(Made->args()));
    Arguments.pop_back();
    CallInst *Call = B.CreateCall(Signature, pointer(), Arguments);
    Call->setAttributes(Facts);
    B.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
    return *Call;
  }

  void failInstead(CallInst &Call, const Function &Target) {
    B.SetInsertPoint(&Call);
    Value *Arguments[] = {
        B.CreateGlobalString("a call through a pointer matches the parameters "
                             "and the result of its target"),
        B.CreateGlobalString(Made->getParent()->getSourceFileName()),
        B.getInt32(0),
        B.CreateGlobalString(
            demangle(Target.getName().rsplit(DeviceSuffix).first))};
    callByName(B, "__assert_fail", B.getVoidTy(), Arguments);
    Call.replaceAllUsesWith(PoisonValue::get(Call.getType()));
    Call.eraseFromParent();
  }

  FunctionType *Signature;
  AttributeList Facts;
  IRBuilder<> B;
  Function *Made;
};

void adaptIndirectCalls(Module &Linked) {
  if (all_of(Linked, [](const Function &F) { return languageOf(F) == "c++"; }))
    return;
  SmallVector<Function *> Taken;
  SmallVector<CallInst *> Calls;
  for (Function &F : Linked) {
    if (F.hasAddressTaken())
      Taken.push_back(&F);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->isIndirectCall() &&
          !Call->getFunctionType()->isVarArg())
        Calls.push_back(Call);
  }
  std::map<std::tuple<FunctionType *, void *, StringRef>, Function *> Made;
  for (CallInst *Call : Calls) {
    const StringRef Language = languageOf(*Call->getFunction());
    auto [Entry, IsNew] =
        Made.try_emplace({Call->getFunctionType(),
                          Call->getAttributes().getRawPointer(), Language});
    if (IsNew) {
      const SmallVector<Function *> Targets =
          filter_to_vector(Taken, [&](const Function *F) {
            return (Language.empty() || languageOf(*F) != Language) &&
                   !passAlike(*Call, *F);
          });
      if (!Targets.empty())
        Entry->second = Dispatcher(*Call).define(Targets);
    }
    if (!Entry->second)
      continue;
    SmallVector<Value *> Arguments(Call->args());
    Arguments.push_back(Call->getCalledOperand());
    CallInst *Instead = IRBuilder<>(Call).CreateCall(Entry->second, Arguments);
    Instead->setAttributes(Call->getAttributes());
    Call->replaceAllUsesWith(Instead);
    Call->eraseFromParent();
  }
}

} // namespace

void adaptCall(CallInst &Call, Function &Callee) {
  if (!CallAdapter(Call, Callee).run())
    reportError(Call, "this call does not match the parameters and the result "
                      "of '" +
                          demangle(Callee.getName()) + "'");
}

void adaptForeignCalls(Module &Linked) {
  for (Function &Callee : Linked) {
    if (Callee.isDeclaration())
      continue;
    for (Use &U : make_early_inc_range(Callee.uses()))
      if (auto *Call = dyn_cast<CallInst>(U.getUser());
          Call && Call->isCallee(&U) &&
          (Callee.hasFnAttribute(ForeignAttribute) ||
           Call->getFunction()->hasFnAttribute(ForeignAttribute)) &&
          !passAlike(*Call, Callee))
        adaptCall(*Call, Callee);
  }
  adaptIndirectCalls(Linked);
}

} // namespace gpucc::ptx
