#include "Steps.h"

#include "flang/Optimizer/Builder/BoxValue.h"
#include "flang/Optimizer/Support/InternalNames.h"

using namespace mlir;

namespace gpucc::fortran {
namespace {

/// What the value is a part or another view of; null if it is neither.
Value viewedBy(Value V) {
  Operation *Op = V.getDefiningOp();
  if (auto Load = dyn_cast_if_present<fir::LoadOp>(Op))
    return isa<fir::BaseBoxType>(V.getType()) ? Load.getMemref() : nullptr;
  return isa_and_present<hlfir::DeclareOp, hlfir::DesignateOp,
                         hlfir::ParentComponentOp, hlfir::CopyInOp,
                         fir::EmboxOp, fir::ReboxOp, fir::BoxAddrOp,
                         fir::ConvertOp, fir::CoordinateOp>(Op) &&
                 fir::conformsWithPassByRef(V.getType())
             ? Op->getOperand(0)
             : nullptr;
}

std::string sourceName(StringRef Unique) {
  return fir::NameUniquer::deconstruct(Unique).second.name;
}

} // namespace

Emitter::Emitter(Operation *Before)
    : FirOpBuilder(Before, fir::getKindMapping(Before)),
      Here(Before->getLoc()) {}

Emitter Emitter::atEntryOf(func::FuncOp F) {
  Emitter B(F);
  B.setInsertionPointToStart(&F.front());
  return B;
}

Value Emitter::call(StringRef Name, ValueRange Arguments, Type Result) {
  func::FuncOp Callee = getNamedFunction(Name);
  if (!Callee)
    Callee = createFunction(
        Here, Name,
        getFunctionType(Arguments.getTypes(),
                        Result ? TypeRange(Result) : TypeRange()));
  auto Call = make<fir::CallOp>(Callee, Arguments);
  return Result ? Call.getResult(0) : nullptr;
}

Value Emitter::callWithPlace(StringRef Name, SmallVector<Value> Arguments,
                             Type Result) {
  Arguments.push_back(address(fir::factory::locationToFilename(*this, Here)));
  Arguments.push_back(
      fir::factory::locationToLineNo(*this, Here, getI32Type()));
  return call(Name, Arguments, Result);
}

Value Emitter::index(int64_t Value) {
  return createIntegerConstant(Here, getIndexType(), Value);
}

Value Emitter::convert(Value From, Type To) {
  return createConvertWithVolatileCast(Here, To, From);
}

Value Emitter::address(Value Reference) {
  return Reference ? convert(Reference, addressType())
                   : createNullConstant(Here, addressType());
}

Value Emitter::descriptor(Value Box) {
  const Type Untyped = fir::BoxType::get(getNoneType());
  return Box ? convert(Box, Untyped) : make<fir::AbsentOp>(Untyped);
}

Value Emitter::text(StringRef Characters) {
  return address(fir::getBase(
      fir::factory::createStringLiteral(*this, Here, Characters.str() + '\0')));
}

void Emitter::markProcedure(ProcedureKind Kind, func::FuncOp F) {
  auto Given = [&](IntegerAttr Number) {
    return int32(Number ? Number.getInt() : 0);
  };
  auto Bounds =
      F->getAttrOfType<cuf::LaunchBoundsAttr>(cuf::getLaunchBoundsAttrName());
  auto Cluster =
      F->getAttrOfType<cuf::ClusterDimsAttr>(cuf::getClusterDimsAttrName());
  call(marker::Procedure,
       {int32(Kind), Given(Bounds ? Bounds.getMaxTPB() : nullptr),
        Given(Cluster ? Cluster.getX() : nullptr),
        Given(Cluster ? Cluster.getY() : nullptr),
        Given(Cluster ? Cluster.getZ() : nullptr)});
}

void Emitter::markCopied(Value Parameter, bool IsOptional) {
  const Type Held = fir::unwrapRefType(Parameter.getType());
  const Type Element = fir::getFortranElementType(Held);
  const bool NeedsUnitStride =
      isa<fir::BoxType>(Held) && fir::getBoxRank(Held) > 0 &&
      !isa<NoneType>(Element) && !fir::hasDynamicSize(Element);
  const bool IsBox = isa<fir::BaseBoxType>(Parameter.getType());
  call(IsBox ? marker::CopiedDescriptor : marker::Copied,
       {IsBox ? descriptor(Parameter) : address(Parameter),
        address(make<fir::AllocaOp>(Held)),
        int32(IsOptional * CopiedParameter::IsOptional |
              NeedsUnitStride * CopiedParameter::NeedsUnitStride),
        address(NeedsUnitStride ? make<fir::AllocaOp>(Element) : Value())});
}

Memory memoryOf(std::optional<cuf::DataAttribute> Attribute) {
  if (!Attribute)
    return Memory::Host;
  switch (*Attribute) {
  case cuf::DataAttribute::Pinned:
    return Memory::Pinned;
  case cuf::DataAttribute::Managed:
  case cuf::DataAttribute::Unified:
    return Memory::Managed;
  default:
    return Memory::Device;
  }
}

Memory residenceOf(Value Variable, const SourceFacts &Facts) {
  for (Value V = Variable; V; V = viewedBy(V)) {
    if (auto Declare = V.getDefiningOp<hlfir::DeclareOp>();
        Declare && Declare.getDataAttr())
      return memoryOf(Declare.getDataAttr());
    auto Part = V.getDefiningOp<hlfir::DesignateOp>();
    if (!Part || !Part.getComponent())
      continue;
    auto Record = cast<fir::RecordType>(
        hlfir::getFortranElementType(Part.getMemref().getType()));
    if (auto Found = Facts.Components.find(sourceName(Record.getName()) + "%" +
                                           Part.getComponent()->str());
        Found != Facts.Components.end())
      return Found->second;
  }
  return Memory::Host;
}

std::string nameOf(Value Variable) {
  std::string Components;
  for (Value V = Variable; V; V = viewedBy(V)) {
    if (auto Declare = V.getDefiningOp<hlfir::DeclareOp>())
      return sourceName(Declare.getUniqName()) + Components;
    if (auto Part = V.getDefiningOp<hlfir::DesignateOp>();
        Part && Part.getComponent())
      Components.insert(0, "%" + Part.getComponent()->str());
  }
  return "";
}

bool dependsOn(Value V, const SmallPtrSetImpl<Operation *> &Sources) {
  llvm::SetVector<Value> Inputs;
  Inputs.insert(V);
  for (size_t Next = 0; Next < Inputs.size(); ++Next)
    if (Operation *Op = Inputs[Next].getDefiningOp()) {
      if (Sources.contains(Op))
        return true;
      Inputs.insert_range(Op->getOperands());
    }
  return false;
}

std::optional<ProcedureKind> kindOf(func::FuncOp F) {
  auto Given = F->getAttrOfType<cuf::ProcAttributeAttr>(cuf::getProcAttrName());
  switch (Given ? Given.getValue() : cuf::ProcAttribute::Host) {
  case cuf::ProcAttribute::Device:
    return ProcedureKind::Device;
  case cuf::ProcAttribute::HostDevice:
    return ProcedureKind::HostAndDevice;
  case cuf::ProcAttribute::Global:
    return ProcedureKind::Kernel;
  case cuf::ProcAttribute::GridGlobal:
    return ProcedureKind::GridKernel;
  default:
    return std::nullopt;
  }
}

} // namespace gpucc::fortran
