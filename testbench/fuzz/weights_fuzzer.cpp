// Any bytes give an InputError, or a network that can be used.
#include <fmt/format.h>

#include <boost/crc.hpp>

#include "cmacsim/network/learner.hpp"
#include "cmacsim/network/weights_file.hpp"
#include "input_file.hpp"

namespace {

void load_and_use(std::string_view bytes) try {
  const cmacsim::SavedNetwork saved = cmacsim::read_weights_file(input_file(bytes));
  const std::vector<uint16_t> codes(saved.network.ranges.size(), 2);
  cmacsim::core_learner(saved.network)->predict(codes);
} catch (const cmacsim::InputError&) {
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  const std::string_view file(bytes, size);
  load_and_use(file);
  // Again with a true first line, as the checksum would keep the fuzzer from the parser behind it.
  const std::string_view body = file.substr(file.find('\n') + 1);
  boost::crc_32_type crc;
  crc.process_bytes(body.data(), body.size());
  load_and_use(fmt::format("cmacsim-weights 2 {} {:08x}\n{}", body.size(), crc.checksum(), body));
  return 0;
}
