// The model as a TLM-2.0 target in a platform that is not ours, with kernel time and a real signal.
#include <tlm_utils/simple_initiator_socket.h>

#include <boost/test/unit_test.hpp>

#include "core/hardware.hpp"
#include "tlm/accelerator_model.hpp"

using namespace cmacsim;
using namespace sc_core;
namespace reg = cmac::reg;

int sc_main(int, char*[]) { return 1; }

namespace {

// Sends one recall, and takes its result at once.
struct StreamPartner : model::SampleSource, model::ResultSink {
  uint32_t words[3] = {};
  model::SampleBeat beat{model::kNever, words, 0, true};
  sc_event has_result;

  const model::SampleBeat& next_beat() override { return beat; }
  void beat_taken(model::Cycle) override { beat.valid_from = model::kNever; }
  model::Cycle ready_from(model::Cycle cycle) override { return cycle; }
  void take_result(model::Cycle, const int32_t*, bool) override { has_result.notify(); }
};

struct Initiator : sc_module {
  std::function<void(Initiator&)> script;
  tlm_utils::simple_initiator_socket<Initiator> socket{"socket"};
  sc_signal<bool> irq{"irq"};
  sc_time period{10, SC_NS};
  tlm::tlm_generic_payload payload;
  uint32_t data = 0;
  bool finished = false;

  sc_event responded;

  SC_CTOR(Initiator) {
    socket.register_nb_transport_bw(this, &Initiator::take_response);
    SC_THREAD(run);
  }

  tlm::tlm_sync_enum take_response(tlm::tlm_generic_payload&, tlm::tlm_phase& phase,
                                   sc_time& delay) {
    if (phase != tlm::BEGIN_RESP) return tlm::TLM_ACCEPTED;
    responded.notify(delay);
    return tlm::TLM_COMPLETED;
  }

  void prepare(tlm::tlm_command command, uint64_t address, uint32_t value = 0) {
    data = value;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&data));
    payload.set_data_length(4);
    payload.set_streaming_width(4);
    payload.set_byte_enable_ptr(nullptr);
    payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
  }

  tlm::tlm_response_status send() {
    sc_time delay = SC_ZERO_TIME;
    socket->b_transport(payload, delay);
    wait(delay);
    return payload.get_response_status();
  }

  tlm::tlm_response_status access(tlm::tlm_command command, uint64_t address, uint32_t value = 0) {
    prepare(command, address, value);
    return send();
  }

  void check_timing() {
    BOOST_TEST(access(tlm::TLM_READ_COMMAND, reg::kId) == tlm::TLM_OK_RESPONSE);
    BOOST_TEST(data == cmac::kIdentity);
    BOOST_TEST(sc_time_stamp() == 3 * period);
    wait(1, SC_NS);
    access(tlm::TLM_READ_COMMAND, reg::kId);
    BOOST_TEST(sc_time_stamp() == 7 * period);
  }

  void check_non_blocking() {
    prepare(tlm::TLM_READ_COMMAND, reg::kId);
    const sc_time due = sc_time_stamp() + 3 * period;
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    sc_time delay = SC_ZERO_TIME;
    socket->nb_transport_fw(payload, phase, delay);
    wait(responded);
    BOOST_TEST(payload.is_response_ok());
    BOOST_TEST(data == cmac::kIdentity);
    BOOST_TEST(sc_time_stamp() == due);
  }

  void check_responses() {
    BOOST_TEST(access(tlm::TLM_READ_COMMAND, 0x3000) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
    BOOST_TEST(access(tlm::TLM_READ_COMMAND, 0x10000) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
    BOOST_TEST(access(tlm::TLM_READ_COMMAND, 2) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
    BOOST_TEST(access(tlm::TLM_WRITE_COMMAND, reg::kId) == tlm::TLM_COMMAND_ERROR_RESPONSE);
    BOOST_TEST(access(tlm::TLM_READ_COMMAND, reg::result(0)) == tlm::TLM_GENERIC_ERROR_RESPONSE);
    BOOST_TEST(access(tlm::TLM_IGNORE_COMMAND, reg::kId) == tlm::TLM_OK_RESPONSE);
    prepare(tlm::TLM_READ_COMMAND, reg::kId);
    payload.set_streaming_width(2);
    BOOST_TEST(send() == tlm::TLM_BURST_ERROR_RESPONSE);

    unsigned char enables[] = {TLM_BYTE_ENABLED, TLM_BYTE_DISABLED};
    for (const auto command : {tlm::TLM_WRITE_COMMAND, tlm::TLM_READ_COMMAND}) {
      prepare(command, command == tlm::TLM_READ_COMMAND ? reg::kId : reg::kIrqEnable, 0xAAAAAAAA);
      payload.set_byte_enable_ptr(enables);
      payload.set_byte_enable_length(2);
      BOOST_TEST(send() == (command == tlm::TLM_READ_COMMAND
                                ? tlm::TLM_OK_RESPONSE
                                : tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE));
    }
    BOOST_TEST(data == ((cmac::kIdentity & 0x00FF00FF) | 0xAA00AA00));
    access(tlm::TLM_WRITE_COMMAND, reg::kErrors, 0x3F);
  }

  void check_interrupt_and_debug() {
    enable_network();
    access(tlm::TLM_WRITE_COMMAND, reg::kIrqEnable, 1);
    access(tlm::TLM_WRITE_COMMAND, reg::kCommand, 0);
    const sc_time accepted = sc_time_stamp() - period;
    wait(irq.posedge_event());
    BOOST_TEST(sc_time_stamp() - accepted == (8 + 2 + 16 + 1) * period);

    prepare(tlm::TLM_READ_COMMAND, reg::result(0), 99);
    BOOST_TEST(socket->transport_dbg(payload) == 4);
    BOOST_TEST(data == 0);
    BOOST_TEST(access(tlm::TLM_READ_COMMAND, reg::result(0)) == tlm::TLM_OK_RESPONSE);
    const sc_time falls = sc_time_stamp() + period;
    wait(irq.negedge_event());
    BOOST_TEST(sc_time_stamp() == falls);
  }

  void enable_network() {
    wait(2000 * period);
    access(tlm::TLM_WRITE_COMMAND, reg::enable(0), 1);
  }

  void check_debug_follows_time() {
    enable_network();
    access(tlm::TLM_WRITE_COMMAND, reg::kCommand, 0);
    wait(1000 * period);
    prepare(tlm::TLM_READ_COMMAND, reg::kStatus);
    BOOST_TEST(socket->transport_dbg(payload) == 4);
    const uint32_t peeked = data;
    BOOST_TEST(cmac::field::kStatusResultReady.get(peeked) == 1);
    const sc_time due = sc_time_stamp() + 3 * period;
    access(tlm::TLM_READ_COMMAND, reg::kStatus);
    BOOST_TEST(data == peeked);
    BOOST_TEST(sc_time_stamp() == due);
  }

  void check_streams(model::Accelerator& accelerator, StreamPartner& partner) {
    enable_network();
    access(tlm::TLM_WRITE_COMMAND, reg::kStream, 1);
    wait(100 * period);
    const sc_time due = sc_time_stamp() + (8 + 2 + 16 + 1) * period;
    partner.beat.valid_from = accelerator.clock().cycle_at(sc_time_stamp());
    accelerator.reschedule();
    wait(1000 * period, partner.has_result);
    BOOST_TEST(sc_time_stamp() == due);
  }

  void run() {
    script(*this);
    finished = true;
  }
};

core::Design frozen_streaming_design() {
  core::Settings settings;
  settings.inputs.resize(4);
  settings.weights = 4096;
  core::Hardware hardware;
  hardware.frozen = hardware.stream = true;
  return core::design_for({core::describe(settings)}, hardware);
}

struct System {
  explicit System(const std::string& name)
      : initiator((name + "_initiator").c_str()),
        accelerator(name.c_str(), design.build, initiator.period, design.networks.data()) {
    initiator.socket.bind(accelerator.socket);
  }

  core::Design design = frozen_streaming_design();
  Initiator initiator;
  model::AcceleratorModel accelerator;
};

std::vector<std::string> refusals;

void keep_refusals(const sc_report& report, const sc_actions& actions) {
  if (report.get_msg_type() != std::string(model::Accelerator::kRefusalReport)) {
    return sc_report_handler::default_handler(report, actions);
  }
  BOOST_TEST(report.get_severity() == SC_WARNING);
  refusals.emplace_back(report.get_msg());
}

// Those of check_responses() and the dropped sample, and none from the silenced system.
void check_refusals() {
  BOOST_TEST(refusals.size() == 8);
  for (const char* start :
       {"with_irq refused the read of 0x3000 (reserved) in cycle 12: ERRORS.ADDRESS",
        "with_irq refused the access to 0x10000 in cycle 13: addresses have 16 bits",
        "with_irq refused the write of 0x0000 (ID) in cycle 18: ERRORS.ADDRESS",
        "with_irq refused the read of 0x0080 (RESULT) in cycle 21: ERRORS.UNDERFLOW",
        "with_irq refused the access to 0x0000 in cycle 22: it is not one word",
        "with_streams refused a streamed sample in cycle 3000: ERRORS.COMMAND"}) {
    const auto starts = [&](const std::string& text) { return text.rfind(start, 0) == 0; };
    BOOST_TEST(std::count_if(refusals.begin(), refusals.end(), starts) == 1, start);
  }
}

}  // namespace

// SystemC elaborates only once, so the systems run side by side.
BOOST_AUTO_TEST_CASE(a_standard_target_whichever_ports_are_bound) {
  System with_irq("with_irq");
  with_irq.accelerator.irq.bind(with_irq.initiator.irq);
  with_irq.initiator.script = [](Initiator& initiator) {
    initiator.check_timing();
    initiator.check_non_blocking();
    initiator.check_responses();
    initiator.check_interrupt_and_debug();
  };

  System silenced("silenced");
  silenced.accelerator.silence_refusals();
  silenced.initiator.script = &Initiator::check_responses;

  System socket_only("socket_only");
  socket_only.initiator.script = &Initiator::check_debug_follows_time;

  System with_streams("with_streams");
  StreamPartner partner;
  with_streams.accelerator.samples.bind(partner);
  with_streams.accelerator.results.bind(partner);
  with_streams.initiator.script = [&](Initiator& initiator) {
    initiator.check_streams(with_streams.accelerator, partner);
    partner.beat = {3000, partner.words, cmac::field::kCommandNetwork.put(1), true};
    with_streams.accelerator.reschedule();
  };

  sc_report_handler::set_handler(keep_refusals);
  sc_start();
  check_refusals();
  for (const System* system : {&with_irq, &silenced, &socket_only, &with_streams}) {
    BOOST_TEST(system->initiator.finished);
  }
}

BOOST_AUTO_TEST_CASE(a_clock_reports_a_period_of_zero_and_the_end_of_time) {
  const auto says = [](const char* part) {
    return [part](const sc_report& report) {
      return std::string(report.get_msg()).find(part) != std::string::npos;
    };
  };
  BOOST_CHECK_EXCEPTION(model::Clock{SC_ZERO_TIME}, sc_report, says("period is 0"));
  const model::Clock slow(sc_time(1, SC_MS));
  BOOST_TEST(slow.cycle_at(slow.time_of(9'000'000'001)) == 9'000'000'001U);
  BOOST_CHECK_EXCEPTION(slow.time_of(20'000'000'000), sc_report, says("time has run out"));
}
