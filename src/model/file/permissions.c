#include "model/file/permissions.h"

#include <glib.h>
#include <linux/limits.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ACCESS_LIST "system.posix_acl_access"
#define OTHERS_TO_GROUP_SHIFT 3U

/* False if there is an access list that could not be copied. */
static bool copy_attributes(const char *original, int file)
{
    g_autofree char *names = g_malloc(XATTR_LIST_MAX);
    g_autofree char *value = g_malloc(XATTR_SIZE_MAX);
    /* A new file inherits its folder's default list. */
    fremovexattr(file, ACCESS_LIST);
    bool list_kept = true;
    const ssize_t length = listxattr(original, names, XATTR_LIST_MAX);
    for (ssize_t start = 0; start < length; start += (ssize_t)strlen(names + start) + 1) {
        const char *name = names + start;
        const ssize_t size = getxattr(original, name, value, XATTR_SIZE_MAX);
        if ((size < 0 || fsetxattr(file, name, value, size, 0) != 0) &&
            g_str_equal(name, ACCESS_LIST))
            list_kept = false;
    }
    return list_kept;
}

void sc_permissions_copy(const char *original, int file)
{
    struct stat status;
    if (stat(original, &status) != 0)
        return;
    const bool group_kept = fchown(file, status.st_uid, status.st_gid) == 0 ||
                            fchown(file, (uid_t)-1, status.st_gid) == 0;
    const bool list_kept = copy_attributes(original, file);
    mode_t mode = status.st_mode & ACCESSPERMS;
    /* The group's bits would now be for other people, who get no more than everybody. */
    if (!group_kept || !list_kept)
        mode &= ~(mode_t)S_IRWXG | (mode & S_IRWXO) << OTHERS_TO_GROUP_SHIFT;
    fchmod(file, mode);
}
