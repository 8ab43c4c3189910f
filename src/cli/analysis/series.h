/* How a report names and annotates the rows that it draws. */
#ifndef CLAVE_CLI_SERIES_H
#define CLAVE_CLI_SERIES_H

#include "cli/results/groups.h"
#include "cli/text.h"

/* The fields that make rows one case of a report, up to NULL. */
extern const char *const case_identity[];

/* The fields that tell a chart's series apart, besides the library; up to NULL. */
typedef struct {
    const char *fields[8];
} legend;

/* Those on which the rows differ. Where cases are named, only a row's origin is left to tell. */
legend legend_of(const json_t *rows, bool names_cases);

/* `variant` is added to the name, and may be empty. */
row_text series_name(const legend *self, const json_t *row, const char *variant);

/* Adds `text`, unless it is empty, and the separator if something stands before. */
void append(row_text *name, const char *separator, const char *text);

/* The status with its flags, as in the terminal: "ok, noisy, not verified". */
short_text flagged_status(const json_t *row);

/* What a reader of these rows must know, as a new array of texts: which were wrong, failed or not
 * verified, and then the remarks on right ones. Where there are more than `most`, the last says so.
 */
json_t *notes_on(const json_t *rows, size_t most);

#endif
