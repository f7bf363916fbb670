#include "AsmStatement.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

std::optional<std::string> literalOf(const Value *Input, StringRef Constraint) {
  const auto *Integer = dyn_cast<ConstantInt>(Input);
  if (Integer && (Constraint == "n" || Constraint == "i"))
    return std::to_string(
        Integer->getBitWidth() == 1
            ? int64_t(Integer->isOne())
            : Integer->getValue()
                  .trunc(std::min(64U, Integer->getBitWidth()))
                  .getSExtValue());
  // The front end turns the constraint "C" into "X".
  if (StringRef Text; Constraint == "X" && getConstantStringInfo(Input, Text))
    return Text.str();
  return std::nullopt;
}

std::vector<AsmOperand> operandsOf(const CallBase &Call, const InlineAsm &Asm) {
  std::vector<AsmOperand> Operands;
  unsigned NextArgument = 0, NextResult = 0;
  for (const InlineAsm::ConstraintInfo &Constraint : Asm.ParseConstraints()) {
    if (Constraint.Type == InlineAsm::isClobber)
      continue;
    AsmOperand Operand;
    Operand.IsOutput = Constraint.Type == InlineAsm::isOutput;
    if (Constraint.isIndirect) {
      Operand.Type = Call.getParamElementType(NextArgument);
      Operand.Address = Call.getArgOperand(NextArgument++);
    } else if (Operand.IsOutput) {
      auto *Several = dyn_cast<StructType>(Call.getType());
      Operand.Type =
          Several ? Several->getElementType(NextResult++) : Call.getType();
    } else {
      Operand.Input = Call.getArgOperand(NextArgument++);
      Operand.Type = Operand.Input->getType();
      StringRef Code = Constraint.Codes.front();
      if (size_t Tied = 0; !Code.getAsInteger(10, Tied))
        Operands[Tied].Input = Operand.Input;
      else
        Operand.Literal = literalOf(Operand.Input, Code);
    }
    Operands.push_back(std::move(Operand));
  }
  return Operands;
}

/// Undoes Clang's escapes: $( $| $) for braces and bars, $$, $N and ${N:x}.
std::string restoreText(StringRef Escaped, ArrayRef<AsmOperand> Operands) {
  std::string Text;
  while (!Escaped.empty()) {
    if (Escaped.consume_front("%%")) {
      // Only a statement without operands still has these.
      Text += '%';
    } else if (!Escaped.consume_front("$")) {
      Text += Escaped.front();
      Escaped = Escaped.drop_front();
    } else if (size_t Kind = StringRef("(|)$").find(Escaped.take_front());
               Kind != StringRef::npos) {
      Text += "{|}$"[Kind];
      Escaped = Escaped.substr(1);
    } else if (!Escaped.consume_front("{:uid}")) {
      // Labels are private to a statement anyway, so %= needs no number.
      bool Braced = Escaped.consume_front("{");
      size_t Index = Operands.size();
      Escaped.consumeInteger(10, Index);
      if (Braced)
        Escaped = Escaped.split('}').second;
      bool IsLiteral = Index < Operands.size() && Operands[Index].Literal;
      Text +=
          IsLiteral ? *Operands[Index].Literal : "%" + std::to_string(Index);
    }
  }
  return Text;
}

} // namespace

Expected<AsmStatement> decodeAsm(const CallBase &Call) {
  if (Call.isTerminator())
    return createStringError("asm goto is not supported");
  const auto &Asm = *cast<InlineAsm>(Call.getCalledOperand());
  AsmStatement Decoded;
  Decoded.Operands = operandsOf(Call, Asm);
  for (auto [Index, Operand] : enumerate(Decoded.Operands))
    if (!Operand.Type->isSingleValueType() ||
        (Operand.Address && !Operand.IsOutput))
      return createStringError("operand %" + Twine(Index) +
                               " is not a scalar in a register");
  Decoded.Text = restoreText(Asm.getAsmString(), Decoded.Operands);
  Decoded.Volatile =
      Asm.hasSideEffects() || Asm.getConstraintString().contains("~{memory}");
  return Decoded;
}

} // namespace gpucc::ptx
