#include "Operation.h"

#include "lowering/Services.h"
#include "support/Calls.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc::ptx {

Operation::Operation(const Statement &Source, BasicBlock *Block,
                     std::string &Problem)
    : IRBuilder(Block), Source(Source), Device(*Block->getModule()),
      Problem(Problem) {
  for (StringRef Modifier : Source.Modifiers)
    if (const ValueType *Type = findType(Modifier))
      Types.push_back(Type);
}

unsigned Operation::vectorLength() const {
  return choose<unsigned>(
      {{"v2", 2}, {"v4", 4}, {"v8", 8}, {"x2", 2}, {"x4", 4}}, 1);
}

Type *Operation::typeOf(const ValueType &Type) {
  if (Type.Name == "f32")
    return getFloatTy();
  return Type.Name == "f64" ? getDoubleTy() : getIntNTy(Type.Bits);
}

void Operation::fail(const Twine &Message) {
  if (Problem.empty())
    Problem = (Message + " in '" + spell(Source) + "'").str();
}

bool Operation::checkVectorSize() {
  const bool Fits = vectorLength() * type().Bits <= 128;
  if (!Fits)
    fail("a vector holds at most 128 bits");
  return Fits;
}

CallInst *Operation::primitive(StringRef Name, Type *Result,
                               ArrayRef<Value *> Arguments) {
  CallInst *Call = callByName(*this, "__gpucc_" + Name, Result, Arguments);
  for (auto [Index, Parameter] : enumerate(Call->getFunctionType()->params()))
    if (Parameter->isIntegerTy(8) || Parameter->isIntegerTy(16))
      Call->addParamAttr(Index, Attribute::ZExt);
  return Call;
}

Results Operation::service(StringRef Name, ArrayRef<Value *> Arguments) {
  return callService(*this, Name, getVoidTy(), Arguments);
}

Value *Operation::library(const Twine &Name, Type *Result,
                          ArrayRef<Value *> Arguments) {
  return primitive(("lib_" + Name).str(), Result, Arguments);
}

Constant *Operation::number(Value *Like, int64_t Value) {
  Type *Ty = Like->getType();
  if (Ty->isFloatingPointTy())
    return ConstantFP::get(Ty, Value);
  return getInt(APInt(64, Value).sextOrTrunc(Ty->getIntegerBitWidth()));
}

Value *Operation::resize(Value *Value, unsigned Bits, bool Signed) {
  unsigned Width = Device.getDataLayout().getTypeSizeInBits(Value->getType());
  return CreateIntCast(CreateBitOrPointerCast(Value, getIntNTy(Width)),
                       getIntNTy(Bits), Signed);
}

Value *Operation::reinterpret(Value *Value, Type *To, bool Signed) {
  if (Value->getType() == To)
    return Value;
  unsigned Bits = Device.getDataLayout().getTypeSizeInBits(To);
  return CreateBitOrPointerCast(resize(Value, Bits, Signed), To);
}

Value *Operation::pack(ArrayRef<Value *> Parts) {
  unsigned PartBits = Parts[0]->getType()->getPrimitiveSizeInBits();
  unsigned Bits = PartBits * Parts.size();
  Value *Whole = resize(Parts[0], Bits);
  for (unsigned I = 1; I < Parts.size(); ++I)
    Whole = CreateOr(Whole, CreateShl(resize(Parts[I], Bits), I * PartBits));
  return Whole;
}

Results Operation::unpack(Value *Whole, unsigned Count) {
  if (Count == 1)
    return Whole;
  unsigned PartBits = Whole->getType()->getIntegerBitWidth() / Count;
  Results Parts;
  for (unsigned I = 0; I < Count; ++I)
    Parts.push_back(resize(CreateLShr(Whole, I * PartBits), PartBits));
  return Parts;
}

Value *Operation::minimum(Value *A, Value *B, bool Signed) {
  return CreateBinaryIntrinsic(Signed ? Intrinsic::smin : Intrinsic::umin, A,
                               B);
}

Value *Operation::maximum(Value *A, Value *B, bool Signed) {
  return CreateBinaryIntrinsic(Signed ? Intrinsic::smax : Intrinsic::umax, A,
                               B);
}

Value *Operation::saturate(Value *Value, bool FromSigned, unsigned Bits,
                           bool ToSigned) {
  if (FromSigned)
    Value = maximum(Value, number(Value, ToSigned ? minIntN(Bits) : 0), true);
  return minimum(Value, number(Value, maxUIntN(Bits - ToSigned)),
                 FromSigned && ToSigned);
}

Value *Operation::sharedPointer(Value *Offset) {
  return CreatePtrAdd(primitive("shared_base", getPtrTy()),
                      resize(resize(Offset, 32), 64, true));
}

Value *Operation::sharedOffset(Value *Pointer) {
  return CreateSub(resize(Pointer, 64),
                   resize(primitive("shared_base", getPtrTy()), 64));
}

CmpInst::Predicate integerOrder(const Operation &Op, bool Signed) {
  using enum CmpInst::Predicate;
  auto Order = Op.choose<CmpInst::Predicate>({{"eq", ICMP_EQ},
                                              {"ne", ICMP_NE},
                                              {"lt", ICMP_ULT},
                                              {"lo", ICMP_ULT},
                                              {"le", ICMP_ULE},
                                              {"ls", ICMP_ULE},
                                              {"gt", ICMP_UGT},
                                              {"hi", ICMP_UGT}},
                                             ICMP_UGE);
  return Signed ? ICmpInst::getSignedPredicate(Order) : Order;
}

} // namespace gpucc::ptx
