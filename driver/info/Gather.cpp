// Collects the facts: from the driver's own detection, and from the CPU runtime
// through the API that programs use.
#include "info/CpuRuntime.h"
#include "info/Report.h"
#include "support/Error.h"
#include "support/Files.h"
#include "toolchains/Detection.h"
#include "toolchains/HostCompiler.h"
#include "toolchains/Toolkit.h"

#include <ctime>

namespace gpucc::driver {
namespace {

using FactValue = decltype(Fact::Value);

FactValue textOrNone(const std::string &Text) {
  return Text.empty() ? FactValue() : FactValue(Text);
}

/// A broken set-up is what users run gpucc-info for, so it is no reason to
/// stop.
template <typename Finder> FactValue foundOrNone(Finder Find) {
  try {
    return textOrNone(Find());
  } catch (const Error &Failure) {
    warn(Failure.what());
    return {};
  }
}

Section describeChoice() {
  Fact Name = {"backend", "Back End", {}}, Reason = {"reason", "Reason", {}};
  try {
    const Choice Made = chooseBackend("");
    Name.Value = std::string(backendName(Made.Chosen));
    Reason.Value = Made.Reason;
  } catch (const Error &Failure) {
    Reason.Value = Failure.what();
  }
  return {"gpucc",
          "gpucc",
          {{"version", "Version", GPUCC_VERSION},
           Name,
           Reason,
           {"toolkit_root", "Toolkit Root", toolkitRoot()},
           {"host_compiler", "Host Compiler",
            foundOrNone([] { return findHostCompiler(""); })},
           {"cccl", "Thrust and CUB", foundOrNone([] { return findCccl(""); })},
           {"fortran_compiler", "CUDA Fortran Compiler",
            textOrNone(findFortranCompiler().Path)}}};
}

std::string nvidiaModels() {
  constexpr std::string_view Label = "Model:";
  constexpr size_t Limit = 4096;
  const std::string Folder = systemPath("/proc/driver/nvidia/gpus");
  Words Models;
  for (const std::string &Bus : namesIn(Folder))
    for (const std::string &Line :
         split(readFile(concat(Folder, "/", Bus, "/information"), Limit)
                   .value_or(""),
               '\n'))
      if (size_t Start = Line.find_first_not_of(" \t", Label.size());
          Line.starts_with(Label) && Start != std::string::npos)
        Models.push_back(Line.substr(Start));
  return join(Models, ", ");
}

Section describeVendor(Backend Vendor) {
  const Compiler &Found = findCompiler(Vendor);
  const Gpu Device = findGpu(Vendor);
  std::string Model;
  if (Device.Usable)
    Model =
        Vendor == Backend::Nvcc ? nvidiaModels() : detectMacaFamily(Found.Root);
  return {std::string(backendName(Vendor)),
          std::string(vendorName(Vendor)),
          {{"compiler", "Compiler", textOrNone(Found.Path)},
           {"gpu_usable", "GPU Usable", Device.Usable},
           {"gpu_finding", "Finding", Device.Finding},
           {"gpu_model", "GPU Model", textOrNone(Model)}}};
}

double seconds() {
  timespec Now = {};
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return Now.tv_sec + Now.tv_nsec * 1e-9;
}

constexpr size_t CopyBytes = 32 << 20;

/// In MB/s, the best of a few; the first also faults the pages in.
long copyBandwidth(void *To, const void *From) {
  double Best = 0;
  for (int Round = 0; Round < 4; ++Round) {
    const double Start = seconds();
    CALL_RUNTIME(cudaMemcpy, To, From, CopyBytes, cudaMemcpyDefault);
    CALL_RUNTIME(cudaDeviceSynchronize);
    Best = std::max(Best, CopyBytes / 1e6 / (seconds() - Start));
  }
  return static_cast<long>(Best);
}

Section describeBandwidth() {
  std::vector<char> Pageable(CopyBytes, 1);
  void *Device = nullptr, *Pinned = nullptr;
  CALL_RUNTIME(cudaMalloc, &Device, CopyBytes);
  CALL_RUNTIME(cudaMallocHost, &Pinned, CopyBytes);
  Section Result = {"bandwidth",
                    "CPU Device Copies (32 MiB)",
                    {{"upload_mb_per_s", "Upload Bandwidth",
                      copyBandwidth(Device, Pageable.data()), "MB/s"},
                     {"download_mb_per_s", "Download Bandwidth",
                      copyBandwidth(Pageable.data(), Device), "MB/s"},
                     {"pinned_download_mb_per_s", "Pinned Download Bandwidth",
                      copyBandwidth(Pinned, Device), "MB/s"},
                     {"pinned_upload_mb_per_s", "Pinned Upload Bandwidth",
                      copyBandwidth(Device, Pinned), "MB/s"}}};
  CALL_RUNTIME(cudaFreeHost, Pinned);
  CALL_RUNTIME(cudaFree, Device);
  return Result;
}

Section describeCpuDevice() {
  int Count = 0;
  cudaDeviceProp Device = {};
  size_t Free = 0, Total = 0;
  CALL_RUNTIME(cudaGetDeviceCount, &Count);
  CALL_RUNTIME(cudaGetDeviceProperties, &Device, 0);
  CALL_RUNTIME(cudaMemGetInfo, &Free, &Total);
  auto Number = [](auto Value) { return static_cast<long>(Value); };
  auto Triple = [](const int (&Values)[3]) {
    return std::vector<long>(Values, Values + 3);
  };
  // clang-format off
  return {"cpu_device", "CPU Device", {
    {"name", "Device Name", Device.name},
    {"count", "Number of Devices", Number(Count)},
    {"capability", "Device Revision Number", concat(std::to_string(Device.major), ".", std::to_string(Device.minor))},
    {"global_memory_bytes", "Global Memory Size", Number(Total), "bytes"},
    {"free_memory_bytes", "Current Free Memory", Number(Free), "bytes"},
    {"multiprocessors", "Number of Multiprocessors", Number(Device.multiProcessorCount)},
    {"concurrent_copy", "Concurrent Copy and Execution", Device.asyncEngineCount > 0},
    {"constant_memory_bytes", "Total Constant Memory", Number(Device.totalConstMem), "bytes"},
    {"shared_memory_bytes", "Total Shared Memory per Block", Number(Device.sharedMemPerBlock), "bytes"},
    {"registers_per_block", "Registers per Block", Number(Device.regsPerBlock)},
    {"warp_size", "Warp Size", Number(Device.warpSize)},
    {"max_threads_per_block", "Maximum Threads per Block", Number(Device.maxThreadsPerBlock)},
    {"max_block_dimensions", "Maximum Block Dimensions", Triple(Device.maxThreadsDim)},
    {"max_grid_dimensions", "Maximum Grid Dimensions", Triple(Device.maxGridSize)},
    {"max_pitch_bytes", "Maximum Memory Pitch", Number(Device.memPitch), "bytes"},
    {"texture_alignment_bytes", "Texture Alignment", Number(Device.textureAlignment), "bytes"},
    {"clock_mhz", "Clock Rate", Number(Device.clockRate / 1000), "MHz"},
  }};
  // clang-format on
}

} // namespace

Report gatherReport() {
  Report Sections = {describeChoice(), describeVendor(Backend::Nvcc),
                     describeVendor(Backend::Mxcc)};
  try {
    Sections.push_back(describeCpuDevice());
    Sections.push_back(describeBandwidth());
  } catch (const Error &Failure) {
    warn(Failure.what());
  }
  return Sections;
}

} // namespace gpucc::driver
