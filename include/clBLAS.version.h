/* The release of clBLAS whose interface Clave serves. */
#define clblasVersionMajor 2
#define clblasVersionMinor 12
#define clblasVersionPatch 0
