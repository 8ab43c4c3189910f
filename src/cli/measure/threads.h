/* The threads of a library that computes on the host. Where PoCL's threads are pinned to cores,
 * these may be too. */
#ifndef CLAVE_CLI_THREADS_H
#define CLAVE_CLI_THREADS_H

#include <stdbool.h>

enum { MAX_LISTED_THREADS = 1024 };

typedef struct {
    int ids[MAX_LISTED_THREADS];
    int count;
} thread_list;

/* Those of this process. */
void threads_now(thread_list *list);

/* Adds those that have started since `before`. */
void threads_adopt(thread_list *own, const thread_list *before);

bool threads_can_pin(const thread_list *own);

/* The caller gets the first core, and the others the rest in turn. */
void threads_pin(const thread_list *own);
void threads_free(const thread_list *own);

#endif
