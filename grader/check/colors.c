/* Probing the code's own constants. No made-up probe would happen on a green of exactly 254. */
#include "base/random.h"
#include "grader/check/check.h"

/* The numbers that the code compares each channel of a colour with. */
static void find_compared(const Code *code, GArray *numbers[3])
{
    static const char names[] = "rgb";
    for (int site = 1; site < (int)code->nodes->len; site++) {
        const Node *node = code_node(code, site);
        for (int side = 0; node_is(node, NODE_BINARY, "== != < > <= >=") && side < 2; side++) {
            const Node *channel = node_inner(side == 0 ? node->child : node->child->next);
            const Node *other = node_inner(side == 0 ? node->child->next : node->child);
            /* A name stands for the first number after its definition. */
            const CToken *number = other->meaning != NULL ? other->meaning->word + 1 : other->word;
            number += c_token_is(number, "=");
            if (channel->kind == NODE_MEMBER && c_token_is(channel->last, "r g b") &&
                number->length > 0 && g_ascii_isdigit(*number->start)) {
                gint64 value = g_ascii_strtoll(number->start, NULL, 0);
                value += c_token_is(node->word, side == 0 ? ">" : "<") -
                         c_token_is(node->word, side == 0 ? "<" : ">");
                guint8 level = (guint8)CLAMP(value, 0, 255);
                g_array_append_val(numbers[strchr(names, *channel->last->start) - names], level);
            }
        }
    }
}

/* A thing gets the same colour alone and in its group, as that goes by its distance. */
static void recolor(Percept *thing, GArray *numbers[3])
{
    Random random = random_stream(0, (guint64)(thing->distance * 1000), 0, 0);
    unsigned char *channels[] = {&thing->color.r, &thing->color.g, &thing->color.b};
    for (size_t i = 0; i < 3; i++) {
        if (numbers[i]->len > 0 && random_below(&random, 4) > 0) {
            *channels[i] = (guint8)numbers[i]->data[random_below(&random, numbers[i]->len)];
        }
    }
}

AnswerSheet *sheet_in_own_colors(const AnswerKey *key, size_t part, const Code *code)
{
    Set inputs = 0;
    for (size_t i = 0; i < key->count; i++) {
        const AnswerSheet *sheet = &key->sheets[i];
        inputs |= sheet->inputs | dependence_any(&sheet->dependence[0]) |
                  dependence_any(&sheet->dependence[1]);
    }
    g_autoptr(GArray) reds = g_array_new(FALSE, FALSE, 1);
    g_autoptr(GArray) greens = g_array_new(FALSE, FALSE, 1);
    g_autoptr(GArray) blues = g_array_new(FALSE, FALSE, 1);
    GArray *numbers[] = {reds, greens, blues};
    find_compared(code, numbers);
    if (set_has(inputs, INPUT_COLOR) || reds->len + greens->len + blues->len == 0) {
        return NULL;
    }
    const GPtrArray *probes = key->sheets[part].probes;
    AnswerSheet *sheet = g_memdup2(&key->sheets[part], sizeof *sheet);
    sheet->inputs |= set_of(INPUT_COLOR);
    sheet->probes = probe_list_new();
    for (guint i = 0; i < probes->len; i++) {
        g_ptr_array_add(sheet->probes, probe_copy(probes->pdata[i]));
    }
    for (guint i = 0; i < probes->len; i++) {
        const Probe *stored = probes->pdata[i];
        Probe *probe = sheet->probes->pdata[i];
        probe->empty = stored->empty != NULL ? sheet->probes->pdata[stored->empty->index] : NULL;
        probe->members =
            stored->members != NULL ? sheet->probes->pdata[stored->members->index] : NULL;
        probe->next = stored->next != NULL ? sheet->probes->pdata[stored->next->index] : NULL;
        for (size_t j = 0; j < probe->count; j++) {
            recolor(&probe->percepts[j], numbers);
        }
    }
    return sheet;
}

void sheet_in_own_colors_free(AnswerSheet *sheet)
{
    if (sheet != NULL) {
        g_ptr_array_unref(sheet->probes);
        g_free(sheet);
    }
}
