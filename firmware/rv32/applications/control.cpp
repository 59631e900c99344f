// PD control plus a CMAC feed-forward term that learns from the feedback (feedback-error learning).
// The network maps the wanted motion to efforts. Whatever PD still has to add is its error.
#include "firmware/control_job.hpp"
#include "firmware/train_and_test.hpp"
#include "rv32/board.hpp"

namespace rv32 = cmacsim::rv32;
namespace plant = cmac::plant;

namespace {

using cmac::ControlJob;
using cmac::limited;
using cmac::Status;

// The external line is the accelerator's.
constexpr rv32::Line kSamplingLine = rv32::Line::kSoftware;

volatile uint32_t& plant_register(uint32_t offset) {
  return rv32::device_register(CMACSIM_PLANT_BASE + offset);
}

int64_t sensed(uint32_t axis, uint32_t quantity) {
  return static_cast<int32_t>(plant_register(plant::offset_of(axis, quantity)));
}

const cmac::TrainAndTestJob& network_job() {
  return *static_cast<cmac::TrainAndTestJob*>(cmacsim_job);
}

class Controller {
 public:
  explicit Controller(const ControlJob& job) : job_(job) {}

  const cmac::ControlSchedule& schedule() const { return job_.schedule; }

  Status set_up() {
    if (job_.feeds_forward == 0) return Status::kOk;
    return cmac::set_up_network(board_, driver_, network_job());
  }

  // The actuators move before the network learns, as every cycle until then delays the loop.
  Status step(uint32_t sample) {
    int32_t feedback[cmac::kMaxAxes];
    int32_t results[cmac::kMaxAxes] = {};
    uint32_t* inputs = recent_inputs_[steps_ % kRemembered];
    sense(inputs, feedback);
    if (job_.feeds_forward != 0) {
      if (const Status status = driver_.recall(0, inputs, results); status != Status::kOk) {
        return status;
      }
    }
    for (uint32_t a = 0; a < job_.axis_count; ++a) {
      plant_register(plant::offset_of(a, plant::kEffort)) =
          limited(feedback[a] + job_.axes[a].effort_of_result.of(results[a]));
    }
    plant_register(CMACSIM_PLANT_APPLY) = 1;
    const bool learns = job_.feeds_forward != 0 && steps_ >= job_.lead &&
                        !job_.schedule.is_frozen(sample / job_.schedule.trial_samples);
    const uint32_t* earlier = recent_inputs_[(steps_++ - job_.lead) % kRemembered];
    return learns ? learn(earlier, feedback) : Status::kOk;
  }

 private:
  static constexpr uint32_t kRemembered = ControlJob::kMaxLead + 1;

  void sense(uint32_t* inputs, int32_t* feedback) const {
    for (uint32_t a = 0, input = 0; a < job_.axis_count; ++a) {
      const ControlJob::Axis& axis = job_.axes[a];
      int64_t wanted[plant::kWantedQuantities];
      for (uint32_t q = 0; q < plant::kWantedQuantities; ++q, ++input) {
        wanted[q] = sensed(a, q);
        const uint32_t code = 1 + axis.inputs[q].to_levels.of(wanted[q] - axis.inputs[q].low);
        inputs[input / 2] = input % 2 == 0 ? code : inputs[input / 2] | code << 16;
      }
      const int32_t position_error =
          limited(wanted[plant::kWantedPosition] - sensed(a, plant::kPosition));
      const int32_t speed_error = limited(wanted[plant::kWantedSpeed] - sensed(a, plant::kSpeed));
      feedback[a] = limited(axis.proportional.of(position_error) + axis.derivative.of(speed_error));
    }
  }

  // Errors too quick for the loop to follow can pile up in the weights; the dead zone slows that.
  Status learn(const uint32_t* inputs, const int32_t* feedback) {
    int32_t errors[cmac::kMaxAxes];
    int32_t results[cmac::kMaxAxes];
    for (uint32_t a = 0; a < job_.axis_count; ++a) {
      const ControlJob::Axis& axis = job_.axes[a];
      errors[a] =
          limited(axis.error_of_effort.of(feedback[a] - limited(feedback[a], axis.dead_zone)));
    }
    return driver_.update(0, inputs, errors, results);
  }

  const ControlJob& job_;
  rv32::Board board_;
  cmac::Driver<rv32::Board> driver_{board_};
  uint32_t steps_ = 0;
  uint32_t recent_inputs_[kRemembered][cmac::kMaxInputs / 2] = {};
};

Controller* controller;
volatile Status outcome;
volatile bool finished;

// If a step outlasts the sampling period, the line is high again on return, and the next step takes
// the newest sample.
void on_sample() {
  const uint32_t sample = plant_register(CMACSIM_PLANT_SAMPLE);
  const bool over = sample >= controller->schedule().samples();
  const Status status = over ? Status::kOk : controller->step(sample);
  if (!over && status == Status::kOk) return;
  rv32::set_interrupt_handler(kSamplingLine, nullptr);
  outcome = status;
  finished = true;
}

}  // namespace

int main() {
  if (cmacsim_job == nullptr) return static_cast<int>(Status::kBadArgument);
  static Controller instance(*rv32::Board::at<ControlJob>(network_job().application));
  controller = &instance;
  if (const Status status = instance.set_up(); status != Status::kOk) {
    return static_cast<int>(status);
  }
  rv32::set_interrupt_handler(kSamplingLine, on_sample);
  plant_register(CMACSIM_PLANT_START) = 1;
  rv32::sleep_until([] { return finished; });
  return static_cast<int>(outcome);
}
