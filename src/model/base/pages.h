/* An array of bytes in pages of one size. A copy shares every page that is not written to, so each
 * version of a large array costs only what differs. NULL is an array of zeros. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define SC_PAGE_BYTES 512

typedef struct {
    gatomicrefcount references;
    bool has_range; /* the next three are up to date */
    uint8_t highest_byte;
    float lowest_float, highest_float;
    union {
        uint8_t bytes[SC_PAGE_BYTES];
        float floats[SC_PAGE_BYTES / sizeof(float)];
    };
} ScPage;

typedef struct {
    gatomicrefcount references;
    size_t size; /* bytes */
    ScPage *pages[];
} ScPages;

/* NULL for no bytes. */
ScPages *sc_pages_new(gconstpointer data, size_t size);
ScPages *sc_pages_ref(ScPages *pages);
void sc_pages_unref(ScPages *pages);
/* All of it in one piece; NULL for NULL. */
GBytes *sc_pages_join(const ScPages *pages);

static inline uint8_t sc_pages_byte(const ScPages *pages, size_t index)
{
    return pages != NULL ? pages->pages[index / SC_PAGE_BYTES]->bytes[index % SC_PAGE_BYTES] : 0;
}

static inline float sc_pages_float(const ScPages *pages, size_t index)
{
    const size_t floats = SC_PAGE_BYTES / sizeof(float);
    return pages != NULL ? pages->pages[index / floats]->floats[index % floats] : 0;
}

/* Each first replaces what `*pages` shares with others. `count` is the length of the array. */
void sc_pages_set_byte(ScPages **pages, size_t count, size_t index, uint8_t value);
void sc_pages_set_float(ScPages **pages, size_t count, size_t index, float value);

typedef struct {
    uint8_t highest_byte;
    float lowest_float, highest_float; /* infinite if any is not finite */
} ScPagesRange;

/* It reads only the pages that were written since the last call, and notes the result in them. So
 * call it before they go to another thread. */
ScPagesRange sc_pages_range(const ScPages *pages);

/* Of two arrays of `size` bytes: the first byte from `offset` on that differs, or else `size`. */
size_t sc_pages_next_difference(const ScPages *a, const ScPages *b, size_t size, size_t offset);
bool sc_pages_equal(const ScPages *a, const ScPages *b);
/* The memory that `pages` does not share with `other`. */
size_t sc_pages_unshared_bytes(const ScPages *pages, const ScPages *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPages, sc_pages_unref)
