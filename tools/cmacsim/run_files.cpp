#include "cmacsim/run_files.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "table/csv_writer.hpp"

namespace cmacsim {

void write_predictions(std::ostream& out, const Columns& columns, const Rows& rows,
                       const std::vector<double>& predictions) {
  const size_t outputs = columns.targets.size();
  table::CsvWriter csv(out);
  for (size_t i = 0; i < rows.input_count; ++i) csv.text(columns.input_name(i));
  for (size_t i = 0; i < rows.target_count; ++i) csv.text(columns.target_name(i));
  for (size_t i = 0; i < outputs; ++i) csv.text("predicted " + columns.target_name(i));
  csv.end_row();
  for (size_t row = 0; row < rows.size(); ++row) {
    const auto write = [&](const std::vector<double>& values, size_t count) {
      for (size_t i = 0; i < count; ++i) csv.number(values[row * count + i]);
    };
    write(rows.inputs, rows.input_count);
    write(rows.targets, rows.target_count);
    write(predictions, outputs);
    csv.end_row();
  }
}

std::function<void(const testbench::Operation&)> log_operations(OutputFolder& folder,
                                                                size_t outputs) {
  const std::string name = "operations.csv";
  std::ostream& out = folder.open(name);
  out << "index,kind,start_cycle,end_cycle,result";
  for (size_t i = 2; i <= outputs; ++i) out << ",result_" << i;
  out << std::endl;  // nothing may wait in the buffer when the back ends fork
  return [&folder, &out, name, outputs](const testbench::Operation& operation) {
    constexpr std::array kKinds = {"recall", "train", "update"};
    fmt::memory_buffer line;
    fmt::format_to(fmt::appender(line), FMT_COMPILE("{},{},{},{}"), operation.index,
                   kKinds.at(static_cast<size_t>(operation.kind)), operation.start_cycle,
                   operation.end_cycle);
    for (size_t i = 0; i < outputs; ++i) {
      fmt::format_to(fmt::appender(line), FMT_COMPILE(",{}"), operation.results[i]);
    }
    line.push_back('\n');
    if (!out.write(line.data(), line.size())) folder.check(name);
  };
}

}  // namespace cmacsim
