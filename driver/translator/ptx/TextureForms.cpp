// Texture and surface objects, on the functions that the C++ interface uses.
#include "Operation.h"

#include "gpucc/texture_abi.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

/// The operand in brackets: an object, perhaps a layer, and coordinates.
struct Place {
  unsigned Geometry;
  Value *Object, *Layer, *At[3];

  Place(Operation &Op, unsigned Operand)
      : Geometry(Op.choose<unsigned>(
            {{"1d", 1}, {"a1d", 1}, {"2d", 2}, {"a2d", 2}, {"3d", 3}},
            abi::CubeGeometry)),
        Object(Op.In[0]), Layer(Op.getInt32(0)), At{Layer, Layer, Layer} {
    ArrayRef<Value *> Given = ArrayRef(Op.In).slice(1, Op.Lengths[Operand] - 1);
    if (Op.has("a1d") || Op.has("a2d") || Op.has("acube"))
      Layer = Given.consume_front();
    if (Given.size() < axes())
      Op.fail("there are too few coordinates");
    copy(Given.take_front(axes()), At);
  }

  unsigned axes() const { return std::min(Geometry, 3U); }
};

Value *temporary(Operation &Op) {
  BasicBlock &Entry = Op.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin())
      .CreateAlloca(ArrayType::get(Op.getInt64Ty(), 4));
}

Results loadElements(Operation &Op, Value *Memory) {
  Type *Element = Op.typeOf(Op.type());
  Results Elements;
  for (unsigned I = 0; I < Op.vectorLength(); ++I)
    Elements.push_back(
        Op.CreateLoad(Element, Op.CreateConstGEP1_32(Element, Memory, I)));
  return Elements;
}

void appendFloats(Operation &Op, SmallVector<Value *> &Arguments,
                  ArrayRef<Value *> Given) {
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Arguments.push_back(Op.reinterpret(
        Axis < Given.size() ? Given[Axis] : Op.getInt32(0), Op.getFloatTy()));
}

Value *levelOfDetail(Operation &Op, const Place &Where) {
  if (Op.has("level"))
    return Op.reinterpret(Op.In.back(), Op.getFloatTy());
  SmallVector<Value *> Arguments = {Where.Object, Op.getInt32(Where.Geometry)};
  ArrayRef<Value *> Gradients = ArrayRef(Op.In).drop_front(Op.Lengths[1]);
  appendFloats(Op, Arguments, Where.At);
  appendFloats(Op, Arguments, Gradients.take_front(Op.Lengths[2]));
  appendFloats(Op, Arguments, Gradients.drop_front(Op.Lengths[2]));
  return Op.library("__texture_level", Op.getFloatTy(), Arguments);
}

Results sample(Operation &Op) {
  Place Where(Op, 1);
  Value *Texel = temporary(Op);
  SmallVector<Value *> Arguments = {Texel, Op.getInt32(4), Where.Object,
                                    Op.getInt32(Where.Geometry)};
  appendFloats(Op, Arguments, Where.At);
  Arguments.push_back(Where.Layer);
  bool HasLevel = Op.has("level") || Op.has("grad");
  if (HasLevel)
    Arguments.push_back(levelOfDetail(Op, Where));
  Op.library(HasLevel ? "__texture_sample_level" : "__texture_sample",
             Op.getVoidTy(), Arguments);
  return loadElements(Op, Texel);
}

Results fetch(Operation &Op) {
  Place Where(Op, 1);
  Value *Texel = temporary(Op);
  Op.library("__texture_fetch", Op.getVoidTy(),
             {Texel, Op.getInt32(4), Where.Object, Where.At[0]});
  return loadElements(Op, Texel);
}

Results gather(Operation &Op) {
  Place Where(Op, 1);
  Value *Texels = temporary(Op);
  auto Channel = Op.choose<unsigned>({{"g", 1}, {"b", 2}, {"a", 3}});
  Op.library("__texture_gather", Op.getVoidTy(),
             {Texels, Op.getInt32(Channel), Where.Object,
              Op.reinterpret(Where.At[0], Op.getFloatTy()),
              Op.reinterpret(Where.At[1], Op.getFloatTy())});
  return loadElements(Op, Texels);
}

void accessSurface(Operation &Op, StringRef Function, Value *Memory,
                   const Place &Where) {
  // These are the values of cudaSurfaceBoundaryMode.
  auto Boundary = Op.choose<unsigned>({{"zero", 0}, {"clamp", 1}, {"trap", 2}});
  Op.library(Function, Op.getVoidTy(),
             {Memory, Op.getInt32(Op.vectorLength() * Op.type().Bits / 8),
              Where.Object, Where.At[0], Where.At[1],
              Where.Geometry == 3 ? Where.At[2] : Where.Layer,
              Op.getInt32(Boundary)});
}

Results readSurface(Operation &Op) {
  Value *Memory = temporary(Op);
  accessSurface(Op, "__surface_read", Memory, Place(Op, 1));
  return loadElements(Op, Memory);
}

Results writeSurface(Operation &Op) {
  Value *Memory = temporary(Op);
  for (auto [I, Element] : enumerate(drop_begin(Op.In, Op.Lengths[0])))
    Op.CreateStore(Element,
                   Op.CreateConstGEP1_32(Element->getType(), Memory, I));
  accessSurface(Op, "__surface_write", Memory, Place(Op, 0));
  return {};
}

Results query(Operation &Op) {
  auto Axis = Op.choose<unsigned>({{"height", 1}, {"depth", 2}});
  return Op.library("__texture_size", Op.getInt32Ty(),
                    {Op.resize(Op.In[0], 64), Op.getInt32(Axis)});
}

constexpr Form Forms[] = {
    {"tex [base] GEOMETRY|cube|acube v4 INT32|f32 f32", "=T# t", sample},
    {"tex level GEOMETRY|cube|acube v4 INT32|f32 f32", "=T# t U", sample},
    {"tex grad GEOMETRY|cube|acube v4 INT32|f32 f32", "=T# t U* U*", sample},
    {"tex [base] 1d v4 INT32|f32 s32", "=T# t", fetch},
    {"tld4 r|g|b|a 2d v4 INT32|f32 f32", "=T# t", gather},
    {"suld b GEOMETRY [ca|cg|cs|cv] [v2|v4] b8|BITS trap|clamp|zero", "=T# t",
     readSurface},
    {"sust b GEOMETRY [wb|cg|cs|wt] [v2|v4] b8|BITS trap|clamp|zero", "t T#",
     writeSurface},
    {"txq|suq width|height|depth b32", "=T a", query}};

} // namespace

const Family TextureFamily = {"Textures and surfaces", Forms};

} // namespace gpucc::ptx
