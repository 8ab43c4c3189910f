#include "cli/analysis/chart.h"

#include "cli/analysis/legible.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROW_NAME_WIDTH = 52 };
#define ROW_GAP 0.7

chart chart_new(chart_style style, const char *place_label, const char *value_label) {
    chart self = {.value_label = value_label, .style = style, .places = AXIS_LINEAR};
    snprintf(self.place_label.text, sizeof self.place_label.text, "%s", place_label);
    self.series = json_object();
    self.guides = json_object();
    self.notes = json_array();
    self.row_names = json_array();
    self.bar_texts = json_array();
    return self;
}

void chart_release(chart *self) {
    json_decref(self->series);
    json_decref(self->guides);
    json_decref(self->colours);
    json_decref(self->notes);
    json_decref(self->row_names);
    json_decref(self->bar_texts);
}

static interval drawable(const chart *self, interval v) {
    return (interval){v.value, axis_holds(self->values, v.low) ? v.low : v.value,
                      axis_holds(self->values, v.high) ? v.high : v.value};
}

static void add_point(const chart *self, json_t *lines, const char *name, double place,
                      interval value) {
    if (!axis_holds(self->places, place) || !axis_holds(self->values, value.value))
        return;
    value = drawable(self, value);
    json_array_append_new(array_at(lines, name),
                          json_pack("[ffff]", place, value.value, value.low, value.high));
}

void chart_point(chart *self, const char *name, double place, interval value) {
    add_point(self, self->series, name, place, value);
}

void chart_guide(chart *self, const char *name, double place, double value) {
    add_point(self, self->guides, name, place, (interval){value, value, value});
}

double chart_row(chart *self, const char *name, size_t count) {
    char *text = wrapped(name, ROW_NAME_WIDTH);
    double lines = 1;
    for (const char *at = text; *at; at++)
        lines += *at == '\n';
    double height = fmax(lines, (double)count) + ROW_GAP;
    double middle = self->depth + height / 2;
    self->depth += height;
    json_array_append_new(self->row_names, json_pack("[sf]", text, middle - (lines - 1) / 2));
    free(text);
    return middle - ((double)count - 1) / 2;
}

double chart_baseline(const chart *self) {
    return self->values == AXIS_RATIO;
}

void chart_bar(chart *self, const char *name, double place, interval value, const char *text) {
    chart_point(self, name, place, value);
    double end = chart_baseline(self);
    if (axis_holds(self->values, value.value))
        end = fmax(end, drawable(self, value).high);
    json_array_append_new(self->bar_texts, json_pack("[off]", json_text(text), place, end));
}
