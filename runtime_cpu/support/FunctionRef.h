#ifndef GPUCC_RUNTIME_SUPPORT_FUNCTIONREF_H
#define GPUCC_RUNTIME_SUPPORT_FUNCTIONREF_H

namespace gpucc::runtime {

template <class Signature> class FunctionRef;

/// A callable that someone else owns.
template <class Result, class... Parameters>
class FunctionRef<Result(Parameters...)> {
public:
  template <class Callable>
  FunctionRef(const Callable &Target)
      : Object(&Target),
        Call([](const void *Erased, Parameters... Arguments) -> Result {
          return (*static_cast<const Callable *>(Erased))(Arguments...);
        }) {}

  Result operator()(Parameters... Arguments) const {
    return Call(Object, Arguments...);
  }

private:
  const void *Object;
  Result (*Call)(const void *, Parameters...);
};

} // namespace gpucc::runtime

#endif
