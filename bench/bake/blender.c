/* Hands the level to Blender as one mesh, which is the quickest way to bake there. */
#include "parts.h"

#include "model/level/level-query.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define MARK "TIMES "

/* Blender can only be driven by a script. Its arguments are the OBJ file, samples and bounces. */
static const char script_start[] =
    "import bpy, sys, time, math\n"
    "path, samples, bounces = sys.argv[-3], int(sys.argv[-2]), int(sys.argv[-1])\n"
    "for thing in list(bpy.data.objects): bpy.data.objects.remove(thing)\n"
    "def lamp(x, y, z): bpy.ops.object.light_add(type='POINT', location=(x, -z, y))\n"
    "def sun(a, e): bpy.ops.object.light_add(type='SUN', rotation=(math.radians(90 - e), 0, "
    "math.radians(180 - a)))\n";

static const char script_end[] =
    "bpy.ops.wm.obj_import(filepath=path)\n"
    "town = bpy.context.view_layer.objects.active = bpy.context.selected_objects[0]\n"
    "material = bpy.data.materials.new('grey')\n"
    "material.diffuse_color = (0.6, 0.6, 0.6, 1)\n"
    "town.data.materials.append(material)\n"
    "colors = town.data.color_attributes\n"
    "colors.active_color = colors.new('light', 'FLOAT_COLOR', 'POINT')\n"
    "scene = bpy.context.scene\n"
    "scene.render.engine = 'CYCLES'\n"
    "scene.cycles.samples = samples\n"
    "scene.cycles.use_adaptive_sampling = scene.cycles.use_denoising = False\n"
    "scene.cycles.max_bounces = scene.cycles.diffuse_bounces = bounces\n"
    "passes = {'DIRECT', 'INDIRECT'} if bounces else {'DIRECT'}\n"
    "cpu, wall = time.process_time(), time.perf_counter()\n"
    "bpy.ops.object.bake(type='DIFFUSE', pass_filter=passes, target='VERTEX_COLORS')\n"
    "print('" MARK "%f %f' % (1e3 * (time.process_time() - cpu), "
    "1e3 * (time.perf_counter() - wall)))\n";

static char *script_for(const ScLevel *level)
{
    GString *script = g_string_new(script_start);
    const ScBakeSettings *settings = sc_level_bake(level);
    g_string_append_printf(script, "sun(%f, %f)\n", settings->sun_azimuth, settings->sun_elevation);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);) {
        const vec3s at = sc_light_cast(walk.record)->position;
        g_string_append_printf(script, "lamp(%f, %f, %f)\n", at.x, at.y, at.z);
    }
    return g_string_free(g_string_append(script, script_end), FALSE);
}

static bool write_obj(const ScLevel *level, const char *path)
{
    g_autoptr(GString) text = g_string_new("s 1\n");
    guint base = 1;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMeshData *data = &sc_level_mesh_of(level, walk.record)->data;
        for (guint i = 0; i < data->vertex_count; i++) {
            const vec3s at =
                sc_matrix_point(&sc_placed_cast(walk.record)->matrix, data->positions[i]);
            g_string_append_printf(text, "v %f %f %f\n", at.x, at.y, at.z);
        }
        for (guint i = 0; i < 3 * data->triangle_count; i += 3)
            g_string_append_printf(text, "f %u %u %u\n", base + data->indices[i],
                                   base + data->indices[i + 1], base + data->indices[i + 2]);
        base += data->vertex_count;
    }
    return g_file_set_contents(path, text->str, (gssize)text->len, NULL);
}

bool time_blender(const ScLevel *level, int samples, int bounces, Time *time)
{
    g_autofree char *program = g_find_program_in_path("blender");
    g_autofree char *folder = program != NULL ? g_dir_make_tmp("sconce-bench-XXXXXX", NULL) : NULL;
    if (folder == NULL)
        return false;
    g_autofree char *path = g_build_filename(folder, "town.obj", NULL);
    g_autofree char *script = script_for(level);
    g_autofree char *samples_text = g_strdup_printf("%d", samples);
    g_autofree char *bounces_text = g_strdup_printf("%d", bounces);
    const char *arguments[] = {program,
                               "--background",
                               "--factory-startup",
                               "--threads",
                               G_STRINGIFY(THREADS), "--python-expr", script, "--", path,
                                           samples_text, bounces_text, NULL};
    g_autofree char *output = NULL;
    if (write_obj(level, path))
        g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                     &output, NULL, NULL, NULL);
    g_remove(path);
    g_rmdir(folder);
    const char *line = strstr(sc_text(output), MARK);
    return line != NULL && sscanf(line, MARK "%lf %lf", &time->cpu, &time->wall) == 2;
}
