#include "cli/json.h"

#include "cli/complaint.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void *json_memory(size_t size) {
    return resize(NULL, size, 1);
}

void json_insist_on_memory(void) {
    json_set_alloc_funcs(json_memory, free);
}

json_t *json_text(const char *text) {
    json_t *string = json_string(text);
    if (string)
        return string;
    size_t length = strlen(text);
    char *plain = allocate(length + 1, 1);
    for (size_t i = 0; i < length; i++)
        plain[i] = (char)(isascii(text[i]) ? text[i] : '?');
    string = json_string(plain);
    free(plain);
    return string;
}

json_t *json_finite(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

const char *text_field(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double number_field(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

json_t *array_at(json_t *object, const char *key) {
    if (!json_object_get(object, key))
        json_object_set_new_nocheck(object, key, json_array());
    return json_object_get(object, key);
}
