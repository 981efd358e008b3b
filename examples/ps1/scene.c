#include "scene.h"

#include "angles.h"
#include "gte.h"
#include "hardware.h"

#include <stddef.h>

#define SKY_ENTRIES (INT8_MAX + 1)
/* With room for heights, for the far corners of triangles, and for their bias. */
#define LAST_ENTRY(reach) (((reach)*3 / 2 + 14 * SPS_CELL) >> DEPTH_SHIFT)
#define TABLE_ENTRIES (LAST_ENTRY(MAX_REACH) + 1 + SKY_ENTRIES)
#define LIGHT_FRAMES_PER_SECOND 10
/* Of the GPU's commands. */
#define SHADED_TRIANGLE 0x30000000U
#define WITH_TEXTURE 0x04000000U
#define WITH_BLENDING 0x02000000U

/* The CPU fills one while the GPU draws the other. */
typedef struct {
    uint32_t *table, *packets, *end;
} Buffer;

static Buffer buffers[2];
static uint32_t filled;
static Style *styles;
static Batch *batch;
static const SpsZone *zone;
static uint16_t fog[FOG_STEPS];
static uint32_t fog_shift, clear_steps;
static int32_t reach;

void scene_start(const SpsLevel *level, char *end)
{
    for (uint32_t i = 0; i < level->tims.count; i++) {
        const SpsImage *palette = NULL;
        hardware_upload(sps_tim(level, i, &palette));
        if (palette != NULL)
            hardware_upload(palette);
    }
    batch = triangles_start();
    styles = (Style *)((char *)level + level->resident_size);
    uint32_t *rest = (uint32_t *)(styles + level->materials.count);
    const size_t words = ((uint32_t *)end - rest) / 2;
    for (size_t i = 0; i < 2; i++, rest += words)
        buffers[i] = (Buffer){rest, rest + TABLE_ENTRIES, rest + words};
}

static SpsColor fog_color(void)
{
    return zone->fog_mode == SPS_FOG_LANTERN ? 0 : zone->fog_color;
}

/* At detail Max. */
static void enter_zone(const SpsZone *entered)
{
    zone = entered;
    const int32_t start = zone->fog_max[0];
    const int32_t end = zone->fog_max[1];
    reach = zone->fog_mode != SPS_FOG_NONE && end < MAX_REACH ? end : MAX_REACH;
    for (fog_shift = 0; (uint32_t)(reach * reach) >> fog_shift >= FOG_STEPS;)
        fog_shift++;
    for (uint32_t i = 0; i < FOG_STEPS; i++) {
        const int32_t distance = sps_square_root((2 * i + 1) << fog_shift >> 1U);
        fog[i] = (uint16_t)(distance >= end     ? SPS_ONE
                            : distance <= start ? 0
                                                : (distance - start) * SPS_ONE / (end - start));
    }
    for (clear_steps = 0; clear_steps < FOG_STEPS && fog[clear_steps] == 0;)
        clear_steps++;
    GTE_CONTROL(GTE_FAR_RED, (fog_color() & 255U) << 4U);
    GTE_CONTROL(GTE_FAR_GREEN, (fog_color() >> 8U & 255U) << 4U);
    GTE_CONTROL(GTE_FAR_BLUE, fog_color() >> 16U << 4U);
}

/* `rate` is in 256ths a second. */
static uint32_t count_at(int32_t rate, uint32_t time)
{
    return (uint32_t)((int64_t)rate * (int32_t)time >> 16);
}

static void update_styles(const SpsLevel *level, uint32_t time)
{
    const SpsMaterial *material = SPS_ARRAY(SpsMaterial, level, materials);
    for (Style *style = styles; style < styles + level->materials.count; style++, material++) {
        const SpsFrame *frame = SPS_ARRAY(SpsFrame, level, frames) + material->frames.first +
                                count_at(material->frame_rate, time) % material->frames.count;
        style->setup = frame->setup;
        style->command = SHADED_TRIANGLE | (material->flags & SPS_TEXTURED ? WITH_TEXTURE : 0) |
                         (material->flags & SPS_BLENDED ? WITH_BLENDING : 0);
        style->clut = (uint32_t)frame->clut << 16U;
        style->page = (uint32_t)frame->page << 16U;
        style->flags = material->flags;
        for (int axis = 0; axis < 2; axis++) {
            style->masks[axis] = (uint8_t)(material->size[axis] - 1);
            style->scroll[axis] = count_at(-material->scroll[axis], time) & style->masks[axis];
            style->flags |= style->scroll[axis] != 0 ? SCROLLS : 0;
        }
    }
}

/* The product of two sines, times `scale`. */
static int32_t entry_of(int32_t a, int32_t b, int32_t scale)
{
    return (int32_t)(((int64_t)(a * b) * scale + (1 << (2 * SINE_BITS - 1))) >> 2 * SINE_BITS);
}

static void look(Transform *view, int32_t facing, int32_t pitch)
{
    const int32_t one = 1 << SINE_BITS;
    const int32_t east = sine(facing);
    const int32_t north = cosine(facing);
    const int32_t up = sine(pitch);
    const int32_t flat = cosine(pitch);
    *view = (Transform){{
        {entry_of(north, one, VIEW_STRETCH), 0, entry_of(east, one, VIEW_STRETCH)},
        {entry_of(up, east, VIEW_STRETCH), entry_of(-flat, one, VIEW_STRETCH),
         entry_of(-up, north, VIEW_STRETCH)},
        {entry_of(flat, east, SPS_ONE), entry_of(up, one, SPS_ONE),
         entry_of(-flat, north, SPS_ONE)},
    }};
    triangles_set_rotation(view);
}

/* By the rotation that the GTE has. `point` is within its 16 bits. */
static inline SpsPoint turned(SpsPoint point)
{
    GTE_SET(GTE_VXY0, gte_pair(point.x, point.y));
    GTE_SET(GTE_VZ0, point.z);
    GTE_RUN(GTE_ROTATE);
    GTE_GET(GTE_MAC1, point.x);
    GTE_GET(GTE_MAC2, point.y);
    GTE_GET(GTE_MAC3, point.z);
    return point;
}

/* Rounded to the nearest, and alike for all origins, so that meshes meet without cracks. */
static SpsPoint shift_for(const Transform *view, SpsPoint origin)
{
    int32_t sums[3];
    for (int i = 0; i < 3; i++)
        sums[i] = view->rows[i][0] * origin.x + view->rows[i][1] * origin.y +
                  view->rows[i][2] * origin.z + SPS_ONE / 2;
    return (SpsPoint){sums[0] >> 12, sums[1] >> 12, sums[2] >> 12};
}

static bool is_within(int32_t value, int32_t limit)
{
    return value >= -limit && value <= limit;
}

/* `center` counts from the eye. */
static inline bool is_in_view(SpsPoint center, int32_t radius)
{
    const int32_t limit = reach + radius < INT16_MAX ? reach + radius : INT16_MAX;
    if (!is_within(center.x, limit) || !is_within(center.z, limit) || !is_within(center.y, limit) ||
        (uint32_t)(center.x * center.x) + center.y * center.y + center.z * center.z >
            (uint32_t)(limit * limit))
        return false;
    const SpsPoint at = turned(center);
    /* The radius counts for the stretch over the cosine of half the field of view. */
    return is_within(at.x, at.z * (SCREEN_WIDTH / 2) / PROJECTION + radius * 19 / 8) &&
           is_within(at.y, at.z * (SCREEN_HEIGHT / 2) / PROJECTION + radius * 9 / 4);
}

static void add_meshes(const SpsLevel *level, SpsRange range, Transform *view, SpsPoint eye,
                       uint32_t time)
{
    const SpsMesh *mesh = SPS_ARRAY(SpsMesh, level, meshes) + range.first;
    for (const SpsMesh *end = mesh + range.count; mesh < end; mesh++) {
        const SpsPoint origin = {mesh->origin[0] * SPS_ORIGIN_STEP - eye.x,
                                 mesh->origin[1] * SPS_ORIGIN_STEP - eye.y,
                                 mesh->origin[2] * SPS_ORIGIN_STEP - eye.z};
        const SpsPoint center = {origin.x + mesh->center[0], origin.y + mesh->center[1],
                                 origin.z + mesh->center[2]};
        if (!is_in_view(center, mesh->radius))
            continue;
        view->shift = shift_for(view, origin);
        view->height = origin.y;
        const uint32_t frame =
            mesh->frame_count > 1 ? time * LIGHT_FRAMES_PER_SECOND / 256 % mesh->frame_count : 0;
        triangles_add(view, SPS_AT(SpsPosition, level, mesh->positions),
                      SPS_AT(SpsColor, level, mesh->colors) + frame * mesh->vertex_count,
                      mesh->vertex_count, SPS_AT(SpsTriangle, level, mesh->triangles),
                      mesh->triangle_count);
    }
}

static void add_sprite(const SpsLevel *level, const SpsObject *object, const Transform *view,
                       SpsPoint eye)
{
    const int16_t half = (int16_t)(object->sprite_size[0] / 2);
    const int16_t height = (int16_t)object->sprite_size[1];
    const SpsPoint foot = {object->position.x - eye.x, object->position.y - eye.y,
                           object->position.z - eye.z};
    if (!is_in_view(foot, (half < 0 ? -half : half) + (height < 0 ? -height : height)))
        return;
    const Transform upright = {{{VIEW_STRETCH, 0, 0}, {0, -VIEW_STRETCH, 0}, {0, 0, SPS_ONE}},
                               shift_for(view, foot),
                               foot.y};
    const SpsMaterial *material = &SPS_ARRAY(SpsMaterial, level, materials)[object->sprite];
    const uint16_t right = material->size[0] - 1;
    const uint16_t bottom = (material->size[1] - 1) << 8;
    __attribute__((aligned(4)))
    const SpsPosition corners[] = {{-half, 0}, {half, 0}, {half, height}, {-half, height}};
    const SpsColor color = object->sprite_color;
    const SpsColor colors[] = {color, color, color, color};
    __attribute__((aligned(4)))
    const SpsTriangle halves[] = {{{0, 1, 2}, 0, {bottom, bottom | right, right}, object->sprite},
                                  {{0, 2, 3}, 0, {bottom, right, 0}, object->sprite}};
    triangles_set_rotation(&upright);
    triangles_add(&upright, corners, colors, 4, halves, 2);
    triangles_set_rotation(view);
}

static void add_sky(const SpsLevel *level, const Camera *camera)
{
    if (zone->fog_mode == SPS_FOG_LANTERN)
        return;
    const int32_t level_reach = reach;
    Transform view;
    look(&view, camera->facing - zone->sky_yaw, camera->pitch);
    reach = MAX_REACH;
    batch->sky_entry = batch->last_entry + 1;
    add_meshes(level, zone->sky, &view, (SpsPoint){0, 0, 0}, 0);
    batch->sky_entry = 0;
    reach = level_reach;
}

Batch *scene_begin(const SpsLevel *level, const Camera *camera)
{
    if (camera->zone != zone)
        enter_zone(camera->zone);
    update_styles(level, camera->time);
    const Buffer *buffer = &buffers[filled ^= 1U];
    *batch = (Batch){.table = buffer->table,
                     .last_entry = LAST_ENTRY(reach),
                     .packet = buffer->packets,
                     .packets_end = buffer->end,
                     .styles = styles,
                     .fog = fog,
                     .fog_shift = fog_shift,
                     .clear_steps = UINT32_MAX};
    hardware_clear_table(batch->table, batch->last_entry + 1 + SKY_ENTRIES);
    return batch;
}

void scene_finish(const SpsLevel *level, const Camera *camera)
{
    add_sky(level, camera);
    batch->clear_steps = zone->fog_mode != SPS_FOG_NONE ? clear_steps : UINT32_MAX;
    Transform view;
    look(&view, camera->facing, camera->pitch);
    const uint32_t here = sps_region_at(level, camera->eye);
    for (uint32_t region = 0; region <= SPS_NO_REGION; region++) {
        if (sps_region_is_drawn(level, here, region))
            add_meshes(level, level->regions[region], &view, camera->eye, camera->time);
    }
    const SpsObject *object = SPS_ARRAY(SpsObject, level, objects);
    for (const SpsObject *end = object + level->objects.count; object < end; object++) {
        if (!sps_region_is_drawn(level, here, object->region))
            continue;
        add_meshes(level, object->meshes, &view, camera->eye, 0);
        if (object->sprite != SPS_NONE)
            add_sprite(level, object, &view, camera->eye);
    }
    hardware_draw(&batch->table[batch->last_entry + SKY_ENTRIES], fog_color());
}
