/* GNU ld's time grows with the number of input sections, and the C++ library
   has one for each function. */
SECTIONS {
  .text : { *(.text .text.*) }
  .rodata : { *(.rodata .rodata._Z*) }
  .gcc_except_table : { *(.gcc_except_table .gcc_except_table.*) }
  .data.rel.ro : { *(.data.rel.ro .data.rel.ro.*) }
  .data : { *(.data .data.*) }
  .bss : { *(.bss .bss.*) }
}
