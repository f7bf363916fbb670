#include "options/Libraries.h"

#include "support/Paths.h"
#include "support/Text.h"

namespace gpucc::driver {
namespace {

struct LibraryNames {
  std::string_view Cuda, Maca;
};

constexpr LibraryNames Libraries[] = {
    {"cudart", "mcruntime"},  {"cuda", "symbol_cu"},
    {"cublas", "mcblas"},     {"cublasLt", "mcblasLt"},
    {"cufft", "mcfft"},       {"curand", "mcrand"},
    {"cusparse", "mcsparse"}, {"cusolver", "mcsolver"},
    {"cudnn", "mcdnn"},       {"nccl", "mccl"},
    {"nvrtc", "mcruntime"},   {"nvToolsExt", "mcToolsExt"},
    {"cufftw", "mcfftw"},
};

const LibraryNames *findCudaLibrary(const std::string &Name) {
  for (const LibraryNames &Row : Libraries)
    if (Name == Row.Cuda || Name == concat(Row.Cuda, "_static"))
      return &Row;
  return nullptr;
}

} // namespace

std::string cudaLibraryName(const std::string &Name) {
  for (const LibraryNames &Row : Libraries)
    if (Name == Row.Maca)
      return std::string(Row.Cuda);
  return Name;
}

std::string macaLibraryName(const std::string &Name) {
  const LibraryNames *Row = findCudaLibrary(Name);
  return Row ? std::string(Row->Maca) : Name;
}

bool isMacaRuntimeLibrary(const std::string &Name) {
  return matchesAny(Name,
                    "mcruntime|mccompiler|runtime_cu|ToolsExt_cu|mcToolsExt");
}

bool isToolkitLibrary(const std::string &Name) {
  return findCudaLibrary(Name) ||
         matchesAny(Name, "cudadevrt|culibos|nvidia-ml|nvJitLink*|nvvm");
}

bool isNvidiaOnlyLibrary(const std::string &Name) {
  return matchesAny(Name, "cufile*|cupti*|cusolverMg|npp*|nvblas|nvjpeg*");
}

std::string libraryNameOf(const std::string &Path) {
  const std::string File = fileName(Path);
  const size_t Dot = File.find('.');
  if (!File.starts_with("lib") || Dot == std::string::npos ||
      !matchesAny(File.substr(Dot), ".a|.so|.so.*"))
    return "";
  return File.substr(3, Dot - 3);
}

} // namespace gpucc::driver
