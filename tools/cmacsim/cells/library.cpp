#include "cmacsim/cells/library.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <cmath>
#include <sstream>

#include "cmacsim/cells/liberty.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace cmacsim::cells {
namespace {

std::vector<double> numbers_of(const Group& group, const std::string& attribute) {
  const auto found = group.attributes.find(attribute);
  if (found == group.attributes.end()) return {};
  std::string text = boost::join(found->second, " ");
  std::replace_if(text.begin(), text.end(), boost::is_any_of(",\\"), ' ');
  std::istringstream words(text);
  return {std::istream_iterator<double>(words), {}};
}

double number_of(const Group& group, const std::string& attribute) {
  const std::vector<double> numbers = numbers_of(group, attribute);
  return numbers.empty() ? 0 : numbers[0];
}

class LibraryReader {
 public:
  explicit LibraryReader(const std::filesystem::path& file) : root_(read_liberty(file)) {
    library_.file = file;
    pf_ = unit("capacitive_load_unit", 'p');
    ns_ = unit("time_unit", 'n');
    nw_ = unit("leakage_power_unit", 'n');
    const double volt = unit("voltage_unit", ' ');
    pj_ = pf_ * volt * volt;
    library_.volts = number_of(root_, "nom_voltage") * volt;
    if (library_.volts <= 0) refuse(root_, "the library has no nom_voltage");
    for (const Group& group : root_.groups) {
      if (ends_with(group.kind, "_template") && !group.names.empty())
        templates_[group.names[0]] = &group;
    }
  }

  Library read() && {
    const Group& flip_flop = smallest("flip-flop", [](const Group& cell) {
      const auto states = cell.all("ff");
      return !states.empty() && states[0]->text("clocked_on").find_first_of("!'") == kNowhere;
    });
    time_flip_flop(flip_flop);
    for (const Group* cell : root_.all("cell")) {
      if (!cell->names.empty()) library_.types[cell->names[0]] = cell_type(*cell);
    }
    const auto is_buffer = [&](const Group& cell) {
      const CellType& type = library_.types.at(cell.names[0]);
      return type.inputs.size() == 1 && type.outputs.size() == 1 &&
             type.outputs[0].function == variable(0);
    };
    library_.buffer = smallest("buffer", is_buffer).names[0];
    const CellType& type = library_.types.at(flip_flop.names[0]);
    FlipFlop& yardstick = library_.flip_flop;
    yardstick.area_um2 = type.area_um2;
    yardstick.leakage_nw = type.leakage_nw;
    yardstick.clock_pj = 2 * (input_pin(clock_pin(flip_flop), "").toggle_pj +
                              library_.charging_pj(yardstick.clock_pf));
    return std::move(library_);
  }

 private:
  static constexpr size_t kNowhere = std::string::npos;

  [[noreturn]] void refuse(const Group& group, const std::string& cause) const {
    throw InputError(place(library_.file, group.line), cause,
                     "Give a whole library of standard cells, with its timing tables");
  }

  // How many of the unit with the prefix `wanted` the library's unit is, such as "100ps".
  double unit(const std::string& attribute, char wanted) const {
    const std::string prefixes = "fpnum ";
    if (root_.attributes.count(attribute) == 0) return 1;
    const std::string text = boost::to_lower_copy(boost::join(root_.attributes.at(attribute), ""));
    const size_t name = text.find_first_not_of("0123456789. ");
    const size_t prefix =
        name == kNowhere ? name : prefixes.find(name + 1 < text.size() ? text[name] : ' ');
    if (prefix == kNowhere || name == 0) refuse(root_, attribute + " is not a number and a unit");
    return std::atof(text.c_str()) * std::pow(1000, 1.0 * prefix - 1.0 * prefixes.find(wanted));
  }

  template <class Wanted>
  const Group& smallest(const char* what, Wanted wanted) const {
    const Group* best = nullptr;
    for (const Group* cell : root_.all("cell")) {
      const double area = number_of(*cell, "area");
      if (cell->names.empty() || area <= 0 || cell->text("dont_use") == "true") continue;
      if (wanted(*cell) && (best == nullptr || area < number_of(*best, "area"))) best = cell;
    }
    if (best == nullptr) refuse(root_, fmt::format("the library has no {}", what));
    return *best;
  }

  // A table along its load, at the usual slew.
  Curve by_load(const Group& table, double scale) const {
    const auto shape = templates_.find(table.names.empty() ? "" : table.names[0]);
    const Group& usual = shape == templates_.end() ? table : *shape->second;
    std::vector<double> loads = {0};
    std::vector<double> slews = {0};
    bool load_comes_first = false;
    for (const std::string axis : {"1", "2"}) {
      std::vector<double> points = numbers_of(table, "index_" + axis);
      if (points.empty()) points = numbers_of(usual, "index_" + axis);
      if (points.empty()) continue;
      const bool is_load = ends_with(usual.text("variable_" + axis), "capacitance");
      for (double& point : points) point *= is_load ? pf_ : ns_;
      (is_load ? loads : slews) = points;
      load_comes_first |= is_load && axis == "1";
    }
    const std::vector<double> values = numbers_of(table, "values");
    if (values.size() < loads.size() * slews.size()) refuse(table, "this table is short of values");
    Curve curve{loads, {}};
    for (size_t load = 0; load < loads.size(); ++load) {
      Curve by_slew{slews, {}};
      for (size_t slew = 0; slew < slews.size(); ++slew) {
        by_slew.y.push_back(
            values[load_comes_first ? load * slews.size() + slew : slew * loads.size() + load]);
      }
      curve.y.push_back(scale * by_slew.at(std::max(slew_ns_, slews[0])));
    }
    return curve;
  }

  const Group& clock_pin(const Group& flip_flop) const {
    const std::string name =
        boost::trim_copy_if(flip_flop.all("ff")[0]->text("clocked_on"), boost::is_any_of("() "));
    for (const Group* pin : flip_flop.all("pin")) {
      if (pin->names == std::vector{name}) return *pin;
    }
    refuse(flip_flop, "this flip-flop has no clock pin");
  }

  void time_flip_flop(const Group& cell) {
    FlipFlop& yardstick = library_.flip_flop;
    yardstick.clock_pf = number_of(clock_pin(cell), "capacitance") * pf_;
    const auto mean_of = [&](const char* rising, const char* falling) {
      double sum = 0;
      int count = 0;
      for (const Group* pin : cell.all("pin")) {
        for (const Group* timing : pin->all("timing")) {
          for (const Group& table : timing->groups) {
            if (table.kind != rising && table.kind != falling) continue;
            sum += by_load(table, ns_).at(4 * yardstick.clock_pf);
            ++count;
          }
        }
      }
      if (sum <= 0) refuse(cell, fmt::format("this flip-flop has no {} table", rising));
      return sum / count;
    };
    yardstick.delay_ns = mean_of("cell_rise", "cell_fall");
    slew_ns_ = mean_of("rise_transition", "fall_transition");
  }

  OutputPin output_pin(const Group& pin, const std::string& name) const {
    OutputPin output{name, 0, {}};
    for (const Group* power : pin.all("internal_power")) {
      for (const Group& table : power->groups) {
        if (ends_with(table.kind, "power")) output.energies.push_back(by_load(table, pj_));
      }
    }
    return output;
  }

  InputPin input_pin(const Group& pin, const std::string& name) const {
    return {name, number_of(pin, "capacitance") * pf_, output_pin(pin, name).toggle_pj(0)};
  }

  CellType cell_type(const Group& cell) const {
    CellType type;
    type.area_um2 = number_of(cell, "area");
    type.leakage_nw = number_of(cell, "cell_leakage_power") * nw_;
    std::map<std::string, TruthTable> variables;
    std::vector<std::string> functions;
    for (const Group* pin : cell.all("pin")) {
      for (const std::string& name : pin->names) {
        if (pin->text("direction") == "input") {
          variables[name] = variable(type.inputs.size() % kMostVariables);
          type.inputs.push_back(input_pin(*pin, name));
        } else if (pin->text("direction") == "output") {
          type.outputs.push_back(output_pin(*pin, name));
          functions.push_back(pin->text("function"));
        }
      }
    }
    try {
      const auto states = cell.all("ff");
      if (type.inputs.size() + states.size() > kMostVariables)
        throw std::invalid_argument("it has more than six inputs");
      for (size_t i = 0; !states.empty() && i < states[0]->names.size(); ++i) {
        const TruthTable state = variable(type.inputs.size());
        variables[states[0]->names[i]] = i == 0 ? state : ~state;
      }
      if (!states.empty()) type.next_state = truth_table(states[0]->text("next_state"), variables);
      for (size_t i = 0; i < functions.size(); ++i)
        type.outputs[i].function = truth_table(functions[i], variables);
    } catch (const std::invalid_argument& reason) {
      type.unusable = reason.what();  // which matters only if synthesis picks it
    }
    return type;
  }

  Group root_;
  Library library_;
  std::map<std::string, const Group*> templates_;
  double pf_, ns_, nw_, pj_;  // in each of the library's units
  double slew_ns_ = 0;
};

}  // namespace

double Curve::at(double where) const {
  if (x.size() == 1) return y[0];
  const size_t high = std::lower_bound(x.begin() + 1, x.end() - 1, where) - x.begin();
  const double span = x[high] - x[high - 1];
  return span == 0 ? y[high] : y[high] + (y[high] - y[high - 1]) * (where - x[high]) / span;
}

double OutputPin::toggle_pj(double load_pf) const {
  double mean = 0;
  for (const Curve& energy : energies) mean += energy.at(load_pf) / energies.size();
  return mean;
}

Library read_library(const std::filesystem::path& file) { return LibraryReader(file).read(); }

}  // namespace cmacsim::cells
