/* From addresses in a module to a line of the student's. The module is untrusted, so addr2line
 * reads it in confinement. */
#include "runner/host.h"
#include "runner/tool_folder.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *file, *function;
    int line;
} CodePlace;

/* Two lines for each frame, and for each call inlined there: the function, then "file:line". */
static GStrv describe_frames(const Ending *ending, const Module *module, GCancellable *cancellable,
                             GError **error)
{
    g_autofree char *tool = g_find_program_in_path("addr2line");
    g_autoptr(ToolFolder) tools = tool != NULL ? tool_folder_new(error) : NULL;
    size_t size = 0;
    const void *code = g_bytes_get_data(module->code, &size);
    if (tools == NULL || !tool_folder_put(tools, "brain.so", code, size, error)) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, tool, "-f", "-i", "-s", "-e", "brain.so", NULL);
    for (size_t i = 0; i < ending->frame_count; i++) {
        g_autofree char *address = g_strdup_printf("%#x", ending->frames[i]);
        g_strv_builder_add(builder, address);
    }
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_auto(ToolResult) result = {0};
    bool ran =
        tool_folder_run(tools, (const char *const *)command, 5, cancellable, &result, error) &&
        (!result.was_killed || fail(error, "addr2line was killed"));
    return ran && result.succeeded ? g_strsplit(result.output, "\n", -1) : NULL;
}

/* The student's file with this base name, or NULL. */
static const char *own_file(const Source *source, const char *base)
{
    for (size_t i = 0; i < source->files->len; i++) {
        const char *name = source_file(source, i)->name;
        const char *slash = strrchr(name, '/');
        if (strcmp(slash != NULL ? slash + 1 : name, base) == 0) {
            return name;
        }
    }
    return NULL;
}

/* Where the stack happens to run out is chance. The first line that recurs is not. */
static const CodePlace *recurring_place(const GArray *places)
{
    const CodePlace *all = (const CodePlace *)places->data;
    const CodePlace *first = NULL;
    for (guint i = 0; i < places->len; i++) {
        for (guint j = 1; j < i; j++) {
            if (all[i].line == all[j].line && (first == NULL || all[i].line < first->line)) {
                first = &all[i];
            }
        }
    }
    return first != NULL ? first : all;
}

static Trail trail_of(const CodePlace *first, const GArray *places, const Source *source)
{
    Trail trail = {0};
    size_t count = 0;
    const CodePlace *end = (const CodePlace *)places->data + places->len;
    for (const CodePlace *place = first; place < end && count < G_N_ELEMENTS(trail.lines);
         place++) {
        bool is_new = place->file == source_file(source, 0)->name;
        for (size_t i = 0; i < count; i++) {
            is_new &= trail.lines[i] != place->line;
        }
        if (is_new) {
            trail.lines[count++] = place->line;
        }
    }
    return trail;
}

bool fault_locate(Fault *fault, const Ending *ending, const Module *module, const Source *source,
                  GCancellable *cancellable, GError **error)
{
    if (source == NULL || ending->how == ENDED_UNSAID || ending->frame_count == 0) {
        return false;
    }
    g_auto(GStrv) lines = describe_frames(ending, module, cancellable, error);
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(CodePlace));
    for (size_t i = 0; lines != NULL && lines[i] != NULL && lines[i + 1] != NULL; i += 2) {
        char *colon = strrchr(lines[i + 1], ':');
        if (colon == NULL) {
            continue;
        }
        *colon = '\0';
        /* An optimiser's copy of a function is named like "separation.isra.0". */
        lines[i][MIN(strcspn(lines[i], ". "), 80)] = '\0';
        long line = strtol(colon + 1, NULL, 10);
        CodePlace place = {own_file(source, lines[i + 1]), lines[i], (int)CLAMP(line, 0, G_MAXINT)};
        if (place.file != NULL && place.line > 0) {
            g_array_append_val(places, place);
        }
    }
    if (places->len == 0) {
        return false;
    }
    const CodePlace *place =
        ending->how == ENDED_STACK ? recurring_place(places) : &g_array_index(places, CodePlace, 0);
    fault->file = g_strdup(place->file);
    fault->function = g_utf8_make_valid(place->function, -1);
    fault->line = place->line;
    fault->trail = trail_of(place, places, source);
    return true;
}
