// NVRTC, on gpucc-translate. It needs no device.
#include "nvrtc.h"
#include "gpucc/targets.h"
#include "modules/Translator.h"
#include "nvrtc/Log.h"
#include "nvrtc/Options.h"
#include "nvrtc/Preambles.h"

#include <atomic>
#include <cstring>
#include <map>

using namespace gpucc;

struct _nvrtcProgram { // NOLINT(bugprone-reserved-identifier): NVRTC's name.
  /// The source, and then its headers.
  std::vector<image::File> Files;
  /// By their expressions.
  std::map<std::string, std::string> LoweredNames;
  int (*Cancels)(void *, void *) = nullptr;
  void *Payload = nullptr;

  nvrtc::Request Asked;
  std::string Image, Log;
};

namespace {

/// The translator reads the variables that this appends, and removes them.
std::string spellNameExpressions(const _nvrtcProgram &Program) {
  std::string Text = "\n\n#line 1 \"__nv_name_map\"\n";
  unsigned Number = 0;
  for (const auto &[Expression, Name] : Program.LoweredNames)
    Text += std::string("const void *") + image::NameExpressionPrefix +
            std::to_string(Number++) + " = (const void *)(" + Expression +
            ");\n";
  return Number ? Text : "";
}

void readLoweredNames(_nvrtcProgram &Program) {
  image::Reader Text(Program.Image.data(), Program.Image.size());
  std::string Unused;
  Text.skipMagic();
  const std::string Names = Text.read(Unused).value_or(image::Image()).Names;
  size_t Start = 0;
  for (auto &[Expression, Name] : Program.LoweredNames) {
    Name = Names.substr(Start, Names.find('\n', Start) - Start);
    Start = std::min(Start + Name.size() + 1, Names.size());
  }
}

nvrtcResult compile(nvrtcProgram Program, int Count, const char *const *Options,
                    bool IsMaca) {
  if (!Program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  if (Count < 0 || (Count > 0 && !Options) ||
      std::count(Options, Options + Count, nullptr) > 0)
    return NVRTC_ERROR_INVALID_OPTION;
  Program->Image.clear();
  Program->Log.clear();
  Program->Asked = nvrtc::readOptions({Options, size_t(Count)}, IsMaca);
  if (!Program->Asked.Problem.empty()) {
    Program->Log = "nvrtc: error: " + Program->Asked.Problem + "\n";
    return NVRTC_ERROR_INVALID_OPTION;
  }
  if (Program->Cancels && Program->Cancels(Program->Payload, nullptr))
    return NVRTC_ERROR_CANCELLED;
  std::vector<image::File> Files = Program->Files;
  Files.front().Bytes += spellNameExpressions(*Program);
  std::optional<runtime::TranslatorResult> Made;
  if (Program->Asked.SharesPreamble)
    Made = nvrtc::translateAfterPreamble(Program->Asked.Flags, Files);
  if (!Made)
    Made = runtime::translate(Program->Asked.Flags, Files);
  Program->Log = nvrtc::inNvrtcForm(Made->Log);
  Program->Image = std::move(Made->Image);
  if (Program->Image.empty())
    return runtime::findToolkit().empty()
               ? NVRTC_ERROR_BUILTIN_OPERATION_FAILURE
               : NVRTC_ERROR_COMPILATION;
  readLoweredNames(*Program);
  return NVRTC_SUCCESS;
}

nvrtcResult store(const _nvrtcProgram *Program, size_t *Result, size_t Value) {
  if (!Program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  if (!Result)
    return NVRTC_ERROR_INVALID_INPUT;
  *Result = Value;
  return NVRTC_SUCCESS;
}

/// With its NUL. Text is null for an output that is absent, which has no bytes.
nvrtcResult copyOut(const _nvrtcProgram *Program, char *Result,
                    const std::string *Text) {
  if (!Program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  if (!Result)
    return NVRTC_ERROR_INVALID_INPUT;
  if (Text)
    std::memcpy(Result, Text->c_str(), Text->size() + 1);
  return NVRTC_SUCCESS;
}

const std::string *imageIf(const _nvrtcProgram &Program, bool IsMade) {
  return IsMade && !Program.Image.empty() ? &Program.Image : nullptr;
}

nvrtcResult reportVersion(int *Major, int *Minor, int Version) {
  if (!Major || !Minor)
    return NVRTC_ERROR_INVALID_INPUT;
  *Major = Version / 10;
  *Minor = Version % 10;
  return NVRTC_SUCCESS;
}

std::atomic<size_t> PrecompiledHeapBytes = 256 << 20;

} // namespace

/// Defines the calls for the size and the bytes of one output.
#define GPUCC_OUTPUT(Name, Text)                                               \
  nvrtcResult nvrtcGet##Name##Size(nvrtcProgram Program, size_t *Size) {       \
    const std::string *Found = Program ? Text : nullptr;                       \
    return store(Program, Size, Found ? Found->size() + 1 : 0);                \
  }                                                                            \
  nvrtcResult nvrtcGet##Name(nvrtcProgram Program, char *Result) {             \
    return copyOut(Program, Result, Program ? Text : nullptr);                 \
  }

extern "C" {

GPUCC_OUTPUT(ProgramLog, &Program->Log)
GPUCC_OUTPUT(PTX, imageIf(*Program, Program->Asked.MakesPtx))
GPUCC_OUTPUT(CUBIN, imageIf(*Program, Program->Asked.MakesCubin))
GPUCC_OUTPUT(LTOIR, imageIf(*Program, Program->Asked.MakesLinkTimeCode))
GPUCC_OUTPUT(OptiXIR, imageIf(*Program, false))

const char *nvrtcGetErrorString(nvrtcResult Result) {
  switch (Result) {
#define GPUCC_ERROR(Name)                                                      \
  case NVRTC_ERROR_##Name:                                                     \
    return "NVRTC_ERROR_" #Name;
  case NVRTC_SUCCESS:
    return "NVRTC_SUCCESS";
    GPUCC_ERROR(OUT_OF_MEMORY)
    GPUCC_ERROR(PROGRAM_CREATION_FAILURE)
    GPUCC_ERROR(INVALID_INPUT)
    GPUCC_ERROR(INVALID_PROGRAM)
    GPUCC_ERROR(INVALID_OPTION)
    GPUCC_ERROR(COMPILATION)
    GPUCC_ERROR(BUILTIN_OPERATION_FAILURE)
    GPUCC_ERROR(NO_NAME_EXPRESSIONS_AFTER_COMPILATION)
    GPUCC_ERROR(NO_LOWERED_NAMES_BEFORE_COMPILATION)
    GPUCC_ERROR(NAME_EXPRESSION_NOT_VALID)
    GPUCC_ERROR(INTERNAL_ERROR)
    GPUCC_ERROR(TIME_FILE_WRITE_FAILED)
    GPUCC_ERROR(NO_PCH_CREATE_ATTEMPTED)
    GPUCC_ERROR(PCH_CREATE_HEAP_EXHAUSTED)
    GPUCC_ERROR(PCH_CREATE)
    GPUCC_ERROR(CANCELLED)
    GPUCC_ERROR(TIME_TRACE_FILE_WRITE_FAILED)
  }
  return "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int *Major, int *Minor) {
  return reportVersion(Major, Minor, 130);
}

/// libnvrtc.so.12 has it in the place of nvrtcVersion.
[[gnu::visibility("default")]] nvrtcResult
__gpucc_cuda12_nvrtcVersion(int *Major, int *Minor) {
  return reportVersion(Major, Minor, 129);
}

nvrtcResult nvrtcGetNumSupportedArchs(int *Count) {
  if (!Count)
    return NVRTC_ERROR_INVALID_INPUT;
  *Count = std::size(CurrentCapabilities);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int *Architectures) {
  if (!Architectures)
    return NVRTC_ERROR_INVALID_INPUT;
  std::ranges::copy(CurrentCapabilities, Architectures);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *Result, const char *Source,
                               const char *Name, int Count,
                               const char *const *Headers,
                               const char *const *HeaderNames) {
  if (!Result)
    return NVRTC_ERROR_INVALID_PROGRAM;
  if (!Source || Count < 0 || (Count > 0 && (!Headers || !HeaderNames)))
    return NVRTC_ERROR_INVALID_INPUT;
  std::vector<image::File> Files = {
      {Name && *Name ? Name : "default_program", Source}};
  for (int Index = 0; Index < Count; ++Index) {
    if (!Headers[Index] || !HeaderNames[Index])
      return NVRTC_ERROR_INVALID_INPUT;
    Files.push_back({HeaderNames[Index], Headers[Index]});
  }
  *Result = new _nvrtcProgram;
  (*Result)->Files = std::move(Files);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *Program) {
  if (!Program || !*Program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  delete *Program;
  *Program = nullptr;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram Program,
                                   const char *Expression) {
  if (!Program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  if (!Expression)
    return NVRTC_ERROR_INVALID_INPUT;
  if (!Program->Image.empty())
    return NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
  Program->LoweredNames.try_emplace(Expression);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram Program, const char *Expression,
                                const char **Name) {
  if (!Program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  if (!Expression || !Name)
    return NVRTC_ERROR_INVALID_INPUT;
  if (Program->Image.empty())
    return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
  const auto Found = Program->LoweredNames.find(Expression);
  if (Found == Program->LoweredNames.end())
    return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
  *Name = Found->second.c_str();
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcSetFlowCallback(nvrtcProgram Program,
                                 int (*Cancels)(void *, void *),
                                 void *Payload) {
  if (!Program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  if (!Cancels)
    return NVRTC_ERROR_INVALID_INPUT;
  Program->Cancels = Cancels;
  Program->Payload = Payload;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram Program, int Count,
                                const char *const *Options) {
  return compile(Program, Count, Options, /*IsMaca=*/false);
}

nvrtcResult __gpucc_compile_maca_program(nvrtcProgram Program, int Count,
                                         const char *const *Options) {
  return compile(Program, Count, Options, /*IsMaca=*/true);
}

nvrtcResult nvrtcGetPCHHeapSize(size_t *Size) {
  if (!Size)
    return NVRTC_ERROR_INVALID_INPUT;
  *Size = PrecompiledHeapBytes;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcSetPCHHeapSize(size_t Size) {
  constexpr size_t Page = 4096;
  PrecompiledHeapBytes = (Size + Page - 1) / Page * Page;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram Program) {
  return Program ? NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED
                 : NVRTC_ERROR_INVALID_PROGRAM;
}

nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram Program, size_t *Size) {
  return store(Program, Size, 0);
}
}
