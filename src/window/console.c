/* The pane under the canvas: errors and warnings, and what the brain prints. */
#include "window/view.h"

enum { OUTPUT_CHARACTERS = 200000, LINE_CHARACTERS = 2000 };

typedef struct {
    View *view;
    GtkTextView *problems, *output;
    char *errors, *text; /* as last shown */
    bool opened_itself;  /* for an error, so it closes when that is fixed */
    bool has_printed;
} Console;

/* Gives how many messages it has added. */
static int add(GString *messages, const char *text)
{
    if (text == NULL || *text == '\0') {
        return 0;
    }
    g_string_append_printf(messages, "%s\n", text);
    return 1;
}

/* Gives their count. The compiler's are the only errors that the banner has no room for. */
static int gather(const Session *session, GString *errors, GString *warnings, bool *from_compiler)
{
    int count = add(errors, session->world_problem);
    for (int i = 0; i < session->side_count && moment_needs_brain(session_moment(session)); i++) {
        const Side *side = &session->sides[i];
        count += add(errors, side->script->problem);
        count += add(errors, side->shown->fault);
        *from_compiler = *from_compiler || side->script->problem != NULL;
        if (side->script->problem == NULL && side->script->brain != NULL) {
            count += add(warnings, side->script->brain->module.warnings);
        }
        if (side->run->refusals != NULL) {
            g_autofree char *text = g_strdup_printf("%s tried to %s, which is not allowed.",
                                                    side->script->name, side->run->refusals);
            count += add(warnings, text);
        }
    }
    for (guint i = 0; i < session->start->world->warnings->len; i++) {
        count += add(warnings, session->start->world->warnings->pdata[i]);
    }
    return count;
}

static void emphasise_errors(GtkTextBuffer *buffer)
{
    GtkTextIter from;
    GtkTextIter to;
    gtk_text_buffer_get_start_iter(buffer, &to);
    while (gtk_text_iter_forward_search(&to, "error:", 0, &from, &to, NULL)) {
        gtk_text_iter_set_line_offset(&from, 0);
        gtk_text_iter_forward_to_line_end(&to);
        gtk_text_buffer_apply_tag_by_name(buffer, "strong", &from, &to);
    }
}

static void show_problems(Console *console)
{
    View *view = console->view;
    g_autoptr(GString) errors = g_string_new(NULL);
    g_autoptr(GString) warnings = g_string_new(NULL);
    bool from_compiler = false;
    int count = gather(view->session, errors, warnings, &from_compiler);
    if (from_compiler && g_strcmp0(errors->str, console->errors) != 0 &&
        !view->stage->options.presenting) {
        console->opened_itself = console->opened_itself || view->console_page == CONSOLE_CLOSED;
        view->console_page = CONSOLE_PROBLEMS;
        view_changed(view);
    } else if (!from_compiler && console->opened_itself) {
        console->opened_itself = false;
        view->console_page =
            view->console_page == CONSOLE_PROBLEMS ? CONSOLE_CLOSED : view->console_page;
        view_changed(view);
    }
    g_free(console->errors);
    console->errors = g_strdup(errors->str);

    g_string_append(errors, warnings->str);
    g_autofree char *text = g_utf8_make_valid(errors->len > 0 ? errors->str : "No problems.", -1);
    if (g_strcmp0(text, console->text) != 0) {
        gtk_text_buffer_set_text(gtk_text_view_get_buffer(console->problems), text, -1);
        emphasise_errors(gtk_text_view_get_buffer(console->problems));
        g_free(console->text);
        console->text = g_steal_pointer(&text);
    }
    label_printf(ui("problem count"), count > 0 ? "Problems (%d)" : "Problems", count);
    style_set(ui("problem count"), "failing", *console->errors != '\0');
}

/* Text views crawl on very long lines. */
static void break_long_lines(GString *text)
{
    size_t column = 0;
    for (size_t at = 0; at < text->len; at++) {
        column = text->str[at] == '\n' ? 0 : column + 1;
        if (column > LINE_CHARACTERS && (text->str[at] & 0xc0) != 0x80) {
            g_string_insert_c(text, (gssize)at, '\n');
            column = 0;
        }
    }
}

static void show_printed(Console *console)
{
    View *view = console->view;
    if (!console->has_printed && view->console_page == CONSOLE_CLOSED &&
        !view->stage->options.presenting) {
        view->console_page = CONSOLE_OUTPUT;
        view_changed(view);
    }
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(console->output);
    if (!console->has_printed) {
        gtk_text_buffer_set_text(buffer, "", 0);
    }
    console->has_printed = true;
    if (view->console_page != CONSOLE_OUTPUT) {
        return;
    }
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(buffer, &end);
    break_long_lines(view->printed);
    gtk_text_buffer_insert(buffer, &end, view->printed->str, (int)view->printed->len);
    g_string_truncate(view->printed, 0);
    int excess = gtk_text_buffer_get_char_count(buffer) - OUTPUT_CHARACTERS;
    if (excess > 0) {
        gtk_text_buffer_get_start_iter(buffer, &start);
        gtk_text_buffer_get_iter_at_offset(buffer, &end, excess);
        gtk_text_iter_forward_line(&end);
        gtk_text_buffer_delete(buffer, &start, &end);
    }
    gtk_text_view_scroll_to_mark(console->output, gtk_text_buffer_get_mark(buffer, "end"), 0, TRUE,
                                 0, 1);
}

static void update(void *data, Mask news)
{
    Console *console = data;
    const View *view = console->view;
    if ((news & BIT(NEWS_OPENED)) != 0) {
        console->has_printed = false;
        gtk_text_buffer_set_text(gtk_text_view_get_buffer(console->output),
                                 "What deliberate() prints with printf appears here.", -1);
    }
    show_problems(console);
    if (view->printed->len > 0) {
        show_printed(console);
    }
    ui_show("console pages", view->console_page != CONSOLE_CLOSED);
    gtk_stack_set_visible_child_name(GTK_STACK(ui("console pages")),
                                     view->console_page == CONSOLE_OUTPUT ? "printed" : "messages");
}

static GtkTextView *add_page(const char *name)
{
    GtkWidget *text =
        named(g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE,
                           "monospace", TRUE, "left-margin", 10, "right-margin", 10, "top-margin",
                           6, "bottom-margin", 6, "wrap-mode", GTK_WRAP_WORD_CHAR, NULL),
              name);
    stack_add(ui("console pages"), text);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(text));
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(buffer, &end);
    gtk_text_buffer_create_mark(buffer, "end", &end, FALSE);
    gtk_text_buffer_create_tag(buffer, "strong", "weight", PANGO_WEIGHT_BOLD, NULL);
    return GTK_TEXT_VIEW(text);
}

static void console_free(gpointer data)
{
    Console *console = data;
    g_free(console->errors);
    g_free(console->text);
    g_free(console);
}

void console_set_up(View *view)
{
    Console *console = g_new(Console, 1);
    *console = (Console){view, .problems = add_page("messages"), .output = add_page("printed")};
    view_listen(view, MASK_ALL, update, console, console_free);
}
