#include "hardware.h"

#include "gte.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define PORT(Type, offset) (*(volatile Type *)(0xbf801000U + (offset)))
#define PAD_DATA PORT(uint8_t, 0x040)
#define PAD_STATUS PORT(uint16_t, 0x044)
#define PAD_MODE PORT(uint16_t, 0x048)
#define PAD_CONTROL PORT(uint16_t, 0x04a)
#define PAD_BAUD PORT(uint16_t, 0x04e)
#define IRQ_STATUS PORT(uint16_t, 0x070)
#define IRQ_MASK PORT(uint16_t, 0x074)
#define DMA_ADDRESS(channel) PORT(uint32_t, 0x080 + 16 * (channel))
#define DMA_SIZE(channel) PORT(uint32_t, 0x084 + 16 * (channel))
#define DMA_CONTROL(channel) PORT(uint32_t, 0x088 + 16 * (channel))
#define DMA_ENABLE PORT(uint32_t, 0x0f0)
#define TIMER_VALUE PORT(uint16_t, 0x110)
#define TIMER_MODE PORT(uint16_t, 0x114)
#define GP0 PORT(uint32_t, 0x810)
#define GP1 PORT(uint32_t, 0x814) /* reads as the GPU's status */

#define DMA_GPU 2
#define DMA_TABLE 6
#define DMA_BUSY (1U << 24U)
#define DMA_SEND_LIST 0x01000401U
#define DMA_CLEAR_BACKWARDS 0x11000002U
#define GPU_IDLE (1U << 26U)
#define IRQ_VBLANK 1U
#define IRQ_PAD 0x80U
#define TIMER_COUNTS_LINES 0x100U
#define PAD_RECEIVED 2U
#define PAD_SELECTED 0x1003U
#define PAD_ACKNOWLEDGE 0x10U
/* Turns of a loop: well over the 100 microseconds in which a pad answers. */
#define PAD_PATIENCE 600

/* The frame that is being drawn: 0 is the upper one. */
static uint32_t drawn;

static void wait_for_gpu(void)
{
    while ((DMA_CONTROL(DMA_GPU) & DMA_BUSY) != 0 || (GP1 & GPU_IDLE) == 0) {
    }
}

void hardware_start(void)
{
    IRQ_MASK = 0;
    DMA_ENABLE |= 8U << 4 * DMA_GPU | 8U << 4 * DMA_TABLE;
    TIMER_MODE = TIMER_COUNTS_LINES;
    GP1 = 0x00000000; /* reset */
    GP1 = 0x08000001; /* 320 by 240, NTSC */
    GP1 = 0x06000000 | 0x260U | (0x260U + 8 * SCREEN_WIDTH) << 12U;
    GP1 = 0x07000000 | 16U | (16U + SCREEN_HEIGHT) << 10U;
    GP1 = 0x04000002; /* DMA goes to the GPU */
    GP0 = 0x02000000; /* both frames black */
    GP0 = 0;
    GP0 = gte_pair(SCREEN_WIDTH, 2 * SCREEN_HEIGHT);
    GP1 = 0x03000000;   /* picture on */
    PAD_CONTROL = 0x40; /* reset */
    PAD_MODE = 0x0d;    /* 8 bits */
    PAD_BAUD = 0x88;    /* 250 kHz */
}

void hardware_upload(const SpsImage *image)
{
    wait_for_gpu();
    GP0 = 0xa0000000;
    GP0 = gte_pair(image->x, image->y);
    GP0 = gte_pair(image->width, image->height);
    for (int32_t i = 0; i < image->width * image->height / 2; i++)
        GP0 = image->words[i];
    GP0 = 0x01000000; /* the texture cache is stale */
}

/* False if the pad does not ask for another byte. */
static bool exchange(uint8_t sent, uint8_t *received)
{
    PAD_CONTROL = PAD_SELECTED | PAD_ACKNOWLEDGE;
    IRQ_STATUS = (uint16_t)~IRQ_PAD;
    PAD_DATA = sent;
    while ((PAD_STATUS & PAD_RECEIVED) == 0) {
    }
    *received = PAD_DATA;
    for (int i = 0; i < PAD_PATIENCE; i++) {
        if (IRQ_STATUS & IRQ_PAD) {
            /* The next acknowledgement counts only once this one has ended. */
            while (PAD_STATUS & 0x80U) {
            }
            return true;
        }
    }
    return false;
}

uint32_t hardware_buttons(void)
{
    static const uint8_t request[] = {0x01, 0x42, 0, 0, 0};
    uint8_t reply[sizeof request] = {0};
    PAD_CONTROL = PAD_SELECTED;
    (void)PAD_DATA; /* whatever is left over */
    /* A pad needs a moment to notice that it is selected. */
    for (int i = 0; i < PAD_PATIENCE / 4; i++)
        (void)PAD_STATUS;
    uint32_t count = 0;
    for (bool more = true; more && count < sizeof request; count++)
        more = exchange(request[count], &reply[count]);
    PAD_CONTROL = 0;
    const bool answered = count == sizeof request && reply[2] == 0x5a;
    return answered ? (reply[3] | reply[4] << 8) ^ 0xffff : 0;
}

uint32_t hardware_ticks(void)
{
    static uint16_t last;
    const uint16_t before = last;
    last = TIMER_VALUE;
    return (uint16_t)(last - before);
}

void hardware_clear_table(uint32_t *table, uint32_t count)
{
    DMA_ADDRESS(DMA_TABLE) = (uintptr_t)&table[count - 1];
    DMA_SIZE(DMA_TABLE) = count;
    DMA_CONTROL(DMA_TABLE) = DMA_CLEAR_BACKWARDS;
    while (DMA_CONTROL(DMA_TABLE) & DMA_BUSY) {
    }
}

void hardware_draw(const uint32_t *last_entry, SpsColor background)
{
    wait_for_gpu();
    IRQ_STATUS = (uint16_t)~IRQ_VBLANK;
    while ((IRQ_STATUS & IRQ_VBLANK) == 0) {
    }
    GP1 = 0x05000000 | drawn * SCREEN_HEIGHT << 10U;
    drawn ^= 1U;
    const uint32_t top = drawn * SCREEN_HEIGHT;
    GP0 = 0xe1000600; /* dither */
    GP0 = 0xe3000000 | top << 10U;
    GP0 = 0xe4000000 | (top + SCREEN_HEIGHT - 1) << 10U | (SCREEN_WIDTH - 1);
    GP0 = 0xe5000000 | top << 11U;
    GP0 = 0x02000000 | background;
    GP0 = top << 16U;
    GP0 = gte_pair(SCREEN_WIDTH, SCREEN_HEIGHT);
    DMA_ADDRESS(DMA_GPU) = (uintptr_t)last_entry;
    DMA_SIZE(DMA_GPU) = 0;
    DMA_CONTROL(DMA_GPU) = DMA_SEND_LIST;
}
