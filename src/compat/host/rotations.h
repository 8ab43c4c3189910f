/* The plane rotations of the plain loops. `v` holds a routine's operands. */
#ifndef CLAVE_COMPAT_HOST_ROTATIONS_H
#define CLAVE_COMPAT_HOST_ROTATIONS_H

#include "compat/host/elements.h"

void make_rotation(const host_view *v);
void make_modified_rotation(const host_view *v);

/* (x, y) = H (x, y), for H by columns; and for the H that param holds. */
void rotate(const host_view *v, const double h[4]);
void rotate_modified(const host_view *v);

#endif
