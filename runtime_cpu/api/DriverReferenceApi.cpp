// The driver API's texture and surface references. One from a module stands for
// a variable there, which is bound anew whenever its resource or format
// changes.
#include "api/Driver.h"
#include "memory/Array.h"
#include "modules/Module.h"
#include "texture/References.h"

#include <algorithm>
#include <optional>
#include <set>

using namespace gpucc::runtime;

template <class Reference> static auto &live() {
  return immortal<std::set<const Reference *>>();
}

struct CUtexref_st {
  /// Variable is null for one that the program has created.
  explicit CUtexref_st(void *Variable)
      : Bound(Variable ? *static_cast<textureReference *>(Variable) : Own) {
    Own.channelDesc = {32, 0, 0, 0, cudaChannelFormatKindFloat};
    live<CUtexref_st>().insert(this);
  }
  ~CUtexref_st() {
    live<CUtexref_st>().erase(this);
    unbindTexture(&Bound);
  }

  textureReference Own = {};
  textureReference &Bound;
  std::optional<cudaResourceDesc> Resource;
  unsigned Flags = 0;
  float BorderColor[4] = {};
};

struct CUsurfref_st {
  explicit CUsurfref_st(void *Variable)
      : Bound(*static_cast<surfaceReference *>(Variable)) {
    live<CUsurfref_st>().insert(this);
  }
  ~CUsurfref_st() {
    live<CUsurfref_st>().erase(this);
    unbindSurface(&Bound);
  }

  surfaceReference &Bound;
  CUarray Array = nullptr;
};

namespace gpucc::runtime {

using CreatedReferences = HandleTable<CUtexref_st, cudaErrorInvalidValue>;

template <class Reference, class Variable>
static Reference *referenceIn(CUmodule Handle, const char *Name) {
  LoadedModule &Module = Modules::get(Handle);
  const abi::Variable &Found = Module.variableNamed(Name);
  require(Found.Kind == abi::VariableKind::Managed &&
              Found.Size == sizeof(Variable),
          cudaErrorSymbolNotFound);
  std::shared_ptr<void> &Kept = Module.References[Found.Storage];
  if (!Kept)
    Kept = std::make_shared<Reference>(Found.Storage);
  return static_cast<Reference *>(Kept.get());
}

template <class Reference> static Reference &find(Reference *Handle) {
  require(live<Reference>().contains(Handle));
  return *Handle;
}

static void bind(CUtexref_st &Texture, cudaResourceDesc Resource) {
  if (Resource.resType >= cudaResourceTypeLinear)
    Resource.res.linear.desc = Texture.Bound.channelDesc;
  bindTexture(&Texture.Bound, Resource);
  Texture.Resource = Resource;
}

static const auto &boundResource(CUtexref Handle, cudaResourceType Type) {
  const std::optional<cudaResourceDesc> &Resource = find(Handle).Resource;
  if (!Resource || std::min(Resource->resType, cudaResourceTypeLinear) != Type)
    fail(cudaErrorInvalidValue);
  return Resource->res;
}

static int axis(int Number) {
  require(Number >= 0 && Number < 3);
  return Number;
}

static cudaTextureFilterMode filterOf(CUfilter_mode Mode) {
  require(unsigned(Mode) <= CU_TR_FILTER_MODE_LINEAR);
  return cudaTextureFilterMode(Mode);
}

/// Defines the calls that set and get one member of textureReference.
#define GPUCC_SAMPLER_MEMBER(Name, Member, Given, Returned, Convert)           \
  CUresult cuTexRefSet##Name(CUtexref Handle, Given Value) {                   \
    return lockedContextCall(                                                  \
        [&] { find(Handle).Bound.Member = Convert(Value); });                  \
  }                                                                            \
  CUresult cuTexRefGet##Name(std::add_pointer_t<Returned> Value,               \
                             CUtexref Handle) {                                \
    return lockedContextCall(                                                  \
        [&] { required(Value) = Returned(find(Handle).Bound.Member); });       \
  }

extern "C" {

CUresult cuModuleGetTexRef(CUtexref *Result, CUmodule Module,
                           const char *Name) {
  return lockedContextCall([&] {
    required(Result) = referenceIn<CUtexref_st, textureReference>(Module, Name);
  });
}

CUresult cuModuleGetSurfRef(CUsurfref *Result, CUmodule Module,
                            const char *Name) {
  return lockedContextCall([&] {
    required(Result) =
        referenceIn<CUsurfref_st, surfaceReference>(Module, Name);
  });
}

CUresult cuTexRefCreate(CUtexref *Result) {
  return lockedContextCall([&] {
    require(Result != nullptr);
    *Result = CreatedReferences::add(std::make_shared<CUtexref_st>(nullptr));
  });
}

CUresult cuTexRefDestroy(CUtexref Handle) {
  return lockedContextCall([&] {
    unbindTexture(&CreatedReferences::get(Handle).Bound);
    CreatedReferences::remove(Handle);
  });
}

CUresult cuTexRefSetAddress(size_t *Offset, CUtexref Handle, CUdeviceptr Start,
                            size_t Bytes) {
  return lockedContextCall([&] {
    const size_t Skipped = Start % StorageAlignment;
    cudaResourceDesc Resource = {cudaResourceTypeLinear, {}, 0};
    Resource.res.linear = {toPointer(Start - Skipped), {}, Bytes + Skipped};
    bind(find(Handle), Resource);
    storeIfWanted(Offset, Skipped);
  });
}

CUresult cuTexRefSetAddress2D(CUtexref Handle,
                              const CUDA_ARRAY_DESCRIPTOR *Wanted,
                              CUdeviceptr Start, size_t Pitch) {
  return lockedContextCall([&] {
    const auto [Width, Height, Format, Channels] = required(Wanted);
    find(Handle).Bound.channelDesc = channelFormatOf(Format, Channels);
    cudaResourceDesc Resource = {cudaResourceTypePitch2D, {}, 0};
    Resource.res.pitch2D = {toPointer(Start), {}, Width, Height, Pitch};
    bind(*Handle, Resource);
  });
}

CUresult cuTexRefSetArray(CUtexref Handle, CUarray Array, unsigned Flags) {
  return lockedContextCall([&] {
    require(Flags == CU_TRSA_OVERRIDE_FORMAT);
    bind(find(Handle), resourceOf(twinOf<cudaArray_t>(Array)));
    Handle->Bound.channelDesc = twinOf<cudaArray_t>(Array)->Format;
  });
}

CUresult cuTexRefSetMipmappedArray(CUtexref Handle, CUmipmappedArray Levels,
                                   unsigned Flags) {
  return lockedContextCall([&] {
    require(Flags == CU_TRSA_OVERRIDE_FORMAT);
    bind(find(Handle), resourceOf(twinOf<cudaMipmappedArray_t>(Levels)));
  });
}

CUresult cuTexRefGetAddress(CUdeviceptr *Result, CUtexref Handle) {
  return lockedContextCall([&] {
    required(Result) =
        toAddress(boundResource(Handle, cudaResourceTypeLinear).linear.devPtr);
  });
}

CUresult cuTexRefGetArray(CUarray *Result, CUtexref Handle) {
  return lockedContextCall([&] {
    required(Result) = twinOf<CUarray>(
        boundResource(Handle, cudaResourceTypeArray).array.array);
  });
}

CUresult cuTexRefGetMipmappedArray(CUmipmappedArray *Result, CUtexref Handle) {
  return lockedContextCall([&] {
    required(Result) = twinOf<CUmipmappedArray>(
        boundResource(Handle, cudaResourceTypeMipmappedArray).mipmap.mipmap);
  });
}

CUresult cuTexRefSetFormat(CUtexref Handle, CUarray_format Format,
                           int Channels) {
  return lockedContextCall([&] {
    find(Handle).Bound.channelDesc = channelFormatOf(Format, Channels);
    if (const auto Resource = Handle->Resource;
        Resource && Resource->resType == cudaResourceTypeLinear)
      bind(*Handle, *Resource);
  });
}

CUresult cuTexRefGetFormat(CUarray_format *Format, int *Channels,
                           CUtexref Handle) {
  return lockedContextCall([&] {
    const auto [Each, Count] = arrayFormatOf(find(Handle).Bound.channelDesc);
    storeIfWanted(Format, Each);
    storeIfWanted(Channels, Count);
  });
}

// Whether texels are read as integers is for the variable's type to say.
CUresult cuTexRefSetFlags(CUtexref Handle, unsigned Flags) {
  return lockedContextCall([&] {
    requireFlags(Flags, CU_TRSF_READ_AS_INTEGER |
                            CU_TRSF_NORMALIZED_COORDINATES | CU_TRSF_SRGB |
                            CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION);
    find(Handle).Flags = Flags;
    Handle->Bound.normalized = (Flags & CU_TRSF_NORMALIZED_COORDINATES) != 0;
    Handle->Bound.sRGB = (Flags & CU_TRSF_SRGB) != 0;
  });
}

CUresult cuTexRefGetFlags(unsigned *Flags, CUtexref Handle) {
  return lockedContextCall([&] { required(Flags) = find(Handle).Flags; });
}

CUresult cuTexRefSetAddressMode(CUtexref Handle, int Axis,
                                CUaddress_mode Mode) {
  return lockedContextCall([&] {
    require(unsigned(Mode) <= CU_TR_ADDRESS_MODE_BORDER);
    find(Handle).Bound.addressMode[axis(Axis)] = cudaTextureAddressMode(Mode);
  });
}

CUresult cuTexRefGetAddressMode(CUaddress_mode *Mode, CUtexref Handle,
                                int Axis) {
  return lockedContextCall([&] {
    required(Mode) = CUaddress_mode(find(Handle).Bound.addressMode[axis(Axis)]);
  });
}

CUresult cuTexRefSetBorderColor(CUtexref Handle, float *Color) {
  return lockedContextCall([&] {
    if (std::ranges::any_of(std::span(&required(Color), 4),
                            [](float Channel) { return Channel != 0; }))
      refuse("border colours of texture references");
    std::copy_n(Color, 4, find(Handle).BorderColor);
  });
}

CUresult cuTexRefGetBorderColor(float *Color, CUtexref Handle) {
  return lockedContextCall(
      [&] { std::ranges::copy(find(Handle).BorderColor, &required(Color)); });
}

CUresult cuTexRefSetMipmapLevelClamp(CUtexref Handle, float Least, float Most) {
  return lockedContextCall([&] {
    find(Handle).Bound.minMipmapLevelClamp = Least;
    Handle->Bound.maxMipmapLevelClamp = Most;
  });
}

CUresult cuTexRefGetMipmapLevelClamp(float *Least, float *Most,
                                     CUtexref Handle) {
  return lockedContextCall([&] {
    required(Least) = find(Handle).Bound.minMipmapLevelClamp;
    required(Most) = Handle->Bound.maxMipmapLevelClamp;
  });
}

GPUCC_SAMPLER_MEMBER(FilterMode, filterMode, CUfilter_mode, CUfilter_mode,
                     filterOf)
GPUCC_SAMPLER_MEMBER(MipmapFilterMode, mipmapFilterMode, CUfilter_mode,
                     CUfilter_mode, filterOf)
GPUCC_SAMPLER_MEMBER(MipmapLevelBias, mipmapLevelBias, float, float, float)
GPUCC_SAMPLER_MEMBER(MaxAnisotropy, maxAnisotropy, unsigned, int, unsigned)

CUresult cuSurfRefSetArray(CUsurfref Handle, CUarray Array, unsigned Flags) {
  return lockedContextCall([&] {
    requireFlags(Flags, 0);
    bindSurface(&find(Handle).Bound, resourceOf(twinOf<cudaArray_t>(Array)));
    Handle->Array = Array;
  });
}

CUresult cuSurfRefGetArray(CUarray *Result, CUsurfref Handle) {
  return lockedContextCall([&] {
    require(find(Handle).Array != nullptr);
    required(Result) = Handle->Array;
  });
}
}

} // namespace gpucc::runtime
