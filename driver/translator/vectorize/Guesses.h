// An index that is clamped, or taken apart by division, follows a stride in all
// gangs but those that reach an edge:
//
//   min(x + 1, width - 1)   is x + 1, unless the row ends the image
//   i % width, i / width    are strided and uniform, unless a multiple of width
//                           lies within the row
//
// Such a shape is guessed. Each access tests the guess with scalar code, and
// falls back on the true vector.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_GUESSES_H
#define GPUCC_TRANSLATOR_VECTORIZE_GUESSES_H

#include "vectorize/GangValues.h"

namespace gpucc {

/// Writes the clamps that lead to addresses as selections.
void spellOutClamps(llvm::Function &F);

/// The guess for an instruction whose shape would otherwise be varying.
Shape guessShape(const llvm::Instruction &I, const Shapes &Known);

/// The base of an instruction that makes a guess.
llvm::Value *guessBase(GangValues &G, llvm::Instruction &I, unsigned Row);

/// Whether the instruction's own guess is right, given that its sources' are.
llvm::Value *testGuess(GangValues &G, llvm::Instruction &I);

} // namespace gpucc

#endif
