// Prints docs/ptx-instructions.md from the translator's tables.
#include "ptx/SpecialRegisters.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace gpucc::ptx;

/// In Markdown, a bar would end the table's cell.
static std::string choices(StringRef Word) {
  return join(split(Word, '|'), "\\|");
}

static void printForm(const Form &Row) {
  auto [Opcodes, Modifiers] = Row.Syntax.split(' ');
  outs() << "| `" << join(split(Opcodes, '|'), "`, `") << "` |";
  if (!Modifiers.empty())
    outs() << " `" << choices(Modifiers) << '`';
  outs() << " |";
  if (Row.Architecture)
    outs() << " sm_" << Row.Architecture;
  outs() << " |\n";
}

int main() {
  outs() << R"(# PTX instructions

The instructions that [inline PTX](ptx.md) and [whole modules](ptx-modules.md) may use.
`build/bin/gpucc-ptx-table` prints this page from the translator's tables.

Each word is one modifier. `a|b` is a choice, `[a]` is optional, `*` is a number, and a word in capitals is one of the
[classes](#classes). The last column is the least `-arch`.
)";
  for (const Family *Group : families()) {
    outs() << "\n## " << Group->Title
           << "\n\n| Opcode | Modifiers | Needs |\n|---|---|---|\n";
    for_each(Group->Forms, printForm);
  }
  outs() << "\n## Classes\n\n| Class | Choices |\n|---|---|\n";
  for (const ModifierClass &Class : modifierClasses())
    outs() << "| `" << Class.Name << "` | `" << choices(Class.Choices)
           << "` |\n";
  outs() << "\n## Special registers\n\n`"
         << join(specialRegisterNames(), "`, `") << "`\n";
}
