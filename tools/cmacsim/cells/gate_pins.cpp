#include "cmacsim/cells/gate_pins.hpp"

namespace cmacsim::cells {
namespace {

class GatePins final : public testbench::Pins {
 public:
  GatePins(GateSimulator& gates, const Netlist& netlist)
      : gates_(gates), ports_(netlist.ports), irq_(ports_.at("irq").at(0)) {
    testbench::BusRequest& request = in_.request;
    testbench::BusAnswer& answer = out_.answer;
    // clang-format off
    link(inputs_, "", {{"aresetn", &in_.rst_n}, {"m_axis_tready", &in_.result_tready}});
    link(inputs_, "s_axil_", {{"awvalid", &in_.awvalid}, {"awaddr", &in_.awaddr},
        {"wvalid", &in_.wvalid}, {"wdata", &in_.wdata}, {"wstrb", &in_.wstrb}, {"bready", &in_.bready},
        {"arvalid", &in_.arvalid}, {"araddr", &in_.araddr}, {"rready", &in_.rready}});
    link(outputs_, "s_axil_", {{"awready", &out_.awready}, {"wready", &out_.wready},
        {"bvalid", &out_.bvalid}, {"bresp", &out_.bresp}, {"arready", &out_.arready},
        {"rvalid", &out_.rvalid}, {"rdata", &out_.rdata}, {"rresp", &out_.rresp}});
    link(inputs_, "s_apb_", {{"psel", &request.selects}, {"penable", &request.enables},
        {"pwrite", &request.writes}, {"paddr", &request.address}, {"pwdata", &request.data},
        {"pstrb", &request.strobes}});
    link(outputs_, "s_apb_", {{"pready", &answer.ready}, {"pslverr", &answer.error}, {"prdata", &answer.data}});
    link(inputs_, "s_wb_", {{"cyc", &request.selects}, {"stb", &request.enables}, {"we", &request.writes},
        {"adr", &request.address}, {"dat_w", &request.data}, {"sel", &request.strobes}});
    link(outputs_, "s_wb_", {{"ack", &answer.ready}, {"err", &answer.error}, {"dat_r", &answer.data}});
    link(inputs_, "s_axis_", {{"tvalid", &in_.sample_tvalid}, {"tuser", &in_.sample_tuser}, {"tlast", &in_.sample_tlast}});
    link(outputs_, "", {{"s_axis_tready", &out_.sample_tready}, {"m_axis_tvalid", &out_.result_tvalid},
        {"m_axis_tlast", &out_.result_tlast}, {"m_axis_tdata", out_.result_tdata}});
    // clang-format on
  }

  void tick(const testbench::InputPins& in, testbench::OutputPins& out) override {
    // An idle bus stands still. The bridge fills it with noise, which would cost energy.
    testbench::BusRequest request = in_.request;
    request.selects = request.enables = false;
    in_ = in;
    if (!in.request.selects || (in.bus == kWishbone && !in.request.enables)) in_.request = request;
    for (const Link& input : inputs_) drive(*input.nets, input.bytes);
    if (in.sample_tvalid) drive(ports_.at("s_axis_tdata"), in.sample_tdata);
    gates_.settle();
    out_ = {};
    for (const auto& [nets, bytes] : outputs_) {
      for (size_t bit = 0; bit < nets->size(); ++bit)
        static_cast<uint8_t*>(bytes)[bit / 8] |= gates_.get((*nets)[bit]) << bit % 8;
    }
    gates_.clock();
    gates_.settle();
    out = out_;
    out.irq_after_edge = gates_.get(irq_);
  }

 private:
  static constexpr uint8_t kWishbone = 2;

  struct Link {
    const std::vector<Net>* nets;
    void* bytes;  // little-endian, as the verilated RTL's are
  };

  // A build has only some of the ports.
  void link(std::vector<Link>& links, const std::string& prefix,
            std::initializer_list<std::pair<const char*, void*>> members) {
    for (const auto& [name, bytes] : members) {
      if (ports_.count(prefix + name) != 0) links.push_back({&ports_.at(prefix + name), bytes});
    }
  }

  void drive(const std::vector<Net>& nets, const void* bytes) {
    for (size_t bit = 0; bit < nets.size(); ++bit)
      gates_.set(nets[bit], static_cast<const uint8_t*>(bytes)[bit / 8] >> bit % 8 & 1);
  }

  GateSimulator& gates_;
  const Connections& ports_;
  Net irq_;
  testbench::InputPins in_{};
  testbench::OutputPins out_{};
  std::vector<Link> inputs_;
  std::vector<Link> outputs_;
};

}  // namespace

std::unique_ptr<testbench::Pins> gate_pins(GateSimulator& gates, const Netlist& netlist) {
  return std::make_unique<GatePins>(gates, netlist);
}

}  // namespace cmacsim::cells
