/* clBLAS's routines by name: see entry.h. */
#include "compat/clblas/call.h"

/* clang-format off */
/* Level 1 */
clblasStatus clblasSswap(TAKES(SWAP, s)) { return RUN(SWAP, s); }
clblasStatus clblasDswap(TAKES(SWAP, d)) { return RUN(SWAP, d); }
clblasStatus clblasCswap(TAKES(SWAP, c)) { return RUN(SWAP, c); }
clblasStatus clblasZswap(TAKES(SWAP, z)) { return RUN(SWAP, z); }

clblasStatus clblasScopy(TAKES(COPY, s)) { return RUN(COPY, s); }
clblasStatus clblasDcopy(TAKES(COPY, d)) { return RUN(COPY, d); }
clblasStatus clblasCcopy(TAKES(COPY, c)) { return RUN(COPY, c); }
clblasStatus clblasZcopy(TAKES(COPY, z)) { return RUN(COPY, z); }

clblasStatus clblasSscal(TAKES(SCAL, s)) { return RUN(SCAL, s); }
clblasStatus clblasDscal(TAKES(SCAL, d)) { return RUN(SCAL, d); }
clblasStatus clblasCscal(TAKES(SCAL, c)) { return RUN(SCAL, c); }
clblasStatus clblasZscal(TAKES(SCAL, z)) { return RUN(SCAL, z); }

clblasStatus clblasCsscal(TAKES(SCAL, s)) { return RUN(SCAL, c); }
clblasStatus clblasZdscal(TAKES(SCAL, d)) { return RUN(SCAL, z); }

clblasStatus clblasSaxpy(TAKES(AXPY, s)) { return RUN(AXPY, s); }
clblasStatus clblasDaxpy(TAKES(AXPY, d)) { return RUN(AXPY, d); }
clblasStatus clblasCaxpy(TAKES(AXPY, c)) { return RUN(AXPY, c); }
clblasStatus clblasZaxpy(TAKES(AXPY, z)) { return RUN(AXPY, z); }

clblasStatus clblasSdot(TAKES(DOT, s)) { return RUN(DOT, s); }
clblasStatus clblasDdot(TAKES(DOT, d)) { return RUN(DOT, d); }

clblasStatus clblasCdotu(TAKES(DOTU, c)) { return RUN(DOTU, c); }
clblasStatus clblasZdotu(TAKES(DOTU, z)) { return RUN(DOTU, z); }

clblasStatus clblasCdotc(TAKES(DOTC, c)) { return RUN(DOTC, c); }
clblasStatus clblasZdotc(TAKES(DOTC, z)) { return RUN(DOTC, z); }

clblasStatus clblasSnrm2(TAKES(NRM2, s)) { return RUN(NRM2, s); }
clblasStatus clblasDnrm2(TAKES(NRM2, d)) { return RUN(NRM2, d); }
clblasStatus clblasScnrm2(TAKES(NRM2, c)) { return RUN(NRM2, c); }
clblasStatus clblasDznrm2(TAKES(NRM2, z)) { return RUN(NRM2, z); }

clblasStatus clblasSasum(TAKES(ASUM, s)) { return RUN(ASUM, s); }
clblasStatus clblasDasum(TAKES(ASUM, d)) { return RUN(ASUM, d); }
clblasStatus clblasScasum(TAKES(ASUM, c)) { return RUN(ASUM, c); }
clblasStatus clblasDzasum(TAKES(ASUM, z)) { return RUN(ASUM, z); }

clblasStatus clblasiSamax(TAKES(AMAX, s)) { return RUN(AMAX, s); }
clblasStatus clblasiDamax(TAKES(AMAX, d)) { return RUN(AMAX, d); }
clblasStatus clblasiCamax(TAKES(AMAX, c)) { return RUN(AMAX, c); }
clblasStatus clblasiZamax(TAKES(AMAX, z)) { return RUN(AMAX, z); }

clblasStatus clblasSrot(TAKES(ROT, s)) { return RUN(ROT, s); }
clblasStatus clblasDrot(TAKES(ROT, d)) { return RUN(ROT, d); }
clblasStatus clblasCsrot(TAKES(ROT, c)) { return RUN(ROT, c); }
clblasStatus clblasZdrot(TAKES(ROT, z)) { return RUN(ROT, z); }

clblasStatus clblasSrotg(TAKES(ROTG, s)) { return RUN(ROTG, s); }
clblasStatus clblasDrotg(TAKES(ROTG, d)) { return RUN(ROTG, d); }
clblasStatus clblasCrotg(TAKES(ROTG, c)) { return RUN(ROTG, c); }
clblasStatus clblasZrotg(TAKES(ROTG, z)) { return RUN(ROTG, z); }

clblasStatus clblasSrotm(TAKES(ROTM, s)) { return RUN(ROTM, s); }
clblasStatus clblasDrotm(TAKES(ROTM, d)) { return RUN(ROTM, d); }

clblasStatus clblasSrotmg(TAKES(ROTMG, s)) { return RUN(ROTMG, s); }
clblasStatus clblasDrotmg(TAKES(ROTMG, d)) { return RUN(ROTMG, d); }

/* Level 2 */
clblasStatus clblasSgemv(TAKES(GEMV, s)) { return RUN(GEMV, s); }
clblasStatus clblasDgemv(TAKES(GEMV, d)) { return RUN(GEMV, d); }
clblasStatus clblasCgemv(TAKES(GEMV, c)) { return RUN(GEMV, c); }
clblasStatus clblasZgemv(TAKES(GEMV, z)) { return RUN(GEMV, z); }

clblasStatus clblasSgbmv(TAKES(GBMV, s)) { return RUN(GBMV, s); }
clblasStatus clblasDgbmv(TAKES(GBMV, d)) { return RUN(GBMV, d); }
clblasStatus clblasCgbmv(TAKES(GBMV, c)) { return RUN(GBMV, c); }
clblasStatus clblasZgbmv(TAKES(GBMV, z)) { return RUN(GBMV, z); }

clblasStatus clblasSsymv(TAKES(SYMV, s)) { return RUN(SYMV, s); }
clblasStatus clblasDsymv(TAKES(SYMV, d)) { return RUN(SYMV, d); }

clblasStatus clblasChemv(TAKES(HEMV, c)) { return RUN(HEMV, c); }
clblasStatus clblasZhemv(TAKES(HEMV, z)) { return RUN(HEMV, z); }

clblasStatus clblasSsbmv(TAKES(SBMV, s)) { return RUN(SBMV, s); }
clblasStatus clblasDsbmv(TAKES(SBMV, d)) { return RUN(SBMV, d); }

clblasStatus clblasChbmv(TAKES(HBMV, c)) { return RUN(HBMV, c); }
clblasStatus clblasZhbmv(TAKES(HBMV, z)) { return RUN(HBMV, z); }

clblasStatus clblasSspmv(TAKES(SPMV, s)) { return RUN(SPMV, s); }
clblasStatus clblasDspmv(TAKES(SPMV, d)) { return RUN(SPMV, d); }

clblasStatus clblasChpmv(TAKES(HPMV, c)) { return RUN(HPMV, c); }
clblasStatus clblasZhpmv(TAKES(HPMV, z)) { return RUN(HPMV, z); }

clblasStatus clblasStrmv(TAKES(TRMV, s)) { return RUN(TRMV, s); }
clblasStatus clblasDtrmv(TAKES(TRMV, d)) { return RUN(TRMV, d); }
clblasStatus clblasCtrmv(TAKES(TRMV, c)) { return RUN(TRMV, c); }
clblasStatus clblasZtrmv(TAKES(TRMV, z)) { return RUN(TRMV, z); }

clblasStatus clblasStbmv(TAKES(TBMV, s)) { return RUN(TBMV, s); }
clblasStatus clblasDtbmv(TAKES(TBMV, d)) { return RUN(TBMV, d); }
clblasStatus clblasCtbmv(TAKES(TBMV, c)) { return RUN(TBMV, c); }
clblasStatus clblasZtbmv(TAKES(TBMV, z)) { return RUN(TBMV, z); }

clblasStatus clblasStpmv(TAKES(TPMV, s)) { return RUN(TPMV, s); }
clblasStatus clblasDtpmv(TAKES(TPMV, d)) { return RUN(TPMV, d); }
clblasStatus clblasCtpmv(TAKES(TPMV, c)) { return RUN(TPMV, c); }
clblasStatus clblasZtpmv(TAKES(TPMV, z)) { return RUN(TPMV, z); }

clblasStatus clblasStrsv(TAKES(TRSV, s)) { return RUN(TRSV, s); }
clblasStatus clblasDtrsv(TAKES(TRSV, d)) { return RUN(TRSV, d); }
clblasStatus clblasCtrsv(TAKES(TRSV, c)) { return RUN(TRSV, c); }
clblasStatus clblasZtrsv(TAKES(TRSV, z)) { return RUN(TRSV, z); }

clblasStatus clblasStbsv(TAKES(TBSV, s)) { return RUN(TBSV, s); }
clblasStatus clblasDtbsv(TAKES(TBSV, d)) { return RUN(TBSV, d); }
clblasStatus clblasCtbsv(TAKES(TBSV, c)) { return RUN(TBSV, c); }
clblasStatus clblasZtbsv(TAKES(TBSV, z)) { return RUN(TBSV, z); }

clblasStatus clblasStpsv(TAKES(TPSV, s)) { return RUN(TPSV, s); }
clblasStatus clblasDtpsv(TAKES(TPSV, d)) { return RUN(TPSV, d); }
clblasStatus clblasCtpsv(TAKES(TPSV, c)) { return RUN(TPSV, c); }
clblasStatus clblasZtpsv(TAKES(TPSV, z)) { return RUN(TPSV, z); }

clblasStatus clblasSger(TAKES(GER, s)) { return RUN(GER, s); }
clblasStatus clblasDger(TAKES(GER, d)) { return RUN(GER, d); }

clblasStatus clblasCgeru(TAKES(GERU, c)) { return RUN(GERU, c); }
clblasStatus clblasZgeru(TAKES(GERU, z)) { return RUN(GERU, z); }

clblasStatus clblasCgerc(TAKES(GERC, c)) { return RUN(GERC, c); }
clblasStatus clblasZgerc(TAKES(GERC, z)) { return RUN(GERC, z); }

clblasStatus clblasSsyr(TAKES(SYR, s)) { return RUN(SYR, s); }
clblasStatus clblasDsyr(TAKES(SYR, d)) { return RUN(SYR, d); }

clblasStatus clblasCher(TAKES(HER, c)) { return RUN(HER, c); }
clblasStatus clblasZher(TAKES(HER, z)) { return RUN(HER, z); }

clblasStatus clblasSspr(TAKES(SPR, s)) { return RUN(SPR, s); }
clblasStatus clblasDspr(TAKES(SPR, d)) { return RUN(SPR, d); }

clblasStatus clblasChpr(TAKES(HPR, c)) { return RUN(HPR, c); }
clblasStatus clblasZhpr(TAKES(HPR, z)) { return RUN(HPR, z); }

clblasStatus clblasSsyr2(TAKES(SYR2, s)) { return RUN(SYR2, s); }
clblasStatus clblasDsyr2(TAKES(SYR2, d)) { return RUN(SYR2, d); }

clblasStatus clblasCher2(TAKES(HER2, c)) { return RUN(HER2, c); }
clblasStatus clblasZher2(TAKES(HER2, z)) { return RUN(HER2, z); }

clblasStatus clblasSspr2(TAKES(SPR2, s)) { return RUN(SPR2, s); }
clblasStatus clblasDspr2(TAKES(SPR2, d)) { return RUN(SPR2, d); }

clblasStatus clblasChpr2(TAKES(HPR2, c)) { return RUN(HPR2, c); }
clblasStatus clblasZhpr2(TAKES(HPR2, z)) { return RUN(HPR2, z); }

/* Level 3 */
clblasStatus clblasSgemm(TAKES(GEMM, s)) { return RUN(GEMM, s); }
clblasStatus clblasDgemm(TAKES(GEMM, d)) { return RUN(GEMM, d); }
clblasStatus clblasCgemm(TAKES(GEMM, c)) { return RUN(GEMM, c); }
clblasStatus clblasZgemm(TAKES(GEMM, z)) { return RUN(GEMM, z); }

clblasStatus clblasSsymm(TAKES(SYMM, s)) { return RUN(SYMM, s); }
clblasStatus clblasDsymm(TAKES(SYMM, d)) { return RUN(SYMM, d); }
clblasStatus clblasCsymm(TAKES(SYMM, c)) { return RUN(SYMM, c); }
clblasStatus clblasZsymm(TAKES(SYMM, z)) { return RUN(SYMM, z); }

clblasStatus clblasChemm(TAKES(HEMM, c)) { return RUN(HEMM, c); }
clblasStatus clblasZhemm(TAKES(HEMM, z)) { return RUN(HEMM, z); }

clblasStatus clblasSsyrk(TAKES(SYRK, s)) { return RUN(SYRK, s); }
clblasStatus clblasDsyrk(TAKES(SYRK, d)) { return RUN(SYRK, d); }
clblasStatus clblasCsyrk(TAKES(SYRK, c)) { return RUN(SYRK, c); }
clblasStatus clblasZsyrk(TAKES(SYRK, z)) { return RUN(SYRK, z); }

clblasStatus clblasCherk(TAKES(HERK, c)) { return RUN(HERK, c); }
clblasStatus clblasZherk(TAKES(HERK, z)) { return RUN(HERK, z); }

clblasStatus clblasSsyr2k(TAKES(SYR2K, s)) { return RUN(SYR2K, s); }
clblasStatus clblasDsyr2k(TAKES(SYR2K, d)) { return RUN(SYR2K, d); }
clblasStatus clblasCsyr2k(TAKES(SYR2K, c)) { return RUN(SYR2K, c); }
clblasStatus clblasZsyr2k(TAKES(SYR2K, z)) { return RUN(SYR2K, z); }

clblasStatus clblasCher2k(TAKES(HER2K, c)) { return RUN(HER2K, c); }
clblasStatus clblasZher2k(TAKES(HER2K, z)) { return RUN(HER2K, z); }

clblasStatus clblasStrmm(TAKES(TRMM, s)) { return RUN(TRMM, s); }
clblasStatus clblasDtrmm(TAKES(TRMM, d)) { return RUN(TRMM, d); }
clblasStatus clblasCtrmm(TAKES(TRMM, c)) { return RUN(TRMM, c); }
clblasStatus clblasZtrmm(TAKES(TRMM, z)) { return RUN(TRMM, z); }

clblasStatus clblasStrsm(TAKES(TRSM, s)) { return RUN(TRSM, s); }
clblasStatus clblasDtrsm(TAKES(TRSM, d)) { return RUN(TRSM, d); }
clblasStatus clblasCtrsm(TAKES(TRSM, c)) { return RUN(TRSM, c); }
clblasStatus clblasZtrsm(TAKES(TRSM, z)) { return RUN(TRSM, z); }
/* clang-format on */
