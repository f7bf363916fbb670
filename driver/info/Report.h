// What gpucc-info has to say, and its two ways of saying it.
#ifndef GPUCC_DRIVER_INFO_REPORT_H
#define GPUCC_DRIVER_INFO_REPORT_H

#include <string>
#include <variant>
#include <vector>

namespace gpucc::driver {

struct Fact {
  /// The name in JSON, which scripts rely on.
  std::string Key;
  std::string Label;
  /// The first alternative stands for "none".
  std::variant<std::monostate, bool, long, std::string, std::vector<long>>
      Value;
  std::string Unit = {};
};

struct Section {
  std::string Key;
  std::string Title;
  std::vector<Fact> Facts;
};

using Report = std::vector<Section>;

Report gatherReport();
std::string asText(const Report &Sections);
std::string asJson(const Report &Sections);

} // namespace gpucc::driver

#endif
