#include "instrument/Markers.h"

#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace gpucc {

/// Of a service, so that no pass asks for a definition.
static constexpr StringLiteral Prefix = "__gpucc_service_marker_";
/// In the order of Marker.
static constexpr StringLiteral Names[] = {
    "", "unset", "quotient", "derived", "part", "read_only", "scope"};

CallInst *createMarker(IRBuilderBase &B, Marker Kind, Type *Result,
                       ArrayRef<Value *> Arguments) {
  std::string Name = (Prefix + Names[static_cast<int>(Kind)]).str();
  for (const Value *Argument : Arguments)
    raw_string_ostream(Name) << '.' << *Argument->getType();
  CallInst *Call = callByName(B, Name, Result, Arguments);
  Function &Callee = *Call->getCalledFunction();
  Callee.setWillReturn();
  Callee.setMemoryEffects(Result->isVoidTy()
                              ? MemoryEffects::inaccessibleMemOnly()
                              : MemoryEffects::none());
  return Call;
}

static Marker markerCalled(StringRef Name) {
  return Name.consume_front(Prefix)
             ? static_cast<Marker>(find(Names, Name.split('.').first) - Names)
             : Marker::None;
}

Marker markerOf(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  return Call ? markerCalled(Call->getCalledOperand()->getName())
              : Marker::None;
}

void removeMarkerDeclarations(Module &M) {
  for (Function &F : make_early_inc_range(M))
    if (markerCalled(F.getName()) != Marker::None)
      F.eraseFromParent();
}

Constant *nameArgument(IRBuilderBase &B, StringRef Name) {
  return B.CreateGlobalString(Name, InstrumentationPrefix + "name");
}

StringRef nameIn(const CallInst &Marked) {
  StringRef Name;
  getConstantStringInfo(Marked.getArgOperand(0), Name);
  return Name;
}

} // namespace gpucc
