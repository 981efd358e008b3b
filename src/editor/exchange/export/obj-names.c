#include "editor/exchange/export/obj-names.h"

#include <stdbool.h>
#include <stdint.h>

#define FIRST_CAPACITY 10U
#define DJB2_START 5381
#define DJB2_FACTOR 33
/* With one slot left, no name may suit both widths of the hash; an earlier name must then move. */
#define TRIES_A_NAME 500

/* That of GLib reads bytes as signed, and has only 32 bits. */
static uint64_t djb2(const char *name)
{
    uint64_t hash = DJB2_START;
    for (const char *letter = name; *letter != '\0'; letter++)
        hash = hash * DJB2_FACTOR + (unsigned char)*letter;
    return hash;
}

static bool insert(bool *taken, guint capacity, uint64_t hash)
{
    for (uint64_t step = 0; step < capacity; step++) {
        bool *slot = &taken[(hash % capacity + step * step) % capacity];
        if (!*slot) {
            *slot = true;
            return true;
        }
    }
    return false;
}

/* `count` if there is none. A table that doubles takes the same names again, in the same order. */
static guint first_without_slot(const uint64_t *hashes, guint count)
{
    /* The loader's hash is an unsigned long. */
    static const uint64_t masks[] = {UINT64_MAX, UINT32_MAX};
    guint first = count;
    for (guint capacity = FIRST_CAPACITY; capacity / 2 < first; capacity *= 2) {
        for (size_t width = 0; width < G_N_ELEMENTS(masks); width++) {
            g_autofree bool *taken = g_new0(bool, capacity);
            for (guint i = 0; i < MIN(first, capacity); i++) {
                if (!insert(taken, capacity, hashes[i] & masks[width]))
                    first = i;
            }
        }
    }
    return first;
}

static char *numbered(const char *name, guint tries)
{
    return tries > 0 ? g_strdup_printf("%s.%u", name, tries + 1) : g_strdup(name);
}

void sc_obj_mend_material_names(GPtrArray *names)
{
    g_autofree uint64_t *hashes = g_new(uint64_t, names->len);
    g_autofree guint *tries = g_new0(guint, names->len);
    for (guint i = 0; i < names->len; i++)
        hashes[i] = djb2(names->pdata[i]);
    for (guint round = 1, stuck = 0; (stuck = first_without_slot(hashes, names->len)) < names->len;
         round++) {
        const guint changed = round % TRIES_A_NAME != 0
                                  ? stuck
                                  : stuck - 1 - round / TRIES_A_NAME % MIN(stuck, FIRST_CAPACITY);
        g_autofree char *name = numbered(names->pdata[changed], ++tries[changed]);
        hashes[changed] = djb2(name);
    }
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *plain = names->pdata[i];
        names->pdata[i] = numbered(plain, tries[i]);
    }
}
