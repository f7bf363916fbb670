// CCCL knows only CUDA and warps of 32 lanes. In an MXMACA source its headers
// therefore see other macros than the program does: those that start with
// __gpucc_cccl, less that prefix. gpucc_maca/cccl_view.h defines most of them.
#ifndef GPUCC_TRANSLATOR_FRONTEND_CCCLVIEW_H
#define GPUCC_TRANSLATOR_FRONTEND_CCCLVIEW_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace gpucc {

/// Call before lexing.
void showCcclItsView(clang::Preprocessor &PP);

} // namespace gpucc

#endif
