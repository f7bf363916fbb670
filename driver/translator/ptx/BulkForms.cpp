// Copies in bulk and through tensor maps, and stores that signal a barrier.
// No cache lies between memory and a copy or its map.
#include "Operation.h"

#include "gpucc/bulk_abi.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

using abi::BulkForm;

BulkForm formOf(const Operation &Op) {
  using enum abi::BulkReduction;
  using enum abi::TensorElement;
  return {.Reduction = Op.choose<abi::BulkReduction>({{"add", Add},
                                                      {"min", Min},
                                                      {"max", Max},
                                                      {"inc", Increment},
                                                      {"dec", Decrement},
                                                      {"and", And},
                                                      {"or", Or},
                                                      {"xor", Xor}}),
          .Element = Op.choose<abi::TensorElement>({{"s32", S32},
                                                    {"u64", U64},
                                                    {"b64", U64},
                                                    {"s64", S64},
                                                    {"f16", F16},
                                                    {"bf16", BF16},
                                                    {"f32", F32},
                                                    {"f64", F64}},
                                                   U32),
          .Rank = Op.choose<uint8_t>(
              {{"1d", 1}, {"2d", 2}, {"3d", 3}, {"4d", 4}, {"5d", 5}}),
          .GathersColumns = Op.has("im2col") || Op.has("im2col_no_offs")};
}

/// The ranks that get the copy, from the first of the optional operands.
Value *receiversOf(Operation &Op, ArrayRef<Value *> Optional) {
  if (!Op.has("multicast::cluster"))
    return Op.getInt32(0);
  if (!Optional.empty())
    return Op.CreateOr(Op.resize(Op.resize(Optional.front(), 16), 32),
                       abi::Multicast);
  Op.fail("expected the mask of the blocks");
  return Op.getInt32(0);
}

Value *noBarrier(Operation &Op) {
  return ConstantPointerNull::get(Op.getPtrTy());
}

Results copy(Operation &Op) {
  const bool Signals = !Op.has("bulk_group");
  return Op.service("bulk_copy",
                    {Op.In[0], Op.In[1], Op.In[2],
                     Signals ? Op.In[3] : noBarrier(Op),
                     receiversOf(Op, ArrayRef(Op.In).drop_front(3 + Signals)),
                     Op.getInt32(formOf(Op).pack())});
}

Results copyTensor(Operation &Op) {
  const BulkForm Form = formOf(Op);
  const bool Loads = !Op.has("bulk_group");
  if (Op.Lengths[Loads] != 1U + Form.Rank)
    return Op.refuse("expected " + Twine(unsigned{Form.Rank}) + " coordinates");
  ArrayRef<Value *> Tensor = ArrayRef(Op.In).slice(Loads, 1 + Form.Rank),
                    Rest = ArrayRef(Op.In).drop_front(2 + Form.Rank + Loads);
  Value *Offsets = Op.getInt64(0);
  if (Op.has("im2col")) {
    if (Op.Lengths[3] + 2 != Form.Rank)
      return Op.refuse("expected " + Twine(Form.Rank - 2) + " offsets");
    Results Parts;
    for (unsigned Axis = 0; Axis < Op.Lengths[3]; ++Axis)
      Parts.push_back(Op.resize(Rest.consume_front(), 16));
    Offsets = Op.resize(Op.pack(Parts), 64);
  }
  SmallVector<Value *, 11> Arguments = {
      Op.In[Loads ? 0 : Tensor.size()],
      Op.reinterpret(Tensor[0], Op.getPtrTy()),
      Loads ? Op.In[1 + Tensor.size()] : noBarrier(Op), receiversOf(Op, Rest),
      Op.getInt32(Form.pack())};
  append_range(Arguments, Tensor.drop_front());
  Arguments.append(abi::MostTensorRank - Form.Rank, Op.getInt32(0));
  Arguments.push_back(Offsets);
  return Op.service("bulk_copy_tensor", Arguments);
}

Results commit(Operation &Op) { return Op.service("bulk_commit"); }
Results wait(Operation &Op) { return Op.service("bulk_wait", Op.In); }

Results storeAndSignal(Operation &Op) {
  if (!Op.checkVectorSize())
    return {};
  Value *Stored = Op.pack(ArrayRef(Op.In).slice(1, Op.vectorLength()));
  const unsigned Bits = Stored->getType()->getIntegerBitWidth();
  Results Halves = Op.unpack(Op.resize(Stored, 128), 2);
  return Op.service("bulk_copy_value",
                    {Op.In[0], Halves[0], Halves[1], Op.getInt32(Bits / 8),
                     Op.In.back(), Op.getInt32(formOf(Op).pack())});
}

Results replaceField(Operation &Op) {
  using enum abi::TensorField;
  const auto Field =
      Op.choose<abi::TensorField>({{"global_address", Address},
                                   {"rank", Rank},
                                   {"box_dim", Box},
                                   {"global_dim", Extent},
                                   {"global_stride", Pitch},
                                   {"element_stride", Step},
                                   {"elemtype", Element},
                                   {"interleave_layout", Interleave},
                                   {"swizzle_mode", Swizzle},
                                   {"fill_mode", Fill}});
  return Op.service("replace_in_tensor_map",
                    {Op.In[0], Op.getInt32(uint32_t(Field)),
                     Op.In.size() == 3 ? Op.In[1] : Op.getInt32(0),
                     Op.resize(Op.In.back(), 64)});
}

Results publishMap(Operation &Op) {
  return Op.library("__tensor_map_publish", Op.getVoidTy(),
                    {Op.In[0], Op.In[1]});
}

Results fenceProxy(Operation &Op) {
  return Op.library("__pipeline_fence", Op.getVoidTy(), Op.getInt32(1));
}

#define HINT " [L2::cache_hint]"
#define SIGNALS " mbarrier::complete_tx::bytes"
#define LOADS "SHARED global" SIGNALS " [multicast::cluster]" HINT
#define STORES "global SHARED bulk_group" HINT
#define REDUCES "add|min|max|inc|dec|BOOLEAN"
#define REPLACE "tensormap replace tile [global|SHARED] b1024 "
constexpr Form Forms[] = {
    {"cp async bulk " LOADS, "s g r s l? l?", copy, 90},
    {"cp async bulk " STORES, "g s r l?", copy, 90},
    {"cp async bulk shared::cluster shared::cta" SIGNALS, "s s r s", copy, 90},
    {"cp reduce async bulk shared::cluster shared::cta" SIGNALS " " REDUCES
     " b32|INT32|u64",
     "s s r s", copy, 90},
    {"cp reduce async bulk " STORES " " REDUCES " b32|b64|LONG", "g s r l?",
     copy, 90},
    {"cp reduce async bulk " STORES " add f32|f64", "g s r l?", copy, 90},
    {"cp reduce async bulk " STORES " add|min|max [noftz] f16|bf16", "g s r l?",
     copy, 90},
    {"cp async bulk tensor RANK [tile] " LOADS, "s t s l? l?", copyTensor, 90},
    {"cp async bulk tensor 3d|4d|5d im2col " LOADS, "s t s r* l? l?",
     copyTensor, 90},
    {"cp async bulk tensor RANK [tile|im2col_no_offs] " STORES, "t s l?",
     copyTensor, 90},
    {"cp reduce async bulk tensor RANK [tile|im2col_no_offs] " STORES
     " " REDUCES,
     "t s l?", copyTensor, 90},
    {"cp async bulk commit_group", "", commit, 90},
    {"cp async bulk wait_group [read]", "r", wait, 90},
    {"cp async bulk prefetch L2 global" HINT, "g r l?", nothing, 90},
    {"cp async bulk prefetch tensor RANK L2 global [tile|im2col]" HINT,
     "t l*? l?", nothing, 90},
    {"st async [weak] [cluster] [shared::cluster]" SIGNALS
     " [v2|v4] b32|b64|LONG|f32|f64",
     "a T# a", storeAndSignal, 90},
    {"red async relaxed cluster [shared::cluster]" SIGNALS " " REDUCES
     " b32|INT32|u64",
     "a T a", storeAndSignal, 90},
    {REPLACE "global_address|rank|elemtype|interleave_layout|swizzle_mode|"
             "fill_mode b32|b64",
     "a T", replaceField, 90},
    {REPLACE "box_dim|global_dim|global_stride|element_stride b32|b64", "a r T",
     replaceField, 90},
    {"tensormap cp_fenceproxy global shared::cta tensormap::generic release "
     "SCOPE sync aligned",
     "g s r", publishMap, 90},
    {"fence proxy async [global|SHARED]", "", fenceProxy, 90},
    {"fence proxy tensormap::generic release SCOPE", "", nothing, 90},
    {"fence proxy tensormap::generic acquire SCOPE", "a r", nothing, 90},
    {"prefetch [const|param] tensormap", "a", nothing, 90}};

} // namespace

const Family BulkFamily = {"Bulk copies and tensor maps", Forms};

} // namespace gpucc::ptx
