#include "Forms.h"

#include "Syntax.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

using enum ValueType::KindType;

constexpr ValueType Types[] = {
    {"pred", Predicate, 1},     {"b1", Untyped, 1},
    {"b8", Untyped, 8},         {"b16", Untyped, 16},
    {"b32", Untyped, 32},       {"b64", Untyped, 64},
    {"b128", Untyped, 128},     {"u2", Unsigned, 2},
    {"u4", Unsigned, 4},        {"u8", Unsigned, 8},
    {"u16", Unsigned, 16},      {"u32", Unsigned, 32},
    {"u64", Unsigned, 64},      {"s2", Signed, 2},
    {"s4", Signed, 4},          {"s8", Signed, 8},
    {"s16", Signed, 16},        {"s32", Signed, 32},
    {"s64", Signed, 64},        {"f16", Float, 16},
    {"f16x2", Float, 32, 2},    {"bf16", Float, 16},
    {"bf16x2", Float, 32, 2},   {"tf32", Float, 32},
    {"f32", Float, 32},         {"f64", Float, 64},
    {"e4m3", Float, 8},         {"e4m3x2", Float, 16, 2},
    {"e5m2", Float, 8},         {"e5m2x2", Float, 16, 2},
    {"u16x2", Unsigned, 32, 2}, {"s16x2", Signed, 32, 2}};

constexpr ModifierClass Classes[] = {
    {"BITS", "b16|b32|b64"},
    {"SIGNED", "s16|s32|s64"},
    {"INT", "u16|u32|u64|SIGNED"},
    {"INT32", "u32|s32"},
    {"LONG", "INT32|u64|s64"},
    {"ANYINT", "u8|s8|INT"},
    {"HALF", "f16|f16x2"},
    {"BFLOAT", "bf16|bf16x2"},
    {"FLOAT", "f16|f32|f64"},
    {"DATA", "b8|BITS|ANYINT|f32|f64"},
    {"ROUND", "rn|rz|rm|rp"},
    {"ROUNDINT", "rni|rzi|rmi|rpi"},
    {"ORDER", "eq|ne|lt|le|gt|ge"},
    {"FLOATORDER", "ORDER|equ|neu|ltu|leu|gtu|geu|num|nan"},
    {"BOOLEAN", "and|or|xor"},
    {"SHARED", "shared|shared::cta|shared::cluster"},
    {"SPACE", "global|SHARED|local|const"},
    {"PARAM", "param|param::entry|param::func"},
    {"SCOPE", "cta|cluster|gpu|sys"},
    {"EVICTION", "L1::evict_normal|L1::evict_unchanged|L1::evict_first|"
                 "L1::evict_last|L1::no_allocate"},
    {"PRIORITY",
     "L2::evict_normal|L2::evict_unchanged|L2::evict_first|L2::evict_last"},
    {"PREFETCH", "L2::64B|L2::128B|L2::256B"},
    {"RANK", "1d|2d|3d|4d|5d"},
    {"GEOMETRY", "1d|2d|3d|a1d|a2d"}};

bool offers(StringRef Choices, StringRef Modifier) {
  return any_of(split(Choices, '|'), [&](StringRef Choice) {
    for (const ModifierClass &Class : Classes)
      if (Class.Name == Choice)
        return offers(Class.Choices, Modifier);
    auto [Before, After] = Choice.split('*');
    if (StringRef Rest = Modifier; !After.empty() && Rest.consume_front(Before))
      return Rest.drop_while(isDigit) == After;
    return Choice == Modifier;
  });
}

bool matches(StringRef Pattern, SmallVector<StringRef> Unmatched) {
  for (StringRef Word : split(Pattern, ' ')) {
    if (Word.empty())
      continue;
    auto *NextType = find_if(Unmatched, findType);
    auto *Match = find_if(Unmatched, [&](const StringRef &Modifier) {
      return (&Modifier == NextType || !findType(Modifier)) &&
             offers(Word.trim("[]"), Modifier);
    });
    if (Match != Unmatched.end())
      Unmatched.erase(Match);
    else if (!Word.starts_with("["))
      return false;
  }
  return Unmatched.empty();
}

} // namespace

const ValueType *findType(StringRef Name) {
  for (const ValueType &Type : Types)
    if (Type.Name == Name)
      return &Type;
  return nullptr;
}

ArrayRef<const Family *> families() {
  static const Family *const All[] = {
      &IntegerFamily,    &BitFamily,       &FloatFamily,   &ComparisonFamily,
      &ConversionFamily, &MemoryFamily,    &AsyncFamily,   &ThreadFamily,
      &MatrixFamily,     &TextureFamily,   &VideoFamily,   &ClusterFamily,
      &BulkFamily,       &WarpgroupFamily, &FunctionFamily};
  return All;
}

ArrayRef<ModifierClass> modifierClasses() { return Classes; }

std::string spell(const Statement &Instruction) {
  std::string Text = Instruction.Name.str();
  for (StringRef Modifier : Instruction.Modifiers)
    Text += ("." + Modifier).str();
  return Text;
}

Expected<const Form &> findForm(const Statement &Instruction,
                                unsigned Architecture) {
  for (const Family *Group : families())
    for (const Form &Candidate : Group->Forms) {
      auto [Opcodes, Pattern] = Candidate.Syntax.split(' ');
      if (!is_contained(split(Opcodes, '|'), Instruction.Name) ||
          !matches(Pattern, Instruction.Modifiers))
        continue;
      if (Architecture >= Candidate.Architecture)
        return Candidate;
      return createStringError("the instruction '" + spell(Instruction) +
                               "' needs -arch=sm_" +
                               Twine(Candidate.Architecture) + " or later");
    }
  return createStringError("the instruction '" + spell(Instruction) +
                           "' is unknown or not supported");
}

} // namespace gpucc::ptx
