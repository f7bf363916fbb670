// The driver API's linker.
#include "api/Driver.h"
#include "modules/Images.h"
#include "support/HandleTable.h"

#include <elf.h>

struct CUlinkState_st {
  gpucc::runtime::JitOptions Options;
  std::vector<gpucc::image::File> Inputs = {};
  /// Empty until the link is complete.
  std::string Image = "";
};

namespace gpucc::runtime {

using Links = HandleTable<CUlinkState_st>;

static void addInput(CUlinkState Handle, CUjitInputType Type,
                     std::string_view Bytes, const char *Given) {
  // Another thread may destroy it while this one compiles.
  const std::shared_ptr<CUlinkState_st> Link = Links::share(Handle);
  require(unsigned(Type) < CU_JIT_NUM_INPUT_TYPES && !Bytes.empty());
  require(Link->Image.empty(), cudaErrorIllegalState);
  const std::string Name =
      Given && *Given ? Given : "input" + std::to_string(Link->Inputs.size());
  if (Type == CU_JIT_INPUT_OBJECT || Type == CU_JIT_INPUT_LIBRARY) {
    require(Bytes.starts_with(Type == CU_JIT_INPUT_OBJECT ? ELFMAG : "!<arch>"),
            cudaErrorInvalidKernelImage);
    Link->Inputs.push_back({Name, std::string(Bytes)});
    return;
  }
  const ModuleInput Read =
      readModuleInput(Bytes.data(), Bytes.size(), Link->Options);
  image::File File = Read.asFile(Name);
  // A fault in PTX is this call's to report.
  if (!Read.Image)
    File.Bytes =
        compileImage({File}, {"--rdc"}, cudaErrorInvalidPtx, Link->Options);
  Link->Inputs.push_back(std::move(File));
}

extern "C" {

CUresult cuLinkCreate(unsigned Count, CUjit_option *Names, void **Values,
                      CUlinkState *Result) {
  return lockedContextCall([&] {
    require(Result != nullptr);
    *Result = Links::add(std::make_shared<CUlinkState_st>(
        CUlinkState_st{{Count, Names, Values}}));
  });
}

CUresult cuLinkAddData(CUlinkState Handle, CUjitInputType Type, void *Data,
                       size_t Size, const char *Name, unsigned Count,
                       CUjit_option *Names, void **Values) {
  return lockedDriverCall([&] {
    const JitOptions Checked(Count, Names, Values);
    addInput(Handle, Type, {&required(static_cast<char *>(Data)), Size}, Name);
  });
}

CUresult cuLinkAddFile(CUlinkState Handle, CUjitInputType Type,
                       const char *Path, unsigned Count, CUjit_option *Names,
                       void **Values) {
  return lockedDriverCall([&] {
    const JitOptions Checked(Count, Names, Values);
    addInput(Handle, Type, readModuleFile(Path, Links::get(Handle).Options),
             Path);
  });
}

CUresult cuLinkComplete(CUlinkState Handle, void **Image, size_t *Size) {
  return lockedDriverCall([&] {
    const std::shared_ptr<CUlinkState_st> Link = Links::share(Handle);
    require(Image != nullptr);
    require(!Link->Inputs.empty(), cudaErrorUnknown);
    if (Link->Image.empty())
      Link->Image =
          compileImage(Link->Inputs, {}, cudaErrorInvalidSource, Link->Options);
    *Image = Link->Image.data();
    storeIfWanted(Size, Link->Image.size() + 1);
  });
}

CUresult cuLinkDestroy(CUlinkState Handle) {
  return lockedDriverCall([&] { Links::remove(Handle); });
}
}

} // namespace gpucc::runtime
