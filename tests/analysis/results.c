#include "results.h"

#include "support/shell.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *or_else(const char *text, const char *usual) {
    return text ? text : usual;
}

/* The routine, and a field for each flag. */
static json_t *fields_of(char *words) {
    json_t *fields = json_pack("{ss}", "case", words);
    json_object_set_new(fields, "routine", json_string(strsep(&words, " ")));
    while (words) {
        const char *flag = strsep(&words, " ");
        const char *value = strsep(&words, " ");
        char *end = NULL;
        long number = strtol(value, &end, 10);
        json_object_set_new(fields, strcmp(flag, "-p") ? flag + strspn(flag, "-") : "precision",
                            *end || !strcmp(flag, "--shape") ? json_string(value)
                                                             : json_integer(number));
    }
    return fields;
}

static json_t *make_row(const test_row *row) {
    int count = row->samples ? row->samples : 21;
    json_t *samples = json_array();
    for (int i = 0; i < count; i++) {
        double place = (2.0 * i + 1) / count - 1;
        json_array_append_new(samples, json_real(row->seconds * (1 + row->noise * place)));
    }
    int n = row->size;
    double flops = 2.0 * n * n * n;
    char words[256];
    snprintf(words, sizeof words, "gemm -p s -m %d -n %d -k %d", n, n, n);
    if (row->words)
        snprintf(words, sizeof words, "%s", row->words);
    json_t *fields = fields_of(words);
    json_object_update_new(
        fields,
        json_pack("{ss ss ss ss? ss? sf so sf sf sf sf so so}", "library",
                  or_else(row->library, "clave"), "mode", or_else(row->mode, "kernel"), "status",
                  or_else(row->status, "ok"), "label", row->label, "message", row->message,
                  "seconds", row->seconds, "samples", samples, "noise", 1.4826 * row->noise / 2,
                  "flops", flops, "bytes", 12.0 * n * n, "gflops", flops / row->seconds * 1e-9,
                  "error", row->unverified ? json_null() : json_real(1e-7), "error_bound",
                  row->unverified ? json_null() : json_real(1e-5)));
    return fields;
}

void write_results(const char *path, test_machine machine, const test_row *rows) {
    json_t *results = json_array();
    for (; rows->size; rows++)
        assert_int_equal(json_array_append_new(results, make_row(rows)), 0);
    json_t *file =
        json_pack("{si s{ss ss si so s{sf} sf} so}", "format", 1, "machine", "device",
                  or_else(machine.device, "Test GPU"), "type", or_else(machine.type, "gpu"),
                  "ranks", machine.ranks ? machine.ranks : 1, "date",
                  json_sprintf("2000-01-01T00:%02d:00Z", machine.minute), "peak_gflops", "s", 100.0,
                  "peak_gbs", 20.0, "results", results);
    assert_int_equal(json_dump_file(file, path, 0), 0);
    json_decref(file);
}
