#include "grader/course/contest/league.h"

#include "base/error.h"
#include "base/output.h"
#include "base/random.h"
#include "grader/course/term/history.h"
#include "grader/submission/names.h"
#include "sheet/sheet.h"

static const char *const qualities[] = {
    "Amber",  "Arctic", "Bold",   "Brisk",  "Bronze", "Calm",    "Clever", "Copper",
    "Daring", "Dusky",  "Eager",  "Fleet",  "Frosty", "Gallant", "Gentle", "Golden",
    "Hardy",  "Jolly",  "Keen",   "Lively", "Lofty",  "Lunar",   "Mellow", "Mighty",
    "Nimble", "Plucky", "Quiet",  "Rapid",  "Roving", "Silver",  "Solar",  "Speckled",
    "Spry",   "Steady", "Stormy", "Swift",  "Tufted", "Valiant", "Velvet", "Wily",
};
static const char *const birds[] = {
    "Albatross", "Avocet",  "Bittern",  "Bunting", "Condor", "Cormorant", "Curlew",  "Dunlin",
    "Egret",     "Falcon",  "Flamingo", "Fulmar",  "Gannet", "Godwit",    "Grebe",   "Hoopoe",
    "Ibis",      "Jackdaw", "Kestrel",  "Lapwing", "Linnet", "Magpie",    "Osprey",  "Nuthatch",
    "Oriole",    "Pelican", "Petrel",   "Plover",  "Puffin", "Quetzal",   "Redwing", "Siskin",
    "Sandpiper", "Skylark", "Starling", "Tanager", "Toucan", "Wagtail",   "Warbler", "Waxwing",
};

bool aliases_check_place(const char *path, const char *folder, GError **error)
{
    g_autofree char *way = history_path_to(folder, path);
    return g_str_has_prefix(way, "../") ||
           fail_as(error, ERROR_USAGE,
                   "--aliases %s: this file says who is who, so it cannot lie in %s, which is "
                   "for publishing; name a file outside it",
                   path, folder);
}

enum { KEY_ALIAS, KEY_ID, KEY_NAME, KEY_WIDTH };
static const char *const headings[KEY_WIDTH] = {"^alias$", "^id$", "^name$"};

static bool find_header(const Sheet *sheet, size_t *header)
{
    *header = 0;
    return sheet->rows->len > 0 && sheet_find(sheet, 0, headings[KEY_ALIAS]) != NO_COLUMN &&
           sheet_find(sheet, 0, headings[KEY_ID]) != NO_COLUMN;
}

typedef struct {
    GString *csv;
    size_t columns[KEY_WIDTH], width;
    GHashTable *by_id; /* to the alias */
    GHashTable *taken;
} AliasKey;

static void add_row(AliasKey *key, const ContestEntry *entry)
{
    const char *cells[KEY_WIDTH] = {entry->alias, entry->id, entry->name};
    for (size_t column = 0; column < key->width; column++) {
        const char *text = "";
        for (size_t i = 0; i < KEY_WIDTH; i++) {
            text = key->columns[i] == column ? cells[i] : text;
        }
        csv_add_text(key->csv, text);
    }
    g_string_append_c(key->csv, '\n');
}

/* Reads the key, and copies every cell of it, since the instructor may have added columns. */
static bool read_key(AliasKey *key, const char *path, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_read(path, path, find_header,
                                        "a list of aliases has the columns alias and id", error);
    if (sheet == NULL) {
        return false;
    }
    g_string_truncate(key->csv, 0);
    key->width = sheet_width(sheet, 0);
    for (size_t i = 0; i < KEY_WIDTH; i++) {
        key->columns[i] = sheet_find(sheet, 0, headings[i]);
    }
    for (size_t row = 0; row < sheet->rows->len; row++) {
        for (size_t column = 0; column < sheet_width(sheet, row); column++) {
            g_autofree char *text = csv_plain(sheet_cell(sheet, row, column));
            csv_add_text(key->csv, text);
        }
        g_string_append_c(key->csv, '\n');
        g_autofree char *typed = csv_plain(sheet_cell(sheet, row, key->columns[KEY_ALIAS]));
        g_autofree char *alias = g_strstrip(names_shown(typed));
        g_autofree char *id = csv_plain(sheet_cell(sheet, row, key->columns[KEY_ID]));
        if (row > 0 && *alias != '\0' &&
            (!g_hash_table_add(key->taken, g_strdup(alias)) ||
             !g_hash_table_insert(key->by_id, g_strdup(id), g_strdup(alias)))) {
            return fail(error,
                        "%s:%d: an earlier row has this alias or this id; change one of them", path,
                        sheet_line(sheet, row));
        }
    }
    return true;
}

/* Gives entries the aliases that the key has. A spreadsheet may have turned the id 007 into 7, so
 * rows that fit nobody exactly are then matched by id_key. */
static void give_known(AliasKey *key, const GPtrArray *entries)
{
    for (guint i = 0; i < entries->len; i++) {
        ContestEntry *entry = entries->pdata[i];
        if (!entry->is_staff) {
            entry->alias = g_strdup(g_hash_table_lookup(key->by_id, entry->id));
            g_hash_table_remove(key->by_id, entry->id);
        }
    }
    g_autoptr(GHashTable) loose = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GList) ids = g_hash_table_get_keys(key->by_id);
    for (const GList *id = ids; id != NULL; id = id->next) {
        g_hash_table_insert(loose, id_key(id->data), g_hash_table_lookup(key->by_id, id->data));
    }
    for (guint i = 0; i < entries->len; i++) {
        ContestEntry *entry = entries->pdata[i];
        g_autofree char *id = id_key(entry->id);
        if (!entry->is_staff && entry->alias == NULL) {
            entry->alias = g_strdup(g_hash_table_lookup(loose, id));
            g_hash_table_remove(loose, id);
        }
    }
}

/* Random numbers seeded by everybody's code. No student has all of that, so nobody can work out an
 * alias from an id. */
static Random secret_stream(const GPtrArray *entries)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < entries->len; i++) {
        const ContestEntry *entry = entries->pdata[i];
        g_checksum_update(sum, (const guchar *)entry->id, -1);
        g_checksum_update(sum, (const guchar *)entry->digest, -1);
    }
    g_autofree char *digits = g_strndup(g_checksum_get_string(sum), 16);
    return (Random){g_ascii_strtoull(digits, NULL, 16)};
}

static char *invent(const AliasKey *key, Random *random)
{
    for (int tries = 0;; tries++) {
        GString *alias = g_string_new(qualities[random_below(random, G_N_ELEMENTS(qualities))]);
        if (tries >= 20) { /* a very large class */
            g_string_append_printf(alias, " %s",
                                   qualities[random_below(random, G_N_ELEMENTS(qualities))]);
        }
        g_string_append_printf(alias, " %s", birds[random_below(random, G_N_ELEMENTS(birds))]);
        if (!g_hash_table_contains(key->taken, alias->str)) {
            return g_string_free(alias, FALSE);
        }
        g_string_free(alias, TRUE);
    }
}

bool aliases_give(const GPtrArray *entries, const char *path, GError **error)
{
    g_autoptr(GString) csv = g_string_new("alias,id,name\n");
    g_autoptr(GHashTable) by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    AliasKey key = {csv, {KEY_ALIAS, KEY_ID, KEY_NAME}, KEY_WIDTH, by_id, taken};
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !read_key(&key, path, error)) {
        return false;
    }
    give_known(&key, entries);
    size_t size_before = csv->len;
    Random random = secret_stream(entries);
    for (guint i = 0; i < entries->len; i++) {
        ContestEntry *entry = entries->pdata[i];
        if (!entry->is_staff && entry->alias == NULL) {
            entry->alias = invent(&key, &random);
            g_hash_table_add(taken, g_strdup(entry->alias));
            add_row(&key, entry);
        }
    }
    return csv->len == size_before || output_write_private(path, csv->str, csv->len, error);
}
