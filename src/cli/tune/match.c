#include "cli/tune/match.h"

#include <math.h>

#define LEAST_GAIN 1.02
#define WINNING_ODDS 1e4

/* The chance of winning a round: for a faster candidate; and for one that is no faster, on a busy
 * and on a calm machine. So a match takes from 5 to 16 rounds, if none is lost. */
#define MERIT 0.9
#define BUSY_LUCK 0.5
#define CALM_LUCK 0.1

#define WEIGHT_OF_LATEST 0.2

void match_add(match *self, steadiness *machine, double candidate, double leader) {
    bool agrees = fmax(leader, machine->latest) < LEAST_GAIN * fmin(leader, machine->latest);
    machine->calm += WEIGHT_OF_LATEST * (agrees - machine->calm);
    machine->latest = leader;
    double luck = BUSY_LUCK + machine->calm * (CALM_LUCK - BUSY_LUCK);
    bool wins = leader > LEAST_GAIN * candidate;
    self->evidence += log(wins ? MERIT / luck : (1 - MERIT) / (1 - luck));
    self->won += wins;
    self->candidate[self->rounds] = candidate;
    self->leader[self->rounds++] = leader;
}

bool match_is_won(const match *self) {
    return self->evidence >= log(WINNING_ODDS);
}

bool match_is_over(const match *self) {
    return self->evidence < 0 || match_is_won(self) || self->rounds == MOST_ROUNDS;
}
