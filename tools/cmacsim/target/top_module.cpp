#include "cmacsim/target/top_module.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim {
namespace {

struct Port {
  std::string name;
  std::string inner;  // the accelerator's
  uint32_t bits;
  bool is_built;

  bool is_input() const { return inner.back() == 'i'; }
};

std::vector<Port> all_ports(const cmac::Build& build) {
  std::vector<Port> ports = {{kClockPort, "clk_i", 1, true}, {"aresetn", "rst_ni", 1, true}};
  const auto add = [&](const char* prefix, const char* inner_prefix, bool is_built,
                       std::initializer_list<std::pair<std::string, uint32_t>> signals) {
    for (const auto& [signal, bits] : signals) {
      // Wishbone's two data ports differ in their suffix alone.
      const std::string name = signal == "dat_i"   ? "dat_w"
                               : signal == "dat_o" ? "dat_r"
                                                   : signal.substr(0, signal.size() - 2);
      ports.push_back({prefix + name, inner_prefix + signal, bits, is_built});
    }
  };
  const auto bus = static_cast<cmac::BusKind>(build.bus);
  const bool streams = build.stream_words != 0;
  // clang-format off
  add("s_axil_", "axil_", bus == cmac::BusKind::kAxi4Lite,
      {{"awvalid_i", 1}, {"awready_o", 1}, {"awaddr_i", 16},
       {"wvalid_i", 1}, {"wready_o", 1}, {"wdata_i", 32}, {"wstrb_i", 4},
       {"bvalid_o", 1}, {"bready_i", 1}, {"bresp_o", 2},
       {"arvalid_i", 1}, {"arready_o", 1}, {"araddr_i", 16},
       {"rvalid_o", 1}, {"rready_i", 1}, {"rdata_o", 32}, {"rresp_o", 2}});
  add("s_apb_", "apb_", bus == cmac::BusKind::kApb,
      {{"psel_i", 1}, {"penable_i", 1}, {"pwrite_i", 1}, {"paddr_i", 16}, {"pwdata_i", 32},
       {"pstrb_i", 4}, {"pready_o", 1}, {"prdata_o", 32}, {"pslverr_o", 1}});
  add("s_wb_", "wb_", bus == cmac::BusKind::kWishbone,
      {{"cyc_i", 1}, {"stb_i", 1}, {"we_i", 1}, {"adr_i", 16}, {"dat_i", 32}, {"sel_i", 4},
       {"ack_o", 1}, {"err_o", 1}, {"dat_o", 32}});
  add("s_axis_", "sample_", streams,
      {{"tvalid_i", 1}, {"tready_o", 1}, {"tdata_i", 32 * std::max(build.stream_words, 1U)},
       {"tuser_i", 6}, {"tlast_i", 1}});
  add("m_axis_", "result_", streams,
      {{"tvalid_o", 1}, {"tready_i", 1}, {"tdata_o", 32 * build.outputs}, {"tlast_o", 1}});
  // clang-format on
  ports.push_back({"irq", "irq_o", 1, true});
  return ports;
}

std::vector<Port> built_ports(const cmac::Build& build) {
  std::vector<Port> ports = all_ports(build);
  const auto is_absent = [](const Port& port) { return !port.is_built; };
  ports.erase(std::remove_if(ports.begin(), ports.end(), is_absent), ports.end());
  return ports;
}

template <class Line>
std::string port_lines(const std::vector<Port>& ports, Line line) {
  std::vector<std::string> lines(ports.size());
  std::transform(ports.begin(), ports.end(), lines.begin(), line);
  return fmt::to_string(fmt::join(lines, ",\n"));
}

std::string connection(const std::string& port, const std::string& signal) {
  return fmt::format("      .{}({})", port, signal);
}

std::string heading(const char* module, const cmac::Build& build, const char* type) {
  const auto declaration = [&](const Port& port) {
    return fmt::format("    {:6} {} {:>7} {}", port.is_input() ? "input" : "output", type,
                       port.bits == 1 ? "" : fmt::format("[{}:0]", port.bits - 1), port.name);
  };
  return fmt::format("module {} #(\n    parameter WEIGHTS_FILE = \"\"\n) (\n{}\n);", module,
                     port_lines(built_ports(build), declaration));
}

}  // namespace

std::string top_module(const core::Design& design) {
  std::string parameters;
  for (const auto& [name, value] : testbench::rtl_parameters(design))
    parameters += connection(name, value) + ",\n";
  const auto inner = [](const Port& port) {
    return connection(port.inner, port.is_built     ? port.name
                                  : port.is_input() ? fmt::format("{}'d0", port.bits)
                                                    : "");
  };
  return fmt::format(
      R"(// The accelerator, with the parameters that the trained network needs. Reset is synchronous.
// With KEEP_WEIGHTS, and RAMs that can be initialised, it starts with the trained weights if
// WEIGHTS_FILE is the path of weights/bank, as the tool that reads this file sees it.

{}
  // verilator lint_off PINCONNECTEMPTY
  {} #(
{}      .WEIGHTS_FILE(WEIGHTS_FILE)
  ) accelerator (
{}
  );
  // verilator lint_on PINCONNECTEMPTY
endmodule
)",
      heading(kTop, design.build, "logic"), testbench::kTopModule, parameters,
      port_lines(all_ports(design.build), inner));
}

std::string verilog_wrapper(const cmac::Build& build) {
  const auto passed = [](const Port& port) { return connection(port.name, port.name); };
  return fmt::format(
      R"(// The top module in plain Verilog, for tools that take no SystemVerilog at the top.

{}
  {} #(.WEIGHTS_FILE(WEIGHTS_FILE)) top (
{}
  );
endmodule
)",
      heading("cmac_wrapper", build, "wire"), kTop, port_lines(built_ports(build), passed));
}

std::string pin_wrapper(const cmac::Build& build) {
  uint32_t in_bits = 0;
  uint32_t out_bits = 0;
  const std::string connections = port_lines(built_ports(build), [&](const Port& port) {
    if (port.name == kClockPort) return connection(port.name, port.name);
    uint32_t& used = port.is_input() ? in_bits : out_bits;
    used += port.bits;
    return connection(port.name, fmt::format("{}[{}+:{}]", port.is_input() ? "in_q" : "out",
                                             used - port.bits, port.bits));
  });
  return fmt::format(
      R"(// For placing only: the accelerator has more ports than a small FPGA has pins. Every input comes
// from a shift register and every output folds into another, so no port can be optimised away, and
// each is timed from or to a flip-flop.

module cmac_pin_wrapper (
    input  logic aclk,
    input  logic serial_i,
    output logic serial_o
);
  localparam int IN_BITS = {};
  localparam int OUT_BITS = {};

  logic [IN_BITS-1:0] in_q;
  logic [OUT_BITS-1:0] out, out_q;

  always_ff @(posedge aclk) begin
    in_q  <= {{in_q[IN_BITS-2:0], serial_i}};
    out_q <= {{out_q[OUT_BITS-2:0], in_q[IN_BITS-1]}} ^ out;
  end
  assign serial_o = out_q[OUT_BITS-1];

  {} top (
{}
  );
endmodule
)",
      in_bits, out_bits, kTop, connections);
}

uint32_t pin_wrapper_cells(const cmac::Build& build) {
  uint32_t bits = 0;
  for (const Port& port : built_ports(build)) bits += port.name == kClockPort ? 0 : port.bits;
  return bits;
}

}  // namespace cmacsim
