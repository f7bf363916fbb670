// Parses declarations of registers, parameters and variables, and turns their
// initialisers into bytes.
#include "Forms.h"
#include "Parser.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

constexpr uint64_t MaxBytes = 1536 << 20, MaxInitializedBytes = 256 << 20,
                   MaxAlignment = 1 << 20, MaxDimensions = 16, AddressBytes = 8;

constexpr std::pair<StringLiteral, Space> Spaces[] = {
    {".reg", Space::Register},   {".param", Space::Parameter},
    {".local", Space::Local},    {".shared", Space::Shared},
    {".const", Space::Constant}, {".global", Space::Global}};

std::optional<Space> acceptSpace(Scanner &In) {
  for (auto [Word, Where] : Spaces)
    if (In.acceptWord(Word))
      return Where;
  return std::nullopt;
}

/// All that stands before the name.
Variable parseKind(Scanner &In) {
  Variable Kind;
  if (std::optional<Space> Where = acceptSpace(In))
    Kind.Where = *Where;
  else
    In.failExpecting("a state space");
  unsigned Types = 0;
  // What follows .ptr describes the memory that a parameter points to.
  for (bool OfPointee = false; In.accept(".");) {
    const StringRef Word = In.parseName();
    if (Word == "align") {
      const uint64_t Alignment = In.parseInteger();
      if (!isPowerOf2_64(Alignment) || Alignment > MaxAlignment)
        In.fail("an alignment must be a power of two, up to " +
                Twine(MaxAlignment));
      else if (!OfPointee)
        Kind.Alignment = Alignment;
    } else if (Word == "attribute") {
      In.expect("(");
      In.expect(".managed");
      In.expect(")");
      Kind.IsManaged = true;
    } else if (Word == "v2" || Word == "v4") {
      Kind.Components = Word[1] - '0';
    } else if (const ValueType *Type = findType(Word)) {
      Kind.Type = Type;
      ++Types;
    } else if (Word == "ptr" || OfPointee) {
      OfPointee = true;
    } else {
      In.fail("'." + Word + "' is not supported in a declaration");
    }
  }
  if (Types != 1)
    In.fail("a declaration needs exactly one type");
  else if (Kind.Where != Space::Register && Kind.Type->Bits < 8)
    In.fail("only a register can have the type '." + Kind.Type->Name + "'");
  if (In.hasFailed())
    Kind.Type = findType("b8");
  return Kind;
}

class InitializerParser {
public:
  /// Extents has the number of components last, for a vector.
  InitializerParser(Scanner &In, Variable &Declared, ArrayRef<uint64_t> Extents)
      : In(In), Declared(Declared), Extents(Extents),
        ElementBytes(Declared.Type->Bits / 8) {}

  /// Returns how many members the outermost list has.
  uint64_t run() {
    const uint64_t Members = parseLevel(0, 0);
    if (NextAddressByte != 0)
      failOnPartOfAddress();
    return Members;
  }

private:
  uint64_t parseLevel(size_t Level, uint64_t Offset) {
    if (Offset > MaxInitializedBytes) {
      In.fail("an initialiser may have up to " + Twine(MaxInitializedBytes) +
              " bytes");
      return 0;
    }
    if (Level == Extents.size()) {
      parseElement(Offset);
      return 1;
    }
    uint64_t Stride = ElementBytes, Members = 0;
    for (uint64_t Extent : Extents.drop_front(Level + 1))
      Stride *= Extent;
    In.expect("{");
    if (In.accept("}"))
      return 0;
    do {
      if (Members == Extents[Level] && Members != 0)
        In.fail("'" + Declared.Name + "' has too many initial values");
      parseLevel(Level + 1, Offset + Stride * Members++);
    } while (In.accept(","));
    In.expect("}");
    return Members;
  }

  /// The address of a variable is the same in its space and as a generic one.
  Operand parseValue() {
    if (!In.acceptWord("generic"))
      return In.parseExpression(0);
    In.expect("(");
    Operand Address = {.Kind = Operand::Symbol, .Name = In.parseName()};
    In.expect(")");
    if (In.lookahead().find_first_of("+-") == 0)
      Address.Bits = In.integerOf(In.parseExpression(0));
    return Address;
  }

  void parseElement(uint64_t Offset) {
    const Operand Value = parseValue();
    if (Value.Kind == Operand::Integer && In.accept("("))
      return parseMasked(Offset, Value.Bits);
    if (Value.Kind != Operand::Symbol)
      return store(Offset, bitsOf(Value));
    if (ElementBytes != AddressBytes)
      In.fail("the address of '" + Value.Name + "' needs 64 bits");
    Declared.Addresses.push_back({Offset, Value.Name, Value.Bits});
  }

  /// LLVM spells out an address in a packed structure byte by byte.
  void parseMasked(uint64_t Offset, uint64_t Mask) {
    const Operand Value = parseValue();
    In.expect(")");
    const unsigned Byte = countr_zero(Mask) / 8;
    if (Mask == 0 || Mask != uint64_t{0xff} << 8 * Byte)
      return In.fail("a mask must select one byte");
    if (Value.Kind != Operand::Symbol)
      return store(Offset, (In.integerOf(Value) & Mask) >> 8 * Byte);
    if (ElementBytes != 1 || Byte != NextAddressByte)
      return failOnPartOfAddress();
    const Variable::Address Whole = {Offset - Byte, Value.Name, Value.Bits};
    if (Byte == 0)
      Declared.Addresses.push_back(Whole);
    else if (Declared.Addresses.back() != Whole)
      failOnPartOfAddress();
    NextAddressByte = (Byte + 1) % AddressBytes;
  }

  void failOnPartOfAddress() {
    In.fail("an initialiser with only a part of an address is not supported");
  }

  uint64_t bitsOf(const Operand &Literal) {
    if (Literal.Kind == Operand::Integer && Declared.Type->isFloat() &&
        ElementBytes >= 4 && Declared.Type->Elements == 1)
      return bitsOfReal(static_cast<double>(int64_t(Literal.Bits)));
    if (Literal.Kind == Operand::Integer ||
        ElementBytes == (Literal.Kind == Operand::Single ? 4 : 8))
      return Literal.Bits;
    if (ElementBytes != 4 && ElementBytes != 8)
      In.fail("'" + Declared.Name + "' cannot hold a floating-point constant");
    return bitsOfReal(Literal.Kind == Operand::Double
                          ? bit_cast<double>(Literal.Bits)
                          : bit_cast<float>(uint32_t(Literal.Bits)));
  }

  uint64_t bitsOfReal(double Number) const {
    return ElementBytes == 4 ? bit_cast<uint32_t>(static_cast<float>(Number))
                             : bit_cast<uint64_t>(Number);
  }

  void store(uint64_t Offset, uint64_t Bits) {
    Declared.InitialBytes.resize(Offset);
    for (unsigned Byte = 0; Byte < ElementBytes; ++Byte, Bits >>= 8)
      Declared.InitialBytes += static_cast<char>(Bits);
  }

  Scanner &In;
  Variable &Declared;
  ArrayRef<uint64_t> Extents;
  unsigned ElementBytes, NextAddressByte = 0;
};

/// Sets the size, for which an extent of zero counts as one.
void measure(Scanner &In, Variable &Declared, ArrayRef<uint64_t> Extents) {
  Declared.Bytes = Declared.Type->Bits / 8;
  for (uint64_t Extent : Extents)
    Declared.Bytes =
        SaturatingMultiply(Declared.Bytes, std::max<uint64_t>(Extent, 1));
  if (Declared.Bytes > MaxBytes)
    In.fail("'" + Declared.Name + "' has more than " + Twine(MaxBytes) +
            " bytes");
}

/// The name and all that follows it.
Variable parseDeclarator(Scanner &In, Variable Declared) {
  Declared.Name = In.parseName();
  if (In.accept("<")) {
    Declared.Count = In.parseInteger();
    In.expect(">");
    if (Declared.Where != Space::Register)
      In.fail("only registers can be declared as NAME<COUNT>");
  }
  SmallVector<uint64_t> Extents;
  while (In.accept("[")) {
    Extents.push_back(In.lookahead().starts_with("]")
                          ? 0
                          : In.integerOf(In.parseExpression(0)));
    In.expect("]");
    if (Declared.Where == Space::Register || Extents.size() > MaxDimensions ||
        (Extents.size() > 1 && Extents.back() == 0))
      In.fail("'" + Declared.Name + "' cannot have these dimensions");
  }
  Declared.IsArray = !Extents.empty();
  if (Declared.Components > 1)
    Extents.push_back(Declared.Components);
  Declared.Alignment = std::max<uint64_t>(
      {Declared.Alignment, Declared.Type->Bits / 8 * Declared.Components, 1});
  measure(In, Declared, Extents);
  if (In.accept("=")) {
    if (Declared.Where != Space::Global && Declared.Where != Space::Constant)
      In.fail("only .global and .const variables can have an initial value");
    const uint64_t Members = InitializerParser(In, Declared, Extents).run();
    if (Declared.IsArray && Extents[0] == 0)
      Extents[0] = Members;
    measure(In, Declared, Extents);
  }
  if (Declared.IsArray && Extents[0] == 0)
    Declared.Bytes = 0;
  return Declared;
}

} // namespace

bool atVariable(Scanner &In) {
  Scanner Ahead(In.lookahead());
  return acceptSpace(Ahead).has_value();
}

std::vector<Variable> parseVariables(Scanner &In) {
  const Variable Kind = parseKind(In);
  std::vector<Variable> Declared;
  do
    Declared.push_back(parseDeclarator(In, Kind));
  while (In.accept(","));
  In.expect(";");
  return Declared;
}

std::vector<Variable> parseParameters(Scanner &In) {
  std::vector<Variable> Parameters;
  if (!In.accept("(") || In.accept(")"))
    return Parameters;
  do {
    const Variable &Last =
        Parameters.emplace_back(parseDeclarator(In, parseKind(In)));
    if (Last.Where != Space::Parameter &&
        (Last.Where != Space::Register || Last.Components > 1 || Last.Count))
      In.fail("'" + Last.Name + "' must be a .param or one scalar register");
    else if (Last.IsArray && Last.Bytes == 0)
      In.fail("a parameter of unknown size is not supported");
  } while (In.accept(","));
  In.expect(")");
  return Parameters;
}

} // namespace gpucc::ptx
