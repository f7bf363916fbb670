// NVTX for C++. Like the C calls beneath it, it records nothing.
#ifndef GPUCC_NVTX3_NVTX3_HPP
#define GPUCC_NVTX3_NVTX3_HPP

#pragma GCC system_header

#include "nvToolsExt.h"
#include "nvToolsExtPayload.h"

#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#define NVTX3_CPP_VERSION_MAJOR 1
#define NVTX3_CPP_VERSION_MINOR 0

// Libraries carry copies of this header, which test the same macro.
#ifndef NVTX3_CPP_DEFINITIONS_V1_0
#define NVTX3_CPP_DEFINITIONS_V1_0

namespace nvtx3 {
inline namespace v1 {

class domain {
public:
  struct global {};

  domain(const domain &) = delete;
  domain &operator=(const domain &) = delete;

  template <class Name = global> static const domain &get() noexcept {
    static const domain instance;
    return instance;
  }
  operator nvtxDomainHandle_t() const noexcept { return nullptr; }

private:
  constexpr domain() noexcept {}
};

struct rgb {
  using component_type = uint8_t;
  constexpr rgb(uint8_t r, uint8_t g, uint8_t b) noexcept
      : red(r), green(g), blue(b) {}
  const uint8_t red, green, blue;
};

struct argb final : rgb {
  constexpr argb(uint8_t a, uint8_t r, uint8_t g, uint8_t b) noexcept
      : rgb(r, g, b), alpha(a) {}
  const uint8_t alpha;
};

class color {
public:
  using value_type = uint32_t;
  constexpr color(uint32_t packed) noexcept : value(packed) {}
  constexpr color(argb c) noexcept
      : value(uint32_t(c.alpha) << 24 | c.red << 16 | c.green << 8 | c.blue) {}
  constexpr color(rgb c) noexcept : color(argb(0xff, c.red, c.green, c.blue)) {}

  constexpr uint32_t get_value() const noexcept { return value; }
  constexpr nvtxColorType_t get_type() const noexcept {
    return NVTX_COLOR_ARGB;
  }

private:
  uint32_t value;
};

class category {
public:
  using id_type = uint32_t;
  constexpr explicit category(uint32_t number) noexcept : id(number) {}
  constexpr uint32_t get_id() const noexcept { return id; }

private:
  uint32_t id;
};

template <class Domain = domain::global>
class named_category_in final : public category {
public:
  named_category_in(uint32_t number, const char *) noexcept
      : category(number) {}
  named_category_in(uint32_t number, const wchar_t *) noexcept
      : category(number) {}

  template <class Tag> static const named_category_in &get() noexcept {
    static const named_category_in instance(Tag::id, Tag::name);
    return instance;
  }
};
using named_category = named_category_in<>;

template <class Domain = domain::global> class registered_string_in {
public:
  explicit registered_string_in(const char *) noexcept {}
  explicit registered_string_in(const wchar_t *) noexcept {}
  explicit registered_string_in(const std::string &) noexcept {}
  explicit registered_string_in(const std::wstring &) noexcept {}

  template <class Tag> static const registered_string_in &get() noexcept {
    static const registered_string_in instance(Tag::message);
    return instance;
  }
  nvtxStringHandle_t get_handle() const noexcept { return nullptr; }

private:
  // CUB's static variables of this class have the same names with NVIDIA's
  // header, and so need the same size. It is never written, since such a
  // variable in an earlier release's object has no room for it.
  nvtxStringHandle_t unused;
};
using registered_string = registered_string_in<>;

/// Refers to its text, and so refuses a temporary string.
class message {
public:
  using value_type = nvtxMessageValue_t;
  constexpr message(const nvtxMessageType_t &kind,
                    const value_type &text) noexcept
      : type(kind), value(text) {}
  constexpr message(const char *text) noexcept
      : type(NVTX_MESSAGE_TYPE_ASCII), value{text} {}
  constexpr message(const wchar_t *text) noexcept
      : type(NVTX_MESSAGE_TYPE_UNICODE), value{.unicode = text} {}
  constexpr message(nvtxStringHandle_t text) noexcept
      : type(NVTX_MESSAGE_TYPE_REGISTERED), value{.registered = text} {}
  message(const std::string &text) noexcept : message(text.c_str()) {}
  message(const std::wstring &text) noexcept : message(text.c_str()) {}
  message(std::string &&) = delete;
  message(std::wstring &&) = delete;
  template <class Domain>
  message(const registered_string_in<Domain> &text) noexcept
      : message(text.get_handle()) {}

  constexpr value_type get_value() const noexcept { return value; }
  constexpr nvtxMessageType_t get_type() const noexcept { return type; }

private:
  nvtxMessageType_t type;
  value_type value;
};

class payload {
public:
  using value_type = nvtxEventAttributes_t::payload_t;
  constexpr payload(const nvtxPayloadType_t &kind,
                    const value_type &number) noexcept
      : type(kind), value(number) {}
#define GPUCC_NVTX_PAYLOAD(Type, KIND, member)                                 \
  constexpr explicit payload(Type number) noexcept                             \
      : type(NVTX_PAYLOAD_TYPE_##KIND), value{.member = number} {}
  GPUCC_NVTX_PAYLOAD(int32_t, INT32, iValue)
  GPUCC_NVTX_PAYLOAD(int64_t, INT64, llValue)
  GPUCC_NVTX_PAYLOAD(uint32_t, UNSIGNED_INT32, uiValue)
  GPUCC_NVTX_PAYLOAD(uint64_t, UNSIGNED_INT64, ullValue)
  GPUCC_NVTX_PAYLOAD(float, FLOAT, fValue)
  GPUCC_NVTX_PAYLOAD(double, DOUBLE, dValue)
#undef GPUCC_NVTX_PAYLOAD

  constexpr value_type get_value() const noexcept { return value; }
  constexpr nvtxPayloadType_t get_type() const noexcept { return type; }

private:
  nvtxPayloadType_t type;
  value_type value;
};

/// Takes attributes in any order. Of two of a kind, the first counts.
class event_attributes {
public:
  using value_type = nvtxEventAttributes_t;
  constexpr event_attributes() noexcept
      : value{NVTX_VERSION, sizeof(value_type)} {}
  template <class... Rest>
  explicit event_attributes(const category &c, const Rest &...rest) noexcept
      : event_attributes(rest...) {
    value.category = c.get_id();
  }
  template <class... Rest>
  explicit event_attributes(const color &c, const Rest &...rest) noexcept
      : event_attributes(rest...) {
    value.colorType = c.get_type();
    value.color = c.get_value();
  }
  template <class... Rest>
  explicit event_attributes(const payload &p, const Rest &...rest) noexcept
      : event_attributes(rest...) {
    value.payloadType = p.get_type();
    value.payload = p.get_value();
  }
  template <class... Rest>
  explicit event_attributes(const message &m, const Rest &...rest) noexcept
      : event_attributes(rest...) {
    value.messageType = m.get_type();
    value.message = m.get_value();
  }

  constexpr const value_type *get() const noexcept { return &value; }

private:
  value_type value;
};

template <class Domain = domain::global> class scoped_range_in {
public:
  template <class... Attributes>
  explicit scoped_range_in(const Attributes &...all) noexcept {
    nvtxRangePushEx(event_attributes(all...).get());
  }
  scoped_range_in(const scoped_range_in &) = delete;
  scoped_range_in &operator=(const scoped_range_in &) = delete;
  ~scoped_range_in() { nvtxRangePop(); }
  void *operator new(std::size_t) = delete;
};
using scoped_range = scoped_range_in<>;

struct range_handle {
  using value_type = nvtxRangeId_t;
  constexpr range_handle() noexcept = default;
  constexpr range_handle(std::nullptr_t) noexcept {}
  constexpr explicit range_handle(value_type number) noexcept : id(number) {}

  constexpr explicit operator bool() const noexcept { return id != 0; }
  constexpr value_type get_value() const noexcept { return id; }
  friend constexpr bool operator==(range_handle a, range_handle b) noexcept {
    return a.id == b.id;
  }
  friend constexpr bool operator!=(range_handle a, range_handle b) noexcept {
    return a.id != b.id;
  }

private:
  value_type id = 0;
};

template <class Domain = domain::global, class... Attributes>
range_handle start_range_in(const Attributes &...all) noexcept {
  return range_handle(nvtxRangeStartEx(event_attributes(all...).get()));
}
template <class... Attributes>
range_handle start_range(const Attributes &...all) noexcept {
  return start_range_in(all...);
}
template <class Domain = domain::global>
void end_range_in(range_handle range) noexcept {
  nvtxRangeEnd(range.get_value());
}
inline void end_range(range_handle range) noexcept { end_range_in(range); }

template <class Domain = domain::global> class unique_range_in {
public:
  template <class... Attributes>
  explicit unique_range_in(const Attributes &...all) noexcept
      : range(start_range(all...)) {}
  unique_range_in(unique_range_in &&other) noexcept {
    std::swap(range, other.range);
  }
  unique_range_in &operator=(unique_range_in &&other) noexcept {
    std::swap(range, other.range);
    return *this;
  }
  ~unique_range_in() { end_range(range); }

private:
  range_handle range;
};
using unique_range = unique_range_in<>;

template <class Domain = domain::global, class... Attributes>
void mark_in(const Attributes &...all) noexcept {
  nvtxMarkEx(event_attributes(all...).get());
}
template <class... Attributes> void mark(const Attributes &...all) noexcept {
  mark_in(all...);
}

} // namespace v1
} // namespace nvtx3

#define NVTX3_V1_FUNC_RANGE_IN(Domain)                                         \
  const ::nvtx3::v1::scoped_range_in<Domain> nvtx3_function_range(__func__);
#define NVTX3_V1_FUNC_RANGE_IF_IN(Domain, condition)                           \
  if (condition)                                                               \
    ::nvtx3::v1::mark_in<Domain>(__func__);
#define NVTX3_V1_FUNC_RANGE()                                                  \
  NVTX3_V1_FUNC_RANGE_IN(::nvtx3::v1::domain::global)
#define NVTX3_V1_FUNC_RANGE_IF(condition)                                      \
  NVTX3_V1_FUNC_RANGE_IF_IN(::nvtx3::v1::domain::global, condition)
#define NVTX3_FUNC_RANGE_IN NVTX3_V1_FUNC_RANGE_IN
#define NVTX3_FUNC_RANGE_IF_IN NVTX3_V1_FUNC_RANGE_IF_IN
#define NVTX3_FUNC_RANGE NVTX3_V1_FUNC_RANGE
#define NVTX3_FUNC_RANGE_IF NVTX3_V1_FUNC_RANGE_IF

#endif
#endif
