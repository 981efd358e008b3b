# A boot ROM that stands in for the console's BIOS. It turns on the caches, and goes to the place
# where Beetle PSX has patched in a call to its loader for PS-X EXE files.
    .set noreorder
    .text
    .globl _start
_start:
    lui $t0, 0x1f80
    li $t1, 0x1f000000          # where the expansion port is, which the loader uses
    sw $t1, 0x1000($t0)
    li $t1, 0x0013243f
    sw $t1, 0x1008($t0)
    li $t1, 0x00000b88          # the size of the main memory
    sw $t1, 0x1060($t0)
    li $t0, 0xfffe0130
    li $t1, 0x0001e988          # the instruction cache and the scratchpad
    sw $t1, 0($t0)
    li $sp, 0x801fff00
    b loader
    nop

    .org 0x6990
loader:
    nop
    nop
1:  b 1b
    nop
