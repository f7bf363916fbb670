// The commands that carry out a request. Making a plan changes no file.
#ifndef GPUCC_DRIVER_PLAN_PLAN_H
#define GPUCC_DRIVER_PLAN_PLAN_H

#include "support/Text.h"

namespace gpucc::driver {

struct Step {
  Words Command;
  /// Removed if the step fails or is interrupted.
  Words Outputs = {};
  /// May run at the same time as neighbours that are marked so too.
  bool Independent = false;
  /// The command adds to its output, so an old one has to go first.
  bool Appends = false;
};

struct Plan {
  std::vector<Step> Steps = {};
  /// If not empty, gpucc then becomes this command.
  Words Successor = {};
  /// NAME=VALUE changes to the environment of the steps and of the successor.
  Words StepSettings = {}, SuccessorSettings = {};
  /// A folder that exists while the steps run.
  std::string Scratch = {};
  /// Files outside Scratch that go away with it.
  Words Temporaries = {};
  unsigned Jobs = 1;

  /// A name in Scratch for the output of the step that is added next.
  std::string nextScratchFile(std::string_view Suffix) const;
};

/// An empty plan whose scratch folder is a new name in Parent, or by default
/// in the system's folder for temporary files.
Plan makePlan(std::string Parent = "");

/// A line of standard error in the form that build tools expect of nvcc -v.
void printPlanLine(std::string_view Text);
void printPlan(const Plan &ToPrint);

/// Returns the exit status, unless a successor or a signal ends the process.
int runPlan(const Plan &ToRun, bool Verbose);

} // namespace gpucc::driver

#endif
