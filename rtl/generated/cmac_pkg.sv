// Generated from rtl/registers.toml. Do not edit.

// verilator lint_off UNUSEDPARAM
package cmac_pkg;
  localparam logic [31:0] IDENTITY = 32'h434D4101;
  localparam logic [31:0] LOADED_MARK = 32'h4C4F4145;
  localparam logic [31:0] NO_RESULT = 32'h80000000;

  // Bit of each register in the decoder's select vector.
  localparam int REGISTERS = 49;
  localparam int REG_ID = 0;
  localparam int REG_BUILD_MEMORY = 1;
  localparam int REG_BUILD_DEPTH = 2;
  localparam int REG_BUILD_SHAPE = 3;
  localparam int REG_BUILD_INPUT = 4;
  localparam int REG_BUILD_QUEUES = 5;
  localparam int REG_BUILD_FEATURES = 6;
  localparam int REG_BUILD_FRONT = 7;
  localparam int REG_BUILD_BACK = 8;
  localparam int REG_CONTROL = 9;
  localparam int REG_STATUS = 10;
  localparam int REG_ERRORS = 11;
  localparam int REG_IRQ_ENABLE = 12;
  localparam int REG_STREAM = 13;
  localparam int REG_COMMAND = 14;
  localparam int REG_CLEAR = 15;
  localparam int REG_INPUT = 16;
  localparam int REG_TARGET = 17;
  localparam int REG_RESULT = 18;
  localparam int REG_WEIGHT_BANK = 19;
  localparam int REG_WEIGHT_OUTPUT = 20;
  localparam int REG_WEIGHT_ADDRESS = 21;
  localparam int REG_WEIGHT_DATA = 22;
  localparam int REG_TABLE_SELECT = 23;
  localparam int REG_TABLE_DATA = 24;
  localparam int REG_LOADED = 25;
  localparam int REG_COUNTER = 26;
  localparam int REG_NEXT_RESULT = 27;
  localparam int REG_START = 28;
  localparam int REG_ENABLE = 29;
  localparam int REG_INPUT_COUNT = 30;
  localparam int REG_OUTPUT_COUNT = 31;
  localparam int REG_OVERLAY_COUNT = 32;
  localparam int REG_WIDTH = 33;
  localparam int REG_HASH = 34;
  localparam int REG_POLYNOMIAL = 35;
  localparam int REG_SEED = 36;
  localparam int REG_BASE = 37;
  localparam int REG_SIZE = 38;
  localparam int REG_SHAPED = 39;
  localparam int REG_RATE = 40;
  localparam int REG_SMOOTHING_GAIN = 41;
  localparam int REG_SMOOTHING_DECAY = 42;
  localparam int REG_ORIGIN = 43;
  localparam int REG_SHIFT = 44;
  localparam int REG_TOP = 45;
  localparam int REG_THRESHOLD_COUNT = 46;
  localparam int REG_WRAP_CELLS = 47;
  localparam int REG_STRIDE = 48;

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
  // The address bit that tells START from COMMAND.
  localparam int ADDRESS_START = 8;

  // A network's descriptor travels as one bundle, with a word for each register: the network's, then
  // each input's. These are their lowest bits, and FROZEN_DESCRIPTOR has the same layout.
  localparam int AT_INPUT_COUNT = 0;
  localparam int AT_OUTPUT_COUNT = 32;
  localparam int AT_OVERLAY_COUNT = 64;
  localparam int AT_WIDTH = 96;
  localparam int AT_HASH = 128;
  localparam int AT_POLYNOMIAL = 160;
  localparam int AT_SEED = 192;
  localparam int AT_BASE = 224;
  localparam int AT_SIZE = 256;
  localparam int AT_SHAPED = 288;
  localparam int AT_RATE = 320;
  localparam int AT_SMOOTHING_GAIN = 352;
  localparam int AT_SMOOTHING_DECAY = 384;
  localparam int AT_ORIGIN = 416;
  localparam int AT_SHIFT = 448;
  localparam int AT_TOP = 480;
  localparam int AT_THRESHOLD_COUNT = 512;
  localparam int AT_WRAP_CELLS = 544;
  localparam int AT_STRIDE = 576;
  localparam int NETWORK_PART = 416;
  localparam int INPUT_PITCH = 192;
  localparam int DESCRIPTOR_WORDS = 109;

  localparam int BUS_KIND_IS_AXI4_LITE = 0;
  localparam int BUS_KIND_IS_APB = 1;
  localparam int BUS_KIND_IS_WISHBONE = 2;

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

  function automatic int larger(input int a, input int b);
    larger = a > b ? a : b;
  endfunction

  function automatic int smaller(input int a, input int b);
    smaller = a < b ? a : b;
  endfunction

  // A block's work comes in steps, which its stages share evenly. There is a register after the last
  // step if there is any, and stages beyond one for each step go there too.
  function automatic int stages_before(input int step, input int steps, input int stages);
    stages_before = step == steps ? stages : step * (stages < steps ? stages : steps) / steps;
  endfunction

  // Registers after the steps that follow `done`, up to and with `last`.
  function automatic int stages_in(input int done, input int last, input int steps, input int stages);
    stages_in = stages_before(last, steps, stages) - stages_before(done, steps, stages);
  endfunction

  // Steps that a stage does; the first stage is 1.
  function automatic int steps_in(input int stage, input int steps, input int stages);
    steps_in = steps * stage / stages - steps * (stage - 1) / stages;
  endfunction

  // Compares with a constant as a lookup, which synthesises without a carry chain.
  function automatic logic exceeds(input logic [4:0] value, input int limit);
    logic [31:0] above;
    above   = 32'hFFFFFFFF << (limit + 1);
    exceeds = above[value];
  endfunction
endpackage
// verilator lint_on UNUSEDPARAM
