// Which products are fused with which sums. Each line is a hash of the bits of
// one expression over 256 sets of operands.
#include <cstdio>
#include <cstring>
#include <cuComplex.h>

constexpr int Sets = 256, Operands = 6;

__device__ float2 mul(float2 x, float2 y) { return cuCmulf(x, y); }
__device__ double2 mul(double2 x, double2 y) { return cuCmul(x, y); }
__device__ float2 div(float2 x, float2 y) { return cuCdivf(x, y); }
__device__ double2 div(double2 x, double2 y) { return cuCdiv(x, y); }
__device__ float2 mad(float2 x, float2 y, float2 z) { return cuCfmaf(x, y, z); }
__device__ double2 mad(double2 x, double2 y, double2 z) { return cuCfma(x, y, z); }
__device__ float mag(float2 x) { return cuCabsf(x); }
__device__ double mag(double2 x) { return cuCabs(x); }
__device__ float2 pair(float x, float y) { return {x, y}; }
__device__ double2 pair(double x, double y) { return {x, y}; }
template <class T> __device__ T cross(T a, T b, T c, T d) { return a * d + b * c; }
template <class T> __device__ auto cross(T p, T q) { return p.x * q.y + p.y * q.x; }

#define CASES(X)                                                               \
  X(1, r = a * b + c * d)                                                      \
  X(2, r = c * d + a * b)                                                      \
  X(3, r = a * b - c * d)                                                      \
  X(4, r = c * d - a * b)                                                      \
  X(5, r = -(a * b) + c * d)                                                   \
  X(6, r = -(a * b) - c * d)                                                   \
  X(7, r = -a * b + c * d)                                                     \
  X(8, r = a * d + b * c)                                                      \
  X(9, r = b * c + a * d)                                                      \
  X(10, r = a * d - b * c)                                                     \
  X(11, r = b * c - a * d)                                                     \
  X(12, r = a * b + c * d + e * f)                                             \
  X(13, r = e * f + c * d + a * b)                                             \
  X(14, r = a * b + (c * d + e * f))                                           \
  X(15, r = a * b - c * d - e * f)                                             \
  X(16, r = a * b + c * d + e)                                                 \
  X(17, r = e + a * b + c * d)                                                 \
  X(18, r = a * a + b * b)                                                     \
  X(19, r = b * b + a * a)                                                     \
  X(20, r = a * a - b * b + c)                                                 \
  X(21, r = a * b * c + d * e)                                                 \
  X(22, r = d * e + a * b * c)                                                 \
  X(23, r = (a + b) * c + d * e)                                               \
  X(24, r = d * e + (a + b) * c)                                               \
  X(25, r = T(0.3) * a + T(0.7) * b)                                           \
  X(26, r = T(0.7) * b + T(0.3) * a)                                           \
  X(27, r = T(0.3) * a - T(0.7) * b)                                           \
  X(28, r = T(-0.3) * a + T(0.7) * b)                                          \
  X(29, r = T(2) * a + b * c)                                                  \
  X(30, r = b * c + T(2) * a)                                                  \
  X(31, r = a * (1 - c) + b * c)                                               \
  X(32, s = a * b; r = s + c)                                                  \
  X(33, s = a * b; r = s - c)                                                  \
  X(34, s = a * b; r = c - s)                                                  \
  X(35, s = a * b; r = s + c * d)                                              \
  X(36, s = a * b; r = c * d + s)                                              \
  X(37, s = a * b; r = s - c * d)                                              \
  X(38, s = a * b; r = c * d - s)                                              \
  X(39, r = a * b + c; s = a * b - c)                                          \
  X(40, r = a * b - c; s = a * b - d)                                          \
  X(41, r = a * b + c * d; s = a * b - c * d)                                  \
  X(42, r = a * b + c * d; s = a * b + e)                                      \
  X(43, r = a * b - c * d; s = a * b - e)                                      \
  X(44, r = a * c - b * d; s = a * d + b * c)                                  \
  X(45, T p = c * d; T q = a * b; r = q + p)                                   \
  X(46, T p = c * d; T q = a * b; r = q - p)                                   \
  X(47, T p = a * b; if (e > 1.5f) r = p + c)                                  \
  X(48, T p = a * b; if (e > 1.5f) r = p - c)                                  \
  X(49, r = a / 4 + b * c)                                                     \
  X(50, r = (a * a + b * b < 5) + a * a - b * b)                               \
  X(51, auto z = mul(pair(a, b), pair(c, d)); r = z.x; s = z.y)                \
  X(52, auto z = mad(pair(a, b), pair(c, d), pair(e, f)); r = z.x; s = z.y)    \
  X(53, auto z = div(pair(a, b), pair(c, d)); r = z.x; s = z.y)                \
  X(54, r = mag(pair(a, b)))                                                   \
  X(55, r = a * b + -(c * d))                                                  \
  X(56, r = a * b + c * -d)                                                    \
  X(57, r = in[0] * in[1] + in[2] * in[3])                                     \
  X(58, r = in[2] * in[3] + in[0] * in[1])                                     \
  X(59, s = -(a * b); r = s + c)                                               \
  X(60, r = a * b - T(0.3); s = c * d + T(-0.3))                               \
  X(61, r = cross(a, b, c, d))                                                 \
  X(62, r = cross(b, a, d, c))                                                 \
  X(63, r = cross(pair(a, b), pair(c, d)))                                     \
  X(64, auto z = (const decltype(pair(a, b)) *)in + 3; r = cross(z[0], z[1]))  \
  X(65, auto z = (const decltype(pair(a, b)) *)in + 3; auto p = z[0];          \
    auto q = z[1]; r = p.x * q.y + p.y * q.x)                                  \
  X(66, auto z = (const decltype(pair(a, b)) *)in + 3;                         \
    auto p = mul(z[0], z[1]); r = p.x; s = p.y)                                \
  X(67, for (int i = 0; i < n; i++) s += in[i] * in[i + 6];                    \
    r = y * in[9] + x * s)                                                     \
  X(68, for (int i = 0; i < n; i++) s += in[i] * in[i + 6];                    \
    r = x * s + y * in[9])                                                     \
  X(69, r = y * in[7] + x * in[6])                                             \
  X(70, r = y * b + x * a)                                                     \
  X(71, r = y * a + x * a)                                                     \
  X(72, r = a; s = b; for (int i = 0; i < n; i++) {                            \
    T t = r * r - s * s + c; s = 2 * r * s + d; r = t / 8; })                  \
  X(73, r = a; for (int i = 0; i < n; i++) r = in[i] * x + r * y)              \
  X(74, r = sqrt(c) * d + a * b)                                               \
  X(75, r = c / d * e + a * b)                                                 \
  X(76, r = (c - d) * (c - d) + (a - b) * (a - b))                             \
  X(77, r = a * b - (c + d) * e; s = (c + d) * f - a * c)                      \
  X(78, r = c * d - T(0.3) * a; s = T(0.3) * b - e * f)

#define KERNEL(Id, ...)                                                        \
  template <class T> __global__ void case##Id(const T *in, T *out, T x, T y, int n) { \
    in += threadIdx.x * Operands;                                              \
    T a = in[0], b = in[1], c = in[2], d = in[3], e = in[4], f = in[5];        \
    T r = 0, s = 0;                                                            \
    (void)a, (void)b, (void)c, (void)d, (void)e, (void)f;                      \
    __VA_ARGS__;                                                               \
    out[threadIdx.x] = r, out[Sets + threadIdx.x] = s;                         \
  }
CASES(KERNEL)

template <class T> void show(void (*kernel)(const T *, T *, T, T, int)) {
  T *in, *out;
  cudaMallocManaged(&in, (Sets + 1) * Operands * sizeof(T));
  cudaMallocManaged(&out, 2 * Sets * sizeof(T));
  unsigned long long state = 1;
  for (int i = 0; i < (Sets + 1) * Operands; i++) {
    state = state * 6364136223846793005 + 1442695040888963407;
    in[i] = 1 + (state >> 12) / 4503599627370496.0;
  }
  kernel<<<1, Sets>>>(in, out, 0.3, 0.7, 3);
  cudaDeviceSynchronize();
  for (int half = 0; half < 2; half++) {
    unsigned hash = 0;
    for (size_t i = 0; i < Sets * sizeof(T); i++)
      hash = hash * 31 + ((unsigned char *)(out + half * Sets))[i];
    printf("%08x ", hash);
  }
}

int main() {
#define RUN(Id, ...) show(case##Id<float>), show(case##Id<double>), puts(#Id " " #__VA_ARGS__);
  CASES(RUN)
}
