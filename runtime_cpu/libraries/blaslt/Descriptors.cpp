#include "blaslt/Descriptors.h"
#include "common/Log.h"
#include "common/Products.h"

#include <cuda_runtime_api.h>

#include <algorithm>

struct cublasLtContext {};

using namespace gpucc::libraries;

namespace {

struct Attribute {
  int Name;
  size_t Offset, Size;
};

#define FIELD(Struct, Member) offsetof(Struct, Member), sizeof(Struct::Member)
#define LAYOUT(Name, Member)                                                   \
  {CUBLASLT_MATRIX_LAYOUT_##Name, FIELD(MatrixLayout, Member)}
#define OPERATION(Name, Member)                                                \
  {CUBLASLT_MATMUL_DESC_##Name, FIELD(Operation, Member)}
#define PREFERENCE(Name, Member)                                               \
  {CUBLASLT_MATMUL_PREF_##Name, FIELD(Preference, Member)}

constexpr Attribute LayoutAttributes[] = {
    LAYOUT(TYPE, Type),
    LAYOUT(ORDER, Order),
    LAYOUT(ROWS, Rows),
    LAYOUT(COLS, Columns),
    LAYOUT(LD, Leading),
    LAYOUT(BATCH_COUNT, BatchCount),
    LAYOUT(STRIDED_BATCH_OFFSET, BatchStride),
    LAYOUT(PLANE_OFFSET, PlaneOffset),
    LAYOUT(BATCH_MODE, BatchMode),
};

constexpr Attribute OperationAttributes[] = {
    OPERATION(COMPUTE_TYPE, Compute),
    OPERATION(SCALE_TYPE, ScaleType),
    OPERATION(POINTER_MODE, PointerMode),
    OPERATION(TRANSA, TransA),
    OPERATION(TRANSB, TransB),
    OPERATION(TRANSC, TransC),
    OPERATION(FILL_MODE, Fill),
    OPERATION(EPILOGUE, Epilogue),
    OPERATION(BIAS_POINTER, Bias),
    OPERATION(BIAS_BATCH_STRIDE, BiasStride),
    OPERATION(BIAS_DATA_TYPE, BiasType),
    OPERATION(EPILOGUE_AUX_POINTER, Aux),
    OPERATION(EPILOGUE_AUX_LD, AuxLeading),
    OPERATION(EPILOGUE_AUX_BATCH_STRIDE, AuxStride),
    OPERATION(EPILOGUE_AUX_DATA_TYPE, AuxType),
    OPERATION(SM_COUNT_TARGET, SmCountTarget),
    OPERATION(A_SCALE_POINTER, ScaleA),
    OPERATION(B_SCALE_POINTER, ScaleB),
    OPERATION(C_SCALE_POINTER, ScaleC),
    OPERATION(D_SCALE_POINTER, ScaleD),
    OPERATION(AMAX_D_POINTER, LargestOfD),
    OPERATION(FAST_ACCUM, FastAccumulation),
    OPERATION(ALPHA_VECTOR_BATCH_STRIDE, AlphaStride),
    OPERATION(EPILOGUE_AUX_SCALE_POINTER, ScaleAux),
    OPERATION(EPILOGUE_AUX_AMAX_POINTER, LargestOfAux),
    OPERATION(A_SCALE_MODE, ModeA),
    OPERATION(B_SCALE_MODE, ModeB),
    OPERATION(C_SCALE_MODE, ModeC),
    OPERATION(D_SCALE_MODE, ModeD),
    OPERATION(EPILOGUE_AUX_SCALE_MODE, ModeAux),
    OPERATION(D_OUT_SCALE_POINTER, BlockScalesOfD),
    OPERATION(D_OUT_SCALE_MODE, ModeOut),
    OPERATION(EMULATION_DESCRIPTOR, Emulation),
};

constexpr Attribute PreferenceAttributes[] = {
    PREFERENCE(SEARCH_MODE, SearchMode),
    PREFERENCE(MAX_WORKSPACE_BYTES, WorkspaceBytes),
    PREFERENCE(REDUCTION_SCHEME_MASK, Reductions),
    PREFERENCE(MIN_ALIGNMENT_A_BYTES, AlignA),
    PREFERENCE(MIN_ALIGNMENT_B_BYTES, AlignB),
    PREFERENCE(MIN_ALIGNMENT_C_BYTES, AlignC),
    PREFERENCE(MIN_ALIGNMENT_D_BYTES, AlignD),
    PREFERENCE(MAX_WAVES_COUNT, Waves),
    PREFERENCE(IMPL_MASK, Implementations),
};

#define TRANSFORM(Name, Member)                                                \
  {CUBLASLT_MATRIX_TRANSFORM_DESC_##Name, FIELD(Transformation, Member)}
constexpr Attribute TransformAttributes[] = {
    TRANSFORM(SCALE_TYPE, ScaleType),
    TRANSFORM(POINTER_MODE, PointerMode),
    TRANSFORM(TRANSA, TransA),
    TRANSFORM(TRANSB, TransB),
};

#define EMULATION(Name, Member)                                                \
  {CUBLASLT_EMULATION_DESC_##Name, FIELD(Emulation, Member)}
constexpr Attribute EmulationAttributes[] = {
    EMULATION(STRATEGY, Strategy),
    EMULATION(SPECIAL_VALUES_SUPPORT, SpecialValues),
    EMULATION(FIXEDPOINT_MANTISSA_CONTROL, MantissaControl),
    EMULATION(FIXEDPOINT_MAX_MANTISSA_BIT_COUNT, MostMantissaBits),
    EMULATION(FIXEDPOINT_MANTISSA_BIT_OFFSET, MantissaBitOffset),
    EMULATION(FIXEDPOINT_MANTISSA_BIT_COUNT_POINTER, MantissaBitsUsed),
};

#define ALGORITHM(Name, Member)                                                \
  {CUBLASLT_ALGO_CONFIG_##Name, FIELD(Algorithm, Member)}
constexpr Attribute AlgorithmAttributes[] = {
    ALGORITHM(ID, Id),
    ALGORITHM(TILE_ID, Tile),
    ALGORITHM(SPLITK_NUM, Splits),
    ALGORITHM(REDUCTION_SCHEME, Reduction),
    ALGORITHM(CTA_SWIZZLING, Swizzling),
    ALGORITHM(CUSTOM_OPTION, Custom),
    ALGORITHM(STAGES_ID, Stages),
    ALGORITHM(INNER_SHAPE_ID, InnerShape),
    ALGORITHM(CLUSTER_SHAPE_ID, ClusterShape),
};

using Attributes = std::span<const Attribute>;
Attributes attributesOf(cublasLtMatrixLayout_t) { return LayoutAttributes; }
Attributes attributesOf(cublasLtMatmulDesc_t) { return OperationAttributes; }
Attributes attributesOf(cublasLtMatmulPreference_t) {
  return PreferenceAttributes;
}
Attributes attributesOf(cublasLtMatrixTransformDesc_t) {
  return TransformAttributes;
}
Attributes attributesOf(cublasLtEmulationDesc_t) { return EmulationAttributes; }
Attributes attributesOf(cublasLtMatmulAlgo_t *) { return AlgorithmAttributes; }

std::span<char> bytesOf(auto *Descriptor, int Name) {
  char *Start = reinterpret_cast<char *>(&deref(Descriptor));
  for (const Attribute &Each : attributesOf(Descriptor))
    if (Each.Name == Name)
      return {Start + Each.Offset, Each.Size};
  unsupported("this attribute");
}

void setAttribute(auto *Descriptor, int Name, const void *Buffer, size_t Size) {
  std::span<char> Bytes = bytesOf(Descriptor, Name);
  require(Buffer && Size == Bytes.size());
  std::memcpy(Bytes.data(), Buffer, Size);
}

/// A size of zero asks for the size.
void copyOut(std::span<const char> Bytes, void *Buffer, size_t Size,
             size_t *Written) {
  require(Size == 0 ? Written != nullptr : Buffer && Size == Bytes.size());
  if (Size > 0)
    std::memcpy(Buffer, Bytes.data(), Size);
  give(Written, Bytes.size());
}

void getAttribute(auto *Descriptor, int Name, void *Buffer, size_t Size,
                  size_t *Written) {
  copyOut(bytesOf(Descriptor, Name), Buffer, Size, Written);
}

struct Capability {
  cublasLtMatmulAlgoCapAttributes_t Name;
  uint64_t Value;
  size_t Size = sizeof(uint32_t);
};

#define CAN(Name, ...) {CUBLASLT_ALGO_CAP_##Name, __VA_ARGS__}
/// The algorithm lacks those that are not listed.
constexpr Capability Capabilities[] = {
    CAN(STRIDED_BATCH_SUPPORT, 1),
    CAN(POINTER_ARRAY_BATCH_SUPPORT, 1),
    CAN(OUT_OF_PLACE_RESULT_SUPPORT, 1),
    CAN(TILE_IDS, 0, 0),
    CAN(STAGES_IDS, 0, 0),
    CAN(POINTER_MODE_MASK,
        CUBLASLT_POINTER_MODE_MASK_HOST | CUBLASLT_POINTER_MODE_MASK_DEVICE),
    CAN(EPILOGUE_MASK, 2 * CUBLASLT_EPILOGUE_BGRADB - 1),
    CAN(NUMERICAL_IMPL_FLAGS, CUBLASLT_NUMERICAL_IMPL_FLAGS_FMA,
        sizeof(uint64_t)),
    CAN(MIN_ALIGNMENT_A_BYTES, 1),
    CAN(MIN_ALIGNMENT_B_BYTES, 1),
    CAN(MIN_ALIGNMENT_C_BYTES, 1),
    CAN(MIN_ALIGNMENT_D_BYTES, 1),
};

void getCapability(cublasLtMatmulAlgoCapAttributes_t Name, void *Buffer,
                   size_t Size, size_t *Written) {
  require(
      isWithin(Name, 0, CUBLASLT_ALGO_CAP_FLOATING_POINT_EMULATION_SUPPORT));
  const Capability *Listed =
      std::ranges::find(Capabilities, Name, &Capability::Name);
  Capability Found =
      Listed == std::end(Capabilities) ? Capability{Name, 0} : *Listed;
  // The lists are empty, however much room there is for them.
  if (Found.Size == 0)
    give(Written, 0);
  else
    copyOut({reinterpret_cast<char *>(&Found.Value), Found.Size}, Buffer, Size,
            Written);
}

/// There is no search whose answers a cache could keep.
std::atomic<size_t> HeuristicsCapacity = 8192;

template <class Opaque>
void create(Opaque **Created, const Contents<Opaque> &Value) {
  require(Created != nullptr);
  initialize(*Created = new Opaque(), sizeof(Opaque), Value);
}

} // namespace

#include "blaslt/Descriptors.inc"
