//   define ptx_kernel void @scale(ptr %data, float %factor)
// becomes
//   define void @scale.kernel(ptr %arguments)
// which starts by loading both.
#include "nvvm/Steps.h"

#include "ptx/ForeignModule.h"
#include "support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace gpucc::nvvm {
namespace {

/// LLVM's reader has turned the annotations into attributes such as "16,16".
std::optional<ptx::Extents> extentsIn(const Function &Kernel, StringRef Name) {
  if (!Kernel.hasFnAttribute(Name))
    return std::nullopt;
  ptx::Extents Shape = {1, 1, 1};
  StringRef Rest = Kernel.getFnAttribute(Name).getValueAsString();
  for (unsigned &Extent : Shape) {
    const auto [First, Others] = Rest.split(',');
    if (!First.empty() && (!to_integer(First, Extent, 10) || Extent == 0))
      return std::nullopt;
    Rest = Others;
  }
  return Shape;
}

Type *storedType(const Argument &Parameter) {
  return Parameter.hasByValAttr() ? Parameter.getParamByValType()
                                  : Parameter.getType();
}

Align alignmentOf(const Argument &Parameter) {
  const MaybeAlign Given = Parameter.hasByValAttr()
                               ? Parameter.getParamAlign()
                               : Parameter.getParamStackAlign();
  return std::max(Given.valueOrOne(),
                  Parameter.getParent()->getDataLayout().getABITypeAlign(
                      storedType(Parameter)));
}

Value *readParameter(IRBuilderBase &B, const Argument &Parameter,
                     Value *Address, uint64_t Bytes) {
  const Align Alignment = alignmentOf(Parameter);
  if (Parameter.getType()->isIntegerTy(1))
    return B.CreateIsNotNull(B.CreateLoad(B.getInt8Ty(), Address));
  if (!Parameter.hasByValAttr())
    return B.CreateAlignedLoad(Parameter.getType(), Address, Alignment);
  if (Parameter.hasAttribute("nvvm.grid_constant"))
    return Address;
  AllocaInst *Copy = B.CreateAlloca(storedType(Parameter));
  Copy->setAlignment(Alignment);
  B.CreateMemCpy(Copy, Alignment, Address, Alignment, Bytes);
  return Copy;
}

void convertKernel(Function &Original) {
  Module &M = *Original.getParent();
  const std::string Name = Original.getName().str();
  if (Original.isVarArg() || !Original.getReturnType()->isVoidTy())
    return reportError(Original, "the kernel '" + Name +
                                     "' must return nothing, and have a fixed "
                                     "number of parameters");
  if (!Original.isDeclaration()) {
    ptx::ArgumentLayout Layout;
    for (const Argument &Parameter : Original.args())
      Layout.add(M.getDataLayout().getTypeAllocSize(storedType(Parameter)),
                 alignmentOf(Parameter));
    Function *Kernel =
        ptx::createKernel(M, Name, Original.isWeakForLinker(), Layout,
                          {extentsIn(Original, "nvvm.maxntid"),
                           extentsIn(Original, "nvvm.reqntid"),
                           extentsIn(Original, "nvvm.cluster_dim")});
    Kernel->splice(Kernel->begin(), &Original);
    Kernel->setSubprogram(Original.getSubprogram());
    IRBuilder<> B(&Kernel->getEntryBlock().front());
    for (auto [Parameter, Offset, Bytes] :
         zip(Original.args(), Layout.Offsets, Layout.Sizes))
      Parameter.replaceAllUsesWith(readParameter(
          B, Parameter,
          B.CreateInBoundsPtrAdd(Kernel->getArg(0), B.getInt64(Offset)),
          Bytes));
  }
  for (Use &U : Original.uses())
    if (auto *Call = dyn_cast<CallInst>(U.getUser());
        Call && Call->isCallee(&U))
      reportError(*Call, "the kernel '" + Name + "' cannot be called");
  Original.setName("");
  Original.replaceAllUsesWith(ptx::createKernelHandle(M, Name));
  Original.eraseFromParent();
}

} // namespace

void convertKernels(Module &M) {
  for (Function &F : make_early_inc_range(M))
    if (F.getCallingConv() == CallingConv::PTX_Kernel)
      convertKernel(F);
}

} // namespace gpucc::nvvm
