#include "cli/analysis/legible.h"

#include "cli/complaint.h"
#include "cli/json.h"

#include <stdlib.h>
#include <string.h>

static bool continues(char byte) {
    return (byte & 0xc0) == 0x80;
}

/* The bytes of the character at the start of `text`; 0 where it is not UTF-8. */
static size_t character_length(const char *text) {
    unsigned char lead = (unsigned char)*text;
    if (lead < 0x80)
        return 1;
    size_t length = strnlen(text, lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);
    json_t *character = json_stringn(text, length);
    bool is_sound = character != NULL;
    json_decref(character);
    return is_sound ? length : 0;
}

char *legible(const char *text) {
    char *out = allocate(strlen(text) + 1, 2);
    for (char *end = out; *text;) {
        unsigned char lead = (unsigned char)*text;
        size_t length = character_length(text);
        if (lead < ' ' || !strncmp(text, "\xef\xbf\xbe", 3) || !strncmp(text, "\xef\xbf\xbf", 3)) {
            *end++ = ' ';
        } else if (length) {
            end = stpncpy(end, text, length);
        } else if (lead < 0xa0) {
            *end++ = '?';
        } else {
            *end++ = (char)(0xc0 | lead >> 6);
            *end++ = (char)(0x80 | (lead & 0x3f));
        }
        text += length ? length : 1;
    }
    return out;
}

static const char *skip_characters(const char *text, size_t count) {
    while (count > 0)
        count -= !continues(*++text);
    return text;
}

char *shortened(const char *text, size_t most) {
    char *whole = legible(text);
    size_t count = 0;
    for (const char *at = whole; *at; at++)
        count += !continues(*at);
    if (count <= most)
        return whole;
    size_t kept = (most - strlen("...")) / 2;
    char *out = format_text("%.*s...%s", (int)(skip_characters(whole, kept) - whole), whole,
                            skip_characters(whole, count - kept));
    free(whole);
    return out;
}

char *wrapped(const char *text, size_t width) {
    char *out = shortened(text, 6 * width);
    char *line = out;
    for (char *space = out; (space = strchr(space, ' ')); space++) {
        if ((size_t)(space - line) + strcspn(space + 1, " ") >= width) {
            *space = '\n';
            line = space + 1;
        }
    }
    return out;
}

char *distinct(const char *text, json_t *given) {
    json_t *equals = array_at(given, text);
    json_array_append(equals, json_null());
    return json_array_size(equals) > 1 ? format_text("%s (%zu)", text, json_array_size(equals))
                                       : format_text("%s", text);
}
