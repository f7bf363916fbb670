#include "jit/Options.h"

#include "gpucc/target_names.h"

#include <algorithm>

namespace gpucc::jit {
namespace {

enum class Value { None, Switch, Level, Architecture, Any };

struct Option {
  std::string_view Name;
  int Readers;
  Value Takes = Value::None;
  /// The translator's flags for a switch that is on, and off. The others are
  /// advice, or ask for less accuracy than they get.
  const char *IfOn = nullptr, *IfOff = nullptr;
};

constexpr int Both = Nvvm | Linker;
constexpr Option Options[] = {
    {"arch", Both, Value::Architecture},
    {"g", Both, Value::None, "--line-info"},
    {"generate-line-info", Nvvm, Value::None, "--line-info"},
    {"lineinfo", Linker, Value::None, "--line-info"},
    {"ftz", Both, Value::Switch, "--ftz"},
    {"fma", Both, Value::Switch, nullptr, "--no-fmad"},
    {"prec-div", Both, Value::Switch},
    {"prec-sqrt", Both, Value::Switch},
    {"jump-table-density", Both, Value::Any},
    {"split-compile", Both, Value::Any},
    {"split-compile-extended", Both, Value::Any},
    {"opt", Nvvm, Value::Level},
    {"maxreg", Nvvm, Value::Any},
    {"gen-lto", Nvvm},
    {"lto", Linker},
    {"ptx", Linker},
    {"O0", Linker},
    {"O1", Linker},
    {"O2", Linker},
    {"O3", Linker},
    {"maxrregcount", Linker, Value::Any},
    {"kernels-used", Linker, Value::Any},
    {"variables-used", Linker, Value::Any},
    {"optimize-unused-variables", Linker},
    {"Xptxas", Linker, Value::Any},
    {"Xnvvm", Linker, Value::Any},
    {"time", Linker},
    {"verbose", Linker},
    {"no-cache", Linker},
    {"device-stack-protector", Linker}};

bool isOn(std::string_view Given) { return Given == "1" || Given == "true"; }

bool accepts(Value Kind, std::string_view Given) {
  switch (Kind) {
  case Value::None:
    return Given.empty();
  case Value::Switch:
    return isOn(Given) || Given == "0" || Given == "false";
  case Value::Level:
    return Given == "0" || Given == "3";
  case Value::Architecture:
    return capabilityNamed(Given) != 0;
  case Value::Any:
    return !Given.empty();
  }
  return false;
}

} // namespace

Request readOptions(std::span<const char *const> Words, Library Reader) {
  Request Asked;
  unsigned Capability = 0;
  for (const std::string_view Word : Words) {
    const size_t Equals = std::min(Word.find('='), Word.size());
    const std::string_view Name = Word.substr(0, Equals),
                           Given =
                               Word.substr(std::min(Equals + 1, Word.size()));
    const Option *Row = std::ranges::find_if(Options, [&](const Option &Each) {
      return Name.starts_with('-') && Each.Name == Name.substr(1) &&
             (Each.Readers & Reader);
    });
    if (Row == std::end(Options) || !accepts(Row->Takes, Given))
      return {{}, {}, "'" + std::string(Word) + "'"};
    Asked.Names.emplace(Row->Name);
    if (Row->Takes == Value::Architecture)
      Capability = capabilityNamed(Given);
    else if (const char *Flag =
                 Given.empty() || isOn(Given) ? Row->IfOn : Row->IfOff)
      Asked.Flags.emplace_back(Flag);
  }
  if (Capability != 0)
    Asked.Flags.push_back("--arch=" + std::to_string(Capability));
  return Asked;
}

} // namespace gpucc::jit
