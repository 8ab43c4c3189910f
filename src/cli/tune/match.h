/* Whether a candidate is faster than the leader, or only lucky. The two are timed in turn, round
 * after round, until the rounds that it has won leave no doubt: Wald's sequential test. */
#ifndef CLAVE_CLI_TUNE_MATCH_H
#define CLAVE_CLI_TUNE_MATCH_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_ROUNDS = 40 };

/* What the leader's times have shown of the machine. It starts as zeros. */
typedef struct {
    double latest; /* of those times */
    double calm;   /* the share of the recent ones that agreed with the one before */
} steadiness;

/* It starts as zeros. */
typedef struct {
    double candidate[MOST_ROUNDS], leader[MOST_ROUNDS]; /* seconds */
    size_t rounds, won;
    double evidence; /* the logarithm of the odds that the candidate is faster */
} match;

void match_add(match *self, steadiness *machine, double candidate, double leader);
bool match_is_won(const match *self);
bool match_is_over(const match *self);

#endif
