// gpucc-info: what gpucc finds on this machine, and what it will choose.
#include "info/Report.h"
#include "info/VendorTools.h"
#include "support/Paths.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

int main(int ArgumentCount, char **Arguments) {
  using namespace gpucc::driver;
  if (const std::string Name = fileName(Arguments[0]); isVendorTool(Name))
    return runVendorTool(Name, {Arguments + 1, Arguments + ArgumentCount});
  CLI::App Program(
      "Lists the compilers and GPUs that gpucc finds, the back end "
      "that it chooses, and the properties of its CPU device.",
      "gpucc-info");
  bool Json = false;
  Program.add_flag("--json", Json, "Print one JSON object");
  Program.set_version_flag("--version", "gpucc-info " GPUCC_VERSION);
  try {
    Program.parse(ArgumentCount, Arguments);
  } catch (const CLI::ParseError &Outcome) {
    return Program.exit(Outcome) != 0;
  }
  const Report Sections = gatherReport();
  std::cout << (Json ? asJson(Sections) : asText(Sections)) << std::flush;
  return !std::cout;
}
