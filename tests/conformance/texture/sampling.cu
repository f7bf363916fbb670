// Textures of every geometry and format, mipmaps, gathers and surfaces, through C++ and through PTX.
#include "../Inputs/rows.h"

#include <vector>

typedef cudaTextureObject_t Texture;

// Multiples of 1/1024 from -1.5 to 2.5.
__device__ float place(unsigned axis) { return int(mix(threadIdx.x * 8 + axis) % 4096) / 1024.0f - 1.5f; }
__device__ u64 bitsOf(float4 v) { return bitsOf(v.x) + 3 * bitsOf(v.y) + 5 * bitsOf(v.z) + 7 * bitsOf(v.w); }
__device__ u64 bitsOf(int4 v) { return v.x + 3ull * v.y + 5ull * v.z + 7ull * v.w; }

#define PLACES float x = place(0), y = place(1), z = place(2); int layer = int(threadIdx.x % 5) - 1

__global__ void line(Rows rows, Texture t) { PLACES; ROW(tex1D<float>(t, x)); }
__global__ void plane(Rows rows, Texture t, float scale) { PLACES; ROW(tex2D<float>(t, x * scale, y * scale)); }
__global__ void volume(Rows rows, Texture t) { PLACES; ROW(tex3D<float>(t, x, y, z)); }
__global__ void colours(Rows rows, Texture t) { PLACES; ROW(tex2D<float4>(t, x, y)); }
__global__ void integers(Rows rows, Texture t) { PLACES; ROW(tex2D<int4>(t, x, y)); ROW(tex2D<char2>(t, x, y)); }
__global__ void gathers(Rows rows, Texture t) { PLACES; ROW(tex2Dgather<float4>(t, x, y)); }
__global__ void lineLayers(Rows rows, Texture t) { PLACES; ROW(tex1DLayered<float>(t, x, layer)); }
__global__ void planeLayers(Rows rows, Texture t) { PLACES; ROW(tex2DLayered<float>(t, x, y, layer)); }
__global__ void cube(Rows rows, Texture t) { PLACES; ROW(texCubemap<float>(t, x - 0.5f, y - 0.5f, z - 0.5f)); }
__global__ void cubeLayers(Rows rows, Texture t) { PLACES; ROW(texCubemapLayered<float>(t, x - 0.5f, y - 0.5f, z - 0.5f, layer)); }
__global__ void fetches(Rows rows, Texture t) {
  int index = int(threadIdx.x) - 9;
  ROW(tex1Dfetch<float>(t, index));
  float4 v;
  asm("tex.1d.v4.f32.s32 {%0, %1, %2, %3}, [%4, {%5}];" : "=f"(v.x), "=f"(v.y), "=f"(v.z), "=f"(v.w) : "l"(t), "r"(index));
  rows.add("tex.1d", v.x);
}
__global__ void mipmaps(Rows rows, Texture t) {
  PLACES;
  ROW(tex2D<float>(t, x, y));
  ROW(tex2DLod<float>(t, x, y, 2 * z));
  ROW(tex2DGrad<float>(t, x, y, make_float2((1 << threadIdx.x % 6) / 32.0f, 0), make_float2(0, 1 / 64.0f)));
  float4 v;
  asm("tex.level.2d.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5, %6}], 1.0;" : "=f"(v.x), "=f"(v.y), "=f"(v.z), "=f"(v.w) : "l"(t), "f"(x), "f"(y));
  rows.add("tex.level", v.x);
  unsigned width;
  asm("txq.width.b32 %0, [%1];" : "=r"(width) : "l"(t));
  ROW(width);
}

__global__ void writeSurfaces(cudaSurfaceObject_t volume, cudaSurfaceObject_t layers, cudaSurfaceObject_t cube) {
  int t = threadIdx.x, x = t % 8, y = t / 8 % 8, z = t / 64;
  surf3Dwrite(make_short2(t, -t), volume, 4 * x, y, z);
  asm volatile("sust.b.a2d.b32.zero [%0, {%1, %2, %3, %3}], {%4};" ::"l"(layers), "r"(z), "r"(4 * x - 4), "r"(y), "r"(t) : "memory");
  surfCubemapwrite(t * 0.5f, cube, 4 * x, y, z + 2);
}
__global__ void readSurfaces(Rows rows, cudaSurfaceObject_t volume, cudaSurfaceObject_t layers, cudaSurfaceObject_t cube) {
  int x = place(0) * 6, y = place(1) * 6, z = place(2) * 3;
  ROW(surf3Dread<int>(volume, 4 * x, y, z, cudaBoundaryModeClamp));
  ROW(surf3Dread<unsigned char>(volume, x, y, z, cudaBoundaryModeZero));
  ROW(surf3Dread<int2>(volume, 8 * x, y, z, cudaBoundaryModeClamp));
  ROW(surf2DLayeredread<int>(layers, 4 * x, y, z & 3, cudaBoundaryModeZero));
  ROW(surfCubemapread<float>(cube, 4 * (x & 7), y & 7, threadIdx.x % 6));
}

// Floats get small whole numbers, and other formats get any bits.
std::vector<unsigned> texels(size_t words, cudaChannelFormatDesc format) {
  std::vector<unsigned> data(words);
  for (size_t i = 0; i < words; i++) {
    float whole = mix(i + words) % 200;
    data[i] = mix(i) & (format.f == cudaChannelFormatKindFloat ? 0x87008700 : ~0u) | (format.f == cudaChannelFormatKindFloat ? 0x40004000 : 0);
    if (format.f == cudaChannelFormatKindFloat && format.x == 32) memcpy(&data[i], &whole, 4);
  }
  return data;
}

void fill(cudaArray_t array) {
  cudaChannelFormatDesc format;
  cudaMemcpy3DParms copy = {};
  cudaArrayGetInfo(&format, &copy.extent, nullptr, array);
  copy.extent.height += !copy.extent.height, copy.extent.depth += !copy.extent.depth;
  size_t pitch = copy.extent.width * (format.x + format.y + format.z + format.w) / 8;
  auto data = texels(pitch * copy.extent.height * copy.extent.depth, format);
  copy.srcPtr = make_cudaPitchedPtr(data.data(), pitch, copy.extent.width, copy.extent.height);
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
}

const cudaChannelFormatDesc Float = {32, 0, 0, 0, cudaChannelFormatKindFloat};

cudaResourceDesc array(cudaExtent extent, unsigned flags = 0, cudaChannelFormatDesc format = Float) {
  cudaResourceDesc resource = {cudaResourceTypeArray};
  cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags);
  fill(resource.res.array.array);
  return resource;
}

cudaTextureDesc sampler(int address, int filter, int read = cudaReadModeElementType) {
  cudaTextureDesc desc = {};
  for (auto &mode : desc.addressMode) mode = cudaTextureAddressMode(address);
  desc.filterMode = cudaTextureFilterMode(filter);
  desc.readMode = cudaTextureReadMode(read);
  desc.normalizedCoords = 1;
  return desc;
}

Texture object(const char *name, const cudaResourceDesc &resource, const cudaTextureDesc &desc, const cudaResourceViewDesc *view = nullptr) {
  Texture t = 0;
  printf("%s: %s\n", name, cudaGetErrorName(cudaCreateTextureObject(&t, &resource, &desc, view)));
  cudaGetLastError();
  return t;
}

int main() {
  for (int filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
    printf("filter mode %d\n", filter);
    for (int address = 0; address < 4; address++) {
      cudaTextureDesc desc = sampler(address, filter);
      desc.borderColor[0] = 7;
      record(line, object("1D", array({13, 0, 0}), desc));
      record(plane, object("2D", array({8, 5, 0}), desc), 1.0f);
      record(volume, object("3D", array({4, 8, 4}), desc));
    }
    cudaTextureDesc desc = sampler(cudaAddressModeClamp, filter);
    record(lineLayers, object("1D layers", array({8, 0, 3}, cudaArrayLayered), desc));
    record(planeLayers, object("2D layers", array({8, 4, 3}, cudaArrayLayered), desc));
    record(cube, object("cube", array({4, 4, 6}, cudaArrayCubemap), desc));
    record(cubeLayers, object("cube layers", array({4, 4, 12}, cudaArrayCubemap | cudaArrayLayered), desc));
    record(gathers, object("gather", array({8, 4, 0}, cudaArrayTextureGather), desc));
    record(colours, object("half2", array({4, 4, 0}, 0, cudaCreateChannelDescHalf2()), desc));
    desc.readMode = cudaReadModeNormalizedFloat;
    record(colours, object("uchar4", array({4, 4, 0}, 0, cudaCreateChannelDesc<uchar4>()), desc));
    record(colours, object("char1", array({4, 4, 0}, 0, cudaCreateChannelDesc<char1>()), desc));
    record(colours, object("ushort2", array({4, 4, 0}, 0, cudaCreateChannelDesc<ushort2>()), desc));
    record(colours, object("short4", array({4, 4, 0}, 0, cudaCreateChannelDesc<short4>()), desc));

    cudaResourceDesc levels = {cudaResourceTypeMipmappedArray};
    cudaMallocMipmappedArray(&levels.res.mipmap.mipmap, &Float, {16, 8, 0}, 4);
    for (int i = 0; i < 4; i++) {
      cudaArray_t level;
      cudaGetMipmappedArrayLevel(&level, levels.res.mipmap.mipmap, i);
      fill(level);
    }
    desc = sampler(cudaAddressModeWrap, cudaFilterModePoint);
    desc.mipmapFilterMode = cudaTextureFilterMode(filter);
    desc.maxMipmapLevelClamp = 9;
    record(mipmaps, object("mipmaps", levels, desc));
    desc.minMipmapLevelClamp = 1, desc.maxMipmapLevelClamp = 2, desc.mipmapLevelBias = 0.25f;
    record(mipmaps, object("clamped mipmaps", levels, desc));
  }

  cudaTextureDesc point = sampler(cudaAddressModeWrap, cudaFilterModePoint), plain = {}, smooth = {};
  smooth.filterMode = cudaFilterModeLinear;
  record(integers, object("char2", array({4, 4, 0}, 0, cudaCreateChannelDesc<char2>()), point));
  record(integers, object("ushort4", array({4, 4, 0}, 0, cudaCreateChannelDesc<ushort4>()), point));
  cudaResourceViewDesc view = {cudaResViewFormatSignedChar4, 4, 4};
  record(integers, object("view", array({4, 4, 0}, 0, cudaCreateChannelDesc<unsigned>()), point, &view));

  char *memory;
  cudaMalloc(&memory, 4096);
  cudaMemcpy(memory, texels(1024, Float).data(), 4096, cudaMemcpyHostToDevice);
  cudaResourceDesc pitched = {cudaResourceTypePitch2D}, linear = {cudaResourceTypeLinear};
  pitched.res.pitch2D = {memory, Float, 10, 7, 64};
  linear.res.linear = {memory, Float, 800};
  record(plane, object("pitched", pitched, smooth), 6.0f);
  record(fetches, object("linear", linear, plain));

  object("filtered integers", array({4, 4, 0}, 0, cudaCreateChannelDesc<int>()), smooth);
  object("normalized words", array({4, 4, 0}, 0, cudaCreateChannelDesc<int>()), sampler(0, 0, cudaReadModeNormalizedFloat));
  object("normalized floats", array({4, 4, 0}), sampler(0, 0, cudaReadModeNormalizedFloat));
  object("filtered linear memory", linear, smooth);
  object("view of linear memory", linear, plain, &view);
  object("no array", {cudaResourceTypeArray}, plain);
  pitched.res.pitch2D.pitchInBytes = 44;
  object("odd pitch", pitched, plain);
  linear.res.linear.devPtr = memory + 4;
  object("misaligned", linear, plain);
  linear.res.linear = {memory, Float, 1 << 26};
  object("past the end", linear, plain);
  linear.res.linear = {nullptr, Float, 64};
  object("null", linear, plain);

  cudaSurfaceObject_t surfaces[3];
  cudaResourceDesc stores[] = {array({8, 8, 4}, cudaArraySurfaceLoadStore), array({8, 8, 4}, cudaArraySurfaceLoadStore | cudaArrayLayered),
                               array({8, 8, 6}, cudaArraySurfaceLoadStore | cudaArrayCubemap), array({8, 8, 0}), pitched};
  for (int i = 4; i >= 0; i--) printf("surface: %s\n", cudaGetErrorName(cudaCreateSurfaceObject(&surfaces[i % 3], &stores[i])));
  printf("destroy 0: %s\n", cudaGetErrorName(cudaDestroyTextureObject(0)));
  cudaGetLastError();
  writeSurfaces<<<1, Columns>>>(surfaces[0], surfaces[1], surfaces[2]);
  record(readSurfaces, surfaces[0], surfaces[1], surfaces[2]);
}
