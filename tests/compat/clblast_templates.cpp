/* CLBlast's C++ interface: its default arguments, std::complex, and the calls about parameters. */
#include <clblast.h>
#include <complex>

extern "C" {
#include "compat/floats.h"
}

using namespace clblast;

static void complex_scalars_pass(void **) {
    const float values[] = {1, 2};
    cl_mem x = buffer_of(values, sizeof values);
    assert_true(Scal(1, std::complex<float>(3, 4), x, 0, 1, &device.queue) == StatusCode::kSuccess);
    const float product[] = {-5, 10};
    check_floats(x, product, sizeof product);
    assert_true(Scal(2, std::complex<float>(3, 4), x, 0, 1, &device.queue) ==
                StatusCode::kInsufficientMemoryX);
}

static void kernel_parameters_change_nothing(void **) {
    std::unordered_map<std::string, size_t> parameters;
    for (StatusCode status :
         {OverrideParameters(device.id, "Xgemm", Precision::kSingle, {{"MWG", 3}}),
          RetrieveParameters(device.id, "Xgemm", Precision::kSingle, parameters),
          TuneXgemm<float>(&device.queue, 64, 64, 64, 1, parameters), FillCache(device.id),
          ClearCache()})
        assert_true(status == StatusCode::kSuccess);
    assert_true(parameters.empty());

    const float values[] = {1, 2, 3, 4};
    cl_mem a = buffer_of(values, sizeof values), c = buffer_of(values, sizeof values);
    assert_true(Gemm(Layout::kRowMajor, Transpose::kNo, Transpose::kYes, 2, 2, 2, 1.0F, a, 0, 2, a,
                     0, 2, 0.0F, c, 0, 2, &device.queue) == StatusCode::kSuccess);
    const float product[] = {5, 11, 11, 25};
    check_floats(c, product, sizeof product);
}

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(complex_scalars_pass),
        cmocka_unit_test(kernel_parameters_change_nothing),
    };
    return cmocka_run_group_tests(tests, open_device, close_buffers);
}
