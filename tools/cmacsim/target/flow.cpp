#include "cmacsim/target/flow.hpp"

#include <fmt/format.h>

#include "cmacsim/target/memories.hpp"
#include "cmacsim/target/top_module.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

using testbench::SourceFile;

// Those with no constant operand: Yosys also makes a $mul of an index such as network * WIDTH.
std::string count_multipliers() {
  return fmt::format(
      "opt\nwreduce\npeepopt\nopt_clean\ntee -q -o {} select -count "
      "t:$mul %ci1:+[A] w:* %i %co1:+[A] t:$mul %ci1:+[B] w:* %i %co1:+[B] %i t:$mul %i",
      kMultiplierCount);
}

std::string write_netlist(const char* file) {
  return fmt::format(
      "blackbox =A:whitebox\nhierarchy -purge_lib\nsetattr -unset src -unset hdlname\n"
      "write_json {}\n",
      file);
}

// The family's script stops before its last step, which only renames and takes long.
std::string fpga_script(const core::Design& design, const Target& target) {
  const Technology technology = target.device->technology;
  const char* family = std::array{
      "synth_ice40", "synth_ice40 -device u -dsp -spram", "synth_ecp5 -nowidelut",
      "synth_xilinx -flatten -nowidelut -noiopad -noclkbuf"}[static_cast<size_t>(technology)];
  const MemoryPlan memories = plan_memories(design, target);
  return fmt::format(
      "{0} -top {1} -run :{2}\nproc\nflatten\n{3}{4}{5}\n{0} -top {1} -run {2}:check\n"
      "tee -o device/cells.txt stat\n{6}{7}",
      family, kTop, technology == Technology::kSeries7 ? "prepare" : "coarse",
      memories.single_port_rams != 0 ? "setattr -set ram_style \"huge\" m:*.weight_sram.*\n" : "",
      memories.queues_in_blocks ? "setattr -set ram_style \"block\" m:*_queue.*\n" : "",
      count_multipliers(), target.device->is_placed() ? "write_rtlil device/mapped.il\n" : "",
      write_netlist(kMapped));
}

// The wrapper is mapped around the finished netlist, so what is placed is what was counted.
// Later versions of Yosys leave a $scopeinfo for each module, which nextpnr 0.4 tries to place.
std::string wrap_script() {
  return fmt::format(R"(read_rtlil device/mapped.il
setattr -mod -set blackbox 1 {0}
read_verilog -sv device/cmac_pin_wrapper.sv
hierarchy -top cmac_pin_wrapper
proc
synth_ice40 -top cmac_pin_wrapper -run flatten:check
setattr -mod -unset blackbox ={0}
blackbox =A:whitebox
flatten
hierarchy -top cmac_pin_wrapper
delete t:$scopeinfo
{1})",
                     kTop, write_netlist(kWrapped));
}

// For timing, each macro's pins become ports, under names that OpenSTA can look up.
std::string cells_script(const Target& target) {
  return fmt::format(R"(hierarchy -top {0}
proc
memory_collect
blackbox t:$mem_v2 r:SIZE>={1} %i %m *_port_ram %i
flatten
{2}
alumacc
memory
opt -fast -full
techmap
opt -fast
read_liberty -lib -ignore_miss_dir {3}
dfflibmap -liberty {3}
abc -liberty {3} -constr device/driver.txt -script device/gates.abc
delete t:$scopeinfo
opt_clean
rename -enumerate c:*
tee -o device/cells.txt stat -liberty {3}
{4}rename -hide t:*_port_ram c:*.weight_sram.* %i
rename -enumerate -pattern weight_sram% t:*_port_ram
rename -hide t:*_port_ram c:weight_sram* %d
rename -enumerate -pattern table% t:*_port_ram
expose -evert -sep _ t:*_port_ram
delete -output w:*_clk_i
setundef -zero
splitnets
opt_clean -purge
write_verilog -noattr -noexpr -simple-lhs device/timed.v
)",
                     kTop, target.settings.macro_rows, count_multipliers(), kLibraryLink,
                     write_netlist(kMapped));
}

std::string timing_script(const core::Design& design, const Target& target) {
  double weights_ns = 0;
  double tables_ns = 0;
  for (const Memory& memory : memories_of(design)) {
    double& slowest = memory.is_weights() ? weights_ns : tables_ns;
    slowest = std::max(slowest, macro_for(memory.rows, memory.width, memory.has_one_port,
                                          memory.is_weights(), target)
                                    .access_ns);
  }
  return fmt::format(R"(read_liberty {0}
set_cmd_units -time ns
read_verilog device/timed.v
link_design {1}
source {1}.sdc
# Ports are timed as if from and to a flip-flop, and macros answer in their access time.
set_output_delay {3:.3f} -clock {2} [all_outputs]
set_input_delay {3:.3f} -clock {2} [get_ports -quiet {{aresetn s_* m_*}} -filter "direction == input"]
set_input_delay {4:.3f} -clock {2} [get_ports -quiet weight_sram*_read_data_o*]
set_input_delay {5:.3f} -clock {2} [get_ports -quiet table*_read_data_o*]
report_checks -digits 3
)",
                     kLibraryLink, kTop, kClockPort, target.library->flip_flop.delay_ns, weights_ns,
                     tables_ns);
}

}  // namespace

std::vector<SourceFile> design_files(const core::Design& design,
                                     const std::filesystem::path& rtl_dir) {
  std::vector<SourceFile> files = testbench::read_rtl(rtl_dir);
  for (SourceFile& file : files) {
    const std::filesystem::path name = file.name;
    const bool is_sorted =
        is_one_of(name.parent_path().string(), {"bus", "datapath", "primitives"});
    file.name = "rtl" / (is_sorted ? name.filename() : name);
  }
  files.push_back({fmt::format("rtl/{}.sv", kTop), top_module(design)});
  return files;
}

std::vector<SourceFile> flow_files(const std::vector<SourceFile>& sources,
                                   const core::Design& design, const Target& target,
                                   double clock_mhz) {
  const Device& device = *target.device;
  std::string script = "read_verilog -defer -sv";
  for (const SourceFile& source : sources) script += " " + source.name;
  script += "\n" + (device.is_cells() ? cells_script(target) : fpga_script(design, target));
  std::vector<SourceFile> files = {
      {fmt::format("{}.sdc", kTop),
       fmt::format("create_clock -name {0} -period {1:.3f} [get_ports {0}]\n", kClockPort,
                   std::ceil(1e6 / clock_mhz) / 1000)},
      {"device/map.ys", script}};
  if (device.is_placed()) {
    files.insert(files.end(), {{"device/cmac_pin_wrapper.sv", pin_wrapper(design.build)},
                               {"device/wrap.ys", wrap_script()}});
  } else if (device.is_cells()) {
    const cells::Library& library = *target.library;
    files.insert(files.end(),
                 {{"device/gates.abc",
                   "strash\n&get -n\n&dch\n&nf\n&put\ntopo\nbuffer -p -c\ntopo\nupsize\ndnsize\n"},
                  {"device/driver.txt",
                   fmt::format("set_driving_cell {}\nset_load {:g}\n", printable(library.buffer),
                               1000 * library.flip_flop.clock_pf)},
                  {"device/timing.tcl", timing_script(design, target)}});
  }
  return files;
}

ToolCommand map_command() { return {"yosys", "-q", "device/map.ys"}; }
ToolCommand wrap_command() { return {"yosys", "-q", "device/wrap.ys"}; }
ToolCommand timing_command() {
  return {"sta", "-no_init", "-no_splash", "-exit", "device/timing.tcl"};
}

ToolCommand placer_command(const Device& device, const char* netlist) {
  return {"nextpnr-ice40", device.placer_option, "--package", device.package, "--json",
          netlist,         "--report",           kRouted};
}

ToolCommand route_command(const Device& device, double clock_mhz) {
  ToolCommand command = placer_command(device, kWrapped);
  command.insert(command.end(), {"--freq", fmt::to_string(clock_mhz)});
  return command;
}

std::string yosys_read_script(const core::Design& design, const std::filesystem::path& rtl_dir,
                              const std::string& read_flags) {
  std::string script = fmt::format("read_verilog -defer -sv {}", read_flags);
  for (const SourceFile& source : testbench::read_rtl(rtl_dir)) script += " ./" + source.name;
  script += "; chparam";
  for (const auto& [name, value] : testbench::rtl_parameters(design)) {
    script += fmt::format(" -set {} {}", name, value);
  }
  return fmt::format("{} {}", script, testbench::kTopModule);
}

}  // namespace cmacsim
