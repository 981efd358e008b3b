/* A PS-X EXE: a header of 2,048 bytes, the program with its zeroed data, and then the level. To add a
 * level to one that has none, append it, pad to 2,048 bytes, and raise the size at byte 0x1c. */
ENTRY(start)

program_start = 0x80010000;
memory_end = 0x801fc000;
stack_top = 0x801fff00;

SECTIONS {
    .header program_start - 2048 : {
        LONG(0x582d5350) LONG(0x45584520) /* "PS-X EXE" */
        . = 0x10;
        LONG(start) LONG(0) LONG(program_start) LONG(program_end - program_start)
        . = 0x30;
        LONG(stack_top)
        . = 2048;
    }
    .program program_start : {
        *(.status)
        *(.text .text.* .rodata .rodata.* .data .data.* .sdata .sbss .bss .bss.* COMMON)
        . = ALIGN(2048);
        level_start = .;
        *(.level)
        . = ALIGN(2048);
        program_end = .;
    }
    /DISCARD/ : { *(*) }
}

ASSERT(program_end <= memory_end, "The level does not fit into the console's memory")
