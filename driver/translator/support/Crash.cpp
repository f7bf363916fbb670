#include "support/Crash.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <unistd.h>
#include <vector>

using namespace llvm;

namespace gpucc {
namespace {

constexpr unsigned StackBytes = 256 << 20, SignalStackBytes = 64 << 10;

std::string Report;

[[noreturn]] void reportAndExit(int) {
  [[maybe_unused]] ssize_t Written =
      write(STDERR_FILENO, Report.data(), Report.size());
  _exit(1);
}

/// LLVM also ends this way when it cannot write a file, which is no crash.
/// Nor is an intrinsic of NVVM IR that the architecture lacks.
void reportFatalError(void *, const char *Reason, bool IsCrash) {
  errs() << "gpucc: error: " << Reason << '\n';
  sys::RunInterruptHandlers();
  if (IsCrash && !StringRef(Reason).contains("intrinsic %llvm.nvvm."))
    reportAndExit(0);
  _exit(1);
}

} // namespace

void reportCrashes(ArrayRef<const char *> Command) {
  raw_string_ostream Stream(Report);
  Stream << "gpucc: internal error: the translator crashed. Please report it "
            "with the source and this command, which reproduces it:\n ";
  for (const char *Word : Command)
    sys::printArg(Stream << ' ', Word, /*Quote=*/false);
  Stream << '\n';

  struct sigaction Action = {};
  Action.sa_handler = reportAndExit;
  Action.sa_flags = SA_ONSTACK;
  for (int Signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(Signal, &Action, nullptr);
  install_fatal_error_handler(reportFatalError);
}

GuardedThread::GuardedThread(std::function<void()> Work)
    : Thread(std::optional(StackBytes), [Work = std::move(Work)] {
        std::vector<char> Memory(SignalStackBytes);
        stack_t Stack = {Memory.data(), 0, Memory.size()};
        sigaltstack(&Stack, nullptr);
        Work();
        Stack.ss_flags = SS_DISABLE;
        sigaltstack(&Stack, nullptr);
      }) {}

} // namespace gpucc
