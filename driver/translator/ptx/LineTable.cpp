#include "LineTable.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc::ptx {

LineTable::LineTable(Module &Device, const SourceMgr &Text,
                     const ModuleSyntax &Parsed)
    : Text(Text), Builder(Device),
      OwnFile(Builder.createFile(Device.getSourceFileName(), "")) {
  Builder.createCompileUnit(DISourceLanguageName(dwarf::DW_LANG_C99), OwnFile,
                            "gpucc", /*isOptimized=*/true, "", 0, "",
                            DICompileUnit::LineTablesOnly);
  Device.addModuleFlag(Module::Warning, "Debug Info Version",
                       DEBUG_METADATA_VERSION);
  for (const auto &[Number, Path] : Parsed.Files)
    Files[Number] = Builder.createFile(Path, "");
}

LineTable::Place LineTable::placeInText(const char *At) const {
  return {OwnFile, Text.FindLineNumber(SMLoc::getFromPointer(At)), 0};
}

std::optional<LineTable::Place>
LineTable::namedBy(const Statement &Next) const {
  if (Next.Kind != Statement::Location || Next.Operands[1].Bits == 0 ||
      !Files.contains(Next.Operands[0].Bits))
    return std::nullopt;
  return Place{Files.at(Next.Operands[0].Bits), unsigned(Next.Operands[1].Bits),
               unsigned(Next.Operands[2].Bits)};
}

DebugLoc LineTable::locationOf(const Place &At) {
  DIScope *Scope = Subprogram;
  if (At.File != Subprogram->getFile())
    Scope = Builder.createLexicalBlockFile(Subprogram, At.File);
  return DILocation::get(Subprogram->getContext(), At.Line, At.Column, Scope);
}

DebugLoc LineTable::enter(Function &F, const FunctionSyntax &Source) {
  Named.reset();
  for (const Statement &Next : Source.Body)
    if (!Named)
      Named = namedBy(Next);
  const Place Start = Named.value_or(placeInText(Source.Name.begin()));
  Subprogram = Builder.createFunction(
      Start.File, demangle(Source.Name), "", Start.File, Start.Line,
      Builder.createSubroutineType(Builder.getOrCreateTypeArray({})),
      Start.Line, DINode::FlagZero, DISubprogram::SPFlagDefinition);
  F.setSubprogram(Subprogram);
  return locationOf(Start);
}

DebugLoc LineTable::advance(const Statement &Next) {
  if (std::optional<Place> Given = namedBy(Next))
    Named = Given;
  return locationOf(Named ? *Named : placeInText(Next.Start));
}

} // namespace gpucc::ptx
