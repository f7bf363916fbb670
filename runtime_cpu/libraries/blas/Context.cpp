// Handles, their settings, and strided copies between host and device.
#include "blas/Context.h"
#include "common/Log.h"
#include "common/Products.h"

#include <cuda_runtime_api.h>

#include <optional>

using namespace gpucc::libraries;

void gpucc::libraries::reportArgument(const char *Routine, int Position) {
  std::printf(" ** On entry to %s parameter number %d had an illegal value\n",
              Routine, Position);
}

void gpucc::libraries::reportBlasArgument(std::string Function, int Position) {
  for (char &Letter : Function)
    Letter = std::toupper(Letter);
  Function.resize(std::max<size_t>(Function.size() + 1, 6), ' ');
  reportArgument(Function.c_str(), Position);
}

namespace {

/// Where cuBLAS's log goes. Unlike the others, it has several outlets at once.
struct LogOutlets {
  bool ToOutput = false, ToError = false;
  std::shared_ptr<std::FILE> File;
  cublasLogCallback Callback = nullptr;

  void operator()(int, const char *Function, const char *Message) const {
    std::string Line = std::string(Function) + ": " + Message + "\n";
    for (std::FILE *Each :
         {ToOutput ? stdout : nullptr, ToError ? stderr : nullptr, File.get()})
      if (Each)
        std::fputs(Line.c_str(), Each);
    if (Callback)
      Callback(Line.c_str());
  }
};

LogOutlets &logOutlets() {
  static auto *Only = new LogOutlets;
  return *Only;
}

void configureLog(bool IsOn, bool ToOutput, bool ToError, const char *Path) {
  LogOutlets &Outlets = logOutlets();
  Outlets = {ToOutput, ToError, nullptr, Outlets.Callback};
  if (IsOn && Path && *Path)
    Outlets.File = {&deref(std::fopen(Path, "w")), std::fclose};
  Log::get().setCallback(Outlets);
  Log::get().setMask(IsOn ? ~0 : 0);
}

void setLogCallback(cublasLogCallback Callback) {
  logOutlets().Callback = Callback;
  Log::get().setCallback(logOutlets());
}

int deviceCount() {
  int Count = 0;
  cudaGetDeviceCount(&Count);
  return Count;
}

template <class Context> Context *create() {
  requireDevice();
  prepareBlas();
  return new Context;
}

void selectDevices(int Count, const int *Devices) {
  require(Count > 0 && Devices);
  for (int Device : std::span(Devices, Count))
    require(Device >= 0 && Device < deviceCount());
}

void copyMatrix(int Rows, int Columns, int ElementSize, const void *From,
                int FromLeading, void *To, int ToLeading, cudaMemcpyKind Kind,
                std::optional<cudaStream_t> Stream) {
  require(Rows >= 0 && Columns >= 0 && ElementSize > 0 && FromLeading > 0 &&
          ToLeading > 0);
  if (Rows == 0 || Columns == 0)
    return;
  require(FromLeading >= Rows && ToLeading >= Rows,
          CUBLAS_STATUS_MAPPING_ERROR);
  size_t Size = ElementSize;
  size_t Width = Rows * Size, Height = Columns;
  size_t FromPitch = FromLeading * Size, ToPitch = ToLeading * Size;
  if (Columns == 1 || (FromLeading == Rows && ToLeading == Rows)) {
    FromPitch = ToPitch = Width *= Height;
    Height = 1;
  }
  cudaError_t Error =
      Stream ? cudaMemcpy2DAsync(To, ToPitch, From, FromPitch, Width, Height,
                                 Kind, *Stream)
             : cudaMemcpy2D(To, ToPitch, From, FromPitch, Width, Height, Kind);
  require(Error == cudaSuccess, CUBLAS_STATUS_MAPPING_ERROR);
}

} // namespace

#include "blas/Context.inc"
