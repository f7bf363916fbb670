// For tables that define a function with the parameters of another. GPUCC_LISTn
// repeats GPUCC_PARAMETER or GPUCC_ARGUMENT for its n parameters.
#ifndef GPUCC_RUNTIME_API_SIGNATURES_H
#define GPUCC_RUNTIME_API_SIGNATURES_H

#include <tuple>

namespace gpucc::runtime {

template <class Status, class... Parameters>
std::tuple<Parameters...> parametersOf(Status (*)(Parameters...));
template <class Status, class... Parameters>
Status statusOf(Status (*)(Parameters...));

#define GPUCC_PARAMETER(Call, Index)                                           \
  std::tuple_element_t<Index, decltype(parametersOf(Call))> Value##Index
#define GPUCC_ARGUMENT(Call, Index) Value##Index
#define GPUCC_LIST0(Item, Call)
#define GPUCC_LIST1(Item, Call) Item(Call, 0)
#define GPUCC_LIST2(Item, Call) GPUCC_LIST1(Item, Call), Item(Call, 1)
#define GPUCC_LIST3(Item, Call) GPUCC_LIST2(Item, Call), Item(Call, 2)
#define GPUCC_LIST4(Item, Call) GPUCC_LIST3(Item, Call), Item(Call, 3)
#define GPUCC_LIST5(Item, Call) GPUCC_LIST4(Item, Call), Item(Call, 4)
#define GPUCC_LIST6(Item, Call) GPUCC_LIST5(Item, Call), Item(Call, 5)
#define GPUCC_LIST7(Item, Call) GPUCC_LIST6(Item, Call), Item(Call, 6)
#define GPUCC_LIST8(Item, Call) GPUCC_LIST7(Item, Call), Item(Call, 7)
#define GPUCC_LIST9(Item, Call) GPUCC_LIST8(Item, Call), Item(Call, 8)
#define GPUCC_LIST10(Item, Call) GPUCC_LIST9(Item, Call), Item(Call, 9)
#define GPUCC_LIST11(Item, Call) GPUCC_LIST10(Item, Call), Item(Call, 10)

} // namespace gpucc::runtime

#endif
