#include <algorithm>
#include <cstring>

#include "rv32/processor.hpp"

namespace cmacsim::rv32 {
namespace {

const AccessFilter* first_match(const std::vector<AccessFilter>& filters, Access kind,
                                AddressRange range) {
  for (const AccessFilter& filter : filters) {
    if (filter.includes(kind) && filter.range.overlaps(range)) return &filter;
  }
  return nullptr;
}

}  // namespace

bool Processor::admit(Access kind, AddressRange range) {
  if (const AccessFilter* watchpoint = first_match(watchpoints_, kind, range)) {
    watchpoint_hit_ = *watchpoint;
    halt(Stop::kWatchpoint);
    return false;
  }
  if (range.aligned() || ram_.contains(range.address, range.size)) return true;
  take_trap(kind == Access::kRead ? Cause::kMisalignedLoad : Cause::kMisalignedStore,
            range.address);
  return false;
}

Response Processor::access(Access kind, AddressRange range, std::uint32_t data) {
  Response response{now_.cycle, 0, false};
  if (kind == Access::kWrite) code_.invalidate(range);
  if (first_match(routes_, kind, range) == nullptr) {
    if (kind == Access::kRead) std::memcpy(&response.data, ram_.at(range.address), range.size);
    if (kind == Access::kWrite) std::memcpy(ram_.at(range.address), &data, range.size);
    return response;
  }
  if (range.aligned()) return access_device(kind, range, data);
  for (unsigned byte = 0; byte < range.size && !response.error; ++byte) {
    const Response part = access(kind, {range.address + byte, 1}, data >> 8 * byte);
    response = {std::max(response.cycle, part.cycle),
                response.data | field(part.data, 7, 0, 8 * byte), part.error};
  }
  return response;
}

void Processor::add_filter(Filters& filters, const AccessFilter& filter) {
  filters.push_back(filter);
  update_direct_access();
}

void Processor::remove_filter(Filters& filters, const AccessFilter& filter) {
  const auto found = std::find(filters.begin(), filters.end(), filter);
  if (found == filters.end()) return;
  guards_.set(filter.range, StoreGuards::kObserved, false);
  filters.erase(found);
  update_direct_access();
}

/// A load already compares its offset with the end of RAM. Lowering that bound to the first
/// observed byte costs nothing while nothing is observed.
void Processor::update_direct_access() {
  std::uint32_t first_observed = ram_.size;
  for (const Filters* filters : {&routes_, &watchpoints_}) {
    for (const AccessFilter& filter : *filters) {
      if (!filter.range.overlaps({kRamBase, ram_.size})) continue;
      if (filter.includes(Access::kWrite)) guards_.set(filter.range, StoreGuards::kObserved, true);
      if (filter.includes(Access::kRead)) {
        first_observed =
            std::min(first_observed, std::max(filter.range.address, kRamBase) - kRamBase);
      }
    }
  }
  direct_load_end_ = std::max(first_observed, 3U) - 3;
}

}  // namespace cmacsim::rv32
