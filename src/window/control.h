/* One row of the Edit pane: the slider, switch or field that suits an attribute. */
#pragma once

#include "world/attribute.h"

#include <gtk/gtk.h>

typedef struct Control Control;

/* `value` is as a file gives it. `continues` is true for the second and later values of a drag. */
typedef void (*ControlChanged)(void *data, const Attribute *attribute, const char *value,
                               bool continues);

/* It is freed with its widget. */
Control *control_new(const Attribute *attribute, ControlChanged changed, void *data);
GtkWidget *control_widget(const Control *control);
const Attribute *control_attribute(const Control *control);

/* Shows the record's value, unless the user is in the middle of changing it. */
void control_show(Control *control, const void *record, Range slider);
