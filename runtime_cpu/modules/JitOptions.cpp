#include "modules/JitOptions.h"

#include "support/Error.h"

#include <cstdio>
#include <cstring>

namespace gpucc::runtime {

JitOptions::JitOptions(unsigned Count, const CUjit_option *Names,
                       void **Values) {
  require(Count == 0 || (Names && Values));
  for (unsigned Index = 0; Index < Count; ++Index)
    read(Names[Index], Values[Index]);
}

void JitOptions::read(CUjit_option Name, void *&Value) {
  const auto Number = unsigned(reinterpret_cast<uintptr_t>(Value));
  LogBuffer &Log = Name < CU_JIT_ERROR_LOG_BUFFER ? Information : Errors;
  switch (Name) {
  case CU_JIT_INFO_LOG_BUFFER:
  case CU_JIT_ERROR_LOG_BUFFER:
    Log.Text = static_cast<char *>(Value);
    return;
  case CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES:
  case CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES:
    Log.Room = Number;
    Log.Written = &Value;
    return;
  case CU_JIT_WALL_TIME:
    WallTime = &Value;
    return;
  case CU_JIT_OPTIMIZATION_LEVEL:
    return require(Number <= 4);
  case CU_JIT_GENERATE_LINE_INFO:
    if (Number)
      Flags = {"--line-info"};
    return;
  case CU_JIT_GLOBAL_SYMBOL_COUNT:
    if (Number)
      refuse("binding a module's symbols to host addresses");
    return;
  default:
    // The others tune the code for a GPU, and change no result.
    require(unsigned(Name) < CU_JIT_NUM_OPTIONS);
  }
}

void JitOptions::LogBuffer::write(const std::string &Log) const {
  size_t Bytes = 0;
  if (Text && Room > 0) {
    Bytes = Log.copy(Text, Room - 1);
    Text[Bytes] = '\0';
  }
  storeIfWanted(Written, reinterpret_cast<void *>(Bytes));
}

void JitOptions::reportSuccess(const std::string &Log) const {
  Information.write(Log);
  Errors.write("");
  const float Milliseconds = float(monotonicTime() - Start) / Millisecond;
  if (WallTime)
    std::memcpy(static_cast<void *>(WallTime), &Milliseconds,
                sizeof Milliseconds);
}

void JitOptions::fail(cudaError_t Code, const std::string &Log) const {
  Information.write("");
  Errors.write(Log);
  if (!Errors.Text)
    std::fputs(Log.c_str(), stderr);
  runtime::fail(Code);
}

} // namespace gpucc::runtime
