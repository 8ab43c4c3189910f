clave_test(disk_cache INTERNAL SOURCES disk_cache.c folder.c)
