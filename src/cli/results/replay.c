#include "cli/results/replay.h"

#include "cli/complaint.h"
#include "cli/json.h"
#include "cli/results/table.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 10 };

typedef struct {
    const char *words;
    double calls, seconds;
} share;

static double total_seconds(const json_t *row) {
    return number_field(row, "count") * number_field(row, "seconds");
}

static int by_falling_time(const void *a, const void *b) {
    double difference = ((const share *)b)->seconds - ((const share *)a)->seconds;
    return (difference > 0) - (difference < 0);
}

static void add_share(share *sum, const share *part) {
    sum->calls += part->calls;
    sum->seconds += part->seconds;
}

static void print_share(const share *part, const share *all) {
    printf("  %5.1f%% %9s %10.0f  %s\n", 100 * part->seconds / all->seconds,
           format_seconds(part->seconds).text, part->calls, part->words);
}

/* Each peer beside Clave, on the cases that both got right. */
static void print_peers(const json_t *cases) {
    struct {
        const char *name;
        double seconds, own_seconds;
        size_t cases;
    } peers[MAX_LIBRARIES] = {0};
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *rows = json_array_get(cases, i);
        const json_t *own = json_array_get(rows, 0);
        for (size_t j = 1; j < json_array_size(rows); j++) {
            const json_t *row = json_array_get(rows, j);
            if (speed_up(own, row) == 0)
                continue;
            size_t at = 0;
            while (peers[at].name && strcmp(peers[at].name, text_field(row, "library")) != 0)
                at++;
            peers[at].name = text_field(row, "library");
            peers[at].seconds += total_seconds(row);
            peers[at].own_seconds += total_seconds(own);
            peers[at].cases++;
        }
    }
    for (size_t at = 0; peers[at].name; at++)
        printf("%s takes %s where Clave takes %s, on %zu of the %zu cases.\n", peers[at].name,
               format_seconds(peers[at].seconds).text, format_seconds(peers[at].own_seconds).text,
               peers[at].cases, json_array_size(cases));
}

void replay_print(const json_t *cases) {
    share *shares = allocate(json_array_size(cases), sizeof *shares);
    share all = {.words = "in all"};
    share rest = {.words = "the other cases"};
    size_t count = 0;
    double untimed_calls = 0;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *own = json_array_get(json_array_get(cases, i), 0);
        share part = {text_field(own, "case"), number_field(own, "count"), total_seconds(own)};
        if (strcmp(text_field(own, "status"), "ok") != 0) {
            untimed_calls += part.calls;
            continue;
        }
        shares[count++] = part;
        add_share(&all, &part);
    }
    qsort(shares, count, sizeof *shares, by_falling_time);
    if (count > 0)
        printf("\nWhere the time goes, on Clave:\n  %6s %9s %10s  case\n", "share", "time",
               "calls");
    for (size_t i = 0; i < count; i++) {
        if (i < MOST_LINES)
            print_share(&shares[i], &all);
        else
            add_share(&rest, &shares[i]);
    }
    if (count > MOST_LINES)
        print_share(&rest, &all);
    if (count > 1)
        print_share(&all, &all);
    if (count > 0 && untimed_calls > 0)
        printf("That leaves out %.0f calls, whose cases are not ok.\n", untimed_calls);
    print_peers(cases);
    free(shares);
}
