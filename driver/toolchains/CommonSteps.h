// Parts of a plan that several back ends share.
#ifndef GPUCC_DRIVER_TOOLCHAINS_COMMONSTEPS_H
#define GPUCC_DRIVER_TOOLCHAINS_COMMONSTEPS_H

#include "options/Request.h"
#include "plan/Plan.h"

namespace gpucc::driver {

/// An empty plan that follows --objdir-as-tempdir and --threads.
Plan makePlanFor(const Request &Line);

/// Where an object that the command does not name goes: the folder of --keep,
/// or one that is cleaned up. Source gives the name, made unique.
std::string intermediateObject(const Request &Line, Plan &Result,
                               const std::string &Source);

/// The object that a Make rule for Source is about, unless -MT names another.
std::string ruleTarget(const Request &Line, const std::string &Source);

/// Adds the step of -lib.
void addArchiveStep(const Request &Line, Plan &Result, const Words &Objects);

/// Program, with the arguments of -run-args.
Words runCommand(const Request &Line, const std::string &Program);

/// Makes the plan end in the program, if the line has -run.
void addRun(const Request &Line, Plan &Result);

/// Makes the plan end in Command: directly, so that its status and signals are
/// the caller's, unless there are steps to clean up after.
void finishWith(Plan &Result, const Words &Command, const std::string &Output);

/// For steps whose lines already hold the options of nvcc's variables.
void clearNvccVariables(Plan &Result);

/// What --default-stream means to compilers other than nvcc.
Words defaultStreamMacros(const Request &Line);

} // namespace gpucc::driver

#endif
