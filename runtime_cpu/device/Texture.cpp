// Finds the texels that a texture or surface access touches. Callers pass the
// geometry and the number of channels as constants, so inlining leaves only
// branches on the texture's own fields, which all lanes take together.
#include "Library.h"
#include "Texels.h"

#include "gpucc/abi.h"

extern "C" float __gpucc_lib_log2f(float);

#define GPUCC_INLINE [[gnu::always_inline]] inline

namespace gpucc::texels {
namespace {

using abi::Addressing;
using abi::Image;

const Texture &textureOf(uint64_t Object) {
  return *reinterpret_cast<const Texture *>(Object);
}

/// A NaN gives Least.
template <class T> T clamp(T Value, T Least, T Most) {
  Value = Value > Least ? Value : Least;
  return Value < Most ? Value : Most;
}

/// A coordinate in 512ths of a texel, rounded down. A GPU keeps 21 or 22
/// fractional bits of a normalized one.
int fixedPoint(const Texture &T, unsigned Axis, int Size, float X) {
  X = X == X ? X : 0;
  if (!T.NormalizedCoordinates)
    return __builtin_floorf(clamp(X * 512, -0x1p29F, 0x1p29F));
  Addressing Mode = T.Address[Axis];
  float Reach =
      Mode == Addressing::Wrap || Mode == Addressing::Mirror ? 0x1p24F : 2;
  X = clamp(X, -Reach, Reach);
  int Fixed = __builtin_floorf((X - 4 * __builtin_truncf(X / 4)) * 0x1p22F);
  Fixed &= Size > 8192 ? -1 : -2;
  if (Mode == Addressing::Wrap || Mode == Addressing::Mirror)
    Fixed &= Mode == Addressing::Wrap ? 0x3fffff : 0x7fffff;
  return (Fixed >> 13) * Size + ((Fixed & 0x1fff) * Size >> 13);
}

/// The same for a coordinate that is moved by some texels.
GPUCC_INLINE int shiftedPoint(const Texture &T, unsigned Axis, int Size,
                              float X, int Shift) {
  const int Fixed = fixedPoint(T, Axis, Size, X) + 512 * Shift;
  const Addressing Mode = T.Address[Axis];
  if (Shift == 0 || (Mode != Addressing::Wrap && Mode != Addressing::Mirror))
    return Fixed;
  const int Period = Size * (Mode == Addressing::Wrap ? 512 : 1024);
  return (Fixed % Period + Period) % Period;
}

/// The texel for an index, which is at most one outside a wrapped or mirrored
/// period. A border texel lies outside the image.
int resolve(Addressing Mode, int Size, int Index) {
  if (Mode == Addressing::Wrap)
    return Index < 0 ? Size - 1 : Index < Size ? Index : 0;
  if (Mode == Addressing::Mirror && Index >= Size)
    Index = 2 * Size - 1 - Index;
  return Mode == Addressing::Border ? Index : clamp(Index, 0, Size - 1);
}

bool contains(const Image &In, int Width, int X, int Y, int Z) {
  return unsigned(X) < unsigned(Width) && unsigned(Y) < unsigned(In.Size[1]) &&
         unsigned(Z) < unsigned(In.Size[2]);
}

uint64_t rowOffset(const Image &In, unsigned Y, unsigned Z) {
  return uint64_t(Z * In.Size[1] + Y) * In.RowBytes;
}

Tap tapAt(const Texture &T, const Image &In, int X, int Y, int Z,
          int Weight = 256) {
  bool Inside = contains(In, In.Size[0], X, Y, Z);
  uint64_t Offset =
      rowOffset(In, Y, Z) + unsigned(X) * T.Channels * T.ChannelBytes;
  return {In.Data + (Inside ? Offset : 0), Inside, Weight};
}

/// Coordinates in an image, and unless it is a volume, which slice.
struct Place {
  float X, Y, Z;
  int Slice;
  /// In texels, along each axis.
  int Shift[3] = {};

  Place shifted(int Right, int Down, int Back) const {
    return {X, Y, Z, Slice, {Right, Down, Back}};
  }
};

/// The two texels around a coordinate, and the second one's weight.
struct Span {
  int Index[2], Fraction;
};

GPUCC_INLINE int pointOf(const Texture &T, unsigned Axis, const Image &In,
                         const Place &At) {
  return shiftedPoint(T, Axis, In.Size[Axis],
                      Axis == 0   ? At.X
                      : Axis == 1 ? At.Y
                                  : At.Z,
                      At.Shift[Axis]);
}

GPUCC_INLINE Span spanOf(const Texture &T, unsigned Axis, const Image &In,
                         const Place &At) {
  int Centred = (pointOf(T, Axis, In, At) - 255) >> 1;
  Addressing Mode = T.Address[Axis];
  int First = Centred >> 8, Size = In.Size[Axis];
  bool Clamped =
      Mode == Addressing::Clamp && unsigned(First) >= unsigned(Size - 1);
  return {{resolve(Mode, Size, First), resolve(Mode, Size, First + 1)},
          Clamped ? 0 : Centred & 255};
}

GPUCC_INLINE int nearest(const Texture &T, unsigned Axis, const Image &In,
                         const Place &At) {
  return resolve(T.Address[Axis], In.Size[Axis], pointOf(T, Axis, In, At) >> 9);
}

/// Where a direction meets the cube. Of equal components, the last decides.
Place projectOnCube(float X, float Y, float Z) {
  float AbsX = __builtin_fabsf(X), AbsY = __builtin_fabsf(Y),
        AbsZ = __builtin_fabsf(Z);
  bool OnZ = AbsZ >= AbsX && AbsZ >= AbsY, OnY = !OnZ && AbsY >= AbsX;
  float Major = OnZ ? Z : OnY ? Y : X, Sign = Major < 0 ? -1 : 1;
  float Across = OnZ ? Sign * X : OnY ? X : -Sign * Z;
  float Down = OnY ? Sign * Z : -Y;
  float Scale = Major == 0 ? 0 : 0.5F / (Sign * Major);
  return {Across * Scale + 0.5F, Down * Scale + 0.5F, 0,
          (OnZ   ? 4
           : OnY ? 2
                 : 0) +
              (Major < 0)};
}

/// A texel just off a face of a seamless cube is one on the neighbouring face.
Tap tapOnCube(const Texture &T, const Image &In, int X, int Y, int Slice,
              int Weight) {
  int Size = In.Size[0], Face = unsigned(Slice) % 6;
  float Across = 2 * X + 1 - Size, Down = 2 * Y + 1 - Size;
  float Sign = Face % 2 ? -1 : 1, Out = Sign * Size;
  Place On = projectOnCube(Face < 2   ? Out
                           : Face < 4 ? Across
                                      : Sign * Across,
                           Face / 2 == 1 ? Out : -Down,
                           Face < 2   ? -Sign * Across
                           : Face < 4 ? Sign * Down
                                      : Out);
  return tapAt(T, In, clamp(int(On.X * Size), 0, Size - 1),
               clamp(int(On.Y * Size), 0, Size - 1), Slice - Face + On.Slice,
               Weight);
}

GPUCC_INLINE Place placeOf(const Texture &T, unsigned Geometry, float X,
                           float Y, float Z, unsigned Layer) {
  unsigned Slices = T.Levels[0].Size[2];
  if (Geometry != abi::CubeGeometry)
    return {X, Y, Z, int(clamp(Layer, 0U, Slices - 1))};
  Place On = projectOnCube(X, Y, Z);
  On.Slice += 6 * clamp(Layer, 0U, Slices / 6 - 1);
  return On;
}

int shareOf(int Weight, int Fraction) { return (Weight * Fraction + 128) >> 8; }

/// Shares a weight out among four texels of a slice, in whole 256ths.
GPUCC_INLINE void addSquare(Tap *Taps, const Texture &T, unsigned Geometry,
                            const Image &In, const Place &At, int Slice,
                            int Weight) {
  Span X = spanOf(T, 0, In, At), Y = spanOf(T, 1, In, At);
  int Right = shareOf(Weight, X.Fraction), Left = Weight - Right;
  int UpperLeft = shareOf(Left, 256 - Y.Fraction),
      LowerRight = shareOf(Right, Y.Fraction);
  int Weights[] = {UpperLeft, Right - LowerRight, Left - UpperLeft, LowerRight};
#pragma GCC unroll 4
  for (unsigned I = 0; I < 4; ++I)
    Taps[I] =
        Geometry == abi::CubeGeometry && T.SeamlessCube
            ? tapOnCube(T, In, X.Index[I % 2], Y.Index[I / 2], Slice,
                        Weights[I])
            : tapAt(T, In, X.Index[I % 2], Y.Index[I / 2], Slice, Weights[I]);
}

/// Adds four taps, or eight in a volume. A line is a plane one texel high.
GPUCC_INLINE void addFiltered(Tap *Taps, const Texture &T, unsigned Geometry,
                              const Image &In, const Place &At, int Weight) {
  if (Geometry != 3)
    return addSquare(Taps, T, Geometry, In, At, At.Slice, Weight);
  Span Z = spanOf(T, 2, In, At);
  int Far = shareOf(Weight, Z.Fraction);
  addSquare(Taps, T, Geometry, In, At, Z.Index[0], Weight - Far);
  addSquare(Taps + 4, T, Geometry, In, At, Z.Index[1], Far);
}

GPUCC_INLINE Tap nearestTap(const Texture &T, unsigned Geometry,
                            const Image &In, const Place &At,
                            int Weight = 256) {
  int X = nearest(T, 0, In, At);
  int Y = Geometry == 1 ? 0 : nearest(T, 1, In, At);
  int Z = Geometry == 3 ? nearest(T, 2, In, At) : At.Slice;
  return tapAt(T, In, X, Y, Z, Weight);
}

/// A channel that the texture lacks is zero.
template <class Function>
GPUCC_INLINE void forChannels(uint32_t *Out, unsigned Wanted, const Texture &T,
                              Function Read) {
#pragma GCC unroll 4
  for (unsigned Channel = 0; Channel < 4; ++Channel)
    if (Channel < Wanted)
      Out[Channel] = Channel == 0 || Channel < T.Channels ? Read(Channel) : 0;
}

GPUCC_INLINE void read(uint32_t *Out, unsigned Wanted, const Texture &T,
                       const Tap &At) {
  forChannels(Out, Wanted, T,
              [&](unsigned Channel) __attribute__((always_inline)) {
                return readChannel(T, At, Channel);
              });
}

template <unsigned Count>
GPUCC_INLINE void blend(uint32_t *Out, unsigned Wanted, const Texture &T,
                        const Tap (&Taps)[Count]) {
  forChannels(Out, Wanted, T,
              [&](unsigned Channel) __attribute__((always_inline)) {
                return blendChannel(T, Taps, Channel);
              });
}

template <unsigned PerLevel>
GPUCC_INLINE void sampleLevel(uint32_t *Out, unsigned Wanted, const Texture &T,
                              unsigned Geometry, const Place &At,
                              const Image &In) {
  if (!T.FiltersTexels)
    return read(Out, Wanted, T, nearestTap(T, Geometry, In, At));
  Tap Taps[PerLevel];
  addFiltered(Taps, T, Geometry, In, At, 256);
  // Programs often filter at the very centres of texels.
  if (Taps[0].Weight == 256 && T.Decoding == Unchanged)
    return read(Out, Wanted, T, Taps[0]);
  blend(Out, Wanted, T, Taps);
}

GPUCC_INLINE void sampleBase(uint32_t *Out, unsigned Wanted, const Texture &T,
                             unsigned Geometry, const Place &At) {
  if (Geometry == 3)
    sampleLevel<8>(Out, Wanted, T, Geometry, At, T.Base);
  else
    sampleLevel<4>(Out, Wanted, T, Geometry, At, T.Base);
}

/// One channel of the four texels that filtering would blend.
GPUCC_INLINE void gather(uint32_t *Out, unsigned Channel, const Texture &T,
                         const Place &At) {
  constexpr unsigned Order[] = {2, 3, 1, 0};
  Tap Taps[4];
  addSquare(Taps, T, 2, T.Base, At, At.Slice, 256);
#pragma GCC unroll 4
  for (unsigned I = 0; I < 4; ++I)
    Out[I] = Channel < T.Channels ? readChannel(T, Taps[Order[I]], Channel) : 0;
}

/// Detail is in 256ths of a level.
template <unsigned PerLevel>
GPUCC_INLINE void sampleLevels(uint32_t *Out, unsigned Wanted, const Texture &T,
                               unsigned Geometry, const Place &At, int Detail) {
  if (!T.FiltersLevels && !T.FiltersTexels)
    return read(Out, Wanted, T,
                nearestTap(T, Geometry, T.Levels[(Detail + 128) >> 8], At));
  if (!T.FiltersLevels)
    Detail = (Detail + 128) & -256;
  Tap Taps[2 * PerLevel];
#pragma GCC unroll 2
  for (unsigned Side = 0; Side < 2; ++Side) {
    const Image &In = T.Levels[(Detail + 255 * Side) >> 8];
    int Weight = Side ? Detail & 255 : 256 - (Detail & 255);
    Tap *Own = Taps + Side * PerLevel;
    if (T.FiltersTexels) {
      addFiltered(Own, T, Geometry, In, At, Weight);
      continue;
    }
    Own[0] = nearestTap(T, Geometry, In, At, Weight);
    for (unsigned I = 1; I < PerLevel; ++I)
      Own[I] = {In.Data, true, 0};
  }
  blend(Out, Wanted, T, Taps);
}

/// Null where the access is to be dropped. Mode is a cudaSurfaceBoundaryMode.
GPUCC_INLINE char *surfaceAddress(uint64_t Object, int Bytes, int X, int Y,
                                  int Z, unsigned Mode) {
  constexpr unsigned Clamps = 1, Traps = 2;
  constexpr uintptr_t UnmappedAddress = 64;
  const Image &In = textureOf(Object).Levels[0];
  int Width = In.RowBytes - Bytes + 1;
  bool IsAligned = X % Bytes == 0;
  if (Mode == Clamps) {
    X = clamp(X, 0, (Width - 1) & -Bytes);
    Y = clamp(Y, 0, In.Size[1] - 1);
    Z = clamp(Z, 0, In.Size[2] - 1);
  }
  bool Inside = Width > 0 && contains(In, Width, X, Y, Z);
  if (Mode == Traps && !Inside)
    return reinterpret_cast<char *>(UnmappedAddress);
  if (!IsAligned)
    return reinterpret_cast<char *>(abi::MisalignedAccessAddress);
  return Inside ? In.Data + rowOffset(In, Y, Z) + X : nullptr;
}

template <class Signed, class Unsigned>
GPUCC_INLINE void reduce(void *Address, abi::WarpReduction How,
                         Unsigned Value) {
  using enum abi::WarpReduction;
  auto *Bits = static_cast<Unsigned *>(Address);
  auto *Number = static_cast<Signed *>(Address);
  if (How == Add)
    __atomic_fetch_add(Bits, Value, __ATOMIC_RELAXED);
  else if (How == SignedMin)
    __atomic_fetch_min(Number, Signed(Value), __ATOMIC_RELAXED);
  else if (How == SignedMax)
    __atomic_fetch_max(Number, Signed(Value), __ATOMIC_RELAXED);
  else if (How == UnsignedMin)
    __atomic_fetch_min(Bits, Value, __ATOMIC_RELAXED);
  else if (How == UnsignedMax)
    __atomic_fetch_max(Bits, Value, __ATOMIC_RELAXED);
  else if (How == And)
    __atomic_fetch_and(Bits, Value, __ATOMIC_RELAXED);
  else
    __atomic_fetch_or(Bits, Value, __ATOMIC_RELAXED);
}

} // namespace

GPUCC_DEVICE(void, __texture_sample, uint32_t *Out, unsigned Wanted,
             uint64_t Object, unsigned Geometry, float X, float Y, float Z,
             int Layer) {
  const Texture &T = textureOf(Object);
  sampleBase(Out, Wanted, T, Geometry, placeOf(T, Geometry, X, Y, Z, Layer));
}

GPUCC_DEVICE(void, __texture_sample_shifted, uint32_t *Out, unsigned Wanted,
             uint64_t Object, unsigned Geometry, float X, float Y, float Z,
             int Layer, int Right, int Down, int Back) {
  const Texture &T = textureOf(Object);
  sampleBase(Out, Wanted, T, Geometry,
             placeOf(T, Geometry, X, Y, Z, Layer).shifted(Right, Down, Back));
}

GPUCC_DEVICE(void, __texture_sample_level, uint32_t *Out, unsigned Wanted,
             uint64_t Object, unsigned Geometry, float X, float Y, float Z,
             int Layer, float Level) {
  const Texture &T = textureOf(Object);
  Place At = placeOf(T, Geometry, X, Y, Z, Layer);
  int Detail = 256 * clamp(Level + T.LevelBias, T.LeastLevel, T.GreatestLevel);
  if (Geometry == 3)
    sampleLevels<8>(Out, Wanted, T, Geometry, At, Detail);
  else
    sampleLevels<4>(Out, Wanted, T, Geometry, At, Detail);
}

/// The level at which the longer of two steps spans one texel.
GPUCC_DEVICE(float, __texture_level, uint64_t Object, unsigned Geometry,
             float X, float Y, float Z, float FirstX, float FirstY,
             float FirstZ, float SecondX, float SecondY, float SecondZ) {
  const Image &In = textureOf(Object).Levels[0];
  auto SquaredLength = [&](float AlongX, float AlongY, float AlongZ) {
    AlongX *= In.Size[0];
    AlongY *= In.Size[1];
    AlongZ *= In.Size[Geometry == 3 ? 2 : 0];
    return AlongX * AlongX + AlongY * AlongY + AlongZ * AlongZ;
  };
  float Longer = __builtin_fmaxf(SquaredLength(FirstX, FirstY, FirstZ),
                                 SquaredLength(SecondX, SecondY, SecondZ));
  if (Geometry == abi::CubeGeometry)
    Longer /= 4 * __builtin_fmaxf(X * X, __builtin_fmaxf(Y * Y, Z * Z));
  return __gpucc_lib_log2f(Longer) / 2;
}

GPUCC_DEVICE(void, __texture_fetch, uint32_t *Out, unsigned Wanted,
             uint64_t Object, int Index) {
  const Texture &T = textureOf(Object);
  read(Out, Wanted, T, tapAt(T, T.Levels[0], Index, 0, 0));
}

/// Integer coordinates take no filter and no address mode.
GPUCC_DEVICE(void, __texture_load, uint32_t *Out, uint64_t Object, int X, int Y,
             int Z) {
  const Texture &T = textureOf(Object);
  read(Out, 4, T, tapAt(T, T.Levels[0], X, Y, Z));
}

GPUCC_DEVICE(void, __texture_gather, uint32_t *Out, unsigned Channel,
             uint64_t Object, float X, float Y) {
  gather(Out, Channel, textureOf(Object), {X, Y, 0, 0});
}

GPUCC_DEVICE(void, __texture_gather_shifted, uint32_t *Out, unsigned Channel,
             uint64_t Object, unsigned Geometry, float X, float Y, float Z,
             int Layer, int Right, int Down, int Back) {
  const Texture &T = textureOf(Object);
  gather(Out, Channel, T,
         placeOf(T, Geometry, X, Y, Z, Layer).shifted(Right, Down, Back));
}

GPUCC_DEVICE(int, __texture_size, uint64_t Object, unsigned Axis) {
  return textureOf(Object).Levels[0].Size[Axis];
}

GPUCC_DEVICE(void, __surface_read, void *Out, unsigned Bytes, uint64_t Object,
             int X, int Y, int Z, unsigned Mode) {
  if (const char *Address = surfaceAddress(Object, Bytes, X, Y, Z, Mode))
    __builtin_memcpy(Out, Address, Bytes);
  else
    __builtin_memset(Out, 0, Bytes);
}

GPUCC_DEVICE(void, __surface_write, const void *In, unsigned Bytes,
             uint64_t Object, int X, int Y, int Z, unsigned Mode) {
  if (char *Address = surfaceAddress(Object, Bytes, X, Y, Z, Mode))
    __builtin_memcpy(Address, In, Bytes);
}

GPUCC_DEVICE(void, __surface_reduce, abi::WarpReduction How, uint64_t Value,
             unsigned Bytes, uint64_t Object, int X, int Y, int Z,
             unsigned Mode) {
  char *Address = surfaceAddress(Object, Bytes, X, Y, Z, Mode);
  if (Address && Bytes == 4)
    reduce<int32_t, uint32_t>(Address, How, Value);
  else if (Address)
    reduce<int64_t, uint64_t>(Address, How, Value);
}

} // namespace gpucc::texels
