#include "Scanner.h"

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

const BinaryOperator *operatorAt(StringRef Next) {
  for (const BinaryOperator &Operator : BinaryOperators)
    if (Next.starts_with(Operator.Spelling))
      return &Operator;
  return nullptr;
}

Operand negate(Operand Value) {
  if (Value.Kind == Operand::Integer)
    Value.Bits = -Value.Bits;
  else if (Value.Kind == Operand::Symbol)
    Value.Negated = true;
  else
    Value.Bits ^= 1ULL << (Value.Kind == Operand::Single ? 31 : 63);
  return Value;
}

} // namespace

char TextError::ID;

std::string printable(StringRef Text) {
  std::string Shown;
  for (char C : Text)
    Shown += isPrint(C) ? C : isSpace(C) ? ' ' : '?';
  return Shown;
}

void Scanner::fail(const Twine &Message) {
  if (Problem.empty()) {
    Problem = Message.str();
    ProblemAt = Rest.data();
  }
  Rest = Rest.take_back(0);
}

void Scanner::failExpecting(const Twine &What) {
  const std::string Found =
      printable(lookahead().take_front(20).split('\n').first.rtrim());
  fail("expected " + What +
       (Found.empty() ? Twine(" at the end") : " before '" + Found + "'"));
}

Error Scanner::takeError() const {
  return hasFailed() ? make_error<TextError>(ProblemAt, Problem)
                     : Error::success();
}

StringRef Scanner::lookahead() {
  for (Rest = Rest.ltrim();; Rest = Rest.ltrim()) {
    if (Rest.consume_front("//"))
      take(Rest.find('\n'));
    else if (Rest.consume_front("/*"))
      take(std::min(Rest.find("*/"), Rest.size()) + 2);
    else
      return Rest;
  }
}

bool Scanner::acceptWord(StringRef Word) {
  return lookahead().starts_with(Word) &&
         none_of(Rest.substr(Word.size(), 1), continuesName) && accept(Word);
}

void Scanner::skipPast(char Last) {
  take(Rest.find(Last));
  expect(StringRef(&Last, 1));
}

StringRef Scanner::parseString() {
  expect("\"");
  size_t Length = 0;
  while (Length < Rest.size() && Rest[Length] != '"' && Rest[Length] != '\n')
    Length += Rest[Length] == '\\' ? 2 : 1;
  const StringRef Text = take(Length);
  if (!Rest.consume_front("\""))
    fail("a string does not end");
  return Text;
}

bool Scanner::accept(StringRef Token) {
  lookahead();
  return Rest.consume_front(Token);
}

void Scanner::expect(StringRef Token) {
  if (!accept(Token))
    failExpecting("'" + Token + "'");
}

StringRef Scanner::take(size_t Length) {
  StringRef Taken = Rest.take_front(Length);
  Rest = Rest.substr(Length);
  return Taken;
}

bool Scanner::atName() {
  StringRef Next = lookahead();
  return !Next.empty() && !isDigit(Next[0]) &&
         (continuesName(Next[0]) || Next[0] == '%');
}

StringRef Scanner::parseName() {
  if (atName())
    return take(Rest.find_if_not(continuesName, 1));
  failExpecting("a name");
  return "";
}

SmallVector<StringRef> Scanner::parseModifiers() {
  SmallVector<StringRef> Modifiers;
  while (accept("."))
    Modifiers.push_back(take(
        Rest.find_if_not([](char C) { return continuesName(C) || C == ':'; })));
  return Modifiers;
}

Operand Scanner::parseNumber() {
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

Operand Scanner::parseUnary(unsigned Depth) {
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
  } else if (acceptWord("WARP_SZ")) {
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

int64_t Scanner::integerOf(const Operand &Value) {
  if (Value.Kind != Operand::Integer)
    fail("only integer constants can be used in this expression");
  return Value.Bits;
}

Operand Scanner::parseExpression(unsigned Depth, unsigned LeastPrecedence) {
  Operand Left = parseUnary(Depth);
  while (const BinaryOperator *Operator = operatorAt(lookahead())) {
    // A symbol takes only an offset; the bar after one is no operator.
    bool Offsets = Left.Kind == Operand::Symbol;
    if (Operator->Precedence < LeastPrecedence ||
        (Offsets && Operator->Spelling != "+"))
      break;
    accept(Operator->Spelling);
    int64_t Right =
        integerOf(parseExpression(Depth + 1, Operator->Precedence + !Offsets));
    if (Right == 0 && StringRef("/%").contains(Operator->Spelling))
      fail("division by zero");
    else
      Left.Bits = Operator->Apply(Offsets ? Left.Bits : integerOf(Left), Right);
  }
  if (LeastPrecedence > 0 || !accept("?"))
    return Left;
  Operand IfTrue = parseExpression(Depth + 1);
  expect(":");
  Operand IfFalse = parseExpression(Depth + 1);
  return integerOf(Left) ? IfTrue : IfFalse;
}

} // namespace gpucc::ptx
