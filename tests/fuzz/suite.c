/* Suites: a bad line is named by number, and each case of a good one can be written out as words
 * that make the same case again. */
#include "cli/cases/suite.h"
#include "cli/complaint.h"
#include "fuzz/fuzz.h"

enum { CASES_PER_INPUT = 8 };

static bool has_words(const bench_case *c, void *words) {
    return strcmp(case_words(c).text, words) == 0;
}

static bool write_and_read_back(const bench_case *c, void *visited) {
    case_text words = case_words(c);
    case_visitor again = {.visit = has_words, .context = words.text};
    require(suite_each(words.text, NULL, &again) && again.count == 1);
    json_t *fields = case_json(c);
    require(fields);
    json_decref(fields);
    return ++*(int *)visited < CASES_PER_INPUT;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = input_text(data, size);
    int visited = 0;
    case_visitor visitor = {.visit = write_and_read_back, .context = &visited};
    require(suite_each(text, NULL, &visitor) ||
            strncmp(complaint(), "line ", strlen("line ")) == 0);
    free(text);
    return 0;
}
