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
  const size_t Begin = Equal + Tokens[Equal].is(tok::equal),
               End = Tokens.skipTo(Begin, {tok::comma, tok::semi});

  std::string Array = Tokens.word(Name).str();
  std::string Element = Array;
  for (size_t Index = Name + 1; Index < Equal; Index = Tokens.skipGroup(Index))
    Element += "[0]";
  Tokens.replace(Equal, Begin,
                 ", *__gpucc_initialized_" + Array +
                     " __attribute__((unused)) = ({ ::__gpucc_clear_array(&" +
                     Element + ", sizeof " + Array + ");");
  // Rows of a variable length cannot be the elements of a constant array.
  bool HasRows = Tokens.skipGroup(Name + 1) != Equal;
  if (End == Begin + 2 || (HasRows && isAllZero(Tokens, Begin, End))) {
    Tokens.replace(Begin, End, "nullptr; })");
    return;
  }
  Tokens.insertBefore(Begin, "__typeof__(" + Array + "[0]) __first[] =");
  Tokens.insertAfter(End - 1, "; ::__gpucc_fill_array(" + Array + ", sizeof " +
                                  Array + ", __first); nullptr; })");
}

/// See gpucc/dialect.h.
void tagOperand(TokenEditor &Tokens, size_t First, size_t Last, StringRef Tag) {
  Tokens.insertBefore(First, "(::" + Tag.str() + "(),");
  Tokens.insertAfter(Last, ")");
}

/// Takes `(T)x`, `reinterpret_cast<T>(x)` or `T(x)`.
void tagCastOperand(TokenEditor &Tokens, size_t First, size_t Last) {
  size_t TypeBegin = First + 1, Operand = Tokens.skipGroup(First);
  size_t TypeEnd = Operand - 1;
  if (Tokens[First].isNot(tok::l_paren)) {
    size_t Open = First;
    while (Open < Last && Tokens.skipGroup(Open) != Last + 1)
      Open = Tokens.skipGroup(Open);
    bool IsNamed = Tokens[First].is(tok::kw_reinterpret_cast);
    TypeBegin = IsNamed ? First + 2 : First;
    TypeEnd = Open;
    Operand = Open + 1;
    --Last;
  }
  Tokens.insertBefore(Operand, "(::__gpucc_address_operand<");
  Tokens.copy(TypeBegin, TypeEnd, Operand);
  // A named cast's bracket, which may be half of a >>, is among the copies.
  Tokens.insertBefore(
      Operand, Tokens[First].is(tok::kw_reinterpret_cast) ? "()," : "> (),");
  Tokens.insertAfter(Last, ")");
}

/// The definition moves into the namespaces that qualify its name.
void reopenNamespaces(TokenEditor &Tokens, size_t Name) {
  std::string Opening, Closing;
  size_t Qualifier = Name;
  for (; Tokens[Qualifier - 1].is(tok::coloncolon) &&
         Tokens[Qualifier - 2].is(tok::identifier);
       Qualifier -= 2) {
    Opening.insert(0, "namespace " + Tokens.word(Qualifier - 2).str() + " {");
    Closing += '}';
  }
  size_t Begin = Qualifier;
  while (Begin > 0 && !Tokens[Begin - 1].isOneOf(tok::semi, tok::r_brace))
    --Begin;
  const size_t Body = Tokens.skipTo(Name, {tok::l_brace, tok::semi});
  if (Tokens[Begin].isNot(tok::kw_template) ||
      Tokens[Begin + 2].is(tok::greater) || Tokens[Body].isNot(tok::l_brace))
    return;
  Tokens.insertBefore(Begin, Opening);
  Tokens.remove(Qualifier, Name);
  Tokens.insertAfter(Tokens.skipGroup(Body) - 1, Closing);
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

void replaceUnknownObjectsAfter(TokenEditor &Tokens, size_t Index) {
  while (
      Tokens[Index].isOneOf(tok::identifier, tok::coloncolon, tok::kw_template))
    ++Index;
  size_t End = Index;
  if (Tokens[Index].is(tok::less))
    End = Tokens.skipAngles(Index);
  else if (Tokens[Index].isOneOf(tok::l_square, tok::equal))
    End = Tokens.skipTo(Index, {tok::semi, tok::comma});
  for (; Index < End; ++Index)
    replaceUnknownObject(Tokens, Index);
}

struct PlacedRepair {
  Repair::Construct Kind;
  size_t First, Last;
};

void apply(TokenEditor &Tokens, const PlacedRepair &Needed) {
  auto [Kind, First, Last] = Needed;
  switch (Kind) {
  case Repair::InitializedVariableArray:
    return initializeVariableArray(Tokens, First);
  case Repair::VoidPointerOperand:
    return tagOperand(Tokens, First, Last, "__gpucc_void_operand");
  case Repair::OrderedOperand:
    // The zero must stay a literal, which some classes compare with.
    if (Tokens[First].isNot(tok::numeric_constant) || First != Last)
      tagOperand(Tokens, First, Last, "__gpucc_address_operand<unsigned long>");
    return;
  case Repair::NarrowingPointerCast:
    return tagCastOperand(Tokens, First, Last);
  case Repair::RepeatedTemplateArguments:
    if (Tokens[First - 2].is(tok::coloncolon))
      Tokens.remove(First, Last + 1);
    return;
  case Repair::NewNamespaceMember:
    return reopenNamespaces(Tokens, First);
  case Repair::UnmarkedMemberTemplate:
    return markMemberTemplate(Tokens, First);
  case Repair::UnmarkedType:
    return Tokens.insertBefore(First, "typename");
  case Repair::UnknownObject:
    return replaceUnknownObject(Tokens, First);
  case Repair::UnknownObjectsAfterName:
    return replaceUnknownObjectsAfter(Tokens, First);
  case Repair::HostOperator:
    return;
  }
}

} // namespace

void replaceUnknownObject(TokenEditor &Tokens, size_t Name) {
  const bool IsDereferenced = Tokens[Name - 2].is(tok::l_paren) &&
                              Tokens[Name - 1].is(tok::star) &&
                              Tokens[Name + 1].is(tok::r_paren) &&
                              Tokens[Name - 3].isNot(tok::identifier);
  size_t Access = Name + 1 + IsDereferenced;
  while (Tokens[Access].is(tok::l_square))
    Access = Tokens.skipGroup(Access);
  if (!Tokens[Name].isOneOf(tok::identifier, tok::kw_this) ||
      !Tokens[Access].isOneOf(tok::period, tok::arrow) ||
      Tokens[Name - 1].isOneOf(tok::period, tok::arrow, tok::coloncolon) ||
      Tokens.isRemoved(Access))
    return;
  Tokens.insertBefore(IsDereferenced ? Name - 2 : Name,
                      Tokens[Access].is(tok::arrow)
                          ? "::__gpucc_unknown<decltype(*"
                          : "::__gpucc_unknown<decltype(");
  Tokens.replace(Access, Access + 1, ")>::__object.");
}

void applyRepairs(TokenEditor &Tokens, ArrayRef<Repair> Repairs) {
  std::vector<PlacedRepair> Placed;
  for (const Repair &Needed : Repairs) {
    std::optional<size_t> First = Tokens.find(Needed.Range.getBegin());
    std::optional<size_t> Last = Tokens.find(Needed.Range.getEnd());
    if (First && Last)
      Placed.push_back({Needed.Kind, *First, *Last});
  }
  // Of two that start at one token, the outer must open first.
  llvm::sort(Placed, [](const PlacedRepair &A, const PlacedRepair &B) {
    return std::pair(A.First, B.Last) < std::pair(B.First, A.Last);
  });
  for (const PlacedRepair &Needed : Placed)
    apply(Tokens, Needed);
}

} // namespace gpucc
