/* `flockwork spar`, with the compiler in the page. */
#include "base/paths.h"
#include "grader/arena/sparring.h"
#include "text/text.h"
#include "web/engine/checker/checker.h"

enum { LARGEST_SOURCE = 1 << 20 };

static void add_shipped(OwnFiles *files, const char *name, const char *relative)
{
    g_autofree char *path = paths_data(relative);
    g_autoptr(GError) error = NULL;
    char *text = text_read(path, LARGEST_SOURCE, &error);
    if (text == NULL) {
        js_give_up(error->message);
    }
    g_hash_table_insert(files, (char *)name, text);
}

/* Plays against one staff flock, and answers with a Sparring: see shared/protocol.ts. */
EXPORT(spar) void page_spar(int staff)
{
    g_autoptr(GHashTable) staff_files =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    add_shipped(staff_files, "flocker.c", staff_paths[staff]);
    add_shipped(staff_files, "search.h", "grader/arena/staff/search.h");
    g_autofree RunnerMaker *own_maker = maker_new(own_files, INFINITY);
    g_autofree RunnerMaker *staff_maker = maker_new(staff_files, INFINITY);
    Contestant own = {.maker = own_maker};
    Contestant rival = {.maker = staff_maker};

    g_autoptr(GError) error = NULL;
    g_autoptr(Arena) arena = arena_open(site_assignment, NULL, &error);
    g_auto(Sparring) sparring = {.arena = arena, .own = &own, .rival = &rival, .staff = staff};
    while (error == NULL && sparring.played < SPARRING_MATCHES) {
        sparring_play(&sparring, SPARRING_SEED, &error);
    }
    js_take_text("words", error != NULL ? g_strdup(error->message) : sparring_words(&sparring));
    js_open_list("games");
    for (int game = 0; error == NULL && game < sparring.kept.game_count; game++) {
        g_autoptr(GBytes) log = sparring_replay(&sparring, game);
        js_take_text(NULL, g_strndup(g_bytes_get_data(log, NULL), g_bytes_get_size(log)));
    }
    js_send(NULL);
}
