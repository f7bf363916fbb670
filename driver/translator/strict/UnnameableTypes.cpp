// The types that nvcc's generated host code cannot name.
#include "ast/Qualifiers.h"
#include "strict/Rules.h"

using namespace clang;

namespace gpucc {
namespace {

std::string unnameableAmong(const StrictCheck &Check,
                            ArrayRef<TemplateArgument> Arguments) {
  for (const TemplateArgument &Each : Arguments) {
    std::string Part;
    if (Each.getKind() == TemplateArgument::Type)
      Part = unnameablePart(Check, Each.getAsType());
    else if (Each.getKind() == TemplateArgument::Pack)
      Part = unnameableAmong(Check, Each.pack_elements());
    if (!Part.empty())
      return Part;
  }
  return "";
}

} // namespace

std::string unnameablePart(const StrictCheck &Check, QualType Type) {
  Type = Check.Context.getBaseElementType(Type.getCanonicalType());
  if (!Type->getPointeeType().isNull())
    return unnameablePart(Check, Type->getPointeeType());
  const TagDecl *Tag = Type->getAsTagDecl();
  if (!Tag)
    return "";
  const FunctionDecl *Owner = enclosingFunction(*Tag);
  if (Owner && isDeviceOnly(sideOf(*Owner, Check.Options)))
    return "";
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Tag);
      Class && Class->isLambda())
    return hasQualifier(*Class->getLambdaCallOperator(), qualifier::Device)
               ? ""
               : "a lambda without __device__";
  const std::string Name = "'" + Tag->getQualifiedNameAsString() + "'";
  if (Owner)
    return "the local type " + Name;
  if (Tag->getAccess() == AS_private || Tag->getAccess() == AS_protected)
    return "the private or protected type " + Name;
  if (!Tag->hasNameForLinkage())
    return "an unnamed type";
  return unnameableArgument(Check, *Tag);
}

std::string unnameableArgument(const StrictCheck &Check, const Decl &D) {
  std::string Part = unnameableAmong(Check, templateArgumentsOf(D));
  const auto *Outer = dyn_cast<CXXRecordDecl>(D.getDeclContext());
  return Part.empty() && Outer ? unnameableArgument(Check, *Outer) : Part;
}

} // namespace gpucc
