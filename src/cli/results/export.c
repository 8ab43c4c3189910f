#include "cli/results/export.h"

#include "cli/cases/arguments.h"
#include "cli/complaint.h"
#include "cli/json.h"
#include "cli/results/results.h"
#include "cli/results/table.h"
#include "runtime/integers.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* JSON ----------------------------------------------------------------------------------------- */

enum { JSON_STYLE = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) };

static void json_heading(const export_file *self) {
    fprintf(self->file, "{\"format\": %d,\n\"machine\": ", RESULT_FORMAT);
    json_dumpf(self->machine, self->file, JSON_STYLE);
    fputs(",\n\"results\": [", self->file);
}

static void json_row(const export_file *self, const json_t *own, const json_t *row) {
    (void)own;
    fputs(self->rows ? ",\n" : "\n", self->file);
    json_dumpf(row, self->file, JSON_STYLE);
}

/* CSV ------------------------------------------------------------------------------------------ */

/* The arguments follow these, so that every file has the same columns. */
static const char csv_fields[] =
    "routine,case,library,status,seconds,gflops,gbs,speed_up,roofline,noise,outliers,error,"
    "error_bound,first_call_seconds,upload_seconds,compute_seconds,download_seconds,flops,bytes,"
    "calls,mode,memalloc,cold,seed,label,version,device,driver,host,message,command";

/* A spreadsheet takes a cell that starts with one of "=+-@" for a formula, even in quotes. */
static void csv_cell(FILE *out, const json_t *value) {
    const char *text = json_string_value(value);
    if (!text) {
        if (value && !json_is_null(value))
            json_dumpf(value, out, JSON_STYLE);
        return;
    }
    char first = text[strspn(text, " \t\r\n")];
    bool guarded = first && strchr("=+-@", first);
    bool quoted = guarded || strpbrk(text, ",;\"\t\r\n");
    fputs(guarded ? "\"'" : quoted ? "\"" : "", out);
    for (; *text; text++)
        fputs(*text == '"' ? "\"\"" : (char[]){*text, '\0'}, out);
    fputs(quoted ? "\"" : "", out);
}

static void csv_heading(const export_file *self) {
    fputs(csv_fields, self->file);
    for (argument which = 0; which < ARG_COUNT; which++) {
        if (which != ARG_SIZE)
            fprintf(self->file, ",%s", argument_key(which));
    }
    fputc('\n', self->file);
}

static void csv_row(const export_file *self, const json_t *own, const json_t *row) {
    const char *fields = csv_fields;
    for (short_text key; next_item(&fields, &key);) {
        const json_t *value = json_object_get(row, key.text);
        if (!strcmp(key.text, "speed_up") && speed_up(own, row) > 0)
            fprintf(self->file, "%.6g", speed_up(own, row));
        csv_cell(self->file, value ? value : json_object_get(self->machine, key.text));
        fputs(fields ? "," : "", self->file);
    }
    for (argument which = 0; which < ARG_COUNT; which++) {
        fputs(which != ARG_SIZE ? "," : "", self->file);
        csv_cell(self->file, json_object_get(row, argument_key(which)));
    }
    fputc('\n', self->file);
}

/* Markdown ------------------------------------------------------------------------------------- */

static void markdown_text(FILE *out, const char *ahead, const char *text) {
    fputs(ahead, out);
    for (; *text; text++) {
        if (strchr("\\`*_[]<>|&~#$", *text))
            fputc('\\', out);
        fputc(*text == '\n' || *text == '\r' ? ' ' : *text, out);
    }
}

static void markdown_heading(const export_file *self) {
    markdown_text(self->file, "Device: ", text_field(self->machine, "device"));
    markdown_text(self->file, ", driver ", text_field(self->machine, "driver"));
    fputs(". Speed-up is a peer's time over Clave's.\n\n| case | library | mode |", self->file);
    for (int column = 0; column < TABLE_COLUMNS; column++)
        fprintf(self->file, " %s |", table_heading(column));
    fputs(" status |\n|---|---|---|", self->file);
    for (int column = 0; column < TABLE_COLUMNS; column++)
        fputs("--:|", self->file);
    fputs("---|\n", self->file);
}

static void markdown_row(const export_file *self, const json_t *own, const json_t *row) {
    markdown_text(self->file, "| ", text_field(row, "case"));
    markdown_text(self->file, " | ", text_field(row, "library"));
    markdown_text(self->file, " | ", text_field(row, "mode"));
    fputs(json_is_true(json_object_get(row, "cold")) ? ", cold" : "", self->file);
    for (int column = 0; column < TABLE_COLUMNS; column++)
        fprintf(self->file, " | %s", table_cell(column, own, row).text);
    markdown_text(self->file, " | ", text_field(row, "status"));
    if (*text_field(row, "message"))
        markdown_text(self->file, ": ", text_field(row, "message"));
    fputs(" |\n", self->file);
}

/* Any format ----------------------------------------------------------------------------------- */

static const struct {
    void (*heading)(const export_file *self);
    void (*row)(const export_file *self, const json_t *own, const json_t *row);
    const char *ending;
} formats[EXPORT_FORMATS] = {
    [EXPORT_JSON] = {json_heading, json_row, "\n]}\n"},
    [EXPORT_CSV] = {csv_heading, csv_row, ""},
    [EXPORT_MARKDOWN] = {markdown_heading, markdown_row, ""},
};

bool export_is_stdout(const char *path) {
    return path && (!strcmp(path, "-") || !strcmp(path, "/dev/stdout"));
}

static bool cannot_write(const export_file *self) {
    return complain("cannot write %s: %s", self->path, strerror(errno));
}

/* The rows go out in one write with the ending, which the next rows then overwrite. */
bool export_add(export_file *self, const json_t *rows) {
    FILE *file = self->file;
    if (!file)
        return true;
    char *text = NULL;
    size_t length = 0;
    self->file = open_memstream(&text, &length);
    for (size_t i = 0; self->file && i < json_array_size(rows); i++, self->rows++)
        formats[self->format].row(self, json_array_get(rows, 0), json_array_get(rows, i));
    const char *ending = self->rewinds ? formats[self->format].ending : "";
    bool ok = self->file && fputs(ending, self->file) >= 0 && fclose(self->file) == 0;
    self->file = file;
    ok = ok && fwrite(text, 1, length, file) == length && fflush(file) == 0 &&
         (!*ending || fseek(file, -(long)strlen(ending), SEEK_CUR) == 0);
    free(text);
    return ok || cannot_write(self);
}

bool export_open(export_file *self, export_format format, const char *path, const json_t *machine,
                 const json_t *kept) {
    *self = (export_file){.format = format, .path = path, .machine = machine};
    char *first_path = format_text("%s%s", path, kept ? ".new" : "");
    self->file = export_is_stdout(path) ? stdout : fopen(first_path, "we");
    bool ok = self->file || cannot_write(self);
    if (ok) {
        struct stat facts;
        self->rewinds = self->file != stdout && fstat(fileno(self->file), &facts) == 0 &&
                        S_ISREG(facts.st_mode);
        if (self->file != stdout)
            setvbuf(self->file, NULL, _IONBF, 0);
        formats[format].heading(self);
        ok = export_add(self, kept) &&
             (!kept || rename(first_path, path) == 0 || cannot_write(self));
    }
    free(first_path);
    return ok;
}

bool export_close(export_file *self) {
    if (!self->file)
        return true;
    bool ok = fputs(formats[self->format].ending, self->file) >= 0;
    ok = (self->file == stdout ? fflush(stdout) : fclose(self->file)) == 0 && ok;
    self->file = NULL;
    return ok || cannot_write(self);
}
