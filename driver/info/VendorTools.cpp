#include "info/VendorTools.h"

#include "gpucc/device_identity.h"
#include "gpucc/targets.h"
#include "info/CpuRuntime.h"
#include "support/Error.h"

#include <algorithm>
#include <cstdio>
#include <map>

namespace gpucc::driver {
namespace {

struct Field {
  std::string Value;
  std::string Unit = {};
};
using Device = std::map<std::string, Field>;

std::vector<Device> findDevices() {
  int Count = 0, Cuda = 0;
  CALL_RUNTIME(cudaGetDeviceCount, &Count);
  CALL_RUNTIME(cudaDriverGetVersion, &Cuda);
  auto Dotted = [](int Major, int Minor) {
    return Field{concat(std::to_string(Major), ".", std::to_string(Minor))};
  };
  auto Memory = [](size_t Bytes) {
    return Field{std::to_string(Bytes >> 20), "MiB"};
  };
  std::vector<Device> Devices;
  for (int Index = 0; Index < Count; ++Index) {
    cudaDeviceProp Facts = {};
    size_t Free = 0, Total = 0;
    CALL_RUNTIME(cudaSetDevice, Index);
    CALL_RUNTIME(cudaGetDeviceProperties, &Facts, Index);
    CALL_RUNTIME(cudaMemGetInfo, &Free, &Total);
    Devices.push_back({{"index", {std::to_string(Index)}},
                       {"count", {std::to_string(Count)}},
                       {"name", {Facts.name}},
                       {"uuid", {spellUuid(Facts.uuid)}},
                       {"pci.bus_id", {spellBusId(Facts)}},
                       {"compute_cap", Dotted(Facts.major, Facts.minor)},
                       {"driver_version", {DriverVersion}},
                       {"cuda_version", Dotted(Cuda / 1000, Cuda % 1000 / 10)},
                       {"memory.total", Memory(Total)},
                       {"memory.free", Memory(Free)},
                       {"memory.used", Memory(Total - Free)}});
  }
  return Devices;
}

/// Where a GPU has a sensor or a setting, and the CPU device has none.
constexpr std::string_view AbsentFields =
    "temperature.*|utilization.*|power.*|clocks.*|fan.speed|pstate|serial|"
    "pcie.*|ecc.*|mig.*|vbios_version|persistence_mode|compute_mode";

std::string canonicalName(const std::string &Name) {
  return Name == "gpu_bus_id"       ? "pci.bus_id"
         : Name.starts_with("gpu_") ? Name.substr(4)
                                    : Name;
}

Field fieldOf(const Device &Each, const std::string &Name) {
  if (auto Found = Each.find(Name); Found != Each.end())
    return Found->second;
  if (!matchesAny(Name, AbsentFields))
    fail("there is no field '", Name, "' to query");
  return {"[N/A]"};
}

std::string answerQuery(const std::vector<Device> &Devices, Words Names,
                        const Words &Format) {
  if (!hasWord(Format, "csv"))
    fail("--query-gpu needs --format=csv");
  std::ranges::transform(Names, Names.begin(), canonicalName);
  Words Header;
  std::vector<Words> Rows(Devices.size());
  for (const std::string &Name : Names) {
    const std::string Unit = fieldOf(Devices.front(), Name).Unit;
    const bool ShowsUnit = !Unit.empty() && !hasWord(Format, "nounits");
    Header.push_back(Unit.empty() ? Name : concat(Name, " [", Unit, "]"));
    for (size_t At = 0; At < Devices.size(); ++At)
      Rows[At].push_back(fieldOf(Devices[At], Name).Value +
                         (ShowsUnit ? " " + Unit : ""));
  }
  std::string Text =
      hasWord(Format, "noheader") ? "" : join(Header, ", ") + "\n";
  for (const Words &Row : Rows)
    Text += join(Row, ", ") + "\n";
  return Text;
}

Words listIn(std::string Value) {
  std::erase(Value, ' ');
  return split(Value, ',');
}

std::string nvidiaSmi(const Words &Arguments) {
  std::map<std::string, Words> Lists;
  bool OnlyList = false;
  for (size_t At = 0; At < Arguments.size(); ++At) {
    const std::string &Word = Arguments[At];
    const size_t Equals = Word.find('=');
    const std::string Name = Word.substr(0, Equals);
    if (matchesAny(Word, "-L|--list-gpus"))
      OnlyList = true;
    else if (matchesAny(Name, "--query-gpu|--format|-i|--id") &&
             (Equals != std::string::npos || ++At < Arguments.size()))
      Lists[Name == "-i" ? "--id" : Name] =
          listIn(Equals != std::string::npos ? Word.substr(Equals + 1)
                                             : Arguments[At]);
    else
      fail("cannot answer '", Word,
           "'; gpucc's stand-in takes -L, -i LIST, --query-gpu=LIST and "
           "--format=csv[,noheader][,nounits]");
  }
  std::vector<Device> Devices = findDevices();
  if (const Words &Wanted = Lists["--id"]; !Wanted.empty())
    std::erase_if(Devices, [&](const Device &Each) {
      return !hasWord(Wanted, Each.at("index").Value) &&
             !hasWord(Wanted, Each.at("uuid").Value);
    });
  if (Devices.empty())
    fail("no device matches");
  if (Lists.contains("--query-gpu"))
    return answerQuery(Devices, Lists["--query-gpu"], Lists["--format"]);
  std::string Text;
  if (!OnlyList)
    Text = concat("gpucc, standing in for NVIDIA-SMI ", DriverVersion,
                  "   Driver Version: ", DriverVersion,
                  "   CUDA Version: ", Devices.front().at("cuda_version").Value,
                  "\n");
  for (const Device &Each : Devices)
    Text += concat("GPU ", Each.at("index").Value, ": ", Each.at("name").Value,
                   " (UUID: ", Each.at("uuid").Value, ")\n");
  return Text;
}

void refuseOptions(const Words &Arguments) {
  if (!Arguments.empty())
    fail("cannot answer '", Arguments.front(), "'; it takes no options");
}

/// Lists the distinct compute capabilities, of which our devices have one.
std::string nvccDeviceQuery(const Words &Arguments) {
  refuseOptions(Arguments);
  cudaDeviceProp Facts = {};
  CALL_RUNTIME(cudaGetDeviceProperties, &Facts, 0);
  return std::to_string(Facts.major * 10 + Facts.minor);
}

/// The family is that of --offload-arch=native.
std::string macaInfo(const Words &Arguments) {
  refuseOptions(Arguments);
  std::string Text = "MXC System Attributes\n";
  for (const Device &Each : findDevices()) {
    char Wave[32];
    std::snprintf(Wave, sizeof Wave, "%d(%#x)", Metax.WarpSize, Metax.WarpSize);
    Text += concat("Device ", Each.at("index").Value, ", ",
                   Each.at("name").Value, "\n  Name:            XCORE",
                   std::to_string(MetaxModels[0].Family),
                   "\n  Wavefront Size:  ", Wave, "\n");
  }
  return Text;
}

const auto &vendorTools() {
  static const std::map<std::string, std::string (*)(const Words &)> Tools = {
      {"nvidia-smi", nvidiaSmi},
      {"__nvcc_device_query", nvccDeviceQuery},
      {"macainfo", macaInfo}};
  return Tools;
}

} // namespace

bool isVendorTool(const std::string &Name) {
  return vendorTools().contains(Name);
}

int runVendorTool(const std::string &Name, const Words &Arguments) {
  try {
    const std::string Text = vendorTools().at(Name)(Arguments);
    return std::fputs(Text.c_str(), stdout) < 0 || std::fflush(stdout) != 0;
  } catch (const Error &Failure) {
    printDiagnostic(concat(Name, ": error: ", Failure.what()));
    return 1;
  }
}

} // namespace gpucc::driver
