#include "ptx/ForeignCalls.h"

#include "support/Diagnostics.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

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
}

} // namespace gpucc::ptx
