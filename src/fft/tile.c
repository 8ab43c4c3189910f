#include "fft/tile.h"

#include "runtime/integers.h"

#include <limits.h>

int fft_butterfly_factor(int radix) {
    if (radix % 4 == 0)
        return 4;
    int factor = 2;
    while (factor < radix && radix % factor != 0)
        factor++;
    return radix == 1 ? 1 : factor;
}

/* Completes `trial` with falling radices. The fewest stages win, and then the most even ones. */
static void try_radices(int max_radix, int64_t rest, int most, int score, fft_tile *trial,
                        int *best_score, fft_tile *best) {
    enum { STAGE_SCORE = 1000 };
    if (rest == 1 && score < *best_score) {
        *best_score = score;
        *best = *trial;
    }
    int stage = trial->stages;
    for (int radix = (int)min64(most, rest); radix > 1 && stage < FFT_MAX_STAGES; radix--) {
        int total = score + STAGE_SCORE + radix;
        if (rest % radix != 0 || total + (rest > radix ? STAGE_SCORE : 0) >= *best_score ||
            (radix > max_radix && fft_butterfly_factor(radix) != radix))
            continue;
        trial->radices[stage] = radix;
        trial->stages = stage + 1;
        try_radices(max_radix, rest / radix, radix, total, trial, best_score, best);
    }
    trial->stages = stage;
}

static fft_tile choose_radices(const fft_limits *limits, int64_t size, int max_radix) {
    fft_tile trial = {0};
    fft_tile best = {.radices = {1}, .stages = 1};
    int score = INT_MAX;
    if (size > 1)
        try_radices(max_radix, size, (int)max64(max_radix, limits->max_prime), 0, &trial, &score,
                    &best);
    return best;
}

static bool is_across(const fft_pass *pass) {
    return pass->sides[FFT_LOAD].across || pass->sides[FFT_STORE].across;
}

/* CPU ----------------------------------------------------------------------------------------- */

static void shape_for_cpu(const fft_limits *limits, const fft_pass *pass, fft_tile *tile) {
    enum { RUN_BYTES = 256, LEAST_BLOCK = 32, LEAST_POINTS = 512 };
    tile->block = 1;
    for (int stage = tile->stages - 1; stage >= 0 && tile->block < LEAST_BLOCK; stage--)
        tile->block *= tile->radices[stage];
    tile->block = tile->block < LEAST_BLOCK ? INT_MAX : tile->block;
    int64_t rounded =
        pass->sides[FFT_LOAD].across ? pass->size : round_up(pass->size, limits->lanes);
    tile->pitch = (rounded + rounded / tile->block) | 1;

    int64_t wanted =
        max64(is_across(pass) ? RUN_BYTES / limits->point_bytes : 1, LEAST_POINTS / pass->size);
    int64_t shared = ceil_div(fft_pass_lines(pass), limits->compute_units);
    int64_t columns = min64(min64(wanted, limits->good_points / tile->pitch),
                            min64(round_up(pass->dimensions[0].count, limits->lanes), shared));
    tile->columns = max64(columns / limits->lanes, 1) * limits->lanes;
    tile->group = 1;
    tile->local_bytes = tile->columns * tile->pitch * limits->point_bytes;
}

/* GPU ----------------------------------------------------------------------------------------- */

/* Points that a work-item is best given, and the fewest that are worth its while. */
enum { GOOD_POINTS = 16, FEW_POINTS = 8 };

/* The most points that a work-item holds in any stage. */
static int64_t points_held(const fft_tile *tile, int64_t points, int64_t group) {
    int64_t most = 0;
    for (int stage = 0; stage < tile->stages; stage++) {
        int radix = tile->radices[stage];
        most = max64(most, ceil_div(points / radix, group) * radix);
    }
    return most;
}

/* The group that wastes the fewest registers, among those that give some stage even turns. */
static void choose_group(const fft_limits *limits, int64_t size, fft_tile *tile) {
    enum { OVERHEAD = 8 };
    int64_t points = size * tile->columns;
    int64_t good_points = max64(GOOD_POINTS * 5 / 4, tile->radices[0]);
    int64_t least_turns = max64(FEW_POINTS / tile->radices[0], 1);
    int64_t best = INT64_MAX;
    tile->group = min64(limits->max_group, points);
    for (int stage = 0; stage < tile->stages; stage++)
        for (int64_t turns = least_turns; turns < least_turns + 4; turns++) {
            int64_t group = ceil_div(points / tile->radices[stage], turns);
            int64_t held = points_held(tile, points, group);
            int64_t waste = round_up(group, 32) * held * (OVERHEAD + held / tile->radices[0]) *
                            max64(held, good_points);
            if (group <= limits->max_group && waste < best) {
                best = waste;
                tile->group = group;
            }
        }
    tile->points = points_held(tile, points, tile->group);
}

/* Enough lines for a group of a fair size, and across for long runs, but not so many that compute
 * units go idle. */
static int64_t choose_columns(const fft_limits *limits, const fft_pass *pass, int radix) {
    enum { FAIR_GROUP = 96, LONG_RUN = 256, FAIR_RUN = 64, SHORT_RUN = 32 };
    int64_t lines = fft_pass_lines(pass);
    int64_t enough = min64(FAIR_GROUP * max64(radix, FEW_POINTS), limits->good_points);
    int64_t busy = ceil_div(lines, 2 * (int64_t)limits->compute_units);
    if (!is_across(pass)) {
        int64_t columns = max64(min64(enough / pass->size, busy), 1);
        /* With whole lines in each turn, staging needs no division. */
        return radix == pass->size && columns > radix ? columns / radix * radix : columns;
    }
    int64_t columns = 1;
    for (; columns < lines; columns *= 2) {
        int64_t run = columns * limits->point_bytes;
        int64_t room = run < FAIR_RUN       ? limits->max_points
                       : run < 2 * FAIR_RUN ? limits->good_points
                       : run < LONG_RUN     ? limits->good_points / 2
                                            : 2 * enough;
        if (2 * columns * pass->size > min64(room, limits->max_points) ||
            (run >= SHORT_RUN && columns >= busy))
            break;
    }
    return columns;
}

/* Lines that neighbouring work-items take together start in different banks. */
static int64_t choose_pitch(const fft_limits *limits, const fft_pass *pass, const fft_tile *tile) {
    int64_t pitch = pass->size;
    int ends[] = {tile->radices[0], tile->radices[pass->convolve ? tile->stages - 1 : 0]};
    for (int i = 0; i < 2; i++)
        pitch = max64(pitch, pass->size / ends[i] * (ends[i] | 1));
    if (!is_across(pass) || tile->columns == 1)
        return pitch;
    int64_t apart = max64(128 / limits->point_bytes / tile->columns, 1);
    return (ceil_div(pitch, apart) | 1) * apart;
}

static void shape_for_gpu(const fft_limits *limits, const fft_pass *pass, fft_tile *tile) {
    enum { SHORT_RUN = 32 };
    int ends[] = {tile->radices[0], tile->radices[pass->convolve ? 0 : tile->stages - 1]};
    for (int side = FFT_LOAD; side <= FFT_STORE; side++)
        tile->staged[side] =
            !pass->sides[side].across && pass->size / ends[side] * limits->point_bytes < SHORT_RUN;
    tile->staged[FFT_STORE] |= pass->fold;

    for (tile->columns = choose_columns(limits, pass, tile->radices[0]);; tile->columns /= 2) {
        tile->pitch = choose_pitch(limits, pass, tile);
        tile->local_bytes = tile->columns * tile->pitch * limits->point_bytes;
        if (tile->local_bytes <= limits->local_bytes || tile->columns == 1)
            break;
    }
    choose_group(limits, pass->size, tile);
}

static fft_tile tile_with(const fft_limits *limits, const fft_pass *pass, int max_radix) {
    fft_tile tile = choose_radices(limits, pass->size, max_radix);
    if (limits->path == PATH_CPU)
        shape_for_cpu(limits, pass, &tile);
    else
        shape_for_gpu(limits, pass, &tile);
    return tile;
}

fft_tile fft_choose_tile(const fft_limits *limits, const fft_pass *pass) {
    fft_tile tile = tile_with(limits, pass, limits->max_radix);
    /* Few large tiles fit a compute unit, so little hides their barriers: fewer stages then win. */
    if (limits->item_points > limits->max_radix && tile.columns * pass->size >= limits->good_points)
        return tile_with(limits, pass, (int)limits->item_points);
    return tile;
}
