/* Built programs, kept between runs. Any failure here costs a rebuild and nothing more. */
#ifndef CLAVE_RUNTIME_DISK_CACHE_H
#define CLAVE_RUNTIME_DISK_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DISK_CACHE_BYTES = 256 << 20 };

bool disk_cache_enabled(void);

/* The entry's bytes, to be freed; NULL where it is missing or damaged. */
char *disk_cache_load(uint64_t key, size_t *size);
void disk_cache_store(uint64_t key, const char *data, size_t size);

#endif
