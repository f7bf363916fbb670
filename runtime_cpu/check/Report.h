// What the checker tells the user, and the settings of GPUCC_CHECK.
#ifndef GPUCC_RUNTIME_CHECK_REPORT_H
#define GPUCC_RUNTIME_CHECK_REPORT_H

#include "check/Finding.h"

namespace gpucc::runtime::check {

/// Ends the process if GPUCC_CHECK cannot be understood.
void readCheckSettings();
bool isReported(Defect Kind);

/// Whether the caller should go on to report: each line is reported once for
/// each kind. A defect between two lines is new if either is.
bool claimReport(Defect Kind, SiteId Site, SiteId Other = 0);
void report(Finding Found);

/// Prints the summary and writes the SARIF file. Returns the number of errors.
size_t finishReports();

/// "1 byte", "4 bytes".
std::string countOf(uint64_t Count, const char *Noun);
/// "write of 4 bytes".
std::string describeAccess(bool Writes, uint64_t Bytes);

} // namespace gpucc::runtime::check

#endif
