// Parses the directives that stand outside the bodies of functions.
#include "Parser.h"
#include "gpucc/target_names.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

constexpr std::pair<StringLiteral, Linkage> Linkages[] = {
    {".visible", Linkage::Visible},
    {".extern", Linkage::Imported},
    {".weak", Linkage::Weak},
    {".common", Linkage::Weak}};

/// Directives of a function that only steer the allocation of registers, or
/// promise what gpucc does not rely on.
constexpr StringLiteral Hints[] = {"maxnreg",        "minnctapersm",
                                   "maxnctapersm",   "noreturn",
                                   "abi_preserve",   "abi_preserve_control",
                                   "maxclusterrank", "explicitcluster"};

/// .maxntid may promise more threads than any block has.
constexpr unsigned MaxExtent = 2048;

class ModuleParser {
public:
  explicit ModuleParser(StringRef Text) : In(Text) {}

  Expected<ModuleSyntax> run() {
    parseHeader();
    while (!In.lookahead().empty())
      parseDirective();
    if (Error Failure = In.takeError())
      return std::move(Failure);
    return std::move(Parsed);
  }

private:
  void parseHeader() {
    In.expect(".version");
    if (In.parseUnary(0).Kind != Operand::Double)
      In.fail("expected a version such as 8.0");
    In.expect(".target");
    do
      parseTarget(In.parseName());
    while (In.accept(","));
    if (Parsed.Architecture == 0)
      In.fail("the .target names no architecture");
    if (!In.acceptWord(".address_size") || In.parseInteger() != 64)
      In.fail("only '.address_size 64' is supported");
  }

  void parseTarget(StringRef Name) {
    if (const unsigned Capability = capabilityNamed(Name))
      Parsed.Architecture = Capability;
    else if (Name != "debug" && !Name.starts_with("texmode_"))
      In.fail("'" + Name + "' is not an architecture or a supported option");
  }

  void parseDirective() {
    if (In.acceptWord(".pragma"))
      return skipPragma(In);
    if (In.acceptWord(".file"))
      return parseFile();
    // The debug information is DWARF for another processor.
    if (In.acceptWord(".section"))
      return In.skipPast('}');
    if (In.accept("@@DWARF"))
      return In.skipLine();
    if (In.acceptWord(".alias"))
      return parseAlias();
    Linkage Reach = Linkage::Private;
    for (auto [Word, Meaning] : Linkages)
      if (In.acceptWord(Word))
        Reach = Meaning;
    if (const bool IsKernel = In.acceptWord(".entry");
        IsKernel || In.acceptWord(".func"))
      return parseFunction(Reach, IsKernel);
    if (!atVariable(In))
      return In.failExpecting("a variable or a function");
    for (Variable &Each : parseVariables(In)) {
      Each.Reach = Reach;
      Parsed.Variables.push_back(std::move(Each));
    }
  }

  void parseFile() {
    std::string &Path = Parsed.Files[In.parseInteger()];
    Path = In.parseString();
    // LLVM may name the folder first.
    if (In.lookahead().starts_with("\"")) {
      const StringRef Name = In.parseString();
      Path = Name.starts_with("/") ? Name.str() : (Path + "/" + Name).str();
    }
    while (In.accept(","))
      In.parseInteger();
  }

  void parseAlias() {
    const StringRef Alias = In.parseName();
    In.expect(",");
    Parsed.Aliases.emplace_back(Alias, In.parseName());
    In.expect(";");
  }

  void parseFunction(Linkage Reach, bool IsKernel) {
    FunctionSyntax &Function = Parsed.Functions.emplace_back();
    Function.Reach = Reach;
    Function.IsKernel = IsKernel;
    if (!IsKernel)
      Function.Declared.Results = parseParameters(In);
    Function.Name = In.parseName();
    Function.Declared.Parameters = parseParameters(In);
    while (In.accept("."))
      parseProperty(Function, In.parseName());
    if (In.accept(";"))
      return;
    if (!In.lookahead().starts_with("{"))
      return In.failExpecting("'{' or ';'");
    unsigned Depth = 0;
    do {
      if (In.lookahead().empty())
        return In.failExpecting("'}'");
      Depth += In.lookahead().starts_with("{");
      Depth -= In.lookahead().starts_with("}");
      parseStatement(In, Function.Body);
    } while (Depth > 0);
  }

  void parseProperty(FunctionSyntax &Function, StringRef Name) {
    if (Name == "pragma")
      return skipPragma(In);
    if (Name == "maxntid")
      Function.Bounds.MaxThreads = parseShape();
    else if (Name == "reqntid")
      Function.Bounds.Threads = parseShape();
    else if (Name == "reqnctapercluster")
      Function.Bounds.Cluster = parseShape();
    else if (!is_contained(Hints, Name))
      In.fail("the directive '." + Name + "' is not supported");
    else if (all_of(In.lookahead().take_front(), isDigit))
      In.parseInteger();
  }

  Extents parseShape() {
    Extents Shape = {1, 1, 1};
    unsigned Axis = 0;
    do {
      const uint64_t Extent = In.parseInteger();
      if (Extent == 0 || Extent > MaxExtent)
        In.fail("the extent " + Twine(Extent) + " is out of range");
      Shape[Axis++] = Extent;
    } while (Axis < Shape.size() && In.accept(","));
    return Shape;
  }

  Scanner In;
  ModuleSyntax Parsed;
};

} // namespace

Expected<ModuleSyntax> parseModule(StringRef Text) {
  return ModuleParser(Text).run();
}

} // namespace gpucc::ptx
