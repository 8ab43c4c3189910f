/* For libraries that offer another interface on top of Clave, as its drop-ins do. */
#ifndef CLAVE_ADAPTERS_H
#define CLAVE_ADAPTERS_H

#include "routines.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Makes a call that the adapter refuses by itself show as Clave's own refusals do: in
 * clave_last_error, CLAVE_LOG, CLAVE_TRACE and the count of `clave run`. */
CLAVE_API void clave_report_refusal(const char *call, const char *cause);

/* As clave_amax, clave_amin, clave_max or clave_min, whichever `routine` names, but a NaN is passed
 * over in the first position too. A vector of nothing but NaN gives that position. */
CLAVE_API clave_status clave_search_numbers(const clave_call *call, clave_routine routine,
                                            clave_view x, clave_index result);

#ifdef __cplusplus
}
#endif
#endif
