#include "options/OptionsFile.h"

#include "support/Error.h"
#include "support/Files.h"

#include <cstring>

namespace gpucc::driver {

Words parseOptionsFile(std::string_view Bytes, QuotingStyle Style) {
  constexpr std::string_view Utf8Mark = "\xEF\xBB\xBF";
  if (Bytes.starts_with("\xFF\xFE") || Bytes.starts_with("\xFE\xFF"))
    fail("it is encoded in UTF-16; save it as UTF-8");
  if (Bytes.find('\0') != std::string_view::npos)
    fail("it holds a zero byte, as UTF-16 and binary files do");
  if (Bytes.starts_with(Utf8Mark))
    Bytes.remove_prefix(Utf8Mark.size());
  return splitWords(Bytes, Style);
}

Words OptionsFileReader::enter(const std::string &Path, QuotingStyle Style) {
  try {
    for (const std::string &Outer : Open)
      if (isSameFile(Outer, Path))
        fail("it includes itself");
    if (Open.size() == MaxDepth)
      fail("options files nest deeper than the limit of ",
           std::to_string(MaxDepth));
    if (++FilesRead > MaxFiles)
      fail("the command reads more than the limit of ",
           std::to_string(MaxFiles), " options files");
    auto Bytes = readFile(Path, MaxBytes - BytesRead + 1);
    if (!Bytes)
      fail(std::strerror(errno));
    BytesRead += Bytes->size();
    if (BytesRead > MaxBytes)
      fail("the options exceed the limit of ", std::to_string(MaxBytes >> 20),
           " MiB");
    Open.push_back(Path);
    return parseOptionsFile(*Bytes, Style);
  } catch (const Error &Cause) {
    fail("options file '", Path, "': ", Cause.what());
  }
}

} // namespace gpucc::driver
