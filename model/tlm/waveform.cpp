#include "tlm/waveform.hpp"

#include <fmt/format.h>

#include <map>
#include <system_error>

namespace cmacsim::model {
namespace {

// A signal's letter is its identifier in the file. The results follow these.
enum Signal : char { kIrq = 'a', kAccept, kStart, kEnd, kCommand, kResult };

}  // namespace

Waveform::Waveform(const std::string& path, Accelerator& accelerator,
                   const sc_core::sc_time& clock_period)
    : path_(path), outputs_(accelerator.build().outputs), period_(clock_period.value()) {
  check(file_ && operations_ && edges_);
  next_ = accelerator.interpose(this);
}

Waveform::~Waveform() {
  try {
    if (file_) close();
  } catch (const std::exception& error) {
    SC_REPORT_WARNING("/cmacsim/waveform", error.what());
  }
}

void Waveform::check(bool works) const {
  if (!works) throw std::system_error(errno, std::generic_category(), "cannot write " + path_);
}

void Waveform::on_operation(const OperationTrace& operation) {
  check(std::fwrite(&operation, sizeof operation, 1, operations_.get()) == 1);
  if (next_ != nullptr) next_->on_operation(operation);
}

void Waveform::on_interrupt(bool level, Cycle from) {
  check(std::fwrite(&from, sizeof from, 1, edges_.get()) == 1);
  if (next_ != nullptr) next_->on_interrupt(level, from);
}

void Waveform::close() {
  const File owner = std::move(file_);
  std::FILE* file = owner.get();
  std::map<Cycle, std::map<char, uint32_t>> changes;
  const auto declare = [&](char signal, int bits, const std::string& name) {
    fmt::print(file, "$var wire {} {} {} $end\n", bits, signal, name);
    changes[0][signal] = 0;
  };
  fmt::print(file, "$timescale {} $end\n$scope module cmac_accelerator $end\n",
             sc_core::sc_get_time_resolution().to_string());
  declare(kIrq, 1, "irq");
  declare(kAccept, 1, "accept");
  declare(kStart, 1, "start");
  declare(kEnd, 1, "end");
  declare(kCommand, 6, "command");
  for (uint32_t i = 0; i < outputs_; ++i) declare(kResult + i, 32, fmt::format("result_{}", i));
  fmt::print(file, "$upscope $end\n$enddefinitions $end\n");

  const auto print_before = [&](Cycle limit) {
    for (; !changes.empty() && changes.begin()->first < limit; changes.erase(changes.begin())) {
      fmt::print(file, "#{}\n", changes.begin()->first * period_);
      for (const auto& [id, value] : changes.begin()->second)
        fmt::print(file, "b{:b} {}\n", value, id);
    }
  };
  const auto next = [](auto& record, const File& from) {
    return std::fread(&record, sizeof record, 1, from.get()) == 1;
  };
  for (auto* each : {&operations_, &edges_}) check(!std::fseek(each->get(), 0, SEEK_SET));
  OperationTrace operation{};
  Cycle edge = 0;
  bool irq = false;
  bool has_operation = next(operation, operations_);
  for (bool has_edge = next(edge, edges_); has_edge || has_operation;) {
    if (has_edge && (!has_operation || edge < operation.accepted)) {
      print_before(edge);
      changes[edge][kIrq] = irq = !irq;
      has_edge = next(edge, edges_);
      continue;
    }
    print_before(operation.accepted);
    changes[operation.accepted][kCommand] = operation.command;
    for (uint32_t i = 0; i < outputs_; ++i)
      changes[operation.ended][kResult + i] = operation.results[i];
    for (const auto& [pulse, cycle] : {std::pair(kAccept, operation.accepted),
                                       {kStart, operation.started},
                                       {kEnd, operation.ended}}) {
      changes[cycle][pulse] = 1;
      changes[cycle + 1][pulse] = 0;
    }
    has_operation = next(operation, operations_);
  }
  print_before(kNever);
  check(std::fflush(file) == 0);
}

}  // namespace cmacsim::model
