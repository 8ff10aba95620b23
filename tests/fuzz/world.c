#include "tests/fuzz/fuzz.h"
#include "tests/world/expect.h"
#include "world/repair.h"
#include "world/write.h"

#include <libxml/parser.h>
#include <string.h>

static void ignore(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const xmlError *problem)
{
}

static void expect_repair_reads_the_same(const char *text, const World *world)
{
    g_autofree char *xml = xml_repair("f", text, NULL);
    xmlSetStructuredErrorFunc(NULL, (xmlStructuredErrorFunc)ignore);
    xmlDoc *document = xmlReadMemory(xml, (int)strlen(xml), NULL, "UTF-8", 0);
    g_assert_nonnull(document);
    xmlFreeDoc(document);
    g_autoptr(World) again = support_world(xml);
    expect_same_state(world, world_start(world), again, world_start(again));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    /* Millions of agents are allowed, and would only slow the search. */
    if (g_regex_match_simple("count[^<>]{0,8}(\\d{3}|\\de|[&\\x80-\\xff])", text,
                             G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        return 0;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(World) world = world_parse("f", text, NULL, &error);
    if (world == NULL) {
        g_assert_true(g_str_has_prefix(error->message, "f:") && error->message[2] > '0' &&
                      error->message[2] <= '9' && g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    g_assert_no_error(error);
    expect_repair_reads_the_same(text, world);

    g_autofree char *log = log_of(world, world->frames);
    g_autoptr(World) played = support_world(log);
    g_assert_cmpuint(played->frames->len, ==, world->frames->len);
    g_assert_cmpuint(played->warnings->len, ==, 0);
    return 0;
}
