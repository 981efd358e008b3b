#include "editor/exchange/ps1/memory.h"

#include "editor/exchange/ps1/collision.h"
#include "ps1-viewer.h"

/* The main memory without the BIOS's part and a stack, as in examples/ps1/viewer.ld. */
#define FREE_MEMORY (0x801fc000U - 0x80010000U)
/* Two ordering tables, and packets for 4,000 triangles in each of two frames. */
#define VIEWER_BUFFERS ((size_t)2 * (16384 + 4000 * 44))
/* Generous guesses: for the grid, the materials and the headers of TIM files, and for each zone and
 * object with its name and properties. */
#define TABLE_BYTES 32768
#define NODE_BYTES 256

GBytes *sc_ps1_viewer(void)
{
    return g_resource_lookup_data(sc_ps1_get_resource(), "/ps1/viewer.exe", 0, NULL);
}

size_t sc_ps1_free_memory(bool in_viewer)
{
    g_autoptr(GBytes) viewer = sc_ps1_viewer();
    return FREE_MEMORY - (in_viewer ? g_bytes_get_size(viewer) : 0);
}

size_t sc_ps1_working_memory(bool in_viewer, size_t tim_bytes)
{
    return in_viewer ? MAX(tim_bytes, VIEWER_BUFFERS) : 0;
}

size_t sc_ps1_room_for_meshes(const ScLevel *level, const ScCollisionMesh *collision,
                              const ScTextureFit *fit, bool in_viewer)
{
    if (MAX(collision->triangle_count, collision->vertex_count) > SPS_NONE)
        return 0;
    ScExport export = {level, .collision = collision};
    g_autoptr(ScPs1File) file = sc_ps1_file_new(&export, level, fit);
    sc_ps1_add_collision(file);
    const size_t nodes =
        sc_level_count_kinds(level, SC_KIND_BIT(SC_KIND_OBJECT) | SC_KIND_BIT(SC_KIND_ZONE));
    const size_t taken = sc_ps1_file_resident_size(file) + TABLE_BYTES + nodes * NODE_BYTES +
                         sc_ps1_working_memory(in_viewer, fit->bytes);
    const size_t memory = sc_ps1_free_memory(in_viewer);
    return memory - MIN(taken, memory);
}
