#include "render/region-map.h"

#include "model/display/region-style.h"
#include "render/driver.h"

#define TEXTURE_UNIT 1
#define HALF_BORDER 1.0F /* pixels of the user interface */
#define WASH 0.45F
#define HIGHLIGHT_WASH 0.6F
#define DIMMED ((vec4s){{0, 0, 0, 0.6F}})

struct ScRegionMap {
    GLuint texture;
    /* What it was made from. */
    const ScRegions *regions;
    const ScGrid *grid;
    ScRegionLabels labels;
};

ScRegionUniforms sc_region_uniforms_find(GLuint program)
{
    return (ScRegionUniforms){
        .cells = glGetUniformLocation(program, "u_region_cells"),
        .origin = glGetUniformLocation(program, "u_region_origin"),
        .size = glGetUniformLocation(program, "u_region_size"),
        .border = glGetUniformLocation(program, "u_region_border"),
        .washes = glGetUniformLocation(program, "u_region_washes"),
    };
}

ScRegionMap *sc_region_map_new(void)
{
    ScRegionMap *map = g_new0(ScRegionMap, 1);
    glGenTextures(1, &map->texture);
    return map;
}

static void forget_records(ScRegionMap *map)
{
    g_clear_pointer(&map->regions, sc_regions_unref);
    g_clear_pointer(&map->grid, sc_grid_unref);
}

void sc_region_map_free(ScRegionMap *map)
{
    glDeleteTextures(1, &map->texture);
    forget_records(map);
    g_free(map);
}

/* Regions cannot be averaged, so each texel takes the cell at its middle. */
static uint8_t *sample_cells(const ScGrid *grid, const uint8_t *cells, int width, int height)
{
    uint8_t *texels = g_new(uint8_t, (size_t)width * height);
    for (int y = 0; y < height; y++) {
        const size_t row = (2 * y + 1) * grid->height / (2 * height);
        for (int x = 0; x < width; x++)
            texels[y * width + x] =
                cells[row * grid->width + (2 * x + 1) * grid->width / (2 * width)];
    }
    return texels;
}

static void send_cells(ScRegionMap *map, ScFrameStats *stats)
{
    const ScGrid *grid = map->grid;
    g_autofree uint8_t *cells = sc_regions_unpack(map->regions, grid->width, grid->height);
    const int max_side = sc_driver_max_texture_side();
    const int width = MIN(grid->width, max_side);
    const int height = MIN(grid->height, max_side);
    const bool fits = width == grid->width && height == grid->height;
    g_autofree uint8_t *sampled = fits ? NULL : sample_cells(grid, cells, width, height);
    GLint alignment = 0;
    glGetIntegerv(GL_UNPACK_ALIGNMENT, &alignment);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE,
                 fits ? cells : sampled);
    glPixelStorei(GL_UNPACK_ALIGNMENT, alignment);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    stats->texture_bytes += (size_t)width * height;
    map->labels = sc_region_labels_place(grid, cells);
}

void sc_region_map_sync(ScRegionMap *map, const ScLevel *level, ScFrameStats *stats)
{
    glActiveTexture(GL_TEXTURE0 + TEXTURE_UNIT);
    glBindTexture(GL_TEXTURE_2D, map->texture);
    if (map->regions != sc_level_regions(level) || map->grid != sc_level_grid(level)) {
        forget_records(map);
        map->regions = sc_regions_cast(sc_record_ref(&sc_level_regions(level)->record));
        map->grid = sc_grid_cast(sc_record_ref(&sc_level_grid(level)->record));
        send_cells(map, stats);
    }
    glActiveTexture(GL_TEXTURE0);
}

void sc_region_map_add_labels(const ScRegionMap *map, const ScFrame *frame, ScOverlay *overlay)
{
    ScRegionLabels labels = map->labels;
    sc_region_labels_lift(&labels, frame->level);
    const ScRegionSet shown = frame->highlighted != 0 ? frame->highlighted : ~frame->culled;
    sc_region_labels_draw(&labels, shown, &frame->view, overlay);
}

void sc_region_uniforms_set(const ScRegionUniforms *uniforms, const ScFrame *frame)
{
    vec4s washes[SC_REGION_COUNT];
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        const vec3s color = sc_color_unit(sc_region_color(region));
        washes[region] = glms_vec4(color, frame->highlighted != 0 ? HIGHLIGHT_WASH : WASH);
        if (frame->highlighted != 0 && !(frame->highlighted & sc_region_bit(region)))
            washes[region] = DIMMED;
    }
    const ScGrid *grid = sc_level_grid(frame->level);
    glUniform1i(uniforms->cells, TEXTURE_UNIT);
    glUniform2f(uniforms->origin, grid->origin[0], grid->origin[1]);
    glUniform2f(uniforms->size, grid->width, grid->height);
    glUniform1f(uniforms->border, HALF_BORDER * frame->view.scale);
    glUniform4fv(uniforms->washes, SC_REGION_COUNT, washes[0].raw);
}
