// A recursive-descent parser that works on characters, as PTX has few tokens.
// The first error empties the input, which ends every loop.
#include "Syntax.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

constexpr unsigned MaxNesting = 64;

struct BinaryOperator {
  StringLiteral Spelling;
  unsigned Precedence;
  int64_t (*Apply)(int64_t, int64_t);
};

// Longer spellings stand before their prefixes. Arithmetic wraps.
#define OPERATOR(Spelling, Precedence, Result)                                 \
  {Spelling, Precedence, [](int64_t A, int64_t B) { return int64_t(Result); }}
constexpr BinaryOperator BinaryOperators[] = {
    OPERATOR("*", 10, uint64_t(A) * B),
    OPERATOR("/", 10, B == -1 ? -uint64_t(A) : A / B),
    OPERATOR("%", 10, uint64_t(A) % B),
    OPERATOR("+", 9, uint64_t(A) + B),
    OPERATOR("-", 9, uint64_t(A) - B),
    OPERATOR("<<", 8, uint64_t(A) << (B & 63)),
    OPERATOR(">>", 8, A >> (B & 63)),
    OPERATOR("<=", 7, A <= B),
    OPERATOR(">=", 7, A >= B),
    OPERATOR("<", 7, A < B),
    OPERATOR(">", 7, A > B),
    OPERATOR("==", 6, A == B),
    OPERATOR("!=", 6, A != B),
    OPERATOR("&&", 2, (A && B)),
    OPERATOR("||", 1, A || B),
    OPERATOR("&", 5, (A & B)),
    OPERATOR("^", 4, A ^ B),
    OPERATOR("|", 3, A | B)};
#undef OPERATOR

bool continuesName(char C) { return isAlnum(C) || C == '_' || C == '$'; }

class Parser {
public:
  explicit Parser(StringRef Text) : Rest(Text) {}

  Expected<std::vector<Statement>> run() {
    while (!lookahead().empty())
      parseStatement();
    if (!Problem.empty())
      return createStringError(Problem);
    return std::move(Statements);
  }

private:
  void fail(const Twine &Message) {
    if (Problem.empty())
      Problem = Message.str();
    Rest = "";
  }

  void failExpecting(const Twine &What) {
    StringRef Found = lookahead().take_front(20).split('\n').first;
    fail("expected " + What +
         (Found.empty() ? Twine(" at the end") : " before '" + Found + "'"));
  }

  /// The input from the next token on.
  StringRef lookahead() {
    for (Rest = Rest.ltrim();; Rest = Rest.ltrim()) {
      if (Rest.consume_front("//"))
        Rest = Rest.split('\n').second;
      else if (Rest.consume_front("/*"))
        Rest = Rest.split("*/").second;
      else
        return Rest;
    }
  }

  bool accept(StringRef Token) {
    lookahead();
    return Rest.consume_front(Token);
  }

  void expect(StringRef Token) {
    if (!accept(Token))
      failExpecting("'" + Token + "'");
  }

  StringRef take(size_t Length) {
    StringRef Taken = Rest.take_front(Length);
    Rest = Rest.substr(Length);
    return Taken;
  }

  bool atName() {
    StringRef Next = lookahead();
    return !Next.empty() && !isDigit(Next[0]) &&
           (continuesName(Next[0]) || Next[0] == '%');
  }

  StringRef parseName() {
    if (!atName())
      failExpecting("a name");
    return take(Rest.find_if_not(continuesName, 1));
  }

  SmallVector<StringRef> parseModifiers() {
    SmallVector<StringRef> Modifiers;
    while (accept("."))
      Modifiers.push_back(take(Rest.find_if_not(
          [](char C) { return continuesName(C) || C == ':'; })));
    return Modifiers;
  }

  Operand parseNumber() {
    Operand Number;
    bool IsSingle = Rest.consume_front_insensitive("0f");
    if (IsSingle || Rest.consume_front_insensitive("0d")) {
      Number.Kind = IsSingle ? Operand::Single : Operand::Double;
      if (Rest.consumeInteger(16, Number.Bits))
        failExpecting("hexadecimal digits");
      return Number;
    }
    size_t Length = Rest.find_if_not(isDigit);
    if (Rest.substr(Length, 1).find_first_of(".eE") == 0) {
      std::string Text = Rest.take_front(128).str();
      char *End = nullptr;
      Number.Kind = Operand::Double;
      Number.Bits = bit_cast<uint64_t>(std::strtod(Text.c_str(), &End));
      if (take(End - Text.c_str()).empty())
        failExpecting("a number");
      return Number;
    }
    StringRef Digits = take(Rest.find_if_not(isAlnum));
    if (Digits.rtrim('U').getAsInteger(0, Number.Bits))
      fail("'" + Digits + "' is not a number");
    return Number;
  }

  static Operand negate(Operand Value) {
    if (Value.Kind == Operand::Integer)
      Value.Bits = -Value.Bits;
    else if (Value.Kind == Operand::Symbol)
      Value.Negated = true;
    else
      Value.Bits ^= 1ULL << (Value.Kind == Operand::Single ? 31 : 63);
    return Value;
  }

  Operand parseUnary(unsigned Depth) {
    Operand Value;
    if (Depth > MaxNesting) {
      fail("an expression is nested too deeply");
    } else if (accept("(")) {
      Value = parseExpression(Depth + 1);
      expect(")");
    } else if (accept("+")) {
      Value = parseUnary(Depth + 1);
    } else if (accept("-")) {
      Value = negate(parseUnary(Depth + 1));
    } else if (accept("~")) {
      Value.Bits = ~integerOf(parseUnary(Depth + 1));
    } else if (accept("!")) {
      Value = parseUnary(Depth + 1);
      if (Value.Kind == Operand::Symbol)
        Value.Negated = true;
      else
        Value.Bits = !integerOf(Value);
    } else if (accept("WARP_SZ")) {
      Value.Bits = 32;
    } else if (atName()) {
      Value.Kind = Operand::Symbol;
      Value.Name = parseName();
      if (Rest.consume_front("."))
        Value.Selector = take(Rest.find_if_not(isAlnum));
    } else if (Rest.take_front().find_first_of(".0123456789") == 0) {
      Value = parseNumber();
    } else {
      failExpecting("an operand");
    }
    return Value;
  }

  int64_t integerOf(const Operand &Value) {
    if (Value.Kind != Operand::Integer)
      fail("only integer constants can be used in this expression");
    return Value.Bits;
  }

  const BinaryOperator *nextOperator() {
    StringRef Next = lookahead();
    for (const BinaryOperator &Operator : BinaryOperators)
      if (Next.starts_with(Operator.Spelling))
        return &Operator;
    return nullptr;
  }

  Operand parseExpression(unsigned Depth, unsigned LeastPrecedence = 0) {
    Operand Left = parseUnary(Depth);
    while (const BinaryOperator *Operator = nextOperator()) {
      // A symbol takes only an offset; the bar after one is no operator.
      bool Offsets = Left.Kind == Operand::Symbol;
      if (Operator->Precedence < LeastPrecedence ||
          (Offsets && Operator->Spelling != "+"))
        break;
      accept(Operator->Spelling);
      int64_t Right = integerOf(
          parseExpression(Depth + 1, Operator->Precedence + !Offsets));
      if (Right == 0 && StringRef("/%").contains(Operator->Spelling))
        fail("division by zero");
      else
        Left.Bits =
            Operator->Apply(Offsets ? Left.Bits : integerOf(Left), Right);
    }
    if (LeastPrecedence > 0 || !accept("?"))
      return Left;
    Operand IfTrue = parseExpression(Depth + 1);
    expect(":");
    Operand IfFalse = parseExpression(Depth + 1);
    return integerOf(Left) ? IfTrue : IfFalse;
  }

  Operand parseListOrScalar() {
    if (!accept("{"))
      return parseExpression(0);
    Operand List;
    List.Kind = Operand::List;
    do
      List.Elements.push_back(parseExpression(0));
    while (accept(","));
    expect("}");
    return List;
  }

  Operand parseOperand() {
    if (!accept("["))
      return parseListOrScalar();
    Operand Address;
    Address.Kind = Operand::Address;
    do
      Address.Elements.push_back(parseListOrScalar());
    while (accept(","));
    expect("]");
    return Address;
  }

  Statement &add(Statement::KindType Kind, StringRef Name = "") {
    Statement &Added = Statements.emplace_back();
    Added.Kind = Kind;
    Added.Name = Name;
    return Added;
  }

  void parseDirective() {
    SmallVector<StringRef> Words = parseModifiers();
    if (Words[0] == "pragma") {
      Rest = Rest.split(';').second;
      return;
    }
    if (Words[0] != "reg")
      return fail("the directive '." + Words[0] + "' is not supported");
    do {
      Statement &Declaration = add(Statement::Declaration, parseName());
      Declaration.Modifiers.assign(Words.begin() + 1, Words.end());
      if (accept("<")) {
        Declaration.Count = integerOf(parseUnary(0));
        expect(">");
      }
    } while (accept(","));
    expect(";");
  }

  void parseLabelOrInstruction() {
    std::optional<Operand> Guard;
    if (accept("@"))
      Guard = parseUnary(0);
    StringRef Name = parseName();
    if (!Guard && accept(":")) {
      add(Statement::Label, Name);
      return;
    }
    Statement &Instruction = add(Statement::Instruction, Name);
    Instruction.Guard = std::move(Guard);
    Instruction.Modifiers = parseModifiers();
    if (accept(";"))
      return;
    do {
      Instruction.Operands.push_back(parseOperand());
      if (Instruction.Operands.size() == 1 && accept("|"))
        Instruction.Predicate = parseUnary(0);
    } while (accept(","));
    expect(";");
  }

  void parseStatement() {
    if (accept("{"))
      add(Statement::OpenScope);
    else if (accept("}"))
      add(Statement::CloseScope);
    else if (Rest.starts_with("."))
      parseDirective();
    else if (!accept(";"))
      parseLabelOrInstruction();
  }

  StringRef Rest;
  std::string Problem;
  std::vector<Statement> Statements;
};

} // namespace

Expected<std::vector<Statement>> parse(StringRef Text) {
  return Parser(Text).run();
}

} // namespace gpucc::ptx
