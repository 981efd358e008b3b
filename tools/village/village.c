#include "village.h"

#include "editor/bake/bake.h"
#include "editor/bake/presets.h"
#include "editor/visibility/visibility.h"
#include "land/terrain.h"
#include "layout/layout.h"
#include "model/level/evaluate.h"

/* A camera that follows the player can swing this high. */
#define CAMERA_HEIGHT 5
#define AO_RAYS 64

static void add_settings(Site *site)
{
    g_autoptr(ScSettings) settings = sc_settings_new();
    sc_text_set(&settings->record.name, "Ember Cove");
    sc_text_set(&settings->description,
                "An island village at dusk. Every house can be entered, and a cave runs under the "
                "mountain, east of the waterfall.");
    site_put(site, SC_RECORD(settings));

    g_autoptr(ScGrid) grid = sc_grid_new();
    grid->origin[0] = -MAP_HALF_WIDTH;
    grid->origin[1] = -MAP_HALF_DEPTH;
    grid->width = 2 * MAP_HALF_WIDTH;
    grid->height = 2 * MAP_HALF_DEPTH;
    site_put(site, SC_RECORD(grid));
}

/* The bake's sun, and a directional light that shines the same on objects. */
static void add_dusk(Site *site)
{
    g_autoptr(ScBakeSettings) bake = sc_bake_settings_new();
    sc_preset_apply(SC_PRESET_DUSK, site->level, bake, NULL);
    bake->ao_rays = AO_RAYS;
    bake->quality = SC_QUALITY_FINAL;
    bake->bounces = 1;
    site_put(site, SC_RECORD(bake));

    g_autoptr(ScLight) sun = sc_light_new();
    sc_text_set(&sun->record.name, "Setting sun");
    sun->type = SC_LIGHT_DIRECTIONAL;
    sun->azimuth = bake->sun_azimuth;
    sun->elevation = bake->sun_elevation;
    sun->color = sc_light_color(bake->sun_color, bake->sun_strength);
    site_put(site, SC_RECORD(sun));
}

ScLevel *village_new(GError **error)
{
    g_autoptr(ScLevel) level = sc_level_new_bare();
    if (!add_materials(level, error))
        return NULL;
    g_autoptr(Land) land = land_new();
    g_autoptr(Site) site = site_new(level, land);
    add_settings(site);
    add_dusk(site);
    add_houses(site);
    add_places(site);
    add_plants(site);
    add_ground(site);
    add_water(site);
    add_zones(site);
    site_add_prefab(site, "Torch", "Lit torch");
    site_add_prefab(site, "Wall torch", "Lit wall torch");
    site_add_prefab(site, "Campfire", "Lit campfire");
    return sc_level_evaluate(level, error) && sc_bake_in_place(level, NULL, NULL, NULL, error)
               ? g_steal_pointer(&level)
               : NULL;
}

/* The higher camera looks from a coarser lattice, which misses nooks, so both heights count. */
bool village_add_regions(ScLevel *level, GError **error)
{
    ScVisibilityOptions options = sc_visibility_defaults(level);
    g_autoptr(ScRegions) low = sc_visibility_generate(level, &options, NULL, error);
    if (low == NULL || !sc_level_put(level, &low->record, error))
        return false;
    options.regions = SC_REGIONS_KEEP;
    options.camera_height = CAMERA_HEIGHT;
    g_autoptr(ScRegions) high = sc_visibility_generate(level, &options, NULL, error);
    if (high == NULL)
        return false;
    g_autoptr(ScRegions) both = (ScRegions *)sc_record_copy(&high->record);
    for (int region = 0; region < SC_REGION_COUNT; region++)
        both->masks[region] |= low->masks[region];
    return sc_level_put(level, &both->record, error);
}
