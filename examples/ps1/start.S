# The entry point, and what the compiler expects of a C library.
    .set noreorder
    .text

    .globl start
start:
    lui $t0, 0x4000             # the GTE on, and interrupts off
    mtc0 $t0, $12
    la $sp, stack_top
    jal main
    nop
1:  b 1b
    nop

    .globl memcpy
memcpy:
    move $v0, $a0
1:  beqz $a2, 2f
    addiu $a2, -1
    lbu $t0, 0($a1)
    addiu $a1, 1
    sb $t0, 0($a0)
    b 1b
    addiu $a0, 1
2:  jr $ra
    nop

    .globl memset
memset:
    move $v0, $a0
1:  beqz $a2, 2f
    addiu $a2, -1
    sb $a1, 0($a0)
    b 1b
    addiu $a0, 1
2:  jr $ra
    nop

#ifdef LEVEL
    .section .level, "a"
    .incbin LEVEL
#endif
