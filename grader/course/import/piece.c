#include "grader/course/import/piece.h"

#include "base/error.h"
#include "grader/course/import/written_time.h"

#include <string.h>

typedef struct {
    const Download *download;
    GTimeZone *zone;
    const char *scratch;
    GHashTable *holders; /* the first Piece with each id that a student typed */
} PieceReading;

static void piece_free(void *data)
{
    Piece *piece = data;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        g_free(piece->fields[field]);
    }
    g_clear_pointer(&piece->time, g_date_time_unref);
    g_clear_pointer(&piece->receipt, receipt_free);
    g_free(piece);
}

static void set_field(Piece *piece, Field field, const char *text)
{
    char *copy = g_strdup(text);
    g_free(piece->fields[field]);
    piece->fields[field] = copy;
}

/* NULL if it is nobody's. */
static Piece *piece_of(const Download *download, const Top *top)
{
    Piece *piece = g_new0(Piece, 1);
    piece->top = top;
    const Layout *layout = download->layout;
    bool is_by_folder = layout->is_last_resort && layout->pattern != NULL;
    if ((is_by_folder && (!top_could_be_work(top) || top->is_asked_for)) ||
        !layout_split(download->regex, top->name, piece->fields)) {
        piece_free(piece);
        return NULL;
    }
    if (is_by_folder && top->is_folder) {
        set_field(piece, FIELD_ID, top->name);
    }
    if (piece->fields[FIELD_FILE] == NULL && !top->is_folder) {
        set_field(piece, FIELD_FILE, names_base(top->name));
    }
    return piece;
}

static void take_submitter(const PieceReading *reading, Piece *piece, const Submitter *who)
{
    const char *own = who->email != NULL ? who->email : who->name;
    const char *id = who->sid != NULL ? who->sid : own != NULL ? own : who->submission;
    /* Students type their own ids, and two may type the same. */
    const Piece *holder = g_hash_table_lookup(reading->holders, id);
    Field known_by = who->email != NULL ? FIELD_EMAIL : FIELD_NAME;
    if (holder != NULL && own != NULL && g_strcmp0(holder->fields[known_by], own) != 0) {
        g_ptr_array_add(
            reading->download->warnings,
            g_strdup_printf(
                "two students gave the id %s: %s keeps it, and the other is listed as %s", id,
                holder->fields[FIELD_NAME], own));
        id = own;
    } else if (holder == NULL) {
        g_hash_table_insert(reading->holders, g_strdup(id), piece);
    }
    set_field(piece, FIELD_ID, id);
    set_field(piece, FIELD_NAME, who->name != NULL ? who->name : id);
    set_field(piece, FIELD_EMAIL, who->email);
    piece->time = who->created != NULL ? g_date_time_ref(who->created) : NULL;
}

/* Puts a piece for each of a folder's submitters in place of the folder's own. */
static bool apply_metadata(const PieceReading *reading, const Top *file, GPtrArray *pieces,
                           GError **error)
{
    if (!listing_unpack_item(file->listing, file->self, reading->scratch, error)) {
        return false;
    }
    g_autoptr(GPtrArray) submitters = metadata_read(file->self->path, file->self->name, error);
    if (submitters == NULL) {
        return false;
    }
    g_autoptr(GHashTable) tops = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) sizes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < submitters->len; i++) {
        char *name = ((Submitter *)submitters->pdata[i])->submission;
        guint size = GPOINTER_TO_UINT(g_hash_table_lookup(sizes, name));
        g_hash_table_insert(sizes, name, GUINT_TO_POINTER(size + 1));
    }
    for (guint i = pieces->len; i-- > 0;) {
        Piece *piece = pieces->pdata[i];
        if (g_hash_table_contains(sizes, piece->top->name)) {
            g_hash_table_insert(tops, piece->top->name, (gpointer)piece->top);
            g_ptr_array_remove_index(pieces, i);
        } else {
            g_ptr_array_add(
                reading->download->warnings,
                g_strdup_printf("%s does not say whose %s is", file->name, piece->top->name));
            set_field(piece, FIELD_ID, piece->top->name);
        }
    }
    for (guint i = 0; i < submitters->len; i++) {
        const Submitter *who = submitters->pdata[i];
        Piece *piece = g_new0(Piece, 1);
        layout_split(reading->download->regex, who->submission, piece->fields);
        piece->top = g_hash_table_lookup(tops, who->submission);
        bool is_team = GPOINTER_TO_UINT(g_hash_table_lookup(sizes, who->submission)) > 1;
        set_field(piece, FIELD_TEAM, is_team ? who->submission : NULL);
        set_field(piece, FIELD_FILE, piece->top == NULL ? who->submission : NULL);
        take_submitter(reading, piece, who);
        g_ptr_array_add(pieces, piece);
    }
    return true;
}

static bool read_receipts(const PieceReading *reading, GPtrArray *pieces, GError **error)
{
    guint64 allowance = SUBMISSION_MAX_BYTES;
    g_autoptr(GPtrArray) receipts = g_ptr_array_new();
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = pieces->pdata[i];
        if (piece->fields[FIELD_RECEIPT] != NULL && !piece->top->is_folder &&
            !piece->top->is_link) {
            piece->top->self->allowance = &allowance;
            g_ptr_array_add(receipts, piece);
        }
    }
    bool unpacked =
        receipts->len == 0 ||
        listing_unpack(((Piece *)receipts->pdata[0])->top->listing, reading->scratch, error);
    for (guint i = 0; i < receipts->len; i++) {
        Piece *piece = receipts->pdata[i];
        piece->top->self->allowance = NULL;
        piece->receipt = unpacked ? receipt_read(piece->top->self->path) : NULL;
    }
    return unpacked;
}

/* The start of its id that is the assignment's title, with the mark after that; or NULL. */
static char *title_by_receipt(const Piece *piece, char end)
{
    const Receipt *receipt = piece->receipt;
    const char *id = piece->fields[FIELD_ID];
    if (receipt == NULL) {
        return NULL;
    }
    g_autofree char *tail = g_strdup_printf("%c%s", end, receipt->login ? receipt->login : "/");
    g_autofree char *head =
        g_strdup_printf("%s%c", receipt->assignment != NULL ? receipt->assignment : "/", end);
    return g_str_has_suffix(id, tail)   ? g_strndup(id, strlen(id) - strlen(tail) + 1)
           : g_str_has_prefix(id, head) ? g_steal_pointer(&head)
                                        : NULL;
}

/* Both the title and a login may have the mark in them. A receipt or the folder's name tells where
 * the title ends; otherwise it is all that the ids have in common. */
static bool measure_title(const Level *level, const GPtrArray *pieces, char end, size_t *length,
                          GError **error)
{
    g_autofree char *title = NULL;
    const char *first = ((const Piece *)pieces->pdata[0])->fields[FIELD_ID];
    size_t common = strlen(first) - 1;
    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = pieces->pdata[i];
        g_autofree char *own = title_by_receipt(piece, end);
        if (own != NULL && title != NULL && strcmp(own, title) != 0) {
            return fail(error,
                        "the export has files of two assignments, %s... and %s...; give those of "
                        "one",
                        title, own);
        }
        title = title != NULL ? title : g_steal_pointer(&own);
        const char *id = piece->fields[FIELD_ID];
        while (common > 0 && (strncmp(id, first, common) != 0 || first[common - 1] != end ||
                              id[common] == '\0')) {
            common--;
        }
    }
    if (title == NULL && g_str_has_suffix(level->folder, "-submissions")) {
        title = g_strndup(level->folder, strlen(level->folder) - strlen("submissions"));
    }
    bool is_shared = title != NULL && strlen(title) <= common && g_str_has_prefix(first, title);
    *length = is_shared ? strlen(title) : common;
    return true;
}

static bool take_off_title(const Layout *layout, const Level *level, GPtrArray *pieces,
                           GError **error)
{
    size_t length = 0;
    if (!measure_title(level, pieces, layout->title_end, &length, error)) {
        return false;
    }
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = pieces->pdata[i];
        set_field(piece, FIELD_LOGIN, piece->fields[FIELD_ID] + length);
        /* A folder's whole name is its id in every layout that goes by folders. */
        if (layout->ids != IDS_FOLDERS) {
            set_field(piece, FIELD_ID, piece->fields[FIELD_LOGIN]);
        }
    }
    return true;
}

static char *attempt_key(const Piece *piece)
{
    return g_strjoin("/", piece->fields[FIELD_ID], piece->fields[FIELD_TIME], NULL);
}

/* A receipt's letters may be those of the class's own zone: PST is Manila's too. */
static GDateTime *time_of(const char *text, const Receipt *receipt, GTimeZone *zone)
{
    g_autoptr(GDateTime) time = written_time_read(text, zone);
    const char *date = receipt != NULL && receipt->date != NULL ? receipt->date : "";
    g_autofree char *letters =
        time != NULL ? g_strconcat(" ", g_date_time_get_timezone_abbreviation(time), NULL) : NULL;
    g_autoptr(GTimeZone) own =
        letters != NULL && !g_str_has_suffix(date, letters) ? written_time_zone(date) : NULL;
    return own != NULL ? written_time_read(text, own) : g_steal_pointer(&time);
}

/* A receipt has the person's name, and the zone of the time in the file names. */
static void complete(const PieceReading *reading, const Level *level, GPtrArray *pieces)
{
    static const Field stand_ins[] = {FIELD_LOGIN, FIELD_EMAIL, FIELD_NAME, FIELD_TEAM};
    g_autoptr(GHashTable) receipts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = pieces->pdata[i];
        for (size_t j = 0; j < G_N_ELEMENTS(stand_ins) && piece->fields[FIELD_ID] == NULL; j++) {
            set_field(piece, FIELD_ID, piece->fields[stand_ins[j]]);
        }
        if (piece->fields[FIELD_ID] == NULL) {
            set_field(piece, FIELD_ID, piece->top->name);
        }
        if (piece->receipt != NULL) {
            g_hash_table_insert(receipts, attempt_key(piece), piece->receipt);
        }
    }
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = pieces->pdata[i];
        char **fields = piece->fields;
        g_autofree char *key = attempt_key(piece);
        const Receipt *receipt = g_hash_table_lookup(receipts, key);
        if (fields[FIELD_NAME] == NULL) {
            bool is_named = receipt != NULL && receipt->name != NULL;
            set_field(piece, FIELD_NAME, is_named ? receipt->name : fields[FIELD_ID]);
        }
        if (fields[FIELD_EMAIL] == NULL && strchr(fields[FIELD_ID], '@') != NULL) {
            set_field(piece, FIELD_EMAIL, fields[FIELD_ID]);
        }
        if (fields[FIELD_SECTION] == NULL) {
            set_field(piece, FIELD_SECTION, level->section);
        }
        if (fields[FIELD_TIME] != NULL) {
            piece->time = time_of(fields[FIELD_TIME], receipt, reading->zone);
        }
    }
}

static bool read_level(const PieceReading *reading, const Level *level, GPtrArray *pieces,
                       GError **error)
{
    const Layout *layout = reading->download->layout;
    const Top *metadata = NULL;
    for (guint i = 0; i < level->tops->len; i++) {
        const Top *top = level->tops->pdata[i];
        Piece *piece = piece_of(reading->download, top);
        if (piece != NULL) {
            g_ptr_array_add(pieces, piece);
        } else if (g_strcmp0(top->name, layout->metadata) == 0 && !top_could_be_work(top)) {
            metadata = top;
        } else if (g_strcmp0(top->name, layout->own_file) != 0) {
            g_ptr_array_add(reading->download->warnings,
                            g_strdup_printf(DOWNLOAD_STRAY, top->name));
        }
    }
    if ((metadata != NULL && !apply_metadata(reading, metadata, pieces, error)) ||
        !read_receipts(reading, pieces, error) ||
        (layout->title_end != '\0' && pieces->len > 0 &&
         !take_off_title(layout, level, pieces, error))) {
        return false;
    }
    complete(reading, level, pieces);
    return true;
}

/* Where one id goes with two values of `field`, it is two people's, and each gets a longer one. */
static void tell_apart(const PieceReading *reading, GPtrArray *pieces, Field field,
                       const char *between)
{
    g_autoptr(GHashTable) first = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = pieces->pdata[i];
        const char *id = piece->fields[FIELD_ID];
        const Piece *earlier = g_hash_table_lookup(first, id);
        if (earlier == NULL) {
            g_hash_table_insert(first, g_strdup(id), piece);
        } else if (g_strcmp0(earlier->fields[field], piece->fields[field]) != 0 &&
                   g_hash_table_add(shared, g_strdup(id)) && field == FIELD_SECTION) {
            g_ptr_array_add(
                reading->download->warnings,
                g_strdup_printf("%s is in two sections, and is taken for two people", id));
        }
    }
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = pieces->pdata[i];
        if (g_hash_table_contains(shared, piece->fields[FIELD_ID]) &&
            piece->fields[field] != NULL) {
            g_autofree char *longer =
                g_strconcat(piece->fields[field], between, piece->fields[FIELD_ID], NULL);
            set_field(piece, FIELD_ID, longer);
        }
    }
}

GPtrArray *pieces_read(const Download *download, GTimeZone *zone, const char *scratch,
                       GError **error)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(piece_free);
    g_autoptr(GHashTable) holders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    PieceReading reading = {download, zone, scratch, holders};
    for (guint i = 0; i < download->levels->len; i++) {
        GPtrArray *pieces = g_ptr_array_new_with_free_func(piece_free);
        bool is_read = read_level(&reading, download->levels->pdata[i], pieces, error);
        g_ptr_array_extend_and_steal(all, pieces);
        if (!is_read) {
            return NULL;
        }
    }
    if (download->layout->ids == IDS_FOLDERS) {
        tell_apart(&reading, all, FIELD_SECTION, "/");
    } else if (download->layout->ids == IDS_JOINED) {
        tell_apart(&reading, all, FIELD_NAME, "");
    }
    return g_steal_pointer(&all);
}
