// The jobs of gpucc-translate. Each prints its errors, and writes its output
// only if it succeeds.
#ifndef GPUCC_TRANSLATOR_TOOLS_TRANSLATION_H
#define GPUCC_TRANSLATOR_TOOLS_TRANSLATION_H

#include "TranslationOptions.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gpucc {

/// Makes an object that holds the host code, the kernels and their
/// registration.
bool compileSource(const TranslationOptions &Options);

/// The same for what gpucc-flang made of a file; see fortran/Markers.h.
bool compileFortran(const TranslationOptions &Options);

bool preprocess(const TranslationOptions &Options);

/// Makes an object with the device code that the given objects and archives
/// could not compile on their own.
bool linkDeviceCode(const TranslationOptions &Options);

/// Makes an object that lets the given files call templates of earlier
/// releases' objects, which have other names.
bool bridgeEarlierObjects(const TranslationOptions &Options);

/// Makes an image for the driver API; see gpucc/module_image.h. The input "-"
/// stands for packed files. Linked programs of every release run this job, so
/// its flags keep their meaning for good.
bool makeModule(const TranslationOptions &Options);

/// Makes an image of each source that a running program sends; see
/// frontend/Resident.h. The packed files are the preamble and its headers.
bool makeModulesWithPreamble(const TranslationOptions &Options);

/// The step that the jobs share: runs the device pipeline on a whole module.
bool internalizeAndCompile(llvm::Module &Device,
                           const TranslationOptions &Options);

} // namespace gpucc

#endif
