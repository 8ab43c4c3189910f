#include "fft/tile.h"

#include "base/integers.h"

#include <limits.h>
#include <math.h>

int fft_butterfly_factor(int radix) {
    return radix % 4 == 0 ? 4 : (int)least_factor(radix);
}

/* Completes `trial` with falling radices. The fewest stages win, and then the most even ones. */
static void try_radices(int max_radix, int64_t rest, int most, int score, fft_tile *trial,
                        int *best_score, fft_tile *best) {
    enum { STAGE_SCORE = 1000 };
    if (rest == 1) { /* a worse score was cut off on the way */
        *best_score = score;
        *best = *trial;
    }
    int stage = trial->stages;
    for (int radix = (int)min64(most, rest); radix > 1 && stage < FFT_MAX_STAGES; radix--) {
        /* Gaps after a first radix like 20 leave bank conflicts that 25 or 32 would not. */
        bool conflicts = stage == 0 && radix > 16 && radix % 2 == 0 && radix % 16 != 0;
        int total = score + STAGE_SCORE + radix + (conflicts ? 8 : 0);
        if (rest % radix != 0 || total + (rest > radix ? STAGE_SCORE : 0) >= *best_score ||
            (radix > max_radix && fft_butterfly_factor(radix) != radix))
            continue;
        trial->radices[stage] = radix;
        trial->stages = stage + 1;
        try_radices(max_radix, rest / radix, radix, total, trial, best_score, best);
    }
    trial->stages = stage;
}

/* A GPU takes the axes of a shape from the fastest on, and a CPU from the slowest. */
static fft_tile choose_radices(const fft_limits *limits, const fft_pass *pass, int max_radix) {
    fft_tile tile = {0};
    int axes = fft_factor_count(pass->shape);
    for (int turn = 0; turn < max64(axes, 1); turn++) {
        int axis = limits->path == PATH_CPU && axes ? axes - 1 - turn : turn;
        int64_t size = axes ? pass->shape[axis] : pass->size;
        fft_tile trial = {0}, best = {.radices = {1}, .stages = 1};
        int score = INT_MAX;
        if (size > 1)
            try_radices(max_radix, size, (int)max64(max_radix, limits->max_prime), 0, &trial,
                        &score, &best);
        for (int stage = 0; stage < best.stages; stage++) {
            tile.axes[tile.stages] = axis;
            tile.radices[tile.stages++] = best.radices[stage];
        }
        tile.largest = (int)max64(tile.largest, best.radices[0]);
    }
    return tile;
}

static bool is_across(const fft_pass *pass) {
    return pass->sides[FFT_LOAD].across || pass->sides[FFT_STORE].across;
}

/* CPU ----------------------------------------------------------------------------------------- */

/* Three stages of 4 are faster than two of 8 that spill. */
static void avoid_spills(fft_tile *tile) {
    for (int at = 0; at + 1 < tile->stages && tile->stages < FFT_MAX_STAGES; at++) {
        int *radices = tile->radices + at;
        if (radices[0] != 8 || radices[1] != 8 || tile->axes[at] != tile->axes[at + 1])
            continue;
        for (int stage = tile->stages++; stage > at; stage--) {
            tile->radices[stage] = tile->radices[stage - 1];
            tile->axes[stage] = tile->axes[stage - 1];
        }
        radices[0] = radices[1] = radices[2] = 4;
    }
}

static void shape_for_cpu(const fft_limits *limits, const fft_pass *pass, fft_tile *tile) {
    enum { LEAST_BLOCK = 32, GROUP_POINTS = 4096 };
    if (limits->few_registers)
        avoid_spills(tile);
    tile->block = 1;
    for (int stage = tile->stages - 1; stage >= 0 && tile->block < LEAST_BLOCK; stage--)
        tile->block *= tile->radices[stage];
    tile->block = tile->block < LEAST_BLOCK ? INT_MAX : tile->block;
    tile->pitch = (pass->size + pass->size / tile->block) | 1;

    /* Enough lines to be worth a call, in equal shares of the first dimension. */
    int64_t vectors = ceil_div(pass->dimensions[0].count, limits->lanes);
    int64_t wanted = max64(GROUP_POINTS / (pass->size * limits->lanes), 1);
    if (pass->dimension_count > 1)
        wanted = ceil_div(vectors, ceil_div(vectors, wanted));
    tile->columns = wanted * limits->lanes;
    tile->group = 1;
    tile->local_bytes = limits->lanes * tile->pitch * limits->point_bytes;
}

/* GPU ----------------------------------------------------------------------------------------- */

/* The most points that a work-item holds in any stage. */
static int64_t points_held(const fft_tile *tile, int64_t points, int64_t group) {
    int64_t most = 0;
    for (int stage = 0; stage < tile->stages; stage++) {
        int radix = tile->radices[stage];
        most = max64(most, ceil_div(points / radix, group) * radix);
    }
    return most;
}

void fft_set_group(fft_pass *pass, int64_t group) {
    pass->tile.group = group;
    pass->tile.points = points_held(&pass->tile, pass->tile.columns * pass->size, group);
}

/* Registers that a group ties up for each point, weighted against work-items that hold much, little
 * or many butterflies, against groups that are very small or large, and against folding several
 * lines, which takes divisions; but a twisted load gains by several, which share the turn for their
 * middle points. The weights are fitted to timings on Hopper. */
static double waste(const fft_pass *pass, const fft_tile *tile, int max_radix) {
    enum { WARP = 32 };
    double held = (double)tile->points;
    double group = (double)round_up(tile->group, WARP);
    double crowding = fmax(held / fmax(max_radix * 1.25, tile->largest), 1);
    bool folds = pass->fold || pass->symmetry == FFT_UNFOLDED;
    bool shares_turn = pass->symmetry == FFT_UNFOLDED && pass->sides[FFT_LOAD].terms.twist_order &&
                       pass->length / 2 % WARP == 0;
    return sqrt(group * held / (double)(tile->columns * pass->size)) * crowding * (1 + 2 / held) *
           (1 + held / tile->largest / 3) * (1 + 4 / group + group / 800) *
           (folds && tile->columns > 1 ? shares_turn ? 0.7 : 1.1 : 1);
}

/* Tries the groups that give some stage even turns, and keeps what beats `best`. */
static void try_groups(const fft_limits *limits, const fft_pass *pass, int max_radix,
                       fft_tile trial, fft_tile *best) {
    enum { MOST_TURNS = 8, LEAST_TEAM = 24 }; /* as in fft_group.cl */
    int64_t points = pass->size * trial.columns;
    for (int stage = 0; stage < trial.stages; stage++)
        for (int64_t turns = 1; turns <= MOST_TURNS; turns++) {
            int64_t group = ceil_div(points / trial.radices[stage], turns);
            if (group > trial.columns * (is_across(pass) ? 1 : LEAST_TEAM))
                group = round_up(group, trial.columns);
            trial.group = min64(group, limits->max_group);
            trial.points = points_held(&trial, points, trial.group);
            if (!best->group || waste(pass, &trial, max_radix) < waste(pass, best, max_radix))
                *best = trial;
            if (trial.points > max64(limits->item_points, trial.largest))
                break;
        }
}

/* What one line adds to a run, on the side where that is least. */
static int64_t bytes_across(const fft_limits *limits, const fft_pass *pass) {
    int64_t least = limits->point_bytes;
    for (const fft_side *side = pass->sides; side < pass->sides + 2; side++)
        if (side->across)
            least = min64(least,
                          limits->point_bytes >> ((side->format != FFT_INTERLEAVED) + side->half));
    return least;
}

/* Enough lines for long runs and for a fair group, but not so many that compute units go idle. */
static int64_t columns_across(const fft_limits *limits, const fft_pass *pass, int64_t fair_points,
                              int64_t busy) {
    enum { LONG_RUN = 512, GOOD_RUN = 128, SHORT_RUN = 32 };
    int64_t columns = 1;
    for (; columns < fft_pass_lines(pass); columns *= 2) {
        int64_t run = columns * bytes_across(limits, pass);
        int64_t room = run < GOOD_RUN                             ? limits->max_points
                       : columns * limits->point_bytes < LONG_RUN ? limits->good_points / 2
                                                                  : fair_points;
        if (2 * columns * pass->size > room || (run >= SHORT_RUN && columns >= busy))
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
    pitch += fft_by_rader(pass); /* for point 0 */
    if (!is_across(pass) || tile->columns == 1)
        return pitch;
    int64_t apart = max64(128 / limits->point_bytes / tile->columns, 1);
    return (ceil_div(pitch, apart) | 1) * apart;
}

/* Such a butterfly takes most of the registers that a work-item can have. */
static bool has_wide_prime(const fft_limits *limits, const fft_tile *tile) {
    enum { WIDE_BYTES = 400 };
    return tile->stages > 1 && tile->largest % 2 != 0 &&
           tile->largest * limits->point_bytes >= WIDE_BYTES;
}

/* Few warps of those fit a compute unit, so they come in fours, one for each scheduler, and full.
 */
static bool shape_for_wide_prime(const fft_limits *limits, const fft_pass *pass, int64_t busy,
                                 fft_tile *tile) {
    enum { GROUP = 128 };
    fft_tile trial = *tile;
    trial.group = GROUP;
    trial.columns = GROUP / (pass->size / tile->largest);
    if (!has_wide_prime(limits, tile) || is_across(pass) || trial.columns == 0 ||
        trial.columns > busy)
        return false;
    trial.points = points_held(&trial, trial.columns * pass->size, GROUP);
    trial.pitch = choose_pitch(limits, pass, &trial);
    trial.local_bytes = trial.columns * trial.pitch * limits->point_bytes;
    if (trial.local_bytes <= limits->local_bytes && 3 * trial.points <= 4 * (int64_t)trial.largest)
        *tile = trial;
    return tile->group != 0;
}

static void shape_for_gpu(const fft_limits *limits, const fft_pass *pass, int max_radix,
                          int64_t columns, fft_tile *tile) {
    enum { SHORT_RUN = 32, FAIR_GROUP = 160, FEW_POINTS = 8 };
    /* Of two stages, the one with more butterflies goes first: more work-items then load. */
    if (tile->stages == 2 && tile->largest <= max_radix && !is_across(pass) && !pass->convolve &&
        !pass->shape[0]) {
        tile->radices[0] = tile->radices[1];
        tile->radices[1] = tile->largest;
    }
    int ends[] = {tile->radices[0], tile->radices[pass->convolve ? 0 : tile->stages - 1]};
    int64_t rows[] = {pass->shape[0] ? pass->shape[0] : pass->size, pass->size};
    for (int side = FFT_LOAD; side <= FFT_STORE; side++)
        tile->staged[side] =
            fft_by_rader(pass) || (!pass->sides[side].across &&
                                   rows[side] / ends[side] * limits->point_bytes < SHORT_RUN);

    int64_t fair_points = min64(FAIR_GROUP * max64(tile->largest, FEW_POINTS), limits->good_points);
    int64_t busy = ceil_div(fft_pass_lines(pass), 2 * (int64_t)limits->compute_units);
    int64_t most = is_across(pass) ? columns_across(limits, pass, fair_points, busy)
                                   : max64(min64(fair_points / pass->size, busy), 1);
    /* With whole lines in each turn, staging needs no division. */
    bool whole = tile->staged[FFT_LOAD] && !pass->convolve && most >= tile->radices[0];
    int64_t step = whole ? tile->radices[0] : max64(most / 16, 1);
    /* The points at k and LENGTH - k are folded together, on their way through the tile. */
    tile->staged[FFT_STORE] |= pass->fold || fft_stores_interleaved(pass);
    tile->staged[FFT_LOAD] |= pass->symmetry == FFT_UNFOLDED && pass->whole && !pass->convolve &&
                              !pass->sides[FFT_LOAD].across;
    if (columns)
        most = step = columns;
    else if (shape_for_wide_prime(limits, pass, busy, tile))
        return;
    fft_tile trial = *tile;
    for (trial.columns = is_across(pass) ? most : most / step * step; trial.columns > 0;
         trial.columns -= is_across(pass) ? ceil_div(trial.columns, 2) : step) {
        trial.pitch = choose_pitch(limits, pass, &trial);
        trial.local_bytes = trial.columns * trial.pitch * limits->point_bytes;
        if (trial.local_bytes <= limits->local_bytes || trial.columns == 1)
            try_groups(limits, pass, max_radix, trial, tile);
        if (tile->group && is_across(pass))
            break;
    }
}

/* One line to a group. Its real parts change hands, and then its imaginary ones: whole, or by
 * halves. */
static void shape_in_slices(const fft_limits *limits, const fft_pass *pass, fft_tile *tile) {
    tile->columns = 1;
    tile->group = limits->sliced_group;
    tile->points = points_held(tile, pass->size, tile->group);
    while (tile->group > 1 &&
           points_held(tile, pass->size, tile->group - 1) <= max64(tile->points, tile->largest))
        tile->group--;
    tile->points = points_held(tile, pass->size, tile->group);
    tile->pitch = choose_pitch(limits, pass, tile);
    tile->slices = tile->pitch * limits->point_bytes / 2 > limits->local_bytes ? 2 : 1;
    tile->local_bytes = ceil_div(tile->pitch, tile->slices) * limits->point_bytes / 2;
}

static fft_tile tile_with(const fft_limits *limits, const fft_pass *pass, int max_radix,
                          int64_t columns) {
    fft_tile tile = choose_radices(limits, pass, max_radix);
    if (limits->path == PATH_CPU)
        shape_for_cpu(limits, pass, &tile);
    else if (fft_is_sliced(limits, pass->size))
        shape_in_slices(limits, pass, &tile);
    else
        shape_for_gpu(limits, pass, max_radix, columns, &tile);
    return tile;
}

fft_tile fft_choose_tile(const fft_limits *limits, const fft_pass *pass, int64_t columns) {
    fft_tile tile = tile_with(limits, pass, limits->max_radix, columns);
    /* Few large tiles fit a compute unit, so little hides their barriers: fewer stages then win. */
    bool large = tile.stages > 3 || has_wide_prime(limits, &tile) ||
                 tile.columns * pass->size >= limits->good_points;
    if (large && limits->path != PATH_CPU && limits->item_points > limits->max_radix)
        return tile_with(limits, pass, (int)limits->item_points, columns);
    return tile;
}
