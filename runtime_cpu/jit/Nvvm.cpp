// libNVVM, on gpucc-translate. Its result is an image that may still import
// from others, and serves as PTX and as LTO-IR alike.
#include "nvvm.h"
#include "jit/Options.h"
#include "modules/Translator.h"

#include <cstring>

using namespace gpucc;

struct _nvvmProgram {
  std::vector<image::File> Modules, Libraries;
  /// Verifying is compiling, so its result waits for a call with these flags.
  std::optional<std::vector<std::string>> Verified;
  runtime::TranslatorResult Made;
  bool IsCompiled = false;
};

namespace {

nvvmResult add(nvvmProgram Program, const char *Bytes, size_t Size,
               const char *Name, bool IsLazy) {
  if (!Program)
    return NVVM_ERROR_INVALID_PROGRAM;
  if (!Bytes || Size > image::MaxBytes)
    return NVVM_ERROR_INVALID_INPUT;
  // The suffix tells the translator what it is.
  (IsLazy ? Program->Libraries : Program->Modules)
      .push_back({std::string(Name ? Name : "<unnamed>") +
                      (IsLazy ? ".lazy.bc" : ".ll"),
                  {Bytes, Size}});
  Program->Verified.reset();
  return NVVM_SUCCESS;
}

nvvmResult translate(nvvmProgram Program, int Count, const char **Options,
                     nvvmResult OnFailure) {
  if (!Program)
    return NVVM_ERROR_INVALID_PROGRAM;
  if (Count < 0 || (Count > 0 && !Options) ||
      std::count(Options, Options + Count, nullptr) > 0)
    return NVVM_ERROR_INVALID_INPUT;
  Program->IsCompiled = false;
  if (Program->Modules.empty())
    return NVVM_ERROR_NO_MODULE_IN_PROGRAM;
  jit::Request Asked = jit::readOptions({Options, size_t(Count)}, jit::Nvvm);
  Asked.Flags.emplace_back("--rdc");
  if (!Asked.Refused.empty()) {
    Program->Made = {"", "libnvvm: error: " + Asked.Refused +
                             " is an unsupported option\n"};
    Program->Verified.reset();
    return NVVM_ERROR_INVALID_OPTION;
  }
  if (Program->Verified != Asked.Flags) {
    std::vector<image::File> Files = Program->Modules;
    Files.insert(Files.end(), Program->Libraries.begin(),
                 Program->Libraries.end());
    Program->Made = runtime::translate(Asked.Flags, Files);
    Program->Verified = Asked.Flags;
  }
  return Program->Made.Image.empty() ? OnFailure : NVVM_SUCCESS;
}

const std::string *resultOf(nvvmProgram Program) {
  return Program && Program->IsCompiled ? &Program->Made.Image : nullptr;
}

const std::string *logOf(nvvmProgram Program) {
  return Program ? &Program->Made.Log : nullptr;
}

nvvmResult measure(const std::string *Text, size_t *Size) {
  if (Text && Size)
    *Size = Text->size() + 1;
  return !Text   ? NVVM_ERROR_INVALID_PROGRAM
         : !Size ? NVVM_ERROR_INVALID_INPUT
                 : NVVM_SUCCESS;
}

nvvmResult copyOut(const std::string *Text, char *Buffer) {
  if (Text && Buffer)
    std::memcpy(Buffer, Text->c_str(), Text->size() + 1);
  return !Text     ? NVVM_ERROR_INVALID_PROGRAM
         : !Buffer ? NVVM_ERROR_INVALID_INPUT
                   : NVVM_SUCCESS;
}

} // namespace

extern "C" {

const char *nvvmGetErrorString(nvvmResult Result) {
  switch (Result) {
#define GPUCC_NAMED(Name)                                                      \
  case NVVM_##Name:                                                            \
    return "NVVM_" #Name;
    GPUCC_NAMED(SUCCESS)
    GPUCC_NAMED(ERROR_OUT_OF_MEMORY)
    GPUCC_NAMED(ERROR_PROGRAM_CREATION_FAILURE)
    GPUCC_NAMED(ERROR_IR_VERSION_MISMATCH)
    GPUCC_NAMED(ERROR_INVALID_INPUT)
    GPUCC_NAMED(ERROR_INVALID_PROGRAM)
    GPUCC_NAMED(ERROR_INVALID_IR)
    GPUCC_NAMED(ERROR_INVALID_OPTION)
    GPUCC_NAMED(ERROR_NO_MODULE_IN_PROGRAM)
    GPUCC_NAMED(ERROR_COMPILATION)
    GPUCC_NAMED(ERROR_CANCELLED)
#undef GPUCC_NAMED
  }
  return "NVVM_ERROR unknown";
}

nvvmResult nvvmVersion(int *Major, int *Minor) {
  int Unused = 0;
  return nvvmIRVersion(Major, Minor, &Unused, &Unused);
}

nvvmResult nvvmIRVersion(int *Major, int *Minor, int *DebugMajor,
                         int *DebugMinor) {
  for (auto [Result, Number] :
       {std::pair(Major, 2), {Minor, 0}, {DebugMajor, 3}, {DebugMinor, 1}})
    if (Result)
      *Result = Number;
  return NVVM_SUCCESS;
}

nvvmResult nvvmCreateProgram(nvvmProgram *Program) {
  if (!Program)
    return NVVM_ERROR_INVALID_PROGRAM;
  *Program = new _nvvmProgram;
  return NVVM_SUCCESS;
}

nvvmResult nvvmDestroyProgram(nvvmProgram *Program) {
  if (!Program || !*Program)
    return NVVM_ERROR_INVALID_PROGRAM;
  delete *Program;
  *Program = nullptr;
  return NVVM_SUCCESS;
}

nvvmResult nvvmAddModuleToProgram(nvvmProgram Program, const char *Bytes,
                                  size_t Size, const char *Name) {
  return add(Program, Bytes, Size, Name, /*IsLazy=*/false);
}

nvvmResult nvvmLazyAddModuleToProgram(nvvmProgram Program, const char *Bytes,
                                      size_t Size, const char *Name) {
  return add(Program, Bytes, Size, Name, /*IsLazy=*/true);
}

nvvmResult nvvmVerifyProgram(nvvmProgram Program, int Count,
                             const char **Options) {
  return translate(Program, Count, Options, NVVM_ERROR_INVALID_IR);
}

nvvmResult nvvmCompileProgram(nvvmProgram Program, int Count,
                              const char **Options) {
  const nvvmResult Result =
      translate(Program, Count, Options, NVVM_ERROR_COMPILATION);
  if (Result == NVVM_SUCCESS)
    Program->IsCompiled = true;
  return Result;
}

nvvmResult nvvmGetCompiledResultSize(nvvmProgram Program, size_t *Size) {
  return measure(resultOf(Program), Size);
}

nvvmResult nvvmGetCompiledResult(nvvmProgram Program, char *Buffer) {
  return copyOut(resultOf(Program), Buffer);
}

nvvmResult nvvmGetProgramLogSize(nvvmProgram Program, size_t *Size) {
  return measure(logOf(Program), Size);
}

nvvmResult nvvmGetProgramLog(nvvmProgram Program, char *Buffer) {
  return copyOut(logOf(Program), Buffer);
}

} // extern "C"
