#include "compat/status.h"

#include <clave/adapters.h>
#include <stdio.h>
#include <string.h>

static const operand_codes *row_of(const operand_codes *row, const char *operand,
                                   uint64_t routine) {
    for (; row->name; row++)
        if (strcmp(row->name, operand) == 0 && (!row->routines || row->routines & routine))
            break;
    return row;
}

int foreign_status(const status_table *table, clave_status status, const char *operand,
                   uint64_t routine) {
    switch (status) {
    case CLAVE_OK: return CL_SUCCESS;
    case CLAVE_BAD_VALUE: return table->bad_value;
    case CLAVE_BAD_SIZE: return table->bad_size;
    case CLAVE_BAD_STRIDE: return row_of(table->operands, operand, routine)->bad_stride;
    case CLAVE_BAD_BUFFER: return row_of(table->operands, operand, routine)->bad_buffer;
    case CLAVE_SHORT_BUFFER: return row_of(table->operands, operand, routine)->short_buffer;
    case CLAVE_UNSUPPORTED: return table->unsupported;
    case CLAVE_BUILD_FAILED: return CL_BUILD_PROGRAM_FAILURE;
    case CLAVE_NO_MEMORY:
    case CLAVE_OPENCL_FAILED: break;
    }
    return clave_last_opencl_error() != CL_SUCCESS ? clave_last_opencl_error()
                                                   : CL_OUT_OF_HOST_MEMORY;
}

void report_refusal(const char *call, int code, const char *cause) {
    char words[256];
    snprintf(words, sizeof words, "%s (status %d)", cause, code);
    clave_report_refusal(call, words);
}
