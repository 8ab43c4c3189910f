#include "cli/analysis/page.h"

#include "cli/analysis/plots.h"
#include "cli/results/groups.h"
#include "cli/results/table.h"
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

static void put_field(FILE *out, const json_t *object, const char *field) {
    put_element(out, "td", false, text_field(object, field));
}

static void put_machines(FILE *out, const json_t *rows) {
    static const char *const fields[] = {"device", "driver", "kernels", "host", "date", "version"};
    fputs("<section><table>\n<tr><th>run</th>", out);
    for (size_t i = 0; i < COUNT(fields); i++)
        put_element(out, "th", false, fields[i]);
    json_t *runs = rows_group(rows, (const char *[]){"run", "machine", NULL});
    const char *key;
    json_t *members;
    json_object_foreach(runs, key, members) {
        const json_t *row = json_array_get(members, 0);
        fputs("</tr>\n<tr>", out);
        put_field(out, row, "run");
        for (size_t i = 0; i < COUNT(fields); i++)
            put_field(out, json_object_get(row, "machine"), fields[i]);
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

/* The rows of one case. `origins` are the fields that say whose a row is, up to NULL. The command
 * that reruns a row is its tooltip. */
static void put_case(FILE *out, const json_t *rows, const char *const *origins) {
    fputs("<tbody>\n", out);
    const json_t *ours = NULL;
    size_t place;
    json_t *row;
    json_array_foreach(rows, place, row) {
        if (!strcmp(text_field(row, "library"), "clave"))
            ours = row;
        else if (json_object_get(ours, "machine") != json_object_get(row, "machine"))
            ours = NULL;
        fputs("<tr class=\"", out);
        put_text(out, text_field(row, "status"));
        fputs("\" title=\"", out);
        put_text(out, text_field(row, "command"));
        fputs("\">", out);
        put_element(out, "td", false, place ? "" : row_title(row).text);
        for (const char *const *field = origins; *field; field++)
            put_field(out, row, *field);
        for (int column = 0; column < TABLE_COLUMNS; column++)
            put_element(out, "td", true, table_cell(column, ours, row).text);
        put_field(out, row, "status");
        put_field(out, row, "message");
        fputs("</tr>\n", out);
    }
    fputs("</tbody>\n", out);
}

static void put_results(FILE *out, const json_t *rows) {
    const char *origins[4] = {0};
    size_t count = 0;
    if (rows_differ(rows, "run"))
        origins[count++] = "run";
    if (rows_differ(rows, "device"))
        origins[count++] = "device";
    origins[count++] = "library";
    fputs("<h2>Results</h2>\n<p>Speed-up is a peer's time over Clave's.</p>\n"
          "<section><table>\n<tr><th>case</th>",
          out);
    for (size_t i = 0; i < count; i++)
        put_element(out, "th", false, origins[i]);
    for (int column = 0; column < TABLE_COLUMNS; column++)
        put_element(out, "th", true, table_heading(column));
    fputs("<th colspan=\"2\">status</th>", out);
    fputs("</tr>\n", out);
    json_t *cases = rows_group(rows, (const char *[]){"case", "mode", "memalloc", "cold", NULL});
    const char *key;
    json_t *members;
    json_object_foreach(cases, key, members) {
        put_case(out, members, origins);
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
