/* Gradescope's submission_metadata.yml. */
#include "grader/course/import/download.h"

#include "base/error.h"
#include "text/text.h"

#include <string.h>
#include <yaml.h>

enum { LARGEST_FILE = 256 << 20, DEEPEST = 200 };

/* A submitter is at: the file, a submission, its list of submitters, one of them. */
enum { DEPTH_FILE = 1, DEPTH_SUBMISSION, DEPTH_LIST, DEPTH_SUBMITTER };

typedef struct {
    GPtrArray *submitters;
    GHashTable *anchors;
    struct {
        bool is_mapping;
        const char *key; /* whose value comes next; NULL when a key does */
    } levels[DEEPEST + 1];
    size_t depth;
    guint first_of_submission;
    const char *created;
} Reading;

/* Ruby writes its symbols with a colon first. */
static bool key_is(const Reading *reading, size_t depth, const char *name)
{
    const char *key = reading->levels[depth].key;
    return key != NULL && strcmp(key + (*key == ':'), name) == 0;
}

static bool in_submitter(const Reading *reading)
{
    return reading->depth == DEPTH_SUBMITTER && reading->levels[DEPTH_FILE].key != NULL &&
           key_is(reading, DEPTH_SUBMISSION, "submitters");
}

/* From "2031-09-14 19:02:17.123456000 -07:00". */
static const char *to_iso8601(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", 3);
    return g_strv_length(words) == 3 ? intern_printf("%sT%s%s", words[0], words[1], words[2])
                                     : intern(text);
}

static void take_scalar(Reading *reading, const char *text)
{
    const char **key = &reading->levels[reading->depth].key;
    if (reading->levels[reading->depth].is_mapping && *key == NULL) {
        *key = intern(text);
        return;
    }
    if (reading->depth == DEPTH_SUBMISSION && key_is(reading, DEPTH_SUBMISSION, "created_at")) {
        reading->created = to_iso8601(text);
    } else if (in_submitter(reading) && *text != '\0') {
        Submitter *submitter = reading->submitters->pdata[reading->submitters->len - 1];
        const char **field = key_is(reading, DEPTH_SUBMITTER, "name")    ? &submitter->name
                             : key_is(reading, DEPTH_SUBMITTER, "sid")   ? &submitter->sid
                             : key_is(reading, DEPTH_SUBMITTER, "email") ? &submitter->email
                                                                         : NULL;
        if (field != NULL && *field == NULL) {
            *field = intern(text);
        }
    }
    *key = NULL;
}

static char *scalar_text(const yaml_event_t *event)
{
    const char *value = (const char *)event->data.scalar.value;
    const char *tag = (const char *)event->data.scalar.tag;
    if (tag != NULL && g_str_has_suffix(tag, "binary")) {
        gsize size = 0;
        g_autofree guchar *bytes = g_base64_decode(value, &size);
        return g_utf8_make_valid((const char *)bytes, (gssize)size);
    }
    bool is_nil = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                  (strcmp(value, "~") == 0 || strcmp(value, "null") == 0);
    return g_strstrip(g_strdup(is_nil ? "" : value));
}

static void open_level(Reading *reading, bool is_mapping)
{
    reading->levels[++reading->depth].is_mapping = is_mapping;
    if (in_submitter(reading)) {
        Submitter *submitter = g_new0(Submitter, 1);
        submitter->submission = reading->levels[DEPTH_FILE].key;
        g_ptr_array_add(reading->submitters, submitter);
    }
}

static void close_level(Reading *reading)
{
    if (reading->depth == DEPTH_SUBMISSION) {
        while (reading->first_of_submission < reading->submitters->len) {
            Submitter *submitter = reading->submitters->pdata[reading->first_of_submission++];
            submitter->created = reading->created;
        }
        reading->created = NULL;
    }
    reading->levels[reading->depth--].key = NULL;
    reading->levels[reading->depth].key = NULL;
}

static void take_event(Reading *reading, const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT) {
        g_autofree char *text = scalar_text(event);
        take_scalar(reading, text);
        if (event->data.scalar.anchor != NULL) {
            map_put(reading->anchors, (const char *)event->data.scalar.anchor, intern(text));
        }
    } else if (event->type == YAML_ALIAS_EVENT) {
        const char *text = g_hash_table_lookup(reading->anchors, event->data.alias.anchor);
        take_scalar(reading, text != NULL ? text : "");
    } else if (event->type == YAML_MAPPING_START_EVENT ||
               event->type == YAML_SEQUENCE_START_EVENT) {
        open_level(reading, event->type == YAML_MAPPING_START_EVENT);
    } else if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT) {
        close_level(reading);
    }
}

/* The file quotes what students' code printed. Its writer leaves bare "..." lines, which would end
 * the document, and YAML forbids control characters. */
static void blank_out_obstacles(char *text)
{
    for (char *at = text; *at != '\0'; at++) {
        if ((at == text || at[-1] == '\n') && strncmp(at, "...", 3) == 0 &&
            (at[3] == '\n' || at[3] == '\0')) {
            memset(at, ' ', 3);
        } else if (g_ascii_iscntrl(*at) && *at != '\n' && *at != '\t') {
            *at = '?';
        }
    }
}

GPtrArray *metadata_read(const char *path, const char *name, GError **error)
{
    g_autofree char *text = text_read(path, LARGEST_FILE, error);
    if (text == NULL) {
        return NULL;
    }
    blank_out_obstacles(text);
    g_autoptr(GPtrArray) submitters = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) anchors = map_new();
    Reading reading = {.submitters = submitters, .anchors = anchors};
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    bool ended = false;
    yaml_event_t event;
    while (!ended && reading.depth < DEEPEST && yaml_parser_parse(&parser, &event)) {
        take_event(&reading, &event);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    if (!ended) {
        fail(error, "%s:%zu: %s; download the export again", name, parser.problem_mark.line + 1,
             parser.problem != NULL ? parser.problem : "it is nested too deeply");
    }
    yaml_parser_delete(&parser);
    return ended ? g_steal_pointer(&submitters) : NULL;
}
