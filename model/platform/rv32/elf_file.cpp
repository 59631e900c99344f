#include "rv32/elf_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <gelf.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "support/file_descriptor.hpp"

namespace cmacsim::rv32 {
namespace {

constexpr const char* kHowToBuild =
    "build it with riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32";

}  // namespace

void ElfFile::fail(const std::string& cause) const { throw ElfError(path_ + ": " + cause); }

template <typename T>
T* ElfFile::checked(T* libelf_result) const {
  if (libelf_result == nullptr) {
    fail(fmt::format("the ELF file is damaged ({}); build it again", elf_errmsg(-1)));
  }
  return libelf_result;
}

void ElfFile::require_in_file(std::uint64_t offset, std::uint64_t size) const {
  if (offset + size <= image_.size()) return;
  fail(fmt::format("the ELF file is truncated: it has {} bytes of at least {}; build it again",
                   image_.size(), offset + size));
}

ElfFile::ElfFile(std::string path) : path_(std::move(path)), elf_(nullptr, elf_end) {
  open();
  read_header();
  read_segments(read_sections());
}

void ElfFile::open() {
  // Without O_NONBLOCK, opening a named pipe would hang.
  const FileDescriptor file(::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!file.valid() || fstat(file.get(), &status) != 0) {
    fail(fmt::format("cannot open it: {}", std::strerror(errno)));
  }
  if (!S_ISREG(status.st_mode)) fail("not a regular file; name the linked firmware");
  if (status.st_size == 0) fail("the file is empty; build it again");

  // A private copy, so that rebuilding the firmware does not disturb a run.
  elf_version(EV_CURRENT);
  elf_.reset(checked(elf_begin(file.get(), ELF_C_READ, nullptr)));
  char magic[SELFMAG] = {};
  if (pread(file.get(), magic, SELFMAG, 0) != SELFMAG || std::memcmp(magic, ELFMAG, SELFMAG) != 0) {
    fail("not an ELF file; name the linker's output, not a source file, archive or raw image");
  }
  std::size_t size = 0;
  const char* bytes = checked(elf_rawfile(elf_.get(), &size));
  image_ = {bytes, size};
}

void ElfFile::read_header() {
  require_in_file(0, sizeof(Elf32_Ehdr));
  GElf_Ehdr header;
  checked(gelf_getehdr(elf_.get(), &header));
  const auto require = [this](bool holds, const std::string& otherwise) {
    if (!holds) fail(otherwise + "; " + kHowToBuild);
  };
  require(
      header.e_machine == EM_RISCV,
      fmt::format("built for another processor (ELF machine {}), not RISC-V", header.e_machine));
  require(header.e_ident[EI_CLASS] == ELFCLASS32, "built for 64-bit RISC-V, not RV32");
  require(header.e_ident[EI_DATA] == ELFDATA2LSB, "built big-endian");
  require((header.e_flags & EF_RISCV_FLOAT_ABI) == EF_RISCV_FLOAT_ABI_SOFT,
          "built for floating-point registers, which the processor does not have");
  if (header.e_type != ET_EXEC) {
    fail("an object file or shared library, not an executable; link it statically");
  }
  require_in_file(header.e_phoff, std::uint64_t{header.e_phnum} * sizeof(Elf32_Phdr));
  require_in_file(header.e_shoff, std::uint64_t{header.e_shnum} * sizeof(Elf32_Shdr));
  entry_ = header.e_entry;
}

std::uint32_t ElfFile::read_sections() {
  std::uint32_t first_offset = UINT32_MAX;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
    const Elf32_Shdr& header = *checked(elf32_getshdr(section));
    if ((header.sh_flags & SHF_ALLOC) != 0) first_offset = std::min(first_offset, header.sh_offset);
    // A NOLOAD section, such as a stack, may be in no segment. Below RAM it stands for registers.
    if (header.sh_type == SHT_NOBITS && header.sh_addr >= kRamBase && header.sh_size != 0) {
      footprint_.push_back({header.sh_addr, header.sh_size});
    }
    if (header.sh_type != SHT_SYMTAB) continue;

    Elf_Data* table = checked(elf_getdata(section, nullptr));
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(table, index, &symbol) != nullptr; ++index) {
      const std::string name = checked(elf_strptr(elf_.get(), header.sh_link, symbol.st_name));
      const unsigned type = GELF_ST_TYPE(symbol.st_info);
      if (name.empty() || symbol.st_shndx == SHN_UNDEF || type == STT_FILE) continue;
      const AddressRange range{static_cast<std::uint32_t>(symbol.st_value),
                               static_cast<std::uint32_t>(symbol.st_size)};
      symbols_.push_back(
          {name, range, type == STT_FUNC, GELF_ST_BIND(symbol.st_info) != STB_LOCAL});
    }
  }
  return first_offset;
}

void ElfFile::read_segments(std::uint32_t first_section_offset) {
  GElf_Phdr header;
  for (int index = 0; gelf_getphdr(elf_.get(), index, &header) != nullptr; ++index) {
    if (header.p_type != PT_LOAD || header.p_memsz == 0) continue;
    if (header.p_filesz > header.p_memsz) {
      fail("the ELF file is damaged (a segment is smaller than its contents); build it again");
    }
    if (header.p_filesz != 0) require_in_file(header.p_offset, header.p_filesz);
    // With -Ttext, the linker maps the file's own headers just below the code.
    const bool has_headers = header.p_offset == 0 && first_section_offset <= header.p_filesz;
    const std::uint32_t skip = has_headers ? first_section_offset : 0;
    const auto narrow = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
    segments_.push_back({{narrow(header.p_paddr + skip), narrow(header.p_memsz - skip)},
                         header.p_filesz == 0 ? 0 : narrow(header.p_offset + skip),
                         narrow(header.p_filesz - skip),
                         narrow(header.p_vaddr + skip)});
    footprint_.push_back(segments_.back().memory);
  }
  if (segments_.empty()) fail("it has nothing to load; check the linker script");
}

void ElfFile::require_fit(std::uint32_t ram_size) const {
  const Ram ram{nullptr, ram_size};
  for (const AddressRange& memory : footprint_) {
    if (ram.contains(memory.address, memory.size)) continue;
    fail(
        fmt::format("it does not fit memory: {:#010x} to {:#010x} is needed, and RAM is {:#010x} "
                    "to {:#010x}; {}",
                    memory.address, memory.end() - 1, kRamBase, kRamBase + (ram.size - 1),
                    ram.contains(memory.address, 1) ? "make it smaller, or the RAM larger"
                                                    : "link it for the addresses of the RAM"));
  }
  if (!ram.contains(entry_, 2) || entry_ % 2 != 0) {
    fail(
        fmt::format("its entry point, {:#010x}, is not an instruction in RAM; check ENTRY in the "
                    "linker script",
                    entry_));
  }
}

void ElfFile::load(Ram ram) const {
  require_fit(ram.size);
  for (const Segment& segment : segments_) {
    std::uint8_t* start = ram.at(segment.memory.address);
    std::memcpy(start, image_.data() + segment.file_offset, segment.file_size);
    std::memset(start + segment.file_size, 0, segment.memory.size - segment.file_size);
  }
}

std::optional<AddressRange> ElfFile::symbol(std::string_view name) const {
  std::optional<AddressRange> found;
  for (const Symbol& symbol : symbols_) {
    if (symbol.name == name && (symbol.is_global || !found)) found = symbol.range;
  }
  return found;
}

std::optional<AddressRange> ElfFile::stack() const {
  const auto top = symbol("__stack");
  for (const char* name : {"__heap_end", "__bss_end"}) {
    const auto bottom = symbol(name);
    if (top && bottom && bottom->address < top->address) {
      return AddressRange{bottom->address, top->address - bottom->address};
    }
  }
  return std::nullopt;
}

std::uint32_t ElfFile::load_address(AddressRange variable) const {
  for (const Segment& segment : segments_) {
    const std::uint64_t offset = variable.address - segment.run_address;
    if (offset + variable.size <= segment.file_size) return segment.memory.address + offset;
  }
  return variable.address;
}

std::optional<AccessFilter> ElfFile::tohost() const {
  const auto found = symbol("tohost");
  if (!found) return std::nullopt;
  return AccessFilter{{found->address, 4}, Access::kWrite};  // an assembler's label has no size
}

}  // namespace cmacsim::rv32
