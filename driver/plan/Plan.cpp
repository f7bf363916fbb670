#include "plan/Plan.h"

#include "options/Quoting.h"
#include "support/Files.h"
#include "support/Process.h"

#include <sys/random.h>
#include <unistd.h>

namespace gpucc::driver {

std::string Plan::nextScratchFile(std::string_view Suffix) const {
  return pathIn(Scratch, concat(std::to_string(Steps.size()), Suffix));
}

Plan makePlan(std::string Parent) {
  if (Parent.empty())
    Parent = environmentValue("TMPDIR");
  if (!isFolder(Parent))
    Parent = "/tmp";
  // Process numbers repeat between containers that share a folder.
  unsigned Salt = 0;
  if (getrandom(&Salt, sizeof Salt, 0) < 0)
    Salt = 0;
  Plan Result;
  Result.Scratch = pathIn(Parent, concat("gpucc-", std::to_string(getpid()),
                                         "-", std::to_string(Salt)));
  return Result;
}

void printPlanLine(std::string_view Text) {
  printDiagnostic(concat("#$ ", Text));
}

void printPlan(const Plan &ToPrint) {
  for (const Step &Each : ToPrint.Steps)
    printPlanLine(quoteForShell(Each.Command));
  if (!ToPrint.Successor.empty())
    printPlanLine(quoteForShell(ToPrint.Successor));
}

} // namespace gpucc::driver
