#include "cmacsim/export/naming.hpp"

#include <regex>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace cmacsim::exporting {
namespace {

// Of SystemVerilog, C++ and C, and then the lower-case names that namespace cmac has.
constexpr std::string_view kTakenNames =
    " accept_on alias always always_comb always_ff always_latch and assert assign assume automatic"
    " before begin bind bins binsof bit break buf bufif0 bufif1 byte case casex casez cell chandle"
    " checker class clocking cmos config const constraint context continue cover covergroup"
    " coverpoint cross deassign default defparam design disable dist do edge else end endcase"
    " endchecker endclass endclocking endconfig endfunction endgenerate endgroup endinterface"
    " endmodule endpackage endprimitive endprogram endproperty endsequence endspecify endtable"
    " endtask enum event eventually expect export extends extern final first_match for force"
    " foreach forever fork forkjoin function generate genvar global highz0 highz1 if iff ifnone"
    " ignore_bins illegal_bins implements implies import incdir include initial inout input inside"
    " instance int integer interconnect interface intersect join join_any join_none large let"
    " liblist library local localparam logic longint macromodule matches medium modport module nand"
    " negedge nettype new nexttime nmos nor noshowcancelled not notif0 notif1 null or output "
    "package"
    " packed parameter pmos posedge primitive priority program property protected pull0 pull1"
    " pulldown pullup pulsestyle_ondetect pulsestyle_onevent pure rand randc randcase randsequence"
    " rcmos real realtime ref reg reject_on release repeat restrict return rnmos rpmos rtran"
    " rtranif0 rtranif1 s_always s_eventually s_nexttime s_until s_until_with scalared sequence"
    " shortint shortreal showcancelled signed small soft solve specify specparam static string"
    " strong strong0 strong1 struct super supply0 supply1 sync_accept_on sync_reject_on table "
    "tagged"
    " task this throughout time timeprecision timeunit tran tranif0 tranif1 tri tri0 tri1 triand"
    " trior trireg type typedef union unique unique0 unsigned until until_with untyped use uwire "
    "var"
    " vectored virtual void wait wait_order wand weak weak0 weak1 while wildcard wire with within"
    " wor xnor xor alignas alignof and_eq asm auto bitand bitor bool catch char compl concept"
    " const_cast consteval constexpr constinit decltype delete double dynamic_cast explicit false"
    " float friend goto inline long mutable namespace noexcept not_eq nullptr operator or_eq "
    "private"
    " public register reinterpret_cast requires short sizeof static_assert static_cast switch"
    " template thread_local throw true try typeid typename typeof using volatile xor_eq linux unix"
    " std cmac clamp class_of class_pattern outputs_for clog2 code_of compressed decode dma field "
    "for_each_register larger largest"
    " level_of map narrow pack_codes probe product reg shifted smaller widen ";

}  // namespace

Naming::Naming(std::string name) : name_(std::move(name)) {
  if (name_.empty()) return;
  if (name_.size() > 40 || !std::regex_match(name_, std::regex("[a-z][a-z0-9]*(_[a-z0-9]+)*"))) {
    throw InputError(
        "--name", in_quotes(name_) + " cannot name a module and a namespace",
        "Use up to 40 small letters, digits and single underscores, starting with a letter");
  }
  if (kTakenNames.find(" " + name_ + " ") != std::string_view::npos) {
    throw InputError("--name",
                     in_quotes(name_) + " has a meaning in SystemVerilog, C++ or the driver",
                     "Use another, such as " + name_ + "_net");
  }
}

std::string Naming::in_firmware(const std::string& text) const {
  static const std::regex kNetwork("(cmac::|cmac_)trained");
  return name_.empty() ? text : std::regex_replace(text, kNetwork, "$01" + name_);
}

std::string Naming::operator()(const std::string& text) const {
  static const std::regex kModules(
      R"(\bcmac_top\b|\bcmac(?=_(?!trained|registers\.h)|\.core\b)|(export:)cmac)");
  return name_.empty() ? text : in_firmware(std::regex_replace(text, kModules, "$01" + name_));
}

}  // namespace cmacsim::exporting
