/* The flags of CLBlast's clients: "-name value", with the first of a name winning. */
#ifndef CLAVE_CLI_CLBLAST_OPTIONS_H
#define CLAVE_CLI_CLBLAST_OPTIONS_H

#include "cli/cases/arguments.h"
#include "cli/legacy/options.h"

/* Those that every client takes. The routines' own follow them in the table. */
/* clang-format off */
enum {
    OPTION_PLATFORM, OPTION_DEVICE, OPTION_PRECISION, OPTION_CLBLAS, OPTION_CBLAS, OPTION_CUBLAS,
    OPTION_STEP, OPTION_STEPS, OPTION_RUNS, OPTION_HELP, OPTION_QUIET, OPTION_NO_ABBREVIATIONS,
    OPTION_FULL_STATISTICS, OPTION_WARM_UP, OPTION_TUNER_FILES, COMMON_OPTIONS,
    MOST_OPTIONS = 64
};
/* clang-format on */

typedef struct {
    const char *name;
    const char *value; /* as for option_read; NULL for a switch */
    const char *fallback;
    argument which;       /* where a routine's own flag goes in a case */
    const char *words;    /* the case's word for each choice */
    const char *meanings; /* the original's */
} clblast_option;

extern const clblast_option clblast_options[MOST_OPTIONS];

/* The place in that table of the `length` letters at `name`, or -1. */
int clblast_option_named(const char *name, size_t length);

/* Reads more words, which end in NULL, into the values that are not given yet. */
bool clblast_parse(char *const *words, option_value values[MOST_OPTIONS]);

/* Gives `text`, else the table's default, to an option that has no value yet. */
bool clblast_default(int option, const char *text, option_value values[MOST_OPTIONS]);

#endif
