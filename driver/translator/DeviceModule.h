// The form in which the front end hands device code to the rest of the
// translator, and in which objects embed it for the device link.
//
// A device module is unoptimised IR for the host triple, with line tables and
// without exception handling. It holds the kernels, all that they reach, and
// the device variables, under names that do not clash with host code. Symbols
// that host code or other objects need have external linkage; the rest are
// internal. Floating-point operations are not yet contracted.
#ifndef GPUCC_TRANSLATOR_DEVICEMODULE_H
#define GPUCC_TRANSLATOR_DEVICEMODULE_H

#include "llvm/ADT/StringRef.h"

namespace gpucc {

/// A GPU's limits on the parameters of a kernel, and on the constant variables
/// of a module.
inline constexpr uint64_t MaxArgumentBytes = 32764, MaxConstantBytes = 64 << 10;

/// Ends the name of a symbol's device version.
inline constexpr llvm::StringLiteral DeviceSuffix = ".device";
/// On a declaration: another file has to define it.
inline constexpr llvm::StringLiteral ImportedAttribute = "gpucc-imported";

namespace attr {

/// On a function `void(ptr Arguments)` that runs one thread of a kernel. The
/// value is the symbol under which to define its abi::KernelCode, which takes
/// the function's linkage and visibility.
inline constexpr llvm::StringLiteral Kernel = "gpucc-kernel";
/// On a kernel: its name as the user wrote it. Also on a variable whose symbol
/// is not C++'s.
inline constexpr llvm::StringLiteral DisplayName = "gpucc-name";
/// On a kernel: the size of its argument buffer.
inline constexpr llvm::StringLiteral ArgumentBytes = "gpucc-argument-bytes";
/// On a kernel: the first argument of __launch_bounds__.
inline constexpr llvm::StringLiteral MaxThreads = "gpucc-max-threads";
/// On a kernel: __cluster_dims__ as "2,1,1", or zeros if the launch is to say.
inline constexpr llvm::StringLiteral ClusterDims = "gpucc-cluster-dims";
/// On a kernel: block shapes that its launches are likely to use, as
/// "16,16,1;256,1,1". A hint: any other shape must work too.
inline constexpr llvm::StringLiteral BlockShapes = "gpucc-block-shapes";

/// On a variable: one of the memory spaces below.
inline constexpr llvm::StringLiteral Space = "gpucc-space";
inline constexpr llvm::StringLiteral SharedSpace = "shared";
inline constexpr llvm::StringLiteral DynamicSharedSpace = "dynamic-shared";
inline constexpr llvm::StringLiteral ConstantSpace = "constant";
inline constexpr llvm::StringLiteral GlobalSpace = "global";

/// On a declaration: the host's own function or variable serves device code.
inline constexpr llvm::StringLiteral OfHost = "gpucc-of-host";
/// On a function: its source counts threads and blocks from one.
inline constexpr llvm::StringLiteral CountsFromOne = "gpucc-counts-from-one";
/// On a shared variable: its function's debug information already has it.
inline constexpr llvm::StringLiteral Described = "gpucc-described";

// A module that has no host code describes itself with these three.

/// On a kernel or a variable: the name under which the driver API finds it. A
/// declared variable of a kernel's name stands for that kernel's handle.
inline constexpr llvm::StringLiteral Symbol = "gpucc-symbol";
/// On a kernel: the offset and size of each parameter, as "0,8;8,4".
inline constexpr llvm::StringLiteral Parameters = "gpucc-parameters";
/// On a variable.
inline constexpr llvm::StringLiteral Managed = "gpucc-managed";

} // namespace attr
} // namespace gpucc

#endif
