// Turns the CUDA operations of flang's HLFIR into plain ones, calls of
// runtime_cpu/fortran, and the calls of fortran/Markers.h.
#ifndef GPUCC_FLANG_LOWERING_H
#define GPUCC_FLANG_LOWERING_H

#include "SourceFacts.h"

#include "mlir/IR/BuiltinOps.h"

namespace gpucc::fortran {

/// Makes the context print "FILE:LINE:COLUMN: error: MESSAGE".
void printDiagnosticsOf(mlir::MLIRContext &Context);

/// Returns false after reporting an error.
bool lowerCuda(mlir::ModuleOp Module, const SourceFacts &Facts);

/// On FIR. Moves the host's large and automatic arrays off the stack, as
/// nvfortran does, and the temporaries of device code onto it.
bool placeArrays(mlir::ModuleOp Module);

} // namespace gpucc::fortran

#endif
