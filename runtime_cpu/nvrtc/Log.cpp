#include "nvrtc/Log.h"

#include "gpucc/module_image.h"

#include <algorithm>

namespace gpucc::nvrtc {

/// Removes ":NUMBER" from the end, and returns the number.
static std::string takeNumber(std::string &Place) {
  const size_t Colon = Place.find_last_not_of("0123456789");
  if (Colon == std::string::npos || Place[Colon] != ':')
    return "";
  std::string Number = Place.substr(Colon + 1);
  Place.resize(Colon);
  return Number;
}

static std::string convertLine(std::string Line) {
  constexpr std::string_view GivenHeaders = image::GivenHeadersFolder;
  for (size_t At; (At = Line.find(GivenHeaders)) != std::string::npos;)
    Line.erase(At, GivenHeaders.size());
  const size_t End =
      std::min({Line.find(": error: "), Line.find(": note: "),
                Line.find(": warning: "), Line.find(": fatal error: ")});
  if (End == std::string::npos || Line.starts_with(' '))
    return Line;
  std::string Place = Line.substr(0, End), Message = Line.substr(End);
  const std::string Column = takeNumber(Place), Number = takeNumber(Place);
  if (Column.empty())
    return Line;
  if (const size_t Open = Message.find('\''),
      Close = Message.find("' file not found");
      Close != std::string::npos && Open < Close)
    Message = ": catastrophic error: cannot open source file \"" +
              Message.substr(Open + 1, Close - Open - 1) + "\"\n";
  return Place + "(" + (Number.empty() ? Column : Number) + ")" + Message;
}

std::string inNvrtcForm(std::string_view Messages) {
  std::string Log;
  while (!Messages.empty()) {
    const size_t Length =
        std::min(Messages.find('\n'), Messages.size() - 1) + 1;
    Log += convertLine(std::string(Messages.substr(0, Length)));
    Messages.remove_prefix(Length);
  }
  return Log;
}

} // namespace gpucc::nvrtc
