#include "cli/peers/clblast_tuning.h"

#include "cli/complaint.h"
#include "cli/json.h"

#include <clblast_c.h>
#include <ctype.h>
#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PARAMETERS = 32 };

/* By CLBlast's code for a precision, by kernel, and by parameter: its value, and the time of the
 * run that chose it. Several tuners serve one kernel, and of those the fastest counts. */
static json_t *winners;

static json_t *object_at(json_t *parent, const char *key) {
    if (!json_object_get(parent, key))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

/* The family "xgemm_direct_2" tunes the kernel "XgemmDirect". */
static short_text kernel_of(const char *family) {
    short_text name = {0};
    size_t length = 0;
    for (const char *at = family; *at && length + 1 < sizeof name.text; at++) {
        if (isalpha((unsigned char)*at))
            name.text[length++] = (char)(at == family || at[-1] == '_' ? toupper(*at) : *at);
    }
    return name;
}

/* `list` is like "KWG=32 MWG=64 PRECISION=32". */
static bool add_parameters(json_t *kernel, const char *list, double time) {
    for (list += strspn(list, " "); *list; list += strspn(list, " ")) {
        size_t length = strcspn(list, "= ");
        const char *name = list;
        int64_t value = 0;
        list += length;
        if (*list++ != '=' || !scan_integer(&list, &value) || value < 0)
            return false;
        const json_t *earlier = json_object_getn(kernel, name, length);
        if (!earlier || time < number_field(earlier, "time"))
            json_object_setn_new(
                kernel, name, length,
                json_pack("{sI so}", "value", (json_int_t)value, "time", json_finite(time)));
    }
    return json_object_size(kernel) <= MAX_PARAMETERS;
}

static bool add_file(const char *path) {
    json_error_t error;
    json_t *file = json_load_file(path, 0, &error);
    if (!file)
        return complain("%s: %s", path, error.text);
    const char *family = text_field(file, "kernel_family");
    const char *precision = text_field(file, "precision");
    const char *parameters = text_field(file, "best_parameters");
    bool ok = *family && *precision;
    if (ok && *parameters) /* one of the tuners only records times */
        ok = add_parameters(object_at(object_at(winners, precision), kernel_of(family).text),
                            parameters, strtod(text_field(file, "best_time"), NULL));
    json_decref(file);
    return ok || complain("%s was not written by one of CLBlast's tuners", path);
}

static int is_tuners_file(const struct dirent *entry) {
    return fnmatch("clblast_*.json", entry->d_name, 0) == 0;
}

bool clblast_tuning_add(const char *path) {
    if (!winners)
        winners = json_object();
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_tuners_file, alphasort);
    if (count < 0)
        return add_file(path);
    bool ok = count > 0 || complain("the folder %s has no clblast_*.json", path);
    for (int i = 0; i < count; i++) {
        char *file = format_text("%s/%s", path, entries[i]->d_name);
        ok = ok && add_file(file);
        free(file);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

void clblast_tuning_release(void) {
    json_decref(winners);
    winners = NULL;
}

static int override(const library *clblast, const bench_device *device, const char *precision,
                    const char *kernel, json_t *parameters) {
    const char *names[MAX_PARAMETERS];
    size_t values[MAX_PARAMETERS];
    size_t count = 0;
    const char *name;
    json_t *winner;
    json_object_foreach(parameters, name, winner) {
        names[count] = name;
        values[count] = (size_t)number_field(winner, "value");
        count += strcmp(name, "PRECISION") != 0;
    }
    return PEER(clblast, CLBlastOverrideParameters)(
        device->id, kernel, (CLBlastPrecision)strtol(precision, NULL, 10), count, names, values);
}

bool clblast_tuning_apply(const library *clblast, const bench_device *device) {
    const char *precision;
    json_t *kernels;
    json_object_foreach(winners, precision, kernels) {
        const char *kernel;
        json_t *parameters;
        json_object_foreach(kernels, kernel, parameters) {
            int status = override(clblast, device, precision, kernel, parameters);
            if (status != CLBlastSuccess)
                return complain("it refuses --clblast-tuning for %s in precision %s: %s", kernel,
                                precision,
                                status == CLBlastMissingOverrideParameter
                                    ? "parameters are missing, which another tuner's file may have"
                                    : "it knows no such kernel here");
        }
    }
    return true;
}

bool clblast_tuning_covers(clave_precision precision) {
    static const char *const codes[] = {"16", "32", "64", "3232", "6464"};
    static const char letters[] = "hsdcz";
    return json_object_get(winners, codes[strchr(letters, (int)precision) - letters]);
}
