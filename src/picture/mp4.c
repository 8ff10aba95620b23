/* Raw frames go to ffmpeg. It must seek in what it writes, so that is a file in a temporary folder,
 * which is copied out at the end. */
#include "base/disk.h"
#include "base/error.h"
#include "picture/encoder.h"

#include <errno.h>
#include <gio/gio.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    Encoder encoder;
    FILE *stream;
    char *folder, *video, *log;
    GSubprocess *ffmpeg;
    int input; /* a socket, since writing to a pipe would kill us if ffmpeg had stopped */
} Mp4;

static void close_input(Mp4 *mp4)
{
    if (mp4->input >= 0) {
        close(mp4->input);
        mp4->input = -1;
    }
}

static bool fail_with_log(Mp4 *mp4, GError **error)
{
    close_input(mp4);
    g_subprocess_wait(mp4->ffmpeg, NULL, NULL);
    g_autofree char *log = NULL;
    g_file_get_contents(mp4->log, &log, NULL, NULL);
    g_autofree char *valid = g_utf8_make_valid(log != NULL ? log : "", -1);
    g_strstrip(valid);
    return fail(error, "ffmpeg failed%s%.500s", *valid != '\0' ? ": " : "", valid);
}

static bool mp4_add(Encoder *encoder, cairo_surface_t *image, GError **error)
{
    Mp4 *mp4 = (Mp4 *)encoder;
    const unsigned char *data = cairo_image_surface_get_data(image);
    size_t left = (size_t)cairo_image_surface_get_stride(image) *
                  (size_t)cairo_image_surface_get_height(image);
    while (left > 0) {
        ssize_t sent = send(mp4->input, data, left, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return fail_with_log(mp4, error);
        }
        data += MAX(sent, 0);
        left -= (size_t)MAX(sent, 0);
    }
    return true;
}

static bool mp4_finish(Encoder *encoder, GError **error)
{
    Mp4 *mp4 = (Mp4 *)encoder;
    close_input(mp4);
    if (!g_subprocess_wait_check(mp4->ffmpeg, NULL, NULL)) {
        return fail_with_log(mp4, error);
    }
    g_autoptr(GMappedFile) video = g_mapped_file_new(mp4->video, FALSE, NULL);
    if (video == NULL || g_mapped_file_get_length(video) == 0) {
        return fail_with_log(mp4, error);
    }
    (void)!fwrite(g_mapped_file_get_contents(video), 1, g_mapped_file_get_length(video),
                  mp4->stream);
    return true;
}

static void mp4_free(Encoder *encoder)
{
    Mp4 *mp4 = (Mp4 *)encoder;
    close_input(mp4);
    if (mp4->ffmpeg != NULL) {
        g_subprocess_force_exit(mp4->ffmpeg);
        g_subprocess_wait(mp4->ffmpeg, NULL, NULL);
        g_object_unref(mp4->ffmpeg);
    }
    file_remove_tree(mp4->folder);
    g_free(mp4->video);
    g_free(mp4->log);
    g_free(mp4->folder);
    g_free(mp4);
}

static bool start_ffmpeg(Mp4 *mp4, const char *program, const char *size, const char *rate,
                         GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return fail(error, "cannot start ffmpeg: %s", g_strerror(errno));
    }
    mp4->input = ends[0];
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    g_subprocess_launcher_take_stdin_fd(launcher, ends[1]);
    g_subprocess_launcher_set_stderr_file_path(launcher, mp4->log);
    g_subprocess_launcher_set_cwd(launcher, mp4->folder);

    /* Players want even sides, yuv420p, named colours, and the index at the front. */
    const char *filters =
        "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p";
    // clang-format off
    mp4->ffmpeg = g_subprocess_launcher_spawn(launcher, error, program, "-loglevel", "error",
        "-f", "rawvideo", "-pixel_format", G_BYTE_ORDER == G_LITTLE_ENDIAN ? "bgr0" : "0rgb",
        "-video_size", size, "-framerate", rate, "-i", "pipe:0",
        "-vf", filters, "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709",
        "-crf", "20", "-preset", "fast", "-movflags", "+faststart", "film.mp4", NULL);
    // clang-format on
    return mp4->ffmpeg != NULL;
}

Encoder *mp4_encoder_new(FILE *stream, int width, int height, double milliseconds, GError **error)
{
    g_autofree char *found = g_find_program_in_path("ffmpeg");
    if (found == NULL) {
        fail(error, "an MP4 needs the program ffmpeg, which is not on the PATH; install it (on "
                    "Debian or Ubuntu: sudo apt install ffmpeg), or write a .gif");
        return NULL;
    }
    char *folder = file_make_scratch(error);
    if (folder == NULL) {
        return NULL;
    }
    Mp4 *mp4 = g_new(Mp4, 1);
    *mp4 = (Mp4){.encoder = {mp4_add, mp4_finish, mp4_free},
                 .stream = stream,
                 .folder = folder,
                 .video = g_build_filename(folder, "film.mp4", NULL),
                 .log = g_build_filename(folder, "log", NULL),
                 .input = -1};
    g_autofree char *program = g_canonicalize_filename(found, NULL);
    g_autofree char *size = g_strdup_printf("%dx%d", width, height);
    g_autofree char *rate = g_strdup_printf("60000/%ld", lround(60 * milliseconds));
    if (!start_ffmpeg(mp4, program, size, rate, error)) {
        mp4_free(&mp4->encoder);
        return NULL;
    }
    return &mp4->encoder;
}
