// Every shape and type of mma and WMMA, on numbers whose products and sums are exact.
#include "../Inputs/rows.h"

#include <mma.h>

using namespace nvcuda;

// Words that hold small whole numbers in each format.
__device__ int small(unsigned i) { return int(mix(threadIdx.x * 64 + i) % 9) - 4; }
__device__ __noinline__ unsigned f32(unsigned i) { return __float_as_uint(small(i)); }
__device__ __noinline__ unsigned tf32(unsigned i) { return f32(i) | (small(i) ? 0x1234 : 0); }
__device__ __noinline__ unsigned bf16(unsigned i) { return f32(i) >> 16 | f32(i + 32); }
__device__ __noinline__ unsigned f16(unsigned i) { return __half_as_ushort(small(i)) | __half_as_ushort(small(i + 32)) << 16; }
__device__ __noinline__ unsigned noise(unsigned i) { return mix(threadIdx.x * 64 + i); }
__device__ __noinline__ unsigned huge(unsigned i) { return 0x7fffc000 + noise(i) % 0x8000; }
__device__ __noinline__ unsigned fp8(unsigned i) { return (noise(i) & 0x84848484) | 0x38383838; }

template <int N> __device__ u64 fold(const unsigned (&words)[N], int count = N) {
  u64 all = 0;
  for (int i = 0; i < count; i++) all = all * 0x100000001b3 + words[i];
  return all;
}

#define D2 "{%0, %1}, "
#define D4 "{%0, %1, %2, %3}, "
#define D8 "{%0, %1, %2, %3, %4, %5, %6, %7}, "
#define A1 "{%8}, "
#define A2 "{%8, %9}, "
#define A4 "{%8, %9, %10, %11}, "
#define B1 "{%12}, "
#define B2 "{%12, %13}, "
#define C2 "{%14, %15};"
#define C4 "{%14, %15, %16, %17};"
#define C8 "{%14, %15, %16, %17, %18, %19, %20, %21};"
#define EIGHT(code, x) code(x[0]), code(x[1]), code(x[2]), code(x[3]), code(x[4]), code(x[5]), code(x[6]), code(x[7])
#define MMA(op, operands, factor, sum) { unsigned d[8] = {}, c[8]; for (int i = 0; i < 8; i++) c[i] = sum(i + 8); \
  asm volatile("mma.sync.aligned." op " " operands : EIGHT("+r", d) : "r"(factor(0)), "r"(factor(1)), "r"(factor(2)), "r"(factor(3)), \
               "r"(factor(4)), "r"(factor(5)), EIGHT("r", c)); rows.add(op, fold(d)); }

__global__ void products(Rows rows) {
  MMA("m16n8k8.row.col.f16.f16.f16.f16", D2 A2 B1 C2, f16, f16)
  MMA("m16n8k16.row.col.f16.f16.f16.f16", D2 A4 B2 C2, f16, f16)
  MMA("m16n8k16.row.col.f32.bf16.bf16.f32", D4 A4 B2 C4, bf16, f32)
  MMA("m16n8k4.row.col.f32.tf32.tf32.f32", D4 A2 B1 C4, tf32, f32)
  MMA("m16n8k8.row.col.f32.tf32.tf32.f32", D4 A4 B2 C4, tf32, f32)
  MMA("m16n8k32.row.col.f32.e4m3.e5m2.f32", D4 A4 B2 C4, fp8, f32)
  MMA("m8n8k16.row.col.s32.s8.u8.s32", D2 A1 B1 C2, noise, noise)
  MMA("m16n8k16.row.col.satfinite.s32.s8.s8.s32", D4 A2 B1 C4, noise, huge)
  MMA("m16n8k32.row.col.s32.u8.s8.s32", D4 A4 B2 C4, noise, huge)
  MMA("m8n8k32.row.col.s32.s4.s4.s32", D2 A1 B1 C2, noise, noise)
  MMA("m16n8k64.row.col.s32.u4.s4.s32", D4 A4 B2 C4, noise, noise)
  MMA("m8n8k128.row.col.s32.b1.b1.s32.xor.popc", D2 A1 B1 C2, noise, noise)
  MMA("m16n8k256.row.col.s32.b1.b1.s32.and.popc", D4 A4 B2 C4, noise, noise)
  MMA("m8n8k4.row.col.f32.f16.f16.f32", D8 A2 B2 C8, f16, f32)
  MMA("m8n8k4.col.row.f16.f16.f16.f16", D4 A2 B2 C4, f16, f16)
  MMA("m8n8k4.row.row.f32.f16.f16.f16", D8 A2 B2 C4, f16, f16)

  double d[2] = {1.0 / (1 + noise(0) % 99), 1.0 / 3};
  asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
               : "+d"(d[0]), "+d"(d[1]) : "d"(noise(1) * 1e-9), "d"(noise(2) * 1e-9));
  ROW(d[0] - d[1]);

  __shared__ __align__(16) unsigned shared[Columns * 4];
  for (int i = 0; i < 4; i++) shared[threadIdx.x * 4 + i] = noise(i);
  __syncthreads();
  unsigned w[4];
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3]) : "l"(shared + noise(9) % Columns * 4) : "memory");
  rows.add("ldmatrix.trans", fold(w));
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(w[0]) : "r"(noise(0)));
  rows.add("movmatrix", w[0]);
}

constexpr int Stride = 48, Area = 32 * Stride;

template <class T> __global__ void fill(T *matrix) {
  for (int i = threadIdx.x; i < Area; i += blockDim.x) matrix[i] = T(int(mix(i + 1000 * sizeof(T)) % 9) - 4);
}
template <class T> T *filled() {
  T *matrix;
  cudaMalloc(&matrix, Area * sizeof(T));
  fill<<<1, 64>>>(matrix);
  return matrix;
}

template <class T> __device__ void addResult(Rows &rows, const char *name, const T *sums) {
  __syncthreads();
  u64 all = 0;
  for (int i = threadIdx.x; i < Area; i += Columns) all = all * 0x100000001b3 + bitsOf(sums[i]);
  rows.add(name, all);
}

template <int M, int N, int K, class Factor, class LayoutA, class LayoutB, class Stored, class Sum>
__global__ void fragments(Rows rows, const Stored *factors, Sum *sums) {
  int size = 0;
  if (threadIdx.x < 32) {
    wmma::fragment<wmma::matrix_a, M, N, K, Factor, LayoutA> a;
    wmma::fragment<wmma::matrix_b, M, N, K, Factor, LayoutB> b;
    wmma::fragment<wmma::accumulator, M, N, K, Sum> c, d;
    constexpr bool bits = K == 128, byRow = std::is_same_v<LayoutA, wmma::row_major>;
    wmma::load_matrix_sync(a, factors, K > 16 ? 256 : Stride);
    wmma::load_matrix_sync(b, factors + 32, K > 16 ? 128 : 32);
    wmma::load_matrix_sync(c, sums, Stride, byRow ? wmma::mem_col_major : wmma::mem_row_major);
    if constexpr (bits) wmma::bmma_sync(d, a, b, c);
    else wmma::mma_sync(d, a, b, c);
    wmma::fill_fragment(a, typename decltype(a)::storage_element_type(1));
    if constexpr (bits) wmma::bmma_sync(d, a, b, d, wmma::experimental::bmmaBitOpAND);
    else wmma::mma_sync(d, a, b, d);
    // Programs rely on which lane holds which element of this shape.
    if (M == 16)
      for (int i = 0; i < d.num_elements; i++) d.x[i] = d.x[i] + Sum(int(threadIdx.x * 8 + i));
    wmma::store_matrix_sync(sums, d, Stride, byRow ? wmma::mem_row_major : wmma::mem_col_major);
    size = a.num_elements + 100 * b.num_storage_elements + 10000 * c.num_elements;
  }
  ROW(size);
  addResult(rows, "sums", sums);
}

template <int M, int N, int K, class Factor, class LayoutA, class LayoutB, class Sum, class Stored = Factor> void multiply(const char *name) {
  printf("%s %dx%dx%d\n", name, M, N, K);
  record(fragments<M, N, K, Factor, LayoutA, LayoutB, Stored, Sum>, filled<Stored>(), filled<Sum>());
}

__global__ void instructions(Rows rows, const __half *factors, float *sums) {
  if (threadIdx.x < 32)
    asm volatile("{ .reg .b32 a<8>, b<8>; .reg .f32 c<8>;"
                 "wmma.load.a.sync.aligned.col.m32n8k16.f16 {a0, a1, a2, a3, a4, a5, a6, a7}, [%0], 48;"
                 "wmma.load.b.sync.aligned.row.m32n8k16.global.f16 {b0, b1, b2, b3, b4, b5, b6, b7}, [%0+64];"
                 "wmma.load.c.sync.aligned.col.m32n8k16.f32 {c0, c1, c2, c3, c4, c5, c6, c7}, [%1];"
                 "wmma.mma.sync.aligned.col.row.m32n8k16.f32.f32 {c0, c1, c2, c3, c4, c5, c6, c7}, {a0, a1, a2, a3, a4, a5, a6, a7},"
                 "  {b0, b1, b2, b3, b4, b5, b6, b7}, {c0, c1, c2, c3, c4, c5, c6, c7};"
                 "wmma.store.d.sync.aligned.row.m32n8k16.f32 [%1], {c0, c1, c2, c3, c4, c5, c6, c7}, 16; }" ::"l"(factors), "l"(sums) : "memory");
  addResult(rows, "wmma in PTX", sums);
}

int main() {
  using wmma::col_major, wmma::row_major;
  record(products);
  multiply<16, 16, 16, __half, col_major, row_major, __half>("half");
  multiply<32, 8, 16, __half, row_major, row_major, float>("half");
  multiply<8, 32, 16, __nv_bfloat16, col_major, col_major, float>("bfloat16");
  multiply<16, 16, 16, signed char, col_major, row_major, int>("signed char");
  multiply<8, 32, 16, unsigned char, row_major, col_major, int>("unsigned char");
  multiply<16, 16, 8, wmma::precision::tf32, row_major, row_major, float, float>("tf32");
  multiply<8, 8, 4, double, col_major, col_major, double>("double");
  multiply<8, 8, 32, wmma::experimental::precision::s4, row_major, col_major, int, int>("s4");
  multiply<8, 8, 128, wmma::experimental::precision::b1, row_major, col_major, int, int>("b1");
  record(instructions, filled<__half>(), filled<float>());
}
