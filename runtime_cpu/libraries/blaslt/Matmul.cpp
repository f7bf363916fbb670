// D = epilogue(alpha op(A) op(B) + beta C).
#include "blaslt/Descriptors.h"
#include "common/Blas.h"
#include "common/Products.h"

#include <algorithm>
#include <numbers>
#include <vector>

using namespace gpucc::libraries;

namespace {

/// The bits that cublasLtEpilogue_t is made of.
enum Step : unsigned {
  Relu = 2,
  AddBias = 4,
  ReluGradient = 8,
  BiasGradient = 16,
  Gelu = 32,
  GeluGradient = 64,
  UsesAux = 128,
  SumOfA = 256,
  SumOfB = 512,
};

bool isFp8(cudaDataType Type) {
  return Type == CUDA_R_8F_E4M3 || Type == CUDA_R_8F_E5M2;
}

struct Problem {
  Operation Op;
  MatrixLayout A, B, C, D;

  bool has(unsigned Steps) const { return Op.Epilogue & Steps; }
  bool hasEpilogue() const { return Op.Epilogue != CUBLASLT_EPILOGUE_DEFAULT; }

  cudaDataType biasType() const {
    return Op.BiasType == DefaultType ? usualBiasType()
                                      : cudaDataType(Op.BiasType);
  }

  cudaDataType usualBiasType() const {
    if (isFp8(A.Type))
      return C.Type == CUDA_R_16F ? CUDA_R_16F : CUDA_R_16BF;
    return D.Type == CUDA_R_8I ? Op.ScaleType : D.Type;
  }

  bool usesBias() const {
    return has(AddBias | BiasGradient | SumOfA | SumOfB);
  }

  /// With a factor for each row of the product and one for each column.
  bool scalesByVectors() const {
    return Op.ModeA == CUBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F;
  }

  cudaDataType auxType() const {
    return Op.AuxType == DefaultType ? C.Type : cudaDataType(Op.AuxType);
  }
};

/// With MayRepeat, a leading dimension of zero makes all columns the same.
void checkLayout(const MatrixLayout &Layout, int BatchCount, bool MayRepeat) {
  if (!isWithin(Layout.Order, CUBLASLT_ORDER_COL, CUBLASLT_ORDER_ROW) ||
      Layout.PlaneOffset != 0)
    unsupported("a tiled or planar matrix layout");
  require(holds(Layout.Leading, Layout.Order == CUBLASLT_ORDER_ROW,
                toInt(Layout.Rows), toInt(Layout.Columns)) ||
          (MayRepeat && Layout.Leading == 0));
  require(Layout.BatchCount == BatchCount);
  toInt(Layout.Leading);
}

/// Checks the types of the inputs and of D, and returns that of the scalars.
cudaDataType scaleTypeOf(cublasComputeType_t Compute, cudaDataType A,
                         cudaDataType B, cudaDataType D) {
  if (isFp8(A) && isFp8(B)) {
    bool HasWideRange = A == CUDA_R_8F_E5M2 || B == CUDA_R_8F_E5M2;
    requireSupport((A != CUDA_R_8F_E5M2 || A != B) &&
                   (D == CUDA_R_16F || D == CUDA_R_16BF || D == CUDA_R_32F ||
                    D == CUDA_R_8F_E4M3 ||
                    (D == CUDA_R_8F_E5M2 && HasWideRange)));
    return CUDA_R_32F;
  }
  if (A == CUDA_R_8I && D == CUDA_R_8I) {
    requireSupport(productScaleType(Compute, A, B, CUDA_R_32I) == CUDA_R_32I);
    return CUDA_R_32F;
  }
  return productScaleType(Compute, A, B, D);
}

void checkTypes(const Problem &P) {
  const Operation &Op = P.Op;
  require(Op.ScaleType ==
          scaleTypeOf(Op.Compute, P.A.Type, P.B.Type, P.D.Type));
  bool HasBytes = isFp8(P.A.Type);
  bool IsCSuitable = isFp8(P.D.Type)
                         ? P.C.Type == CUDA_R_16F || P.C.Type == CUDA_R_16BF
                         : P.C.Type == P.D.Type;
  bool IsBiasSuitable = !P.has(AddBias) || P.biasType() == P.usualBiasType();
  require(IsCSuitable && IsBiasSuitable,
          HasBytes ? CUBLAS_STATUS_NOT_SUPPORTED : CUBLAS_STATUS_INVALID_VALUE);
  if (HasBytes)
    requireSupport(Op.TransA == CUBLAS_OP_T && Op.TransB == CUBLAS_OP_N &&
                   P.A.Leading % 16 == 0 && P.B.Leading % 16 == 0);
  require(HasBytes || !(Op.ScaleA || Op.ScaleB || Op.ScaleC));
  require(isFp8(P.D.Type) || !(Op.ScaleD || Op.LargestOfD));
  require(P.scalesByVectors() ==
          (Op.ModeB == CUBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F));
  if ((!P.scalesByVectors() && (Op.ModeA || Op.ModeB)) || Op.ModeC ||
      Op.ModeD || Op.ModeAux || Op.ModeOut || Op.BlockScalesOfD)
    unsupported("scaling by blocks");
  if (P.scalesByVectors() &&
      (P.D.BatchCount > 1 || P.D.Order == CUBLASLT_ORDER_ROW))
    unsupported("scaling a batch, or a result in row order, by vectors");
  if (Op.ScaleAux || Op.LargestOfAux)
    unsupported("scaling an epilogue's auxiliary output");
}

/// Checks the problem and returns its shape in column-major terms. For D by
/// rows, that is the shape of its transpose, with A and B exchanged.
ProductShape shapeOf(const Problem &P) {
  for (const MatrixLayout *Layout : {&P.A, &P.B, &P.C, &P.D})
    checkLayout(*Layout, nonNegative(P.D.BatchCount), Layout == &P.C);
  checkTypes(P);
  if (P.Op.PointerMode > CUBLASLT_POINTER_MODE_DEVICE)
    unsupported("a vector of scaling factors");
  bool ByRows = P.D.Order == CUBLASLT_ORDER_ROW;
  requireSupport(P.Op.TransC == CUBLAS_OP_N &&
                 P.Op.Fill == CUBLAS_FILL_MODE_FULL && P.C.Order == P.D.Order &&
                 !(P.hasEpilogue() && isComplex(P.D.Type)) &&
                 !(ByRows && (P.usesBias() || P.has(UsesAux))));

  auto Describe = [&](const MatrixLayout &Layout, cublasOperation_t Op) {
    char Trans = letter(Op);
    auto [Rows, Columns] = Trans == 'N'
                               ? std::pair(Layout.Rows, Layout.Columns)
                               : std::pair(Layout.Columns, Layout.Rows);
    if (Layout.Order != P.D.Order) {
      if (Trans == 'C' && isComplex(Layout.Type))
        unsupported("conjugating a matrix in another order than the result");
      Trans = Trans == 'N' ? 'T' : 'N';
    }
    return std::tuple<char, int, int>(Trans, Rows, Columns);
  };
  auto [TransA, M, K] = Describe(P.A, P.Op.TransA);
  auto [TransB, RowsOfB, N] = Describe(P.B, P.Op.TransB);
  require(K == RowsOfB);
  for (const MatrixLayout &Layout : {P.C, P.D})
    require(int(Layout.Rows) == M && int(Layout.Columns) == N);
  return ByRows ? ProductShape{TransB, TransA, N, M, K}
                : ProductShape{TransA, TransB, M, N, K};
}

constexpr double GeluScale = 2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
constexpr double GeluCubic = 0.044715;

/// GELU's tanh form is X times this.
template <class T> T geluGate(T X) {
  return 1 / (1 + std::exp(-T(GeluScale) * (X + T(GeluCubic) * X * X * X)));
}

template <class T> T geluSlope(T X) {
  T Gate = geluGate(X);
  return Gate +
         X * Gate * (1 - Gate) * T(GeluScale) * (1 + T(3 * GeluCubic) * X * X);
}

template <class T>
void activateColumn(const Problem &P, std::span<T> Values, Index AuxOffset) {
  // ReLU's auxiliary matrix has one bit an element.
  auto *Mask = static_cast<unsigned char *>(P.Op.Aux);
  void *Aux = Array{P.Op.Aux, P.auxType()}.at(AuxOffset);
  if (P.has(Gelu)) {
    if (P.has(UsesAux))
      convert(Values.data(), TypeOf<T>, Aux, P.auxType(), Values.size());
    for (T &Value : Values)
      Value *= geluGate(Value);
  } else if (P.has(GeluGradient)) {
    Staged<T> Inputs({Aux, P.auxType()}, Values.size(), 1);
    for (Index Row = 0; T &Value : Values)
      Value *= geluSlope(Inputs(Row++, 0));
  } else if (P.has(Relu | ReluGradient)) {
    for (Index Bit = AuxOffset; T &Value : Values) {
      bool Passes = P.has(Relu) ? Value > 0 : Mask[Bit / 8] >> Bit % 8 & 1;
      if (P.has(Relu) && P.has(UsesAux))
        Mask[Bit / 8] = (Mask[Bit / 8] & ~(1 << Bit % 8)) | Passes << Bit % 8;
      // A NaN goes forward as it is.
      Value = Passes || (P.has(Relu) && std::isnan(Value)) ? Value : 0;
      ++Bit;
    }
  }
}

/// Stores the Count sums along the rows of a matrix, or along its columns.
template <class T>
void storeSums(const Array &Matrix, bool OfRows, Index Count, Index Terms,
               const Array &Target) {
  Staged<T> Values(Matrix, OfRows ? Count : Terms, OfRows ? Terms : Count);
  std::vector<T> Sums(Count);
  for (Index Term = 0; Term < Terms; ++Term)
    for (Index I = 0; I < Count; ++I)
      Sums[I] += OfRows ? Values(I, Term) : Values(Term, I);
  convert(Sums.data(), TypeOf<T>, Target.at(), Target.Type, Count);
}

template <class T>
void applyEpilogue(const Problem &P, const ProductShape &Shape, Index Batch,
                   const Array &A, const Array &B, const Staged<T> &D) {
  Array BiasVector = Array{P.Op.Bias, P.biasType(), 1, P.Op.BiasStride}[Batch];
  Staged<T> Bias(BiasVector, P.has(AddBias) ? Shape.M : 0, P.has(AddBias));
  parallelForEach(Shape.N, 8 * Index(Shape.M), [&](Index Column) {
    if (P.has(AddBias))
      for (Index Row = 0; Row < Shape.M; ++Row)
        D(Row, Column) += Bias(Row, 0);
    activateColumn<T>(P, {&D(0, Column), size_t(Shape.M)},
                      Batch * P.Op.AuxStride + Column * P.Op.AuxLeading);
  });
  if (P.has(BiasGradient))
    storeSums<T>({D.data(), TypeOf<T>, D.leading()}, true, Shape.M, Shape.N,
                 BiasVector);
  if (P.has(SumOfA))
    storeSums<T>(A, Shape.TransA == 'N', Shape.M, Shape.K, BiasVector);
  if (P.has(SumOfB))
    storeSums<T>(B, Shape.TransB != 'N', Shape.N, Shape.K, BiasVector);
}

float factor(const float *Scale) { return Scale ? *Scale : 1; }

/// Records the largest magnitude, and then scales for a narrow output type.
template <class T>
void scaleOutput(const Operation &Op, const ProductShape &Shape,
                 const Staged<T> &D) {
  for (Index Column = 0; Column < Shape.N; ++Column)
    for (T &Value : std::span(&D(0, Column), Shape.M)) {
      if (Op.LargestOfD)
        *Op.LargestOfD = std::max<float>(*Op.LargestOfD, std::abs(Value));
      Value *= factor(Op.ScaleD);
    }
}

template <class T>
void multiplyScaledByVectors(const Operation &Op, const ProductShape &Shape,
                             T Alpha, const Array &A, const Array &B, T Beta,
                             const Staged<T> &Result) {
  const auto Storage =
      std::make_unique_for_overwrite<T[]>(Index(Shape.M) * Shape.N);
  const Staged<T> Product({Storage.get(), TypeOf<T>, Shape.M}, Shape.M,
                          Shape.N);
  multiply(Shape, Alpha, A, B, T(), Product);
  for (Index Column = 0; Column < Shape.N; ++Column)
    for (Index Row = 0; Row < Shape.M; ++Row)
      Result(Row, Column) =
          Product(Row, Column) * T(Op.ScaleA[Row] * Op.ScaleB[Column]) +
          scaleOld(Beta, Result(Row, Column));
}

template <class T>
void multiplyOne(const Problem &P, const ProductShape &Shape, Index Batch,
                 T Alpha, const Array &A, const Array &B, T Beta,
                 const Array &C, const Array &D) {
  Staged<T> Result(D, Shape.M, Shape.N, false);
  if (Beta != T() && C.Data != Result.data())
    convert(C, {Result.data(), TypeOf<T>, Result.leading()}, Shape.M, Shape.N);
  Beta *= T(factor(P.Op.ScaleC));
  if (P.scalesByVectors())
    multiplyScaledByVectors(P.Op, Shape, Alpha, A, B, Beta, Result);
  else
    multiply(Shape, Alpha * T(factor(P.Op.ScaleA) * factor(P.Op.ScaleB)), A, B,
             Beta, Result);
  if constexpr (!IsComplex<T>) {
    if (P.hasEpilogue())
      applyEpilogue(P, Shape, Batch, A, B, Result);
    if (P.Op.LargestOfD || P.Op.ScaleD)
      scaleOutput(P.Op, Shape, Result);
  }
  Result.commit();
}

void matmul(const Problem &P, const void *AlphaPointer, const void *DataOfA,
            const void *DataOfB, const void *BetaPointer, const void *DataOfC,
            void *DataOfD, cudaStream_t Stream) {
  ProductShape Shape = shapeOf(P);
  require(!P.hasEpilogue() || (P.Op.Bias != nullptr) == P.usesBias());
  require(!P.has(UsesAux) ||
          (P.Op.Aux && P.Op.AuxLeading >= Shape.M && P.Op.AuxLeading % 8 == 0));
  requireSupport(P.Op.Epilogue != CUBLASLT_EPILOGUE_RELU || !P.Op.Aux ||
                 P.Op.AuxLeading == 0);
  bool OnDevice = P.Op.PointerMode == CUBLASLT_POINTER_MODE_DEVICE;
  Scalar Alpha(AlphaPointer, P.Op.ScaleType, OnDevice);
  Scalar Beta(BetaPointer, P.Op.ScaleType, OnDevice);
  Array A = arrayOf(DataOfA, P.A), B = arrayOf(DataOfB, P.B);
  Array C = arrayOf(DataOfC, P.C), D = arrayOf(DataOfD, P.D);
  if (P.D.Order == CUBLASLT_ORDER_ROW)
    std::swap(A, B);
  if (Shape.cost() == 0)
    return;
  bool ReadsInputs = Shape.K > 0 && !Alpha.mayBeZero();
  require(D.Data && (Beta.mayBeZero() || C.Data) &&
          (!ReadsInputs || (A.Data && B.Data)));
  require(!P.scalesByVectors() || (P.Op.ScaleA && P.Op.ScaleB));
  if (Shape.K > 0) {
    Alpha.expectOperand(DataOfA, "A");
    Alpha.expectOperand(DataOfB, "B");
  }
  Beta.expectOperand(DataOfC, "C");
  expectOnDevice(DataOfD, "D");
  if (P.usesBias())
    expectOnDevice(P.Op.Bias, "the bias");
  if (P.has(UsesAux))
    expectOnDevice(P.Op.Aux, "the auxiliary matrix");
  for (const float *Scale :
       {P.Op.ScaleA, P.Op.ScaleB, P.Op.ScaleC, P.Op.ScaleD})
    expectOnDevice(Scale, "a scaling factor", /*MayBeNull=*/true);
  expectOnDevice(P.Op.LargestOfD, "the largest magnitude", /*MayBeNull=*/true);
  prepareBlas();
  withType(P.Op.ScaleType, [&]<class T>(T) {
    enqueue(Stream, [=] {
      auto Run = [&](Index I) {
        multiplyOne(P, Shape, I, Alpha.as<T>(), A[I], B[I], Beta.as<T>(), C[I],
                    D[I]);
      };
      if (!P.Op.LargestOfD)
        return forEachInBatch(P.D.BatchCount, Shape.cost(), Run);
      *P.Op.LargestOfD = 0;
      for (Index I = 0; I < P.D.BatchCount; ++I)
        Run(I);
    });
  });
}

void describeAlgorithm(const Problem &P,
                       cublasLtMatmulHeuristicResult_t *Result) {
  shapeOf(P);
  deref(Result) = {};
  initialize(&Result->algo, sizeof Result->algo, {});
  Result->wavesCount = 1;
}

/// Without a layout of its own, C is like D.
MatrixLayout layoutOfC(cublasLtMatrixLayout_t C, cublasLtMatrixLayout_t D) {
  MatrixLayout Layout = contents(C ? C : D);
  if (!C && isFp8(Layout.Type))
    Layout.Type = CUDA_R_16BF;
  return Layout;
}

} // namespace

#include "blaslt/Matmul.inc"
