// Generated from rtl/registers.toml. Do not edit.

// verilator lint_off UNUSEDPARAM
package cmac_pkg;
  localparam logic [31:0] IDENTITY = 32'h434D4101;

  // Bit of each register in the decoder's select vector.
  localparam int REGISTERS = 44;
  localparam int REG_ID = 0;
  localparam int REG_BUILD_MEMORY = 1;
  localparam int REG_BUILD_DEPTH = 2;
  localparam int REG_BUILD_SHAPE = 3;
  localparam int REG_BUILD_INPUT = 4;
  localparam int REG_BUILD_QUEUES = 5;
  localparam int REG_BUILD_FEATURES = 6;
  localparam int REG_CONTROL = 7;
  localparam int REG_STATUS = 8;
  localparam int REG_ERRORS = 9;
  localparam int REG_IRQ_ENABLE = 10;
  localparam int REG_STREAM = 11;
  localparam int REG_COMMAND = 12;
  localparam int REG_CLEAR = 13;
  localparam int REG_INPUT = 14;
  localparam int REG_TARGET = 15;
  localparam int REG_RESULT = 16;
  localparam int REG_WEIGHT_BANK = 17;
  localparam int REG_WEIGHT_OUTPUT = 18;
  localparam int REG_WEIGHT_ADDRESS = 19;
  localparam int REG_WEIGHT_DATA = 20;
  localparam int REG_TABLE_SELECT = 21;
  localparam int REG_TABLE_DATA = 22;
  localparam int REG_COUNTER = 23;
  localparam int REG_ENABLE = 24;
  localparam int REG_INPUT_COUNT = 25;
  localparam int REG_OUTPUT_COUNT = 26;
  localparam int REG_OVERLAY_COUNT = 27;
  localparam int REG_WIDTH = 28;
  localparam int REG_HASH = 29;
  localparam int REG_POLYNOMIAL = 30;
  localparam int REG_SEED = 31;
  localparam int REG_BASE = 32;
  localparam int REG_SIZE = 33;
  localparam int REG_SHAPED = 34;
  localparam int REG_RATE = 35;
  localparam int REG_SMOOTHING_GAIN = 36;
  localparam int REG_SMOOTHING_DECAY = 37;
  localparam int REG_ORIGIN = 38;
  localparam int REG_SHIFT = 39;
  localparam int REG_TOP = 40;
  localparam int REG_THRESHOLD_COUNT = 41;
  localparam int REG_WRAP_CELLS = 42;
  localparam int REG_STRIDE = 43;

  // Lowest bit of each field.
  localparam int CONTROL_SOFT_RESET = 0;
  localparam int STATUS_RESULT_READY = 0;
  localparam int STATUS_COMMAND_READY = 1;
  localparam int STATUS_BUSY = 2;
  localparam int STATUS_ERROR = 3;
  localparam int ERRORS_ADDRESS = 0;
  localparam int ERRORS_BUSY = 1;
  localparam int ERRORS_VALUE = 2;
  localparam int ERRORS_OVERFLOW = 3;
  localparam int ERRORS_UNDERFLOW = 4;
  localparam int ERRORS_COMMAND = 5;
  localparam int ERRORS_PACKET = 6;
  localparam int IRQ_ENABLE_RESULT = 0;
  localparam int IRQ_ENABLE_ERROR = 1;
  localparam int COMMAND_KIND = 0;
  localparam int COMMAND_NETWORK = 2;
  localparam int CLEAR_WEIGHTS = 0;
  localparam int CLEAR_COUNTERS = 1;
  localparam int TABLE_SELECT_INDEX = 0;
  localparam int TABLE_SELECT_INPUT = 13;
  localparam int TABLE_SELECT_NETWORK = 17;
  localparam int TABLE_SELECT_TABLE = 21;

  // Lowest address bit of the network and input numbers of a descriptor register.
  localparam int ADDRESS_NETWORK = 10;
  localparam int ADDRESS_INPUT = 5;

  // Words of FROZEN_DESCRIPTOR: the network's registers, then each input's.
  localparam int DESCRIPTOR_WORDS = 109;

  localparam int KIND_IS_RECALL = 0;
  localparam int KIND_IS_TRAIN = 1;
  localparam int KIND_IS_UPDATE = 2;

  localparam int HASH_IS_MIXED = 0;
  localparam int HASH_IS_POLYNOMIAL = 1;
  localparam int HASH_IS_REMAINDER = 2;

  localparam int TABLE_IS_OFFSETS = 0;
  localparam int TABLE_IS_THRESHOLDS = 1;
  localparam int TABLE_IS_BUMP = 2;

  localparam int COUNTER_IS_OPERATIONS = 0;
  localparam int COUNTER_IS_BUSY_CYCLES = 1;
  localparam int COUNTER_IS_STALL_READ = 2;
  localparam int COUNTER_IS_STALL_UPDATE = 3;
  localparam int COUNTER_IS_STALL_RESULT = 4;
  localparam int COUNTER_IS_STALL_CONFLICT = 5;
  localparam int COUNTER_IS_SATURATIONS = 6;
  localparam int COUNTER_IS_CLAMPED_INPUTS = 7;
endpackage
// verilator lint_on UNUSEDPARAM
