#include "options/FortranOptions.h"

#include "gpucc/targets.h"
#include "support/Error.h"

#include <algorithm>

namespace gpucc::driver {
namespace {

struct Respelling {
  /// For matchesAny.
  std::string_view Patterns;
  /// What gpucc-flang gets, and what the rest of gpucc does. = stands for the
  /// option itself, and a % at the end of a word for its value.
  std::string_view ForFlang = {}, ForGpucc = {};
};

// clang-format off
/// The first row that matches counts. Some of gfortran's are here too.
constexpr Respelling Options[] = {
  {"-M|-MM|-MD|-MMD|-MF|-MT|-MP", "", "="},
  {"-Mpreprocess|-cpp", "-cpp"},
  {"-Mnopreprocess|-nocpp", "-nocpp"},
  {"-Mfree|-Mfreeform|-Mnofixed|-ffree-form", "-ffree-form"},
  {"-Mfixed|-Mnofree|-Mnofreeform|-ffixed-form", "-ffixed-form"},
  {"-Mextend", "-ffixed-line-length=132"},
  {"-ffixed-line-length", "-ffixed-line-length=%"},
  {"-r8|-Mr8|-fdefault-real-8", "-fdefault-real-8 -fdefault-double-8"},
  {"-i8|-Mi8|-fdefault-integer-8", "-fdefault-integer-8"},
  {"-Mdclchk|-fimplicit-none", "-fimplicit-none"},
  {"-Msave|-fno-automatic", "-fno-automatic"},
  {"-Mnobackslash|-fbackslash", "-fbackslash"},
  {"-Mdlines", "-fd-lines-as-code"},
  {"-Mallocatable=95", "-fno-realloc-lhs"},
  {"-byteswapio|-Mbyteswapio", "-fconvert=swap"},
  {"-fconvert=*|-fno-underscoring", "="},
  {"-Minform=severe|-Minform=fatal|-silent", "-w"},
  {"-w", "=", "="},
  {"-mp|-mp=*|-fopenmp", "-fopenmp"},
  {"-acc|-acc=*|-ta|-ta=*|-fopenacc", "-fopenacc"},
  {"-O|-fast|-fastsse", "", "-O2"},
  {"-O4|-Ofast", "", "-O3"},
  {"-gopt", "", "-g"},
  {"-fpic|-KPIC|-Kpic|-fPIC", "", "-fPIC"},
  {"-Mnofma", "", "-fmad=false"},
  {"-Mflushz", "", "-ftz=true"},
  {"-module|-J", "-module-dir %"},
  {"-rpath|-R", "", "-Xlinker -rpath -Xlinker %"},
  // These tune, report, or choose what gpucc has only one of.
  {"-M*|-K*|-C|-tp|-tp=*|-tp-*|-r4|-i4|-nomp|-noacc|-traceback|-notraceback|-Bstatic_*|-Bdynamic|"
   "-static-nvidia|-c++libs|-pgc++libs|-fortranlibs|-pgf90libs|-mcmodel=*|-noswitcherror|-target=*|"
   "-fbacktrace|-fdefault-double-8|-ffree-line-length-*|-fcheck=*|-ffpe-trap=*|-Wall|-Wextra"},
};

/// The items of -gpu= and its kin. The others concern a GPU alone.
constexpr Respelling Settings[] = {
  {"fastmath", "", "--use_fast_math"},
  {"nofma", "", "-fmad=false"},
  {"flushz", "", "-ftz=true"},
  {"debug", "", "-G"},
  {"lineinfo", "", "-lineinfo"},
};
// clang-format on

constexpr std::string_view TakeNextWord = "-module|-J|-rpath|-R|-tp";

/// Options whose value is in the same word: a pattern, the name, and how many
/// characters lie between that and the value.
constexpr struct {
  std::string_view Pattern, Name;
  size_t Gap;
} JoinedOptions[] = {
    {"-J*", "-J", 0},
    {"-R/*", "-R", 0},
    {"-module=*", "-module", 1},
    {"-ffixed-line-length-*|-ffixed-line-length=*", "-ffixed-line-length", 1},
};

class Reader {
public:
  FortranOptions read(const Words &Line) {
    for (size_t At = 0; At < Line.size(); ++At) {
      std::string Name = Line[At], Value;
      for (const auto &Each : JoinedOptions)
        if (matchesAny(Name, Each.Pattern)) {
          Value = Name.substr(Each.Name.size() + Each.Gap);
          Name = Each.Name;
        }
      if (matchesAny(Line[At], TakeNextWord) && At + 1 < Line.size())
        Value = Line[++At];
      if (!readGpuOption(Name) && !respell(Options, Name, Value))
        Result.Rest.push_back(Name);
    }
    // After the objects that need them.
    append(Result.Rest, Libraries);
    return Result;
  }

private:
  bool respell(std::span<const Respelling> Table, const std::string &Name,
               const std::string &Value) {
    auto Row = std::ranges::find_if(Table, [&](const Respelling &Each) {
      return matchesAny(Name, Each.Patterns);
    });
    auto Add = [&](Words &To, std::string_view Text) {
      for (const std::string &Word : split(Text, ' '))
        To.push_back(Word == "=" ? Name
                     : Word.ends_with('%')
                         ? Word.substr(0, Word.size() - 1) + Value
                         : Word);
    };
    if (Row == Table.end())
      return false;
    Add(Result.OfFlang, Row->ForFlang);
    Add(Result.Rest, Row->ForGpucc);
    return true;
  }

  void readSetting(const std::string &Item) {
    Result.SharesHostMemory |=
        matchesAny(Item, "managed|unified|mem:managed|mem:unified*");
    // Of cc35, say, nothing is left to tell apart from the default.
    if (Item.starts_with("cc") &&
        std::ranges::count(CurrentCapabilities,
                           parseNumber(Item.substr(2)).value_or(0)))
      append(Result.Rest, {"-gencode", concat("arch=compute_", Item.substr(2),
                                              ",code=sm_", Item.substr(2))});
    respell(Settings, Item, "");
  }

  void readLibrary(const std::string &Name) {
    if (matchesAny(Name, "cublas|cufft|cufftw|curand|cusolver|cusparse|nccl"))
      Libraries.push_back("-l" + Name);
    else if (!matchesAny(Name, "nvtx|nvtx3"))
      fail("the cpu back end has no library '", Name, "' for -cudalib");
  }

  bool readGpuOption(const std::string &Word) {
    const std::string Name = Word.substr(0, Word.find('='));
    Words Items =
        split(Word.substr(std::min(Word.size(), Name.size() + 1)), ',');
    if (matchesAny(Name, "-cudalib|-Mcudalib")) {
      if (Items.empty())
        Items = {"cublas", "cufft", "curand", "cusolver", "cusparse"};
      for (const std::string &Item : Items)
        readLibrary(Item);
      return true;
    }
    if (!matchesAny(Name, "-cuda|-Mcuda|-Mcudax86|-gpu|-stdpar"))
      return false;
    Result.Cuda |= contains(Name, "cuda");
    Result.SharesHostMemory |= Name == "-stdpar";
    for (const std::string &Item : Items)
      readSetting(Item);
    return true;
  }

  FortranOptions Result;
  Words Libraries;
};

} // namespace

FortranOptions readFortranOptions(const Request &Line) {
  Words Given;
  // The contents of an options file follow its name.
  for (const Argument &Each : Line.arguments())
    if (!Each.is(OptionId::OptionsFile))
      append(Given, Each.Spelling);
  return Reader().read(Given);
}

} // namespace gpucc::driver
