#include "editor/exchange/readers/mtl.h"

#include "editor/exchange/readers/lines.h"
#include "editor/exchange/scene/input-file.h"
#include "model/file/disk.h"

#include <string.h>

typedef struct {
    ScMaterialDescription description;
    bool from_blender;
    bool has_dissolve;
    ScSourceMaterial *made;
} Entry;

struct ScMtl {
    ScSource *source;
    GStringChunk *texts;
    GHashTable *entries;       /* by name; it owns them */
    GHashTable *loose_entries; /* by loose_name() */
    GHashTable *files;         /* the paths that were read */
    GPtrArray *missing;        /* names of files, until the first material is asked for */
    bool complete;             /* every file that was named has been read */
};

ScMtl *sc_mtl_new(ScSource *source)
{
    ScMtl *mtl = g_new(ScMtl, 1);
    *mtl = (ScMtl){
        source,
        g_string_chunk_new(1024),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_ptr_array_new(),
        .complete = true,
    };
    return mtl;
}

void sc_mtl_free(ScMtl *mtl)
{
    g_clear_pointer(&mtl->missing, g_ptr_array_unref);
    g_hash_table_unref(mtl->files);
    g_hash_table_unref(mtl->loose_entries);
    g_hash_table_unref(mtl->entries);
    g_string_chunk_free(mtl->texts);
    g_free(mtl);
}

/* Equal for names that differ in case, in quotes, or in blanks for underscores. */
static char *loose_name(const char *name)
{
    char *folded = g_strstrip(g_strdelimit(sc_reference_folded(name), "\"", ' '));
    return g_strdelimit(folded, " \t", '_');
}

static Entry *add_entry(ScMtl *mtl, const char *name)
{
    Entry *entry = g_hash_table_lookup(mtl->entries, name);
    char *kept = g_string_chunk_insert_const(mtl->texts, name);
    if (entry == NULL) {
        entry = g_new(Entry, 1);
        g_hash_table_insert(mtl->entries, kept, entry);
        g_hash_table_insert(mtl->loose_entries, loose_name(name), entry);
    }
    *entry = (Entry){sc_material_description()};
    entry->description.name = kept;
    return entry;
}

/* One number stands for a grey. */
static void read_color(char *text, vec3s *color)
{
    float numbers[3];
    const int count = sc_take_numbers(&text, numbers, 3);
    const vec3s given = count == 3 ? sc_vec3(numbers[0], numbers[1], numbers[2])
                                   : glms_vec3_broadcast(count > 0 ? numbers[0] : NAN);
    if (glms_vec3_isvalid(given))
        *color = given;
}

static void read_pair(char **text, vec2s *pair)
{
    float numbers[3] = {pair->x, pair->y};
    sc_take_numbers(text, numbers, 3);
    if (isfinite(numbers[0]) && isfinite(numbers[1]))
        *pair = (vec2s){{numbers[0], numbers[1]}};
}

static bool take_option(char **text, const char *option)
{
    const size_t length = strlen(option);
    if (g_ascii_strncasecmp(*text, option, length) != 0 || !g_ascii_isspace((*text)[length]))
        return false;
    sc_take_word(text);
    return true;
}

static bool skip_option(char **text)
{
    static const char *const with_word[] = {"-blendu", "-blendv",  "-cc",
                                            "-type",   "-imfchan", "-colorspace"};
    static const struct {
        const char *name;
        int count;
    } with_numbers[] = {{"-bm", 1}, {"-boost", 1}, {"-texres", 1}, {"-mm", 2}, {"-t", 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(with_word); i++) {
        if (take_option(text, with_word[i]))
            return sc_take_word(text) != NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(with_numbers); i++) {
        float numbers[3];
        if (take_option(text, with_numbers[i].name))
            return sc_take_numbers(text, numbers, with_numbers[i].count) > 0;
    }
    return false;
}

/* What follows the options is the file's name, blanks and all. */
static ScSourceMap read_map(ScMtl *mtl, char *text)
{
    ScSourceMap map = {0};
    vec2s scale = {{1, 1}};
    vec2s offset = {{0, 0}};
    for (;;) {
        if (take_option(&text, "-s"))
            read_pair(&text, &scale);
        else if (take_option(&text, "-o"))
            read_pair(&text, &offset);
        else if (take_option(&text, "-clamp"))
            map.wrap_u = map.wrap_v = g_ascii_strcasecmp(sc_text(sc_take_word(&text)), "on") == 0
                                          ? SC_WRAP_CLAMP
                                          : SC_WRAP_REPEAT;
        else if (!skip_option(&text))
            break;
    }
    /* A comment after the name is told by the extension before it. */
    char *comment = strstr(text, " #");
    if (comment != NULL && memchr(text, '.', comment - text) != NULL)
        *comment = '\0';
    map.uv = sc_uv_mapping_upwards(scale, offset, 0);
    if (g_strchomp(text)[0] != '\0')
        map.image.reference = g_string_chunk_insert_const(mtl->texts, text);
    return map;
}

static void read_statement(ScMtl *mtl, ScLines *line, Entry *entry)
{
    static const char *const other_maps[] = {"bump",   "map_bump", "norm",   "map_kn", "map_ks",
                                             "map_ns", "map_pr",   "map_pm", NULL};
    ScMaterialDescription *material = &entry->description;
    float number = 0;
    if (g_str_equal(line->keyword, "kd")) {
        read_color(line->rest, &material->color);
    } else if (g_str_equal(line->keyword, "ke")) {
        read_color(line->rest, &material->glow);
    } else if (g_str_equal(line->keyword, "d")) {
        take_option(&line->rest, "-halo");
        entry->has_dissolve = sc_take_numbers(&line->rest, &material->opacity, 1) == 1;
    } else if (g_str_equal(line->keyword, "tr")) {
        if (!entry->has_dissolve && sc_take_numbers(&line->rest, &number, 1) == 1)
            material->opacity = 1 - number;
    } else if (g_str_equal(line->keyword, "map_kd")) {
        material->base_map = read_map(mtl, line->rest);
    } else if (g_str_equal(line->keyword, "map_ke") || g_str_equal(line->keyword, "map_emissive")) {
        material->glow_map = read_map(mtl, line->rest);
    } else if (g_str_equal(line->keyword, "map_d")) {
        material->opacity_map = read_map(mtl, line->rest).image;
    } else if (g_strv_contains(other_maps, line->keyword)) {
        material->has_other_maps = true;
    }
}

static bool read_file(ScMtl *mtl, const char *path, GError **error)
{
    g_autoptr(GBytes) file = sc_input_file_read(mtl->source->status, path, error);
    g_auto(ScLines) line = {0};
    if (file == NULL || !sc_lines_open(&line, file, error))
        return false;
    sc_finder_search_beside(mtl->source->finder, path);
    bool from_blender = false;
    for (Entry *entry = NULL; sc_lines_next(&line);) {
        if (g_str_equal(line.keyword, "newmtl")) {
            entry = add_entry(mtl, line.rest);
            entry->from_blender = from_blender;
        } else if (entry != NULL) {
            read_statement(mtl, &line, entry);
        } else if (line.keyword[0] == '#' && g_str_has_prefix(line.rest, "Blender")) {
            from_blender = true;
        }
    }
    return true;
}

/* Returns whether there is such a file. */
static bool try_file(ScMtl *mtl, const char *name)
{
    ScSource *source = mtl->source;
    g_autofree char *path = sc_finder_find(source->finder, name);
    g_autoptr(GError) error = NULL;
    if (path == NULL) {
        const bool refused = sc_finder_has_refused(source->finder, name);
        mtl->complete &= !refused;
        return refused;
    }
    if (g_hash_table_add(mtl->files, g_strdup(path)) && !read_file(mtl, path, &error)) {
        g_autofree char *entry = g_strdup_printf("%s [%s]", name, error->message);
        sc_notes_name(source->notes, SC_NOTE_UNREADABLE_LIBRARY, entry);
        mtl->complete = false;
    }
    return true;
}

void sc_mtl_read(ScMtl *mtl, const char *names)
{
    /* Blanks part names by the specification, but names have blanks too. So a name ends after its
     * extension, or else is tried whole and then word by word. */
    g_auto(GStrv) parts =
        g_regex_split_simple("(?<=\\.mtl|\\.mtl\")\\s+", names, G_REGEX_RAW | G_REGEX_CASELESS, 0);
    for (GStrv part = parts; *part != NULL && **part != '#'; part++) {
        bool found = try_file(mtl, *part);
        g_auto(GStrv) words = found ? NULL : g_strsplit(*part, " ", -1);
        for (GStrv word = words; word != NULL && *word != NULL; word++)
            found |= try_file(mtl, *word);
        if (!found)
            g_ptr_array_add(mtl->missing, g_string_chunk_insert(mtl->texts, *part));
    }
}

/* An OBJ file and its MTL are often renamed together, which leaves the old name in the first. */
static void finish_reading(ScMtl *mtl)
{
    g_autoptr(GPtrArray) missing = g_steal_pointer(&mtl->missing);
    g_autofree char *stem = sc_path_stem(mtl->source->path);
    g_autofree char *namesake = g_strconcat(stem, ".mtl", NULL);
    if (g_hash_table_size(mtl->files) == 0 && mtl->complete && try_file(mtl, namesake))
        return;
    for (guint i = 0; i < missing->len; i++) {
        sc_notes_name(mtl->source->notes, SC_NOTE_MISSING_LIBRARY, missing->pdata[i]);
        mtl->complete = false;
    }
}

static Entry *find_entry(const ScMtl *mtl, const char *name)
{
    Entry *entry = g_hash_table_lookup(mtl->entries, name);
    g_autofree char *loose = loose_name(name);
    if (entry == NULL)
        entry = g_hash_table_lookup(mtl->loose_entries, loose);
    /* Only now, as 3ds Max has names like "Material #25". */
    char *comment = strstr(loose, "_#");
    if (entry == NULL && comment != NULL) {
        *comment = '\0';
        entry = g_hash_table_lookup(mtl->loose_entries, loose);
    }
    return entry;
}

static ScSourceMaterial *make(ScMtl *mtl, const Entry *entry)
{
    ScMaterialDescription material = entry->description;
    if (entry->from_blender) {
        material.color = sc_display_color(material.color);
        material.glow = sc_display_color(material.glow);
    }
    /* Where a texture takes the colour's place, Blender writes the unused colour and Maya black. */
    if (material.base_map.image.reference != NULL &&
        (entry->from_blender || glms_vec3_max(material.color) <= 0))
        material.color = glms_vec3_one();
    return sc_materials_add(mtl->source->materials, &material);
}

ScSourceMaterial *sc_mtl_material(ScMtl *mtl, const char *name)
{
    /* What exporters write for no material. */
    static const char *const none[] = {"", "(null)", "None", NULL};
    if (mtl->missing != NULL)
        finish_reading(mtl);
    Entry *entry = find_entry(mtl, name);
    if (entry == NULL && g_strv_contains(none, name))
        return sc_materials_plain(mtl->source->materials);
    if (entry == NULL) {
        if (mtl->complete)
            sc_notes_name(mtl->source->notes, SC_NOTE_MISSING_MATERIAL, name);
        entry = add_entry(mtl, name);
    }
    if (entry->made == NULL)
        entry->made = make(mtl, entry);
    return entry->made;
}
