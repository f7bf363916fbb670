#ifndef GPUCC_RUNTIME_SUPPORT_CHILDPROCESS_H
#define GPUCC_RUNTIME_SUPPORT_CHILDPROCESS_H

#include "support/Time.h"

#include <string>
#include <string_view>
#include <vector>

namespace gpucc::runtime {

struct ChildResult {
  /// Standard output and standard error together.
  std::string Output;
  /// How it ended, for a message.
  std::string Ending;
  bool TimedOut = false;
};

/// Runs a program on Input and waits for it, whatever the user's program does
/// with signals and children. It gets only the GPUCC_ variables, since others
/// may load another LLVM or a preloaded library into it. Shared, if given, is
/// its descriptor 3.
ChildResult runChild(const std::vector<std::string> &Command,
                     std::string_view Input, Nanoseconds TimeLimit,
                     size_t MostOutput, int Shared = -1);

/// Likewise for a program that is running: it gets, through the socket Server,
/// another socket for the input and the output.
ChildResult askServer(int Server, std::string_view Input, Nanoseconds TimeLimit,
                      size_t MostOutput);

} // namespace gpucc::runtime

#endif
