#include "frontend/Repairs.h"

using namespace clang;

namespace gpucc {
namespace {

bool isAllZero(const TokenEditor &Tokens, size_t Begin, size_t End) {
  for (size_t Index = Begin; Index < End; ++Index)
    if (!Tokens[Index].isOneOf(tok::l_brace, tok::r_brace, tok::comma) &&
        (Tokens.literal(Index).empty() ||
         Tokens.literal(Index).find_first_not_of("0.f") != StringRef::npos))
      return false;
  return true;
}

/// The initializer moves into that of a further declarator, so that the
/// declaration stays one statement:
///
///   T a[n], *unused = ({ T first[] = {...}; clear(a); fill(a, first); null; })
void initializeVariableArray(TokenEditor &Tokens, size_t Inside) {
  size_t Name = Inside;
  while (Name > 0 && !(Tokens[Name].is(tok::identifier) &&
                       Tokens[Name + 1].is(tok::l_square)))
    --Name;
  size_t Equal = Name + 1;
  while (Tokens[Equal].is(tok::l_square))
    Equal = Tokens.skipGroup(Equal);
  size_t Begin = Equal + Tokens[Equal].is(tok::equal), End = Begin;
  while (!Tokens.endsGroup(End) && !Tokens[End].isOneOf(tok::comma, tok::semi))
    End = Tokens.skipGroup(End);

  std::string Array = Tokens.word(Name).str();
  std::string Extent = Array + ", sizeof " + Array;
  std::string Element = Array;
  for (size_t Index = Name + 1; Index < Equal; Index = Tokens.skipGroup(Index))
    Element += "[0]";
  Tokens.replace(Equal, Begin,
                 ", *__gpucc_initialized_" + Array +
                     " __attribute__((unused)) = ({ ::__gpucc_clear_array(&" +
                     Element + ", sizeof " + Array + ");");
  if (isAllZero(Tokens, Begin, End)) {
    Tokens.replace(Begin, End, "nullptr; })");
    return;
  }
  Tokens.insertBefore(Begin, "__typeof__(" + Array + "[0]) __first[] =");
  Tokens.insertAfter(End - 1, "; ::__gpucc_fill_array(" + Extent +
                                  ", __first); nullptr; })");
}

void wrap(TokenEditor &Tokens, size_t First, size_t Last, StringRef Function) {
  Tokens.insertBefore(First, Function.str() + "(");
  Tokens.insertAfter(Last, ")");
}

/// Goes through an integer that is as wide as the pointer.
void widenPointerCast(TokenEditor &Tokens, size_t First, size_t Last) {
  if (Tokens[First].is(tok::l_paren)) {
    Tokens.insertAfter(Tokens.skipGroup(First) - 1, "(unsigned long)");
    return;
  }
  if (Tokens[First].is(tok::kw_reinterpret_cast))
    Tokens.replace(First, First + 1, "static_cast");
  size_t Open = First;
  while (Open < Last && Tokens.skipGroup(Open) != Last + 1)
    Open = Tokens.skipGroup(Open);
  wrap(Tokens, Open + 1, Last - 1, "(unsigned long)");
}

void markMemberTemplate(TokenEditor &Tokens, size_t Index) {
  while (!Tokens.endsGroup(Index) && Tokens[Index].isNot(tok::semi)) {
    if (Tokens[Index].isNot(tok::identifier) ||
        Tokens[Index + 1].isNot(tok::less)) {
      Index = Tokens.skipGroup(Index);
      continue;
    }
    size_t After = Tokens.skipAngles(Index + 1);
    if (Tokens[After].is(tok::l_paren) &&
        Tokens[Index - 1].isOneOf(tok::coloncolon, tok::period, tok::arrow))
      return Tokens.insertBefore(Index, "template");
    Index = After;
  }
}

} // namespace

void applyRepair(TokenEditor &Tokens, const Repair &Needed) {
  std::optional<size_t> First = Tokens.find(Needed.Range.getBegin());
  std::optional<size_t> Last = Tokens.find(Needed.Range.getEnd());
  if (!First || !Last)
    return;
  switch (Needed.Kind) {
  case Repair::InitializedVariableArray:
    return initializeVariableArray(Tokens, *First);
  case Repair::VoidPointerOperand:
    return wrap(Tokens, *First, *Last, "::__gpucc_bytes");
  case Repair::OrderedOperand:
    return wrap(Tokens, *First, *Last, "(unsigned long)");
  case Repair::NarrowingPointerCast:
    return widenPointerCast(Tokens, *First, *Last);
  case Repair::RepeatedTemplateArguments:
    if (Tokens[*First - 2].is(tok::coloncolon))
      Tokens.remove(*First, *Last + 1);
    return;
  case Repair::UnmarkedMemberTemplate:
    return markMemberTemplate(Tokens, *First);
  case Repair::FaultyTemplate:
    // The parser skips the body itself.
    return;
  }
}

} // namespace gpucc
