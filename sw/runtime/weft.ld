/* A program starts at the base of memory. Its heap and stack come from whoever loads it, as under
   Linux, so one file runs on any size of memory. */
ENTRY(_start)

/* picolibc refers to these weakly, and address 0 is out of a pc-relative reach from here. */
EXTERN(__call_exitprocs _init _fini getentropy)

PHDRS {
  text PT_LOAD FLAGS(5);
  data PT_LOAD FLAGS(6);
  tls PT_TLS;
  stack PT_GNU_STACK FLAGS(7); /* The device runs code from any memory, so Linux must too. */
}

SECTIONS {
  .text 0x80000000 : { *(.text .text.*) } :text
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
  .eh_frame : { *(.eh_frame) }

  /* Linux gives each page one set of permissions. */
  .data ALIGN(4096) : { *(.data .data.* .sdata .sdata.* .got .got.*) } :data
  .init_array : ALIGN(8) {
    __preinit_array_start = .;
    KEEP(*(.preinit_array))
    __preinit_array_end = .;
    __init_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    __init_array_end = .;
  }
  .fini_array : ALIGN(8) {
    __fini_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) .fini_array))
    __fini_array_end = .;
  }

  /* There is one thread, so its variables are used in place. The linker gives .tbss no room. */
  .tdata : ALIGN(64) { __tls_base = .; *(.tdata .tdata.*) } :data :tls
  .tbss : { *(.tbss .tbss.*) } :data :tls
  .bss ALIGN(ADDR(.tbss) + SIZEOF(.tbss), ALIGNOF(.bss)) : {
    *(.sbss .sbss.* .bss .bss.* COMMON)
  } :data
}
