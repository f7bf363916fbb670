#include "nvrtc/Options.h"

#include "gpucc/target_names.h"
#include "modules/Translator.h"

#include <map>
#include <unistd.h>

namespace gpucc::nvrtc {
namespace {

/// Choices are separated by bars.
constexpr std::string_view None = "", Any = "*", Boolean = "true|false";

struct Option {
  /// The long name and the short one, without their dashes.
  std::string_view Long, Short;
  std::string_view Values = None;
  /// The option of GCC's that gets each value.
  const char *ForPreprocessor = nullptr;
};

// clang-format off
constexpr Option Table[] = {
    {"define-macro", "D", Any, "-D"},
    {"undefine-macro", "U", Any, "-U"},
    {"include-path", "I", Any, "-I"},
    {"pre-include", "include", Any, "-include"},
    {"gpu-architecture", "arch", Any},
    {"std", "std", "c++03|c++11|c++14|c++17|c++20"},
    {"device-c", "dc"},
    {"device-w", "dw"},
    {"relocatable-device-code", "rdc", Boolean},
    {"extensible-whole-program", "ewp"},
    {"dlink-time-opt", "dlto"},
    {"device-debug", "G"},
    {"dopt", "dopt", "on"},
    {"generate-line-info", "lineinfo"},
    {"ftz", "ftz", Boolean},
    {"fmad", "fmad", Boolean},
    {"use_fast_math", "use_fast_math"},
    {"device-as-default-execution-space", "default-device"},
    {"builtin-initializer-list", "builtin-initializer-list", Boolean},
    {"device-int128", "device-int128"},
    {"disable-warnings", "w"},
    {"no-cache", "no-cache"},
    // The rest change no result on a CPU.
    {"prec-div", "prec-div", Boolean},
    {"prec-sqrt", "prec-sqrt", Boolean},
    {"builtin-move-forward", "builtin-move-forward", Boolean},
    {"brief-diagnostics", "brief-diag", Boolean},
    {"create-pch", "create-pch", Any},
    {"device-float128", "device-float128"},
    {"device-stack-protector", "device-stack-protector", Boolean},
    {"diag-error", "diag-error", Any},
    {"diag-suppress", "diag-suppress", Any},
    {"diag-warn", "diag-warn", Any},
    {"display-error-number", "err-no"},
    {"extra-device-vectorization", "extra-device-vectorization"},
    {"fdevice-syntax-only", "fdevice-syntax-only"},
    {"fdevice-time-trace", "fdevice-time-trace", Any},
    {"frandom-seed", "frandom-seed", Any},
    {"gen-opt-lto", "gen-opt-lto"},
    {"instantiate-templates-in-pch", "instantiate-templates-in-pch", Boolean},
    {"jump-table-density", "jtd", Any},
    {"machine", "m", "64"},
    {"maxrregcount", "maxrregcount", Any},
    {"minimal", "minimal"},
    {"modify-stack-limit", "modify-stack-limit", Boolean},
    {"no-display-error-number", "no-err-no"},
    {"no-source-include", "no-source-include"},
    {"Ofast-compile", "Ofc", Any},
    {"optimization-info", "opt-info", Any},
    {"pch", "pch"},
    {"pch-dir", "pch-dir", Any},
    {"pch-messages", "pch-messages", Boolean},
    {"pch-verbose", "pch-verbose", Boolean},
    {"ptxas-options", "Xptxas", Any},
    {"restrict", "restrict"},
    {"split-compile", "split-compile", Any},
    {"time", "time", Any},
    {"use-pch", "use-pch", Any},
    {"version-ident", "dQ", Boolean}};
// clang-format on

bool isAmong(std::string_view Value, std::string_view Choices) {
  return Choices == Any ||
         ('|' + std::string(Choices) + '|')
                 .find('|' + std::string(Value) + '|') != std::string::npos;
}

/// Leaves the value, if the word has one.
const Option *takeName(std::string_view &Word) {
  const bool IsLong = Word.starts_with("--");
  if (!Word.starts_with('-'))
    return nullptr;
  const std::string_view Rest = Word.substr(IsLong ? 2 : 1),
                         Name = Rest.substr(0, Rest.find_first_of("= "));
  for (const bool IsJoined : {false, true})
    for (const Option &Row : Table)
      if (IsJoined ? !IsLong && Row.Short.size() == 1 && Row.Values != None &&
                         Rest.starts_with(Row.Short)
                   : Name == (IsLong ? Row.Long : Row.Short)) {
        Word = trim(Rest.substr(IsJoined ? 1 : Name.size()), " ");
        Word = trim(Word.substr(Word.starts_with('=')), " ");
        return &Row;
      }
  return nullptr;
}

/// NVIDIA's own headers must not hide gpucc's.
bool holdsVendorHeaders(const std::string &Folder) {
  return access((Folder + "/cuda_runtime.h").c_str(), F_OK) == 0 &&
         access((Folder + "/gpucc").c_str(), F_OK) != 0;
}

class OptionReader {
public:
  explicit OptionReader(bool IsMaca) : IsMaca(IsMaca) {}

  Request read(std::span<const char *const> Words) {
    while (!Words.empty() && Result.Problem.empty())
      readOne(Words);
    if (Result.Problem.empty())
      chooseArchitecture();
    addDeviceFlags();
    addLanguageOptions();
    Result.SharesPreamble = !has("no-cache");
    return Result;
  }

private:
  bool has(std::string_view Long) const { return Given.contains(Long); }
  bool isOn(std::string_view Long, bool Default = false) const {
    return has(Long) ? Given.at(Long) == "true" : Default;
  }
  void add(std::string Flag) { Result.Flags.push_back(std::move(Flag)); }
  void addIf(bool Condition, std::string Flag) {
    if (Condition)
      add(std::move(Flag));
  }

  void readOne(std::span<const char *const> &Words) {
    const std::string Whole = Words.front();
    std::string_view Value = trim(Whole, " ");
    Words = Words.subspan(1);
    // mcrtc takes Clang's options too.
    if (Value.empty() || (IsMaca && (Value.starts_with("-O") ||
                                     Value.starts_with("--offload-arch="))))
      return;
    const Option *Row = takeName(Value);
    if (Row && Row->Values != None && Value.empty() && !Words.empty()) {
      Value = Words.front();
      Words = Words.subspan(1);
    }
    if (!Row)
      Result.Problem = "unrecognized option " + Whole + " found";
    else if (!isAmong(Value, Row->Values) ||
             Value.empty() != (Row->Values == None))
      Result.Problem = "invalid value for --" + std::string(Row->Long);
    else if (Row->ForPreprocessor)
      addForPreprocessor(*Row, Value);
    else
      Given[Row->Long] = Value;
  }

  void addForPreprocessor(const Option &Row, std::string_view Value) {
    const bool IsFolder = Row.Short == "I";
    const std::string Word(IsFolder ? trim(Value, "\"") : Value);
    ForPreprocessor.emplace_back(IsFolder && holdsVendorHeaders(Word)
                                     ? "-idirafter"
                                     : Row.ForPreprocessor);
    ForPreprocessor.push_back(Word);
  }

  void chooseArchitecture() {
    const std::string Name =
        has("gpu-architecture")
            ? Given["gpu-architecture"]
            : "compute_" + std::to_string(IsMaca ? MetaxModels[0].Capability
                                                 : DefaultCapability);
    Capability = capabilityNamed(Name);
    const bool HasSuffix = Name.ends_with('a') || Name.ends_with('f');
    // CUDA 12's NVRTC is served too.
    constexpr unsigned Oldest = 50, FirstWithSuffix = 90;
    if (Capability < (HasSuffix ? FirstWithSuffix : Oldest))
      Result.Problem = "invalid value for --gpu-architecture (-arch)";
    add("--arch=" + std::to_string(Capability));
    addIf(HasSuffix, std::string("--arch-suffix=") + Name.back());
    Result.MakesLinkTimeCode = has("dlink-time-opt");
    Result.MakesPtx = !Result.MakesLinkTimeCode;
    Result.MakesCubin = Result.MakesPtx && Name.starts_with("sm_");
  }

  bool isRelocatable() const {
    return has("device-c") || isOn("relocatable-device-code") ||
           has("dlink-time-opt");
  }

  void addDeviceFlags() {
    const bool Debugs = has("device-debug");
    add("--run-time-source");
    add("--relaxed-constexpr");
    addIf(IsMaca, "--dialect=maca");
    addIf(IsMaca || has("device-as-default-execution-space"),
          "--default-device");
    addIf(isRelocatable() || has("extensible-whole-program"), "--rdc");
    addIf(Debugs && !has("dopt"), "--device-debug");
    addIf(Debugs || has("generate-line-info"), "--line-info");
    addIf(has("use_fast_math"), "--fast-math");
    addIf(isOn("ftz", has("use_fast_math")), "--ftz");
    addIf(!isOn("fmad", true), "--no-fmad");
  }

  void addLanguageOptions() {
    std::vector<std::string> &Flags = Result.Flags;
    add("--");
    add("-std=" + (has("std") ? Given["std"] : "c++17"));
    Flags.insert(Flags.end(),
                 {"-Wunused-variable", "-Wno-unused-const-variable"});
    addIf(has("disable-warnings"), "-w");
    addIf(has("device-debug"), "-D__CUDACC_DEBUG__");
    addIf(has("device-int128"), "-D__CUDACC_RTC_INT128__");
    addIf(isRelocatable(), "-D__CUDACC_RDC__");
    addIf(has("extensible-whole-program"), "-D__CUDACC_EWP__");
    addIf(isOn("builtin-initializer-list", true),
          "-D__NV_BUILTIN_INITIALIZER_LIST");
    if (IsMaca)
      add("-D__MACACC_RTC__");
    else
      Flags.insert(Flags.end(),
                   {"-D__CUDACC_RTC__", "-D__NVCC__",
                    "-D__CUDACC_VER_MAJOR__=13", "-D__CUDACC_VER_MINOR__=0",
                    "-D__CUDACC_VER_BUILD__=88",
                    "-D__CUDA_ARCH_LIST__=" + std::to_string(Capability * 10)});
    Flags.insert(Flags.end(), ForPreprocessor.begin(), ForPreprocessor.end());
    for (const char *Folder : {"/include/cccl", "/include", "/maca/include"})
      Flags.insert(Flags.end(), {"-isystem", runtime::findToolkit() + Folder});
  }

  const bool IsMaca;
  Request Result;
  /// The last value of each option, by its long name.
  std::map<std::string_view, std::string> Given;
  std::vector<std::string> ForPreprocessor;
  unsigned Capability = 0;
};

} // namespace

std::string_view trim(std::string_view Text, const char *Unwanted) {
  Text.remove_prefix(std::min(Text.find_first_not_of(Unwanted), Text.size()));
  return Text.substr(0, Text.find_last_not_of(Unwanted) + 1);
}

Request readOptions(std::span<const char *const> Options, bool IsMaca) {
  return OptionReader(IsMaca).read(Options);
}

} // namespace gpucc::nvrtc
