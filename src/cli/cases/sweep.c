#include "cli/cases/sweep.h"

#include "cli/complaint.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool too_many(void) {
    return complain("the sweep has more than %d cases, which is the limit", MAX_CASES);
}

static bool has_routine(const sweep *s, const clave_routine_info *routine) {
    for (size_t i = 0; i < s->routine_count; i++) {
        if (s->routines[i] == routine)
            return true;
    }
    return false;
}

static void add_routine(sweep *s, const clave_routine_info *routine) {
    if (!has_routine(s, routine) && s->routine_count < MAX_ROUTINES)
        s->routines[s->routine_count++] = routine;
}

bool sweep_add_routines(sweep *s, const char *text) {
    for (short_text name; next_item(&text, &name);) {
        bench_case c = {0};
        if (!strcasecmp(name.text, "all")) {
            for (clave_routine i = 0; clave_routine_at(i); i++)
                add_routine(s, clave_routine_at(i));
        } else if (!case_begin(&c, name.text)) {
            return false;
        }
        add_routine(s, c.routine);
    }
    return true;
}

static bool append(value_list *list, argument_value value) {
    if (list->count == MAX_CASES)
        return too_many();
    if ((list->count & (list->count - 1)) == 0)
        list->values = resize(list->values, 2 * list->count + 1, sizeof value);
    list->values[list->count++] = value;
    return true;
}

/* FIRST:LAST, FIRST:LAST:STEP or FIRST:LAST:xFACTOR. */
static bool append_range(value_list *list, argument which, const char *text) {
    int64_t first = 0;
    int64_t last = 0;
    int64_t step = 1;
    double factor = 0;
    const char *at = text;
    bool read = scan_integer(&at, &first) && *at++ == ':' && scan_integer(&at, &last);
    if (read && *at == ':') {
        bool multiplies = at[1] && strchr("xX*", at[1]);
        at += 1 + multiplies;
        read = multiplies ? scan_real(&at, &factor) && factor > 1 && first > 0
                          : scan_integer(&at, &step) && step > 0;
    }
    int64_t least = argument_kind(which) == KIND_INTEGER ? INT32_MIN : which == ARG_SHAPE;
    if (!read || *at || first < least || last < first || last > INT64_MAX / 2)
        return complain("%s takes a rising range such as 64:4096:x2 or 100:1000:100, not '%s'",
                        argument_flags[which].name, text);
    for (int64_t value = first;; value += step) {
        if (!append(list, (argument_value){.axes = {value}}))
            return false;
        if (factor > 0)
            step = (int64_t)fmin(fmax(1, round((double)value * (factor - 1))), 0x1p62);
        if (step > last - value)
            return true;
    }
}

static bool append_item(value_list *list, argument which, const char *text) {
    value_kind kind = argument_kind(which);
    if (kind == KIND_CHOICE && !strcasecmp(text, "all")) {
        list->is_all = true;
        for (int64_t i = 0; *choice_at(argument_flags[which].value, i).text; i++)
            append(list, (argument_value){.axes = {i}});
        return true;
    }
    if (strchr(text, ':') && (kind == KIND_SIZE || kind == KIND_INTEGER || kind == KIND_AXES))
        return append_range(list, which, text);
    argument_value value;
    return argument_parse(which, text, &value) && append(list, value);
}

bool sweep_set(sweep *s, argument which, const char *text) {
    value_list *list = &s->lists[which];
    free(list->values);
    *list = (value_list){0};
    for (short_text item; next_item(&text, &item);) {
        if (!append_item(list, which, item.text))
            return false;
    }
    return true;
}

void sweep_release(sweep *s) {
    for (argument which = 0; which < ARG_COUNT; which++)
        free(s->lists[which].values);
    *s = (sweep){0};
}

/* One routine's share of a sweep. */
typedef struct {
    const value_list *lists[ARG_COUNT];
    bool skips_precisions; /* that the routine lacks: among many, those are no mistake */
    case_visitor *visitor;
} walk;

static bool visit_case(const walk *w, bench_case c) {
    if (w->skips_precisions &&
        !strstr(case_precisions(&c), argument_format(ARG_PRECISION, c.values[ARG_PRECISION]).text))
        return true;
    if (!case_complete(&c)) /* "all" means those that are legal: herk has no plain transpose */
        return w->lists[ARG_TRANSA] && w->lists[ARG_TRANSA]->is_all &&
               strstr(complaint(), argument_key(ARG_TRANSA));
    w->visitor->count++;
    return !w->visitor->visit || w->visitor->visit(&c, w->visitor->context);
}

static bool visit_from(const walk *w, bench_case *c, argument which) {
    while (which < ARG_COUNT && !w->lists[which])
        which++;
    if (which == ARG_COUNT)
        return visit_case(w, *c);
    const clave_routine_info *routine = c->routine; /* which --batch may change */
    for (size_t i = 0; i < w->lists[which]->count; i++) {
        case_set_value(c, which, w->lists[which]->values[i]);
        if (!visit_from(w, c, which + 1))
            return false;
        c->routine = routine;
    }
    return true;
}

static bool visit_routine(const sweep *s, const sweep *outer, const clave_routine_info *routine,
                          case_visitor *visitor) {
    bench_case c = {.routine = routine};
    bench_case widest = c;
    walk w = {.visitor = visitor};
    double count = 1;
    for (argument which = 0; which < ARG_COUNT; which++) {
        const value_list *list = &(outer && outer->lists[which].count ? outer : s)->lists[which];
        if (list->count == 0 || !case_takes(&widest, which))
            continue;
        /* Any batch among them gives gemm the arguments of its batched form. */
        for (size_t i = 0; which == ARG_BATCH && i < list->count; i++)
            case_set_value(&widest, which, list->values[i]);
        w.lists[which] = list;
        visitor->used[which] = true;
        count *= (double)list->count;
    }
    const value_list *precisions = w.lists[ARG_PRECISION];
    w.skips_precisions = precisions && (precisions->is_all || s->routine_count > 1 ||
                                        precisions != &s->lists[ARG_PRECISION]);
    if ((double)visitor->count + count > MAX_CASES)
        return too_many();
    visitor->count += visitor->only_counts ? (size_t)count : 0;
    return visitor->only_counts || visit_from(&w, &c, 0);
}

bool sweep_each(const sweep *s, const sweep *outer, case_visitor *visitor) {
    for (size_t i = 0; i < s->routine_count; i++) {
        bool picked = !outer || outer->routine_count == 0 || has_routine(outer, s->routines[i]);
        if (picked && !visit_routine(s, outer, s->routines[i], visitor))
            return false;
    }
    return true;
}
