#include <fmt/format.h>

#include <iostream>

#include "cmacsim/commands/command.hpp"
#include "cmacsim/findings.hpp"
#include "cmacsim/run_files.hpp"
#include "cmacsim/weights_file.hpp"

namespace cmacsim {
namespace {

struct PredictOptions {
  std::string weights;
  std::string table;
  std::string out;
};

ExitStatus predict_rows(const PredictOptions& options) {
  const SavedNetwork saved = read_weights_file(options.weights);
  const table::Table table = table::read_table(options.table);
  table::ColumnChoice choice = find_columns(table, saved.columns, options.weights, false);
  const Rows rows = rows_of(table, choice);
  const std::vector<uint16_t> codes = saved.network.input_codes(rows);
  const std::vector<double> predictions = CoreLearner(saved.network).predict(codes);
  note_clamped_inputs(choice.notes, saved.network, saved.columns, codes, "new");
  for (const std::string& note : choice.notes) fmt::print(stderr, "Note: {}\n", note);

  if (options.out.empty()) {
    write_predictions(std::cout, saved.columns, rows, predictions);
    return kExitPass;
  }
  const std::string name = "predictions.csv";
  refuse_to_replace({options.table}, options.out, {name});
  OutputFolder folder(options.out);
  write_predictions(folder.open(name), saved.columns, rows, predictions);
  folder.commit();
  return kExitPass;
}

}  // namespace

Command predict_command() {
  const auto options = std::make_shared<PredictOptions>();
  return {"predict",
          "Predict new rows with trained weights, bit for bit as the accelerator would",
          "  cmacsim predict cmacsim-out/weights.cmac new.csv > predicted.csv",
          {{"WEIGHTS", "", "The weights.cmac of a run", &options->weights},
           {"TABLE", "", "Rows that hold the network's inputs", &options->table},
           {"--out", "DIR", "Write DIR/predictions.csv, not standard output", &options->out}},
          [options] { return predict_rows(*options); }};
}

}  // namespace cmacsim
