/* Making and reading JSON values where the input may be anything. */
#ifndef CLAVE_CLI_JSON_H
#define CLAVE_CLI_JSON_H

#include <jansson.h>

/* From here on Jansson ends the program when memory is short, as allocate does. Left to itself it
 * would drop a value, and go on. */
void json_insist_on_memory(void);

/* Like json_string and json_real, but for any input: bytes that are not UTF-8 become '?', and a
 * number that is not finite becomes null. */
json_t *json_text(const char *text);
json_t *json_finite(double value);

/* A field of a JSON object; "" or 0 where it is missing. */
const char *text_field(const json_t *object, const char *key);
double number_field(const json_t *object, const char *key);

/* The array under `key`, which is made where it is missing. */
json_t *array_at(json_t *object, const char *key);

#endif
