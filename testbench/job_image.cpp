#include "testbench/job_image.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace cmacsim::testbench {

std::vector<uint16_t> flatten(const std::vector<std::vector<uint16_t>>& tables) {
  std::vector<uint16_t> flat;
  for (const auto& table : tables) flat.insert(flat.end(), table.begin(), table.end());
  return flat;
}

JobImage::JobImage(const Job& job, uint32_t address) : job_(job), address_(address), end_(address) {
  const core::Descriptor& network = job.design.networks.at(0);
  const cmac::Build& build = job.design.build;
  const uint64_t rows = uint64_t{job.train.rows} + job.test.rows;
  const uint64_t sample_bytes = 4 * (build.input_words() + build.outputs);
  const uint64_t result_bytes = 4 * build.outputs;
  offsets_ = flatten(network.offsets);
  thresholds_ = flatten(network.thresholds);

  header_.network = network.registers;
  header_.transfer = job.transfer;
  header_.train_rows = job.train.rows;
  header_.test_rows = job.test.rows;
  header_.epochs = job.epochs;
  header_.shuffled = job.shuffled;
  header_.seed = job.seed;
  header_.has_initial_weights = !job.initial_weights.empty();
  allocate(sizeof header_);
  header_.offsets = allocate(2 * offsets_.size());
  header_.thresholds = allocate(2 * thresholds_.size());
  header_.bump = allocate(2 * network.bump.size());
  header_.samples = allocate(rows * sample_bytes);
  header_.outputs = allocate(rows * result_bytes);
  header_.weights = allocate(4 * network.usable_words() * network.registers.output_count);
  header_.order = allocate(4 * uint64_t{job.train.rows});
  header_.batch_samples = allocate(cmac::TrainAndTestJob::kBatch * sample_bytes);
  header_.batch_outputs = allocate(cmac::TrainAndTestJob::kBatch * result_bytes);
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
  const cmac::Build& build = job_.design.build;
  const std::vector<uint16_t>& bump = job_.design.networks[0].bump;
  *ram.at<cmac::TrainAndTestJob>(address_) = header_;
  std::copy(offsets_.begin(), offsets_.end(), ram.at<uint16_t>(header_.offsets));
  std::copy(thresholds_.begin(), thresholds_.end(), ram.at<uint16_t>(header_.thresholds));
  std::copy(bump.begin(), bump.end(), ram.at<uint16_t>(header_.bump));
  std::copy(job_.initial_weights.begin(), job_.initial_weights.end(),
            ram.at<int32_t>(header_.weights));

  const size_t inputs = header_.network.input_count;
  const size_t outputs = header_.network.output_count;
  auto* sample = ram.at<uint32_t>(header_.samples);
  for (const Samples* samples : {&job_.train, &job_.test}) {
    for (size_t row = 0; row < samples->rows; ++row) {
      std::memcpy(sample, &samples->codes[row * inputs], 2 * inputs);
      sample += build.input_words();
      if (!samples->targets.empty()) std::copy_n(&samples->targets[row * outputs], outputs, sample);
      sample += build.outputs;
    }
  }
}

}  // namespace cmacsim::testbench
