#include "testbench/harness/job_monitor.hpp"

namespace cmacsim::testbench {
namespace {

// The flags of a kNote event.
enum Note : uint8_t {
  kMilestone,
  kCounter,
  kCounterOfTraining,
  kRecallLatency,
  kEndToEndLatency,
  kFractionDone
};

constexpr double kWholeJob = 1 << 30;  // as the value of a kFractionDone

void send_weights(Stage& stage, const JobImage& image) {
  platform::Ram& ram = stage.platform.ram;
  const int32_t* weights = ram.at<int32_t>(ram.at<cmac::TrainAndTestJob>(image.address())->weights);
  for (uint64_t at = 0; at < image.weight_count(); ++at) {
    stage.events.put(EventKind::kData, at, weights[at], static_cast<uint16_t>(Channel::kWeight));
  }
}

}  // namespace

JobMonitor::JobMonitor(Stage& stage, const JobImage& image)
    : stage_(stage),
      image_(image),
      job_(*stage.platform.ram.at<cmac::TrainAndTestJob>(image.address())),
      progress_(job_, image.weight_count(), stage.platform.accelerator.build().bank_depth) {
  // On one back end, events are too few to fill a block in good time.
  stage.platform.bus.on_beat = [this] {
    send_progress();
    stage_.events.flush();
  };
  stage.on_operation = [this](const model::OperationTrace& operation) {
    const auto kind = static_cast<cmac::Kind>(cmac::field::kCommandKind.get(operation.command));
    if (kind == cmac::Kind::kRecall) add(recall_, operation.ended - operation.accepted, 1);
  };
}

void JobMonitor::send_outputs(Channel channel, uint32_t rows) {
  const int32_t* outputs = stage_.platform.ram.at<int32_t>(job_.outputs);
  uint64_t index = 0;
  for (; rows != 0; --rows, outputs += job_.output_words) {
    for (uint32_t output = 0; output < image_.outputs(); ++output) {
      stage_.events.put(EventKind::kData, index++, outputs[output], static_cast<uint16_t>(channel));
    }
  }
}

void JobMonitor::send_progress() {
  const double done = progress_.fraction_done(stage_.platform.bus.accesses());
  stage_.events.put(EventKind::kNote, 0, done * kWholeJob, 0, kFractionDone);
}

void JobMonitor::report(cmac::Milestone milestone, uint32_t value, model::Cycle cycle) {
  progress_.note(milestone, value, stage_.platform.bus.accesses());
  if (milestone == cmac::Milestone::kProgress) return send_progress();
  if (stage_.on_milestone) stage_.on_milestone(milestone);
  if (milestone == cmac::Milestone::kEpochDone) {
    send_outputs(Channel::kOnlineOutput, job_.train_rows);
  } else if (milestone == cmac::Milestone::kRecallsDone) {
    send_outputs(Channel::kOutput, job_.train_rows + job_.test_rows);
  } else if (milestone == cmac::Milestone::kFreeRunDone) {
    send_outputs(Channel::kOutput, job_.test_rows);
  }
  stage_.events.put(EventKind::kNote, cycle, value, static_cast<uint16_t>(milestone), kMilestone);
}

void JobMonitor::finish(cmac::Status status) {
  require_ok(status);
  send_progress();
  if (!job_.skips_weights) send_weights(stage_, image_);
  for (size_t counter = 0; counter < std::size(job_.counters); ++counter) {
    stage_.events.put(EventKind::kNote, 0, job_.counters[counter], counter, kCounter);
    stage_.events.put(EventKind::kNote, 0, job_.counters_of_training[counter], counter,
                      kCounterOfTraining);
  }
  for (auto [tally, note] :
       {std::pair(&recall_, kRecallLatency), {&end_to_end_, kEndToEndLatency}}) {
    add(*tally, model::kNever, 0);
    for (const auto [cycles, count] : tally->histogram) {
      stage_.events.put(EventKind::kNote, cycles, count, 0, note);
    }
  }
}

void JobCollector::take(const Event& event) {
  switch (event.kind) {
    case EventKind::kAccepted:
      operation_.kind = static_cast<cmac::Kind>(cmac::field::kCommandKind.get(event.value));
      break;
    case EventKind::kStarted:
      operation_.start_cycle = event.cycle;
      break;
    case EventKind::kResult:
      operation_results_[event.tag] = static_cast<int32_t>(event.value);
      if (event.tag + 1U < job_.design.build.outputs || !hooks_.operation) break;
      operation_.end_cycle = event.cycle;
      operation_.results = operation_results_;
      hooks_.operation(operation_);
      ++operation_.index;
      break;
    case EventKind::kData:
      (static_cast<Channel>(event.tag) == Channel::kWeight ? result_.weights : outputs_)
          .push_back(static_cast<int32_t>(event.value));
      break;
    case EventKind::kNote:
      take_note(event);
      break;
    default:
      break;
  }
}

void JobCollector::take_note(const Event& event) {
  switch (event.flags) {
    case kMilestone:
      return take_milestone(static_cast<cmac::Milestone>(event.tag), event);
    case kFractionDone:
      if (hooks_.progress) hooks_.progress(event.value / kWholeJob);
      return;
    case kCounter:
      result_.counters.at(event.tag) = event.value;
      return;
    case kCounterOfTraining:
      counters_of_training_.at(event.tag) = event.value;
      return;
    case kRecallLatency:
      result_.recall_latency[event.cycle] = event.value;
      return;
    default:
      result_.end_to_end_latency[event.cycle] = event.value;
  }
}

void JobCollector::take_milestone(cmac::Milestone milestone, const Event& event) {
  const double trains = static_cast<double>(job_.train.rows) * job_.epochs;
  const double recalls = static_cast<double>(job_.train.rows) + job_.test.rows;
  const auto cycles_each = [&](double commands) {
    return commands > 0 ? (event.cycle - phase_began_) / commands : 0;
  };
  switch (milestone) {
    case cmac::Milestone::kProgress:  // comes as a kFractionDone
      break;
    case cmac::Milestone::kEpochDone:
      if (hooks_.epoch) hooks_.epoch(event.value, outputs_);
      outputs_.clear();
      result_.cycles_per_train = cycles_each(trains);
      break;
    case cmac::Milestone::kRecallsBegin:
    case cmac::Milestone::kTrainingBegins:
      phase_began_ = event.cycle;
      break;
    case cmac::Milestone::kFreeRunDone:
      result_.free_run_states = std::exchange(outputs_, {});
      break;
    case cmac::Milestone::kRecallsDone: {
      result_.cycles_per_recall = cycles_each(recalls);
      const size_t width = job_.outputs();
      result_.test_outputs.assign(outputs_.begin() + job_.train.rows * width, outputs_.end());
      outputs_.resize(job_.train.rows * width);
      result_.train_outputs = std::exchange(outputs_, {});
    }
  }
}

}  // namespace cmacsim::testbench
