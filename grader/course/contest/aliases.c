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
        const char *alias = intern_take(g_strstrip(names_shown(typed)));
        g_autofree char *id = csv_plain(sheet_cell(sheet, row, key->columns[KEY_ID]));
        if (row > 0 && *alias != '\0' &&
            (!map_add(key->taken, alias) || !map_put(key->by_id, id, alias))) {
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
            entry->alias = g_hash_table_lookup(key->by_id, entry->id);
            g_hash_table_remove(key->by_id, entry->id);
        }
    }
    g_autoptr(GHashTable) loose = map_new();
    g_autoptr(GList) ids = g_hash_table_get_keys(key->by_id);
    for (const GList *id = ids; id != NULL; id = id->next) {
        map_put(loose, id_key(id->data), g_hash_table_lookup(key->by_id, id->data));
    }
    for (guint i = 0; i < entries->len; i++) {
        ContestEntry *entry = entries->pdata[i];
        if (!entry->is_staff && entry->alias == NULL) {
            entry->alias = g_hash_table_lookup(loose, id_key(entry->id));
            g_hash_table_remove(loose, id_key(entry->id));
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

static const char *invent(const AliasKey *key, Random *random)
{
    const char *alias = NULL;
    for (int tries = 0; alias == NULL || !map_add(key->taken, alias); tries++) {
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
    g_autoptr(GString) csv = g_string_new("alias,id,name\n");
    g_autoptr(GHashTable) by_id = map_new();
    g_autoptr(GHashTable) taken = map_new();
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
            add_row(&key, entry);
        }
    }
    return csv->len == size_before || output_write_private(path, csv->str, csv->len, error);
}
