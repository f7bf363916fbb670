#include "frontend/UnusedDeclarations.h"

#include "ast/Qualifiers.h"
#include "frontend/Outline.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gpucc {
namespace {

/// What the language or the translator looks up although no token names it.
constexpr StringRef ImplicitNames[] = {
    // clang-format off
    "__cudaPushCallConfiguration", "__gpucc_launch",
    // A body that is read again gets its repairs later.
    "__gpucc_address_operand", "__gpucc_clear_array", "__gpucc_fill_array",
    "__gpucc_unknown", "__gpucc_void_operand",
    "begin", "end", "get", "tuple_size", "tuple_element", "type", "value",
    "data", "size", "initializer_list", "type_info", "source_location",
    "align_val_t", "bad_alloc", "destroying_delete_t", "nothrow_t",
    "partial_ordering", "strong_ordering", "weak_ordering",
    "address", "await_ready", "await_resume", "await_suspend",
    "await_transform", "coroutine_handle", "coroutine_traits", "final_suspend",
    "from_address", "get_return_object",
    "get_return_object_on_allocation_failure", "initial_suspend",
    "promise_type", "return_value", "return_void", "unhandled_exception",
    "yield_value"
    // clang-format on
};

/// Attributes that give a declaration an effect even if nothing names it. Only
/// the host pass may name a kernel, and the device pass must still have it.
constexpr StringRef PinningWords[] = {
    "alias",      "__alias__",      "constructor",    "__constructor__",
    "destructor", "__destructor__", "ifunc",          "__ifunc__",
    "used",       "__used__",       qualifier::Global};

/// That defines every member of a class, for other files to use.
bool instantiatesClassExplicitly(const TokenEditor &Tokens) {
  for (size_t Index = 0; Index < Tokens.size(); ++Index)
    if (Tokens[Index].is(tok::kw_template) &&
        Tokens[Index + 1].isOneOf(tok::kw_class, tok::kw_struct, tok::kw_union,
                                  tok::kw___attribute) &&
        Tokens[Index - 1].isNot(tok::kw_extern))
      return true;
  return false;
}

class UseFinder {
public:
  UseFinder(const TokenEditor &Tokens, Preprocessor &PP, StringRef ToolkitRoot)
      : Tokens(Tokens), Sources(PP.getSourceManager()),
        ToolkitRoot(ToolkitRoot),
        KeepsAllMembers(instantiatesClassExplicitly(Tokens)) {
    for (StringRef Name : ImplicitNames)
      Used.insert(PP.getIdentifierInfo(Name));
    for (StringRef Word : PinningWords)
      Pinning.insert(PP.getIdentifierInfo(Word));
  }

  /// In the order of the file.
  std::vector<Outline> findUnused() {
    readScope(0, Tokens.size() - 1, /*InClass=*/false);
    while (!Woken.empty())
      consider(Woken.pop_back_val());
    std::vector<Outline> Unused;
    for (const auto &[Name, Declarations] : Waiting)
      llvm::append_range(Unused, Declarations);
    llvm::sort(Unused, [](const Outline &A, const Outline &B) {
      return A.Begin < B.Begin;
    });
    return Unused;
  }

private:
  void readScope(size_t Index, size_t End, bool InClass) {
    while (Index < End) {
      Outline Next = outlineDeclaration(Tokens, Index, InClass);
      if ((Next.Name || Next.Owner || Next.ClassBody) && !mayGo(Next, InClass))
        Next = {Next.Begin, Next.End};
      consider(Next);
      Index = Next.End;
    }
  }

  /// An ordinary definition can instantiate a static member whose initializer
  /// runs, which is how some libraries register their classes. The toolkit and
  /// the C++ library do not.
  bool mayRegister(const Outline &Declaration) const {
    if (!Declaration.ClassBody &&
        Tokens[Declaration.End - 1].isNot(tok::r_brace))
      return false;
    const StringRef File = Sources.getFilename(
        Sources.getExpansionLoc(Tokens[Declaration.Begin].getLocation()));
    return !File.starts_with(ToolkitRoot) && !File.contains("/include/c++/");
  }

  bool mayGo(const Outline &Declaration, bool InClass) const {
    if (!Sources.isInSystemHeader(Tokens[Declaration.Begin].getLocation()) ||
        (!InClass && !Declaration.IsTemplate && mayRegister(Declaration)))
      return false;
    for (size_t Index = Declaration.Begin; Index < Declaration.End; ++Index) {
      const Token &Each = Tokens[Index];
      if (Each.is(tok::kw___attribute) || Each.is(tok::l_square)
              ? isPinning(Index, Declaration)
              : Each.isAnnotation() && Each.isNot(tok::annot_pragma_loop_hint))
        return false;
    }
    return true;
  }

  bool isPinning(size_t Attribute, const Outline &Declaration) const {
    const size_t End = Tokens.skipGroup(Attribute + 1);
    for (size_t Index = Attribute; Index < End; ++Index)
      if (Tokens[Index].is(tok::identifier) &&
          Pinning.contains(Tokens[Index].getIdentifierInfo()))
        // The device pass has only those instances that it names.
        return Tokens.word(Index) != qualifier::Global ||
               Tokens[Declaration.Begin].isNot(tok::kw_template) ||
               Tokens[Declaration.Begin + 2].is(tok::greater);
    return false;
  }

  void consider(const Outline &Declaration) {
    for (const IdentifierInfo *Name : {Declaration.Owner, Declaration.Name})
      if (Name && !Used.contains(Name))
        return Waiting[Name].push_back(Declaration);
    if (!Declaration.ClassBody || KeepsAllMembers)
      return useNames(Declaration.Begin, Declaration.End);
    useNames(Declaration.Begin, Declaration.ClassBody);
    readScope(Declaration.ClassBody + 1, Declaration.End - 2, /*InClass=*/true);
  }

  void useNames(size_t Begin, size_t End) {
    for (size_t Index = Begin; Index < End; ++Index) {
      if (Tokens[Index].isNot(tok::identifier) ||
          !Used.insert(Tokens[Index].getIdentifierInfo()).second)
        continue;
      if (auto Found = Waiting.find(Tokens[Index].getIdentifierInfo());
          Found != Waiting.end()) {
        llvm::append_range(Woken, Found->second);
        Waiting.erase(Found);
      }
    }
  }

  const TokenEditor &Tokens;
  const SourceManager &Sources;
  StringRef ToolkitRoot;
  const bool KeepsAllMembers;
  llvm::DenseSet<const IdentifierInfo *> Used, Pinning;
  /// By the name that each lacks.
  llvm::DenseMap<const IdentifierInfo *, std::vector<Outline>> Waiting;
  SmallVector<Outline> Woken;
};

} // namespace

std::vector<Token> withoutUnusedDeclarations(const TokenEditor &Tokens,
                                             Preprocessor &PP,
                                             StringRef ToolkitRoot) {
  std::vector<Token> Result;
  size_t Copied = 0;
  for (const Outline &Unused :
       UseFinder(Tokens, PP, ToolkitRoot).findUnused()) {
    llvm::append_range(Result,
                       Tokens.given().slice(Copied, Unused.Begin - Copied));
    Copied = Unused.End;
  }
  llvm::append_range(Result, Tokens.given().drop_front(Copied));
  return Result;
}

} // namespace gpucc
