#include "frontend/HostOptions.h"

#include "llvm/ADT/ArrayRef.h"

using namespace llvm;

namespace gpucc {
namespace {

/// What follows -f or -fno- in the GCC options that change no program's
/// meaning.
constexpr StringLiteral HarmlessFeatures[] = {
    // clang-format off
    "abi-compat-version=", "aggressive-", "align-", "allocation-dce",
    "analyzer", "auto-inc-dec", "branch-", "caller-saves",
    "canonical-system-headers", "code-hoisting", "combine-stack-",
    "compare-elim", "concepts", "conserve-", "constexpr-", "cprop-",
    "crossjumping", "cse-", "dce", "defer-pop", "delayed-branch",
    "devirtualize", "diagnostics", "dse", "dump-", "early-inlining",
    "ext-numeric", "forward-propagate", "gcse", "graphite", "guess-branch-",
    "hoist-", "if-conversion", "indirect-inlining", "inline-", "ipa-", "ira-",
    "isolate-", "ivopts", "keep-inline-", "lifetime-", "live-range-", "loop-",
    "lra-", "lto", "modulo-", "move-loop-", "opt-info", "optimize-",
    "partial-inlining", "peel", "peephole", "predictive-", "prefetch-",
    "pretty-templates", "printf-return-value", "ree", "rename-registers",
    "reorder-", "rerun-", "sched", "section-anchors", "sel-sched",
    "shrink-wrap", "split-", "ssa-", "store-merging", "thread-jumps",
    "toplevel-reorder", "track-", "tree-", "unswitch-", "var-tracking", "vect-",
    "version-", "web"
    // clang-format on
};

/// The same for -m and -mno-.
constexpr StringLiteral HarmlessTuning[] = {"accumulate-", "align-stringops",
                                            "avx256-", "inline-", "push-args"};

/// The same for -g and -gno-.
constexpr StringLiteral DebugFormats[] = {"as-",
                                          "btf",
                                          "ctf",
                                          "describe-dies",
                                          "gnu-",
                                          "inline-points",
                                          "internal-reset-",
                                          "stabs",
                                          "statement-frontiers",
                                          "toggle",
                                          "variable-"};

/// They ask for a report that Clang would not write here.
constexpr StringLiteral NotHonoured[] = {"-ftime-report", "-ftime-trace"};

/// They change results or the calling convention under GCC, and Clang ignores
/// or lacks them.
constexpr StringLiteral Meaningful[] = {
    // clang-format off
    "-fno-enforce-eh-specs", "-fno-extern-tls-init", "-fno-new-inheriting-ctors",
    "-fno-reg-struct-return", "-fno-signed-bitfields", "-fno-strong-eval-order",
    "-fno-weak", "-fnon-call-exceptions", "-fsingle-precision-constant",
    "-funsigned-bitfields", "-mno-128bit-long-double", "-mno-hard-float",
    "-mno-ieee-fp", "-mno-long-double-80"
    // clang-format on
};

/// From GCC 7 on, the versions differ only in corner cases.
constexpr unsigned OldestCompatibleAbi = 11;

bool startsWithAny(StringRef Text, ArrayRef<StringLiteral> Prefixes) {
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Text.starts_with(Prefix); });
}

bool isInFamily(StringRef Option, StringRef Family,
                ArrayRef<StringLiteral> Members) {
  if (!Option.consume_front(Family))
    return false;
  Option.consume_front("no-");
  return startsWithAny(Option, Members);
}

bool namesCompatibleAbi(StringRef Option) {
  unsigned Version = 0;
  return Option.consume_front("-fabi-version=") &&
         !Option.getAsInteger(10, Version) &&
         (Version == 0 || Version >= OldestCompatibleAbi);
}

} // namespace

HostOptionUse useOfHostOption(StringRef Option, bool ClangKnowsIt) {
  // Clang warns of other things than g++ does, so a build that is clean there
  // must not fail here.
  if (Option == "-Werror" || Option == "-pedantic-errors" ||
      Option.starts_with("-flto"))
    return HostOptionUse::Dropped;
  if (startsWithAny(Option, NotHonoured))
    return HostOptionUse::DroppedWithWarning;
  if (is_contained(Meaningful, Option))
    return HostOptionUse::Refused;
  if (ClangKnowsIt)
    return HostOptionUse::Passed;
  if (isInFamily(Option, "-f", HarmlessFeatures) ||
      isInFamily(Option, "-m", HarmlessTuning) ||
      isInFamily(Option, "-g", DebugFormats) || namesCompatibleAbi(Option))
    return HostOptionUse::Dropped;
  // GCC's other options of these kinds turn off what is not on.
  if (startsWithAny(Option, {"-fno-", "-mno-", "-g"}))
    return HostOptionUse::DroppedWithWarning;
  return HostOptionUse::Refused;
}

} // namespace gpucc
