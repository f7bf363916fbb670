// cuFFT's plans. Transforms allocate their own memory, so a work area that the
// program provides goes unused.
#include "fft/Transform.h"

#include <cufftXt.h>

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>

using namespace gpucc::libraries;

namespace {

using Shape = std::optional<TransformShape>;

struct Plan {
  /// Null until the plan is made.
  std::shared_ptr<const Transform> Made;
  cudaStream_t Stream = nullptr;
  Callbacks Hooks = {};
  bool AllocatesWorkArea = true, HasWorkArea = false;
  /// A GPU's compiler may take its time.
  long long IsPatient = 0;
};

class PlanTable {
public:
  cufftHandle add(const Shape &Wanted) {
    requireDevice(CUFFT_INTERNAL_ERROR);
    Plan Added{Wanted ? Transform::create(*Wanted) : nullptr};
    Added.HasWorkArea = Wanted.has_value();
    std::scoped_lock Guard(Mutex);
    Plans.emplace(++Last, std::move(Added));
    return Last;
  }

  void edit(cufftHandle Handle, const auto &Change) {
    std::scoped_lock Guard(Mutex);
    auto Found = Plans.find(Handle);
    require(Found != Plans.end(), CUFFT_INVALID_PLAN);
    Change(Found->second);
  }

  Plan get(cufftHandle Handle) {
    Plan Copy;
    edit(Handle, [&](const Plan &Found) { Copy = Found; });
    return Copy;
  }

  void remove(cufftHandle Handle) {
    std::scoped_lock Guard(Mutex);
    require(Plans.erase(Handle), CUFFT_INVALID_PLAN);
  }

private:
  std::mutex Mutex;
  std::map<cufftHandle, Plan> Plans;
  cufftHandle Last = 0;
};

/// Never destroyed, since programs destroy plans from static destructors.
PlanTable &plans() {
  static auto *Table = new PlanTable;
  return *Table;
}

struct TypePair {
  int Type;
  cudaDataType Input, Output;
};

constexpr int Unnamed = -1;
constexpr TypePair TypePairs[] = {
    {CUFFT_C2C, CUDA_C_32F, CUDA_C_32F}, {CUFFT_Z2Z, CUDA_C_64F, CUDA_C_64F},
    {CUFFT_R2C, CUDA_R_32F, CUDA_C_32F}, {CUFFT_D2Z, CUDA_R_64F, CUDA_C_64F},
    {CUFFT_C2R, CUDA_C_32F, CUDA_R_32F}, {CUFFT_Z2D, CUDA_C_64F, CUDA_R_64F},
    {Unnamed, CUDA_C_16F, CUDA_C_16F},   {Unnamed, CUDA_C_16BF, CUDA_C_16BF},
    {Unnamed, CUDA_R_16F, CUDA_C_16F},   {Unnamed, CUDA_R_16BF, CUDA_C_16BF},
    {Unnamed, CUDA_C_16F, CUDA_R_16F},   {Unnamed, CUDA_C_16BF, CUDA_R_16BF},
};

const TypePair &findTypes(const auto &Matches) {
  const TypePair *Found = std::ranges::find_if(TypePairs, Matches);
  require(Found != std::end(TypePairs), CUFFT_INVALID_TYPE);
  return *Found;
}

template <class Integer>
TransformShape typed(int Rank, const Integer *Size, const Integer *InEmbedding,
                     Index InStride, Index InDistance, cudaDataType InType,
                     const Integer *OutEmbedding, Index OutStride,
                     Index OutDistance, cudaDataType OutType, Index Batch) {
  require(Size && Rank >= 1 && Rank <= 3 && !InEmbedding == !OutEmbedding);
  require(Batch >= 1, CUFFT_INVALID_SIZE);
  const TypePair &Types = findTypes([&](const TypePair &Each) {
    return Each.Input == InType && Each.Output == OutType;
  });
  TransformShape Result{extents(Rank, Size), Batch, InType, OutType, {}, {}};
  for (size_t Extent : Result.Size) {
    require(Index(Extent) >= 1, CUFFT_INVALID_SIZE);
    requireSupport(Types.Type != Unnamed || std::has_single_bit(Extent));
  }
  if (InEmbedding) {
    require(InStride >= 1 && OutStride >= 1 && InDistance >= 1 &&
            OutDistance >= 1);
    Result.Input = {extents(Rank, InEmbedding), InStride, InDistance};
    Result.Output = {extents(Rank, OutEmbedding), OutStride, OutDistance};
  }
  return Result;
}

template <class Integer>
TransformShape
advanced(int Rank, const Integer *Size, const Integer *InEmbedding,
         Index InStride, Index InDistance, const Integer *OutEmbedding,
         Index OutStride, Index OutDistance, int Type, Index Batch) {
  const TypePair &Types = findTypes([&](const TypePair &Each) {
    return Each.Type == Type && Type != Unnamed;
  });
  return typed(Rank, Size, InEmbedding, InStride, InDistance, Types.Input,
               OutEmbedding, OutStride, OutDistance, Types.Output, Batch);
}

/// Narrow types may be executed in single precision.
TransformShape executedAs(cudaDataType Execution,
                          const TransformShape &Wanted) {
  const TypePair &Types =
      findTypes([&](const TypePair &Each) { return Each.Input == Execution; });
  require(realType(Types.Input) == realType(Wanted.InputType) ||
              realType(Types.Input) ==
                  realType(arithmeticType(Wanted.InputType)),
          CUFFT_INVALID_TYPE);
  return Wanted;
}

TransformShape basic(std::initializer_list<int> Size, cufftType Type,
                     int Batch = 1) {
  return advanced<int>(Size.size(), Size.begin(), nullptr, 1, 0, nullptr, 1, 0,
                       Type, Batch);
}

/// A GPU needs a work area for a long line, whatever else it does without.
size_t workBytes(const TransformShape &Wanted) {
  constexpr Index LongLine = 32768;
  auto [Planes, Rows, Length] = Wanted.Size;
  return Planes * Rows == 1 && Length >= LongLine
             ? Wanted.Batch * Length *
                   std::min(sizeOf(Wanted.InputType), sizeOf(Wanted.OutputType))
             : 0;
}

void estimate(const TransformShape &Wanted, size_t *WorkSize) {
  deref(WorkSize) = workBytes(Wanted);
}

void make(cufftHandle Handle, const TransformShape &Wanted, size_t *WorkSize) {
  auto Made = Transform::create(Wanted);
  plans().edit(Handle, [&](Plan &Each) {
    require(!Each.Made, CUFFT_INVALID_PLAN);
    Each.Made = Made;
    Each.HasWorkArea |= Each.AllocatesWorkArea;
  });
  if (WorkSize)
    estimate(Wanted, WorkSize);
}

long long &propertyOf(Plan &Owner, cufftProperty Name) {
  requireSupport(Name == NVFFT_PLAN_PROPERTY_INT64_PATIENT_JIT);
  return Owner.IsPatient;
}

Plan madePlan(cufftHandle Handle) {
  Plan Found = plans().get(Handle);
  require(Found.Made != nullptr, CUFFT_INVALID_PLAN);
  return Found;
}

void setCallback(cufftHandle Handle, cufftXtCallbackType Kind,
                 const Callback &Hook) {
  // Loads come before stores, each in this order.
  constexpr cudaDataType Types[] = {CUDA_C_32F, CUDA_C_64F, CUDA_R_32F,
                                    CUDA_R_64F};
  bool Loads = Kind < CUFFT_CB_ST_COMPLEX;
  TransformShape Made = madePlan(Handle).Made->Shape;
  require(isWithin(Kind, CUFFT_CB_LD_COMPLEX, CUFFT_CB_ST_REAL_DOUBLE) &&
              Types[Kind % 4] == (Loads ? Made.InputType : Made.OutputType),
          CUFFT_INVALID_TYPE);
  plans().edit(Handle, [&](Plan &Each) {
    (Loads ? Each.Hooks.Load : Each.Hooks.Store) = Hook;
  });
}

void execute(const Plan &Chosen, const void *Input, void *Output,
             int Direction) {
  const TransformShape &Types = Chosen.Made->Shape;
  bool Directed = Types.InputType == Types.OutputType;
  require(
      Input && Output &&
      (!Directed || Direction == CUFFT_FORWARD || Direction == CUFFT_INVERSE));
  // Real data too must be aligned as complex data is.
  size_t Alignment =
      std::max(sizeOf(Types.InputType), sizeOf(Types.OutputType));
  require((uintptr_t(Input) | uintptr_t(Output)) % Alignment == 0);
  require(Chosen.HasWorkArea || workBytes(Types) == 0, CUFFT_NO_WORKSPACE);
  // What a callback does with its pointer is its own affair.
  if (!Chosen.Hooks.Load.Function)
    expectOnDevice(Input, "input");
  if (!Chosen.Hooks.Store.Function)
    expectOnDevice(Output, "output");
  enqueue(Chosen.Stream, [=] {
    Chosen.Made->run(Input, Output, Directed && Direction == CUFFT_INVERSE,
                     Chosen.Hooks);
  });
}

/// As on a GPU, the plan decides between real and complex, not the function.
void execute(cufftHandle Handle, const void *Input, void *Output,
             cudaDataType Precision, int Direction) {
  Plan Chosen = madePlan(Handle);
  if (realType(Chosen.Made->Shape.InputType) != Precision)
    unsupported("running a plan with the function for another precision");
  execute(Chosen, Input, Output, Direction);
}

} // namespace

#include "fft/Plans.inc"
