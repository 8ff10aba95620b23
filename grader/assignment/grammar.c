#include "grader/assignment/grammar.h"

#include "grader/assignment/judge_names.h"
#include "world/declared.h"

static const char *const steerable[] = {"flocker",           "follower",       "shadower", "runner",
                                        "reactive-predator", "model-predator", NULL};
static const char *const setting_types[] = {"number", "angle", "integer", "switch", NULL};

#define TERMS(...) ((const GrammarTerm[]){__VA_ARGS__, {0}})
#define TERM(label, kind, words) .name = (label), .type = TERM_##kind, .help = (words)
#define POINTS TERM("points", NUMBER, "What it is worth, unless a rubric says otherwise.")
#define STEPS TERM("steps", NUMBER, "How many steps that world is run for.")

// clang-format off
#define GOAL \
    {TERM("measure", NAME, "A column of sim --metrics, a share such as eat, or a function in measures.c.")}, \
    {TERM("from", NUMBER, "The least that meets the goal.")}, \
    {TERM("to", NUMBER, "The most that meets it.")}, \
    {TERM("over", NUMBER, "The measure is the mean of this many steps, at the end of a run.")}

const GrammarElement grammar_elements[] = {
    {"assignment", NULL, true, "An assignment.", TERMS(
        {TERM("name", NAME, "Names it in bundles and results.")},
        {TERM("title", TEXT, "Names it to people.")},
        {TERM("extends", TEXT, "The assignment that it starts from: a shipped name, or a folder.")},
        {TERM("steers", TEXT, "The kind that the student's code steers."), .choices = steerable},
        {TERM("version", NUMBER, "Of this format: 1.")})},
    {"setting", "assignment", true, "An attribute of the steered kind.", TERMS(
        {TERM("name", NAME, "In world files, and for flocker_setting.")},
        {TERM("type", TEXT, "An angle is degrees in files, and radians in code."), .choices = setting_types},
        {TERM("default", TEXT, "Its value where a world does not say.")},
        {TERM("from", NUMBER, "The least that its slider and the probes try.")},
        {TERM("to", NUMBER, "The most that they try.")},
        {TERM("unit", TEXT, "Such as px.")},
        {TERM("help", TEXT, "A sentence about it.")})},
    {"force", "assignment", true, "A force that is drawn and graded.", TERMS(
        {TERM("name", NAME, "Its name in rubrics and grades, and its label in show_force.")},
        {TERM("switch", NAME, "The setting that switches it on. Without one it is always on.")},
        {TERM("field", TEXT, "The field of a Decision that reports it, in place of show_force."), .choices = decision_fields},
        {POINTS},
        {TERM("world", NAME, "A world that shows it.")},
        {STEPS},
        {TERM("mix-readings", SWITCH, "Whether each answer may follow a different reading.")})},
    {"reading", "force", true, "A fair way to understand the force's description.", TERMS(
        {TERM("name", NAME, "In a rubric.")},
        {TERM("words", TEXT, "What it does, to follow \"it\".")},
        {TERM("define", NAME, "The macro that makes the solution read it so. The first has none.")})},
    {"deliberate", "assignment", false, "The turn and the speed.", TERMS(
        {POINTS},
        {TERM("world", NAME, "A world that shows it.")},
        {STEPS},
        {TERM("inertia", NUMBER, "The push straight ahead that the drawn sum starts from; 1.")})},
    {"trial", "assignment", true, "A run of the student's code in a world of the assignment.", TERMS(
        {TERM("name", NAME, "Its name in rubrics and grades.")},
        GOAL,
        {TERM("judge", TEXT, "A share to measure, in place of `measure`."), .choices = share_names},
        {TERM("goal", NUMBER, "The same as `from`.")},
        {POINTS},
        {TERM("world", NAME, "The world to run.")},
        {STEPS})},
    {"world", "assignment", true, "A world that the student hands in.", TERMS(
        {TERM("name", NAME, "Its name in rubrics and grades, and its file's name without .xml.")},
        {TERM("judge", TEXT, "What it must show, if it has no measure. The default is its name."), .choices = world_judge_names},
        GOAL,
        {STEPS},
        {POINTS})},
    {"sample", "assignment", true, "One more world in which students can watch the solution.", TERMS(
        {TERM("name", NAME, "The world.")},
        {STEPS})},
    {"choice", "assignment", true, "A part of a rule that variants change.", TERMS(
        {TERM("name", NAME, "As in the solution's CHOICE(name, usual), and the README's <!-- choice name -->.")})},
    {"option", "choice", true, "What a variant may have there.", TERMS(
        {TERM("name", NAME, "Tells it from the others. Renaming it changes who gets it.")},
        {TERM("code", TEXT, "An expression of C, in which `usual` is the public one.")},
        {TERM("words", TEXT, "The same for the README.")})},
    {0},
};
// clang-format on

static void put_help(GString *xsd, const char *help)
{
    g_autofree char *escaped = g_markup_escape_text(help, -1);
    g_string_append_printf(
        xsd, "<xs:annotation><xs:documentation>%s</xs:documentation></xs:annotation>\n", escaped);
}

static void put_term(GString *xsd, const GrammarTerm *term, bool required)
{
    static const char *const bases[] = {"NMTOKEN", "string", "double", "boolean"};
    g_string_append_printf(xsd, "    <xs:attribute name=\"%s\"%s>\n      ", term->name,
                           required ? " use=\"required\"" : "");
    put_help(xsd, term->help);
    g_string_append_printf(xsd, "      <xs:simpleType><xs:restriction base=\"xs:%s\">",
                           bases[term->type]);
    for (const char *const *choice = term->choices; choice != NULL && *choice != NULL; choice++) {
        g_string_append_printf(xsd, "<xs:enumeration value=\"%s\"/>", *choice);
    }
    g_string_append(xsd, "</xs:restriction></xs:simpleType>\n    </xs:attribute>\n");
}

char *grammar_xsd(void)
{
    GString *xsd = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                "<xs:schema xmlns:xs=\"http://www.w3.org/2001/XMLSchema\">\n"
                                "  <xs:element name=\"assignment\" type=\"assignment\"/>\n");
    for (const GrammarElement *element = grammar_elements; element->name != NULL; element++) {
        g_string_append_printf(xsd, "  <xs:complexType name=\"%s\">\n    ", element->name);
        put_help(xsd, element->help);
        g_string_append(xsd, "    <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">\n");
        for (const GrammarElement *child = grammar_elements; child->name != NULL; child++) {
            if (g_strcmp0(child->parent, element->name) == 0) {
                g_string_append_printf(xsd, "      <xs:element name=\"%s\" type=\"%s\"/>\n",
                                       child->name, child->name);
            }
        }
        g_string_append(xsd, "    </xs:choice>\n");
        for (const GrammarTerm *term = element->terms; term->name != NULL; term++) {
            put_term(xsd, term, element->is_named && term == element->terms);
        }
        g_string_append(xsd, "  </xs:complexType>\n");
    }
    g_string_append(xsd, "</xs:schema>\n");
    return g_string_free(xsd, FALSE);
}
