#include "host/ArgumentOrder.h"

#include "ast/Declarations.h"
#include "ast/Qualifiers.h"
#include "host/SideEffects.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace gpucc {
namespace {

/// In a function of both sides, each rewritten call doubles the code of the
/// calls within it. Those around deeper nests keep their order.
constexpr unsigned MaxDoublings = 4;

/// The parts of a call, as the places that hold them.
struct Operands {
  /// What every compiler evaluates first: the object, or the function pointer.
  Expr **Leading = nullptr;
  MutableArrayRef<Expr *> Arguments;
};

bool languageFixesOrder(const CXXOperatorCallExpr &Operator) {
  return Operator.isAssignmentOp() ||
         llvm::is_contained({OO_LessLess, OO_GreaterGreater, OO_Subscript,
                             OO_AmpAmp, OO_PipePipe, OO_Comma, OO_ArrowStar},
                            Operator.getOperator());
}

Expr **firstChild(Stmt &Parent) {
  return reinterpret_cast<Expr **>(&*Parent.child_begin());
}

/// No arguments if their order is not open.
Operands operandsOf(Expr &E, const ASTContext &Context) {
  if (auto *Construction = dyn_cast<CXXConstructExpr>(&E)) {
    if (Construction->isListInitialization())
      return {};
    return {nullptr, {Construction->getArgs(), Construction->getNumArgs()}};
  }
  auto *Call = dyn_cast<CallExpr>(&E);
  if (!Call)
    return {};
  if (unsigned Builtin = Call->getBuiltinCallee();
      Builtin && !Context.BuiltinInfo.isPredefinedLibFunction(Builtin))
    return {};
  MutableArrayRef<Expr *> Arguments(Call->getArgs(), Call->getNumArgs());
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call)) {
    if (languageFixesOrder(*Operator))
      return {};
    if (Operator->getOperator() == OO_Call)
      return {Arguments.data(), Arguments.drop_front()};
    return {nullptr, Arguments};
  }
  if (isa<CXXMemberCallExpr>(Call))
    return {firstChild(*Call->getCallee()->IgnoreParens()), Arguments};
  return {Call->getDirectCallee() ? nullptr : firstChild(*Call), Arguments};
}

/// Whether the value can be computed ahead of the call, and copied from there.
bool canPrecompute(const Expr &E, const ASTContext &Context) {
  if (E.isGLValue() || !E.getType()->isRecordType())
    return true;
  // The code generator cannot give every kind of expression an address.
  return E.getType().isTriviallyCopyableType(Context) &&
         isa<CallExpr, CXXConstructExpr, InitListExpr, CXXFunctionalCastExpr,
             ConditionalOperator, PseudoObjectExpr>(E.IgnoreParens());
}

bool callsOrdinaryFunction(const Stmt *Code) {
  const auto *Call = dyn_cast_or_null<CallExpr>(Code);
  if (Call && Call->getDirectCallee() && !Call->getBuiltinCallee() &&
      !Call->getDirectCallee()->isConstexpr())
    return true;
  return Code && llvm::any_of(Code->children(), callsOrdinaryFunction);
}

class Reorderer {
public:
  Reorderer(ASTContext &Context, const TranslationOptions &Options)
      : Context(Context), Options(Options), Effects(Options) {}

  void rewrite(VarDecl &Variable) {
    if (Variable.isStaticLocal() || Variable.hasConstantInitialization() ||
        !Variable.getInit() || residenceOf(Variable) != Residence::Host)
      return;
    IsShared = IsConstexpr = false;
    rewrite(*Variable.getInitAddress());
  }

  void rewrite(FunctionDecl &F) {
    const Side RunsOn = sideOf(F, Options);
    IsShared = RunsOn != Side::Host && RunsOn != Side::ConstexprHost;
    IsConstexpr = F.isConstexpr();
    if (isDeviceOnly(RunsOn) || !F.doesThisDeclarationHaveABody() ||
        (IsShared && isInSystemHeader(F)))
      return;
    Stmt *Body = F.getBody();
    rewrite(Body);
    if (auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
      for (CXXCtorInitializer *Initializer : Constructor->inits())
        rewrite(*Initializer);
  }

private:
  void rewrite(CXXCtorInitializer &Initializer) {
    Stmt *Value = Initializer.getInit();
    rewrite(Value);
    if (Value == Initializer.getInit())
      return;
    // It has no setter.
    const SourceLocation At = Initializer.getSourceLocation();
    TypeSourceInfo *Type = Initializer.getTypeSourceInfo();
    auto *Init = cast<Expr>(Value);
    if (Initializer.isBaseInitializer())
      Initializer = CXXCtorInitializer(
          Context, Type, Initializer.isBaseVirtual(), At, Init, At, {});
    else if (Initializer.isDelegatingInitializer())
      Initializer = CXXCtorInitializer(Context, Type, At, Init, At);
    else if (FieldDecl *Member = Initializer.getMember())
      Initializer = CXXCtorInitializer(Context, Member, At, At, Init, At);
    else
      Initializer = CXXCtorInitializer(Context, Initializer.getIndirectMember(),
                                       At, At, Init, At);
  }

  /// Returns how often the innermost code has been doubled.
  unsigned rewrite(Stmt *&Code) {
    if (!Code ||
        isa<ConstantExpr, LambdaExpr, PseudoObjectExpr, CoroutineBodyStmt>(
            Code))
      return 0;
    // Instances of a template share what does not depend on its parameters.
    if (Stmt *Done = Replacements.lookup(Code)) {
      Code = Done;
      return 0;
    }
    if (auto *Region = dyn_cast<CapturedStmt>(Code)) {
      Stmt *Body = Region->getCapturedStmt();
      return rewrite(Body);
    }
    unsigned Doublings = 0;
    for (Stmt *&Part : Code->children())
      Doublings = std::max(Doublings, rewrite(Part));
    auto *Call = dyn_cast<Expr>(Code);
    if (!Call || Doublings == MaxDoublings)
      return Doublings;
    const Operands Parts = operandsOf(*Call, Context);
    if (!orderMatters(Parts.Arguments))
      return Doublings;
    Code = reorder(*Call, Parts);
    Replacements[Call] = Code;
    Replacements[Code] = Code;
    return Doublings + IsShared;
  }

  bool orderMatters(ArrayRef<Expr *> Arguments) {
    if (Arguments.size() < 2 ||
        llvm::any_of(Arguments,
                     [](Expr *E) { return E->isValueDependent(); }) ||
        llvm::none_of(Arguments, [&](Expr *E) { return Effects.mayWrite(E); }))
      return false;
    // A constant expression cannot ask which side it is on.
    if (IsShared && IsConstexpr &&
        llvm::none_of(Arguments, callsOrdinaryFunction))
      return false;
    return llvm::count_if(Arguments, [&](Expr *E) { return !isConstant(*E); }) >
           1;
  }

  bool isConstant(const Expr &E) const {
    return E.isPRValue() && !E.getType()->isRecordType() &&
           E.isEvaluatable(Context);
  }

  Expr *reorder(Expr &Call, const Operands &Parts) {
    if (Expr *Assignment = asAssignment(Call, Parts))
      return choose(&Call, Assignment);
    SmallVector<Expr *> Forward;
    auto Precompute = [&](Expr *&Part) {
      if (!isConstant(*Part) && canPrecompute(*Part, Context))
        Forward.push_back(Part = new (Context) OpaqueValueExpr(
                              Part->getExprLoc(), Part->getType(),
                              Part->getValueKind(), Part->getObjectKind(),
                              Part));
    };
    if (Parts.Leading)
      Precompute(*Parts.Leading);
    if (auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Call))
      if (auto *Setup = dyn_cast<CallExpr>(*std::next(Launch->child_begin())))
        llvm::for_each(llvm::reverse(operandsOf(*Setup, Context).Arguments),
                       Precompute);
    const size_t Fixed = Forward.size();
    llvm::for_each(Parts.Arguments, Precompute);
    SmallVector<Expr *> Backward = Forward;
    std::reverse(Backward.begin() + Fixed, Backward.end());
    auto Sequence = [&](SmallVector<Expr *> &Steps) {
      Steps.push_back(&Call);
      return PseudoObjectExpr::Create(Context, &Call, Steps, Steps.size() - 1);
    };
    return choose(Sequence(Forward), Sequence(Backward));
  }

  /// An object that cannot be copied bytewise must be made in its place. Clang
  /// does that from right to left for the operands of an assignment operator,
  /// however many they are. Null if the call does not need or suit that.
  Expr *asAssignment(Expr &E, const Operands &Parts) {
    auto *Call = dyn_cast<CallExpr>(&E);
    if (!Call || isa<CUDAKernelCallExpr>(Call) || Call->getBuiltinCallee() ||
        llvm::all_of(Parts.Arguments,
                     [&](Expr *Each) { return canPrecompute(*Each, Context); }))
      return nullptr;
    SmallVector<Expr *> Arguments(Call->arguments());
    if (isa<CXXMemberCallExpr>(Call)) {
      auto *Member = dyn_cast<MemberExpr>(Call->getCallee()->IgnoreParens());
      if (!Member || Member->hasQualifier() || Effects.mayWrite(Member))
        return nullptr;
      Expr *Object = Member->getBase();
      if (Member->isArrow())
        Object = UnaryOperator::Create(
            Context, Object, UO_Deref, Object->getType()->getPointeeType(),
            VK_LValue, OK_Ordinary, Call->getExprLoc(), false, {});
      Arguments.insert(Arguments.begin(), Object);
    } else if (const auto *Method =
                   dyn_cast_or_null<CXXMethodDecl>(Call->getDirectCallee());
               Method && Method->isStatic() &&
               !isa<CXXOperatorCallExpr>(Call)) {
      // The first operand of a static operator is evaluated and dropped.
      Arguments.insert(Arguments.begin(), Call->getCallee());
    }
    return CXXOperatorCallExpr::Create(
        Context, OO_Equal, Call->getCallee(), Arguments, Call->getType(),
        Call->getValueKind(), Call->getExprLoc(), Call->getFPFeatures());
  }

  Expr *choose(Expr *ForDevice, Expr *ForHost) {
    if (!IsShared)
      return ForHost;
    const SourceLocation At = ForDevice->getExprLoc();
    return new (Context) ConditionalOperator(
        onDevice(), At, ForDevice, At, ForHost, ForDevice->getType(),
        ForDevice->getValueKind(), OK_Ordinary);
  }

  /// The split into host and device code replaces this call with a constant.
  Expr *onDevice() {
    if (Question)
      return Question;
    constexpr StringRef Name = "__gpucc_on_device";
    const QualType Type = Context.getFunctionType(
        Context.BoolTy, {},
        FunctionProtoType::ExtProtoInfo().withExceptionSpec(EST_BasicNoexcept));
    auto *F = FunctionDecl::Create(Context, Context.getTranslationUnitDecl(),
                                   {}, {}, &Context.Idents.get(Name), Type,
                                   nullptr, SC_Extern);
    F->addAttr(AsmLabelAttr::CreateImplicit(Context, Name));
    Expr *Callee = ImplicitCastExpr::Create(
        Context, Context.getPointerType(Type), CK_FunctionToPointerDecay,
        new (Context) DeclRefExpr(Context, F, false, Type, VK_LValue, {}),
        nullptr, VK_PRValue, {});
    return Question = CallExpr::Create(Context, Callee, {}, Context.BoolTy,
                                       VK_PRValue, {}, {});
  }

  ASTContext &Context;
  const TranslationOptions &Options;
  SideEffects Effects;
  llvm::DenseMap<Stmt *, Stmt *> Replacements;
  Expr *Question = nullptr;
  /// Of the function that is being rewritten: the device may run it too.
  bool IsShared = false;
  bool IsConstexpr = false;
};

/// The standard library does not depend on the order.
bool isInStandardLibrary(const Decl &D) {
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (Scope->isStdNamespace())
      return true;
  return false;
}

} // namespace

void orderHostArguments(ASTContext &Context, ArrayRef<Decl *> Declarations,
                        const TranslationOptions &Options) {
  if (Options.Host.Family != HostCompiler::Gcc ||
      !Context.getTargetInfo().getTriple().isX86())
    return;
  Reorderer Rewriter(Context, Options);
  for (Decl *D : Declarations) {
    if (isInStandardLibrary(*D))
      continue;
    if (auto *F = dyn_cast<FunctionDecl>(D))
      Rewriter.rewrite(*F);
    else
      Rewriter.rewrite(cast<VarDecl>(*D));
  }
}

} // namespace gpucc
