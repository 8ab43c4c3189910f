# libclave_cblas is preloaded into programs that may never need a device, so it leaves Clave and
# OpenCL to libclave_offload, which it opens. Neither is ever unloaded: the queue is the process's.
clave_drop_in(clave_offload
  SOURCES ../host/loops.c ../host/offload.c ../host/queue.c ../host/rotations.c ../host/transfer.c)
target_link_libraries(clave_offload PRIVATE m)

clave_drop_in(clave_cblas SOURCES call.c routines.c ../host/route.c ../host/rule.c ../host/system.c)
target_link_libraries(clave_cblas PRIVATE ${CMAKE_DL_LIBS} m)
target_link_options(clave_cblas PRIVATE LINKER:--as-needed LINKER:-z,nodelete)
add_dependencies(clave_cblas clave_offload)
