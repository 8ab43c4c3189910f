#include "cli/analysis/plots.h"

#include "cli/analysis/ratio.h"
#include "cli/cases/arguments.h"
#include "cli/complaint.h"
#include "cli/results/groups.h"
#include "runtime/integers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED_ROWS = 60 };

static void add_chart(plot *self, chart made) {
    if (!json_object_size(made.series)) {
        chart_release(&made);
        return;
    }
    self->charts = resize(self->charts, self->count + 1, sizeof made);
    self->charts[self->count++] = made;
}

/* Series ---------------------------------------------------------------------------------------*/

/* The fields that tell a chart's series apart, besides the library. */
typedef struct {
    const char *fields[ARG_COUNT + 8];
    size_t count, settings; /* the first `settings` of them are not a case's arguments */
} legend;

static legend legend_of_settings(const json_t *rows) {
    static const char *const settings[] = {"run", "device", "mode", "memalloc", "cold", "math"};
    legend self = {0};
    for (size_t i = 0; i < COUNT(settings); i++) {
        if (rows_differ(rows, settings[i]))
            self.fields[self.count++] = settings[i];
    }
    self.settings = self.count;
    return self;
}

static void append(row_text *name, const char *separator, const char *text) {
    size_t used = strlen(name->text);
    if (*text)
        snprintf(name->text + used, sizeof name->text - used, "%s%s", used ? separator : "", text);
}

static row_text series_name(const legend *self, const json_t *row) {
    row_text name = {""};
    append(&name, "", text_field(row, "library"));
    for (size_t i = 0; i < self->count; i++) {
        const char *field = self->fields[i];
        bool is_argument = i >= self->settings;
        if (is_argument || json_is_true(json_object_get(row, field)))
            append(&name, ", ", field);
        append(&name, is_argument ? " " : ", ", text_field(row, field));
    }
    return name;
}

/* Rate against size ----------------------------------------------------------------------------*/

/* A numeric argument's value; for a shape, its number of points. */
static double size_of(const json_t *row, const char *field) {
    const char *shape = json_string_value(json_object_get(row, field));
    if (!shape)
        return number_field(row, field);
    double points = 1;
    for (int64_t length; scan_integer(&shape, &length); shape += *shape == 'x')
        points *= (double)length;
    return points;
}

static bool sizes_are_tied(const json_t *rows, const char *first, const char *second) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (size_of(json_array_get(rows, i), first) != size_of(json_array_get(rows, i), second))
            return false;
    }
    return true;
}

/* The first number that the cases sweep, provided that every other swept size equals it. */
static const char *find_axis(const json_t *rows, row_text *label) {
    const char *axis = NULL;
    for (argument which = ARG_M; which < (axis ? ARG_BATCH : ARG_COUNT); which++) {
        const char *field = argument_key(which);
        bool is_number = json_is_number(json_object_get(json_array_get(rows, 0), field));
        if ((!is_number && which != ARG_SHAPE) || !rows_differ(rows, field))
            continue;
        if (axis && !sizes_are_tied(rows, axis, field))
            return NULL;
        axis = axis ? axis : field;
        append(label, " = ", which == ARG_SHAPE ? "points in a transform" : field);
    }
    return axis;
}

/* A line may only join cases that differ in nothing but their place on the axis. */
static bool forms_lines(const json_t *rows, const legend *names, const char *axis) {
    const char *fields[COUNT(names->fields) + 3] = {"library", axis};
    memcpy(fields + 2, names->fields, sizeof names->fields);
    json_t *places = rows_group(rows, fields);
    bool single = json_object_size(places) == json_array_size(rows);
    json_decref(places);
    return single;
}

static interval extent(const json_t *rows, const char *field) {
    interval range = {.low = INFINITY};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        range.low = fmin(range.low, size_of(json_array_get(rows, i), field));
        range.high = fmax(range.high, size_of(json_array_get(rows, i), field));
    }
    return range;
}

/* Linear for a narrow range. Powers of two, while their labels are short enough to fit. */
static int base_for(interval range) {
    if (range.low <= 0 || range.high < 16 * range.low)
        return 0;
    return range.high <= 16384 ? 2 : 10;
}

static chart rate_chart(const json_t *rows) {
    const json_t *first = json_array_get(rows, 0);
    const clave_routine_info *routine = clave_routine_named(text_field(first, "routine"));
    bool by_bytes = number_field(first, "flops") == 0 ||
                    (routine && (routine->level == 1 || routine->level == 2));
    const char *work = by_bytes ? "bytes" : "flops";
    bool in_tera = !by_bytes && extent(rows, "gflops").high >= 1e4;
    legend names = legend_of_settings(rows);
    row_text label = {""};
    const char *axis = find_axis(rows, &label);
    for (argument which = ARG_M; axis && which < ARG_COUNT; which++) {
        if (argument_kind(which) == KIND_CHOICE && which != ARG_MATH &&
            rows_differ(rows, argument_key(which)))
            names.fields[names.count++] = argument_key(which);
    }
    chart made = chart_new(axis && forms_lines(rows, &names, axis) ? CHART_LINES : CHART_POINTS,
                           axis       ? label.text
                           : by_bytes ? "bytes in a call"
                                      : "flops in a call",
                           by_bytes  ? "GB/s"
                           : in_tera ? "TFLOP/s"
                                     : "GFLOP/s");
    snprintf(made.title, sizeof made.title, "%s -p %s", text_field(first, "routine"),
             text_field(first, "precision"));
    made.x_base = base_for(extent(rows, axis ? axis : work));
    size_t i;
    json_t *row;
    json_array_foreach(rows, i, row) {
        double amount = number_field(row, work) * (in_tera ? 1e-12 : 1e-9);
        interval time = middle_half(row);
        chart_point(&made, series_name(&names, row).text, size_of(row, axis ? axis : work),
                    amount / time.value, amount / time.high, amount / time.low);
    }
    return made;
}

static void plot_rates(plot *self, const json_t *rows) {
    json_t *families = rows_group(rows, (const char *[]){"routine", "precision", NULL});
    const char *key;
    json_t *family;
    json_object_foreach(families, key, family) {
        add_chart(self, rate_chart(family));
    }
    json_decref(families);
}

/* Speed-up -------------------------------------------------------------------------------------*/

static json_t *find_ours(const json_t *rows) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (!strcmp(text_field(json_array_get(rows, i), "library"), "clave"))
            return json_array_get(rows, i);
    }
    return NULL;
}

static void plot_speedups(plot *self, const json_t *rows) {
    const char *together[] = {"case", "mode", "memalloc", "cold", "run", "device", NULL};
    json_t *cases = rows_group(rows, together);
    legend names = legend_of_settings(rows);
    chart made = chart_new(CHART_ROWS, "Clave's speed over the peer's", NULL);
    const char *key;
    json_t *rivals;
    json_object_foreach(cases, key, rivals) {
        json_t *ours = find_ours(rivals);
        size_t count = json_array_size(rivals);
        if (!ours || count == 1)
            continue;
        double place = (double)json_array_size(made.row_names);
        json_array_append_new(made.row_names, json_text(row_title(ours).text));
        for (size_t i = 0; i < count; i++) {
            json_t *peer = json_array_get(rivals, i);
            if (peer == ours)
                continue;
            interval ratio = timing_ratio(timing_of_row(peer), timing_of_row(ours), 1);
            if (ratio.low < 0.25 || ratio.high > 4)
                made.x_base = 2;
            double nudge = 0.5 * ((double)i / (double)count - 0.5);
            chart_point(&made, series_name(&names, peer).text, ratio.value, place + nudge,
                        ratio.low, ratio.high);
        }
    }
    chart_guide(&made, "", 1, -0.6);
    chart_guide(&made, "", 1, (double)json_array_size(made.row_names) - 0.4);
    if (json_array_size(made.row_names) > MOST_NAMED_ROWS)
        json_array_clear(made.row_names);
    add_chart(self, made);
    json_decref(cases);
}

/* Roofline and accuracy ------------------------------------------------------------------------*/

/* Of the rows of one device. */
static chart roofline_chart(const json_t *rows) {
    legend names = legend_of_settings(rows);
    chart made = chart_new(CHART_POINTS, "flops for each byte", "GFLOP/s");
    snprintf(made.title, sizeof made.title, "%s", text_field(json_array_get(rows, 0), "device"));
    made.x_base = made.y_base = 10;
    size_t i;
    json_t *row;
    json_array_foreach(rows, i, row) {
        const json_t *machine = json_object_get(row, "machine");
        const char *precision = text_field(row, "precision");
        double peak = number_field(json_object_get(machine, "peak_gflops"), precision);
        double bandwidth = number_field(machine, "peak_gbs");
        double intensity = number_field(row, "flops") / number_field(row, "bytes");
        if (!(peak > 0 && bandwidth > 0 && intensity > 0))
            continue;
        chart_point(&made, series_name(&names, row).text, intensity, number_field(row, "gflops"),
                    NAN, NAN);
        row_text roof = {"roof of -p"};
        append(&roof, " ", precision);
        if (json_object_get(made.guides, roof.text))
            continue;
        const double corners[] = {0.05, peak / bandwidth, 2000};
        for (size_t j = 0; j < COUNT(corners); j++)
            chart_guide(&made, roof.text, corners[j], fmin(peak, corners[j] * bandwidth));
    }
    return made;
}

static void plot_rooflines(plot *self, const json_t *rows) {
    json_t *devices = rows_group(rows, (const char *[]){"device", NULL});
    const char *key;
    json_t *members;
    json_object_foreach(devices, key, members) {
        add_chart(self, roofline_chart(members));
    }
    json_decref(devices);
}

static void plot_accuracy(plot *self, const json_t *rows) {
    legend names = legend_of_settings(rows);
    chart made = chart_new(CHART_POINTS, "bytes in a call", "error over its bound");
    made.x_base = made.y_base = 10;
    size_t i;
    json_t *row;
    json_array_foreach(rows, i, row) {
        double bytes = number_field(row, "bytes");
        chart_point(&made, series_name(&names, row).text, bytes,
                    number_field(row, "error") / number_field(row, "error_bound"), NAN, NAN);
        chart_guide(&made, "bound", bytes / 2, 1);
        chart_guide(&made, "bound", bytes * 2, 1);
    }
    add_chart(self, made);
}

static const struct {
    plot blank;
    void (*make)(plot *self, const json_t *rows);
} kinds[PLOT_KINDS] = {
    {{.heading = "Rate",
      .caption =
          "Median rates of right results. Bands and bars hold the middle half of the samples.",
      .needs = "a right result"},
     plot_rates},
    {{.heading = "Speed-up",
      .caption = "Right of the line, Clave is faster. Bars show the 95% interval.",
      .needs = "right results of Clave and of a peer (clave bench --against)"},
     plot_speedups},
    {{.heading = "Roofline",
      .caption = "The roofs are the device's measured peaks. Data that fits in a cache, or a "
                 "library on another processor, can pass them.",
      .needs = "measured peaks, and a right result that has flops"},
     plot_rooflines},
    {{.heading = "Accuracy",
      .caption = "Above the line, a result is wrong. Exact results are not drawn.",
      .needs = "a checked result whose error is not zero"},
     plot_accuracy},
};

plot plot_make(plot_kind kind, const json_t *rows) {
    json_t *right = rows_with_status(rows, "ok");
    plot self = kinds[kind].blank;
    kinds[kind].make(&self, kind == PLOT_ACCURACY ? rows : right);
    json_decref(right);
    return self;
}

void plot_release(plot *self) {
    for (size_t i = 0; i < self->count; i++)
        chart_release(&self->charts[i]);
    free(self->charts);
}
