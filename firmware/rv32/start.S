# Reset code and the vector table.

  .section .text.reset, "ax"
  .globl _start
  .type _start, @function
_start:
  .cfi_startproc
  .cfi_undefined ra                 # backtraces end here
  .option push
  .option norelax                   # or this would be computed from gp
  la gp, __global_pointer$
  .option pop
  la sp, __stack
  la tp, __tls_base
  la t0, vector_table + 1           # vectored mode
  csrw mtvec, t0

  la t0, __bss_start
  la t1, __bss_end
  j 2f
1:
  sw zero, 0(t0)
  sw zero, 4(t0)
  sw zero, 8(t0)
  sw zero, 12(t0)
  addi t0, t0, 16
2:
  bltu t0, t1, 1b

  csrsi mstatus, 8                  # each line stays off until it has a handler
  call __libc_init_array
  li a0, 0
  la a1, no_arguments
  call main
  call exit
  .cfi_endproc
  .size _start, . - _start

  .section .text.vector_table, "ax"
  .option norvc
  .option norelax
  .balign 256                       # as Ibex needs
vector_table:
  j rv32_exception_entry
  .org vector_table + 4 * 3
  j rv32_software_entry
  .org vector_table + 4 * 7
  j rv32_timer_entry
  .org vector_table + 4 * 11

# With no handler, the external line is masked and nothing else: a quick way to wait for it.
  addi sp, sp, -16
  sw t0, 0(sp)
  lw t0, rv32_handlers + 8
  bnez t0, 1f
  li t0, 1 << 11
  csrc mie, t0
  lw t0, 0(sp)
  addi sp, sp, 16
  mret
1:
  lw t0, 0(sp)
  addi sp, sp, 16
  j rv32_external_entry

# The simulator takes a jump to itself as "no handler", and reports the crash where it happened.
  .weak rv32_exception_entry
rv32_exception_entry:
  j .

  .section .rodata.no_arguments, "a"
  .balign 4
no_arguments:
  .word 0
