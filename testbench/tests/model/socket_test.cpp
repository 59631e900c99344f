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

struct Initiator : sc_module {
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
    wait(2000 * period);
    access(tlm::TLM_WRITE_COMMAND, reg::enable(0), 1);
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

  void run() {
    check_timing();
    check_non_blocking();
    check_responses();
    check_interrupt_and_debug();
    finished = true;
  }
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_standard_target) {
  core::Settings settings;
  settings.inputs.resize(4);
  settings.weights = 4096;
  core::Hardware hardware;
  hardware.frozen = true;
  const core::Design design = core::design_for({core::describe(settings)}, hardware);
  Initiator initiator("initiator");
  model::AcceleratorModel accelerator("accelerator", design.build, initiator.period,
                                      design.networks.data());
  initiator.socket.bind(accelerator.socket);
  accelerator.irq.bind(initiator.irq);
  sc_start();
  BOOST_TEST(initiator.finished);
}
