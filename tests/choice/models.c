#include "choice/models.h"

#include "base/embedded.h"
#include "runtime/family.h"

#include <stdio.h>
#include <string.h>

#define NVIDIA(title, driver, chip, units)                                                         \
    {                                                                                              \
        title, driver, .vendor = VENDOR_NVIDIA, .path = PATH_NVIDIA, .capability = (chip),         \
                       LIMITS(units, 1024, 48)                                                     \
    }
#define CPU(kernels, units, bytes, kilobytes)                                                      \
    {                                                                                              \
        "a CPU", .path = (kernels), .is_cpu = true, .vector_bytes = (bytes),                       \
                 LIMITS(units, 4096, kilobytes)                                                    \
    }
#define AMD(title, units, wave)                                                                    \
    {                                                                                              \
        title, .vendor = VENDOR_AMD, .extensions = AMD_QUERIES, .sub_group = (wave),               \
               LIMITS(units, 256, 64)                                                              \
    }
#define INTEL(title, generation, least, matrix, ...)                                               \
    {                                                                                              \
        title, .vendor = VENDOR_INTEL, .extensions = INTEL_QUERIES | INTEL_SIZES | (matrix),       \
               .architecture = generation, .sub_group = least, LIMITS(__VA_ARGS__)                 \
    }
#define LIMITS(units, group, kilobytes)                                                            \
    .compute_units = (units), .max_group = (group), .local_bytes = (kilobytes) << 10

static const device_facts models[PAPER_MODELS] = {
    [TWO_CORES] = CPU(PATH_CPU, 2, 32, 512),
    [MANY_CORES] = CPU(PATH_CPU, 192, 64, 32),
    [CPU_AS_PORTABLE] = CPU(PATH_PORTABLE, 2, 32, 512),
    [SMALL_GPU] = {"a small GPU", LIMITS(4, 64, 16)},
    [PLAIN_GPU] = {"an unknown GPU", LIMITS(60, 256, 64)},
    [PASCAL] = NVIDIA("NVIDIA GeForce GTX 1080", "535.183.01", 61, 20),
    [TURING] = NVIDIA("Tesla T4", "470.256.02", 75, 40),
    [AMPERE] = NVIDIA("NVIDIA A100-SXM4-40GB", "535.183.01", 80, 108),
    [AMPERE_CONSUMER] = NVIDIA("NVIDIA GeForce RTX 3090", "560.94", 86, 82),
    [ADA] = NVIDIA("NVIDIA GeForce RTX 4060", "560.94", 89, 24),
    [HOPPER] = NVIDIA("NVIDIA H100 80GB HBM3", "580.65.06", 90, 132),
    [HOPPER_ON_520] = NVIDIA("NVIDIA H100 PCIe", "520.61.05", 90, 114),
    [BLACKWELL] = NVIDIA("NVIDIA B200", "580.65.06", 100, 148),
    [BLACKWELL_CONSUMER] = NVIDIA("NVIDIA GeForce RTX 5080", "580.65.06", 120, 84),
    [POLARIS] = AMD("Ellesmere", 36, 64),
    [VEGA] = AMD("gfx906:sramecc+:xnack-", 60, 64),
    [MI100] = AMD("gfx908:sramecc+:xnack-", 120, 64),
    [MI250] = AMD("gfx90a:sramecc+:xnack-", 110, 64),
    [MI300] = AMD("gfx942:sramecc+:xnack-", 304, 64),
    [RDNA2] = AMD("gfx1030", 36, 32),
    [RDNA3] = AMD("gfx1100", 48, 32),
    [RDNA3_ON_RUSTICL] = {"AMD Radeon RX 7800 XT (radeonsi, navi32, LLVM 17.0.6, DRM 3.54)",
                          .vendor = VENDOR_AMD, LIMITS(60, 1024, 64)},
    [RDNA4] = AMD("gfx1201", 32, 32),
    [SKYLAKE] = INTEL("Intel(R) HD Graphics 530", 9, 8, 0, 24, 256, 64),
    [TIGER_LAKE] = INTEL("Intel(R) Iris(R) Xe Graphics", 12, 8, 0, 96, 512, 64),
    [ALCHEMIST] = INTEL("Intel(R) Arc(TM) A770 Graphics", 12, 8, INTEL_MATRIX, 512, 1024, 64),
    [ALCHEMIST_ON_RUSTICL] = {"Mesa Intel(R) Arc(tm) A750 Graphics (DG2)", .vendor = VENDOR_INTEL,
                              LIMITS(28, 1024, 64)},
    [PONTE_VECCHIO] =
        INTEL("Intel(R) Data Center GPU Max 1100", 12, 16, INTEL_MATRIX, 448, 1024, 128),
    [BATTLEMAGE] = INTEL("Intel(R) Arc(TM) B580 Graphics", 20, 16, INTEL_MATRIX, 160, 1024, 128),
    [APPLE_M1] = {"Apple M1", LIMITS(8, 256, 32)},
    [MALI_MIDGARD] = {"Mali-T860", LIMITS(4, 256, 32)},
    [MALI_VALHALL] = {"Mali-G610 r0p0", LIMITS(4, 1024, 32)},
    [ADRENO] = {"QUALCOMM Adreno(TM) 740", LIMITS(6, 1024, 32)},
    [POWERVR] = {"PowerVR Rogue GE8320", LIMITS(1, 512, 4)},
};

void describe_model(paper_model model, device_state *state) {
    static tuning loaded[PAPER_MODELS];
    device_facts *facts = &state->facts;
    *facts = models[model];
    facts->fp64 = true;
    facts->vector_bytes = facts->is_cpu ? facts->vector_bytes : 16;
    facts->max_buffer_bytes = INT64_C(1) << 40;
    facts->memory_bytes = INT64_C(1) << 42;
    find_family(facts);
    tuning_fault fault;
    if (!loaded[model].profile.units)
        for (const embedded_file *file = embedded_tuning; file->name; file++)
            tuning_parse(file->text, (tuned_device){facts->name, facts->family}, &loaded[model],
                         &fault);
    state->tuning = loaded[model];
}

paper_model model_named(const char *text) {
    paper_model model = 0;
    for (device_state state; model < PAPER_MODELS; model++) {
        describe_model(model, &state);
        if (strstr(state.facts.name, text) || strstr(state.facts.family, text))
            break;
    }
    return model;
}
