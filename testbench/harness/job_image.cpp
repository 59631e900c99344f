#include "testbench/harness/job_image.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

namespace cmacsim::testbench {

std::vector<uint16_t> flatten(const std::vector<std::vector<uint16_t>>& tables) {
  std::vector<uint16_t> flat;
  for (const auto& table : tables) flat.insert(flat.end(), table.begin(), table.end());
  return flat;
}

JobImage::JobImage(const Job& job, uint32_t address) : job_(job), address_(address), end_(address) {
  const cmac::Build& build = job.design.build;
  const uint64_t rows = uint64_t{job.train.rows} + job.test.rows;
  header_.input_words = job.composite ? (job.inputs() + 1) / 2 : build.input_words();
  header_.output_words = job.composite ? job.outputs() : build.outputs;
  const uint64_t sample_bytes = 4 * (header_.input_words + header_.output_words);
  const uint64_t result_bytes = 4 * header_.output_words;

  header_.transfer = job.transfer;
  header_.train_rows = job.train.rows;
  header_.test_rows = job.test.rows;
  header_.epochs = job.epochs;
  header_.shuffled = job.shuffled;
  header_.seed = job.seed;
  header_.has_initial_weights = !job.initial_weights.empty();
  header_.skips_weights = job.skips_weights;
  allocate(sizeof header_);
  place_networks();
  header_.samples = allocate(rows * sample_bytes);
  header_.outputs = allocate(rows * result_bytes);
  header_.order = allocate(4 * uint64_t{job.train.rows});
  header_.batch_samples = allocate(cmac::TrainAndTestJob::kBatch * sample_bytes);
  header_.batch_outputs = allocate(cmac::TrainAndTestJob::kBatch * result_bytes);
  if (job.free_run) header_.free_run = allocate(sizeof *job.free_run);
  header_.scaling = allocate(sizeof job.scaling);
  if (!job.application.empty()) header_.application = allocate(job.application.size());
}

void JobImage::place_networks() {
  cmac::CompositePlan& plan = composite_.plan;
  plan.networks = plan.kept_networks = 1;
  plan = job_.composite.value_or(plan);
  for (uint32_t n = 0; n < plan.networks; ++n) {
    const core::Descriptor& network = job_.design.networks.at(n);
    composite_.parts[n] = {network.registers, allocate(2 * flatten(network.offsets).size()),
                           allocate(2 * flatten(network.thresholds).size()),
                           allocate(2 * network.bump.size()), 0};
  }
  for (uint32_t n = 0; n < plan.kept_networks; ++n) {
    const core::Descriptor& network = job_.design.networks[n];
    const uint64_t words = network.usable_words() * network.registers.output_count;
    composite_.parts[n].weights = allocate(4 * words);
    weight_count_ += words;
  }
  const cmac::CompositeJob::Part& first = composite_.parts[0];
  header_.network = first.registers;
  header_.offsets = first.offsets;
  header_.thresholds = first.thresholds;
  header_.bump = first.bump;
  header_.weights = first.weights;
  if (job_.composite) header_.composite = allocate(sizeof composite_);
}

uint32_t JobImage::allocate(uint64_t bytes) {
  const uint64_t end = end_ + (bytes + 3) / 4 * 4;
  if (end > UINT32_MAX) {
    throw core::SettingError("data.train",
                             "the rows and weights do not fit the platform's 2 GiB of RAM; use "
                             "fewer, or --backend core");
  }
  return std::exchange(end_, end);
}

void JobImage::load(platform::Ram& ram) const {
  *ram.at<cmac::TrainAndTestJob>(address_) = header_;
  if (job_.composite) *ram.at<cmac::CompositeJob>(header_.composite) = composite_;
  if (job_.free_run) *ram.at<cmac::FreeRunPlan>(header_.free_run) = *job_.free_run;
  *ram.at<cmac_scaling>(header_.scaling) = job_.scaling;
  if (header_.application != 0)
    job_.application.copy(ram.at<char>(header_.application), job_.application.size());
  auto* order = ram.at<uint32_t>(header_.order);
  std::iota(order, order + job_.train.rows, 0);
  std::copy(job_.order.begin(), job_.order.end(), order);
  const auto store = [&](const std::vector<uint16_t>& table, uint32_t address) {
    std::copy(table.begin(), table.end(), ram.at<uint16_t>(address));
  };
  for (uint32_t n = 0; n < composite_.plan.networks; ++n) {
    const core::Descriptor& network = job_.design.networks[n];
    store(flatten(network.offsets), composite_.parts[n].offsets);
    store(flatten(network.thresholds), composite_.parts[n].thresholds);
    store(network.bump, composite_.parts[n].bump);
  }
  std::copy(job_.initial_weights.begin(), job_.initial_weights.end(),
            ram.at<int32_t>(header_.weights));

  const size_t inputs = job_.inputs();
  const size_t outputs = job_.outputs();
  auto* sample = ram.at<uint32_t>(header_.samples);
  for (const Samples* samples : {&job_.train, &job_.test}) {
    for (size_t row = 0; row < samples->rows; ++row) {
      std::memcpy(sample, &samples->codes[row * inputs], 2 * inputs);
      sample += header_.input_words;
      if (!samples->targets.empty()) std::copy_n(&samples->targets[row * outputs], outputs, sample);
      sample += header_.output_words;
    }
  }
}

}  // namespace cmacsim::testbench
