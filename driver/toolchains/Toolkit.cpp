#include "toolchains/Toolkit.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Process.h"
#include "toolchains/Detection.h"

namespace gpucc::driver {
namespace {

// The release of nvcc whose behaviour gpucc follows.
constexpr std::string_view CudaMajor = "13", CudaMinor = "0", CudaBuild = "88";

/// Prefix itself, or its subfolder, that holds CCCL and no vendor headers.
std::string ccclBelow(const std::string &Prefix) {
  if (Prefix.empty())
    return "";
  for (const char *Below : {"", "/cccl", "/include/cccl", "/include",
                            "/targets/x86_64-linux/include/cccl",
                            "/targets/sbsa-linux/include/cccl"})
    if (std::string Folder = Prefix + Below; isFolder(Folder + "/thrust") &&
                                             isFolder(Folder + "/cub") &&
                                             !holdsVendorHeaders(Folder))
      return Folder;
  return "";
}

} // namespace

const std::string &toolkitRoot() {
  static const std::string Root = parentOf(parentOf(ownPath()));
  return Root;
}

std::string toolkitPath(const std::string &Relative) {
  return pathIn(toolkitRoot(), Relative);
}

std::string findCccl(const std::string &Requested) {
  const std::string Named =
      Requested.empty() ? environmentValue("GPUCC_CCCL") : Requested;
  if (!Named.empty()) {
    std::string Folder = ccclBelow(Named);
    if (Folder.empty())
      fail(Requested.empty() ? "GPUCC_CCCL" : "--cccl", " names '", Named,
           "', which does not hold thrust/ and cub/ apart from a vendor's "
           "runtime headers");
    return Folder;
  }
  for (const std::string &Prefix :
       {toolkitRoot(), environmentValue("CONDA_PREFIX"),
        environmentValue("HOME") + "/.cache/gpucc/tools"})
    if (std::string Folder = ccclBelow(Prefix); !Folder.empty())
      return Folder;
  return ccclBelow(findCompiler(Backend::Nvcc).Root);
}

Words toolkitIncludeOptions(const std::string &Cccl) {
  Words Options = {"-isystem", toolkitPath("include"), "-isystem",
                   toolkitPath("maca/include")};
  if (Cccl.empty())
    return Options;
  // In a checkout, each library has its headers in a folder of its own.
  if (isFolder(Cccl + "/thrust/thrust")) {
    for (const char *Library : {"/libcudacxx/include", "/cub", "/thrust"})
      Options.insert(Options.begin(), {"-isystem", Cccl + Library});
    return Options;
  }
  const std::string Own = toolkitPath("include/cccl");
  if (isFolder(Own)) {
    // The toolkit's copy can also be found through its include folder.
    const bool IsOwn = realPath(Cccl + "/thrust") == realPath(Own + "/thrust");
    Options.insert(Options.begin(), {"-isystem", IsOwn ? Own : Cccl});
    return Options;
  }
  // A conda environment's other headers must not hide the system's, but an old
  // Thrust of the system's must not hide CCCL either.
  const bool Last =
      fileName(Cccl) == "include" && !isFolder("/usr/include/thrust");
  Options.insert(Options.begin(), {Last ? "-idirafter" : "-isystem", Cccl});
  return Options;
}

bool holdsVendorHeaders(const std::string &Folder) {
  return (exists(Folder + "/cuda_runtime.h") && !exists(Folder + "/gpucc")) ||
         ((exists(Folder + "/mc_runtime.h") ||
           exists(Folder + "/mcr/mc_runtime.h")) &&
          !realPath(Folder).starts_with(toolkitRoot()));
}

Words nvccVersionMacros() {
  return {"-D__NVCC__",
          concat("-D__CUDACC_VER_MAJOR__=", CudaMajor),
          concat("-D__CUDACC_VER_MINOR__=", CudaMinor),
          concat("-D__CUDACC_VER_BUILD__=", CudaBuild),
          concat("-D__CUDA_API_VER_MAJOR__=", CudaMajor),
          concat("-D__CUDA_API_VER_MINOR__=", CudaMinor)};
}

std::string nvccBanner() {
  const std::string Release = concat(CudaMajor, ".", CudaMinor);
  return concat("Standing in for nvcc: NVIDIA (R) Cuda compiler driver\n"
                "Cuda compilation tools, release ",
                Release, ", V", Release, ".", CudaBuild, "\n");
}

} // namespace gpucc::driver
