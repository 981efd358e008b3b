#include "model/file/paths.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#define HOME_PREFIX "~/"
/* As many as Linux follows. */
#define MAX_LINKS 40

/* `links` is how many more that lead nowhere may be followed. */
static char *resolve(const char *path, int *links)
{
    char *real = realpath(path, NULL);
    if (real != NULL)
        return real;
    g_autofree char *folder = g_path_get_dirname(path);
    if (strlen(path) >= PATH_MAX || g_str_equal(folder, path))
        return g_canonicalize_filename(path, NULL);
    g_autofree char *real_folder = resolve(folder, links);
    g_autofree char *link = *links > 0 ? g_file_read_link(path, NULL) : NULL;
    g_autofree char *name = g_path_get_basename(path);
    if (link == NULL)
        return g_canonicalize_filename(name, real_folder);
    --*links;
    g_autofree char *beside = g_build_filename(real_folder, link, NULL);
    return resolve(g_path_is_absolute(link) ? link : beside, links);
}

char *sc_path_real(const char *path)
{
    int links = MAX_LINKS;
    return resolve(path, &links);
}

char *sc_path_in_real_folder(const char *path)
{
    if (g_str_has_suffix(path, G_DIR_SEPARATOR_S))
        return sc_path_real(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real_folder = sc_path_real(folder);
    g_autofree char *name = g_path_get_basename(path);
    return g_canonicalize_filename(name, real_folder);
}

char *sc_path_absolute(const char *path)
{
    return strstr(path, "..") != NULL ? sc_path_in_real_folder(path)
                                      : g_canonicalize_filename(path, NULL);
}

bool sc_path_is_within(const char *path, const char *folder)
{
    const size_t length = g_str_equal(folder, G_DIR_SEPARATOR_S) ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (path[length] == '\0' || path[length] == G_DIR_SEPARATOR);
}

bool sc_path_is_same_file(const char *a, const char *b)
{
    GStatBuf first;
    GStatBuf second;
    return a != NULL && b != NULL && g_stat(a, &first) == 0 && g_stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static GStrv absolute_parts(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_strsplit(g_path_skip_root(absolute), G_DIR_SEPARATOR_S, -1);
}

char *sc_path_relative_to(const char *path, const char *folder)
{
    g_auto(GStrv) to = absolute_parts(path);
    g_auto(GStrv) from = absolute_parts(folder);
    size_t shared = 0;
    while (to[shared] != NULL && g_strcmp0(to[shared], from[shared]) == 0)
        shared++;
    GString *relative = g_string_new(NULL);
    for (size_t i = shared; from[i] != NULL; i++)
        g_string_append(relative, "../");
    g_autofree char *rest = g_strjoinv("/", to + shared);
    g_string_append(relative, rest);
    return g_string_free(relative, FALSE);
}

char *sc_path_to_stored(const char *path, const char *folder)
{
    g_autofree char *real = sc_path_in_real_folder(path);
    g_autofree char *home = sc_path_real(g_get_home_dir());
    const bool from_home = sc_path_is_within(real, home) && !sc_path_is_within(folder, home);
    g_autofree char *relative = sc_path_relative_to(real, from_home ? home : folder);
    if (from_home)
        return g_strconcat(HOME_PREFIX, relative, NULL);
    if (g_str_has_prefix(relative, HOME_PREFIX))
        return g_strconcat("./", relative, NULL);
    return g_strdup(relative[0] != '\0' ? relative : ".");
}

char *sc_path_from_stored(const char *stored, const char *folder)
{
    if (g_path_is_absolute(stored))
        return sc_path_in_real_folder(stored);
    g_autofree char *path =
        g_str_has_prefix(stored, HOME_PREFIX)
            ? g_build_filename(g_get_home_dir(), stored + strlen(HOME_PREFIX), NULL)
            : g_build_filename(folder, stored, NULL);
    return sc_path_in_real_folder(path);
}
