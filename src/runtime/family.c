#include "runtime/family.h"

#include "base/integers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The first of NVIDIA's drivers whose PTX has mma.m16n8k8 (6.5), cp.async's hint for the cache
 * (7.4), and warpgroup products (8.0). */
enum { OLDEST_DRIVER = 190, DRIVER_FOR_MMA = 440, DRIVER_FOR_ASYNC = 470, DRIVER_FOR_TENSOR = 525 };

/* Hopper's driver reports 48 KB, yet a static array may fill what the chip gives one block. The
 * assembler holds every other chip to 48 KB, of which the driver takes a little. */
enum { HOPPER_LOCAL_BYTES = 226 << 10, NVIDIA_KEEPS_BYTES = 64 };

static void find_nvidia(device_facts *facts) {
    int chip = facts->capability;
    long driver = strtol(facts->driver, NULL, 10);
    if (driver < OLDEST_DRIVER) /* it is numbered otherwise, and may refuse what it lacks */
        driver = DRIVER_FOR_TENSOR;
    snprintf(facts->family, sizeof facts->family, "gpu nvidia sm_%d", chip);
    facts->instructions = (chip >= 75 && driver >= DRIVER_FOR_MMA ? HAS_MMA : 0) |
                          (chip >= 80 && driver >= DRIVER_FOR_ASYNC ? HAS_ASYNC_COPY : 0) |
                          (chip == 90 && driver >= DRIVER_FOR_TENSOR ? HAS_WGMMA : 0);
    facts->static_local_bytes =
        chip == 90 ? HOPPER_LOCAL_BYTES : facts->local_bytes - NVIDIA_KEEPS_BYTES;
}

/* AMD's drivers name a device "gfx90a:sramecc+:xnack-", and older chips by a code name. Mesa says
 * "AMD Radeon RX 6600 (radeonsi, navi23, ...)", and "gfx1201" for the newest. */
static int amd_architecture(const char *name) {
    static const struct {
        const char *code_name;
        int architecture;
    } chips[] = {{"navi1", 0x1010},   {"navi2", 0x1030}, {"vangogh", 0x1033}, {"rembrandt", 0x1035},
                 {"raphael", 0x1036}, {"navi3", 0x1100}, {"phoenix", 0x1103}};
    const char *digits = strstr(name, "gfx");
    if (digits)
        return (int)strtol(digits + strlen("gfx"), NULL, 16);
    for (size_t i = 0; i < COUNT(chips); i++)
        if (strstr(name, chips[i].code_name))
            return chips[i].architecture;
    return 0;
}

static void find_amd(device_facts *facts) {
    int chip = facts->architecture = amd_architecture(facts->name);
    bool is_cdna = chip == 0x908 || chip == 0x90a || (chip >= 0x940 && chip < 0x1000);
    const char *line = is_cdna ? "cdna" : chip >= 0x1000 ? "rdna" : "gcn";
    if (chip)
        snprintf(facts->family, sizeof facts->family, "gpu amd %s gfx%x", line, chip);
    else
        snprintf(facts->family, sizeof facts->family, "gpu amd %s", line);
    facts->instructions = is_cdna && facts->sub_group == 64                           ? HAS_MFMA
                          : chip >= 0x1100 && chip < 0x1250 && facts->sub_group == 32 ? HAS_WMMA
                                                                                      : 0;
}

/* Only Intel's own driver has sub-groups of known sizes, and counts EUs as compute units. */
static const char *find_intel(device_facts *facts) {
    bool has_dpas = facts->extensions & INTEL_MATRIX;
    facts->instructions = !has_dpas                ? 0
                          : facts->sub_group == 8  ? HAS_DPAS8
                          : facts->sub_group == 16 ? HAS_DPAS16
                                                   : 0;
    return !facts->sub_group           ? "gpu intel"
           : facts->architecture >= 20 ? "gpu intel xe2"
           : facts->sub_group == 16    ? "gpu intel xe-hpc"
           : has_dpas                  ? "gpu intel xe-hpg"
           : facts->architecture >= 12 ? "gpu intel xe-lp"
                                       : "gpu intel gen";
}

/* These makers' drivers put other numbers in the vendor's place. */
static const char *family_by_name(const char *name) {
    static const char *const families[][2] = {{"Apple", "gpu apple"},
                                              {"Mali", "gpu mobile mali"},
                                              {"Adreno", "gpu mobile adreno"},
                                              {"PowerVR", "gpu mobile powervr"}};
    for (size_t i = 0; i < COUNT(families); i++)
        if (strstr(name, families[i][0]))
            return families[i][1];
    return "gpu";
}

void find_family(device_facts *facts) {
    facts->instructions = 0;
    facts->static_local_bytes = facts->local_bytes;
    if (facts->capability)
        find_nvidia(facts);
    else if (facts->vendor == VENDOR_AMD && !facts->is_cpu)
        find_amd(facts);
    else
        snprintf(facts->family, sizeof facts->family, "%s",
                 facts->is_cpu                    ? "cpu"
                 : facts->vendor == VENDOR_NVIDIA ? "gpu nvidia"
                 : facts->vendor == VENDOR_INTEL  ? find_intel(facts)
                                                  : family_by_name(facts->name));
}
