#include "cli/cases/lines.h"

#include "cli/complaint.h"
#include "cli/text.h"

#include <ctype.h>
#include <string.h>

/* Adds the text's next line, without its comment, after `length` characters. Gives the new length.
 */
static size_t append_line(line_reader *reader, size_t length) {
    size_t kept = strcspn(reader->rest, "#\r\n");
    if (length + kept >= reader->room) {
        reader->room = 2 * length + kept + 1;
        reader->line = resize(reader->line, reader->room, 1);
    }
    memcpy(reader->line + length, reader->rest, kept);
    reader->line[length + kept] = '\0';
    reader->rest += kept + strcspn(reader->rest + kept, "\r\n");
    reader->rest += *reader->rest == '\r';
    reader->rest += *reader->rest == '\n';
    reader->passed++;
    return length + make_plain(reader->line + length);
}

/* A shell would drop the quotes. DOS ends a file with Ctrl-Z. */
static bool separates(char c) {
    return (unsigned char)c <= ' ' || c == '"' || c == '\'' || c == '`' || c == '\\';
}

/* Whether the words that end at `end` and start at `next` are parts of one: "--size = 4 : 8",
 * "16 x 16", "1 + 2i". */
static bool belong_together(const char *line, const char *end, const char *next) {
    if (end[-1] == '=' || end[-1] == ':' || *next == '=' || *next == ':')
        return true;
    if (end[-1] == 'x' || end[-1] == '+')
        return end - line > 1 && strchr("0123456789kK", end[-2]);
    return (*next == 'x' || *next == '+') && separates(next[1]);
}

/* The last character of a terminal's colour code, as "ESC[1;32m". */
static const char *colour_end(const char *code) {
    const char *letter = code + 2 + strspn(code + 2, "0123456789;");
    return *letter ? letter : letter - 1;
}

static void tidy(char *line) {
    char *end = line;
    for (const char *at = line; *at; at++) {
        if (at[0] == '\033' && at[1] == '[')
            at = colour_end(at);
        else if (!separates(*at))
            *end++ = *at;
        else if (end > line && end[-1] != ' ' && (!separates(at[1]) || at[1] == '\033') &&
                 !belong_together(line, end, at + 1))
            *end++ = ' ';
    }
    while (end > line && strchr(",; ", end[-1])) /* a spreadsheet's empty cells */
        end--;
    *end = '\0';
}

bool line_next(line_reader *reader) {
    while (*reader->rest) {
        reader->number = reader->passed + 1;
        size_t length = 0;
        for (bool goes_on = true; goes_on && *reader->rest;) {
            size_t start = length;
            size_t last = length = append_line(reader, start);
            while (last > start && isspace((unsigned char)reader->line[last - 1]))
                last--;
            goes_on = last > start && reader->line[last - 1] == '\\';
        }
        tidy(reader->line);
        if (*reader->line)
            return true;
    }
    return false;
}
