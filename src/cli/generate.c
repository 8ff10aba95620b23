#include "generate/generate.h"
#include "cli/command.h"
#include "world/write.h"

static char *seed, *style, *size, *flockers, *rocks, *lights, *predators, *output;

static const GOptionEntry options[] = {
    {"seed", 0, 0, G_OPTION_ARG_STRING, &seed, "Which world (default: a new one each time)", "N"},
    {"style", 0, 0, G_OPTION_ARG_STRING, &style, "field (the default), forest, maze or hunt",
     "STYLE"},
    {"size", 0, 0, G_OPTION_ARG_STRING, &size, "In pixels (default 800x600)", "WxH"},
    {"flockers", 0, 0, G_OPTION_ARG_STRING, &flockers, "How many flockers", "N"},
    {"rocks", 0, 0, G_OPTION_ARG_STRING, &rocks, "How many rocks", "N"},
    {"lights", 0, 0, G_OPTION_ARG_STRING, &lights, "How many lights", "N"},
    {"predators", 0, 0, G_OPTION_ARG_STRING, &predators, "How many predators", "N"},
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write to this file, not standard output",
     "FILE"},
    {0},
};

/* Leaves `number` as it is if the option was not given. */
static bool read_number(const char *option, const char *text, int least, int *number,
                        GError **error)
{
    gint64 value = *number;
    if (text != NULL && !g_ascii_string_to_signed(text, 10, least, G_MAXINT, &value, NULL)) {
        return fail_as(error, ERROR_USAGE, "--%s needs a whole number from %d to %d, not \"%s\"",
                       option, least, G_MAXINT, text);
    }
    *number = (int)value;
    return true;
}

static bool read_size(Recipe *recipe, GError **error)
{
    if (size == NULL) {
        return true;
    }
    g_auto(GStrv) sides = g_strsplit_set(size, "xX", 2);
    return (sides[0] != NULL && read_number("size", sides[0], 0, &recipe->width, NULL) &&
            read_number("size", sides[sides[1] != NULL], 0, &recipe->height, NULL)) ||
           fail_as(error, ERROR_USAGE,
                   "--size needs whole pixels, as in 800x600 or 500, not \"%s\"", size);
}

static bool read_recipe(Recipe *recipe, GError **error)
{
    if (style != NULL && !style_find(style, &recipe->style)) {
        return fail_as(error, ERROR_USAGE,
                       "there is no style \"%s\"; choose field, forest, maze or hunt", style);
    }
    return read_number("seed", seed, G_MININT, &recipe->seed, error) && read_size(recipe, error) &&
           read_number("flockers", flockers, 0, &recipe->flockers, error) &&
           read_number("rocks", rocks, 0, &recipe->rocks, error) &&
           read_number("lights", lights, 0, &recipe->lights, error) &&
           read_number("predators", predators, 0, &recipe->predators, error);
}

/* An XML comment cannot hold two hyphens in a row, so this names the options without them. */
static char *describe(const Recipe *recipe)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Made by flockwork generate: style %s, seed %d, size %dx%d",
                    style_name(recipe->style), recipe->seed, recipe->width, recipe->height);
    const char *names[] = {"flockers", "rocks", "lights", "predators"};
    const int counts[] = {recipe->flockers, recipe->rocks, recipe->lights, recipe->predators};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        if (counts[i] != RECIPE_USUAL) {
            g_string_append_printf(text, ", %s %d", names[i], counts[i]);
        }
    }
    return g_string_free(text, false);
}

static bool run(G_GNUC_UNUSED char **arguments, GError **error)
{
    Recipe recipe = {
        .seed = g_random_int_range(1, 1000000),
        .width = 800,
        .height = 600,
        .flockers = RECIPE_USUAL,
        .rocks = RECIPE_USUAL,
        .lights = RECIPE_USUAL,
        .predators = RECIPE_USUAL,
    };
    g_autoptr(World) world = read_recipe(&recipe, error) ? generate_world(&recipe, error) : NULL;
    if (world == NULL) {
        return false;
    }
    g_autofree char *comment = describe(&recipe);
    return command_write(output, world_to_xml(world, world_start(world), comment), error);
}

const Command command_generate = {
    .name = "generate",
    .arguments = "",
    .summary = "Make a random world",
    .examples = "flockwork generate --seed 7 > field.xml\n"
                "flockwork generate --style maze --size 1000x700 --lights 3 -o maze.xml",
    .options = options,
    .run = run,
};
