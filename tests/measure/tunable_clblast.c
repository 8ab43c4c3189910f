/* A CLBlast that only tells, in the file overrides.txt, which parameters it was given. */
#include <stdio.h>
#include <string.h>

enum { MISSING_PARAMETER = -2047 };

void CLBlastSgemm(void) {
}

int CLBlastOverrideParameters(void *device, const char *kernel, int precision, size_t count,
                              const char **names, const size_t *values) {
    if (!device || (!strcmp(kernel, "Xdot") && count < 2))
        return MISSING_PARAMETER;
    FILE *out = fopen("overrides.txt", "a");
    fprintf(out, "%s %d", kernel, precision);
    for (size_t i = 0; i < count; i++)
        fprintf(out, " %s=%zu", names[i], values[i]);
    fputc('\n', out);
    return fclose(out);
}
