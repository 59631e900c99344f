// The accelerator in a SystemC platform of your own: one socket, one signal, and the driver.
#include <tlm_utils/simple_initiator_socket.h>

#include "core/hardware.hpp"
#include "firmware/driver.hpp"
#include "tlm/accelerator_model.hpp"

using namespace sc_core;
const cmacsim::core::Design design =
    cmacsim::core::design_for({describe(cmacsim::core::Settings{{{256}}})}, {});

struct Cpu : sc_module {
  tlm_utils::simple_initiator_socket<Cpu> socket{"socket"};
  sc_signal<bool> irq{"irq"};
  SC_CTOR(Cpu) { SC_THREAD(run); }

  uint32_t transfer(tlm::tlm_command command, uint32_t offset, uint32_t word) {
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(offset);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&word));
    payload.set_data_length(4);
    payload.set_streaming_width(4);
    sc_time delay;
    socket->b_transport(payload, delay);
    wait(delay);
    return word;
  }
  uint32_t read(uint32_t offset) { return transfer(tlm::TLM_READ_COMMAND, offset, 0); }
  void write(uint32_t offset, uint32_t word) { transfer(tlm::TLM_WRITE_COMMAND, offset, word); }
  bool wait_for_interrupt(uint32_t cycles) {
    if (!irq) wait(sc_time(10.0 * cycles, SC_NS), irq.posedge_event());
    return irq;
  }

  void run() {
    const auto check = [](cmac::Status status) { sc_assert(status == cmac::Status::kOk); };
    const cmacsim::core::Descriptor& network = design.networks[0];
    cmac::Driver driver(*this);
    check(driver.open());
    check(driver.configure(0, {&network.registers, network.offsets[0].data(), nullptr, nullptr}));
    driver.use_interrupt(true);
    const uint32_t input = 100;
    int32_t target = 12800, output = 0;
    check(driver.train(0, &input, &target, &output));
    check(driver.recall(0, &input, &output));
    std::cout << "recalled " << output << " at " << sc_time_stamp() << '\n';
  }
};

int sc_main(int, char*[]) {
  Cpu cpu("cpu");
  cmacsim::model::AcceleratorModel accelerator("cmac", design.build, sc_time(10, SC_NS));
  cpu.socket.bind(accelerator.socket);
  accelerator.irq.bind(cpu.irq);
  sc_start();
  return 0;
}
