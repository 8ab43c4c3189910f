/* Handing text and scripts to gnuplot. */
#ifndef CLAVE_CLI_GNUPLOT_H
#define CLAVE_CLI_GNUPLOT_H

#include "cli/complaint.h"

/* Writes a string that is shown as it stands, and never read as a command. A tic's label is a
 * printf format. */
void gnuplot_text(FILE *script, const char *text, bool is_format);

/* Gives what the script draws, which is to be freed in any case. */
bool gnuplot_run(const memory_text *script, memory_text *image);

#endif
