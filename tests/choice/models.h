/* Devices as their drivers describe them. All else, their profiles too, follows as on a real one.
 */
#ifndef CLAVE_TESTS_MODELS_H
#define CLAVE_TESTS_MODELS_H

#include "runtime/device.h"

typedef enum {
    TWO_CORES,
    MANY_CORES, /* with AVX-512 */
    CPU_AS_PORTABLE,
    SMALL_GPU, /* 16 KB of local memory and groups of 64 */
    PLAIN_GPU,
    PASCAL,
    TURING,
    AMPERE,
    AMPERE_CONSUMER,
    ADA,
    HOPPER,
    HOPPER_ON_520,
    BLACKWELL,
    BLACKWELL_CONSUMER,
    POLARIS,
    VEGA,
    MI100,
    MI250,
    MI300,
    RDNA2,
    RDNA3,
    RDNA3_ON_RUSTICL,
    RDNA4,
    SKYLAKE,
    TIGER_LAKE,
    ALCHEMIST,
    ALCHEMIST_ON_RUSTICL,
    PONTE_VECCHIO,
    BATTLEMAGE,
    APPLE_M1,
    MALI_MIDGARD,
    MALI_VALHALL,
    ADRENO,
    POWERVR,
    PAPER_MODELS
} paper_model;

/* Sets its facts and its tuning, from the built-in files alone. */
void describe_model(paper_model model, device_state *state);

/* The first whose name or family holds the text; PAPER_MODELS for none. */
paper_model model_named(const char *text);

#endif
