/* Clave refuses a call with a status and an operand's name. Each foreign interface has one table
 * that turns the pair into a code of its own. All three pass OpenCL's errors on unchanged. */
#ifndef CLAVE_COMPAT_STATUS_H
#define CLAVE_COMPAT_STATUS_H

#include <clave/routines.h>

#define ONLY(routine) (UINT64_C(1) << (routine))
#define ONE_VECTOR                                                                                 \
    (ONLY(CLAVE_SCAL) | ONLY(CLAVE_NRM2) | ONLY(CLAVE_ASUM) | ONLY(CLAVE_SUM) | ONLY(CLAVE_AMAX) | \
     ONLY(CLAVE_AMIN) | ONLY(CLAVE_MAX) | ONLY(CLAVE_MIN))

typedef struct {
    const char *name; /* NULL for any operand, which ends the list */
    int bad_buffer, bad_stride, short_buffer;
    uint64_t routines; /* of ONLY(), where the row does not hold for all */
} operand_codes;

typedef struct {
    int bad_value, bad_size, unsupported;
    const operand_codes *operands; /* the first match counts */
} status_table;

/* `status` is this thread's latest, and `routine` is ONLY(its routine), or 0. */
int foreign_status(const status_table *table, clave_status status, const char *operand,
                   uint64_t routine);

void report_refusal(const char *call, int code, const char *cause);

/* Reports a call that the drop-in refuses by itself, as Clave reports its own. */
static inline int refuse(const char *call, int code, const char *cause) {
    report_refusal(call, code, cause);
    return code;
}

#endif
