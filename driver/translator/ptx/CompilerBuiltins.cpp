#include "CompilerBuiltins.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

/// As for callPtx.
constexpr std::pair<StringLiteral, StringLiteral> Builtins[] = {
    {"__nvvm_get_smem_pointer",
     "{ .reg .u64 t; cvta.to.shared.u64 t, $1; cvt.u32.u64 $0, t; }"},
    {"__nvvm_barrier_sync", "barrier.sync"},
    {"__nvvm_barrier_sync_cnt", "barrier.sync"},
    {"__nvvm_bar_warp_sync", "bar.warp.sync"},
    {"__nvvm_bar0_popc",
     "{ .reg .pred p; setp.ne.u32 p, $1, 0; bar.red.popc.u32 $0, 0, p; }"},
    {"__nvvm_membar_cta", "membar.cta"},
    {"__nvvm_membar_gl", "membar.gl"},
    {"__nvvm_membar_sys", "membar.sys"},
    {"__nvvm_prmt", "prmt.b32"},
    {"__nvvm_mulhi_i", "mul.hi.s32"},
    {"__nvvm_mulhi_ui", "mul.hi.u32"},
    {"__nvvm_mulhi_ll", "mul.hi.s64"},
    {"__nvvm_mulhi_ull", "mul.hi.u64"},
    {"__nvvm_mul24_i", "mul24.lo.s32"},
    {"__nvvm_mul24_ui", "mul24.lo.u32"},
    {"__nvvm_f2i_rn", "cvt.rni.s32.f32"},
    {"__nvvm_f2i_rz", "cvt.rzi.s32.f32"},
    {"__nvvm_f2i_rm", "cvt.rmi.s32.f32"},
    {"__nvvm_f2i_rp", "cvt.rpi.s32.f32"},
    {"__nv_cvta_generic_to_shared_impl", "cvta.to.shared.u64"},
    {"__nv_cvta_shared_to_generic_impl", "cvta.shared.u64"},
    {"__nv_cvta_generic_to_global_impl", "cvta.to.global.u64"},
    {"__nv_cvta_global_to_generic_impl", "cvta.global.u64"},
    {"__nv_isShared_impl",
     "{ .reg .pred p; isspacep.shared p, $1; selp.u32 $0, 1, 0, p; }"},
    {"__nv_isGlobal_impl",
     "{ .reg .pred p; isspacep.global p, $1; selp.u32 $0, 1, 0, p; }"},
    // The property is advice to the caches.
    {"__nv_associate_access_property_impl", "mov.b64 $0, $1;"},
    {"__nv_min", "min.s32"},
    {"__nv_max", "max.s32"},
    {"__nv_umin", "min.u32"},
    {"__nv_umax", "max.u32"},
    {"__nv_llmin", "min.s64"},
    {"__nv_llmax", "max.s64"},
    {"__nv_ullmin", "min.u64"},
    {"__nv_ullmax", "max.u64"},
    {"__nv_float2half_rn", "cvt.rn.f16.f32"},
    {"__nv_half2float", "cvt.f32.f16"}};

/// In names such as __nvvm_fma_rn_ftz_f, the modifiers are PTX's.
constexpr std::pair<StringLiteral, StringLiteral> FloatOpcodes[] = {
    {"add", "add"},  {"mul", "mul"},     {"div", "div"},   {"fma", "fma"},
    {"rcp", "rcp"},  {"rsqrt", "rsqrt"}, {"sqrt", "sqrt"}, {"ex2", "ex2"},
    {"lg2", "lg2"},  {"sin", "sin"},     {"cos", "cos"},   {"fmin", "min"},
    {"fmax", "max"}, {"fabs", "abs"}};

/// Empty for any other function.
std::string ptxFor(const Function &F) {
  StringRef Name = F.getName();
  for (auto [Builtin, Text] : Builtins)
    if (Name == Builtin)
      return Text.str();
  if (!Name.consume_front("__nvvm_"))
    return "";
  SmallVector<StringRef> Words(split(Name, '_'));
  if (Words.back() != "f" && Words.back() != "d")
    return "";
  Words.back() = Words.back() == "f" ? "f32" : "f64";
  for (auto [Stem, Opcode] : FloatOpcodes)
    if (Words.front() == Stem) {
      Words.front() = Opcode;
      return join(Words, ".");
    }
  return "";
}

InlineAsm *asmFor(FunctionType *Type, std::string Text) {
  const llvm::Type *Result = Type->getReturnType();
  SmallVector<std::string> Operands,
      Constraints(Result->isStructTy() ? Result->getStructNumElements()
                                       : !Result->isVoidTy(),
                  "=r");
  // An argument that is no constant stays in its register all the same.
  Constraints.append(Type->getNumParams(), "n");
  for (size_t Index = 0; Index < Constraints.size(); ++Index)
    Operands.push_back("$" + std::to_string(Index));
  if (!StringRef(Text).contains(';'))
    Text += " " + join(Operands, ", ") + ";";
  return InlineAsm::get(Type, Text, join(Constraints, ","),
                        /*hasSideEffects=*/true);
}

} // namespace

Value *callPtx(IRBuilderBase &B, StringRef Text, Type *Result,
               ArrayRef<Value *> Arguments) {
  SmallVector<Type *> Types;
  for (Value *Argument : Arguments)
    Types.push_back(Argument->getType());
  return B.CreateCall(
      asmFor(FunctionType::get(Result, Types, false), Text.str()), Arguments);
}

void expandCompilerBuiltins(Module &Device) {
  for (Function &F : make_early_inc_range(Device)) {
    if (!F.isDeclaration() || !F.getName().starts_with("__nv") ||
        F.isVarArg() || F.getReturnType()->isStructTy() || F.hasAddressTaken())
      continue;
    const std::string Text = ptxFor(F);
    if (Text.empty())
      continue;
    for (User *Call : make_early_inc_range(F.users()))
      cast<CallBase>(Call)->setCalledOperand(asmFor(F.getFunctionType(), Text));
    F.eraseFromParent();
  }
}

} // namespace gpucc::ptx
