/* flockwork-probe-maker public WORLDS OUTPUT   the stored probes, from the course worlds' folder
 * flockwork-probe-maker hidden                 those of $FLOCKWORK_SEED, on standard output */
#include "grader/mistakes/maker/maker.h"

#include "base/error.h"
#include "base/output.h"

#define PUBLIC_SEED 440

static GVariant *pack_probes(const GPtrArray *probes)
{
    g_auto(GVariantBuilder) list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" PROBE_TYPE));
    for (size_t i = 0; i < probes->len; i++) {
        g_variant_builder_add_value(&list, probe_pack(probes->pdata[i]));
    }
    return g_variant_builder_end(&list);
}

static GVariant *pack_mistakes(Tag tag)
{
    g_auto(GVariantBuilder) list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" MISTAKE_TYPE));
    for (const MistakeRow *row = mistake_rows; row->id != NULL; row++) {
        if (row->tag == tag) {
            g_variant_builder_add(&list, MISTAKE_TYPE, row->id, row->title, row->words);
        }
    }
    return g_variant_builder_end(&list);
}

static GBytes *run_variant(const VariantRow *row, const GPtrArray *probes)
{
    GByteArray *answers = g_byte_array_new();
    for (size_t i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        if (probe->compared) {
            WeightedForce answer = row->force(&probe->self.flocking, probe->percepts, probe->count);
            g_byte_array_append(answers, (const guint8 *)&answer, sizeof answer);
        }
    }
    return g_byte_array_free_to_bytes(answers);
}

/* One mistake can mask another, so only the first and simplest of equal variants is kept. */
static GVariant *pack_variants(Tag tag, const GPtrArray *probes)
{
    g_auto(GVariantBuilder) list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" VARIANT_TYPE));
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (const VariantRow *row = variant_rows; row->force != NULL; row++) {
        GBytes *answers = row->tag == tag ? run_variant(row, probes) : NULL;
        if (answers != NULL && g_hash_table_add(seen, answers) && row->mistake_count > 0) {
            g_variant_builder_add(&list, "(y@ay@a(dd))", row->reading,
                                  g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, row->mistakes,
                                                            row->mistake_count, 1),
                                  g_variant_new_from_bytes(G_VARIANT_TYPE("a(dd)"), answers, TRUE));
        }
    }
    return g_variant_builder_end(&list);
}

static GBytes *make_public(const char *worlds, GError **error)
{
    g_auto(GVariantBuilder) sheets = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(PUBLIC_TYPE));
    for (Tag tag = 0; tag < (Tag)CODE_TAG_COUNT; tag++) {
        g_autoptr(GPtrArray) probes = probe_list_new();
        GVariant *runs = replay_course(tag, worlds, probes, error);
        if (runs == NULL) {
            return NULL;
        }
        invent_probes(tag, SOURCE_PUBLIC, PUBLIC_SEED, probes);
        g_variant_builder_add(&sheets, "(****)", pack_probes(probes), pack_mistakes(tag),
                              pack_variants(tag, probes), runs);
    }
    return probe_file_pack(g_variant_builder_end(&sheets), NULL);
}

static GBytes *make_hidden(const char *seed_text, GError **error)
{
    guint64 seed = 0;
    if (!g_ascii_string_to_unsigned(seed_text, 10, 0, G_MAXUINT64, &seed, error)) {
        return NULL;
    }
    g_auto(GVariantBuilder) lists = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa" PROBE_TYPE));
    for (Tag tag = 0; tag < (Tag)CODE_TAG_COUNT; tag++) {
        g_autoptr(GPtrArray) probes = probe_list_new();
        invent_probes(tag, SOURCE_HIDDEN, seed, probes);
        g_variant_builder_add_value(&lists, pack_probes(probes));
    }
    return probe_file_pack(NULL, g_variant_new("(t*)", seed, g_variant_builder_end(&lists)));
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = NULL;
    const char *output = "-";
    if (argc == 4 && g_str_equal(argv[1], "public")) {
        file = make_public(argv[2], &error);
        output = argv[3];
    } else if (argc == 2 && g_str_equal(argv[1], "hidden") && g_getenv(SEED_VARIABLE) != NULL) {
        file = make_hidden(g_getenv(SEED_VARIABLE), &error);
    } else {
        fail(&error, "this program is run by the build and by `flockwork grade`");
    }
    if (file == NULL ||
        !output_write_file(output, g_bytes_get_data(file, NULL), g_bytes_get_size(file), &error)) {
        g_printerr("flockwork-probe-maker: %s\n", error->message);
        return 1;
    }
    return 0;
}
