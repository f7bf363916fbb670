// The device's memory is the host's own, so a copy by assignment needs only the
// wait that cudaMemcpy would make. Then sections, expressions, conversions and
// intrinsics such as SUM all work as in any Fortran:
//
//   a = 2 * b_d(::2)      call __gpuccf_await; a = 2 * b_d(::2)
#include "Steps.h"

using namespace mlir;

namespace gpucc::fortran {
namespace {

/// The functions of flang's runtime that leave an array's elements alone.
constexpr llvm::StringLiteral Inquiries[] = {
    "Allocatable",  "ClassIs", "ExtendsTypeOf", "IsAssumedSize",
    "IsContiguous", "Lbound",  "PointerIs",     "PointerSet",
    "SameTypeAs",   "Shape",   "Size",          "Ubound"};

Value unconverted(Value V) {
  while (auto Convert = V.getDefiningOp<fir::ConvertOp>())
    V = Convert.getValue();
  return V;
}

/// Kernels get copies of these, so a change cannot disturb one that is queued.
bool isLocalDescriptor(Value Address) {
  auto Declare = unconverted(Address).getDefiningOp<hlfir::DeclareOp>();
  return Declare && Declare.getMemref().getDefiningOp<cuf::AllocOp>() &&
         holdsDescriptor(Declare.getMemref());
}

SmallVector<Value> accessedByCall(fir::CallOp Call) {
  StringRef Name = calleeOf(Call);
  SmallVector<Value> Accessed(Call.getArgs());
  if (Name.consume_front("_FortranA")) {
    if (any_of(Inquiries,
               [&](StringRef Each) { return Name.starts_with(Each); }) ||
        (Name.starts_with("Pointer") && isLocalDescriptor(Accessed.front())))
      return {};
    return Accessed;
  }
  // The libraries read a scalar such as alpha at once, wherever it lies.
  if (!Name.starts_with("cublas") && !Name.starts_with("cusparse"))
    return {};
  llvm::erase_if(Accessed, [](Value Each) {
    return isa<fir::SequenceType>(fir::unwrapRefType(Each.getType()));
  });
  return Accessed;
}

/// The operands whose data the operation reads or writes.
SmallVector<Value> accessedBy(Operation *Op) {
  if (auto Load = dyn_cast<fir::LoadOp>(Op))
    return holdsDescriptor(Load.getMemref())
               ? SmallVector<Value>()
               : SmallVector<Value>{Load.getMemref()};
  if (auto Store = dyn_cast<fir::StoreOp>(Op))
    return isLocalDescriptor(Store.getMemref())
               ? SmallVector<Value>()
               : SmallVector<Value>{Store.getMemref()};
  if (auto Call = dyn_cast<fir::CallOp>(Op))
    return accessedByCall(Call);
  if (isa<fir::CopyOp>(Op) ||
      (isa<hlfir::hlfirDialect>(Op->getDialect()) &&
       !isa<hlfir::DeclareOp, hlfir::DesignateOp, hlfir::ParentComponentOp,
            hlfir::GetLengthOp, hlfir::CopyInOp, hlfir::CopyOutOp>(Op)))
    return Op->getOperands();
  return {};
}

/// Managed data is the program's to wait for, unless it is copied in bulk or
/// its descriptor changes.
bool mustWait(Operation *Op, Value Accessed, const SourceFacts &Facts) {
  const Memory Where = residenceOf(Accessed, Facts);
  const Type Held = fir::unwrapRefType(Accessed.getType());
  return Where == Memory::Device ||
         (Where == Memory::Managed && !fir::isa_trivial(Held) &&
          !isa<fir::CharacterType>(Held) && !isa<fir::LoadOp>(Op));
}

/// One wait serves a whole array expression, WHERE or FORALL.
Operation *wholeOperationOf(Operation *Op) {
  Operation *Whole = Op;
  for (; Op; Op = Op->getParentOp())
    if (isa<hlfir::hlfirDialect>(Op->getDialect()))
      Whole = Op;
  return Whole;
}

/// An assignment may allocate its variable.
void chooseAllocator(hlfir::AssignOp Assign, const SourceFacts &Facts) {
  const Memory Where = residenceOf(Assign.getLhs(), Facts);
  if (!Assign.getRealloc() || Where == Memory::Host ||
      (Where == Memory::Managed &&
       Assign.getLhs().getDefiningOp<hlfir::DesignateOp>()))
    return;
  Emitter B(Assign);
  B.call("__gpuccf_choose_allocator",
         {B.address(Assign.getLhs()), B.int32(Where)});
}

/// flang would pass a packed copy, which lies in the host's memory.
void refuseCopy(hlfir::CopyInOp Copy, const SourceFacts &Facts) {
  if (residenceOf(Copy.getVar(), Facts) != Memory::Device)
    return;
  Emitter B(Copy);
  B.callWithPlace("__gpuccf_require_contiguous",
                  {B.text(nameOf(Copy.getVar())), B.descriptor(Copy.getVar())});
}

} // namespace

void awaitDeviceAccesses(func::FuncOp Host, const SourceFacts &Facts) {
  llvm::SetVector<Operation *> Waiting;
  Host.walk([&](Operation *Op) {
    if (Op->getParentOfType<cuf::KernelOp>())
      return;
    if (auto Assign = dyn_cast<hlfir::AssignOp>(Op))
      chooseAllocator(Assign, Facts);
    else if (auto Copy = dyn_cast<hlfir::CopyInOp>(Op))
      refuseCopy(Copy, Facts);
    if (any_of(accessedBy(Op),
               [&](Value Each) { return mustWait(Op, Each, Facts); }))
      Waiting.insert(wholeOperationOf(Op));
  });
  for (Operation *Op : Waiting)
    Emitter(Op).awaitDevice();
}

} // namespace gpucc::fortran
