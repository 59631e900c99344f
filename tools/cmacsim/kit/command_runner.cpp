#include "cmacsim/kit/command_runner.hpp"

#include "cmacsim/kit/back_door.hpp"
#include "cmacsim/kit/kit.hpp"
#include "cmacsim/network/composer.hpp"
#include "cmacsim/network/parts.hpp"
#include "cmacsim/scenario/scenario_file.hpp"
#include "firmware/composite/composite.hpp"
#include "firmware/composite/resident_networks.hpp"
#include "testbench/harness/simulation.hpp"

namespace cmacsim::kit {
namespace {

struct OnCore {
  explicit OnCore(const Network& network) : parts(network) { parts.load(network.weights); }
  static uint64_t cycle() { return 0; }

  CoreParts parts;
};

struct OnAccelerator {
  OnAccelerator(const Trained& trained, Backend backend)
      : accelerator((backend == Backend::kRtl ? make_rtl : make_model)(
            sc_core::sc_gen_unique_name("accelerator"), trained, {1, sc_core::SC_NS})) {
    door.set_up(trained, false);
    for (size_t n = 0; n < trained.design.networks.size(); ++n)
      parts.describe(n, trained.design.networks[n].registers);
  }
  uint64_t cycle() const {
    testbench::require_ok(parts.status());
    return accelerator->now();
  }

  std::unique_ptr<model::Accelerator> accelerator;
  BackDoor door{*accelerator};
  cmac::ResidentNetworks<BackDoor> parts{door.driver};
};

template <class Place>
class RunnerOn final : public CommandRunner {
 public:
  template <class... Arguments>
  RunnerOn(Trained trained, const Network& network, const Arguments&... arguments)
      : trained_(std::move(trained)), plan_(network.combination), place_(arguments...) {}

  uint64_t run(cmac::Kind kind, const double* inputs, const double* operands,
               double* outputs) override {
    uint16_t codes[cmac::kMaxInputs];
    int32_t encoded[cmac::kMaxOutputs] = {};
    int32_t results[cmac::kMaxOutputs] = {};
    for (size_t i = 0; i < plan_.inputs; ++i) codes[i] = trained_.inputs[i](inputs[i]);
    for (size_t i = 0; kind != cmac::Kind::kRecall && i < plan_.targets; ++i) {
      const auto [center, unit] = trained_.outputs[i];
      encoded[i] =
          core::OutputScale{kind == cmac::Kind::kTrain ? center : 0, unit}.encode(operands[i]);
    }
    const uint64_t began = place_.cycle();
    if (kind == cmac::Kind::kRecall) {
      algorithm_.recall(codes, results);
    } else if (kind == cmac::Kind::kTrain) {
      algorithm_.train(codes, encoded, results);
    } else if (plan_.composition == cmac::Composition::kPlain) {
      place_.parts.submit(kind, 0, codes, encoded, results);
      place_.parts.wait();
    } else {
      throw InputError("update", "a composite network learns only from targets", "Use train");
    }
    for (size_t i = 0; i < plan_.targets; ++i) outputs[i] = trained_.outputs[i].decode(results[i]);
    return place_.cycle() - began;
  }

 private:
  Trained trained_;
  cmac::CompositePlan plan_;
  Place place_;
  cmac::Composite<decltype(place_.parts)> algorithm_{plan_, place_.parts};
};

}  // namespace

std::unique_ptr<CommandRunner> CommandRunner::make(const SavedNetwork& saved, Backend backend,
                                                   const std::vector<std::string>& settings) {
  const Request request = load_request("", settings);
  const Trained trained(saved, request);
  const Network network =
      scheduled(resumed_network(resuming(request, saved), saved), saved.settings.training, 1);
  if (backend == Backend::kCore)
    return std::make_unique<RunnerOn<OnCore>>(trained, network, network);
  return std::make_unique<RunnerOn<OnAccelerator>>(trained, network, trained, backend);
}

}  // namespace cmacsim::kit
