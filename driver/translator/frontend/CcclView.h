// CCCL knows only CUDA and warps of 32 lanes. In an MXMACA source its headers
// therefore see other macros than the program does: those that start with
// __gpucc_cccl, less that prefix. gpucc_maca/cccl_view.h defines most of them.
#ifndef GPUCC_TRANSLATOR_FRONTEND_CCCLVIEW_H
#define GPUCC_TRANSLATOR_FRONTEND_CCCLVIEW_H

#include <memory>

namespace clang {
class DependencyCollector;
} // namespace clang

namespace gpucc {

/// It collects nothing: it is how one is called when the preprocessor is made.
std::shared_ptr<clang::DependencyCollector> showCcclItsView();

} // namespace gpucc

#endif
