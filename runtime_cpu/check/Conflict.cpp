#include "check/Conflict.h"

#include "execution/Index3.h"

namespace gpucc::runtime::check {

static bool isKernel(const Run *In) { return In && !In->KernelName.empty(); }

std::string describeActor(uint64_t Actor, const Run *In) {
  if (!isKernel(In))
    return In ? "by a copy" : "by host code";
  Access Any(Actor, 0);
  return "in kernel " + In->KernelName + ", block " +
         toString(unflatten(Any.block(), In->GridDim)) + ", thread " +
         toString(unflatten(Any.rank(), In->BlockDim));
}

static std::string describeKind(const ConflictingAccess &One) {
  static constexpr const char *Orders[] = {"", "volatile ", "atomic ",
                                           "block-scoped atomic "};
  return std::string(Orders[static_cast<int>(One.Made.order())]) +
         (One.Writes ? "write" : "read");
}

static bool areInOneGraph(const ConflictingAccess &First,
                          const ConflictingAccess &Second) {
  return First.In && Second.In && First.In != Second.In &&
         First.In->Submitted->Graph != 0 &&
         First.In->Submitted->Graph == Second.In->Submitted->Graph;
}

static const char *adviceOn(Defect Kind, const ConflictingAccess &First,
                            const ConflictingAccess &Second) {
  if (Kind == Defect::Lockstep)
    return "the lanes of a warp need not run in lockstep; use __syncwarp()";
  if (!First.In || !Second.In)
    return "the host has not waited for it";
  if (areInOneGraph(First, Second))
    return "no path of the graph's edges orders the two";
  if (First.In != Second.In)
    return "no stream or event orders the two";
  if (First.Made.isAtomic() && Second.Made.isAtomic())
    return "the scope does not include both blocks";
  if (First.Made.isInBlockOf(Second.Made))
    return "no barrier lies between the two";
  return "no fence or grid barrier orders the two blocks";
}

void reportConflict(Defect Kind, const Region &Memory, size_t Word,
                    ConflictingAccess Earlier, ConflictingAccess Later) {
  // The error goes to the side that the program put second, whichever ran
  // first.
  if (Later.In &&
      (!Earlier.In || Earlier.In->Submitted->At > Later.In->Submitted->At))
    std::swap(Earlier, Later);
  SiteId Site = Later.Made.site(), OtherSite = Earlier.Made.site();
  if (!claimReport(Kind, Site, OtherSite))
    return;
  unsigned Byte = std::countr_zero(Earlier.Made.bytes() & Later.Made.bytes());
  const char *Address = Memory.addressOf(Word) + Byte;
  Finding Found = {Kind,
                   {Site, describeKind(Later) + " of " +
                              Memory.describeAddress(Address, Site) + " " +
                              describeActor(Later.Made.actor(), Later.In)},
                   Memory.history()};
  Found.Notes.insert(
      Found.Notes.begin(),
      {OtherSite, "conflicts with this " + describeKind(Earlier) + " " +
                      describeActor(Earlier.Made.actor(), Earlier.In) + ": " +
                      adviceOn(Kind, Earlier, Later)});
  report(std::move(Found));
  // The two kernels may be right, and the fault lie in the graph.
  if (Kind == Defect::Race && areInOneGraph(Earlier, Later) &&
      claimReport(Defect::MissingSync, Later.In->Submitted->Site))
    report(
        {Defect::MissingSync,
         {Later.In->Submitted->Site,
          "this graph lacks an edge between kernel " + Earlier.In->KernelName +
              " and kernel " + Later.In->KernelName}});
}

void checkReadOnly(const Region &Memory, size_t Word, Access Load,
                   Access Write) {
  if (Load.run() != Write.run() || !Load.overlaps(Write) ||
      !claimReport(Defect::Race, Load.site()))
    return;
  RunRef In = findRun(Load.run());
  report({Defect::Race,
          {Load.site(), "__ldg of " +
                            Memory.describeAddress(Memory.addressOf(Word), 0) +
                            " " + describeActor(Load.actor(), In.get())},
          {{Write.site(), "conflicts with this write " +
                              describeActor(Write.actor(), In.get()) +
                              ": __ldg is for data that the kernel never "
                              "writes"}}});
}

void checkAcrossRuns(const Region &Memory, size_t Word, Access Earlier,
                     bool EarlierWrites, ConflictingAccess Later,
                     bool Acquired) {
  if ((!Earlier.isPlain() && !Later.Made.isPlain()) ||
      (Later.In && Later.In->follows(Earlier)))
    return;
  RunRef Other;
  if (Earlier.run() != Access::HostRun) {
    Other = findRun(Earlier.run());
    // The host, or a host function, may have passed on what it waited for.
    if (!Other ||
        ((!Later.In || Acquired) && hostHasWaitedFor(*Other->Submitted)))
      return;
  }
  if (Acquired && (!Other || Other->HasReleased))
    return;
  reportConflict(isKernel(Other.get()) && isKernel(Later.In)
                     ? Defect::Race
                     : Defect::MissingSync,
                 Memory, Word, {Earlier, EarlierWrites, Other.get()}, Later);
}

} // namespace gpucc::runtime::check
