/* Everything is loaded in place in RAM. The heap and the stack are part of the image, so the
   loader can tell whether the firmware fits. Resize them with, for example,
   -Wl,--defsym=__stack_size=0x40000. */
OUTPUT_ARCH(riscv)
ENTRY(_start)

PROVIDE(__heap_size = 256K);
PROVIDE(__stack_size = 64K);

PHDRS {
  code PT_LOAD FLAGS(5);
  data PT_LOAD FLAGS(6);
  tls PT_TLS;
}

SECTIONS {
  . = 0x80000000;
  .text : {
    KEEP(*(.text.reset))
    *(.text .text.*)
  } :code

  .rodata : {
    *(.rodata .rodata.*)
  }

  .init_array : ALIGN(4) {
    __preinit_array_start = .;
    KEEP(*(.preinit_array))
    __preinit_array_end = .;
    __init_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
    KEEP(*(.init_array))
    __init_array_end = .;
    __fini_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
    KEEP(*(.fini_array))
    __fini_array_end = .;
  }

  /* The simulator checks stores near code and near tohost, so data keeps clear of both. */
  .tohost : ALIGN(256) {
    KEEP(*(.tohost))
    . = ALIGN(256);
  } :data

  /* The one thread uses the template of its thread-local data, such as errno, in place. */
  .tdata : ALIGN(16) {
    *(.tdata .tdata.*)
  } :data :tls
  .tbss : ALIGN(16) {
    *(.tbss .tbss.* .tcommon)
  } :data :tls
  __tls_base = SIZEOF(.tdata) > 0 ? ADDR(.tdata) : ADDR(.tbss);

  /* The linker leaves no room for .tbss by itself. */
  .data ALIGN(ADDR(.tbss) + SIZEOF(.tbss), 16) : {
    *(.data .data.*)
    __global_pointer$ = . + 0x800;
    *(.srodata .srodata.* .sdata .sdata.*)
  } :data

  .bss (NOLOAD) : ALIGN(16) {
    __bss_start = .;
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(16);
    __bss_end = .;
  }

  .noinit (NOLOAD) : ALIGN(16) {
    KEEP(*(.noinit .noinit.*))
    . = ALIGN(16);
  }

  .heap_and_stack (NOLOAD) : {
    __heap_start = .;
    . += __heap_size;
    __heap_end = .;
    . += __stack_size;
    . = ALIGN(16);
    __stack = .;
  }

  /DISCARD/ : {
    *(.eh_frame .note .note.*)
  }
}
