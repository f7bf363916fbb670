// Parses what may stand in a function's body, and so in an asm statement.
#ifndef GPUCC_TRANSLATOR_PTX_PARSER_H
#define GPUCC_TRANSLATOR_PTX_PARSER_H

#include "Scanner.h"

namespace gpucc::ptx {

/// Appends what it finds, which may be nothing or several declarations.
void parseStatement(Scanner &In, std::vector<Statement> &Statements);

/// From the state space to the semicolon.
std::vector<Variable> parseVariables(Scanner &In);

/// In parentheses. None if no parenthesis follows.
std::vector<Variable> parseParameters(Scanner &In);

/// Whether a state space follows.
bool atVariable(Scanner &In);

/// The rest of a .pragma, which is advice to another compiler.
void skipPragma(Scanner &In);

} // namespace gpucc::ptx

#endif
