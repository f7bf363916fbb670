// One Euler step of float4 particles that bounce off a floor.
#define BLOCK 128
#ifndef HOST
__global__ void particles(int n, float dt, GLOBAL float4 *position, GLOBAL float4 *velocity) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float4 p = position[i], v = velocity[i];
  v.y -= 9.8f * dt;
  p.x += v.x * dt, p.y += v.y * dt, p.z += v.z * dt;
  if (p.y < 0.0f) p.y = -p.y, v.y = -v.y;
  position[i] = p;
  velocity[i] = v;
}
#else
void setup(Bench &b) {
  int n = 4'000'000;
  float dt = 0.125f, *p = b.inout<float>(4 * n, uniform(0, 1)), *v = b.inout<float>(4 * n, uniform(-1, 1));
  b.may_differ = 1e-5;  // a particle at the floor may bounce or not
  b.launch({blocks(n, BLOCK)}, n, dt, p, v);
  b.reference = [=] {
#pragma omp parallel for
    for (int i = 0; i < 4 * n; i += 4) {
      v[i + 1] -= 9.8f * dt;
      for (int k = i; k < i + 3; k++) p[k] += v[k] * dt;
      if (p[i + 1] < 0) p[i + 1] = -p[i + 1], v[i + 1] = -v[i + 1];
    }
  };
}
#endif
