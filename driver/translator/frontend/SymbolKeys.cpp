#include "frontend/SymbolKeys.h"

#include "ast/Declarations.h"
#include "ast/Qualifiers.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace gpucc {
namespace {

/// Where a token is used and where it is spelled, which differ in a macro.
uint64_t placeOf(SourceLocation At, const SourceManager &Sources) {
  SmallString<128> Place;
  for (SourceLocation InFile :
       {Sources.getFileLoc(At), Sources.getSpellingLoc(At)})
    llvm::raw_svector_ostream(Place)
        << llvm::sys::path::filename(Sources.getFilename(InFile)) << ':'
        << Sources.getFileOffset(InFile) << ' ';
  return llvm::xxh3_64bits(Place);
}

const CXXRecordDecl *asClosure(const Decl *D) {
  const auto *Class = dyn_cast<CXXRecordDecl>(D);
  return Class && Class->isLambda() ? Class : nullptr;
}

bool isDeviceClosure(const Decl *D) {
  const CXXRecordDecl *Closure = asClosure(D);
  const FunctionDecl *Call =
      Closure ? Closure->getLambdaCallOperator() : nullptr;
  return Call && hasQualifier(*Call, qualifier::Device) &&
         Closure->getDeclContext()->isFunctionOrMethod();
}

/// D's index among the declarations of its scope that are alike, and their
/// number.
std::pair<unsigned, unsigned>
positionInScope(const Decl &D, llvm::function_ref<bool(const Decl *)> IsAlike) {
  unsigned Index = 0, Count = 0;
  for (const Decl *Each : D.getDeclContext()->decls()) {
    if (Each == &D)
      Index = Count;
    Count += IsAlike(Each);
  }
  return {Index, Count};
}

UnsignedOrNone numberByPlace(ASTContext &Context, const NamedDecl *D) {
  if (!asClosure(D))
    return std::nullopt;
  const auto Place = static_cast<unsigned>(
      placeOf(D->getLocation(), Context.getSourceManager()));
  return Place % (1U << 30) + 1;
}

UnsignedOrNone numberByOrder(ASTContext &Context, const NamedDecl *D) {
  if (!isDeviceClosure(D))
    return numberByPlace(Context, D);
  auto [Index, Count] = positionInScope(*D, isDeviceClosure);
  return (Count << 16) + Index;
}

/// A new mangler each time, since one counts the unnamed types that it has met.
std::string mangle(GlobalDecl Symbol,
                   ItaniumMangleContext::DiscriminatorOverrideTy NumberLambda) {
  const auto *D = cast<NamedDecl>(Symbol.getDecl());
  ASTContext &Context = D->getASTContext();
  std::unique_ptr<MangleContext> Mangler(ItaniumMangleContext::create(
      Context, Context.getDiagnostics(), NumberLambda));
  if (!Mangler->shouldMangleDeclName(D))
    return D->getName().str();
  std::string Name;
  llvm::raw_string_ostream Stream(Name);
  Mangler->mangleName(Symbol, Stream);
  return Name;
}

/// Finds the local and unnamed types in the full name of a declaration.
class NumberedTypeFinder : public DynamicRecursiveASTVisitor {
public:
  SmallVector<const TagDecl *> Found;

  void search(const Decl &D) {
    if (!Searched.insert(&D).second)
      return;
    if (const auto *Type = dyn_cast<TagDecl>(&D);
        Type && (Type->getDeclContext()->isFunctionOrMethod() ||
                 !Type->hasNameForLinkage()))
      Found.push_back(Type);
    TraverseTemplateArguments(templateArgumentsOf(D));
    if (const DeclContext *Scope = D.getDeclContext())
      search(*cast<Decl>(Scope));
  }

  bool VisitTagType(TagType *Type) override {
    search(*Type->getDecl());
    return true;
  }

private:
  llvm::SmallPtrSet<const Decl *, 16> Searched;
};

std::string namesOfCaptures(const CXXRecordDecl &Closure) {
  std::string Names;
  for (const LambdaCapture &Capture : Closure.captures())
    Names += Capture.capturesVariable()
                 ? Capture.getCapturedVar()->getName().str() + ","
                 : "this,";
  return Names;
}

std::string digestOf(StringRef Text) {
  return Text.empty() ? "" : "." + std::to_string(llvm::xxh3_64bits(Text));
}

} // namespace

std::string SymbolKeys::describeCopy(const TagDecl &Type) {
  const SourceManager &Sources = Type.getASTContext().getSourceManager();
  if (Copies.empty())
    for (const Token &Each : Tokens)
      if (Each.isOneOf(tok::l_square, tok::kw_struct, tok::kw_class,
                       tok::kw_union, tok::kw_enum))
        Copies[placeOf(Each.getLocation(), Sources)].push_back(
            Each.getLocation());
  const SourceLocation Start = Type.getInnerLocStart();
  const uint64_t Place = placeOf(Start, Sources);
  ArrayRef<SourceLocation> All = Copies[Place];
  // A pack expansion makes several types from one token.
  std::pair<unsigned, unsigned> InPack;
  if (Type.getDeclContext()->isFunctionOrMethod())
    InPack = positionInScope(Type, [&](const Decl *Each) {
      return asClosure(Each) && Each->getLocation() == Start;
    });
  return llvm::formatv("{} {}/{} {}/{};", Place,
                       llvm::find(All, Start) - All.begin(), All.size(),
                       InPack.first, InPack.second);
}

std::pair<std::string, KernelIdentity> SymbolKeys::identify(GlobalDecl Symbol) {
  NumberedTypeFinder Finder;
  Finder.search(*Symbol.getDecl());
  KernelIdentity Identity;
  std::string AllTypes, HostTypes;
  for (const TagDecl *Type : Finder.Found) {
    const std::string Copy = describeCopy(*Type);
    AllTypes += Copy;
    if (isDeviceClosure(Type))
      Identity.Captures.push_back(namesOfCaptures(*asClosure(Type)));
    else
      HostTypes += Copy;
  }
  Identity.Origin = mangle(Symbol, numberByPlace);
  if (!Identity.Captures.empty())
    Identity.KeyByOrder = mangle(Symbol, numberByOrder) + digestOf(HostTypes);
  std::string Key = Identity.Origin + digestOf(AllTypes);
  if (unsigned Earlier = KeyCounts[Key]++) {
    Key += "." + std::to_string(Earlier);
    Identity.IsAmbiguous = true;
  }
  return {Key, Identity};
}

} // namespace gpucc
