// The parts of the C and C++ libraries that device code may call.
#ifndef GPUCC_TRANSLATOR_FRONTEND_STANDARDLIBRARY_H
#define GPUCC_TRANSLATOR_FRONTEND_STANDARDLIBRARY_H

namespace clang {
class FunctionDecl;
} // namespace clang

namespace gpucc {

/// A function that each side binds to a version of its own: printf, sinf, new.
bool isLibraryFunction(const clang::FunctionDecl &F);

/// A function of the C++ library whose own body serves on the device, such as
/// std::sin(float).
bool isInlineLibraryFunction(const clang::FunctionDecl &F);

} // namespace gpucc

#endif
