/* GNU ld's time grows with the number of input sections, and the C++ library
   has one for each function. */
SECTIONS {
  .text : { *(.text .text.*) }
  .rodata : { *(.rodata .rodata._Z*) }
  .eh_frame : { KEEP(*(.eh_frame)) }
  .gcc_except_table : { *(.gcc_except_table .gcc_except_table.*) }
  .data.rel.ro : { *(.data.rel.ro .data.rel.ro.*) }
  .data : { *(.data .data.*) }
  .bss : { *(.bss .bss.*) }
  /* The C++ library's probes, which break a link by gold with --gc-sections. */
  /DISCARD/ : { *(.note.stapsdt .stapsdt.base) }
}
