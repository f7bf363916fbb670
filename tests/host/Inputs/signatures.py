"""Prints explicit instances of function templates: each expression in each place of a signature."""

PRELUDE = """\
#include <array>
#include <cstddef>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>
namespace lib {
template <class T> struct trait { static constexpr int value = 1; struct inner { static constexpr int value = 1; }; };
template <class T> constexpr int trait_v = 1;
template <class T> using alias = trait<T *>;
template <class T> constexpr int size_of() { return 1; }
constexpr int twice(int n) { return 2 * n; }
constexpr int limit = 1;
enum class Mode { fast = 1 };
inline namespace v2 { template <class T> struct versioned { static constexpr int value = 1; }; }
}
template <class T> struct global { static constexpr int value = 1; template <class U> static constexpr int of = 1; };
struct Arg { static constexpr int size = 1; using type = int; int field; int get() const;
  template <class U> static constexpr int count() { return 1; } struct inner { static constexpr int size = 1; }; };
struct Plain { template <class U> static constexpr int count() { return 1; } };
template <int N> struct Int {};
using lib::trait;
"""
# Constants of T that are true or 1.
CONSTANTS = [
    "std::is_class<T>::value", "std::is_class_v<T>", "!std::is_same<T, int>::value", "::global<T>::value",
    "std::is_class<T>::value && !std::is_same_v<T, std::string>", "lib::trait<T>::value", "trait<T>::value",
    "lib::trait<T>::inner::value", "lib::trait_v<T>", "lib::alias<T>::value", "lib::versioned<T>::value",
    "lib::size_of<T>()", "global<T>::value", "global<T>::template of<T>", "T::size", "T::inner::size",
    "T::template count<int>()", "Plain::count<T>()", "sizeof(T) == 4", "alignof(T) / 4", "(T::size > 0 ? 1 : 2)",
    "T::size * lib::limit", "lib::twice(T::size) - 1", "T::size == int(lib::Mode::fast)", "std::is_class<T>{}()",
    "std::is_class<typename std::decay<T>::type>::value", "std::is_integral<typename T::type>::value",
    "std::is_class<std::remove_cv_t<T>>::value", "std::conjunction<std::is_class<T>, std::is_class<T>>::value",
    "std::tuple_size<std::tuple<T>>::value", "static_cast<int>(T::size)", "T::size == std::is_class<Arg>::value",
]
# Types of T that are int.
TYPES = [
    "typename T::type", "std::conditional_t<true, int, T>", "decltype(std::declval<T>().get())",
    "decltype(T::size + 0)", "decltype(T().field + 1)", "decltype(lib::size_of<T>())", "decltype(+t.field)",
    "decltype(t.get())", "decltype(std::move(t).get())", "decltype((&t)->get())", "decltype(lib::twice(t.field))",
    "std::common_type_t<typename T::type, int>", "std::invoke_result_t<decltype(&T::get), T>",
    "std::remove_reference_t<decltype(std::declval<std::vector<typename T::type>>()[0])>",
]
OTHERS = [
    "template <auto N> int @() { return 0; } template int @<3>();",
    "template <class T, T N> int @() { return 0; } template int @<long, 3>();",
    "template <auto... N> int @() { return 0; } template int @<3, 'a'>();",
    "template <template <class...> class C> int @() { return 0; } template int @<std::vector>();",
    "template <class... T> Int<sizeof...(T)> @(T...) { return {}; } template Int<2> @(int, char);",
    "template <class... T> Int<(std::is_class<T>::value && ...)> @(T...) { return {}; } template Int<1> @(Arg);",
    "template <int N> int @(std::array<int, N + 1>) { return 0; } template int @<1>(std::array<int, 2>);",
    ("template <std::size_t... I> int @(std::index_sequence<I...>) { return 0; }"
     " template int @(std::index_sequence<0>);"),
    "template <lib::Mode M> std::enable_if_t<M == lib::Mode::fast> @() {} template void @<lib::Mode::fast>();",
    "template <class T, std::enable_if_t<std::is_class<T>::value> * = nullptr> void @(T) {} template void @(Arg);",
    ("template <class T, std::enable_if_t<std::is_class<T>::value, std::nullptr_t> = nullptr> void @(T) {}"
     " template void @(Arg);"),
    "struct @ { template <class T, std::enable_if_t<std::is_class<T>::value, int> = 0> @(T) {} }; template @::@(Arg);",
    ("template <class U> struct @ { template <class T> std::enable_if_t<std::is_same<T, U>::value> f(T) const {} };"
     " template void @<Arg>::f(Arg) const;"),
    ("template <class T> std::enable_if_t<std::is_class<T>::value, std::string> @(T)"
     " { static std::string s; return s; } template std::string @(Arg);"),
]


def forms():
    for value in CONSTANTS:
        yield f"template <class T, std::enable_if_t<bool({value}), int> = 0> void @(T) {{}} template void @(Arg);"
        yield f"template <class T> Int<({value})> @(T, T *) {{ return {{}}; }} template Int<1> @(Arg, Arg *);"
        yield (f"template <class T> void @(T, Int<({value})>, int (&)[{value}]) {{}}"
               " template void @(Arg, Int<1>, int (&)[1]);")
    for result in TYPES:
        yield f"template <class T> auto @(T t) -> {result} {{ return 0; }} template int @(Arg);"
        yield f"template <class T> void @(T t, {result}) {{}} template void @(Arg, int);"
    yield from OTHERS


print(PRELUDE, *(form.replace("@", f"form{index}_") for index, form in enumerate(forms())), sep="\n")
