# Each workload repeats a0 times, reads the table at a1, and leaves a checksum in s1. The device
# is at a2.
  .text
  .globl _start
_start:

# A polled recall: 25 instructions, 5 of them device accesses.
driver:
  andi t0, a0, 0xff
  slli t0, t0, 3
  add a3, a1, t0
  jal recall
  add s1, s1, a4
  addi a0, a0, -1
  bnez a0, driver
  j finished

recall:
  lhu t0, 0(a3)
  lhu t1, 2(a3)
  slli t1, t1, 16
  or t0, t0, t1
  sw t0, 0(a2)              # two inputs
  lhu t0, 4(a3)
  lhu t1, 6(a3)
  slli t1, t1, 16
  or t0, t0, t1
  sw t0, 4(a2)              # two more
  li t0, 1
  sw t0, 8(a2)              # the command
1:
  lw t0, 12(a2)             # the status
  andi t0, t0, 1
  beqz t0, 1b
  lw a4, 16(a2)             # the result
  srai a4, a4, 1
  ret

# A hashed look-up, like the inner loop of a software CMAC.
compute:
  li t2, 0x9e3779b1
1:
  xor t0, a0, s1
  mul t0, t0, t2
  srli t0, t0, 22
  slli t0, t0, 1
  add t0, t0, a1
  lh t0, 0(t0)
  add s1, s1, t0
  addi a0, a0, -1
  bnez a0, 1b

finished:
  ebreak
