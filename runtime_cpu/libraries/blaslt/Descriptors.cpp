#include "blaslt/Descriptors.h"
#include "common/Products.h"

#include <cuda_runtime_api.h>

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

using Attributes = std::span<const Attribute>;
Attributes attributesOf(cublasLtMatrixLayout_t) { return LayoutAttributes; }
Attributes attributesOf(cublasLtMatmulDesc_t) { return OperationAttributes; }
Attributes attributesOf(cublasLtMatmulPreference_t) {
  return PreferenceAttributes;
}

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
void getAttribute(auto *Descriptor, int Name, void *Buffer, size_t Size,
                  size_t *Written) {
  std::span<char> Bytes = bytesOf(Descriptor, Name);
  require(Size == 0 ? Written != nullptr : Buffer && Size == Bytes.size());
  if (Size > 0)
    std::memcpy(Buffer, Bytes.data(), Size);
  if (Written)
    *Written = Bytes.size();
}

template <class Opaque>
void initialize(Opaque *Descriptor, size_t Size,
                const Contents<Opaque> &Value) {
  require(Size >= sizeof(Opaque), CUBLAS_STATUS_ALLOC_FAILED);
  std::memcpy(&deref(Descriptor), &Value, sizeof Value);
}

template <class Opaque>
void create(Opaque **Created, const Contents<Opaque> &Value) {
  require(Created != nullptr);
  initialize(*Created = new Opaque(), sizeof(Opaque), Value);
}

} // namespace

#include "blaslt/Descriptors.inc"
