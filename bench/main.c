/* Times picking, drags, problems, the actor, objects' lights and imports. Exits with 1 if a pick, a
 * step of a drag or a frame of the actor is too slow. Given files, it times their import instead.
 */
#include "bench.h"
#include "editor/exchange/import.h"
#include "model/level/level-query.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    sc_import_run_worker_if_asked(argc, argv);
    if (argc > 1)
        return time_imports(argv + 1) ? EXIT_SUCCESS : EXIT_FAILURE;
    bool quick = true;
    for (Makeup makeup = MANY_TILES; makeup <= FEW_MESHES; makeup++) {
        g_autoptr(ScLevel) level = hills_new(makeup, LEVEL_SIDE);
        const ScLevelCounts counts = sc_level_counts(level);
        printf("%u tiles, %zu triangles, %zu vertices, %u cores\n\n", counts.tiles,
               counts.triangles, counts.vertices, g_get_num_processors());
        quick = time_picks(level, makeup == MANY_TILES) && quick;
        quick = time_gestures(level) && quick;
        time_problems(level, makeup == MANY_TILES);
        quick = time_effects(level) && quick;
        printf("\n");
    }
    time_object_lights();
    time_many_materials();
    return quick ? EXIT_SUCCESS : EXIT_FAILURE;
}
