clave_preload(plant plant.c)
target_link_libraries(plant PRIVATE ${CMAKE_DL_LIBS})

clave_test(check SOURCES check.c)
add_dependencies(test_check clave_program idle plant)
