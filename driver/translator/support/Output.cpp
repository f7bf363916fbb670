#include "support/Output.h"

#include "support/Diagnostics.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace gpucc {

static Error writeThrough(StringRef Path,
                          function_ref<void(raw_ostream &)> Write) {
  std::error_code Failure;
  raw_fd_ostream File(Path, Failure);
  if (!Failure) {
    Write(File);
    File.close();
    Failure = File.error();
    File.clear_error();
  }
  return Failure ? createFileError(Path, Failure) : Error::success();
}

bool writeOutput(StringRef Path, function_ref<void(raw_ostream &)> Write) {
  sys::fs::file_status Old;
  bool IsSpecial = Path != "-" &&
                   !sys::fs::status(Path, Old, /*Follow=*/false) &&
                   !sys::fs::is_regular_file(Old);
  Error Failure = IsSpecial ? writeThrough(Path, Write)
                            : writeToOutput(Path, [&](raw_ostream &File) {
                                Write(File);
                                return Error::success();
                              });
  if (!Failure)
    return true;
  printError("cannot write " + toString(std::move(Failure)));
  return false;
}

void keepIntermediate(StringRef Path, LLVMContext &Context,
                      function_ref<void(raw_ostream &)> Write) {
  if (!writeOutput(Path, Write))
    reportError(Context, "cannot keep the intermediate files");
}

} // namespace gpucc
