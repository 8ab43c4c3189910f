/* An empty folder for one test: its working folder, its CLAVE_CACHE, and its cmocka state. */
#ifndef CLAVE_TESTS_SAFETY_FOLDER_H
#define CLAVE_TESTS_SAFETY_FOLDER_H

#include <stddef.h>

int enter_cache_folder(void **state);
int remove_cache_folder(void **state);

#define IN_CACHE_FOLDER(test)                                                                      \
    cmocka_unit_test_setup_teardown(test, enter_cache_folder, remove_cache_folder)

size_t count_files(const char *pattern);
void remove_files(const char *pattern);

#endif
