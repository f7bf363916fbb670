// Replaces inline PTX with IR.
//
// Takes every inline-asm call of an unoptimised device module for PTX. Leaves
// arithmetic without undefined cases, LLVM's atomics and fences, primitives,
// and calls of the device library, which must be bound afterwards.
//
//   %r = call i32 asm "mad.lo.u32 $0, $1, $1, 1;", "=r,r"(i32 %x)
// becomes, once its registers are promoted,
//   %p = mul i32 %x, %x
//   %r = add i32 %p, 1
#ifndef GPUCC_TRANSLATOR_PTX_LOWERINLINEPTX_H
#define GPUCC_TRANSLATOR_PTX_LOWERINLINEPTX_H

#include "DeviceOptions.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gpucc {

void lowerInlinePtx(llvm::Module &Device, const DeviceOptions &Options);

} // namespace gpucc

#endif
