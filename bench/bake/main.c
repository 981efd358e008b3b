/* Times the bake beside Blender and bare Embree. The arguments choose parts; none means all.
 * Ratios are of CPU time, which holds up when other programs share the cores. */
#include "parts.h"

#include "model/level/level-query.h"

#include <stdio.h>

#define TOWN_TRIANGLES 26000
#define CLASSIC_RAYS 24
#define FINAL_RAYS 128
/* These leave the error of the target, 1.7 bytes. Blender keeps FINAL_RAYS samples. */
#define EQUAL_ERROR_RAYS 72
#define FINAL_BOUNCES 2
#define CONVERGED_RAYS 4096
#define REPEATS 9
/* Of the tiles, when measuring the error. */
#define SAMPLE_STRIDE 8

static void time_bake(const ScLevel *level, Time *best)
{
    const Time start = now();
    g_autoptr(ScBakeResult) result = sc_bake(level, &(ScBakeOptions){THREADS}, NULL, NULL);
    g_assert(result != NULL);
    keep_best(best, start);
}

static Time best_bake(const ScLevel *level, int repeats)
{
    Time best = {0};
    for (int i = 0; i < repeats; i++)
        time_bake(level, &best);
    return best;
}

static void report_ratio(const char *name, Time time, Time other, const char *of)
{
    g_autofree char *note = g_strdup_printf("%.2f times %s", time.cpu / other.cpu, of);
    report_time(name, time, note);
}

static void report_blender(const ScLevel *level, int samples, int bounces, Time ours)
{
    Time theirs;
    g_autofree char *name = g_strdup_printf("Blender, %d samples", samples);
    if (time_blender(level, samples, bounces, &theirs))
        report_ratio(name, theirs, ours, "Sconce");
    else
        printf("Blender is not installed, or could not bake\n");
}

static void head(const char *what, const ScLevel *level)
{
    const ScLevelCounts counts = sc_level_counts(level);
    printf("\n%zu triangles, %zu vertices, %u tiles, %u lamps", counts.triangles, counts.vertices,
           counts.tiles, counts.lights);
    report_heading(what);
}

static void run_classic(ScLevel *town)
{
    Time ours = {0};
    Time embree = {0};
    Bare *bare = bare_new(town);
    for (int i = 0; i < REPEATS; i++) {
        time_bake(town, &ours);
        const Time start = now();
        bare_trace(bare);
        keep_best(&embree, start);
    }
    bare_free(bare);
    head("ms for a classic bake", town);
    report_ratio("Sconce, 24 rays", ours, embree, "bare Embree");
    report_time("Bare Embree, 25 rays", embree, "");
    report_blender(town, CLASSIC_RAYS, 0, ours);
}

static void run_final(ScLevel *town)
{
    head("ms for a final bake", town);
    set_method(town, SC_QUALITY_FINAL, CLASSIC_RAYS, 0);
    report_time("Sconce, 24 rays, no bounces", best_bake(town, 3), "");
    set_method(town, SC_QUALITY_FINAL, FINAL_RAYS, FINAL_BOUNCES);
    report_time("Sconce, 128 rays, two bounces", best_bake(town, 3), "");
    set_method(town, SC_QUALITY_FINAL, EQUAL_ERROR_RAYS, FINAL_BOUNCES);
    const Time ours = best_bake(town, 3);
    report_time("Sconce, 72 rays, two bounces", ours, "");
    report_blender(town, FINAL_RAYS, FINAL_BOUNCES, ours);
}

/* The light of some tiles, one after the other. */
static GByteArray *sample_light(ScLevel *town, int rays)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < sc_level_count(town, SC_KIND_TILE); i += SAMPLE_STRIDE)
        g_array_append_vals(keys, &(ScKey){SC_KIND_TILE, sc_level_at(town, SC_KIND_TILE, i)->id},
                            1);
    set_method(town, SC_QUALITY_FINAL, rays, FINAL_BOUNCES);
    const ScBakeOptions options = {THREADS, (ScKey *)keys->data, keys->len};
    g_autoptr(ScBakeResult) result = sc_bake(town, &options, NULL, NULL);
    GByteArray *light = g_byte_array_new();
    guint count;
    const ScLitTile *tiles = sc_bake_result_tiles(result, &count);
    for (guint i = 0; i < count; i++)
        g_byte_array_append(light, g_bytes_get_data(tiles[i].light, NULL),
                            g_bytes_get_size(tiles[i].light));
    return light;
}

static void run_error(ScLevel *town)
{
    g_autoptr(GByteArray) converged = sample_light(town, CONVERGED_RAYS);
    printf("\nBytes of error against %d rays, two bounces, %u vertices\n", CONVERGED_RAYS,
           converged->len / 3);
    static const int counts[] = {FINAL_RAYS / 4, EQUAL_ERROR_RAYS, FINAL_RAYS};
    for (size_t each = 0; each < G_N_ELEMENTS(counts); each++) {
        const int rays = counts[each];
        g_autoptr(GByteArray) light = sample_light(town, rays);
        double squares = 0;
        int worst = 0;
        for (guint i = 0; i < light->len; i++) {
            const int error = abs(light->data[i] - converged->data[i]);
            squares += error * error;
            worst = MAX(worst, error);
        }
        printf("%4d rays: root mean square %.2f, worst %d\n", rays, sqrt(squares / light->len),
               worst);
    }
}

static void run_live(ScLevel *town)
{
    const Time classic = best_bake(town, REPEATS);
    head("ms to the first relit result", town);
    set_method(town, SC_QUALITY_FINAL, CLASSIC_RAYS, 1);
    time_live(town, classic);
    head("ms to the first result with new bounces", town);
    set_method(town, SC_QUALITY_FINAL, FINAL_RAYS, FINAL_BOUNCES);
    time_live_bounce(town, classic);
}

static void run_large(ScLevel *town)
{
    g_autoptr(ScLevel) large = town_new((size_t)10 * TOWN_TRIANGLES);
    head("ms to the first relit result", large);
    time_live(large, best_bake(large, 1));
}

/* Each house is a room with a roof, a door and a window: five brushes. */
static ScLevel *houses_new(int count)
{
    static const struct {
        vec3s place, size;
        ScShape shape;
        ScBrushOperation operation;
    } parts[] = {{{{0, 0, 0}}, {{6, 3, 5}}},
                 {{{0, 0.25F, 0}}, {{5.5F, 2.5F, 4.5F}}, SC_SHAPE_BOX, SC_BRUSH_SUBTRACT},
                 {{{0, 3, 0}}, {{6, 1, 5}}, SC_SHAPE_RAMP},
                 {{{0, 0.25F, -2.5F}}, {{1, 2, 1}}, SC_SHAPE_ARCH, SC_BRUSH_SUBTRACT},
                 {{{-1.5F, 1, 2.5F}}, {{1, 1, 1}}, SC_SHAPE_BOX, SC_BRUSH_SUBTRACT}};
    ScLevel *level = sc_level_new();
    ScEdit *edit = sc_edit_new(level, NULL);
    for (int i = 0; i < count; i++) {
        const div_t plot = div(i, (int)ceil(sqrt(count)));
        for (size_t each = 0; each < G_N_ELEMENTS(parts); each++) {
            ScBrush *brush = sc_brush_new();
            brush->tile.placed.transform = (ScTransform){
                glms_vec3_add(parts[each].place, sc_vec3(7 * plot.rem, 0, 7 * plot.quot)),
                .scale = parts[each].size};
            brush->form.shape = parts[each].shape;
            brush->operation = parts[each].operation;
            sc_edit_add(edit, SC_RECORD(brush));
        }
    }
    g_autoptr(GError) error = NULL;
    sc_edit_apply(edit, level, &error);
    g_assert_no_error(error);
    sc_edit_free(edit);
    return level;
}

static void run_brushes(ScLevel *town)
{
    for (int count = 250; count <= 1000; count *= 4) {
        Time building = {0};
        const Time start = now();
        g_autoptr(ScLevel) houses = houses_new(count);
        keep_best(&building, start);
        g_autofree char *title = g_strdup_printf("ms for %d brushes", 5 * count);
        head(title, houses);
        report_time("All their meshes", building, "");
        time_live_cut(houses, best_bake(houses, 1));
    }
}

static void run_million(ScLevel *town)
{
    const size_t triangles = 1000000;
    g_autoptr(ScLevel) huge = town_new(triangles);
    head("ms for a classic bake", huge);
    const Time small = best_bake(town, REPEATS);
    const Time scaled = {small.cpu * triangles / TOWN_TRIANGLES};
    report_ratio("Sconce, 24 rays", best_bake(huge, 2), scaled, "as long a triangle");
    printf("Peak memory, with the level: %.0f MB\n", peak_megabytes());
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(ScLevel *town);
    } parts[] = {{"classic", run_classic}, {"final", run_final}, {"error", run_error},
                 {"live", run_live},       {"large", run_large}, {"brushes", run_brushes},
                 {"million", run_million}};
    bool any = false;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (argc > 1 && !g_strv_contains((const char *const *)argv + 1, parts[i].name))
            continue;
        g_autoptr(ScLevel) town = town_new(TOWN_TRIANGLES);
        parts[i].run(town);
        any = true;
    }
    if (!any)
        fprintf(stderr, "Usage: %s [classic] [final] [error] [live] [large] [brushes] [million]\n",
                argv[0]);
    return any ? EXIT_SUCCESS : EXIT_FAILURE;
}
