// Reads any text with a .version as a module of PTX, and lowers any other as an
// asm statement.
#include "ptx/CarryFlag.h"
#include "ptx/ModuleReader.h"
#include "ptx/StatementEmitter.h"
#include "support/CodeGenerator.h"
#include "support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

#include <random>

using namespace llvm;
using namespace gpucc;
using namespace gpucc::ptx;

struct SilentHandler : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &) override { return true; }
};

/// It must give valid IR or an error.
static bool checkModule(StringRef Text, LLVMContext &Context) {
  DeviceOptions Options = {.ToolkitRoot = GPUCC_TOOLKIT, .VerifyIr = true};
  const std::unique_ptr<Module> Device =
      readModule({Text, "fuzz.ptx"}, Context, Options);
  return Device ? !verifyModule(*Device, &errs()) : errorsWereReported(Context);
}

/// It must leave valid IR, whether it is accepted or refused.
static bool checkStatement(StringRef Text, LLVMContext &Context) {
  Module Device("fuzz", Context);
  IRBuilder<> B(Context);
  Type *Parameters[] = {B.getInt32Ty(), B.getInt16Ty(), B.getDoubleTy(),
                        B.getPtrTy(), B.getInt32Ty()};
  auto *Signature = FunctionType::get(
      StructType::get(B.getInt32Ty(), B.getInt64Ty(), B.getFloatTy()),
      Parameters, false);
  auto *F = Function::Create(Signature, Function::ExternalLinkage, "f", Device);
  B.SetInsertPoint(BasicBlock::Create(Context, "", F));
  CallInst *Call = B.CreateCall(
      InlineAsm::get(Signature, Text, "=r,=r,=r,r,r,r,r,n", true),
      {F->getArg(0), F->getArg(1), F->getArg(2), F->getArg(3), B.getInt32(16)});
  B.CreateRet(Call);

  Registers Known(*F);
  DistantBranches Branches;
  consumeError(lowerAsm(*Call, Known, Branches, 90));
  localizeCarryFlag(Device);
  return !verifyModule(Device, &errs());
}

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  initializeCodeGenerator();
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t *Data, size_t Size, size_t Limit);

/// Few changes of bytes get past the parser. So most mutations put a word or a
/// line of the text in the place of another.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t Limit, unsigned Seed) {
  std::minstd_rand Random(Seed);
  const StringRef Text(reinterpret_cast<const char *>(Data), Size);
  SmallVector<StringRef> Pieces;
  SplitString(Text, Pieces, Random() % 3 ? " \t\n.,;()[]{}" : "\n");
  if (Pieces.empty() || Random() % 4 == 0)
    return LLVMFuzzerMutate(Data, Size, Limit);
  const StringRef Old = Pieces[Random() % Pieces.size()];
  std::string Changed = Text.str();
  Changed.replace(Old.data() - Text.data(), Old.size(),
                  Pieces[Random() % Pieces.size()]);
  return Changed.copy(reinterpret_cast<char *>(Data), Limit);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const StringRef Text(reinterpret_cast<const char *>(Data), Size);
  LLVMContext Context;
  Context.setDiagnosticHandler(std::make_unique<SilentHandler>());
  if (!(Text.contains(".version") ? checkModule : checkStatement)(Text,
                                                                  Context))
    abort();
  return 0;
}
