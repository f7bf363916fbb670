// What a command line asks for, whichever dialect it is written in.
#ifndef GPUCC_DRIVER_OPTIONS_REQUEST_H
#define GPUCC_DRIVER_OPTIONS_REQUEST_H

#include "options/Parser.h"

namespace gpucc::driver {

/// In the order of precedence: the earliest that a line names is done.
enum class Phase {
  Dependencies,
  Preprocess,
  Compile,
  DeviceLink,
  Archive,
  PartialLink,
  Link,
};

enum class InputKind {
  Cuda,
  Maca,
  Cxx,
  C,
  CudaFortran,
  Fortran,
  /// PTX or a module image.
  Module,
  Linker,
  Unknown
};

struct Input {
  std::string Path;
  InputKind Kind;

  bool isGpuSource() const {
    return Kind == InputKind::Cuda || Kind == InputKind::Maca;
  }
  bool isFortran() const {
    return Kind == InputKind::CudaFortran || Kind == InputKind::Fortran;
  }
  bool isSource() const {
    return isGpuSource() || isFortran() || Kind == InputKind::Cxx ||
           Kind == InputKind::C;
  }
};

class Request {
public:
  /// Prepended and Appended are nvcc's options from the environment.
  explicit Request(const Words &Line, const std::string &Prepended = "",
                   const std::string &Appended = "");

  /// As if it came last in the environment.
  void addOption(const std::string &Word);

  const std::vector<Argument> &arguments() const { return Arguments; }
  /// One for each argument of kind Input, in the same order.
  const std::vector<Input> &inputs() const { return Inputs; }

  const Argument *last(OptionId Id) const;
  bool has(OptionId Id) const { return last(Id) != nullptr; }
  /// Of the last occurrence; empty if there is none.
  std::string value(OptionId Id) const;
  /// For options that take true or false; a bare flag is true.
  bool isOn(OptionId Id, bool Default = false) const;
  /// The items of a list.
  Words items(const Argument &List) const;
  Words items(OptionId Id) const;
  /// The option under the name that a Treatment gives it, once for each item.
  Words respell(const Argument &Known, std::string_view Name) const;

  /// The first word of each argument, and the items of -Xcompiler.
  Words optionWords() const;

  bool hasInput(InputKind Kind) const;
  bool hasGpuSource() const;
  Phase phase() const;
  /// -ptx and its kin, in the place of objects.
  bool makesModuleImage() const;
  bool isRelocatable() const;
  /// By -arch or -gencode.
  bool namesNvidiaArchitecture() const {
    return has(OptionId::Architecture) || has(OptionId::GenerateCode);
  }
  /// By gpucc's option or by one for the host compiler.
  bool recordsCoverage() const;
  /// The file that the phase makes, for compiling phases of Source. Empty
  /// stands for standard output.
  std::string outputPath(const std::string &Source = "") const;

  /// GCC would understand the line: gpucc is being used as a host compiler.
  bool isHostLine() const;
  /// The line has an MXMACA source or an option that only mxcc knows.
  bool isMacaLine() const { return MacaLine; }
  /// It has a CUDA source or an option that only nvcc knows.
  bool isCudaLine() const;
  /// It has a CUDA Fortran source or an option that only nvfortran knows.
  bool isFortranLine() const;

private:
  void classifyInputs();

  std::vector<Argument> Arguments;
  std::vector<Input> Inputs;
  bool MacaLine = false;
};

} // namespace gpucc::driver

#endif
