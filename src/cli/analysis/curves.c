/* A curve may only join cases that differ in nothing but their place on the axis. The axis is the
 * argument with the most values, and whatever else differs starts another curve. Where that leaves
 * curves of a point or two, the cases are no sweep. */
#include "cli/analysis/curves.h"

#include "cli/analysis/series.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_CURVES = 16 };

double size_of(const json_t *row, const char *field) {
    const char *shape = json_string_value(json_object_get(row, field));
    if (!shape)
        return number_field(row, field);
    double points = 1;
    for (int64_t length; scan_integer(&shape, &length); shape += *shape == 'x')
        points *= (double)length;
    return points;
}

/* As the case's words give it, so that a default which follows the size, as lda's, is "". */
static short_text setting_of(const json_t *row, argument which) {
    short_text out;
    if (argument_kind(which) == KIND_CHOICE) {
        snprintf(out.text, sizeof out.text, "%s", text_field(row, argument_key(which)));
        return out;
    }
    snprintf(out.text, sizeof out.text, " %s ", argument_flags[which].name);
    const char *flag_at = strstr(text_field(row, "case"), out.text);
    const char *value = flag_at ? flag_at + strlen(out.text) : "";
    snprintf(out.text, sizeof out.text, "%.*s", (int)strcspn(value, " "), value);
    return out;
}

static size_t count_settings(const json_t *rows, argument which) {
    json_t *seen = json_object();
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_object_set_nocheck(seen, setting_of(json_array_get(rows, i), which).text, json_null());
    size_t count = json_object_size(seen);
    json_decref(seen);
    return count;
}

static bool is_numeric(const json_t *rows, argument which) {
    for (size_t i = 0; which != ARG_SHAPE && i < json_array_size(rows); i++) {
        if (!json_is_number(json_object_get(json_array_get(rows, i), argument_key(which))))
            return false;
    }
    return true;
}

static argument find_axis(const json_t *rows) {
    argument axis = ARG_COUNT;
    size_t most = 2;
    for (argument which = ARG_M; which < ARG_COUNT; which++) {
        bool may_be = rows_differ(rows, argument_key(which)) && is_numeric(rows, which);
        size_t count = may_be ? count_settings(rows, which) : 0;
        axis = count > most ? which : axis;
        most = count > most ? count : most;
    }
    return axis;
}

static bool are_equal(const json_t *rows, const char *first, const char *second) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (size_of(json_array_get(rows, i), first) != size_of(json_array_get(rows, i), second))
            return false;
    }
    return true;
}

/* Whether the batch shrinks as the size grows, so as to keep the amount of data. */
static bool batch_makes_up(const json_t *rows, const char *axis) {
    double least = INFINITY;
    double most = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        double amount =
            size_of(json_array_get(rows, i), axis) * size_of(json_array_get(rows, i), "batch");
        least = fmin(least, amount);
        most = fmax(most, amount);
    }
    return most < 1.5 * least;
}

static int rank_of(const json_t *row) {
    int rank = 1;
    for (const char *at = text_field(row, "shape"); *at; at++)
        rank += *at == 'x';
    return rank;
}

row_text curve_name(const curves *self, const json_t *row) {
    row_text name = {""};
    for (argument which = ARG_M; which < ARG_COUNT; which++) {
        if (!self->varies[which])
            continue;
        short_text value = setting_of(row, which);
        if (*value.text)
            append(&name, ", ", argument_key(which));
        append(&name, " ", value.text);
    }
    if (self->axis && !strcmp(self->axis, "shape") && rank_of(row) > 1)
        append(&name, ", ", rank_of(row) == 2 ? "2D" : "3D");
    return name;
}

static bool are_long_enough(const curves *self, const json_t *rows) {
    json_t *cases = rows_group(rows, (const char *[]){"case", NULL});
    json_t *places = json_object(); /* for each curve */
    bool are_apart = true;
    const char *key;
    json_t *members;
    json_object_foreach(cases, key, members) {
        const json_t *row = json_array_get(members, 0);
        row_text name = curve_name(self, row);
        append(&name, " ", text_field(row, "math"));
        if (!json_object_get(places, name.text))
            json_object_set_new_nocheck(places, name.text, json_object());
        json_t *taken = json_object_get(places, name.text);
        short_text place = format_real(size_of(row, self->axis));
        are_apart = are_apart && !json_object_get(taken, place.text);
        json_object_set(taken, place.text, json_null());
    }
    size_t count = json_object_size(places);
    bool fit = are_apart && count <= MOST_CURVES && json_object_size(cases) > 2 * count;
    json_decref(places);
    json_decref(cases);
    return fit;
}

curves curves_of(const json_t *rows) {
    argument axis = find_axis(rows);
    if (axis == ARG_COUNT)
        return (curves){0};
    curves self = {.axis = argument_key(axis)};
    append(&self.label, "", axis == ARG_SHAPE ? "points in a transform" : self.axis);
    for (argument which = ARG_M; which < ARG_COUNT; which++) {
        const char *field = argument_key(which);
        if (which == axis || which == ARG_MATH || !rows_differ(rows, field))
            continue;
        if (which < ARG_BATCH && are_equal(rows, self.axis, field))
            append(&self.label, " = ", field);
        else
            self.varies[which] = which != ARG_BATCH || !batch_makes_up(rows, self.axis);
    }
    return are_long_enough(&self, rows) ? self : (curves){0};
}
