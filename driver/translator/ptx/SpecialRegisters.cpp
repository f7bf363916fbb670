#include "SpecialRegisters.h"

#include "gpucc/targets.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

/// A thread's own lane as a bit.
Value *ownBit(Operation &Op) {
  return Op.CreateShl(Op.getInt64(1),
                      Op.resize(Op.primitive("lane_id", Op.getInt32Ty()), 64));
}
Value *lanesBelow(Operation &Op) {
  return Op.CreateSub(ownBit(Op), Op.getInt64(1));
}
Value *lanesUpTo(Operation &Op) {
  return Op.CreateOr(lanesBelow(Op), ownBit(Op));
}
Value *word(Operation &Op, StringRef Primitive) {
  return Op.primitive(Primitive, Op.getInt32Ty());
}
Value *time(Operation &Op) { return Op.primitive("clock", Op.getInt64Ty()); }
Value *timeHigh(Operation &Op) { return Op.CreateLShr(time(Op), 32); }

Value *sharedBytes(Operation &Op) {
  return Op.CreateAdd(word(Op, "static_shared_bytes"),
                      word(Op, "dynamic_shared_bytes"));
}
/// A GPU gives a block whole units.
Value *allottedSharedBytes(Operation &Op) {
  constexpr uint32_t Unit = 128;
  return Op.CreateAnd(Op.CreateAdd(sharedBytes(Op), Op.getInt32(Unit - 1)),
                      -Unit);
}
Value *sharedBytesWithReserve(Operation &Op) {
  return Op.CreateAdd(sharedBytes(Op),
                      Op.getInt32(GpuTarget(Nvidia, 90).reservedShared()));
}

constexpr std::pair<StringLiteral, StringLiteral> AxisRegisters[] = {
    {"%clusterid", "lib___cluster_index"},
    {"%nclusterid", "lib___cluster_count"},
    {"%cluster_ctaid", "lib___cluster_position"},
    {"%cluster_nctaid", "cluster_dim"},
    {"%tid", "thread_idx"},
    {"%ntid", "block_dim"},
    {"%ctaid", "block_idx"},
    {"%nctaid", "grid_dim"}};

#define READS(Result) [](Operation &Op) -> Value * { return Result; }
constexpr std::pair<StringLiteral, Value *(*)(Operation &)> ScalarRegisters[] =
    {{"%laneid", READS(word(Op, "lane_id"))},
     {"%warpid", READS(Op.CreateAdd(word(Op, "first_warp_slot"),
                                    Op.CreateUDiv(word(Op, "thread_rank"),
                                                  word(Op, "warp_size"))))},
     // PTX lets these two bounds exceed the identifiers that occur.
     {"%nwarpid", READS(Op.getInt32(64))},
     {"%nsmid", READS(Op.getInt32(1024))},
     {"%smid", READS(word(Op, "multiprocessor_id"))},
     {"%cluster_ctarank", READS(word(Op, "lib___cluster_rank"))},
     {"%cluster_nctarank", READS(word(Op, "lib___cluster_size"))},
     {"%is_explicit_cluster",
      READS(Op.primitive("cluster_dim", Op.getInt32Ty(), Op.getInt32(3)))},
     {"%lanemask_eq", ownBit},
     {"%lanemask_lt", lanesBelow},
     {"%lanemask_le", lanesUpTo},
     {"%lanemask_ge", READS(Op.CreateNot(lanesBelow(Op)))},
     {"%lanemask_gt", READS(Op.CreateNot(lanesUpTo(Op)))},
     {"%clock", time},
     {"%clock64", time},
     {"%clock_hi", timeHigh},
     {"%globaltimer", time},
     {"%globaltimer_lo", time},
     {"%globaltimer_hi", timeHigh},
     {"%dynamic_smem_size", READS(word(Op, "dynamic_shared_bytes"))},
     {"%total_smem_size", allottedSharedBytes},
     {"%aggr_smem_size", sharedBytesWithReserve},
     // Only a graph that was made for launches from kernels has a number.
     {"%current_graph_exec", READS(Op.getInt64(0))}};
#undef READS

} // namespace

Value *readSpecialRegister(Operation &Op, const Operand &Symbol) {
  size_t Axis = Symbol.component();
  for (auto [Name, Primitive] : AxisRegisters)
    if (Name == Symbol.Name && Axis < 3)
      return Op.primitive(Primitive, Op.getInt32Ty(), Op.getInt32(Axis));
  for (auto [Name, Read] : ScalarRegisters)
    if (Name == Symbol.Name)
      return Read(Op);
  return nullptr;
}

std::vector<StringRef> specialRegisterNames() {
  std::vector<StringRef> Names;
  append_range(Names, make_first_range(AxisRegisters));
  append_range(Names, make_first_range(ScalarRegisters));
  return Names;
}

} // namespace gpucc::ptx
