// cuBLASLt's layouts, batches, epilogues and fp8 scaling against textbook arithmetic.
// An H200 with CUDA 13.0 passes it too.
// RUN: gpucc -x c++ -std=c++17 -o %t %s -lcublasLt && %t
#include "Inputs/harness.cuh"
#include <cublasLt.h>
#include <cuda_fp8.h>

cublasLtHandle_t h;
constexpr int M = 32, N = 16, K = 48;

template <class T> cublasLtMatrixLayout_t layout(const Matrix<T> &a, cudaDataType type = CUDA_R_32F, cublasLtOrder_t order = CUBLASLT_ORDER_COL) {
  cublasLtMatrixLayout_t created;
  OK(cublasLtMatrixLayoutCreate(&created, type, order ? a.cols : a.rows, order ? a.rows : a.cols, a.ld));
  OK(cublasLtMatrixLayoutSetAttribute(created, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order));
  return created;
}

struct Product {
  cublasLtMatmulDescOpaque_t storage;

  Product() { OK(cublasLtMatmulDescInit(&storage, CUBLAS_COMPUTE_32F, CUDA_R_32F)); }
  template <class V> void set(cublasLtMatmulDescAttributes_t name, V value) { OK(cublasLtMatmulDescSetAttribute(&storage, name, &value, sizeof value)); }
  int run(void *a, cublasLtMatrixLayout_t la, void *b, cublasLtMatrixLayout_t lb, float beta, void *c, cublasLtMatrixLayout_t lc, void *d, cublasLtMatrixLayout_t ld) {
    static void *workspace = allocate<char>(1 << 22);
    float alpha = 0.5;
    return cublasLtMatmul(h, &storage, &alpha, a, la, b, lb, &beta, c, lc, d, ld, nullptr, workspace, 1 << 22, nullptr);
  }
};
#define SET(name, value) product.set(CUBLASLT_MATMUL_DESC_##name, value)

void layouts() {
  using T = float;
  for (int choice = 0; choice < 16; choice++) {
    int transA = choice & 1, transB = choice >> 1 & 1;
    auto orderA = cublasLtOrder_t(choice >> 2 & 1), order = cublasLtOrder_t(choice >> 3);
    Matrix<T> a = operand<T>(transA ^ orderA, M, K), b = operand<T>(transB ^ order, K, N), c = operand<T>(order, M, N), d = operand<T>(order, M, N);
    Product product;
    SET(TRANSA, transA);
    SET(TRANSB, transB);
    OK(product.run(a.data, layout(a, CUDA_R_32F, orderA), b.data, layout(b, CUDA_R_32F, order), 2, c.data, layout(c, CUDA_R_32F, order), d.data, layout(d, CUDA_R_32F, order)));
    NEAR((*d).op(order), 0.5 * (*a).op(transA ^ orderA) * (*b).op(transB ^ order) + 2.0 * (*c).op(order));
  }

  // Two halves of B and D as a batch, with one A for both.
  Matrix<T> a(M, K), b(K, 2 * N), d(M, 2 * N);
  auto batch = [](Matrix<T> matrix, int cols, int64_t stride) {
    matrix.cols = cols;
    auto created = layout(matrix);
    int count = 2;
    OK(cublasLtMatrixLayoutSetAttribute(created, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &count, sizeof count));
    OK(cublasLtMatrixLayoutSetAttribute(created, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride, sizeof stride));
    return created;
  };
  auto la = batch(a, K, 0), lb = batch(b, N, N * b.ld), ld = batch(d, N, N * d.ld);
  Product product;
  OK(product.run(a.data, la, b.data, lb, 0, d.data, ld, d.data, ld));
  NEAR(*d, 0.5 * *a * *b);

  cublasLtMatmulPreference_t preference;
  cublasLtMatmulHeuristicResult_t result;
  int found = 0;
  OK(cublasLtMatmulPreferenceCreate(&preference));
  OK(cublasLtMatmulAlgoGetHeuristic(h, &product.storage, la, lb, ld, ld, preference, 1, &result, &found));
  EXPECT(found == 1 && result.state == CUBLAS_STATUS_SUCCESS);
  STATUS(CUBLAS_STATUS_INVALID_VALUE, product.run(b.data, lb, b.data, lb, 0, d.data, ld, d.data, ld));
  STATUS(CUBLAS_STATUS_INVALID_VALUE, cublasLtMatmulDescSetAttribute(&product.storage, CUBLASLT_MATMUL_DESC_TRANSA, &found, 1));
}

double gelu(double x) { return x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))); }

template <class T> void epilogues(cudaDataType type) {
  Matrix<T> a(M, K, 0), b(K, N, 0), d(M, N, 0), aux(128, N, 0), bias(M, 1);
  Reference plain = 0.5 * *a * *b, ones(K, 1, [](int, int) { return 1; });
  Reference biased = plain + *bias * ones.block(N, 1).op(1);
  auto run = [&](cublasLtEpilogue_t epilogue) {
    Product product;
    SET(EPILOGUE, epilogue);
    if (epilogue != CUBLASLT_EPILOGUE_RELU && epilogue != CUBLASLT_EPILOGUE_DRELU) SET(BIAS_POINTER, bias.data);
    auto multiply = [&] { return product.run(a.data, layout(a, type), b.data, layout(b, type), 0, d.data, layout(d, type), d.data, layout(d, type)); };
    if (epilogue == CUBLASLT_EPILOGUE_RELU) OK(multiply());
    SET(EPILOGUE_AUX_POINTER, aux.data);
    SET(EPILOGUE_AUX_LD, int64_t(128));
    // An H100 refuses a plain ReLU that has an auxiliary matrix.
    STATUS(epilogue == CUBLASLT_EPILOGUE_RELU ? CUBLAS_STATUS_NOT_SUPPORTED : 0, multiply());
    cudaDeviceSynchronize();
    return *d;
  };
  auto each = [&](const std::function<double(double, double)> &f) { return Reference(M, N, [&](int i, int j) { return f(biased(i, j).real(), plain(i, j).real()); }); };
  NEAR(run(CUBLASLT_EPILOGUE_BIAS), biased);
  NEAR(run(CUBLASLT_EPILOGUE_RELU), each([](double, double x) { return fmax(x, 0); }));
  NEAR(run(CUBLASLT_EPILOGUE_RELU_AUX_BIAS), each([](double x, double) { return fmax(x, 0); }));
  auto offZero = [&](int i, int j) { return biased(i, j) != 0.0; };
  NEAR(run(CUBLASLT_EPILOGUE_DRELU).where(offZero), each([](double x, double gradient) { return x > 0 ? gradient : 0; }));
  NEAR(run(CUBLASLT_EPILOGUE_GELU_AUX_BIAS), each([](double x, double) { return gelu(x); }));
  NEAR((*aux).block(M, N), biased);
  Reference gradients = each([](double x, double gradient) { return gradient * (gelu(x + 1e-6) - gelu(x - 1e-6)) / 2e-6; });
  NEAR(run(CUBLASLT_EPILOGUE_DGELU_BGRAD), gradients);
  NEAR(*bias, gradients * ones.block(N, 1));
  NEAR(run(CUBLASLT_EPILOGUE_BGRADA), plain);
  NEAR(*bias, *a * ones);
}

void fp8() {
  using T = __nv_bfloat16;
  Matrix<__nv_fp8_e4m3> a(K, M, 0), b(K, N, 0), d(M, N, 0);
  Matrix<T> c(M, N, 0);
  float *scales = managed<float>({2, 0, 0, 0, 3, 0, 0, 0, 0.25, 0, 0, 0, -1}), largest = 0;
  Product product;
  SET(TRANSA, CUBLAS_OP_T);
  SET(A_SCALE_POINTER, scales);
  SET(B_SCALE_POINTER, scales + 4);
  SET(D_SCALE_POINTER, scales + 8);
  SET(AMAX_D_POINTER, scales + 12);
  OK(product.run(a.data, layout(a, CUDA_R_8F_E4M3), b.data, layout(b, CUDA_R_8F_E4M3), 1, c.data, layout(c, CUDA_R_16BF), d.data, layout(d, CUDA_R_8F_E4M3)));
  Reference want = 3.0 * (*a).op(1) * *b + *c;
  for (Z value : want.values) largest = fmax(largest, abs(value));
  EXPECT(near(*d, 0.25 * want, 1.0 / 16));
  NEAR(scales[12], largest);
}

int main() {
  OK(cublasLtCreate(&h));
  layouts();
  epilogues<float>(CUDA_R_32F);
  epilogues<__half>(CUDA_R_16F);
  fp8();
  OK(cublasLtDestroy(h));
  return finish();
}
