// Which types, formats and algorithms the libraries combine, as an H100 with CUDA 13.0 answers.
// RUN: gpucc -x c++ -std=c++17 -o %t %s -lcublas -lcublasLt -lcusparse && %t | diff - %S/Inputs/combinations.expected
#include "Inputs/harness.cuh"
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cusparse.h>
#include <map>
#include <string>

struct Choice {
  int value;
  std::string name;
  template <class Enum> operator Enum() const { return Enum(value); }
};
using Choices = std::vector<Choice>;
using Chosen = const Choices &;
#define TYPE(name) {CUDA_##name, #name}
const Choices types = {TYPE(R_16F), TYPE(R_16BF), TYPE(R_32F), TYPE(R_64F), TYPE(C_16F), TYPE(C_16BF), TYPE(C_32F), TYPE(C_64F), TYPE(R_8I), TYPE(R_32I)};
const Choices dense = {TYPE(R_16F), TYPE(R_16BF), TYPE(R_32F), TYPE(R_64F), TYPE(C_32F), TYPE(C_64F), TYPE(R_8I), TYPE(C_8I), TYPE(R_32I)};
const Choices bytes = {TYPE(R_8F_E4M3), TYPE(R_8F_E5M2)};
const Choices narrowOutputs = {TYPE(R_16F), TYPE(R_16BF), TYPE(R_32F), TYPE(R_8F_E4M3), TYPE(R_8F_E5M2)};
const Choices reals = {TYPE(R_16F), TYPE(R_16BF), TYPE(R_32F), TYPE(R_64F)};
#define COMPUTE(name) {CUBLAS_COMPUTE_##name, #name}
const Choices computes = {COMPUTE(16F), COMPUTE(32F), COMPUTE(32F_FAST_16F), COMPUTE(32F_FAST_TF32), COMPUTE(64F), COMPUTE(32I)};
#define FORMAT(name) {CUSPARSE_FORMAT_##name, #name}
const Choices formats = {FORMAT(CSR), FORMAT(CSC), FORMAT(COO), FORMAT(BSR), FORMAT(BLOCKED_ELL), FORMAT(SLICED_ELLPACK)};
const Choices ops = {{0, "N"}, {1, "T"}, {2, "C"}};
Choices upTo(int last) {
  Choices all;
  for (int i = 0; i <= last; i++) all.push_back({i, std::to_string(i)});
  return all;
}

// Lists the combinations that succeed, and the usual status of the others.
void table(const char *name, std::vector<Choices> axes, const std::function<int(Chosen)> &call) {
  std::map<int, int> refusals;
  Choices chosen;
  std::function<void()> go = [&] {
    if (chosen.size() < axes.size()) {
      for (const Choice &each : axes[chosen.size()]) chosen.push_back(each), go(), chosen.pop_back();
    } else if (int status = call(chosen)) {
      refusals[status]++;
    } else {
      printf("%s:", name);
      for (const Choice &each : chosen) printf(" %s", each.name.c_str());
      puts("");
    }
  };
  go();
  auto usual = std::max_element(refusals.begin(), refusals.end(), [](auto a, auto b) { return a.second < b.second; });
  printf("%s: otherwise %d, then %s\n", name, refusals.empty() ? 0 : usual->first, cudaGetErrorName(cudaDeviceSynchronize()));
}

constexpr int N = 16, Space = 1 << 22;
char *a, *b, *c, *space;
alignas(16) char s[5][64];

void vectors() {
  cublasHandle_t h;
  cublasCreate(&h);
  int position;
  table("Iamax", {dense}, [&](Chosen t) { return cublasIamaxEx(h, N, a, t[0], 1, &position); });
  table("Asum", {dense, dense, dense}, [&](Chosen t) { return cublasAsumEx(h, N, a, t[0], 1, s[0], t[1], t[2]); });
  table("Nrm2", {dense, dense, dense}, [&](Chosen t) { return cublasNrm2Ex(h, N, a, t[0], 1, s[0], t[1], t[2]); });
  table("Dot", {dense, dense, dense, dense}, [&](Chosen t) { return cublasDotEx(h, N, a, t[0], 1, b, t[1], 1, s[0], t[2], t[3]); });
  table("Dotc", {dense, dense, dense}, [&](Chosen t) { return cublasDotcEx(h, N, a, t[0], 1, b, t[0], 1, s[0], t[1], t[2]); });
  table("Axpy", {dense, dense, dense, dense}, [&](Chosen t) { return cublasAxpyEx(h, N, s[0], t[2], a, t[0], 1, b, t[1], 1, t[3]); });
  table("Scal", {dense, dense, dense}, [&](Chosen t) { return cublasScalEx(h, N, s[0], t[1], a, t[0], 1, t[2]); });
  table("Copy", {dense, dense}, [&](Chosen t) { return cublasCopyEx(h, N, a, t[0], 1, b, t[1], 1); });
  table("Swap", {dense, dense}, [&](Chosen t) { return cublasSwapEx(h, N, a, t[0], 1, b, t[1], 1); });
  table("Rot", {dense, dense, dense}, [&](Chosen t) { return cublasRotEx(h, N, a, t[0], 1, b, t[0], 1, s[0], s[1], t[1], t[2]); });
  table("Rotm", {dense, dense, dense}, [&](Chosen t) { return cublasRotmEx(h, N, a, t[0], 1, b, t[0], 1, s[0], t[1], t[2]); });
  alignas(16) char r[5][64] = {};
  table("Rotg", {dense, dense, dense}, [&](Chosen t) { return cublasRotgEx(h, r[0], r[1], t[0], r[2], r[3], t[1], t[2]); });
  table("Rotmg", {dense, dense, dense}, [&](Chosen t) { return cublasRotmgEx(h, r[0], t[0], r[1], t[0], r[2], t[0], r[3], t[0], r[4], t[1], t[2]); });
  table("Gemm", {dense, dense, computes}, [&](Chosen t) {
    return cublasGemmEx(h, CUBLAS_OP_T, CUBLAS_OP_N, N, N, N, s[0], a, t[0], N, b, t[0], N, s[1], c, t[1], N, cublasComputeType_t(t[2].value), CUBLAS_GEMM_DEFAULT);
  });
  table("Csyrk", {dense, {TYPE(C_32F)}}, [&](Chosen t) { return cublasCsyrkEx(h, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, N, N, (cuComplex *)s[0], a, t[0], N, (cuComplex *)s[1], c, t[1], N); });
}

int matmul(Choice A, Choice B, Choice C, Choice D, Choice compute, Choice scale, const std::function<void(cublasLtMatmulDesc_t)> &adjust = [](auto) {}, bool byRows = false) {
  static cublasLtHandle_t h = (cublasLtCreate(&h), h);
  cublasLtMatmulDescOpaque_t product;
  cublasLtMatrixLayoutOpaque_t layouts[4];
  cublasOperation_t transposed = CUBLAS_OP_T;
  cublasLtOrder_t order = byRows ? CUBLASLT_ORDER_ROW : CUBLASLT_ORDER_COL;
  cublasLtMatmulDescInit(&product, compute, scale);
  cublasLtMatmulDescSetAttribute(&product, CUBLASLT_MATMUL_DESC_TRANSA, &transposed, sizeof transposed);
  int i = 0;
  for (Choice type : {A, B, C, D}) {
    cublasLtMatrixLayoutInit(&layouts[i], type, N, N, N);
    cublasLtMatrixLayoutSetAttribute(&layouts[i++], CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order);
  }
  adjust(&product);
  return cublasLtMatmul(h, &product, s[0], a, layouts, b, layouts + 1, s[1], b, layouts + 2, c, layouts + 3, nullptr, space, Space, 0);
}

void light() {
  auto set = [](auto product, cublasLtMatmulDescAttributes_t name, auto value) { cublasLtMatmulDescSetAttribute(product, name, &value, sizeof value); };
  Choice F = TYPE(R_32F), H = TYPE(R_16F), inF = COMPUTE(32F);
  table("Lt", {dense, dense, {COMPUTE(16F), COMPUTE(32F), COMPUTE(64F), COMPUTE(32I)}, dense}, [&](Chosen t) { return matmul(t[0], t[0], t[1], t[1], t[2], t[3]); });
  table("Lt C, D", {reals, reals, reals}, [&](Chosen t) { return matmul(t[0], t[0], t[1], t[2], inF, F); });
  table("Lt bytes", {bytes, bytes, narrowOutputs, narrowOutputs}, [&](Chosen t) { return matmul(t[0], t[1], t[2], t[3], inF, F); });
  table("Lt bias", {{H, F, bytes[0]}, {H, reals[1], F}, reals}, [&](Chosen t) {
    return matmul(t[0], t[0], t[1], t[1], inF, F, [&](auto p) {
      set(p, CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_BIAS), set(p, CUBLASLT_MATMUL_DESC_BIAS_POINTER, a), set(p, CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, t[2].value);
    });
  });
  table("Lt scales", {{H, F, bytes[0]}, {H, bytes[0]}, {{17, "A"}, {18, "B"}, {19, "C"}, {20, "D"}, {21, "largest"}}}, [&](Chosen t) {
    Choice out = t[0].value == F.value && t[1].value == H.value ? F : t[1];
    return matmul(t[0], t[0], out.value == F.value ? F : H, out, inF, F, [&](auto p) { set(p, t[2], a); });
  });
  table("Lt by rows", {{{2, "RELU"}, {4, "BIAS"}, {32, "GELU"}}}, [&](Chosen t) {
    return matmul(F, F, F, F, inF, F, [&](auto p) { set(p, CUBLASLT_MATMUL_DESC_EPILOGUE, t[0].value), set(p, CUBLASLT_MATMUL_DESC_BIAS_POINTER, t[0].value == 4 ? a : nullptr); }, true);
  });
  table("Lt pointer mode", {upTo(4)}, [&](Chosen t) {
    cublasLtHandle_t h;
    cublasLtMatmulDescOpaque_t p;
    cublasLtMatrixLayoutOpaque_t l;
    cublasLtCreate(&h), cublasLtMatmulDescInit(&p, inF, F), cublasLtMatrixLayoutInit(&l, F, N, N, N), set(&p, CUBLASLT_MATMUL_DESC_POINTER_MODE, t[0].value);
    return cublasLtMatmul(h, &p, a, a, &l, b, &l, a, c, &l, c, &l, nullptr, space, Space, 0);
  });
}

// A diagonal in each format.
cusparseSpMatDescr_t matrix(int format, cudaDataType type, char *values = a) {
  static int *count = managed<int>({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}), *slices = managed<int>({0, 8, 16});
  constexpr auto I = CUSPARSE_INDEX_32I;
  constexpr auto Base = CUSPARSE_INDEX_BASE_ZERO;
  cusparseSpMatDescr_t m = nullptr;
  if (format == CUSPARSE_FORMAT_CSR) cusparseCreateCsr(&m, N, N, N, count, count, values, I, I, Base, type);
  if (format == CUSPARSE_FORMAT_CSC) cusparseCreateCsc(&m, N, N, N, count, count, values, I, I, Base, type);
  if (format == CUSPARSE_FORMAT_COO) cusparseCreateCoo(&m, N, N, N, count, count, values, I, Base, type);
  if (format == CUSPARSE_FORMAT_BSR) cusparseCreateBsr(&m, 4, 4, 4, 4, 4, count, count, values, I, I, Base, type, CUSPARSE_ORDER_ROW);
  if (format == CUSPARSE_FORMAT_BLOCKED_ELL) cusparseCreateBlockedEll(&m, N, N, 4, 4, count, values, I, Base, type);
  if (format == CUSPARSE_FORMAT_SLICED_ELLPACK) cusparseCreateSlicedEll(&m, N, N, N, N, 8, slices, count, values, I, I, Base, type);
  return m;
}

void sparse() {
  cusparseHandle_t h;
  cusparseCreate(&h);
  size_t size;
  auto vector = [](char *values, cudaDataType type) {
    cusparseDnVecDescr_t v = nullptr;
    cusparseCreateDnVec(&v, N, values, type);
    return v;
  };
  auto full = [](char *values, cudaDataType type) {
    cusparseDnMatDescr_t m = nullptr;
    cusparseCreateDnMat(&m, N, N, N, values, type, CUSPARSE_ORDER_COL);
    return m;
  };
  auto thin = [](cudaDataType type) {
    static int *first = managed<int>({0});
    cusparseSpVecDescr_t v = nullptr;
    cusparseCreateSpVec(&v, N, 1, first, a, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, type);
    return v;
  };
  Choice F = TYPE(R_32F), C = TYPE(C_32F), Csr = formats[0], Plain = ops[0], Default = {0, ""};
  // A size query's refusal, or else the call's status plus 100.
  auto late = [](int status) { return status ? status + 100 : 0; };
#define BOTH(name, ...) (name##_bufferSize(__VA_ARGS__, &size) ?: late(name(__VA_ARGS__, space)))
  auto mv = [&](Choice format, Choice op, Choice alg, Choice A, Choice X, Choice Y, Choice compute) {
    return BOTH(cusparseSpMV, h, op, s[0], matrix(format.value, A), vector(b, X), s[1], vector(c, Y), compute, alg);
  };
  auto mm = [&](Choice format, Choice op, Choice opB, Choice alg, Choice A, Choice X, Choice Y, Choice compute) {
    return BOTH(cusparseSpMM, h, op, opB, s[0], matrix(format.value, A), full(b, X), s[1], full(c, Y), compute, alg);
  };
  auto sampled = [&](Choice format, Choice op, Choice A, Choice Y, Choice compute) {
    return BOTH(cusparseSDDMM, h, op, Plain, s[0], full(b, A), full(b, A), s[1], matrix(format.value, Y), compute, Default);
  };
  auto sv = [&](Choice format, Choice op, Choice A, Choice X, Choice compute) {
    cusparseSpSVDescr_t plan;
    cusparseSpSV_createDescr(&plan);
    return cusparseSpSV_bufferSize(h, op, s[0], matrix(format.value, A), vector(b, X), vector(c, X), compute, Default, plan, &size);
  };
  auto sm = [&](Choice format, Choice op, Choice A, Choice X, Choice compute) {
    cusparseSpSMDescr_t plan;
    cusparseSpSM_createDescr(&plan);
    return cusparseSpSM_bufferSize(h, Plain, op, s[0], matrix(format.value, A), full(b, X), full(c, X), compute, Default, plan, &size);
  };
  auto gemm = [&](Choice format, Choice op, Choice A, Choice Y, Choice compute) {
    cusparseSpGEMMDescr_t plan;
    cusparseSpGEMM_createDescr(&plan);
    return cusparseSpGEMM_workEstimation(h, op, Plain, s[0], matrix(format.value, A), matrix(format.value, A), s[1], matrix(format.value, Y, c), compute, Default, plan, &size, nullptr);
  };
  table("SpMV", {types, types, types, types}, [&](Chosen t) { return mv(Csr, Plain, Default, t[0], t[1], t[2], t[3]); });
  table("SpMV by format", {formats, types, types, types}, [&](Chosen t) { return mv(t[0], Plain, Default, t[1], t[1], t[2], t[3]); });
  table("SpMV operations", {formats, {F, C}, ops}, [&](Chosen t) { return mv(t[0], t[2], Default, t[1], t[1], t[1], t[1]); });
  table("SpMV algorithms", {formats, upTo(7)}, [&](Chosen t) { return mv(t[0], Plain, t[1], F, F, F, F); });
  table("SpMM", {types, types, types, types}, [&](Chosen t) { return mm(Csr, Plain, Plain, Default, t[0], t[1], t[2], t[3]); });
  table("SpMM by format", {formats, types, types, types}, [&](Chosen t) { return mm(t[0], Plain, Plain, Default, t[1], t[1], t[2], t[3]); });
  table("SpMM operations", {formats, {F, C}, ops, ops}, [&](Chosen t) { return mm(t[0], t[2], t[3], Default, t[1], t[1], t[1], t[1]); });
  table("SpMM algorithms", {formats, upTo(15)}, [&](Chosen t) { return mm(t[0], Plain, Plain, t[1], F, F, F, F); });
  table("SDDMM", {formats, types, types, types}, [&](Chosen t) { return sampled(t[0], Plain, t[1], t[2], t[3]); });
  table("SDDMM operations", {{F, C}, ops}, [&](Chosen t) { return sampled(Csr, t[1], t[0], t[0], t[0]); });
  table("SpSV", {types}, [&](Chosen t) { return sv(Csr, Plain, t[0], t[0], t[0]); });
  table("SpSV operations", {formats, {F, C}, ops}, [&](Chosen t) { return sv(t[0], t[2], t[1], t[1], t[1]); });
  table("SpSM", {types, types}, [&](Chosen t) { return sm(Csr, Plain, t[0], t[1], t[0]); });
  table("SpSM operations", {formats, {F, C}, ops}, [&](Chosen t) { return sm(t[0], t[2], t[1], t[1], t[1]); });
  table("SpGEMM", {types, types, types}, [&](Chosen t) { return gemm(Csr, Plain, t[0], t[1], t[2]); });
  table("SpGEMM operations", {formats, ops}, [&](Chosen t) { return gemm(t[0], t[1], F, F, F); });
  table("SpVV", {types, types, types}, [&](Chosen t) { return BOTH(cusparseSpVV, h, Plain, thin(t[0]), vector(b, t[1]), s[2], t[2]); });
  table("Axpby", {types, types}, [&](Chosen t) { return cusparseAxpby(h, s[0], thin(t[0]), s[1], vector(b, t[1])); });
  table("SparseRot", {types, types}, [&](Chosen t) { return cusparseRot(h, s[0], s[1], thin(t[0]), vector(b, t[1])); });
  table("Gather", {types, types}, [&](Chosen t) { return cusparseGather(h, vector(b, t[1]), thin(t[0])); });
  table("ToDense", {formats, {F, TYPE(R_16F), TYPE(R_8I)}, {F, TYPE(R_16F), TYPE(R_8I)}}, [&](Chosen t) { return BOTH(cusparseSparseToDense, h, matrix(t[0].value, t[1]), full(c, t[2]), Default); });
  table("ToSparse", {formats}, [&](Chosen t) { return cusparseDenseToSparse_bufferSize(h, full(c, F), matrix(t[0].value, F), Default, &size); });
  Choices indices = {{1, "16U"}, {2, "32I"}, {3, "64I"}};
  table("Indices", {indices, indices}, [&](Chosen t) {
    cusparseSpMatDescr_t m;
    return cusparseCreateCsr(&m, N, N, N, a, a, a, t[0], t[1], CUSPARSE_INDEX_BASE_ZERO, F);
  });
}

int main() {
  for (char **each : {&a, &b, &c}) *each = managed(std::vector<char>(N * N * 16));
  space = allocate<char>(Space);
  vectors();
  light();
  sparse();
}
