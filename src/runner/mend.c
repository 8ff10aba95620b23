/* The page's clang takes C that gcc 11 or clang 14 refuses, and each C library claims some names
 * that ISO C leaves to the student. Only text that has failed to compile is mended, and only on the
 * lines that the compiler names, so code that compiles as it is never changes. */
#include "runner/rewrite.h"

#include <stdlib.h>
#include <string.h>

#define HIDING LIBRARY_FOLDER "/.hide.h"
#define SHOWING LIBRARY_FOLDER "/.show.h"

/* These bound the work on text that is written to be awkward. */
enum { MOST_DEPTH = 8, MOST_LOOKUPS = 400, MOST_HIDDEN = 1 << 16 };

typedef struct {
    Source *files;
    GPtrArray *tokens;    /* a GArray of CToken for each of the student's files */
    GHashTable *faulty;   /* "flocker.c:12", for each line with an error or a note */
    GHashTable *declared; /* from names_declared */
    bool has_clash;       /* an error may be about a name that the C library has too */
    int lookups;
    bool changed;
} Mending;

/* Adds text to one of our own files, unless it is there already. */
static void add_once(Mending *mending, const char *name, const char *text)
{
    const SourceFile *file = source_find(mending->files, name);
    const char *before = file != NULL ? file->text : "";
    if (strlen(before) < MOST_HIDDEN && strstr(before, text) == NULL) {
        g_autofree char *longer = g_strconcat(before, text, NULL);
        source_put(mending->files, name, longer);
        mending->changed = true;
    }
}

/* ---- Words that an older compiler or another C library lacks --------------------------------- */

static const char *const stand_ins[][2] = {
    {"nullptr", "#define nullptr ((void *)0)\n"},
    {"constexpr", "#define constexpr const\n"},
    {"static_assert", "#define static_assert _Static_assert\n"},
    {"alignof", "#define alignof _Alignof\n"},
    {"alignas", "#define alignas _Alignas\n"},
    {"MAXFLOAT", "#define MAXFLOAT __FLT_MAX__\n"},
    {"HUGE", "#define HUGE __FLT_MAX__\n"},
    {"u?int(8|16|32|64|ptr|max)_t|U?INT(8|16|32|64)_M(IN|AX)|SIZE_MAX", "#include <stdint.h>\n"},
    /* A constant with a cast has fractions in it, which gcc works out too. */
    {"error: .*gnu-folding-constant[\\s\\S]{0,500}\\((?:int|long|unsigned|size_t)(?=\\))",
     "#pragma clang diagnostic warning \"-Wgnu-folding-constant\"\n"},
    {"strlcpy", "#define strlcpy(to, from, size) __builtin_snprintf(to, size, \"%s\", from)\n"},
    {"strlcat",
     "#define strlcat(to, from, size) ({ char *to_ = (to); size_t used_ = __builtin_strlen(to_); "
     "used_ + __builtin_snprintf(to_ + used_, (size) - used_, \"%s\", from); })\n"},
};

static void add_stand_ins(Mending *mending, const char *errors)
{
    for (size_t i = 0; i < G_N_ELEMENTS(stand_ins); i++) {
        CToken word = {.start = stand_ins[i][0], .length = strlen(stand_ins[i][0])};
        g_autofree char *pattern = g_strdup_printf("\\b(%s)\\b", stand_ins[i][0]);
        if ((names_use(mending->declared, &word) & (NAME_DEFINED | NAME_MACRO)) == 0 &&
            has_match(errors, pattern)) {
            add_once(mending, PRELUDE, stand_ins[i][1]);
        }
    }
}

/* ---- Names that the C library has too -------------------------------------------------------- */

/* The name stands for another while any of the system's headers is being read. */
static void hide_from_library(Mending *mending, const char *name)
{
    g_autofree char *hiding = g_strdup_printf(
        "#pragma push_macro(\"%s\")\n#undef %s\n#define %s flockwork_library_%s\n"
        /* glibc pastes these together from the name of each function in math.h. */
        "#define __DECL_SIMD_flockwork_library_%s\n#define __DECL_SIMD_flockwork_library_%sf\n"
        "#define __DECL_SIMD_flockwork_library_%sl\n",
        name, name, name, name, name, name, name);
    g_autofree char *showing =
        g_strdup_printf("#undef %s\n#pragma pop_macro(\"%s\")\n", name, name);
    add_once(mending, HIDING, hiding);
    add_once(mending, SHOWING, showing);
}

/* Calls `found` with the first group of each match. */
static void each_match(Mending *mending, const char *pattern, const char *text,
                       void (*found)(Mending *, const char *))
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex, text, 0, &match);
    for (int count = 0; g_match_info_matches(match) && count < MOST_LOOKUPS; count++) {
        g_autofree char *group = g_match_info_fetch(match, 1);
        found(mending, group);
        g_match_info_next(match, NULL);
    }
}

static void wrap_header(Mending *mending, const char *header)
{
    g_autofree char *name = g_strconcat(LIBRARY_FOLDER "/", header, NULL);
    g_autofree char *text = g_strdup_printf("#pragma GCC system_header\n#include <.hide.h>\n"
                                            "#include_next <%s>\n#include <.show.h>\n",
                                            header);
    if (source_find(mending->files, header) == NULL) {
        add_once(mending, name, text);
    }
}

/* The page links its C library in, so a variable there cannot share a name with a function of it.
 */
static void rename_own(Mending *mending, const char *name)
{
    g_autofree char *text = g_strdup_printf("#define %s %s_\n", name, name);
    add_once(mending, PRELUDE, text);
    hide_from_library(mending, name);
}

static bool is_own_name(const Mending *mending, const CToken *at)
{
    /* What flocker.h needs, and keywords that can be misread as names. */
    static const char never[] = "sqrt fabs cos sin copysign bool true false size_t void char short "
                                "int long float double signed unsigned const";
    return c_token_is_name(at) && !c_token_is(at, never) &&
           ((names_use(mending->declared, at) & NAME_DEFINED) != 0 ||
            (c_token_is(at - 1, "double float int") && c_token_is(at + 1, "= , ; )")));
}

/* ---- Constants where C wants a plain number -------------------------------------------------- */

static bool append_constant(Mending *mending, GString *copy, const CToken *name,
                            const CToken *place, int depth);

/* Appends the tokens with each constant replaced by its value. True if there was one. */
static bool append_values(Mending *mending, GString *copy, const CToken *at, const CToken *end,
                          const CToken *place, int depth)
{
    bool has_constant = false;
    for (; at < end; at++) {
        g_string_append(copy, at->start == at[-1].start + at[-1].length ? "" : " ");
        if (append_constant(mending, copy, at, place, depth + 1)) {
            has_constant = true;
        } else {
            g_string_append_len(copy, at->start, (gssize)at->length);
        }
    }
    return has_constant;
}

/* `name` is followed by "=". Appends "((int)(5))" if this declares a constant. */
static bool append_declared(Mending *mending, GString *copy, const CToken *name, int depth)
{
    const CToken *at = name;
    while (!c_token_is(at - 1, "; { }") && *at[-1].start != '#') {
        at--;
    }
    g_autoptr(GString) type = g_string_new(NULL);
    bool is_constant = false;
    for (; c_token_is_name(at) && !c_token_is(at + 1, "= , ["); at++) {
        is_constant |= c_token_is(at, "const constexpr");
        if (!c_token_is(at, "const constexpr static extern")) {
            g_string_append_printf(type, "%.*s ", (int)at->length, at->start);
        }
    }
    const CToken *end = c_token_expression_end(name + 2);
    for (const CToken *part = name + 2; part < end; part++) {
        bool is_call = g_ascii_islower(*part->start) && c_token_is(part + 1, "(");
        is_constant &= !c_token_is(part, "++ -- ->") && (!is_call || c_token_is(part, "sizeof"));
    }
    if (!is_constant || !c_token_is_name(at) || c_token_is(name - 1, "*")) {
        return false;
    }
    bool is_list = c_token_is(name + 2, "{");
    g_string_append_printf(copy, "((%s)%s", type->str, is_list ? "" : "(");
    append_values(mending, copy, name + 2, end, name, depth);
    g_string_append(copy, is_list ? ")" : "))");
    return true;
}

/* Appends the body of a "#define SIZE (2 * N)", if it has a constant in it. */
static bool append_macro(Mending *mending, GString *copy, const CToken *directive,
                         const CToken *name, const CToken *place, int depth)
{
    g_autofree char *text = g_strndup(directive->start + 1, directive->length - 1);
    g_autoptr(GArray) tokens = c_tokens_of(g_strdelimit(text, "\\", ' '), C_TOKENS_CODE);
    const CToken *word = c_tokens_first(tokens);
    g_autoptr(GString) body = g_string_new(NULL);
    bool fits = c_token_is(word, "define") && c_token_equal(word + 1, name) &&
                word[1].start[word[1].length] != '(' &&
                append_values(mending, body, word + 2, word + tokens->len - 1, place, depth);
    g_string_append(copy, fits ? body->str : "");
    return fits;
}

/* Appends the value of `name`, if it is a constant that can be seen from `place`. It looks back
 * from there, passing over blocks that have closed, and then from the end of each other file. */
static bool append_constant(Mending *mending, GString *copy, const CToken *name,
                            const CToken *place, int depth)
{
    bool is_declared =
        c_token_is_name(name - 1) && !c_token_is(name - 1, "case return") && depth == 0;
    bool is_address = c_token_is(name - 1, "&") && c_token_is(name - 2, "= ( , {");
    if (!c_token_is_name(name) || is_declared || is_address || c_token_is(name - 1, ". ->") ||
        c_token_is(name + 1, "= (") || depth > MOST_DEPTH || mending->lookups++ > MOST_LOOKUPS) {
        return false;
    }
    guint files = mending->tokens->len;
    for (guint pass = 0; pass < 2 * files; pass++) {
        const GArray *tokens = mending->tokens->pdata[pass < files ? pass : pass - files];
        const CToken *first = c_tokens_first(tokens);
        const CToken *end = first + tokens->len - 1;
        bool is_here = place >= first && place < end;
        if (is_here != (pass < files)) {
            continue;
        }
        int closed = 0;
        for (const CToken *at = (is_here ? place : end) - 1; at >= first; at--) {
            closed = MAX(closed + (*at->start == '}') - (*at->start == '{'), 0);
            if (*at->start == '#' && append_macro(mending, copy, at, name, place, depth)) {
                return true;
            }
            if (closed == 0 && c_token_equal(at, name) && c_token_is(at + 1, "=") &&
                !c_token_is(at - 1, ". ->")) {
                return append_declared(mending, copy, at, depth);
            }
        }
    }
    return false;
}

/* ---- What C23 added -------------------------------------------------------------------------- */

static bool ends_label(const CToken *colon)
{
    const CToken *first = colon;
    while (!c_token_is(first - 1, "; { } : ?") && colon - first < MOST_TOKENS_AHEAD) {
        first--;
    }
    return c_token_is(first, "case default") ||
           (first + 1 == colon && !c_token_is(first - 1, ": ?") && !c_token_is(first, "enum"));
}

/* If newer syntax starts at `at`, gives the last token to replace, and what to put there. */
static const CToken *newer_syntax(const CToken *at, const char **older)
{
    *older = "";
    if (c_token_is(at, ":") && at[1].length > 0 &&
        (c_token_is(at - 1, "enum") || (c_token_is_name(at - 1) && c_token_is(at - 2, "enum")))) {
        while (c_token_is_name(at + 1)) { /* enum Side : int { */
            at++;
        }
        return at;
    }
    if (c_token_is(at, ":") && !c_token_is(at + 1, ";") && ends_label(at)) {
        *older = ":;"; /* a label before a declaration, or before a closing brace */
        return at;
    }
    if (c_token_is(at, "[") && c_token_is(at + 1, "[") && c_token_closing(at)->length > 0) {
        return c_token_closing(at); /* [[maybe_unused]] */
    }
    if (c_token_is(at, "=") && c_token_is(at + 1, "{") && c_token_is(at + 2, "}")) {
        /* An array whose length varies can have no initialiser, and starts as zeros anyway. */
        *older = c_token_is(at - 1, "]") ? "" : "= {0}";
        return at + 2;
    }
    return NULL;
}

/* ---- The lines that the compiler names ------------------------------------------------------- */

static void note_faulty(Mending *mending, const char *place)
{
    g_hash_table_add(mending->faulty, g_strdup(place));
}

static bool is_faulty(const Mending *mending, const SourceFile *file, int line)
{
    g_autofree char *place = g_strdup_printf("%s:%d", file->name, line);
    return g_hash_table_contains(mending->faulty, place);
}

static char *mend_file(Mending *mending, const SourceFile *file, const GArray *tokens)
{
    GString *copy = g_string_new(NULL);
    const char *text = file->text;
    int shift = 0; /* that a #line asks for */
    for (const CToken *at = c_tokens_first(tokens); at->length > 0; at++) {
        if (strncmp(at->start, "#line ", 6) == 0) {
            shift = (int)CLAMP(strtol(at->start + 6, NULL, 10), 0, 1 << 30) - at->line - 1;
        }
        /* A label's fault is reported at what follows it. */
        if (!is_faulty(mending, file, at->line + shift) &&
            !(c_token_is(at, ":") && is_faulty(mending, file, at[1].line + shift))) {
            continue;
        }
        if (mending->has_clash && is_own_name(mending, at)) {
            g_autofree char *name = g_strndup(at->start, at->length);
            hide_from_library(mending, name);
        }
        copy_up_to(copy, &text, at->start);
        const char *older = NULL;
        const CToken *last = newer_syntax(at, &older);
        if (last != NULL || append_constant(mending, copy, at, at, 0)) {
            last = last != NULL ? last : at;
            g_string_append(copy, older);
            for (int line = at->line; line < last->line; line++) {
                g_string_append_c(copy, '\n');
            }
            text = last->start + last->length;
            at = last;
            mending->changed = true;
        }
    }
    return g_string_free(g_string_append(copy, text), FALSE);
}

bool mend(Source *files, size_t own, const char *errors)
{
    g_autoptr(GPtrArray) tokens = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) faulty = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) declared = names_declared(files, own);
    bool has_clash = has_match(errors, "conflicting|redecl|redefin|follows non-static|wrong kind|"
                                       "expected identifier|numeric constant|from macro");
    Mending mending = {files, tokens, faulty, declared, .has_clash = has_clash};
    each_match(&mending, "^(.+?:\\d+):\\d+: (error|note): ", errors, note_faulty);
    each_match(&mending, "symbol type mismatch: (\\w+)", errors, rename_own);
    add_stand_ins(&mending, errors);
    for (size_t i = 0; i < own; i++) {
        g_ptr_array_add(tokens,
                        c_tokens_of(source_file(files, i)->text, C_TOKENS_WHOLE_DIRECTIVES));
    }
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < own; i++) {
        g_ptr_array_add(texts, mend_file(&mending, source_file(files, i), tokens->pdata[i]));
    }
    bool hides = source_find(files, HIDING) != NULL;
    for (size_t i = 0; i < own; i++) {
        source_put(files, source_file(files, i)->name, texts->pdata[i]);
        each_match(&mending, "^\\s*#\\s*include\\s*[<\"](\\w[\\w/]*\\.h)",
                   hides ? texts->pdata[i] : "", wrap_header);
    }
    if (hides) {
        wrap_header(&mending, "math.h"); /* for flocker.h */
    }
    return mending.changed;
}
