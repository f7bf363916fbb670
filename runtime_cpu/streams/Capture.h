// Stream capture: what is issued to a stream becomes a graph instead of
// running. Streams call it, and graphs/Capture.cpp defines it.
#ifndef GPUCC_RUNTIME_STREAMS_CAPTURE_H
#define GPUCC_RUNTIME_STREAMS_CAPTURE_H

#include "streams/Scheduler.h"
#include "support/Context.h"

#include <span>

namespace gpucc::runtime {

using Event = CUevent_st;
using Stream = CUstream_st;
struct ThreadState;

struct Capture {
  unsigned long long Id;
  cudaGraph_t Target;
  /// Whether the program has not seen the graph, so that a failure destroys it.
  bool OwnsTarget;
  cudaStreamCaptureMode Mode;
  const ThreadState *Thread;
  /// The first is where it began. Empty once it has ended.
  std::vector<std::shared_ptr<Queue>> Members = {};
  /// The nodes that the other members have added.
  std::vector<cudaGraphNode_t> Captured = {};
  /// For cudaStreamGetCaptureInfo to point at.
  std::vector<cudaGraphEdgeData> DefaultEdges = {};
  bool IsInvalidated = false;
};

/// Target is null for a new graph.
void beginCapture(Stream &Origin, cudaGraph_t Target,
                  std::span<const cudaGraphNode_t> After,
                  cudaStreamCaptureMode Mode);
cudaGraph_t endCapture(Stream &Origin);
/// Ends the capture, if any, that began in a stream that is being destroyed.
void abandonCapture(Stream &Origin);
/// The same for all streams of a context. Owner is null for the primary one.
void abandonCapturesOf(int Device, const Context *Owner);

void capture(Stream &In, CommandPtr Action);
void captureRecord(Stream &In, Event &Recorded);
/// For a wait in which the stream is capturing or the event was captured.
void captureWait(Stream &Waiting, const Event &Awaited);

/// Whether the legacy default stream would have to wait for a capture.
bool blocksLegacyStream(int Device);

// These fail, and invalidate the captures concerned.
void forbidIfCapturing(Stream &Used);
void forbidIfCaptured(const Event &Used);
void forbidLegacyStreamInCapture(int Device);
void forbidDeviceSynchronizeInCapture(int Device);
/// For calls such as cudaMalloc, which a graph would not replay.
void forbidUnsafeCallInCapture();

} // namespace gpucc::runtime

#endif
