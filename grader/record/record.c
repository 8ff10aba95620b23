/* Creating, freeing, writing and reading the record's structs, all by their lists of fields. */
#include "grader/record/record.h"

#include <string.h>

typedef enum {
    STORED_TEXT,
    STORED_BYTES,
    STORED_NUMBER,
    STORED_WHOLE,
    STORED_FLAG,
    STORED_CHOICE,
    STORED_LIST,
} StoredAs;

typedef struct RecordShape RecordShape;

typedef struct {
    const char *name; /* NULL ends a shape's fields */
    size_t offset;
    StoredAs as;
    const char *const *choices;       /* ends with NULL */
    const RecordShape *(*item)(void); /* of a list */
} RecordField;

struct RecordShape {
    size_t size; /* 0 for a string */
    GDestroyNotify free;
    const RecordField *fields;
};

static const char *const choices_Aspect[] = {"when",   "direction", "weight", "combining",
                                             "memory", "chance",    NULL};
static const char *const choices_CodeStatus[] = {"compiled", "missing", "does-not-compile", NULL};
static const char *const choices_PartKind[] = {"force", "deliberate", "trial", "world", NULL};
#define choices_Visibility visibility_names

static void clear(const RecordShape *shape, void *record);

/* clang-format off */
#define STORED_AS(type) _Generic((type)0, char *: STORED_TEXT, GBytes *: STORED_BYTES, \
    double: STORED_NUMBER, int: STORED_WHOLE, unsigned: STORED_WHOLE, bool: STORED_FLAG)
#define VALUE_ROW(type, name) {#name, offsetof(Self, name), STORED_AS(type), NULL, NULL},
#define CHOICE_ROW(type, name) {#name, offsetof(Self, name), STORED_CHOICE, choices_##type, NULL},
#define LIST_ROW(type, name) {#name, offsetof(Self, name), STORED_LIST, NULL, shape_of_##type},

/* Defines shape_of_Type(), which describes the struct. */
#define SHAPE(Type, FIELDS, free_function) \
    static const RecordShape *shape_of_##Type(void) \
    { \
        typedef Type Self; \
        static const RecordField fields[] = {FIELDS(VALUE_ROW, CHOICE_ROW, LIST_ROW) {0}}; \
        static const RecordShape shape = {sizeof(Self), free_function, fields}; \
        return &shape; \
    }

/* The same for a struct that has nothing but its fields, with the function that frees one. */
#define PLAIN_SHAPE(Type, FIELDS) \
    static void free_##Type(void *record); \
    SHAPE(Type, FIELDS, free_##Type) \
    static void free_##Type(void *record) \
    { \
        clear(shape_of_##Type(), record); \
        g_free(record); \
    }
/* clang-format on */

static const RecordShape *shape_of_char(void)
{
    static const RecordShape shape = {0, g_free, NULL};
    return &shape;
}

PLAIN_SHAPE(SourceLine, SOURCE_LINE_FIELDS)
PLAIN_SHAPE(Illustration, ILLUSTRATION_FIELDS)
PLAIN_SHAPE(ExampleRow, EXAMPLE_ROW_FIELDS)
PLAIN_SHAPE(KeptFilm, KEPT_FILM_FIELDS)
PLAIN_SHAPE(FileDigest, FILE_DIGEST_FIELDS)
SHAPE(Finding, FINDING_FIELDS, finding_free)
SHAPE(PartResult, PART_RESULT_FIELDS, NULL)
SHAPE(Grade, GRADE_FIELDS, NULL)

#define MEMBER(type) G_STRUCT_MEMBER(type, record, field->offset)

static void *start_lists(const RecordShape *shape, void *record)
{
    for (const RecordField *field = shape->fields; field->name != NULL; field++) {
        if (field->as == STORED_LIST) {
            MEMBER(GPtrArray *) = g_ptr_array_new_with_free_func(field->item()->free);
        }
    }
    return record;
}

static void clear(const RecordShape *shape, void *record)
{
    for (const RecordField *field = shape->fields; field->name != NULL; field++) {
        if (field->as == STORED_TEXT) {
            g_clear_pointer(&MEMBER(char *), g_free);
        } else if (field->as == STORED_BYTES) {
            g_clear_pointer(&MEMBER(GBytes *), g_bytes_unref);
        } else if (field->as == STORED_LIST) {
            g_clear_pointer(&MEMBER(GPtrArray *), g_ptr_array_unref);
        }
    }
}

static char *singular(const RecordField *list)
{
    return g_strndup(list->name, strlen(list->name) - 1);
}

static void write_fields(const RecordShape *shape, const void *record, Data *node)
{
    for (const RecordField *field = shape->fields; field->name != NULL; field++) {
        if (field->as == STORED_TEXT) {
            data_set(node, field->name, MEMBER(char *));
        } else if (field->as == STORED_BYTES) {
            data_set_bytes(node, field->name, MEMBER(GBytes *));
        } else if (field->as == STORED_NUMBER) {
            data_set_number(node, field->name, MEMBER(double));
        } else if (field->as == STORED_WHOLE) {
            data_set_number(node, field->name, MEMBER(int));
        } else if (field->as == STORED_FLAG) {
            data_set_flag(node, field->name, MEMBER(bool));
        } else if (field->as == STORED_CHOICE) {
            data_set(node, field->name, field->choices[MEMBER(unsigned)]);
        } else {
            g_autofree char *name = singular(field);
            const GPtrArray *items = MEMBER(GPtrArray *);
            for (guint i = 0; i < items->len; i++) {
                if (field->item()->size == 0) {
                    data_add_text(node, name, items->pdata[i]);
                } else {
                    write_fields(field->item(), items->pdata[i], data_add(node, name));
                }
            }
        }
    }
}

/* A name that is not among the choices gives the first. */
static unsigned choice_of(const RecordField *field, const char *text)
{
    for (unsigned i = 0; field->choices[i] != NULL; i++) {
        if (g_strcmp0(field->choices[i], text) == 0) {
            return i;
        }
    }
    return 0;
}

static void *read_fields(const RecordShape *shape, void *record, const Data *node)
{
    start_lists(shape, record);
    for (const RecordField *field = shape->fields; field->name != NULL; field++) {
        g_autofree char *text = data_get(node, field->name);
        if (field->as == STORED_LIST) {
            const RecordShape *item = field->item();
            g_autofree char *name = singular(field);
            for (const Data *child = NULL; (child = data_next(node, name, child)) != NULL;) {
                g_ptr_array_add(MEMBER(GPtrArray *),
                                item->size == 0 ? data_text(child)
                                                : read_fields(item, g_malloc0(item->size), child));
            }
        } else if (text == NULL) {
            continue;
        } else if (field->as == STORED_TEXT) {
            MEMBER(char *) = g_steal_pointer(&text);
        } else if (field->as == STORED_BYTES) {
            gsize size = 0;
            guchar *bytes = g_base64_decode(text, &size);
            MEMBER(GBytes *) = g_bytes_new_take(bytes, size);
        } else if (field->as == STORED_NUMBER) {
            MEMBER(double) = g_ascii_strtod(text, NULL);
        } else if (field->as == STORED_WHOLE) {
            MEMBER(int) = (int)g_ascii_strtoll(text, NULL, 10);
        } else if (field->as == STORED_FLAG) {
            MEMBER(bool) = true;
        } else {
            MEMBER(unsigned) = choice_of(field, text);
        }
    }
    return record;
}

Grade *grade_new(const Assignment *assignment)
{
    Grade *grade = start_lists(shape_of_Grade(), g_new0(Grade, 1));
    grade->assignment = assignment;
    return grade;
}

void grade_free(Grade *grade)
{
    if (grade == NULL) {
        return;
    }
    for (size_t i = 0; i < grade->part_count; i++) {
        result_clear(&grade->parts[i]);
    }
    clear(shape_of_Grade(), grade);
    g_free(grade);
}

void result_init(PartResult *result, const Assignment *assignment, size_t index, double max_points)
{
    const Part *part = &assignment->parts[index];
    *result = (PartResult){index, g_strdup(part->name), part->kind, .max_points = max_points};
    start_lists(shape_of_PartResult(), result);
}

void result_clear(PartResult *result)
{
    clear(shape_of_PartResult(), result);
    *result = (PartResult){0};
}

Finding *finding_new_empty(void)
{
    return start_lists(shape_of_Finding(), g_new0(Finding, 1));
}

void finding_free(void *finding)
{
    Finding *own = finding;
    if (own->example != NULL) {
        own->free_example(own->example);
    }
    clear(shape_of_Finding(), own);
    g_free(own);
}

Data *grade_to_data(const Grade *grade)
{
    Data *root = data_new("grade");
    data_set_number(root, "version", RECORD_VERSION);
    write_fields(shape_of_Grade(), grade, root);
    for (size_t i = 0; i < grade->part_count; i++) {
        write_fields(shape_of_PartResult(), &grade->parts[i], data_add(root, "part"));
    }
    return root;
}

Grade *grade_from_data(const Assignment *assignment, const Data *root)
{
    g_autofree char *version = data_get(root, "version");
    if (version == NULL || g_ascii_strtoll(version, NULL, 10) != RECORD_VERSION) {
        return NULL;
    }
    g_autoptr(Grade) grade = read_fields(shape_of_Grade(), g_new0(Grade, 1), root);
    grade->assignment = assignment;
    const Data *node = NULL;
    for (size_t i = 0; i < assignment->part_count; i++) {
        if ((node = data_next(root, "part", node)) == NULL) {
            return NULL;
        }
        PartResult *result =
            read_fields(shape_of_PartResult(), &grade->parts[grade->part_count++], node);
        result->index = i;
        if (g_strcmp0(result->name, assignment->parts[i].name) != 0) {
            return NULL;
        }
    }
    return g_steal_pointer(&grade);
}

const char *aspect_name(Aspect aspect)
{
    return choices_Aspect[aspect];
}

const char *code_status_name(CodeStatus status)
{
    return choices_CodeStatus[status];
}
