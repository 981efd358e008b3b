/* The village, the inn and the cave, each with its own fog, and the doors that lead between them.
 */
#include "model/game/zones.h"
#include "layout/layout.h"

#define PLAYER_START V(-6.4, 0, 13)

typedef struct {
    ScFogMode fog_mode;
    float fog_min[2], fog_max[2];
    ScColor fog_color, ambient;
    const char *music;
} Air;

typedef struct {
    const char *name;
    const Air *air;
    vec3s door, target;
    float facing;
} Way;

/* clang-format off */
static const Air village = {SC_FOG_PIXEL,   {12, 22}, {18, 30}, {0x44, 0x3c, 0x6c}, {0x64, 0x60, 0x8c}, "Town"};
static const Air inn =     {SC_FOG_VERTEX,  {3, 9},   {5, 14},  {0x38, 0x20, 0x14}, {0x78, 0x60, 0x48}, "Indoors"};
static const Air cave =    {SC_FOG_LANTERN, {3, 8},   {4, 12},  {0, 0, 0},          {0x28, 0x2c, 0x40}, "Cave"};

static const Way ways[] = {
    {"Inn",             &inn,     {-9, 0, -0.5F},            {-9, FLOOR_HEIGHT, -2.5F}, 0},
    {"Out of the inn",  &village, {-9, FLOOR_HEIGHT, -1.5F}, {-9, 0, 1},                180},
    {"Cave",            &cave,    {16, CAVE_FLOOR, -4.5F},   {16, CAVE_FLOOR, -8.5F},   0},
    {"Out of the cave", &village, {16, CAVE_FLOOR, -6.5F},   {16, 0, -2.5F},            180},
};

/* Objects and not tiles, so that the game lights them; each stands in a flickering light. */
static const struct {
    const char *name;
    vec3s position;
} kegs[] = {{"Cave: Powder keg", {18.6F, CAVE_FLOOR + 1, -15.6F}}, {"Harbour: Keg", {3.2F, SKY, 18.6F}}};
/* clang-format on */

static ScZone *zone_new(const char *name, const Air *air, ScId sky)
{
    ScZone *zone = sc_zone_new();
    sc_text_set(&zone->record.name, name);
    sc_text_set(&zone->music, air->music);
    zone->fog_mode = air->fog_mode;
    memcpy(zone->fog_min, air->fog_min, sizeof zone->fog_min);
    memcpy(zone->fog_max, air->fog_max, sizeof zone->fog_max);
    zone->fog_color = air->fog_color;
    zone->ambient = air->ambient;
    zone->sky = air == &village ? sky : SC_NO_ID;
    return zone;
}

static void add_object(Site *site, const char *name, const char *class_name, ScId mesh,
                       ScStance stance)
{
    g_autoptr(ScObject) object = sc_object_new();
    sc_text_set(&SC_RECORD(object)->name, name);
    sc_text_set(&object->class_name, class_name);
    object->mesh = mesh;
    object->placed.transform.position = stance.position;
    object->placed.transform.rotation.y = 0 - stance.facing;
    site_put(site, SC_RECORD(object));
}

void add_zones(Site *site)
{
    const ScId sky = add_sky(site, village.fog_color);
    g_autoptr(ScZone) start = zone_new("Village", &village, sky);
    start->start = true;
    site_put(site, SC_RECORD(start));
    add_object(site, "Player start", "Player start", SC_NO_ID, (ScStance){PLAYER_START});

    for (const Way *way = ways; way < ways + COUNT(ways); way++) {
        g_autoptr(ScZone) zone = zone_new(way->name, way->air, sky);
        sc_zone_set_trigger(zone, way->door);
        zone->target = way->target;
        zone->facing = way->facing;
        site_put(site, SC_RECORD(zone));
        g_autofree char *name = g_strdup_printf("Door: %s", way->name);
        add_object(site, name, "Door", SC_NO_ID, (ScStance){way->door, way->facing});
    }
    for (int i = 0; i < COUNT(kegs); i++) {
        vec3s position = kegs[i].position;
        position.y = roundf(100 * land_below(site->land, position).position.y) / 100 + 0.0F;
        add_object(site, kegs[i].name, "Prop", site_mesh(site, "Barrel"), (ScStance){position});
    }
}
