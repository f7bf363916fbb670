// The structure of graphs.
#include "api/Entry.h"
#include "graphs/Graph.h"
#include "streams/KernelCommand.h"

#include <algorithm>
#include <cstdio>

namespace gpucc::runtime {
namespace {

struct Link {
  Node *From, *To;
  cudaGraphEdgeData Data;
};

} // namespace

static std::vector<Link> linksWhere(const Graph &Whole,
                                    FunctionRef<bool(const Link &)> Test) {
  std::vector<Link> Links;
  for (Node *Each : Whole.Members)
    for (const Edge &Incoming : Each->Dependencies)
      if (Link Candidate = {Incoming.From, Each, Incoming.Data};
          Test(Candidate))
        Links.push_back(Candidate);
  return Links;
}

/// Fills whichever arrays are given, padding with null, and reports how many
/// entries that took. With no array, reports how many there are.
static void report(const std::vector<Link> &Links, Node **From, Node **To,
                   cudaGraphEdgeData *Data, size_t *Count) {
  size_t Room = required(Count);
  if (!From && !To) {
    *Count = Links.size();
    return;
  }
  require(Room > 0);
  for (size_t Index = 0; Index < Room; ++Index) {
    Link Each = Index < Links.size() ? Links[Index] : Link{};
    require(Data ||
                (!Each.Data.type && !Each.Data.from_port && !Each.Data.to_port),
            cudaErrorLossyQuery);
    storeIfWanted(From ? From + Index : nullptr, Each.From);
    storeIfWanted(To ? To + Index : nullptr, Each.To);
    storeIfWanted(Data ? Data + Index : nullptr, Each.Data);
  }
  *Count = std::min(Room, Links.size());
}

static void reportNodes(cudaGraph_t Handle, bool OnlyRoots, Node **Result,
                        size_t *Count) {
  std::vector<Link> Found;
  for (Node *Each : Graphs::get(Handle).Members)
    if (!OnlyRoots || Each->Dependencies.empty())
      Found.push_back({Each, nullptr, {}});
  report(Found, Result, nullptr, nullptr, Count);
}

static void changeEdges(cudaGraph_t Handle, Node *const *From, Node *const *To,
                        const cudaGraphEdgeData *Data, size_t Count,
                        bool Adds) {
  const Graph &Whole = Graphs::get(Handle);
  require(Count == 0 || (From && To));
  for (size_t Index = 0; Index < Count; ++Index) {
    requireDependencies(Whole,
                        std::initializer_list<Node *>{From[Index], To[Index]});
    require(!Data || Data[Index].type <= cudaGraphDependencyTypeProgrammatic);
    std::vector<Edge> &Edges = To[Index]->Dependencies;
    auto Existing = std::ranges::find(Edges, From[Index], &Edge::From);
    require((Existing == Edges.end()) == Adds);
    if (Adds)
      Edges.push_back({From[Index], Data ? Data[Index] : cudaGraphEdgeData{}});
    else
      Edges.erase(Existing);
  }
}

static const char *labelOf(const Node &Described) {
  static constexpr const char *ByType[] = {
      "KERNEL",    "MEMCPY",     "MEMSET",       "HOST",       "GRAPH",
      "EMPTY",     "EVENT_WAIT", "EVENT_RECORD", "",           "",
      "MEM_ALLOC", "MEM_FREE",   "BATCH_MEM_OP", "CONDITIONAL"};
  const auto *Launch =
      dynamic_cast<const KernelCommand *>(Described.Action.get());
  return Launch && Launch->record().Kernel
             ? Launch->record().Kernel->MangledName
             : ByType[Described.Type];
}

static void printDot(std::FILE *File, const Graph &Whole) {
  std::fprintf(File, "subgraph \"cluster_%p\" {\n",
               static_cast<const void *>(&Whole));
  for (const Node *Each : Whole.Members) {
    std::fprintf(File, "node_%lu [label=\"%s\"];\n", Each->Id, labelOf(*Each));
    for (const Edge &Incoming : Each->Dependencies)
      std::fprintf(File, "node_%lu -> node_%lu;\n", Incoming.From->Id,
                   Each->Id);
    for (const Graph *Body : Each->Bodies)
      printDot(File, *Body);
  }
  std::fputs("}\n", File);
}

extern "C" {

cudaError_t cudaGraphCreate(cudaGraph_t *Result, unsigned Flags) {
  return apiCall([&] {
    require(Result && Flags == 0);
    *Result = &createGraph();
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t Handle) {
  return apiCall([&] {
    require(!Graphs::get(Handle).IsNested);
    destroyGraph(*Handle);
  });
}

cudaError_t cudaGraphClone(cudaGraph_t *Result, cudaGraph_t Handle) {
  return apiCall([&] {
    require(Result != nullptr);
    require(!isUnique(Graphs::get(Handle)), cudaErrorNotSupported);
    *Result = &cloneGraph(*Handle);
  });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *Result,
                                     cudaGraphNode_t Original,
                                     cudaGraph_t Clone) {
  return apiCall([&] {
    required(Result) = &cloneOf(Nodes::get(Original), Graphs::get(Clone));
  });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t Handle) {
  return apiCall([&] { destroyNode(Nodes::get(Handle)); });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t Handle,
                                 cudaGraphNodeType *Type) {
  return apiCall([&] { required(Type) = Nodes::get(Handle).Type; });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t Handle, cudaGraphNode_t *Result,
                              size_t *Count) {
  return apiCall(
      [&] { reportNodes(Handle, /*OnlyRoots=*/false, Result, Count); });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t Handle, cudaGraphNode_t *Result,
                                  size_t *Count) {
  return apiCall(
      [&] { reportNodes(Handle, /*OnlyRoots=*/true, Result, Count); });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t Handle, cudaGraphNode_t *From,
                              cudaGraphNode_t *To, cudaGraphEdgeData *Data,
                              size_t *Count) {
  return apiCall([&] {
    require(!From == !To);
    report(linksWhere(Graphs::get(Handle), [](const Link &) { return true; }),
           From, To, Data, Count);
  });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t Handle,
                                         cudaGraphNode_t *Result,
                                         cudaGraphEdgeData *Data,
                                         size_t *Count) {
  return apiCall([&] {
    report(linksWhere(*Nodes::get(Handle).Owner,
                      [&](const Link &Each) { return Each.To == Handle; }),
           Result, nullptr, Data, Count);
  });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t Handle,
                                           cudaGraphNode_t *Result,
                                           cudaGraphEdgeData *Data,
                                           size_t *Count) {
  return apiCall([&] {
    report(linksWhere(*Nodes::get(Handle).Owner,
                      [&](const Link &Each) { return Each.From == Handle; }),
           nullptr, Result, Data, Count);
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t Handle,
                                     const cudaGraphNode_t *From,
                                     const cudaGraphNode_t *To,
                                     const cudaGraphEdgeData *Data,
                                     size_t Count) {
  return apiCall(
      [&] { changeEdges(Handle, From, To, Data, Count, /*Adds=*/true); });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t Handle,
                                        const cudaGraphNode_t *From,
                                        const cudaGraphNode_t *To,
                                        const cudaGraphEdgeData *Data,
                                        size_t Count) {
  return apiCall(
      [&] { changeEdges(Handle, From, To, Data, Count, /*Adds=*/false); });
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t Handle, const char *Path,
                                   unsigned) {
  return apiCall([&] {
    const Graph &Whole = Graphs::get(Handle);
    std::FILE *File = std::fopen(&required(Path), "we");
    require(File != nullptr, cudaErrorOperatingSystem);
    std::fputs("digraph dot {\n", File);
    printDot(File, Whole);
    std::fputs("}\n", File);
    require(std::fclose(File) == 0, cudaErrorOperatingSystem);
  });
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *Result,
                                             cudaGraph_t Handle,
                                             unsigned Default, unsigned Flags) {
  return apiCall([&] {
    require(Result != nullptr);
    requireFlags(Flags, cudaGraphCondAssignDefault);
    Condition &Made = *Graphs::get(Handle).Conditions.emplace_back(
        std::make_shared<Condition>());
    Made.Default = Default;
    Made.ResetsAtLaunch = Flags;
    *Result = Made.handle();
  });
}
}

} // namespace gpucc::runtime
