#include "cli/analysis/page.h"

#include "cli/analysis/plots.h"
#include "cli/analysis/rows.h"
#include "cli/text.h"
#include "runtime/integers.h"

#include <string.h>

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\"\n"
    "      content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<style>\n"
    "body { font: 15px/1.4 sans-serif; color: #222; background: #fff; }\n"
    "body { max-width: 1320px; margin: 2em auto; padding: 0 1em; }\n"
    "h2 { margin: 1.6em 0 .3em; border-bottom: 1px solid #ccc; }\n"
    "svg { max-width: 100%; height: auto; vertical-align: top; }\n"
    "section { overflow-x: auto; }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums; }\n"
    "th, td { padding: .2em .6em; text-align: left; }\n"
    "td.number, th.number { text-align: right; white-space: nowrap; }\n"
    "tbody { border-top: 1px solid #ddd; }\n"
    "tr.wrong, tr.failed { background: #fde3dc; }\n"
    "tr.unsupported { color: #777; }\n"
    "</style>\n";

/* Every text from a file goes through here. */
static void put_text(FILE *out, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
    }
}

static void put_element(FILE *out, const char *tag, bool is_number, const char *text) {
    fprintf(out, "<%s%s>", tag, is_number ? " class=\"number\"" : "");
    put_text(out, text);
    fprintf(out, "</%s>", tag);
}

typedef enum { TEXT, SECONDS, RATE, PERCENT, TINY } cell_kind;

typedef struct {
    const char *heading, *field;
    cell_kind kind;
} column;

static const column machine_columns[] = {
    {"Device", "device", TEXT}, {"Driver", "driver", TEXT}, {"Kernels", "kernels", TEXT},
    {"Host", "host", TEXT},     {"Date", "date", TEXT},     {"Clave", "version", TEXT},
};

static const column result_columns[] = {
    {"Run", "run", TEXT},
    {"Device", "device", TEXT},
    {"Library", "library", TEXT},
    {"Time", "seconds", SECONDS},
    {"Noise", "noise", PERCENT},
    {"GFLOP/s", "gflops", RATE},
    {"GB/s", "gbs", RATE},
    {"Roofline", "roofline", PERCENT},
    {"First call", "first_call_seconds", SECONDS},
    {"Error", "error", TINY},
    {"Bound", "error_bound", TINY},
    {"Status", "status", TEXT},
    {"", "message", TEXT},
};

static void put_cell(FILE *out, const column *where, const json_t *row) {
    const json_t *value = json_object_get(row, where->field);
    double number = json_number_value(value);
    short_text cell = {""};
    switch (json_is_number(value) ? where->kind : TEXT) {
    case TEXT: put_element(out, "td", false, text_field(row, where->field)); return;
    case SECONDS: cell = format_seconds(number); break;
    case RATE:
        snprintf(cell.text, sizeof cell.text, number < 100 ? "%#.3g" : "%.0f", number);
        break;
    case PERCENT: snprintf(cell.text, sizeof cell.text, "%.1f%%", 100 * number); break;
    case TINY: snprintf(cell.text, sizeof cell.text, "%.1e", number); break;
    }
    put_element(out, "td", true, cell.text);
}

static void put_machines(FILE *out, const json_t *rows) {
    fputs("<section><table>\n<tr><th>Run</th>", out);
    for (size_t i = 0; i < COUNT(machine_columns); i++)
        put_element(out, "th", false, machine_columns[i].heading);
    json_t *runs = rows_group(rows, (const char *[]){"run", "machine", NULL});
    const char *key;
    json_t *members;
    json_object_foreach(runs, key, members) {
        const json_t *row = json_array_get(members, 0);
        fputs("</tr>\n<tr>", out);
        put_element(out, "td", false, text_field(row, "run"));
        for (size_t i = 0; i < COUNT(machine_columns); i++)
            put_cell(out, &machine_columns[i], json_object_get(row, "machine"));
    }
    fputs("</tr>\n</table></section>\n", out);
    json_decref(runs);
}

static bool put_plot(FILE *out, plot_kind kind, const json_t *rows) {
    plot made = plot_make(kind, rows);
    put_element(out, "h2", false, made.heading);
    fprintf(out, made.count ? "\n<p>%s</p>\n" : "\n<p>Not drawn: it needs %s.</p>\n",
            made.count ? made.caption : made.needs);
    bool drawn = true;
    for (size_t i = 0; drawn && i < made.count; i++)
        drawn = charts_draw(&made.charts[i], 1, NULL, IMAGE_SVG_IN_HTML, out);
    plot_release(&made);
    return drawn;
}

/* The rows of one case. The command that reruns a row is its tooltip. */
static void put_case(FILE *out, const json_t *rows, const bool shown[]) {
    fputs("<tbody>\n", out);
    size_t place;
    json_t *row;
    json_array_foreach(rows, place, row) {
        fputs("<tr class=\"", out);
        put_text(out, text_field(row, "status"));
        fputs("\" title=\"", out);
        put_text(out, text_field(row, "command"));
        fputs("\">", out);
        put_element(out, "td", false, place ? "" : row_title(row).text);
        for (size_t i = 0; i < COUNT(result_columns); i++) {
            if (shown[i])
                put_cell(out, &result_columns[i], row);
        }
        fputs("</tr>\n", out);
    }
    fputs("</tbody>\n", out);
}

static void put_results(FILE *out, const json_t *rows) {
    fputs("<h2>Results</h2>\n<section><table>\n<tr><th>Case</th>", out);
    bool shown[COUNT(result_columns)];
    for (size_t i = 0; i < COUNT(result_columns); i++) {
        const column *where = &result_columns[i];
        bool is_origin = !strcmp(where->field, "run") || !strcmp(where->field, "device");
        shown[i] = !is_origin || rows_differ(rows, where->field);
        if (shown[i])
            put_element(out, "th", where->kind != TEXT, where->heading);
    }
    fputs("</tr>\n", out);
    json_t *cases = rows_group(rows, (const char *[]){"case", "mode", "memalloc", "cold", NULL});
    const char *key;
    json_t *members;
    json_object_foreach(cases, key, members) {
        put_case(out, members, shown);
    }
    fputs("</table></section>\n", out);
    json_decref(cases);
}

bool page_write(const json_t *rows, const char *title, FILE *out) {
    fputs(head, out);
    put_element(out, "title", false, title);
    fputs("\n</head>\n<body>\n", out);
    put_element(out, "h1", false, title);
    put_machines(out, rows);
    for (plot_kind kind = 0; kind < PLOT_KINDS; kind++) {
        if (!put_plot(out, kind, rows))
            return false;
    }
    put_results(out, rows);
    fputs("</body>\n</html>\n", out);
    return true;
}
