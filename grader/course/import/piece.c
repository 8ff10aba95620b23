#include "grader/course/import/download.h"

#include "base/error.h"
#include "text/text.h"

#include <string.h>

static void piece_free(void *piece)
{
    g_clear_pointer(&((Piece *)piece)->time, g_date_time_unref);
    g_free(piece);
}

/* Adds a piece for the name. False if it is nobody's. */
static bool add_piece(const Download *download, const Top *top, GPtrArray *pieces)
{
    Piece piece = {.top = top};
    bool is_by_folder = download->layout->is_last_resort && download->layout->pattern != NULL;
    if ((is_by_folder && (!top_could_be_work(top) || top->is_asked_for)) ||
        !layout_split(download->regex, top->name, piece.fields)) {
        return false;
    }
    if (is_by_folder && top->is_folder) {
        piece.fields[FIELD_ID] = top->name;
    }
    if (piece.fields[FIELD_FILE] == NULL && !top->is_folder) {
        piece.fields[FIELD_FILE] = names_base(top->name);
    }
    g_ptr_array_add(pieces, g_memdup2(&piece, sizeof piece));
    return true;
}

/* `holders` has the first Piece with each id. Students type their own, and two may type the same.
 */
static void take_submitter(const Download *download, GHashTable *holders, Piece *piece,
                           const Submitter *who)
{
    const char *own = who->email != NULL ? who->email : who->name;
    const char *id = who->sid != NULL ? who->sid : own != NULL ? own : who->submission;
    const Piece *holder = g_hash_table_lookup(holders, id);
    Field known_by = who->email != NULL ? FIELD_EMAIL : FIELD_NAME;
    if (holder != NULL && own != NULL && g_strcmp0(holder->fields[known_by], own) != 0) {
        list_say(download->warnings,
                 "two students gave the id %s: %s keeps it, and the other is listed as %s", id,
                 holder->fields[FIELD_NAME], own);
        id = own;
    } else if (holder == NULL) {
        map_put(holders, id, piece);
    }
    piece->fields[FIELD_ID] = id;
    piece->fields[FIELD_NAME] = who->name != NULL ? who->name : id;
    piece->fields[FIELD_EMAIL] = who->email;
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    piece->time = who->created != NULL ? g_date_time_new_from_iso8601(who->created, utc) : NULL;
}

/* Puts a piece for each of a folder's submitters in place of the folder's own. */
static bool apply_metadata(const Download *download, GHashTable *holders, const Top *file,
                           GPtrArray *pieces, GError **error)
{
    g_autoptr(GPtrArray) submitters = NULL;
    if (!listing_unpack_item(file->listing, file->self, download->scratch, error) ||
        (submitters = metadata_read(file->self->path, file->self->name, error)) == NULL) {
        return false;
    }
    g_autoptr(GHashTable) tops = map_new();
    g_autoptr(GHashTable) sizes = map_new();
    for (guint i = 0; i < submitters->len; i++) {
        map_count(sizes, ((Submitter *)submitters->pdata[i])->submission);
    }
    for (guint i = pieces->len; i-- > 0;) {
        Piece *piece = pieces->pdata[i];
        if (g_hash_table_contains(sizes, piece->top->name)) {
            map_put(tops, piece->top->name, piece->top);
            g_ptr_array_remove_index(pieces, i);
        } else {
            list_say(download->warnings, "%s does not say whose %s is", file->name,
                     piece->top->name);
            piece->fields[FIELD_ID] = piece->top->name;
        }
    }
    for (guint i = 0; i < submitters->len; i++) {
        const Submitter *who = submitters->pdata[i];
        Piece *piece = g_new0(Piece, 1);
        layout_split(download->regex, who->submission, piece->fields);
        piece->top = g_hash_table_lookup(tops, who->submission);
        bool is_team = GPOINTER_TO_UINT(g_hash_table_lookup(sizes, who->submission)) > 1;
        piece->fields[FIELD_TEAM] = is_team ? who->submission : NULL;
        piece->fields[FIELD_FILE] = piece->top == NULL ? who->submission : NULL;
        take_submitter(download, holders, piece, who);
        g_ptr_array_add(pieces, piece);
    }
    return true;
}

/* The first group of the pattern, trimmed; NULL if that is empty. */
static const char *find(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool fits = text != NULL && g_regex_match(regex, text, 0, &match);
    const char *found = fits ? intern_take(g_strstrip(g_match_info_fetch(match, 1))) : "";
    return *found != '\0' ? found : NULL;
}

/* The first three lines are known by their places, as their labels are translated. */
static Receipt read_receipt(const char *path)
{
    g_autofree char *text = text_read(path, SUBMISSION_MAX_FILE_BYTES, NULL);
    return (Receipt){
        .name = find("\\A[^:\\n]+:(.*?)(?:\\([^()\\n]+\\))? *$", text),
        .login = find("\\A[^:\\n]+:.*\\(([^()\\n]+)\\) *$", text),
        .assignment = find("\\A.*\\n[^:\\n]+:(.*)$", text),
        .date = find("\\A.*\\n.*\\n[^:\\n]+:(.*)$", text),
        .typed = find("(?s)^Submission Field:\\s*+(?!There is no student submission text)"
                      "(.*?)(?:^Comments:|\\z)",
                      text),
    };
}

static bool is_receipt(const Piece *piece)
{
    return piece->fields[FIELD_RECEIPT] != NULL && !piece->top->is_folder && !piece->top->is_link;
}

static bool read_receipts(const Download *download, GPtrArray *pieces, GError **error)
{
    guint64 allowance = SUBMISSION_MAX_BYTES;
    Listing *listing = NULL;
    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = pieces->pdata[i];
        if (is_receipt(piece)) {
            piece->top->self->allowance = &allowance;
            listing = piece->top->listing;
        }
    }
    bool unpacked = listing == NULL || listing_unpack(listing, download->scratch, error);
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = pieces->pdata[i];
        if (is_receipt(piece)) {
            piece->top->self->allowance = NULL;
            piece->receipt = unpacked ? read_receipt(piece->top->self->path) : piece->receipt;
        }
    }
    return unpacked;
}

/* The start of its id that is the assignment's title, with the mark after that; or NULL. */
static const char *title_by_receipt(const Piece *piece, char end)
{
    const Receipt *receipt = &piece->receipt;
    const char *id = piece->fields[FIELD_ID];
    if (receipt->login != NULL &&
        g_str_has_suffix(id, intern_printf("%c%s", end, receipt->login))) {
        return intern_take(g_strndup(id, strlen(id) - strlen(receipt->login)));
    }
    const char *head =
        receipt->assignment != NULL ? intern_printf("%s%c", receipt->assignment, end) : NULL;
    return head != NULL && g_str_has_prefix(id, head) ? head : NULL;
}

/* Each id starts with the assignment's title and a mark, and the rest is a login. Both may have
 * that mark in them. A receipt or the folder's name tells where the title ends; otherwise it is all
 * that the ids have in common. */
static bool take_off_title(const Layout *layout, const Level *level, GPtrArray *pieces,
                           GError **error)
{
    char end = layout->title_end;
    const char *title = NULL;
    const char *first = ((const Piece *)pieces->pdata[0])->fields[FIELD_ID];
    size_t common = strlen(first) - 1;
    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = pieces->pdata[i];
        const char *own = title_by_receipt(piece, end);
        if (own != NULL && title != NULL && strcmp(own, title) != 0) {
            return fail(error,
                        "the export has files of two assignments, %s... and %s...; give those of "
                        "one",
                        title, own);
        }
        title = title != NULL ? title : own;
        const char *id = piece->fields[FIELD_ID];
        while (common > 0 && (strncmp(id, first, common) != 0 || first[common - 1] != end ||
                              id[common] == '\0')) {
            common--;
        }
    }
    if (title == NULL && g_str_has_suffix(level->folder, "-submissions")) {
        title =
            intern_take(g_strndup(level->folder, strlen(level->folder) - strlen("submissions")));
    }
    bool is_shared = title != NULL && strlen(title) <= common && g_str_has_prefix(first, title);
    for (guint i = 0; i < pieces->len; i++) {
        const char **fields = ((Piece *)pieces->pdata[i])->fields;
        fields[FIELD_LOGIN] = fields[FIELD_ID] + (is_shared ? strlen(title) : common);
        /* A folder's whole name is its id in every layout that goes by folders. */
        fields[FIELD_ID] = fields[layout->ids == IDS_FOLDERS ? FIELD_ID : FIELD_LOGIN];
    }
    return true;
}

static const char *attempt_key(const Piece *piece)
{
    return intern_take(g_strjoin("/", piece->fields[FIELD_ID], piece->fields[FIELD_TIME], NULL));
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

/* Gives a field that has no text this one, which may be NULL too. */
static void fill(Piece *piece, Field field, const char *text)
{
    piece->fields[field] = piece->fields[field] != NULL ? piece->fields[field] : text;
}

/* A receipt has the person's name, and the zone of the time in the file names. */
static void complete(const Download *download, const Level *level, GPtrArray *pieces)
{
    static const Field stand_ins[] = {FIELD_LOGIN, FIELD_EMAIL, FIELD_NAME, FIELD_TEAM};
    g_autoptr(GHashTable) receipts = map_new();
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = pieces->pdata[i];
        for (size_t j = 0; j < G_N_ELEMENTS(stand_ins); j++) {
            fill(piece, FIELD_ID, piece->fields[stand_ins[j]]);
        }
        fill(piece, FIELD_ID, piece->top != NULL ? piece->top->name : NULL);
        if (is_receipt(piece)) {
            map_put(receipts, attempt_key(piece), &piece->receipt);
        }
    }
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = pieces->pdata[i];
        const char *id = piece->fields[FIELD_ID];
        const Receipt *receipt = g_hash_table_lookup(receipts, attempt_key(piece));
        fill(piece, FIELD_NAME, receipt != NULL && receipt->name != NULL ? receipt->name : id);
        fill(piece, FIELD_EMAIL, strchr(id, '@') != NULL ? id : NULL);
        fill(piece, FIELD_SECTION, level->section);
        if (piece->fields[FIELD_TIME] != NULL) {
            piece->time = time_of(piece->fields[FIELD_TIME], receipt, download->zone);
        }
    }
}

static bool read_level(const Download *download, GHashTable *holders, const Level *level,
                       GPtrArray *pieces, GError **error)
{
    const Layout *layout = download->layout;
    const Top *metadata = NULL;
    for (guint i = 0; i < level->tops->len; i++) {
        const Top *top = level->tops->pdata[i];
        if (g_strcmp0(top->name, layout->metadata) == 0 && !top_could_be_work(top)) {
            metadata = top;
        } else if (!add_piece(download, top, pieces) &&
                   g_strcmp0(top->name, layout->own_file) != 0) {
            list_say(download->warnings, DOWNLOAD_STRAY, top->name);
        }
    }
    if ((metadata != NULL && !apply_metadata(download, holders, metadata, pieces, error)) ||
        !read_receipts(download, pieces, error) ||
        (layout->title_end != '\0' && pieces->len > 0 &&
         !take_off_title(layout, level, pieces, error))) {
        return false;
    }
    complete(download, level, pieces);
    return true;
}

/* Where one id goes with two values of `field`, it is two people's, and each gets a longer one. */
static void tell_apart(const Download *download, GPtrArray *pieces, Field field,
                       const char *between)
{
    g_autoptr(GHashTable) first = map_new();
    g_autoptr(GHashTable) shared = map_new();
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = pieces->pdata[i];
        const char *id = piece->fields[FIELD_ID];
        const Piece *earlier = g_hash_table_lookup(first, id);
        if (earlier == NULL) {
            map_put(first, id, piece);
        } else if (g_strcmp0(earlier->fields[field], piece->fields[field]) != 0 &&
                   map_add(shared, id) && field == FIELD_SECTION) {
            list_say(download->warnings, "%s is in two sections, and is taken for two people", id);
        }
    }
    for (guint i = 0; i < pieces->len; i++) {
        const char **fields = ((Piece *)pieces->pdata[i])->fields;
        if (g_hash_table_contains(shared, fields[FIELD_ID]) && fields[field] != NULL) {
            fields[FIELD_ID] = intern_printf("%s%s%s", fields[field], between, fields[FIELD_ID]);
        }
    }
}

GPtrArray *pieces_read(const Download *download, GError **error)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(piece_free);
    g_autoptr(GHashTable) holders = map_new();
    for (guint i = 0; i < download->levels->len; i++) {
        GPtrArray *pieces = g_ptr_array_new_with_free_func(piece_free);
        const Level *level = &g_array_index(download->levels, Level, i);
        bool is_read = read_level(download, holders, level, pieces, error);
        g_ptr_array_extend_and_steal(all, pieces);
        if (!is_read) {
            return NULL;
        }
    }
    if (download->layout->ids == IDS_FOLDERS) {
        tell_apart(download, all, FIELD_SECTION, "/");
    } else if (download->layout->ids == IDS_JOINED) {
        tell_apart(download, all, FIELD_NAME, "");
    }
    return g_steal_pointer(&all);
}
