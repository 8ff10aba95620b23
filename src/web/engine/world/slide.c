/* A slide's place in a lecture, and its words and sliders for those who cannot see the picture. */
#include "session/slide.h"
#include "web/engine/js.h"
#include "web/engine/world/page.h"

/* For the world that is opened next. The title may be empty. */
EXPORT(place) void page_place(const char *title, bool is_story, int index, int count)
{
    g_free(page.item.title);
    page.item.title = *title != '\0' ? g_strdup(title) : NULL;
    page.item.foreign = is_story;
    g_ptr_array_set_size(page.session->playlist, count);
    page.session->playlist->pdata[index] = &page.item;
    page.session->item = (guint)index;
}

/* With NaN it only chooses the slider. */
EXPORT(slider) void page_slider(size_t index, double value)
{
    SlideSettings sliders = sliders_of(page.session);
    page.stage->slider = index;
    if (index < sliders.count && !isnan(value) && page_may_edit()) {
        slider_set(page.session, &sliders.each[index], value, false);
    }
    stage_changed(page.stage);
}

void send_slide(void)
{
    const Session *session = page.session;
    const WorldLook *look = &session->start->world->settings.look;
    Slide slide = slide_lay_out(page.stage, page.stage->width, page.stage->height);
    g_autofree char *title = slide_title(session);
    js_open_object(NULL);
    js_texts("words", (const char *[]){title, look->caption, look->suggestion}, 3);
    js_open_list("sliders");
    for (size_t i = 0; i < slide.sliders.count; i++) {
        SliderReading reading = slider_read(&slide.sliders.each[i], &session->sides[0]);
        Box row = slide.rows[i];
        js_open_object(NULL);
        js_text("label", reading.label);
        js_text("text", reading.text);
        js_number("value", reading.value);
        js_number("min", reading.range.min);
        js_number("max", reading.range.max);
        js_number("left", row.left);
        js_number("top", row.top);
        js_number("width", row.right - row.left);
        js_number("height", row.bottom - row.top);
        js_close();
    }
    js_close();
    js_send("slide");
}
