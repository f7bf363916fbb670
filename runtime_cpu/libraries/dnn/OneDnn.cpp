// Convolutions on oneDNN 2 or 3.
#include "dnn/Convolution.h"

#include <gpucc/library_call.h>

#include <oneapi/dnnl/dnnl.hpp>

#include <exception>
#include <map>
#include <mutex>
#include <semaphore>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void omp_set_num_threads(int);
void GOMP_parallel(void (*)(void *), void *, unsigned, unsigned);
}
// NOLINTEND(readability-identifier-naming)

namespace gpucc::libraries {
namespace {

using dnnl::memory;

memory::desc describe(const Convolution &Problem, Unknown Which, bool AsGiven) {
  const Tensor &Of = Problem.Tensors[Which];
  memory::dims Sizes(Of.Sizes.begin(), Of.Sizes.begin() + Of.Rank);
  memory::dims Strides(Of.Strides.begin(), Of.Strides.begin() + Of.Rank);
  if (Which == Weights && Problem.Groups > 1) {
    Sizes[0] /= Problem.Groups;
    Strides.insert(Strides.begin(), Strides[0] * Sizes[0]);
    Sizes.insert(Sizes.begin(), Problem.Groups);
  }
  if (AsGiven)
    return {Sizes, memory::data_type::f32, Strides};
  return {Sizes, memory::data_type::f32, memory::format_tag::any};
}

template <class Primitive, class... Hint>
Primitive::primitive_desc choose(const dnnl::engine &Engine,
                                 const auto &Arguments, const Hint &...Hints) {
  return std::apply(
      [&](const auto &...Each) -> Primitive::primitive_desc {
#if DNNL_VERSION_MAJOR >= 3
        return {Engine, Each..., Hints...};
#else
        return {typename Primitive::desc(Each...), Engine, Hints...};
#endif
      },
      Arguments);
}

/// A primitive in the layouts that it likes best, and the way to those.
class Plan {
public:
  Plan(const dnnl::engine &Engine, const Convolution &Problem) {
    memory::dims Strides, Gaps, Before;
    for (const Slide &Each :
         std::span(Problem.Axes).last(Problem.Tensors[Input].Rank - 2)) {
      Strides.push_back(Each.Stride);
      Gaps.push_back(Each.Dilation - 1);
      Before.push_back(Each.Padding);
    }
    // oneDNN has kernels for data with the channels last, and none as quick for
    // data with them first.
    const bool Stays = Problem.Tensors[Input].Strides[1] == 1 &&
                       Problem.Tensors[Output].Strides[1] == 1;
    const std::tuple Shape(
        dnnl::algorithm::convolution_direct, describe(Problem, Input, Stays),
        describe(Problem, Weights, false), describe(Problem, Output, Stays),
        Strides, Gaps, Before, Before);
    const std::tuple Purpose(Stays && Problem.Wanted == Output
                                 ? dnnl::prop_kind::forward_inference
                                 : dnnl::prop_kind::forward_training);
    const auto Forward = choose<dnnl::convolution_forward>(
        Engine, std::tuple_cat(Purpose, Shape));
    if (Problem.Wanted == Output)
      adopt(Forward, {DNNL_ARG_SRC, DNNL_ARG_WEIGHTS, DNNL_ARG_DST});
    else if (Problem.Wanted == Input)
      adopt(choose<dnnl::convolution_backward_data>(Engine, Shape, Forward),
            {DNNL_ARG_DIFF_SRC, DNNL_ARG_WEIGHTS, DNNL_ARG_DIFF_DST});
    else
      adopt(choose<dnnl::convolution_backward_weights>(Engine, Shape, Forward),
            {DNNL_ARG_SRC, DNNL_ARG_DIFF_WEIGHTS, DNNL_ARG_DIFF_DST});
    for (Unknown Which : {Input, Weights, Output}) {
      Operand &Each = Operands[Which];
      Each.Given = {describe(Problem, Which, true), Engine, nullptr};
      Each.Used = Each.Given;
      if (Each.Liked == Each.Given.get_desc())
        continue;
      Each.Used = {Each.Liked, Engine, nullptr};
      Each.Reorder = Which == Problem.Wanted
                         ? dnnl::reorder(Each.Used, Each.Given)
                         : dnnl::reorder(Each.Given, Each.Used);
    }
  }

  void run(dnnl::stream &Stream, const Convolution &Problem) {
    std::shared_ptr<void> Rooms[3];
    std::unordered_map<int, memory> Arguments;
    for (Unknown Which : {Input, Weights, Output}) {
      Operand &Each = Operands[Which];
      Each.Given.set_data_handle(Problem.Tensors[Which].Data);
      Arguments.emplace(Each.Role, Each.Used);
      if (!Each.Reorder)
        continue;
      Rooms[Which] = scratch(Each.Liked.get_size());
      Each.Used.set_data_handle(Rooms[Which].get());
      if (Which != Problem.Wanted)
        Each.Reorder.execute(Stream, Each.Given, Each.Used);
    }
    Primitive.execute(Stream, Arguments);
    if (Operand &Result = Operands[Problem.Wanted]; Result.Reorder)
      Result.Reorder.execute(Stream, Result.Used, Result.Given);
    Stream.wait();
  }

private:
  void adopt(const dnnl::primitive_desc &Chosen, std::array<int, 3> Roles) {
    Primitive = dnnl::primitive(Chosen);
    for (Unknown Which : {Input, Weights, Output}) {
      Operands[Which].Role = Roles[Which];
      Operands[Which].Liked =
          Chosen.query_md(dnnl::query::exec_arg_md, Roles[Which]);
    }
  }

  struct Operand {
    int Role;
    memory::desc Liked;
    memory Given, Used;
    dnnl::reorder Reorder;
  };

  dnnl::primitive Primitive;
  Operand Operands[3];
};

/// Held while oneDNN is in use.
constinit std::mutex InUse;
constinit bool IsExiting = false;

/// Exit destroys oneDNN's code, and queued work may still run after that.
void retire() {
  std::scoped_lock Guard(InUse);
  IsExiting = true;
}

/// The main thread's objects end before any static one does.
[[gnu::constructor]] void retireWithMainThread() {
  struct Sentinel {
    ~Sentinel() { retire(); }
  };
  if (syscall(SYS_gettid) == getpid())
    thread_local Sentinel OfMainThread;
}

/// oneDNN runs on the OpenMP team of its caller, and a program's team has no
/// access to device memory. So it is called by a thread of its own.
class Server {
public:
  Server() {
    startQuietThread([this] { serve(); });
  }

  void convolve(const Convolution &Problem) {
    Request = &Problem;
    Asked.release();
    Answered.acquire();
    if (Thrown)
      std::rethrow_exception(std::exchange(Thrown, nullptr));
  }

private:
  [[noreturn]] void serve() {
    omp_set_num_threads(__gpucc_worker_count());
    GOMP_parallel([](void *) { __gpucc_allow_device_access(); }, nullptr, 0, 0);
    const dnnl::engine Engine(dnnl::engine::kind::cpu, 0);
    dnnl::stream Stream(Engine);
    while (true) {
      Asked.acquire();
      try {
        const size_t Known = Plans.size();
        planFor(Engine, *Request).run(Stream, *Request);
        // For an exit by another thread. A new plan may add static objects.
        if (Plans.size() > Known)
          std::atexit(retire);
      } catch (const std::exception &) {
        Thrown = std::current_exception();
      }
      Answered.release();
    }
  }

  Plan &planFor(const dnnl::engine &Engine, const Convolution &Problem) {
    constexpr size_t MostPlans = 1024;
    std::vector<Index> Key = {Problem.Wanted, Problem.Groups};
    for (const Tensor &Each : Problem.Tensors) {
      Key.insert(Key.end(), Each.Sizes.begin(), Each.Sizes.end());
      Key.insert(Key.end(), Each.Strides.begin(), Each.Strides.end());
    }
    for (const Slide &Each : Problem.Axes)
      Key.insert(Key.end(), {Each.Padding, Each.Stride, Each.Dilation});
    if (Plans.size() == MostPlans)
      Plans.clear();
    return Plans.try_emplace(std::move(Key), Engine, Problem).first->second;
  }

  std::binary_semaphore Asked{0}, Answered{0};
  const Convolution *Request = nullptr;
  std::exception_ptr Thrown;
  std::map<std::vector<Index>, Plan> Plans;
};

} // namespace

bool convolveWithOneDnn(const Convolution &Problem) {
  // A child of fork would wait for the lock at its exit.
  delayForksDuringWork();
  std::scoped_lock OneAtATime(InUse);
  if (IsExiting)
    return false;
  static Server &Only = *new Server;
  Only.convolve(Problem);
  return true;
}

} // namespace gpucc::libraries
