#include "results.h"

#include "support/shell.h"

#include <jansson.h>

static json_t *make_row(const test_row *row) {
    int count = row->samples ? row->samples : 21;
    json_t *samples = json_array();
    for (int i = 0; i < count; i++) {
        double place = (2.0 * i + 1) / count - 1;
        json_array_append_new(samples, json_real(row->seconds * (1 + row->noise * place)));
    }
    int n = row->size;
    double flops = 2.0 * n * n * n;
    return json_pack("{ss ss so si si si ss ss ss ss? sf so sf sf sf sf sf}", "routine", "gemm",
                     "precision", "s", "case", json_sprintf("gemm -p s -m %d -n %d -k %d", n, n, n),
                     "m", n, "n", n, "k", n, "library", row->library ? row->library : "clave",
                     "mode", "kernel", "status", row->status ? row->status : "ok", "label",
                     row->label, "seconds", row->seconds, "samples", samples, "flops", flops,
                     "bytes", 12.0 * n * n, "gflops", flops / row->seconds * 1e-9, "error", 1e-7,
                     "error_bound", 1e-5);
}

void write_results(const char *path, const char *device_name, int ranks, const test_row *rows) {
    json_t *results = json_array();
    for (; rows->size; rows++)
        assert_int_equal(json_array_append_new(results, make_row(rows)), 0);
    json_t *file =
        json_pack("{si s{ss si s{sf} sf} so}", "format", 1, "machine", "device", device_name,
                  "ranks", ranks, "peak_gflops", "s", 100.0, "peak_gbs", 20.0, "results", results);
    assert_int_equal(json_dump_file(file, path, 0), 0);
    json_decref(file);
}
