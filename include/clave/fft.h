/* Discrete Fourier transforms of any length and layout. */
#ifndef CLAVE_FFT_H
#define CLAVE_FFT_H

#include "core.h"

#endif
