// Runs a plan. However it ends, no partial output or temporary file is left.
#include "options/Quoting.h"
#include "plan/Plan.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Process.h"

#include <csignal>
#include <cstring>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gpucc::driver {
namespace {

/// Holds back the signals that would end the driver, and tells when one came.
class SignalGate {
public:
  SignalGate() {
    sigemptyset(&Held);
    for (int Signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
      struct sigaction Current = {};
      sigaction(Signal, nullptr, &Current);
      if (Current.sa_handler != SIG_IGN)
        sigaddset(&Held, Signal);
    }
    // If the parent ignored it, children would vanish without a status.
    signal(SIGCHLD, SIG_DFL);
    sigaddset(&Held, SIGCHLD);
    sigprocmask(SIG_BLOCK, &Held, &Before);
  }
  ~SignalGate() { sigprocmask(SIG_SETMASK, &Before, nullptr); }

  int next() const {
    int Signal = 0;
    sigwait(&Held, &Signal);
    return Signal;
  }

private:
  sigset_t Held, Before;
};

Words childProcesses() {
  constexpr size_t Limit = 1 << 16;
  return split(readFile("/proc/thread-self/children", Limit).value_or(""), ' ');
}

class Runner {
public:
  Runner(const Plan &ToRun, bool Verbose) : ToRun(ToRun), Verbose(Verbose) {
    if (mkdir(ToRun.Scratch.c_str(), S_IRWXU) != 0)
      fail("cannot make the temporary folder '", ToRun.Scratch,
           "': ", std::strerror(errno));
    // What a killed tool leaves behind then goes with the scratch folder.
    Settings = ToRun.StepSettings;
    Settings.push_back("TMPDIR=" + realPath(ToRun.Scratch));
  }

  ~Runner() {
    stopJobs(SIGTERM);
    removeTree(ToRun.Scratch);
    for (const std::string &Path : ToRun.Temporaries)
      removeRegularFile(Path);
  }

  int run() {
    for (const Step &Next : ToRun.Steps) {
      waitUntilAtMost(Next.Independent ? ToRun.Jobs - 1 : 0);
      if (Status)
        break;
      start(Next);
      if (!Next.Independent)
        waitUntilAtMost(0);
    }
    waitUntilAtMost(0);
    return Status;
  }

private:
  struct Job {
    pid_t Process;
    const Step *Doing;
  };

  static void discardOutputs(const Step &Failed) {
    for (const std::string &Path : Failed.Outputs)
      removeRegularFile(Path);
  }

  void start(const Step &Next) {
    if (Verbose)
      printPlanLine(quoteForShell(Next.Command));
    if (Next.Appends)
      for (const std::string &Path : Next.Outputs)
        removeRegularFile(realPath(Path));
    Jobs.push_back({startProgram(Next.Command, Settings), &Next});
  }

  void waitUntilAtMost(size_t Count) {
    while (Jobs.size() > Count) {
      if (int Signal = Signals.next(); Signal != SIGCHLD) {
        stopJobs(Signal);
        Status = 1;
        // Stays pending until the gate opens, after the cleaning up.
        raise(Signal);
      }
      std::erase_if(Jobs, [&](const Job &Each) { return collect(Each); });
    }
  }

  /// Whether the job has ended.
  bool collect(const Job &Running) {
    int Outcome = 0;
    if (waitpid(Running.Process, &Outcome, WNOHANG) == 0)
      return false;
    if (Outcome == 0)
      return true;
    discardOutputs(*Running.Doing);
    Status = WIFEXITED(Outcome) ? WEXITSTATUS(Outcome) : 1;
    if (WIFSIGNALED(Outcome) && WTERMSIG(Outcome) != SIGPIPE)
      printDiagnostic(
          concat("gpucc: error: ", fileName(Running.Doing->Command.front()),
                 " was ended by a signal: ", strsignal(WTERMSIG(Outcome)),
                 "\ngpucc: note: to reproduce it, run\n  ",
                 reproduction(Running.Doing->Command)));
    return true;
  }

  /// The scratch folder will be gone by the time the user tries.
  std::string reproduction(Words Command) const {
    for (std::string &Word : Command)
      if (Word.starts_with(ToRun.Scratch))
        Word = fileName(Word);
    return quoteForShell(Command);
  }

  void stopJobs(int Signal) {
    if (Jobs.empty())
      return;
    // A compiler driver that dies leaves its linker writing. Adopt such
    // orphans and stop them too, before removing what they write.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (const Job &Running : Jobs)
      kill(Running.Process, Signal);
    for (const Job &Running : Jobs)
      waitpid(Running.Process, nullptr, 0);
    for (Words Orphans; !(Orphans = childProcesses()).empty();)
      for (const std::string &Orphan : Orphans) {
        kill(std::stoi(Orphan), SIGKILL);
        waitpid(std::stoi(Orphan), nullptr, 0);
      }
    for (const Job &Running : Jobs)
      discardOutputs(*Running.Doing);
    Jobs.clear();
  }

  SignalGate Signals;
  const Plan &ToRun;
  const bool Verbose;
  Words Settings;
  std::vector<Job> Jobs;
  int Status = 0;
};

} // namespace

int runPlan(const Plan &ToRun, bool Verbose) {
  if (!ToRun.Steps.empty())
    if (int Status = Runner(ToRun, Verbose).run())
      return Status;
  if (ToRun.Successor.empty())
    return 0;
  if (Verbose)
    printPlanLine(quoteForShell(ToRun.Successor));
  becomeProgram(ToRun.Successor, ToRun.SuccessorSettings);
}

} // namespace gpucc::driver
