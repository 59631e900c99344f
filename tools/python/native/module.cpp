// cmacsim._core, which the package's Python wraps. Arrays pass as buffers of doubles, so it suits
// any version of NumPy.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <numeric>

#include "cmacsim/kit/command_runner.hpp"
#include "cmacsim/kit/live_network.hpp"
#include "support/resources.hpp"
#include "table/labels.hpp"

namespace cmacsim::kit {
namespace {

namespace py = pybind11;

// Rows of `width` doubles, one after the other. Any other object has none.
class Matrix {
 public:
  Matrix(py::handle object, size_t width, int flags = 0) {
    if (PyObject_GetBuffer(object.ptr(), &view_, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT | flags) != 0) {
      PyErr_Clear();
      view_ = {};
    } else if (std::string_view(view_.format) == "d" && view_.ndim != 0 &&
               view_.len == static_cast<Py_ssize_t>(view_.shape[0] * width * sizeof(double))) {
      rows = view_.shape[0];
    }
  }
  Matrix(const Matrix&) = delete;
  Matrix& operator=(const Matrix&) = delete;
  ~Matrix() { PyBuffer_Release(&view_); }

  double* data() const { return static_cast<double*>(view_.buf); }
  bool has_two_axes() const { return view_.ndim == 2; }
  std::vector<double> values() const {
    return {data(), data() + (rows == 0 ? 0 : view_.len / sizeof(double))};
  }

  size_t rows = 0;

 private:
  Py_buffer view_{};
};

void require_rows(size_t rows, std::initializer_list<size_t> others) {
  if (rows != 0 && std::count(others.begin(), others.end(), rows) == std::ptrdiff_t(others.size()))
    return;
  throw py::value_error("the arrays do not have the network's shape");
}

void let_signals_through() {
  const py::gil_scoped_acquire lock;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

// `rows` has the inputs and then the targets. In a column with labels, they are places in that
// list.
LiveNetwork fit(const std::vector<std::string>& settings, py::handle rows, size_t inputs,
                const std::vector<std::string>& names, bool has_header,
                const std::vector<table::Labels>& labels) {
  const Matrix cells(rows, names.size());
  require_rows(cells.rows, {});
  table::Table table{"X", has_header, {}, std::vector<uint32_t>(cells.rows), {}};
  std::iota(table.lines.begin(), table.lines.end(), 1);
  table::ColumnChoice choice;
  for (size_t i = 0; i < names.size(); ++i) {
    table::Column& column = table.columns.emplace_back();
    column.name = names[i];
    for (size_t row = 0; row < cells.rows; ++row)
      column.values.push_back(cells.data()[row * names.size() + i]);
    (i < inputs ? choice.inputs : choice.targets).push_back(i);
    if (labels.at(i).empty()) continue;
    choice.named.push_back(i);
    column.first_bad.emplace();
    if (labels[i].size() <= table::Labelling::kMostLabels)
      column.labelling = {labels[i], {column.values.begin(), column.values.end()}};
  }
  const py::gil_scoped_release unlocked;
  return LiveNetwork::fit(settings, std::move(table), std::move(choice),
                          [](std::string_view, double) { let_signals_through(); });
}

// -1 unless the inputs are finite rows of the right width.
int64_t predict(LiveNetwork& network, py::handle inputs, py::handle answers) {
  constexpr size_t kRowsAtOnce = 1 << 16;
  const size_t width = network.columns().inputs.size();
  const size_t targets = network.columns().targets.size();
  const Matrix from(inputs, width);
  const Matrix to(answers, targets, PyBUF_WRITABLE);
  if (from.rows == 0 || !from.has_two_axes() || to.rows != from.rows) return -1;
  int64_t clamped = 0;
  for (size_t row = 0; row < from.rows; row += kRowsAtOnce) {
    if (row != 0) let_signals_through();
    const auto count =
        network.predict(from.data() + row * width, std::min(kRowsAtOnce, from.rows - row),
                        to.data() + row * targets);
    if (!count) return -1;
    clamped += *count;
  }
  return clamped;
}

void learn(LiveNetwork& network, py::handle inputs, py::handle targets) {
  const Columns& columns = network.columns();
  const Matrix from(inputs, columns.inputs.size());
  const Matrix to(targets, columns.targets.size());
  require_rows(from.rows, {to.rows});
  network.learn({columns.inputs.size(), columns.targets.size(), from.values(), to.values()});
}

std::string description(LiveNetwork& network) {
  const Columns& columns = network.columns();
  Json json = {{"has_header", columns.has_header},
               {"targets", columns.targets.size()},
               {"outputs", columns.output_count()},
               {"classes", columns.classes()},
               {"settings", request_json(network.saved().settings)},
               {"notes", network.notes}};
  for (size_t i = 0; i < columns.inputs.size(); ++i) {
    json["inputs"].push_back(columns.input_name(i));
    json["categories"].push_back(columns.categories(i));
  }
  return json_text(json);
}

struct Commands {
  Commands(LiveNetwork& network, const std::string& backend,
           const std::vector<std::string>& settings)
      : width(network.columns().inputs.size()),
        outputs(network.columns().output_count()),
        runner(CommandRunner::make(network.saved(),
                                   backend == "core"  ? Backend::kCore
                                   : backend == "rtl" ? Backend::kRtl
                                                      : Backend::kTlm,
                                   settings)) {}

  // `values` holds the operands, and then the outputs.
  void run(uint32_t kind, py::handle inputs, py::handle values, py::handle cycles) const {
    constexpr size_t kRowsAtOnce = 1024;
    const Matrix from(inputs, width);
    const Matrix to(values, outputs, PyBUF_WRITABLE);
    const Matrix times(cycles, 1, PyBUF_WRITABLE);
    require_rows(from.rows, {to.rows, times.rows});
    for (size_t row = 0; row < from.rows; ++row) {
      if (row % kRowsAtOnce == kRowsAtOnce - 1) let_signals_through();
      double* own = to.data() + row * outputs;
      times.data()[row] =
          runner->run(static_cast<cmac::Kind>(kind), from.data() + row * width, own, own);
    }
  }

  size_t width;
  size_t outputs;
  std::unique_ptr<CommandRunner> runner;
};

void define(py::module_& module) {
  module.attr("version") = CMACSIM_VERSION;
  py::register_exception<InputError>(module, "InputError", PyExc_ValueError);
  module.def("set_prefix", [](const std::string& path) { install_prefix() = path; });
  module.def("place_in", &table::place_in);
  module.def("label_of", &table::label_of);
  py::class_<LiveNetwork>(module, "Network")
      .def(py::init<const std::string&, const std::string&>())
      .def_static("fit", &fit)
      .def("predict", &predict)
      .def("learn", &learn)
      .def("description", &description)
      .def("to_bytes", [](LiveNetwork& network) { return py::bytes(network.bytes()); })
      .def(py::pickle([](LiveNetwork& network) { return py::bytes(network.bytes()); },
                      [](const py::bytes& bytes) { return LiveNetwork(bytes, "the pickle"); }));
  py::class_<Commands>(module, "Commands")
      .def(py::init<LiveNetwork&, const std::string&, const std::vector<std::string>&>())
      .def("run", &Commands::run);
}

}  // namespace
}  // namespace cmacsim::kit

PYBIND11_MODULE(_core, module) { cmacsim::kit::define(module); }
