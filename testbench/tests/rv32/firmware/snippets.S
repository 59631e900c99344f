# Each test starts at a label with registers of its choice. With no handler, ebreak ends a run.
  .option norvc
  .text
  .globl _start
_start:
done:
  ebreak

  .macro snippet name, instruction:vararg
\name:
  \instruction
  ebreak
  .endm

  snippet do_add, add a0, a0, a1
  snippet do_mul, mulh a0, a0, a1
  snippet do_div, remu a0, a0, a1
  snippet do_lw, lw a0, 0(a1)
  snippet do_lb, lb a0, 0(a1)
  snippet do_lhu, lhu a0, 0(a1)
  snippet do_sw, sw a0, 0(a1)
  snippet do_sb, sb a0, 0(a1)
  snippet do_not_taken, bne a0, a0, done
  snippet do_taken, beq a0, a0, done
  snippet do_jal, j done
  snippet do_jr, jr a1
  snippet do_mret, mret
  snippet do_wfi, wfi
  snippet do_ecall, ecall
  snippet do_read_mip, csrr a0, mip
  snippet do_write_mie, csrw mie, a0
  snippet do_enable_interrupts, csrsi mstatus, 8
  snippet do_absent_csr, csrr a0, satp
  snippet do_write_read_only, csrs cycle, a2
  snippet do_float, .word 0x00007053

time_a_load:
  csrr s0, mcycle
  csrr s1, minstret
  lw a0, 0(a1)
  csrr s2, mcycle
  csrr s3, minstret
  ebreak

set_counters:
  csrw minstret, a0
  csrr s0, minstret
  csrr s1, minstreth
  csrw mcycle, a0
  csrr s2, mcycle
  csrr s3, mcycleh
  csrr s4, time
  ebreak

# Runs `patched` once, so that it is decoded, stores a1 at a2, and runs it again.
patch_and_rerun:
  jal patched
  sw a1, 0(a2)
  jal patched
  ebreak

fence_and_run:
  fence.i
  jal patched
  ebreak

skipping_handler:
  csrr t0, mepc
  addi t0, t0, 4
  csrw mepc, t0
retrying_handler:
  mret

faulting_handler:
  addi sp, sp, -16
  sw ra, 0(sp)

parked_handler:
  j park
park:
  j park

many_ecalls:
  ecall
  addi a0, a0, -1
  bnez a0, many_ecalls
  csrw mtvec, zero
  ebreak

# Alone in its page, so that a store can start in a page without code and end in this one.
  .balign 256
  .skip 256
patched:
  addi a0, a0, 1
  ret
