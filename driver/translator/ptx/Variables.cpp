#include "Variables.h"

#include "DeviceModule.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc::ptx {

Constant *initialValueOf(LLVMContext &Context, const Variable &Declared,
                         ArrayRef<Constant *> Addresses) {
  SmallVector<Constant *> Parts;
  uint64_t Offset = 0;
  auto AppendBytesUpTo = [&](uint64_t End) {
    const StringRef Given = StringRef(Declared.InitialBytes).slice(Offset, End);
    if (!Given.empty())
      Parts.push_back(ConstantDataArray::getString(Context, Given, false));
    if (const uint64_t Zeros = End - Offset - Given.size())
      Parts.push_back(ConstantAggregateZero::get(
          ArrayType::get(Type::getInt8Ty(Context), Zeros)));
    Offset = End;
  };
  for (auto [Place, Address] : zip(Declared.Addresses, Addresses)) {
    AppendBytesUpTo(Place.Offset);
    Parts.push_back(Address);
    Offset += sizeof(uint64_t);
  }
  AppendBytesUpTo(Declared.Bytes);
  return Parts.size() == 1
             ? Parts[0]
             : ConstantStruct::getAnon(Context, Parts, /*Packed=*/true);
}

GlobalVariable *defineStaticVariable(Module &Device, const Variable &Declared) {
  Constant *Initial = initialValueOf(Device.getContext(), Declared, {});
  auto *Defined =
      new GlobalVariable(Device, Initial->getType(), /*isConstant=*/false,
                         GlobalValue::InternalLinkage, Initial, Declared.Name);
  Defined->setAlignment(Align(Declared.Alignment));
  if (Declared.Where == Space::Shared)
    Defined->addAttribute(attr::Space, Declared.Bytes == 0
                                           ? attr::DynamicSharedSpace
                                           : attr::SharedSpace);
  return Defined;
}

} // namespace gpucc::ptx
