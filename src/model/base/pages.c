#include "model/base/pages.h"

#include <math.h>
#include <string.h>

static size_t page_count(size_t size)
{
    return (size + SC_PAGE_BYTES - 1) / SC_PAGE_BYTES;
}

/* The last page may be short. */
static size_t used_bytes(size_t size, size_t page)
{
    return MIN(size - page * SC_PAGE_BYTES, SC_PAGE_BYTES);
}

static ScPage *new_page(gconstpointer data, size_t size)
{
    ScPage *page = g_new0(ScPage, 1);
    g_atomic_ref_count_init(&page->references);
    if (data != NULL)
        memcpy(page->bytes, data, size);
    return page;
}

static ScPage *ref_page(ScPage *page)
{
    g_atomic_ref_count_inc(&page->references);
    return page;
}

static void unref_page(ScPage *page)
{
    if (g_atomic_ref_count_dec(&page->references))
        g_free(page);
}

static ScPages *new_table(size_t size)
{
    ScPages *pages = g_malloc0(sizeof(ScPages) + page_count(size) * sizeof(ScPage *));
    g_atomic_ref_count_init(&pages->references);
    pages->size = size;
    return pages;
}

ScPages *sc_pages_new(gconstpointer data, size_t size)
{
    ScPages *pages = size > 0 ? new_table(size) : NULL;
    for (size_t i = 0; i < page_count(size); i++)
        pages->pages[i] = new_page((const char *)data + i * SC_PAGE_BYTES, used_bytes(size, i));
    return pages;
}

ScPages *sc_pages_ref(ScPages *pages)
{
    g_atomic_ref_count_inc(&pages->references);
    return pages;
}

void sc_pages_unref(ScPages *pages)
{
    if (pages == NULL || !g_atomic_ref_count_dec(&pages->references))
        return;
    for (size_t i = 0; i < page_count(pages->size); i++)
        unref_page(pages->pages[i]);
    g_free(pages);
}

GBytes *sc_pages_join(const ScPages *pages)
{
    if (pages == NULL)
        return NULL;
    char *joined = g_malloc(pages->size);
    for (size_t i = 0; i < page_count(pages->size); i++)
        memcpy(joined + i * SC_PAGE_BYTES, pages->pages[i]->bytes, used_bytes(pages->size, i));
    return g_bytes_new_take(joined, pages->size);
}

static ScPage *writable_page(ScPages **pages, size_t size, size_t offset)
{
    if (*pages == NULL || !g_atomic_ref_count_compare(&(*pages)->references, 1)) {
        g_autoptr(ScPages) shared = *pages;
        ScPage *zeros = new_page(NULL, 0);
        *pages = new_table(size);
        for (size_t i = 0; i < page_count(size); i++)
            (*pages)->pages[i] = ref_page(shared != NULL ? shared->pages[i] : zeros);
        unref_page(zeros);
    }
    ScPage **page = &(*pages)->pages[offset / SC_PAGE_BYTES];
    if (!g_atomic_ref_count_compare(&(*page)->references, 1)) {
        ScPage *shared = *page;
        *page = new_page(shared->bytes, SC_PAGE_BYTES);
        unref_page(shared);
    }
    (*page)->has_range = false;
    return *page;
}

void sc_pages_set_byte(ScPages **pages, size_t count, size_t index, uint8_t value)
{
    if (sc_pages_byte(*pages, index) != value)
        writable_page(pages, count, index)->bytes[index % SC_PAGE_BYTES] = value;
}

void sc_pages_set_float(ScPages **pages, size_t count, size_t index, float value)
{
    const size_t offset = index * sizeof value;
    if (sc_pages_float(*pages, index) != value)
        writable_page(pages, count * sizeof value, offset)
            ->floats[offset % SC_PAGE_BYTES / sizeof value] = value;
}

static void find_range(ScPage *page, size_t size)
{
    page->has_range = true;
    page->highest_byte = 0;
    page->lowest_float = INFINITY;
    page->highest_float = -INFINITY;
    for (size_t i = 0; i < size; i++)
        page->highest_byte = MAX(page->highest_byte, page->bytes[i]);
    for (size_t i = 0; i < size / sizeof(float); i++) {
        const float value = isnan(page->floats[i]) ? INFINITY : page->floats[i];
        page->lowest_float = MIN(page->lowest_float, value);
        page->highest_float = MAX(page->highest_float, value);
    }
}

ScPagesRange sc_pages_range(const ScPages *pages)
{
    if (pages == NULL)
        return (ScPagesRange){0};
    ScPagesRange range = {0, INFINITY, -INFINITY};
    for (size_t i = 0; i < page_count(pages->size); i++) {
        ScPage *page = pages->pages[i];
        if (!page->has_range)
            find_range(page, used_bytes(pages->size, i));
        range = (ScPagesRange){MAX(range.highest_byte, page->highest_byte),
                               MIN(range.lowest_float, page->lowest_float),
                               MAX(range.highest_float, page->highest_float)};
    }
    return range;
}

size_t sc_pages_next_difference(const ScPages *a, const ScPages *b, size_t size, size_t offset)
{
    while (a != b && offset < size) {
        const size_t page = offset / SC_PAGE_BYTES;
        if (a != NULL && b != NULL && a->pages[page] == b->pages[page])
            offset = (page + 1) * SC_PAGE_BYTES;
        else if (sc_pages_byte(a, offset) == sc_pages_byte(b, offset))
            offset++;
        else
            return offset;
    }
    return size;
}

bool sc_pages_equal(const ScPages *a, const ScPages *b)
{
    return a->size == b->size && sc_pages_next_difference(a, b, a->size, 0) == a->size;
}

size_t sc_pages_unshared_bytes(const ScPages *pages, const ScPages *other)
{
    const bool comparable = other != NULL && other->size == pages->size;
    size_t bytes = page_count(pages->size) * sizeof(ScPage *);
    for (size_t i = 0; i < page_count(pages->size); i++)
        bytes += comparable && other->pages[i] == pages->pages[i] ? 0 : sizeof(ScPage);
    return bytes;
}
