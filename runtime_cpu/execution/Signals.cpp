#include "execution/Signals.h"

#include "execution/Processor.h"
#include "execution/ResidentBlock.h"
#include "support/Mapping.h"
#include "support/SignalChain.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace gpucc::runtime {

static constexpr int FaultSignals[] = {SIGSEGV, SIGBUS, TrapSignal};

/// A program may save our handler, install its own, and later call or restore
/// the saved one. So each action that we displace gets a handler of its own,
/// whose address says where a signal goes next.
static constexpr size_t HandlerCount = 16;
static SignalChain Chains[HandlerCount][SIGSEGV + 1];

static constinit std::atomic<unsigned> Distrusts = 1, AnsweredDistrusts = 0;
static constinit std::atomic<unsigned> Replacements = 0;
static thread_local char *SignalStackTop;

static Fault classify(const siginfo_t &Info, const InterruptedCode &Code,
                      const Stack &Running) {
  if (Info.si_signo == TrapSignal)
    return Fault::Trap;
  if (Code.stackPointer() < Running.Bottom + PageBytes / 4)
    return Fault::StackOverflow;
  if (Code.isMisaligned(Info))
    return Fault::MisalignedAddress;
  constexpr int64_t LargestOffset = int64_t{1} << 40;
  auto Offset = static_cast<int64_t>(reinterpret_cast<uintptr_t>(Info.si_addr) -
                                     abi::MisalignedAccessAddress);
  return Offset > -LargestOffset && Offset < LargestOffset
             ? Fault::MisalignedAddress
             : Fault::IllegalAddress;
}

GPUCC_ENDS_FIBER static void leaveKernel() {
  ResidentBlock::running()->leaveKernel();
}

static void handleFault(const SignalChain &Chain, int Signal, siginfo_t *Info,
                        void *Registers) {
  ResidentBlock *Block = ResidentBlock::running();
  if (!Block || Info->si_code <= 0)
    return Chain.passOn(Signal, Info, Registers);
  InterruptedCode Code(Registers);
  Fault Cause = classify(*Info, Code, Block->runningStack());
  Block->noteFault({Cause, nullptr,
                    Info->si_code == SI_KERNEL ? std::nullopt
                                               : std::optional(Info->si_addr)});
  // Returning, unlike a jump, restores the signal mask and protection keys.
  Code.divert(leaveKernel, SignalStackTop);
}

static constexpr auto Handlers =
    []<size_t... Index>(std::index_sequence<Index...>) {
      return std::array{+[](int Signal, siginfo_t *Info, void *Registers) {
        handleFault(Chains[Index][Signal], Signal, Info, Registers);
      }...};
    }(std::make_index_sequence<HandlerCount>());

/// Returns the handler that is then in place.
static auto *takeOver(int Signal) {
  static constinit size_t UsedHandlers[SIGSEGV + 1] = {};
  struct sigaction Current;
  sigaction(Signal, nullptr, &Current);
  // What signal() restores lacks the flags.
  size_t Index =
      std::ranges::find(Handlers, Current.sa_sigaction) - Handlers.begin();
  if (Index < HandlerCount) {
    if (!(Current.sa_flags & SA_SIGINFO))
      SignalChain().install(Signal, Handlers[Index]);
    return Handlers[Index];
  }
  size_t &Used = UsedHandlers[Signal];
  for (Index = 0; Index < std::min(Used, HandlerCount); ++Index)
    if (Chains[Index][Signal].leadsTo(Current))
      break;
  if (Index == std::min(Used, HandlerCount))
    Index = Used++ % HandlerCount;
  Chains[Index][Signal].install(Signal, Handlers[Index]);
  return Handlers[Index];
}

/// In cycles, the least that asking for a handler has been seen to take. Zero
/// until enough has been seen.
static constinit std::atomic<uint64_t> SystemCallCycles = 0;
static constinit std::atomic<uint64_t> LastAsked = 0;
static thread_local constinit uint64_t LastReturn = 0;

static struct sigaction askForHandler() {
  constexpr unsigned Samples = 64;
  static constinit std::atomic<unsigned> Asked = 0;
  static constinit std::atomic<uint64_t> Least = UINT64_MAX;
  struct sigaction Current;
  uint64_t Start = cycleCount();
  sigaction(SIGSEGV, nullptr, &Current);
  uint64_t Spent = cycleCount() - Start;
  constexpr auto Relaxed = std::memory_order_relaxed;
  LastAsked.store(Start, Relaxed);
  if (Spent < Least)
    Least = Spent;
  if (Asked < Samples)
    ++Asked;
  else
    SystemCallCycles.store(Least, Relaxed);
  return Current;
}

/// Programs replace the three together, so one system call looks at all.
static void takeOverIfReplaced() {
  static constinit std::atomic<decltype(Handlers)::value_type> InPlace =
      nullptr;
  struct sigaction Current = askForHandler();
  if (Current.sa_sigaction && Current.sa_sigaction == InPlace &&
      Current.sa_flags & SA_SIGINFO)
    return;
  static constinit std::mutex Lock;
  std::scoped_lock Guard(Lock);
  for (int Signal : FaultSignals)
    takeOver(Signal);
  ++Replacements;
  InPlace = takeOver(SIGSEGV);
}

void distrustSignalHandlers() {
  Distrusts.store(Distrusts.load(std::memory_order_relaxed) + 1,
                  std::memory_order_relaxed);
}

void noteCallFromProgram() {
  // Another thread may have replaced the handlers too, so an answer does not
  // last long. That also keeps the cost up to date with the processor's speed.
  constexpr uint64_t LifetimeInCalls = 64;
  uint64_t Now = cycleCount(), Cost = SystemCallCycles;
  if (Now - LastReturn >= Cost * 3 / 4 ||
      Now - LastAsked >= Cost * LifetimeInCalls)
    distrustSignalHandlers();
}

void noteReturnToProgram() { LastReturn = cycleCount(); }

void restoreSignalHandlers() {
  if (unsigned Seen = Distrusts.load(std::memory_order_relaxed);
      Seen != AnsweredDistrusts.load(std::memory_order_acquire)) {
    takeOverIfReplaced();
    AnsweredDistrusts.store(Seen, std::memory_order_release);
  }
}

void SignalStack::restoreHandlers() {
  restoreSignalHandlers();
  // Whatever replaced the handlers may have replaced the stack too.
  if (unsigned Now = Replacements; std::exchange(SeenReplacements, Now) != Now)
    install();
}

SignalStack::SignalStack() : Memory(64 * PageBytes) {
  SignalStackTop = Memory.end();
}

void SignalStack::install() {
  sigset_t Faults;
  sigemptyset(&Faults);
  for (int Signal : FaultSignals)
    sigaddset(&Faults, Signal);
  pthread_sigmask(SIG_UNBLOCK, &Faults, nullptr);
  stack_t Existing;
  if (sigaltstack(nullptr, &Existing) != 0 || !(Existing.ss_flags & SS_DISABLE))
    return;
  stack_t Ours = {Memory.begin(), 0, Memory.size()};
  sigaltstack(&Ours, nullptr);
}

SignalStack::~SignalStack() {
  stack_t Existing;
  if (sigaltstack(nullptr, &Existing) != 0 || Existing.ss_sp != Memory.begin())
    return;
  stack_t None = {nullptr, SS_DISABLE, 0};
  sigaltstack(&None, nullptr);
}

} // namespace gpucc::runtime
