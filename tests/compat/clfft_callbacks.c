/* A callback is the user's code: it means what it says, whatever names it uses. */
#include "compat/plans.h"

#define LOAD "(global void *data, uint at, global void *user)"
#define STORE "(global void *data, uint at, global void *user, float2 v)"
#define ELEMENT "((global float2 *)data)[at]"

static void set_callback(clfftPlanHandle plan, clfftCallbackType type, const char *name,
                         const char *source, cl_mem user_data) {
    assert_success(clfftSetPlanCallback(plan, name, source, 0, type, &user_data, 1));
}

/* Each load doubles, and each store negates. */
static void check_sources(const char *load_name, const char *load, const char *store_name,
                          const char *store) {
    clfftPlanHandle plan = new_plan(CLFFT_1D, 4, 0);
    cl_mem x = FLOATS(RAMP);
    set_callback(plan, PRECALLBACK, load_name, load, NULL);
    set_callback(plan, POSTCALLBACK, store_name, store, NULL);
    if (transform(plan, CLFFT_FORWARD, &x, NULL) != CLFFT_SUCCESS)
        fail_msg("%s", clave_last_error());
    assert_floats(x, -20, 0, 4, -4, 4, 0, 4, 4);
}

static void names_may_be_those_of_components(void **state) {
    (void)state;
    check_sources("x",
                  "__constant float y = 2, s0 = 1; constant char brace = '}';\n"
                  "float lo(float2 v) { return v.lo * s0; }\n"
                  "float2 x" LOAD "{ float2 v = " ELEMENT "; return y * (float2)(lo(v), v.y); }",
                  "m", "void m" STORE "{ " ELEMENT " = -v.xy; }");
}

static void names_may_be_the_kernels_or_the_languages(void **state) {
    (void)state;
    check_sources("fft",
                  "enum { real, imaginary, PRECISION };\n"
                  "#define MAKE(name) float2 name(float2 v) { return 2 * v; }\n"
                  "MAKE(multiply)\n"
                  "#define fma nonsense\n"
                  "constant float step = imaginary;\n"
                  "float2 fft" LOAD "{ return step * multiply(" ELEMENT "); }",
                  "store",
                  "float2 min(float2 a, float2 b) { return a - b; }\n"
                  "void store" STORE "{ " ELEMENT " = min(0, v); }");
}

static void the_preprocessor_sees_the_names_as_written(void **state) {
    (void)state;
    check_sources("load",
                  "#ifndef two\nconstant float two = 2;\n#endif\n"
                  "#define JOIN(a, b) a##b\n#define NAMED(a) JOIN(a, _of)\n"
                  "typedef struct { float2 v; } point;\n"
                  "point point_of(float2 v) { return (point){two * v}; }\n"
                  "#define load(data, at, user) NAMED(point)(" ELEMENT ").v",
                  " store\n", "void store" STORE "{ " ELEMENT " = -v; } // no last line end");
}

/* clFFT has the two in one kernel only for short lengths. */
static void both_sources_may_define_one_name(void **state) {
    (void)state;
    check_sources("callback",
                  "constant float factor = 2;\nfloat2 same(float2 v) { return v; }\n"
                  "float2 callback" LOAD "{ return factor * " ELEMENT "; }",
                  "callback",
                  "constant float factor = -1;\nfloat2 same(float2 v);\n"
                  "void callback" STORE "{ " ELEMENT " = factor * same(v); }");
}

/* The results of a batch all have one place, and the store sorts them out. */
static void callbacks_need_no_buffers(void **state) {
    (void)state;
    clfftPlanHandle plan = out_of_place(new_plan(CLFFT_1D, 4, 0));
    cl_mem sums = FLOATS(0, 0, 0, 0), none = NULL;
    set_callback(plan, PRECALLBACK, "load", "float2 load" LOAD "{ return (float2)(at, 0); }", NULL);
    set_callback(plan, POSTCALLBACK, "store",
                 "void store" STORE "{ atomic_add((global int *)user + at, (int)rint(v.x)); }",
                 sums);
    assert_success(clfftSetPlanBatchSize(plan, 2));
    assert_success(clfftSetPlanDistance(plan, 4, 0));
    assert_success(transform(plan, CLFFT_FORWARD, &none, &none));
    assert_int_equal(index_at(sums, 0), 28);
    assert_int_equal((cl_int)index_at(sums, 3), -4);
}

/* Each transform reads the other's input, far enough away to be another group's. */
static void a_load_sees_the_input_under_the_output(void **state) {
    (void)state;
    enum { BATCH = 512 };
    static float data[8 * BATCH] = {RAMP};
    clfftPlanHandle plan = out_of_place(new_plan(CLFFT_1D, 4, 0));
    cl_mem x = buffer_of(data, sizeof data);
    set_callback(plan, PRECALLBACK, "first", "float2 first" LOAD "{ at %= 4; return " ELEMENT "; }",
                 NULL);
    assert_success(clfftSetPlanBatchSize(plan, BATCH));
    assert_success(transform(plan, CLFFT_FORWARD, &x, &x));
    download(x, data, sizeof data);
    for (int i = 0; i < 8 * BATCH; i++)
        assert_float_equal(data[i], (float[]){RAMP_SPECTRUM}[i % 8], 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_may_be_those_of_components),
        cmocka_unit_test(names_may_be_the_kernels_or_the_languages),
        cmocka_unit_test(the_preprocessor_sees_the_names_as_written),
        cmocka_unit_test(both_sources_may_define_one_name),
        cmocka_unit_test(callbacks_need_no_buffers),
        cmocka_unit_test(a_load_sees_the_input_under_the_output),
    };
    return cmocka_run_group_tests(tests, open_device, close_plans);
}
