// Makes a kernel of the loops under `!$cuf kernel do`. Their body becomes a
// procedure that takes the indices and whatever it uses from outside: device
// data by address, and the host's scalars and descriptors as copies that each
// thread has to itself. The kernel calls it for the pieces of a LoopPlan.
//
// The directive's grid and block suit a GPU, and only one thread in all, which
// runs the iterations in order, means anything here.
#include "Steps.h"

#include "flang/Optimizer/Support/InternalNames.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace gpucc::fortran {
namespace {

bool runsInOrder(cuf::KernelOp Loop) {
  auto AreOnes = [](ValueRange Extents) {
    return !Extents.empty() && llvm::all_of(Extents, [](Value Each) {
      return fir::getIntIfConstant(Each) == 1;
    });
  };
  return AreOnes(Loop.getGrid()) && AreOnes(Loop.getBlock());
}

/// Whether the loop may change the structure itself, and not only what its
/// components point to.
bool isChangedInPlace(Value Address, Operation *Loop) {
  return llvm::any_of(Address.getUses(), [&](OpOperand &Use) {
    Operation *User = Use.getOwner();
    if (!Loop->isProperAncestor(User) || isa<fir::LoadOp>(User) ||
        (isa<hlfir::AssignOp>(User) && Use.getOperandNumber() == 0))
      return false;
    return !isa<hlfir::DesignateOp, hlfir::ParentComponentOp>(User) ||
           isChangedInPlace(User->getResult(0), Loop);
  });
}

/// PROCEDURE_LINE_gpu, as nvfortran names it.
std::string kernelName(cuf::KernelOp Loop) {
  auto Host = Loop->getParentOfType<func::FuncOp>();
  std::string Name = Host.getName().str();
  if (Name == fir::NameUniquer::doProgramEntry()) {
    auto Given = Host->getAttrOfType<StringAttr>(fir::getSymbolAttrName());
    Name = "_QFP" + (Given ? Given.getValue().lower() : "main");
  }
  if (auto Place = Loop.getLoc()->findInstanceOf<FileLineColLoc>())
    Name += "_" + std::to_string(Place.getLine());
  while (SymbolTable::lookupSymbolIn(Host->getParentOp(), Name + "_gpu"))
    Name += "_";
  return Name + "_gpu";
}

class LoopOutliner {
public:
  LoopOutliner(cuf::KernelOp Loop, const SourceFacts &Facts)
      : Loop(Loop), Facts(Facts), Host(Loop), Name(kernelName(Loop)),
        Body(createFunction(Name + "_body", cuf::ProcAttribute::Device)),
        Kernel(createFunction(Name, cuf::ProcAttribute::Global)),
        InBody(Emitter::atEntryOf(Body)), B(Emitter::atEntryOf(Kernel)) {}

  void run() {
    InBody.markProcedure(ProcedureKind::LoopBody, Body);
    B.markProcedure(ProcedureKind::LoopKernel, Kernel);
    moveBody();
    Value Plan = planLoop();
    for (Accumulator &Each : Accumulators)
      startAccumulating(Each);
    emitPieces(pass(Plan, /*IsCopied=*/true));
    for (Accumulator &Each : Accumulators)
      storePartialResult(Each, Plan);
    B.make<func::ReturnOp>();
    for (func::FuncOp F : {Body, Kernel})
      F.setType(B.getFunctionType(F.front().getArgumentTypes(), {}));

    Host.make<fir::CallOp>(Kernel, Passed);
    for (Accumulator &Each : Accumulators)
      Host.callWithPlace(
          "__gpuccf_reduce",
          {Host.address(Plan), Each.Partials,
           Host.descriptor(Host.make<fir::EmboxOp>(
               fir::BoxType::get(fir::unwrapRefType(Each.OnHost.getType())),
               Each.OnHost)),
           Host.int32(Each.Kind)});
    Loop.erase();
  }

private:
  struct Accumulator {
    Reduction Kind;
    Value OnHost, OfThread, Partials = {};
  };

  func::FuncOp createFunction(StringRef Named, cuf::ProcAttribute Kind) {
    func::FuncOp F =
        Host.createFunction(Host.Here, Named, Host.getFunctionType({}, {}));
    F.setPublic();
    F->setAttr(cuf::getProcAttrName(),
               cuf::ProcAttributeAttr::get(F.getContext(), Kind));
    F.addEntryBlock();
    return F;
  }

  /// Returns the kernel's parameter for a value of the host.
  Value pass(Value OnHost, bool IsCopied = false, bool IsOptional = false) {
    Passed.push_back(OnHost);
    Value Parameter = Kernel.front().addArgument(OnHost.getType(), B.Here);
    if (IsCopied)
      B.markCopied(Parameter, IsOptional);
    return Parameter;
  }

  Value passIndex(Value OnHost) {
    const std::optional<int64_t> Known = fir::getIntIfConstant(OnHost);
    return Known ? B.index(*Known) : pass(OnHost);
  }

  /// Returns the body's parameter for a value of the kernel.
  Value passOn(Value InKernel) {
    PassedOn.push_back(InKernel);
    return Body.front().addArgument(InKernel.getType(), B.Here);
  }

  void moveBody() {
    Region &Inner = Loop.getRegion();
    SmallVector<Value> Indices;
    for (BlockArgument Index : Inner.getArguments())
      Indices.push_back(Body.front().addArgument(Index.getType(), B.Here));
    llvm::SetVector<Value> Outer;
    getUsedValuesDefinedAbove(Inner, Outer);
    // All are examined before any use changes.
    for (Value Each : Outer)
      capture(Each);
    for (Value Each : Outer)
      replaceAllUsesInRegionWith(Each, Captured.lookup(Each), Inner);
    for (auto [Old, New] : llvm::zip(Inner.getArguments(), Indices))
      Old.replaceAllUsesWith(New);
    Body.front().getOperations().splice(Body.front().end(),
                                        Inner.front().getOperations());
    Inner.front().erase();
    Body.getBlocks().splice(Body.end(), Inner.getBlocks());
    for (Block &Each : Body)
      if (Operation *End = Each.getTerminator(); isa<fir::FirEndOp>(End)) {
        Emitter(End).make<func::ReturnOp>();
        End->erase();
      }
  }

  /// Makes the value available in the body.
  void capture(Value V) {
    if (Captured.contains(V))
      return;
    Operation *Op = V.getDefiningOp();
    if (auto Declare = dyn_cast_if_present<hlfir::DeclareOp>(Op))
      return captureVariable(Declare);
    if (!isa_and_present<arith::ConstantOp, fir::ShapeOp, fir::ShapeShiftOp,
                         fir::ShiftOp, fir::AssumedSizeExtentOp, fir::AllocaOp,
                         fir::DummyScopeOp>(Op))
      return Captured.map(V,
                          passOn(pass(V, isa<fir::BaseBoxType>(V.getType()))));
    for (Value Operand : Op->getOperands())
      capture(Operand);
    InBody.clone(*Op, Captured);
  }

  void captureVariable(hlfir::DeclareOp Declare) {
    if (Declare.getShape())
      capture(Declare.getShape());
    for (Value Length : Declare.getTypeparams())
      capture(Length);
    Value Storage = captureStorage(Declare);
    auto Copy = cast<hlfir::DeclareOp>(InBody.clone(*Declare, Captured));
    Copy.getMemrefMutable().assign(Storage);
    Copy.getDummyScopeMutable().clear();
    Copy.getStorageMutable().clear();
    Copy.removeDummyArgNoAttr();
    Copy.setStorageOffset(0);
  }

  Value captureStorage(hlfir::DeclareOp Declare) {
    auto Variable = cast<fir::FortranVariableOpInterface>(*Declare);
    Value Storage = Declare.getMemref();
    const Type Held = fir::unwrapRefType(Storage.getType());
    const Memory Where = residenceOf(Declare.getBase(), Facts);
    auto Copy = [&](Value Address) {
      return pass(Address, /*IsCopied=*/true, Variable.isOptional());
    };

    if (!Variable.isArray() && !Variable.isAllocatable() &&
        !Variable.isPointer() && !isa<fir::BoxCharType>(Held)) {
      const std::optional<Reduction> Kind = findReduction(
          Declare, Loop, Where == Memory::Host && !runsInOrder(Loop));
      // flang takes a structure with device components for managed, although
      // one that is an argument may lie anywhere.
      const bool OnlyLeadsOn =
          Where == Memory::Managed &&
          isa<fir::RecordType>(Variable.getElementType()) &&
          fir::isRecordWithDescriptorMember(Variable.getElementType()) &&
          !isChangedInPlace(Declare.getBase(), Loop);
      if (Where == Memory::Host || Kind || OnlyLeadsOn) {
        if (Where != Memory::Host)
          Host.awaitDevice();
        if (isa<fir::BaseBoxType>(Held))
          return InBody.make<fir::EmboxOp>(
              Held, passOn(Copy(Host.make<fir::BoxAddrOp>(Storage))));
        Value Own = Copy(Storage);
        if (Kind)
          Accumulators.push_back({*Kind, Storage, Own});
        return passOn(Own);
      }
    }
    if (Where == Memory::Host && !Variable.isParameter() &&
        !Facts.SharesHostMemory)
      emitError(Loop.getLoc(), "this kernel loop uses '")
          << nameOf(Declare.getBase())
          << "', which lies in the host's memory; declare it device or managed";
    if (isa<fir::BaseBoxType>(Held))
      return passOn(Copy(Storage));
    if (auto Static = Storage.getDefiningOp<fir::AddrOfOp>())
      return InBody.clone(*Static)->getResult(0);
    return passOn(pass(Storage));
  }

  /// Configures the launch, and returns the host's LoopPlan.
  Value planLoop() {
    Value Rows = Host.index(1), Columns = Rows;
    for (auto [First, Last, Step] : llvm::zip(
             Loop.getLowerbound(), Loop.getUpperbound(), Loop.getStep())) {
      Rows = Host.make<arith::MulIOp>(Rows, Columns);
      Columns = Host.genExtentFromTriplet(Host.Here, First, Last, Step,
                                          Host.getIndexType());
      Ranges.push_back({passIndex(First), passIndex(Step), pass(Columns)});
    }
    Value Plan = Host.createTemporary(
        Host.Here, fir::SequenceType::get({sizeof(LoopPlan) / sizeof(int64_t)},
                                          Host.getI64Type()));
    Host.call(ConfigureLoop,
              {Host.address(Plan), Rows, Columns, Host.int32(runsInOrder(Loop)),
               Host.address(Loop.getStream())});
    return Plan;
  }

  Value query(StringRef Primitive) {
    return B.convert(B.call(Primitive, B.int32(0), B.getI32Type()),
                     B.getIndexType());
  }

  template <class Op> Value compute(Value Left, Value Right) {
    return B.make<Op>(Left, Right);
  }

  Value scaleAndAdd(Value Count, Value Size, Value Offset) {
    return compute<arith::AddIOp>(compute<arith::MulIOp>(Count, Size), Offset);
  }

  /// Enters a loop over part Number of the Total, where parts have that Length.
  /// Returns its index and where the part ends.
  std::pair<Value, Value> enterPart(Value Number, Value Length, Value Total,
                                    Value Step) {
    Value Begin = compute<arith::MulIOp>(Number, Length);
    Value End =
        compute<arith::MinSIOp>(compute<arith::AddIOp>(Begin, Length), Total);
    auto Over = B.make<fir::DoLoopOp>(
        Begin, compute<arith::SubIOp>(End, B.index(1)), Step);
    B.setInsertionPointToStart(Over.getBody());
    return {Over.getInductionVar(), End};
  }

  void emitPieces(Value Plan) {
    const OpBuilder::InsertionGuard ReturnsToEnd(B);
    auto Field = [&](size_t Offset) {
      return B.convert(B.make<fir::LoadOp>(B.make<fir::CoordinateOp>(
                           B.getRefType(B.getI64Type()), Plan,
                           B.index(Offset / sizeof(int64_t)))),
                       B.getIndexType());
    };
    Value PerRow = Field(offsetof(LoopPlan, PiecesPerRow)),
          Length = Field(offsetof(LoopPlan, PieceLength)),
          PerBlock = Field(offsetof(LoopPlan, PiecesPerBlock)),
          Pieces = Field(offsetof(LoopPlan, Pieces));
    Value Piece =
        enterPart(query("__gpucc_block_idx"), PerBlock, Pieces, B.index(1))
            .first;
    SmallVector<Value> Arguments(Ranges.size());
    Value Row = compute<arith::DivUIOp>(Piece, PerRow);
    for (size_t Level = Ranges.size() - 1; Level-- > 0;) {
      const Range &Outer = Ranges[Level];
      Arguments[Level] = scaleAndAdd(
          Level == 0 ? Row : compute<arith::RemUIOp>(Row, Outer.Count),
          Outer.Step, Outer.First);
      if (Level != 0)
        Row = compute<arith::DivUIOp>(Row, Outer.Count);
    }
    const Range &Inner = Ranges.back();
    Value InRow = compute<arith::RemUIOp>(Piece, PerRow);
    auto [Base, End] =
        enterPart(InRow, Length, Inner.Count, query("__gpucc_block_dim"));
    Value Column = compute<arith::AddIOp>(Base, query("__gpucc_thread_idx"));
    auto IsInside = B.make<fir::IfOp>(
        B.make<arith::CmpIOp>(arith::CmpIPredicate::slt, Column, End),
        /*withElseRegion=*/false);
    B.setInsertionPointToStart(&IsInside.getThenRegion().front());
    Arguments.back() = scaleAndAdd(Column, Inner.Step, Inner.First);
    llvm::append_range(Arguments, PassedOn);
    B.make<fir::CallOp>(SymbolRefAttr::get(Body), ArrayRef<Type>(), Arguments);
  }

  /// For the other kinds, it does no harm that each thread starts from the
  /// variable's own value.
  void startAccumulating(const Accumulator &Each) {
    const Type Held = fir::unwrapRefType(Each.OfThread.getType());
    if (Each.Kind == Reduction::Add || Each.Kind == Reduction::Xor)
      B.make<fir::StoreOp>(fir::factory::createZeroValue(B, B.Here, Held),
                           Each.OfThread);
    else if (Each.Kind == Reduction::Multiply || Each.Kind == Reduction::Equal)
      B.make<fir::StoreOp>(fir::factory::createOneValue(B, B.Here, Held),
                           Each.OfThread);
  }

  void storePartialResult(Accumulator &Each, Value Plan) {
    const Type Held = fir::unwrapRefType(Each.OfThread.getType());
    Each.Partials = Host.callWithPlace(
        "__gpuccf_allocate_partials", {Host.address(Plan)}, Host.addressType());
    Value All =
        B.convert(pass(Each.Partials), B.getRefType(B.getVarLenSeqTy(Held)));
    Value Block = query("__gpucc_block_idx"),
          Width = query("__gpucc_block_dim");
    Value Own = B.make<fir::CoordinateOp>(
        B.getRefType(Held), All,
        scaleAndAdd(Block, Width, query("__gpucc_thread_idx")));
    B.make<fir::StoreOp>(B.make<fir::LoadOp>(Each.OfThread), Own);
  }

  /// One of the loops, in the kernel's values.
  struct Range {
    Value First, Step, Count;
  };

  cuf::KernelOp Loop;
  const SourceFacts &Facts;
  Emitter Host;
  const std::string Name;
  func::FuncOp Body, Kernel;
  Emitter InBody, B;
  /// The arguments of the kernel, and those of the body after the indices.
  SmallVector<Value> Passed, PassedOn;
  /// From the host's values to the body's.
  IRMapping Captured;
  SmallVector<Accumulator> Accumulators;
  /// The outermost first.
  SmallVector<Range> Ranges;
};

} // namespace

void outlineLoop(cuf::KernelOp Loop, const SourceFacts &Facts) {
  isolateIteration(Loop);
  LoopOutliner(Loop, Facts).run();
}

} // namespace gpucc::fortran
