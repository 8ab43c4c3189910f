/* Naming a device, and what is said when there is none. */
#include "safety/layer/layer.h"
#include "support/shell.h"

#include <stdio.h>

enum { ROOM = 64 };

static cl_device_id found(const char *name, size_t turn) {
    cl_device_id id = NULL;
    assert_ok(clave_find_device(name, turn, &id));
    return id;
}

static void a_device_has_several_names(void **state) {
    (void)state;
    cl_device_id ids[ROOM];
    size_t count = 0;
    assert_ok(clave_list_devices(ids, ROOM, &count));
    take_pose("small"); /* of every device */
    for (size_t turn = 0; turn <= count; turn++) {
        char index[32];
        snprintf(index, sizeof index, "%zu", turn % count);
        const char *const names[] = {NULL, "", index, "GPU", "gpu", "small POSED"};
        for (int i = 0; i < 6; i++)
            assert_ptr_equal(found(names[i], turn), ids[turn % count]);
    }
    cl_device_id id = NULL;
    assert_int_equal(clave_find_device("63", 0, &id), CLAVE_BAD_VALUE);
    assert_int_equal(clave_find_device("no such card", 0, &id), CLAVE_BAD_VALUE);
    assert_contains(clave_last_error(), "'no such card'");
}

static void an_idle_driver_is_not_called_missing(void **state) {
    (void)state;
    *this_pose() = (pose){.no_devices = true};
    size_t count = 1;
    assert_int_equal(clave_list_devices(NULL, 0, &count), CLAVE_UNSUPPORTED);
    assert_int_equal(count, 0);
    assert_contains(clave_last_error(), "is installed but offers no device");
    assert_lacks(clave_last_error(), "Install");
}

static void nor_is_one_that_does_not_load(void **state) {
    (void)state;
    expect_exit(2, "mkdir vendors && echo libgone.so >vendors/gone.icd && "
                   "env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS=vendors clave devices");
    assert_contains(shell_err, "vendors/gone.icd registers a driver, but that did not load");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_has_several_names),
        cmocka_unit_test(an_idle_driver_is_not_called_missing),
        cmocka_unit_test(nor_is_one_that_does_not_load),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
