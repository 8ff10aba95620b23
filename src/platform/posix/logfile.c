/* A world from someone else must not be able to overwrite anything. */
#include "base/error.h"
#include "base/paths.h"
#include "world/write.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

/* An earlier log begins with <world> and then <state>; a world that someone wrote does not. */
static bool holds_log(const char *path)
{
    char head[8192] = "";
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        return false;
    }
    head[fread(head, 1, sizeof head - 1, file)] = '\0';
    fclose(file);
    return g_regex_match_simple("\\A\\s*(<\\?xml[^<>]*>\\s*)?<world\\s[^<>]*runnable=\"false\""
                                "[^<>]*>\\s*<state\\s",
                                head, G_REGEX_RAW, 0);
}

/* What is wrong with it, or NULL. */
static const char *objection(const World *world, const char *path)
{
    if (*path == '\0' || strcmp(path, "-") == 0 || g_str_has_suffix(path, "/")) {
        return "it is not the name of a file";
    }
    if (g_path_is_absolute(path) || *path == '~' || strchr(path, '\\') != NULL) {
        return "it must be a relative path below the current folder, with / between folders";
    }
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    g_autoptr(GString) so_far = g_string_new(".");
    GStatBuf found = {0};
    for (char **part = parts; *part != NULL; part++) {
        if (strcmp(*part, "..") == 0) {
            return "it must be below the current folder";
        }
        if (**part == '.' && strcmp(*part, ".") != 0) {
            return "hidden files and folders belong to other programs";
        }
        g_string_append_printf(so_far, "/%s", *part);
        if (g_lstat(so_far->str, &found) != 0) {
            if (errno != ENOENT) {
                return g_strerror(errno);
            }
            return part[1] == NULL ? NULL : "its folder does not exist";
        }
        if (S_ISLNK(found.st_mode)) {
            return "it goes through a symbolic link";
        }
    }
    if (paths_same_file(path, world->path)) {
        return "it is this world's own file";
    }
    return S_ISREG(found.st_mode) && holds_log(path) ? NULL
                                                     : "it exists, and is not an earlier log";
}

bool logfile_is_allowed(const World *world, GError **error)
{
    const char *cause = objection(world, world->settings.logfile);
    g_autofree char *shown = g_strescape(world->settings.logfile, NULL);
    return cause == NULL ||
           fail(error, "%s: logfile \"%s\" is not written: %s", world->name, shown, cause);
}
