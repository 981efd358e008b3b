#include "editor/console/texture-fitter.h"

#include "editor/console/texture-formats.h"
#include "editor/threads/parallel.h"
#include "model/console/vram-layout.h"

#include <math.h>

/* The price of a byte in error is searched for between 2 to these powers. */
#define LOWEST_PRICE (-40.0)
#define HIGHEST_PRICE 40.0
#define SEARCH_STEPS 20
#define MEASURING_SHARE 0.8

struct ScTextureFitter {
    GHashTable *known; /* a texture's id to its ScTextureFormats */
};

/* The arrays have an entry for each use. */
typedef struct {
    const ScTextureUse *uses;
    guint count;
    ScTextureFormats **formats;
    ScTextureFormat *chosen;
    ScTextureFit *fit;
} Fitting;

ScTextureFitter *sc_texture_fitter_new(void)
{
    ScTextureFitter *fitter = g_new(ScTextureFitter, 1);
    fitter->known =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sc_texture_formats_free);
    return fitter;
}

void sc_texture_fitter_free(ScTextureFitter *fitter)
{
    g_hash_table_unref(fitter->known);
    g_free(fitter);
}

static gpointer key_of(const ScTextureUse *use)
{
    return GUINT_TO_POINTER(use->texture->record.id);
}

static void take_known(ScTextureFitter *fitter, const Fitting *fitting)
{
    for (guint i = 0; i < fitting->count; i++) {
        const ScTextureUse *use = &fitting->uses[i];
        ScTextureFormats *known = g_hash_table_lookup(fitter->known, key_of(use));
        if (known != NULL && sc_texture_formats_suit(known, use, fitting->fit->platform)) {
            g_hash_table_steal(fitter->known, key_of(use));
            fitting->formats[i] = known;
        }
    }
    g_hash_table_remove_all(fitter->known);
}

static void measure(size_t first, size_t end, gpointer data)
{
    const Fitting *fitting = data;
    for (size_t i = first; i < end; i++) {
        if (fitting->formats[i] == NULL)
            fitting->formats[i] = sc_texture_formats_new(&fitting->uses[i], fitting->fit->platform);
    }
}

static ScTextureFormat cheapest(const GArray *choices, double weight, double price)
{
    ScTextureFormat best = {0};
    double least = INFINITY;
    for (guint i = 0; i < choices->len; i++) {
        const ScFormatChoice *choice = &g_array_index(choices, ScFormatChoice, i);
        const double cost =
            weight * choice->error + price * (double)sc_texture_format_bytes(choice->format);
        if (cost < least) {
            least = cost;
            best = choice->format;
        }
    }
    return best;
}

/* Returns whether they fit. */
static bool choose(const Fitting *fitting, double log_price)
{
    ScTextureFit *fit = fitting->fit;
    fit->bytes = 0;
    for (guint i = 0; i < fitting->count; i++) {
        /* By the root of its area, or the ground would leave nothing for a sign. */
        fitting->chosen[i] = cheapest(sc_texture_formats_choices(fitting->formats[i]),
                                      sqrtf(fitting->uses[i].area), exp2(log_price));
        fit->bytes += sc_texture_format_bytes(fitting->chosen[i]);
    }
    g_clear_pointer(&fit->vram, g_array_unref);
    if (fit->platform == SC_PLATFORM_PS1)
        fit->vram = sc_vram_pack(fitting->chosen, fitting->count);
    fit->fits = fit->bytes <= fit->limit && (fit->platform != SC_PLATFORM_PS1 || fit->vram != NULL);
    return fit->fits;
}

/* At one price for all, memory is taken from the textures that lose least by it. */
static void choose_within_limit(const Fitting *fitting)
{
    double low = LOWEST_PRICE;
    double high = HIGHEST_PRICE;
    if (choose(fitting, low) || !choose(fitting, high))
        return;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        const double middle = (low + high) / 2;
        *(choose(fitting, middle) ? &high : &low) = middle;
    }
    choose(fitting, high);
}

static void convert(size_t first, size_t end, gpointer data)
{
    const Fitting *fitting = data;
    for (size_t i = first; i < end; i++)
        fitting->fit->textures->pdata[i] =
            sc_texture_formats_convert(fitting->formats[i], fitting->chosen[i]);
}

static void unref_if_made(gpointer texture)
{
    if (texture != NULL)
        sc_fitted_texture_unref(texture);
}

static bool run(Fitting *fitting, ScProgress *progress, GError **error)
{
    g_autoptr(ScProgress) measuring = sc_progress_new_part(progress, 0, MEASURING_SHARE);
    g_autoptr(ScProgress) converting = sc_progress_new_part(progress, MEASURING_SHARE, 1);
    if (!sc_parallel_for(fitting->count, 1, 0, measure, fitting, measuring, error))
        return false;
    choose_within_limit(fitting);
    return sc_parallel_for(fitting->count, 1, 0, convert, fitting, converting, error);
}

ScTextureFit *sc_texture_fitter_fit(ScTextureFitter *fitter, const ScLevel *level,
                                    ScPlatform platform, ScProgress *progress, GError **error)
{
    g_autoptr(GArray) uses = sc_texture_uses(level);
    g_autoptr(ScTextureFit) fit = g_new(ScTextureFit, 1);
    *fit =
        (ScTextureFit){platform, g_ptr_array_new_with_free_func(unref_if_made),
                       .limit = sc_profile_limits(sc_level_profile(level), platform).texture_bytes};
    g_ptr_array_set_size(fit->textures, (int)uses->len);
    g_autofree ScTextureFormats **formats = g_new0(ScTextureFormats *, uses->len);
    g_autofree ScTextureFormat *chosen = g_new0(ScTextureFormat, uses->len);
    Fitting fitting = {(const ScTextureUse *)uses->data, uses->len, formats, chosen, fit};
    take_known(fitter, &fitting);
    const bool done = run(&fitting, progress, error);
    for (guint i = 0; i < fitting.count; i++) {
        if (formats[i] != NULL)
            g_hash_table_insert(fitter->known, key_of(&fitting.uses[i]), formats[i]);
    }
    return done ? g_steal_pointer(&fit) : NULL;
}
