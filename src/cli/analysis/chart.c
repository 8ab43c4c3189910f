#include "cli/analysis/chart.h"

#include "cli/complaint.h"
#include "cli/json.h"
#include "runtime/integers.h"

#include <errno.h>
#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_NAMED_SERIES = 16, LONGEST_TEXT = 72 };

/* Okabe and Ito's colours, which stay apart for colour-blind readers. */
static const char *const colours[] = {"0072b2", "d55e00", "009e73", "cc79a7",
                                      "e69f00", "56b4e9", "000000"};
static const int markers[] = {7, 5, 9, 13, 11, 6, 4, 8};

chart chart_new(chart_style style, const char *x_label, const char *y_label) {
    chart self = {.y_label = y_label, .style = style};
    snprintf(self.x_label, sizeof self.x_label, "%s", x_label);
    self.series = json_object();
    self.guides = json_object();
    self.row_names = json_array();
    return self;
}

void chart_release(chart *self) {
    json_decref(self->series);
    json_decref(self->guides);
    json_decref(self->row_names);
}

static void add_point(const chart *self, json_t *lines, const char *name, const double p[4]) {
    if (!isfinite(p[0]) || !isfinite(p[1]) || (self->x_base && p[0] <= 0) ||
        (self->y_base && p[1] <= 0))
        return;
    double middle = p[self->style != CHART_ROWS];
    bool bounded = isfinite(p[2]) && isfinite(p[3]);
    json_array_append_new(
        array_at(lines, name),
        json_pack("[ffff]", p[0], p[1], bounded ? p[2] : middle, bounded ? p[3] : middle));
}

void chart_point(chart *self, const char *name, double x, double y, double low, double high) {
    add_point(self, self->series, name, (double[]){x, y, low, high});
}

void chart_guide(chart *self, const char *name, double x, double y) {
    add_point(self, self->guides, name, (double[]){x, y, NAN, NAN});
}

/* Every byte goes as an octal escape, so gnuplot's scanner never sees the text: it runs `commands`
 * in double quotes, and misreads some doubled single quotes. A tic's label is a printf format. */
static void put_text(FILE *script, const char *text, bool is_format) {
    fputc('"', script);
    int length = 0;
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        bool starts_character = (*byte & 0xc0) != 0x80;
        if (starts_character && ++length > LONGEST_TEXT) {
            fputs("...", script);
            break;
        }
        fprintf(script, is_format && *byte == '%' ? "%%%%" : "\\%03o", *byte < ' ' ? ' ' : *byte);
        /* It would copy these pairs into SVG as markup. A space of no width parts them. */
        if ((*byte == '&' && byte[1] == '#') || (*byte == ']' && byte[1] == '>'))
            fputs("\\342\\200\\213", script);
    }
    fputc('"', script);
}

static void put_setting(FILE *script, const char *setting, const char *text) {
    fprintf(script, "set %s ", setting);
    put_text(script, text ? text : "", false);
    fputc('\n', script);
}

static int by_x(const void *a, const void *b) {
    double x = json_number_value(json_array_get(*(json_t *const *)a, 0));
    double y = json_number_value(json_array_get(*(json_t *const *)b, 0));
    return (x > y) - (x < y);
}

/* Each line becomes a data block, named by `prefix` and its place. */
static void put_data(FILE *script, json_t *lines, const char *prefix) {
    size_t place = 0;
    const char *name;
    json_t *points;
    json_object_foreach(lines, name, points) {
        size_t count = json_array_size(points);
        json_t **sorted = allocate(count, sizeof *sorted);
        for (size_t i = 0; i < count; i++)
            sorted[i] = json_array_get(points, i);
        qsort(sorted, count, sizeof *sorted, by_x);
        fprintf(script, "$%s%zu << END\n", prefix, place++);
        for (size_t i = 0; i < 4 * count; i++)
            fprintf(script, "%.9g%c", json_number_value(json_array_get(sorted[i / 4], i % 4)),
                    i % 4 < 3 ? ' ' : '\n');
        fputs("END\n", script);
        free(sorted);
    }
}

static void put_axis(FILE *script, char axis, int base) {
    if (base)
        fprintf(script, "set logscale %c %d\n", axis, base);
    if (base == 2)
        fprintf(script, "set format %c '%%.10g'\n", axis);
}

static void put_rows(FILE *script, const chart *self) {
    size_t count = json_array_size(self->row_names);
    fputs("set format x '%.3gx'\nset yrange [*:*] reverse\nset offsets graph 0.05, graph 0.05, 0, "
          "0\n",
          script);
    if (!count) {
        fputs("unset ytics\n", script);
        return;
    }
    fprintf(script, "set yrange [%zu.6:-0.6]\nset ytics scale 0 (", count - 1);
    for (size_t i = 0; i < count; i++) {
        put_text(script, json_string_value(json_array_get(self->row_names, i)), true);
        fprintf(script, " %zu%s", i, i + 1 < count ? ", " : ")\n");
    }
}

static void put_series(FILE *script, chart_style style, size_t place, const char *name) {
    static const char *const plots[] = {
        [CHART_LINES] = "using 1:2 with linespoints linewidth 2",
        [CHART_POINTS] = "using 1:2:3:4 with yerrorbars",
        [CHART_ROWS] = "using 1:2:3:4 with xerrorbars",
    };
    const char *colour = colours[place % COUNT(colours)];
    if (style == CHART_LINES)
        fprintf(script, "$series%zu using 1:3:4 with filledcurves fillcolor '#%s' notitle, ", place,
                colour);
    fprintf(script, "$series%zu %s linecolor '#%s' pointtype %d pointsize 0.6 title ", place,
            plots[style], colour, markers[place % COUNT(markers)]);
    put_text(script, place < MOST_NAMED_SERIES ? name : "", false);
    fputs(", ", script);
}

static void put_chart(FILE *script, const chart *self) {
    put_data(script, self->series, "series");
    put_data(script, self->guides, "guide");
    fputs("unset logscale\nset format\nset autoscale\nunset offsets\n", script);
    put_setting(script, "title", self->title);
    put_setting(script, "xlabel", self->x_label);
    put_setting(script, "ylabel", self->y_label);
    put_axis(script, 'x', self->x_base);
    put_axis(script, 'y', self->y_base);
    if (self->style == CHART_ROWS)
        put_rows(script, self);
    else if (!self->y_base)
        fputs("set yrange [0:*]\n", script);
    fputs("plot ", script);
    size_t place = 0;
    const char *name;
    json_t *points;
    json_object_foreach(self->series, name, points) {
        put_series(script, self->style, place++, name);
    }
    place = 0;
    json_object_foreach(self->guides, name, points) {
        fprintf(script, "$guide%zu with lines linecolor '#666666' dashtype %zu title ", place,
                place % 5 + 1);
        put_text(script, place++ < MOST_NAMED_SERIES ? name : "", false);
        fputs(", ", script);
    }
    fputc('\n', script);
}

static int panel_height(const chart *self) {
    int64_t names = min64(MOST_NAMED_SERIES, (int64_t)json_object_size(self->series)) +
                    min64(MOST_NAMED_SERIES, (int64_t)json_object_size(self->guides));
    int64_t rows = (int64_t)json_array_size(self->row_names);
    return (int)((rows ? 140 + 24 * rows : 380) + 10 * names);
}

static void put_script(FILE *script, const chart *charts, size_t count, const char *heading,
                       image_format format) {
    int columns = count == 1 ? 1 : count % 3 ? 2 : 3;
    int rows = (int)ceil_div((int64_t)count, columns);
    int width = charts->style == CHART_ROWS ? 1000 : count == 1 ? 640 : 440 * columns;
    int height = 0;
    for (size_t i = 0; i < count; i++)
        height = (int)max64(height, (int64_t)rows * panel_height(&charts[i]));
    fprintf(
        script,
        "set encoding utf8\n"
        "set terminal %s size %d,%d noenhanced font 'sans-serif,%d' background 'white'\n"
        "set border 3 linecolor '#444444'\nset tics nomirror\nset errorbars small\n"
        "set grid linetype 1 linecolor '#e4e4e4'\nset key below Left reverse samplen 2 height 0.5\n"
        "set style fill transparent solid 0.2 noborder\n"
        "set multiplot layout %d,%d %s",
        format == IMAGE_PNG ? "pngcairo" : "svg", width, height, format == IMAGE_PNG ? 10 : 13,
        rows, columns, heading ? "title " : "");
    if (heading)
        put_text(script, heading, false);
    fputc('\n', script);
    for (size_t i = 0; i < count; i++)
        put_chart(script, &charts[i]);
    fputs("unset multiplot\n", script);
}

/* Its standard input, output and error are the three files, which are left rewound. */
static bool run_gnuplot(FILE *files[3]) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++) {
        rewind(files[i]);
        posix_spawn_file_actions_adddup2(&actions, fileno(files[i]), i);
    }
    char *words[] = {"gnuplot", "--default-settings", "/dev/stdin", NULL};
    pid_t child = 0;
    int error = posix_spawnp(&child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        return complain("cannot start gnuplot (%s), which draws the plots; on Debian and Ubuntu, "
                        "install gnuplot-nox",
                        strerror(error));
    int status = -1;
    waitpid(child, &status, 0);
    rewind(files[1]);
    rewind(files[2]);
    char said[512] = "";
    return status == 0 ||
           complain("gnuplot failed: %.*s", (int)fread(said, 1, sizeof said, files[2]), said);
}

bool charts_draw(const chart *charts, size_t count, const char *heading, image_format format,
                 FILE *out) {
    FILE *files[] = {tmpfile(), tmpfile(), tmpfile()};
    bool drawn = files[0] && files[1] && files[2];
    if (drawn)
        put_script(files[0], charts, count, heading, format);
    drawn = drawn && fflush(files[0]) == 0
                ? run_gnuplot(files)
                : complain("cannot write a temporary file: %s", strerror(errno));
    if (drawn && format == IMAGE_SVG_IN_HTML) /* without the XML declaration */
        drawn = fscanf(files[1], "<?xml%*[^>]>") != EOF || complain("gnuplot drew nothing");
    for (int byte; drawn && (byte = getc(files[1])) != EOF;)
        putc(byte, out);
    for (size_t i = 0; i < COUNT(files); i++) {
        if (files[i])
            fclose(files[i]);
    }
    return drawn;
}
