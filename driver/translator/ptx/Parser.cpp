#include "Parser.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

std::vector<Operand> parseExpressions(Scanner &In, StringRef Close) {
  std::vector<Operand> Elements;
  do
    Elements.push_back(In.parseExpression(0));
  while (In.accept(","));
  In.expect(Close);
  return Elements;
}

Operand parseListOrScalar(Scanner &In) {
  if (!In.accept("{"))
    return In.parseExpression(0);
  return {.Kind = Operand::List, .Elements = parseExpressions(In, "}")};
}

Operand parseOperand(Scanner &In, bool OfCall) {
  if (OfCall && In.accept("("))
    return {.Kind = Operand::List,
            .Elements = In.accept(")") ? std::vector<Operand>()
                                       : parseExpressions(In, ")")};
  if (!In.accept("["))
    return parseListOrScalar(In);
  Operand Address = {.Kind = Operand::Address};
  do
    Address.Elements.push_back(parseListOrScalar(In));
  while (In.accept(","));
  In.expect("]");
  return Address;
}

void parseLocation(Scanner &In, Statement &Place) {
  Place.Kind = Statement::Location;
  for (unsigned Field = 0; Field < 3; ++Field)
    Place.Operands.push_back({.Bits = In.parseInteger()});
  if (!In.accept(","))
    return;
  // Where the code was inlined is of no use without its scopes.
  In.expect("function_name");
  In.parseExpression(0);
  In.expect(",");
  In.expect("inlined_at");
  for (unsigned Field = 0; Field < 3; ++Field)
    In.parseInteger();
}

/// What a name and a colon introduce.
void parseLabelled(Scanner &In, Statement &Named) {
  if (In.acceptWord(".branchtargets") || In.acceptWord(".calltargets")) {
    Named.Kind = Statement::Targets;
    Named.Operands = parseExpressions(In, ";");
  } else if (In.acceptWord(".callprototype")) {
    Named.Kind = Statement::Prototype;
    Named.Declared.Results = parseParameters(In);
    In.expect("_");
    Named.Declared.Parameters = parseParameters(In);
    In.skipPast(';');
  } else {
    Named.Kind = Statement::Label;
  }
}

void parseLabelOrInstruction(Scanner &In, Statement &Parsed) {
  if (In.accept("@"))
    Parsed.Guard = In.parseUnary(0);
  Parsed.Name = In.parseName();
  if (!Parsed.Guard && In.accept(":"))
    return parseLabelled(In, Parsed);
  Parsed.Modifiers = In.parseModifiers();
  if (In.accept(";"))
    return;
  do {
    Parsed.Operands.push_back(parseOperand(In, Parsed.Name == "call"));
    if (Parsed.Operands.size() == 1 && In.accept("|"))
      Parsed.Predicate = In.parseUnary(0);
  } while (In.accept(","));
  In.expect(";");
}

} // namespace

void skipPragma(Scanner &In) {
  do
    In.parseString();
  while (In.accept(","));
  In.expect(";");
}

void parseStatement(Scanner &In, std::vector<Statement> &Statements) {
  if (In.accept(";"))
    return;
  if (In.acceptWord(".pragma"))
    return skipPragma(In);
  Statement &Next = Statements.emplace_back();
  Next.Start = In.lookahead().data();
  if (In.accept("{")) {
    Next.Kind = Statement::OpenScope;
  } else if (In.accept("}")) {
    Next.Kind = Statement::CloseScope;
  } else if (In.acceptWord(".loc")) {
    parseLocation(In, Next);
  } else if (atVariable(In)) {
    Next.Kind = Statement::Declaration;
    Next.Variables = parseVariables(In);
  } else if (In.lookahead().starts_with(".")) {
    In.fail("the directive '." + In.parseModifiers()[0] + "' is not supported");
  } else {
    parseLabelOrInstruction(In, Next);
  }
}

Expected<std::vector<Statement>> parse(StringRef Text) {
  Scanner In(Text);
  std::vector<Statement> Statements;
  while (!In.lookahead().empty())
    parseStatement(In, Statements);
  if (Error Failure = In.takeError())
    return std::move(Failure);
  return Statements;
}

} // namespace gpucc::ptx
