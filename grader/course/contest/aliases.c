#include "grader/course/contest/league.h"

#include "base/error.h"
#include "base/output.h"
#include "base/random.h"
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

enum { KEY_ALIAS, KEY_ID, KEY_NAME, KEY_WIDTH };
static const char *const headings[KEY_WIDTH] = {"^alias$", "^id$", "^name$"};

static bool find_header(const Sheet *sheet, size_t *header)
{
    *header = 0;
    return sheet->rows->len > 0 && sheet_find(sheet, 0, headings[KEY_ALIAS]) != NO_COLUMN &&
           sheet_find(sheet, 0, headings[KEY_ID]) != NO_COLUMN;
}

static const char *cell_of(const Sheet *key, size_t row, int column)
{
    return intern_take(csv_plain(sheet_cell(key, row, sheet_find(key, 0, headings[column]))));
}

/* Puts each alias of the key in `taken`, and in `by_id` under its id. */
static bool read_key(const Sheet *key, GHashTable *by_id, GHashTable *taken, GError **error)
{
    for (size_t row = 1; row < key->rows->len; row++) {
        const char *alias = intern_take(g_strstrip(names_shown(cell_of(key, row, KEY_ALIAS))));
        if (*alias != '\0' &&
            (!map_add(taken, alias) || !map_put(by_id, cell_of(key, row, KEY_ID), alias))) {
            return fail(error,
                        "%s:%d: an earlier row has this alias or this id; change one of them",
                        key->name, sheet_line(key, row));
        }
    }
    return true;
}

/* Gives entries the aliases that the key has. A spreadsheet may have turned the id 007 into 7, so
 * rows that fit nobody exactly are then matched by id_key. */
static void give_known(GHashTable *by_id, const GPtrArray *entries)
{
    for (guint i = 0; i < entries->len; i++) {
        ContestEntry *entry = entries->pdata[i];
        if (!entry->is_staff) {
            entry->alias = g_hash_table_lookup(by_id, entry->id);
            g_hash_table_remove(by_id, entry->id);
        }
    }
    g_autoptr(GHashTable) loose = map_new();
    g_autoptr(GList) ids = g_hash_table_get_keys(by_id);
    for (const GList *id = ids; id != NULL; id = id->next) {
        map_put(loose, id_key(id->data), g_hash_table_lookup(by_id, id->data));
    }
    for (guint i = 0; i < entries->len; i++) {
        ContestEntry *entry = entries->pdata[i];
        if (!entry->is_staff && entry->alias == NULL) {
            entry->alias = g_hash_table_lookup(loose, id_key(entry->id));
            g_hash_table_remove(loose, id_key(entry->id));
        }
    }
}

/* The instructor may have moved the columns, or added some. */
static void add_row(Sheet *key, const ContestEntry *entry)
{
    const char *cells[KEY_WIDTH] = {entry->alias, entry->id, entry->name};
    size_t row = key->rows->len;
    for (size_t i = 0; i < KEY_WIDTH; i++) {
        size_t column = sheet_find(key, 0, headings[i]);
        if (column != NO_COLUMN) {
            sheet_set(key, row, column, cells[i]);
        }
    }
}

static Sheet *open_key(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        return sheet_read(path, path, find_header, "a list of aliases has the columns alias and id",
                          error);
    }
    Sheet *key = sheet_new(path, NULL);
    sheet_set(key, 0, KEY_ALIAS, "alias");
    sheet_set(key, 0, KEY_ID, "id");
    sheet_set(key, 0, KEY_NAME, "name");
    return key;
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

static const char *invent(GHashTable *taken, Random *random)
{
    const char *alias = NULL;
    for (int tries = 0; alias == NULL || !map_add(taken, alias); tries++) {
        alias = qualities[random_below(random, G_N_ELEMENTS(qualities))];
        if (tries >= 20) { /* a very large class */
            alias = intern_printf("%s %s", alias,
                                  qualities[random_below(random, G_N_ELEMENTS(qualities))]);
        }
        alias = intern_printf("%s %s", alias, birds[random_below(random, G_N_ELEMENTS(birds))]);
    }
    return alias;
}

bool aliases_give(const GPtrArray *entries, const char *path, GError **error)
{
    g_autoptr(GHashTable) by_id = map_new();
    g_autoptr(GHashTable) taken = map_new();
    g_autoptr(Sheet) key = open_key(path, error);
    if (key == NULL || !read_key(key, by_id, taken, error)) {
        return false;
    }
    give_known(by_id, entries);
    guint rows_before = key->rows->len;
    Random random = secret_stream(entries);
    for (guint i = 0; i < entries->len; i++) {
        ContestEntry *entry = entries->pdata[i];
        if (!entry->is_staff && entry->alias == NULL) {
            entry->alias = invent(taken, &random);
            add_row(key, entry);
        }
    }
    g_autoptr(GString) csv = g_string_new(NULL);
    sheet_write(key, csv);
    return key->rows->len == rows_before || output_write_private(path, csv->str, csv->len, error);
}
