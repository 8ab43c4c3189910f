/* The release of clFFT whose interface Clave serves. */
#define clfftVersionMajor 2
#define clfftVersionMinor 12
#define clfftVersionPatch 2
