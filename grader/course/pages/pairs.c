#include "grader/course/pages/pairs.h"

#include "grader/course/pages/alike.h"
#include "grader/course/pages/html.h"
#include "grader/course/pages/similar.h"

enum { MOST_PAIR_PAGES = 40 };

static char *describe_pair(const Pair *pair)
{
    return pair->twins > 2
               ? g_strdup_printf("the same but for names and comments, as %s %u other%s",
                                 pair->twins == 3 ? "is" : "are", pair->twins - 2,
                                 pair->twins == 3 ? "" : "s")
           : pair->twins == 2
               ? g_strdup("the same but for names and comments")
               : g_strdup_printf("%u%% of the uncommon code is shared", pair->percent);
}

static void put_pairs(GString *html, const GArray *pairs)
{
    html_put(
        html,
        "<section id=similar class=card><h2>Similar work</h2><p class=hint>%s Right answers to "
        "this "
        "task resemble each other, so this is no proof of anything, and it costs no points.</p>"
        "<table class=pairs>\n",
        pairs->len > 0 ? "For a person to look at; the skeleton and what much of the class wrote "
                         "are left out."
                       : "No pair of programs stands out.");
    for (guint i = 0; i < MIN(pairs->len, MOST_PAIR_PAGES); i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        g_autofree char *words = describe_pair(pair);
        html_put(html,
                 "<tr><td><bdi>%s</bdi><td><bdi>%s</bdi><td>%s<td><a "
                 "href=\"similar/%u.html\">compare</a>\n",
                 pair->first->label, pair->second->label, words, i + 1);
    }
    g_string_append(html, "</table>");
    if (pairs->len > MOST_PAIR_PAGES) {
        html_put(html, "<p class=hint>similar.csv has %u more.</p>", pairs->len - MOST_PAIR_PAGES);
    }
}

static bool write_pair(Folder *folder, const Similarity *similarity, guint index, GError **error)
{
    const Pair *pair = &g_array_index(similarity->pairs, Pair, index);
    g_autoptr(GString) html = g_string_new(NULL);
    g_autofree char *words = describe_pair(pair);
    if (!html_put_head(html, "similar code", error)) {
        return false;
    }
    html_put(
        html,
        "<header><h1>Similar code: %s</h1><p>What both have is marked, unless the skeleton has it "
        "too.</p>"
        "<nav><a href=\"../index.html#similar\">Back to the class</a></nav></header>"
        "<main class=halves>\n",
        words);
    for (int side = 0; side < 2; side++) {
        g_autofree char *code = similar_markup(similarity, pair, side);
        html_put(html, "<section class=card><h2>%s</h2>",
                 (side == 0 ? pair->first : pair->second)->label);
        g_string_append_printf(html, "<pre>%s</pre></section>\n", code);
    }
    g_string_append(html, "</main>\n");
    g_autofree char *relative = g_strdup_printf("similar/%u.html", index + 1);
    return folder_put_text(folder, relative, html->str, error);
}

static void put_worlds(GString *html, const GArray *alike)
{
    g_string_append(html, "<ul id=alike>");
    for (guint i = 0; i < alike->len; i++) {
        const AlikeWorld *pair = &g_array_index(alike, AlikeWorld, i);
        if (i == 0 || pair[-1].first != pair->first || pair[-1].part != pair->part) {
            html_put(html, "\n<li><span class=tag>%s.xml</span> is alike for ",
                     mark_name(pair->part));
            html_put_name(html, pair->first, "");
        }
        g_string_append(html, " · ");
        html_put_name(html, pair->other, "");
        html_put(html, " <span class=hint>(%u%%)</span>", pair->percent);
    }
    g_string_append(html, "</ul>");
}

bool pairs_write(Folder *folder, const Roster *roster, GString *html, GError **error)
{
    g_autoptr(Similarity) similarity = similar_find(roster);
    g_autoptr(GArray) alike = alike_find(roster);
    for (guint i = 0; i < MIN(similarity->pairs->len, MOST_PAIR_PAGES); i++) {
        if (!write_pair(folder, similarity, i, error)) {
            return false;
        }
    }
    put_pairs(html, similarity->pairs);
    put_worlds(html, alike);
    g_string_append(html, "</section>\n");
    g_autofree char *code_table = similar_table(similarity);
    g_autofree char *table = alike_table(code_table, alike);
    return folder_put_text(folder, "similar.csv", table, error);
}
