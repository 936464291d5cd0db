/* The monitor is code alone, so that it can be copied to any address. */
SECTIONS {
  .text 0 : { *(.text.start) *(.text*) }
  .data : { *(.*data* .*bss* .got*) }
  ASSERT(SIZEOF(.data) == 0, "the monitor must hold no data")
}
