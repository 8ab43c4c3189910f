clave_test(cli_verifier SOURCES verifier.c LIBRARIES clave_cli)
clave_test(cli_bench SOURCES bench.c ../support/rows.c LIBRARIES clave_cli)
add_dependencies(test_cli_bench clave_program)
