#include "Diagnostics.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace gpucc {
namespace {

bool Failed = false;

std::string positionOf(const Function &F) {
  if (const DISubprogram *Subprogram = F.getSubprogram())
    return (Subprogram->getFilename() + ":" + Twine(Subprogram->getLine()))
        .str();
  return F.getParent()->getSourceFileName();
}

void printError(const std::string &Position, const Twine &Message) {
  Failed = true;
  errs() << Position << ": error: " << Message << '\n';
}

} // namespace

std::string sourcePosition(const Instruction &At) {
  const DILocation *Location = At.getDebugLoc();
  if (!Location || Location->getLine() == 0)
    return positionOf(*At.getFunction());
  return (Location->getFilename() + ":" + Twine(Location->getLine()) + ":" +
          Twine(Location->getColumn()))
      .str();
}

void reportError(const Instruction &At, const Twine &Message) {
  printError(sourcePosition(At), Message);
}

void reportError(const Function &At, const Twine &Message) {
  printError(positionOf(At), Message);
}

void reportRemark(const Function &At, const Twine &Message) {
  errs() << positionOf(At) << ": remark: " << Message << '\n';
}

bool errorsWereReported() { return Failed; }

} // namespace gpucc
