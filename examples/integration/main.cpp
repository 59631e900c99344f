// Two trained accelerators in a platform of your own: one streams through TLM-2.0 sockets, and the
// other by DMA. These print the same:
//   integration FOLDER        for an export, or a weights.cmac
//   integration FOLDER rtl
#include <tlm_utils/multi_passthrough_initiator_socket.h>

#include "cmacsim/kit/kit.hpp"
#include "platform/dma.hpp"
#include "tlm/stream_sockets.hpp"

using namespace sc_core;
using namespace cmacsim;

struct Host : sc_module {
  enum Target { kLeft, kLeftSamples, kRight, kRightDma };
  static constexpr uint32_t kSamples = 4;

  tlm_utils::multi_passthrough_initiator_socket<Host> targets{"targets"};
  tlm_utils::simple_target_socket<Host> results{"results"};
  sc_signal<bool> reset_n{"reset_n", true};
  platform::Ram ram{4096};
  const kit::Trained& trained;

  SC_HAS_PROCESS(Host);
  Host(const sc_module_name& name, const kit::Trained& trained)
      : sc_module(name), trained(trained) {
    results.register_b_transport(this, &Host::take_result);
    SC_THREAD(run);
  }

  void transfer(Target target, tlm::tlm_command command, uint32_t address, uint32_t* words,
                uint32_t count) {
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(words));
    payload.set_data_length(4 * count);
    payload.set_streaming_width(4 * count);
    sc_time delay;
    targets[target]->b_transport(payload, delay);
    sc_assert(payload.is_response_ok());
    wait(delay);
  }
  void write(Target target, uint32_t address, uint32_t word) {
    transfer(target, tlm::TLM_WRITE_COMMAND, address, &word, 1);
  }
  uint32_t read(Target target, uint32_t address) {
    uint32_t word = 0;
    transfer(target, tlm::TLM_READ_COMMAND, address, &word, 1);
    return word;
  }

  void show(const char* side, int32_t result) const {
    std::cout << side << ' ' << trained.outputs[0].decode(result) << " at " << sc_time_stamp()
              << '\n';
  }
  void take_result(tlm::tlm_generic_payload& payload, sc_time& delay) {
    show("left", *reinterpret_cast<int32_t*>(payload.get_data_ptr()));
    delay += sc_time(105, SC_NS);  // a slow reader, which holds the stream up
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }

  // A sample is its inputs' codes, two to a word, and then a word for each target.
  void run() {
    namespace dma = cmac::map::dma;
    const cmac::Build& build = trained.design.build;
    const uint32_t words = build.input_words() + build.outputs;
    auto* samples = ram.at<uint32_t>(cmac::map::kRam);
    for (uint32_t n = 0; n < kSamples; ++n) {
      for (uint32_t i = 0; i < trained.inputs.size(); ++i)
        samples[n * words + i / 2] |= uint32_t{trained.inputs[i](0.25 * n)} << i % 2 * 16;
    }
    write(kLeft, cmac::reg::kStream, 1);
    transfer(kLeftSamples, tlm::TLM_WRITE_COMMAND, 0, samples, kSamples * words);

    const uint32_t answers = cmac::map::kRam + 2048;
    write(kRight, cmac::reg::kStream, 1);
    write(kRightDma, dma::kSource, cmac::map::kRam);
    write(kRightDma, dma::kDestination, answers);
    write(kRightDma, dma::kCount, kSamples);
    while (read(kRightDma, dma::kCount) != 0) wait(200, SC_NS);
    for (uint32_t n = 0; n < kSamples; ++n)
      show("right", ram.at<int32_t>(answers)[size_t{n} * build.outputs]);

    wait(10, SC_US);
    reset_n = false;
    wait(35, SC_NS);
    reset_n = true;
    wait(SC_ZERO_TIME);
    wait(SC_ZERO_TIME);
    while (cmac::field::kStatusBusy.get(read(kLeft, cmac::reg::kStatus))) continue;
    std::cout << "after a reset, STREAM is " << read(kLeft, cmac::reg::kStream) << " and LOADED "
              << read(kLeft, cmac::reg::kLoaded) << " at " << sc_time_stamp() << '\n';
    sc_stop();
  }
};

int sc_main(int argc, char* argv[]) {
  if (argc < 2) return std::fputs("Give an export's folder, or a weights.cmac\n", stderr), 2;
  const auto make = argc > 2 ? kit::make_rtl : kit::make_model;  // the swap
  const kit::Trained trained(argv[1], {"accelerator.stream=true"});
  const auto left = make("left", trained, sc_time(10, SC_NS));
  const auto right = make("right", trained, sc_time(7, SC_NS));

  Host host("host", trained);
  model::StreamSockets streams("streams", *left);
  platform::Dma dma("dma", host.ram, *right, 0);
  host.targets.bind(left->socket);
  host.targets.bind(streams.samples);
  host.targets.bind(right->socket);
  host.targets.bind(dma.socket);
  streams.results.bind(host.results);
  left->reset_n.bind(host.reset_n);
  right->reset_n.bind(host.reset_n);
  sc_start();
  return 0;
}
