#include "base/output.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct Output {
    char *name;      /* for messages */
    char *path;      /* with links followed */
    char *temporary; /* NULL when writing straight to a pipe or a device */
    FILE *stream;
};

static bool fail_to_write(const Output *output, int cause, GError **error)
{
    return fail(error, "%s: cannot write: %s", output->name, g_strerror(cause != 0 ? cause : EIO));
}

static FILE *open_beside(Output *output, int mode)
{
    g_autofree char *folder = g_path_get_dirname(output->path);
    g_autofree char *temporary = g_build_filename(folder, ".flockwork-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_RDWR | O_CLOEXEC, mode);
    if (descriptor < 0) {
        return NULL;
    }
    output->temporary = g_steal_pointer(&temporary);
    return fdopen(descriptor, "w");
}

static Output *open_with_mode(const char *path, int mode, GError **error)
{
    g_autoptr(Output) output = g_new0(Output, 1);
    if (strcmp(path, "-") == 0) {
        output->name = g_strdup("standard output");
        output->stream = stdout;
        return g_steal_pointer(&output);
    }
    output->name = g_filename_display_name(path);
    char *real = realpath(path, NULL);
    output->path = real != NULL ? real : g_strdup(path);

    struct stat existing;
    if (stat(path, &existing) != 0) {
        output->stream = errno == ENOENT && *path != '\0' ? open_beside(output, mode) : NULL;
    } else if (!S_ISREG(existing.st_mode)) {
        output->stream = fopen(path, "we");
    } else if (access(path, W_OK) == 0) {
        output->stream = open_beside(output, 0600);
    }
    if (output->stream == NULL) {
        fail_to_write(output, errno, error);
        return NULL;
    }
    return g_steal_pointer(&output);
}

Output *output_open(const char *path, GError **error)
{
    return open_with_mode(path, 0666, error);
}

FILE *output_stream(Output *output)
{
    return output->stream;
}

bool output_check(Output *output, GError **error)
{
    return !ferror(output->stream) || fail_to_write(output, errno, error);
}

static bool replace(const char *draft, const char *path)
{
    struct stat existing;
    if (stat(path, &existing) == 0) {
        (void)chmod(draft, existing.st_mode & 0777);
    }
    return g_rename(draft, path) == 0;
}

bool output_replace(const char *draft, const char *path, GError **error)
{
    return replace(draft, path) || fail(error, "%s: cannot write: %s", path, g_strerror(errno));
}

bool output_commit(Output *output, GError **error)
{
    if (fflush(output->stream) != 0 || ferror(output->stream)) {
        return fail_to_write(output, errno, error);
    }
    if (output->stream == stdout) {
        return true;
    }
    if (fclose(g_steal_pointer(&output->stream)) != 0 ||
        (output->temporary != NULL && !replace(output->temporary, output->path))) {
        return fail_to_write(output, errno, error);
    }
    g_clear_pointer(&output->temporary, g_free);
    return true;
}

void output_free(Output *output)
{
    if (output == NULL) {
        return;
    }
    if (output->stream != NULL && output->stream != stdout) {
        fclose(output->stream);
    }
    if (output->temporary != NULL) {
        g_unlink(output->temporary);
    }
    g_free(output->temporary);
    g_free(output->path);
    g_free(output->name);
    g_free(output);
}

static bool write_with_mode(const char *path, int mode, const void *data, size_t size,
                            GError **error)
{
    g_autoptr(Output) output = open_with_mode(path, mode, error);
    if (output == NULL) {
        return false;
    }
    if (size > 0) {
        fwrite(data, 1, size, output->stream);
    }
    return output_commit(output, error);
}

bool output_write_file(const char *path, const void *data, size_t size, GError **error)
{
    return write_with_mode(path, 0666, data, size, error);
}

bool output_write_private(const char *path, const void *data, size_t size, GError **error)
{
    return write_with_mode(path, 0600, data, size, error);
}

void output_keep_private(const char *folder)
{
    struct stat about;
    bool is_for_group = folder != NULL && stat(folder, &about) == 0 && (about.st_mode & 0007) == 0;
    umask(is_for_group ? 0077 & ~about.st_mode : 0077);
}
