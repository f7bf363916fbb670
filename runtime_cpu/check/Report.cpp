#include "check/Report.h"

#include "check/Mutex.h"
#include "check/Sarif.h"
#include "support/Immortal.h"
#include "support/Message.h"
#include "support/Threads.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>
#include <unistd.h>
#include <utility>

namespace gpucc::runtime::check {
namespace {

struct Reports {
  uint32_t MutedKinds = 0;
  std::string SarifPath;

  Mutex ClaimsLock;
  std::set<std::tuple<std::string_view, uint32_t, Defect>> ClaimedLines;

  std::mutex Lock;
  std::vector<Finding> Findings;
  bool IsSarifCurrent = false;
};

} // namespace

static bool applySetting(std::string_view Setting, Reports &All) {
  if (constexpr std::string_view Sarif = "sarif="; Setting.starts_with(Sarif)) {
    All.SarifPath = Setting.substr(Sarif.size());
    if (size_t At = All.SarifPath.find("%p"); At != std::string::npos)
      All.SarifPath.replace(At, 2, std::to_string(getpid()));
    return !All.SarifPath.empty();
  }
  for (size_t Kind = 0; Kind < std::size(DefectNames); ++Kind)
    if (Setting == std::string("no-") + DefectNames[Kind]) {
      All.MutedKinds |= 1U << Kind;
      return true;
    }
  return Setting.empty();
}

void readCheckSettings() {
  const char *Text = std::getenv("GPUCC_CHECK");
  for (std::string_view Rest = Text ? Text : ""; !Rest.empty();) {
    std::string Setting(Rest.substr(0, Rest.find(',')));
    Rest.remove_prefix(std::min(Setting.size() + 1, Rest.size()));
    if (applySetting(Setting, immortal<Reports>()))
      continue;
    std::string Known = "sarif=FILE";
    for (const char *Name : DefectNames)
      Known += std::string(", no-") + Name;
    giveUp("unknown setting '%s' in GPUCC_CHECK; the "
           "settings are %s",
           Setting.c_str(), Known.c_str());
  }
}

bool isReported(Defect Kind) {
  uint32_t Bits =
      1U << static_cast<int>(Kind) | 1U << static_cast<int>(shownAs(Kind));
  return (immortal<Reports>().MutedKinds & Bits) == 0;
}

bool claimReport(Defect Kind, SiteId Site, SiteId Other) {
  if (!isReported(Kind))
    return false;
  // A faulty line tends to run millions of times.
  static thread_local std::tuple<Defect, SiteId, SiteId> Recent[16];
  auto &Slot = Recent[(Site * 3 + Other) % std::size(Recent)];
  std::tuple Asked(Kind, Site + 1, Other);
  if (std::exchange(Slot, Asked) == Asked)
    return false;

  auto &All = immortal<Reports>();
  std::scoped_lock Guard(All.ClaimsLock);
  auto Claim = [&](SiteId Id) {
    const SourcePlace &Place = placeOf(Id);
    return All.ClaimedLines.emplace(Place.File, Place.Line, shownAs(Kind))
        .second;
  };
  bool IsNew = Claim(Site);
  return (Other != 0 && Claim(Other)) || IsNew;
}

static std::string formatRemark(const Remark &Said, const std::string &Level) {
  const SourcePlace &Place = placeOf(Said.Site);
  std::string Where =
      Place.Line == 0 ? "gpucc" : Place.File + ":" + std::to_string(Place.Line);
  return Where + ": " + Level + ": " + Said.Text + "\n";
}

void report(Finding Found) {
  std::string Text =
      formatRemark(Found.Error, std::string("error: ") + nameOf(Found.Kind));
  for (const Remark &Note : Found.Notes)
    Text += formatRemark(Note, "note");
  auto &All = immortal<Reports>();
  // So that a handler which exits finds the findings whole and unlocked.
  SignalsBlocked WhileAdding;
  std::scoped_lock Guard(All.Lock);
  std::fputs(Text.c_str(), stderr);
  All.Findings.push_back(std::move(Found));
  // The program may well crash before it exits.
  All.IsSarifCurrent =
      !All.SarifPath.empty() && writeSarif(All.SarifPath, All.Findings);
}

size_t finishReports() {
  auto &All = immortal<Reports>();
  std::scoped_lock Guard(All.Lock);
  size_t Errors = All.Findings.size();
  if (!All.SarifPath.empty() && !All.IsSarifCurrent &&
      !writeSarif(All.SarifPath, All.Findings)) {
    std::perror(("gpucc: error: cannot write " + All.SarifPath).c_str());
    ++Errors;
  }
  if (!All.Findings.empty())
    explain("--check found %s", countOf(All.Findings.size(), "error").c_str());
  return Errors;
}

std::string countOf(uint64_t Count, const char *Noun) {
  return std::to_string(Count) + " " + Noun + (Count == 1 ? "" : "s");
}

std::string describeAccess(bool Writes, uint64_t Bytes) {
  return (Writes ? "write of " : "read of ") + countOf(Bytes, "byte");
}

} // namespace gpucc::runtime::check
