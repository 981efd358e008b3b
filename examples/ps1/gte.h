/* The geometry coprocessor. */
#pragma once

#include <stdint.h>

/* Data registers. */
#define GTE_VXY0 0
#define GTE_VZ0 1
#define GTE_RGBC 6
#define GTE_IR0 8
#define GTE_SXY0 12
#define GTE_SXY1 13
#define GTE_SXY2 14
#define GTE_RGB2 22
#define GTE_MAC0 24
#define GTE_MAC1 25
#define GTE_MAC2 26
#define GTE_MAC3 27

/* Control registers. */
#define GTE_R11_R12 0
#define GTE_R13_R21 1
#define GTE_R22_R23 2
#define GTE_R31_R32 3
#define GTE_R33 4
#define GTE_TRX 5
#define GTE_TRY 6
#define GTE_TRZ 7
#define GTE_FAR_RED 21
#define GTE_FAR_GREEN 22
#define GTE_FAR_BLUE 23
#define GTE_OFX 24
#define GTE_OFY 25
#define GTE_H 26

/* Commands. */
#define GTE_RTPS 0x0180001   /* V0 to the view in MAC1 to MAC3, and to the screen in SXY2 */
#define GTE_ROTATE 0x0486012 /* V0 by the rotation alone, in MAC1 to MAC3 */
#define GTE_NCLIP 0x1400006  /* twice the area of SXY0 to SXY2, in MAC0 */
#define GTE_DPCS 0x0780010   /* RGBC towards the far colour by IR0, in RGB2 */
#define GTE_SQR 0x0a00428    /* the squares of the view's coordinates, in MAC1 to MAC3 */

#define GTE_TEXT(value) #value
#define GTE_NUMBER(name) GTE_TEXT(name)

/* A write takes two instructions to arrive, and a read one. */
#define GTE_SET(name, value) __asm__ volatile("mtc2 %0, $" GTE_NUMBER(name) : : "r"(value))
#define GTE_CONTROL(name, value) __asm__ volatile("ctc2 %0, $" GTE_NUMBER(name) : : "r"(value))
#define GTE_GET(name, variable)                                                                    \
    __asm__ volatile("mfc2 %0, $" GTE_NUMBER(name) "; nop" : "=r"(variable))
#define GTE_RUN(command) __asm__ volatile("nop; nop; cop2 " GTE_NUMBER(command))

static inline uint32_t gte_pair(int32_t low, int32_t high)
{
    return (uint16_t)low | (uint32_t)high << 16U;
}
