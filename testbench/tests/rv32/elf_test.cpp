#include <elf.h>

#include <boost/test/unit_test.hpp>
#include <cstring>
#include <fstream>
#include <iterator>
#include <random>

#include "board.hpp"

namespace cmacsim::rv32::test {
namespace {

std::string elf_bytes(const std::string& name = "own_handler") {
  std::ifstream file(firmware_path(name), std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

template <typename Field>
std::string with_field(std::size_t offset, Field value) {
  std::string bytes = elf_bytes();
  std::memcpy(&bytes[offset], &value, sizeof value);
  return bytes;
}

/// The loader's message, or "loaded".
std::string load_path(const std::string& path, std::uint32_t ram_size = Board::kRamSize) {
  std::vector<std::uint8_t> memory(ram_size);
  try {
    ElfFile(path).load({memory.data(), ram_size});
    return "loaded";
  } catch (const ElfError& error) {
    BOOST_CHECK(memory == std::vector<std::uint8_t>(ram_size));
    BOOST_TEST(std::string(error.what()).rfind(path + ": ", 0) == 0U);
    return error.what();
  }
}

std::string load_bytes(const std::string& bytes) {
  const std::string path = firmware_path("edited");
  std::ofstream(path, std::ios::binary) << bytes;
  return load_path(path);
}

void check_says(const std::string& message, const std::string& cause) {
  BOOST_TEST(message.find(cause) != std::string::npos, '"' << message << "\" lacks " << cause);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(elf_files)

BOOST_AUTO_TEST_CASE(symbols_have_addresses_and_sizes) {
  const ElfFile elf(firmware_path("application"));
  BOOST_TEST(elf.entry() == kRamBase);
  BOOST_TEST(elf.symbol("_start").value().address == kRamBase);
  BOOST_TEST(elf.symbol("tohost").value().size == 4U);
  BOOST_TEST(!elf.symbol("absent").has_value());
}

BOOST_AUTO_TEST_CASE(other_kinds_of_file_are_refused_with_the_cause) {
  check_says(load_path(firmware_path("absent")), "cannot open");
  check_says(load_path(CMACSIM_FIRMWARE_DIR), "not a regular file");
  check_says(load_bytes(""), "empty");
  check_says(load_bytes("int main() {}\n"), "not an ELF file");
  check_says(load_bytes("!<arch>\n"), "not an ELF file");
  check_says(load_bytes(with_field<Elf32_Half>(offsetof(Elf32_Ehdr, e_machine), EM_ARM)),
             "not RISC-V");
  check_says(load_bytes(with_field<char>(EI_CLASS, ELFCLASS64)), "64-bit");
  check_says(load_bytes(with_field<Elf32_Half>(offsetof(Elf32_Ehdr, e_type), ET_REL)),
             "not an executable");
  check_says(
      load_bytes(with_field<Elf32_Word>(offsetof(Elf32_Ehdr, e_flags), EF_RISCV_FLOAT_ABI_SINGLE)),
      "floating-point");
  check_says(load_bytes(with_field<Elf32_Addr>(offsetof(Elf32_Ehdr, e_entry), 0x10074)),
             "entry point");
}

BOOST_AUTO_TEST_CASE(a_file_cut_anywhere_is_called_truncated) {
  const std::string bytes = elf_bytes();
  for (const std::size_t size : {4UL, 20UL, 52UL, 100UL, bytes.size() / 2, bytes.size() - 1}) {
    check_says(load_bytes(bytes.substr(0, size)), "truncated");
  }
}

BOOST_AUTO_TEST_CASE(firmware_must_fit_with_its_stack) {
  const std::string path = firmware_path("application");
  const std::uint32_t needed = ElfFile(path).symbol("__stack").value().address - kRamBase;
  BOOST_TEST(load_path(path, needed) == "loaded");
  check_says(load_path(path, needed - 4), "does not fit memory");
  const std::size_t first_address = sizeof(Elf32_Ehdr) + offsetof(Elf32_Phdr, p_paddr);
  std::string bytes = elf_bytes();
  for (std::size_t segment = 0; segment < 2; ++segment) {
    bytes[first_address + segment * sizeof(Elf32_Phdr) + 3] = 0x20;
  }
  check_says(load_bytes(bytes), "link it for the addresses of the RAM");
}

BOOST_AUTO_TEST_CASE(damaged_headers_load_or_give_a_message) {
  const std::string original = elf_bytes("snippets");
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 300; ++trial) {
    std::string bytes = original;
    bytes[random() % 160] = static_cast<char>(random());
    bytes[bytes.size() - 1 - random() % 400] = static_cast<char>(random());
    refused += load_bytes(bytes) != "loaded" ? 1 : 0;
  }
  BOOST_TEST(refused > 0);
  BOOST_TEST(refused < 300);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::rv32::test
