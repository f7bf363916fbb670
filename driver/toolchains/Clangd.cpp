#include "toolchains/Clangd.h"

#include "options/Request.h"
#include "support/Error.h"
#include "support/Files.h"
#include "toolchains/Toolkit.h"

#include <filesystem>
#include <set>

namespace gpucc::driver {
namespace {

std::string quoteYaml(const std::string &Text) {
  std::string Result = "'";
  for (char Character : Text)
    Result.append(Character == '\'' ? 2 : 1, Character);
  return Result + "'";
}

std::string listOf(const std::string &Key, const Words &Items) {
  std::string Text = concat("  ", Key, ":\n");
  for (const std::string &Item : Items)
    Text += concat("    - ", quoteYaml(Item), "\n");
  return Text;
}

/// Patterns for what only nvcc or gpucc would understand.
Words foreignOptions() {
  Words Patterns = {"-x"};
  for (const OptionGroup &Group : optionGroups())
    for (const Option &Row : Group.Options)
      if (!(Row.KnownTo & Gcc))
        for (const std::string &Name : split(Row.Names, '|'))
          append(Patterns, {Name, Name + "=*"});
  return Patterns;
}

/// For Make, CMake puts each target's folders into a file that clangd does not
/// read.
Words includesInOptionsFiles(const std::string &BuildFolder) {
  std::set<std::string> Files;
  for (const auto &Entry :
       std::filesystem::recursive_directory_iterator(BuildFolder))
    if (Entry.path().filename() == "includes_CUDA.rsp")
      Files.insert(Entry.path());
  Words Options;
  for (const std::string &File : Files) {
    const Request Line({"@" + File});
    for (auto [Id, Option] : {std::pair(OptionId::IncludePath, "-I"),
                              {OptionId::SystemIncludePath, "-isystem"}})
      for (const std::string &Folder : Line.items(Id))
        if (!holdsVendorHeaders(Folder) && !hasWord(Options, Option + Folder))
          Options.push_back(Option + Folder);
  }
  return Options;
}

} // namespace

std::string clangdConfig(const std::string &BuildFolder) {
  if (!exists(pathIn(BuildFolder, "compile_commands.json")))
    fail("'", BuildFolder,
         "' has no compile_commands.json; configure it with "
         "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  const std::string Build = realPath(BuildFolder);
  // With gpucc/editor.h, kernels and their PTX are host code to Clang.
  const Words FalseErrors = {"kern_call_not_global_function",
                             "asm_invalid_input_constraint",
                             "asm_invalid_output_constraint"};
  const Words Includes = toolkitIncludeOptions(findCccl(""));
  Words Added = {"-xcuda",        "--cuda-host-only", "-nocudainc",
                 "-nocudalib",    "-ferror-limit=0",  "-include",
                 "gpucc/editor.h"};
  append(Added, includesInOptionsFiles(Build));
  append(Added, nvccVersionMacros());
  return concat("# Written by gpucc --print-clangd-config.\nCompileFlags:\n"
                "  CompilationDatabase: ",
                quoteYaml(Build), "\n", listOf("Add", Includes),
                "---\nIf:\n  PathMatch: '.*\\.cuh?'\nCompileFlags:\n"
                "  Compiler: clang++\n",
                listOf("Add", Added), listOf("Remove", foreignOptions()),
                "Diagnostics:\n", listOf("Suppress", FalseErrors));
}

} // namespace gpucc::driver
