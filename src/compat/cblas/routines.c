/* CBLAS's routines by name: see call.h. */
#include "compat/cblas/call.h"

#pragma GCC visibility push(default)

/* clang-format off */
/* Level 1 */
void cblas_srotg(PARAMETERS(ROTG, s)) { api_run(CALL(ROTG, s)); }
void cblas_drotg(PARAMETERS(ROTG, d)) { api_run(CALL(ROTG, d)); }
void cblas_crotg(PARAMETERS(ROTG, c)) { api_run(CALL(ROTG, c)); }
void cblas_zrotg(PARAMETERS(ROTG, z)) { api_run(CALL(ROTG, z)); }
void cblas_srotmg(PARAMETERS(ROTMG, s)) { api_run(CALL(ROTMG, s)); }
void cblas_drotmg(PARAMETERS(ROTMG, d)) { api_run(CALL(ROTMG, d)); }
void cblas_srot(PARAMETERS(ROT, s)) { api_run(CALL(ROT, s)); }
void cblas_drot(PARAMETERS(ROT, d)) { api_run(CALL(ROT, d)); }
void cblas_csrot(PARAMETERS(ROT, c)) { api_run(CALL(ROT, c)); }
void cblas_zdrot(PARAMETERS(ROT, z)) { api_run(CALL(ROT, z)); }
void cblas_srotm(PARAMETERS(ROTM, s)) { api_run(CALL(ROTM, s)); }
void cblas_drotm(PARAMETERS(ROTM, d)) { api_run(CALL(ROTM, d)); }
void cblas_sswap(PARAMETERS(SWAP, s)) { api_run(CALL(SWAP, s)); }
void cblas_dswap(PARAMETERS(SWAP, d)) { api_run(CALL(SWAP, d)); }
void cblas_cswap(PARAMETERS(SWAP, c)) { api_run(CALL(SWAP, c)); }
void cblas_zswap(PARAMETERS(SWAP, z)) { api_run(CALL(SWAP, z)); }
void cblas_sscal(PARAMETERS(SCAL, s)) { api_run(CALL(SCAL, s)); }
void cblas_dscal(PARAMETERS(SCAL, d)) { api_run(CALL(SCAL, d)); }
void cblas_cscal(PARAMETERS(SCAL, c)) { api_run(CALL(SCAL, c)); }
void cblas_zscal(PARAMETERS(SCAL, z)) { api_run(CALL(SCAL, z)); }
void cblas_csscal(PARAMETERS(SCAL, s)) { api_run(CALL(SCAL, c)); }
void cblas_zdscal(PARAMETERS(SCAL, d)) { api_run(CALL(SCAL, z)); }
void cblas_scopy(PARAMETERS(COPY, s)) { api_run(CALL(COPY, s)); }
void cblas_dcopy(PARAMETERS(COPY, d)) { api_run(CALL(COPY, d)); }
void cblas_ccopy(PARAMETERS(COPY, c)) { api_run(CALL(COPY, c)); }
void cblas_zcopy(PARAMETERS(COPY, z)) { api_run(CALL(COPY, z)); }
void cblas_saxpy(PARAMETERS(AXPY, s)) { api_run(CALL(AXPY, s)); }
void cblas_daxpy(PARAMETERS(AXPY, d)) { api_run(CALL(AXPY, d)); }
void cblas_caxpy(PARAMETERS(AXPY, c)) { api_run(CALL(AXPY, c)); }
void cblas_zaxpy(PARAMETERS(AXPY, z)) { api_run(CALL(AXPY, z)); }
float cblas_sdot(PARAMETERS(DOT, s)) { return (float)api_value(CALL(DOT, s)); }
double cblas_ddot(PARAMETERS(DOT, d)) { return api_value(CALL(DOT, d)); }
void cblas_cdotu_sub(PARAMETERS(DOTU, c)) { api_run(CALL(DOTU, c)); }
void cblas_zdotu_sub(PARAMETERS(DOTU, z)) { api_run(CALL(DOTU, z)); }
void cblas_cdotc_sub(PARAMETERS(DOTC, c)) { api_run(CALL(DOTC, c)); }
void cblas_zdotc_sub(PARAMETERS(DOTC, z)) { api_run(CALL(DOTC, z)); }
float cblas_snrm2(PARAMETERS(NRM2, s)) { return (float)api_value(CALL(NRM2, s)); }
double cblas_dnrm2(PARAMETERS(NRM2, d)) { return api_value(CALL(NRM2, d)); }
float cblas_scnrm2(PARAMETERS(NRM2, c)) { return (float)api_value(CALL(NRM2, c)); }
double cblas_dznrm2(PARAMETERS(NRM2, z)) { return api_value(CALL(NRM2, z)); }
float cblas_sasum(PARAMETERS(ASUM, s)) { return (float)api_value(CALL(ASUM, s)); }
double cblas_dasum(PARAMETERS(ASUM, d)) { return api_value(CALL(ASUM, d)); }
float cblas_scasum(PARAMETERS(ASUM, c)) { return (float)api_value(CALL(ASUM, c)); }
double cblas_dzasum(PARAMETERS(ASUM, z)) { return api_value(CALL(ASUM, z)); }
size_t cblas_isamax(PARAMETERS(AMAX, s)) { return api_index(CALL(AMAX, s)); }
size_t cblas_idamax(PARAMETERS(AMAX, d)) { return api_index(CALL(AMAX, d)); }
size_t cblas_icamax(PARAMETERS(AMAX, c)) { return api_index(CALL(AMAX, c)); }
size_t cblas_izamax(PARAMETERS(AMAX, z)) { return api_index(CALL(AMAX, z)); }

/* Level 2 */
void cblas_sgemv(PARAMETERS(GEMV, s)) { api_run(CALL(GEMV, s)); }
void cblas_dgemv(PARAMETERS(GEMV, d)) { api_run(CALL(GEMV, d)); }
void cblas_cgemv(PARAMETERS(GEMV, c)) { api_run(CALL(GEMV, c)); }
void cblas_zgemv(PARAMETERS(GEMV, z)) { api_run(CALL(GEMV, z)); }
void cblas_sgbmv(PARAMETERS(GBMV, s)) { api_run(CALL(GBMV, s)); }
void cblas_dgbmv(PARAMETERS(GBMV, d)) { api_run(CALL(GBMV, d)); }
void cblas_cgbmv(PARAMETERS(GBMV, c)) { api_run(CALL(GBMV, c)); }
void cblas_zgbmv(PARAMETERS(GBMV, z)) { api_run(CALL(GBMV, z)); }
void cblas_ssymv(PARAMETERS(SYMV, s)) { api_run(CALL(SYMV, s)); }
void cblas_dsymv(PARAMETERS(SYMV, d)) { api_run(CALL(SYMV, d)); }
void cblas_ssbmv(PARAMETERS(SBMV, s)) { api_run(CALL(SBMV, s)); }
void cblas_dsbmv(PARAMETERS(SBMV, d)) { api_run(CALL(SBMV, d)); }
void cblas_sspmv(PARAMETERS(SPMV, s)) { api_run(CALL(SPMV, s)); }
void cblas_dspmv(PARAMETERS(SPMV, d)) { api_run(CALL(SPMV, d)); }
void cblas_chemv(PARAMETERS(HEMV, c)) { api_run(CALL(HEMV, c)); }
void cblas_zhemv(PARAMETERS(HEMV, z)) { api_run(CALL(HEMV, z)); }
void cblas_chbmv(PARAMETERS(HBMV, c)) { api_run(CALL(HBMV, c)); }
void cblas_zhbmv(PARAMETERS(HBMV, z)) { api_run(CALL(HBMV, z)); }
void cblas_chpmv(PARAMETERS(HPMV, c)) { api_run(CALL(HPMV, c)); }
void cblas_zhpmv(PARAMETERS(HPMV, z)) { api_run(CALL(HPMV, z)); }
void cblas_strmv(PARAMETERS(TRMV, s)) { api_run(CALL(TRMV, s)); }
void cblas_dtrmv(PARAMETERS(TRMV, d)) { api_run(CALL(TRMV, d)); }
void cblas_ctrmv(PARAMETERS(TRMV, c)) { api_run(CALL(TRMV, c)); }
void cblas_ztrmv(PARAMETERS(TRMV, z)) { api_run(CALL(TRMV, z)); }
void cblas_stbmv(PARAMETERS(TBMV, s)) { api_run(CALL(TBMV, s)); }
void cblas_dtbmv(PARAMETERS(TBMV, d)) { api_run(CALL(TBMV, d)); }
void cblas_ctbmv(PARAMETERS(TBMV, c)) { api_run(CALL(TBMV, c)); }
void cblas_ztbmv(PARAMETERS(TBMV, z)) { api_run(CALL(TBMV, z)); }
void cblas_stpmv(PARAMETERS(TPMV, s)) { api_run(CALL(TPMV, s)); }
void cblas_dtpmv(PARAMETERS(TPMV, d)) { api_run(CALL(TPMV, d)); }
void cblas_ctpmv(PARAMETERS(TPMV, c)) { api_run(CALL(TPMV, c)); }
void cblas_ztpmv(PARAMETERS(TPMV, z)) { api_run(CALL(TPMV, z)); }
void cblas_strsv(PARAMETERS(TRSV, s)) { api_run(CALL(TRSV, s)); }
void cblas_dtrsv(PARAMETERS(TRSV, d)) { api_run(CALL(TRSV, d)); }
void cblas_ctrsv(PARAMETERS(TRSV, c)) { api_run(CALL(TRSV, c)); }
void cblas_ztrsv(PARAMETERS(TRSV, z)) { api_run(CALL(TRSV, z)); }
void cblas_stbsv(PARAMETERS(TBSV, s)) { api_run(CALL(TBSV, s)); }
void cblas_dtbsv(PARAMETERS(TBSV, d)) { api_run(CALL(TBSV, d)); }
void cblas_ctbsv(PARAMETERS(TBSV, c)) { api_run(CALL(TBSV, c)); }
void cblas_ztbsv(PARAMETERS(TBSV, z)) { api_run(CALL(TBSV, z)); }
void cblas_stpsv(PARAMETERS(TPSV, s)) { api_run(CALL(TPSV, s)); }
void cblas_dtpsv(PARAMETERS(TPSV, d)) { api_run(CALL(TPSV, d)); }
void cblas_ctpsv(PARAMETERS(TPSV, c)) { api_run(CALL(TPSV, c)); }
void cblas_ztpsv(PARAMETERS(TPSV, z)) { api_run(CALL(TPSV, z)); }
void cblas_sger(PARAMETERS(GER, s)) { api_run(CALL(GER, s)); }
void cblas_dger(PARAMETERS(GER, d)) { api_run(CALL(GER, d)); }
void cblas_cgeru(PARAMETERS(GERU, c)) { api_run(CALL(GERU, c)); }
void cblas_zgeru(PARAMETERS(GERU, z)) { api_run(CALL(GERU, z)); }
void cblas_cgerc(PARAMETERS(GERC, c)) { api_run(CALL(GERC, c)); }
void cblas_zgerc(PARAMETERS(GERC, z)) { api_run(CALL(GERC, z)); }
void cblas_ssyr(PARAMETERS(SYR, s)) { api_run(CALL(SYR, s)); }
void cblas_dsyr(PARAMETERS(SYR, d)) { api_run(CALL(SYR, d)); }
void cblas_sspr(PARAMETERS(SPR, s)) { api_run(CALL(SPR, s)); }
void cblas_dspr(PARAMETERS(SPR, d)) { api_run(CALL(SPR, d)); }
void cblas_cher(PARAMETERS(HER, c)) { api_run(CALL(HER, c)); }
void cblas_zher(PARAMETERS(HER, z)) { api_run(CALL(HER, z)); }
void cblas_chpr(PARAMETERS(HPR, c)) { api_run(CALL(HPR, c)); }
void cblas_zhpr(PARAMETERS(HPR, z)) { api_run(CALL(HPR, z)); }
void cblas_ssyr2(PARAMETERS(SYR2, s)) { api_run(CALL(SYR2, s)); }
void cblas_dsyr2(PARAMETERS(SYR2, d)) { api_run(CALL(SYR2, d)); }
void cblas_sspr2(PARAMETERS(SPR2, s)) { api_run(CALL(SPR2, s)); }
void cblas_dspr2(PARAMETERS(SPR2, d)) { api_run(CALL(SPR2, d)); }
void cblas_cher2(PARAMETERS(HER2, c)) { api_run(CALL(HER2, c)); }
void cblas_zher2(PARAMETERS(HER2, z)) { api_run(CALL(HER2, z)); }
void cblas_chpr2(PARAMETERS(HPR2, c)) { api_run(CALL(HPR2, c)); }
void cblas_zhpr2(PARAMETERS(HPR2, z)) { api_run(CALL(HPR2, z)); }

/* Level 3 */
void cblas_sgemm(PARAMETERS(GEMM, s)) { api_run(CALL(GEMM, s)); }
void cblas_dgemm(PARAMETERS(GEMM, d)) { api_run(CALL(GEMM, d)); }
void cblas_cgemm(PARAMETERS(GEMM, c)) { api_run(CALL(GEMM, c)); }
void cblas_zgemm(PARAMETERS(GEMM, z)) { api_run(CALL(GEMM, z)); }
void cblas_ssymm(PARAMETERS(SYMM, s)) { api_run(CALL(SYMM, s)); }
void cblas_dsymm(PARAMETERS(SYMM, d)) { api_run(CALL(SYMM, d)); }
void cblas_csymm(PARAMETERS(SYMM, c)) { api_run(CALL(SYMM, c)); }
void cblas_zsymm(PARAMETERS(SYMM, z)) { api_run(CALL(SYMM, z)); }
void cblas_chemm(PARAMETERS(HEMM, c)) { api_run(CALL(HEMM, c)); }
void cblas_zhemm(PARAMETERS(HEMM, z)) { api_run(CALL(HEMM, z)); }
void cblas_ssyrk(PARAMETERS(SYRK, s)) { api_run(CALL(SYRK, s)); }
void cblas_dsyrk(PARAMETERS(SYRK, d)) { api_run(CALL(SYRK, d)); }
void cblas_csyrk(PARAMETERS(SYRK, c)) { api_run(CALL(SYRK, c)); }
void cblas_zsyrk(PARAMETERS(SYRK, z)) { api_run(CALL(SYRK, z)); }
void cblas_cherk(PARAMETERS(HERK, c)) { api_run(CALL(HERK, c)); }
void cblas_zherk(PARAMETERS(HERK, z)) { api_run(CALL(HERK, z)); }
void cblas_ssyr2k(PARAMETERS(SYR2K, s)) { api_run(CALL(SYR2K, s)); }
void cblas_dsyr2k(PARAMETERS(SYR2K, d)) { api_run(CALL(SYR2K, d)); }
void cblas_csyr2k(PARAMETERS(SYR2K, c)) { api_run(CALL(SYR2K, c)); }
void cblas_zsyr2k(PARAMETERS(SYR2K, z)) { api_run(CALL(SYR2K, z)); }
void cblas_cher2k(PARAMETERS(HER2K, c)) { api_run(CALL(HER2K, c)); }
void cblas_zher2k(PARAMETERS(HER2K, z)) { api_run(CALL(HER2K, z)); }
void cblas_strmm(PARAMETERS(TRMM, s)) { api_run(CALL(TRMM, s)); }
void cblas_dtrmm(PARAMETERS(TRMM, d)) { api_run(CALL(TRMM, d)); }
void cblas_ctrmm(PARAMETERS(TRMM, c)) { api_run(CALL(TRMM, c)); }
void cblas_ztrmm(PARAMETERS(TRMM, z)) { api_run(CALL(TRMM, z)); }
void cblas_strsm(PARAMETERS(TRSM, s)) { api_run(CALL(TRSM, s)); }
void cblas_dtrsm(PARAMETERS(TRSM, d)) { api_run(CALL(TRSM, d)); }
void cblas_ctrsm(PARAMETERS(TRSM, c)) { api_run(CALL(TRSM, c)); }
void cblas_ztrsm(PARAMETERS(TRSM, z)) { api_run(CALL(TRSM, z)); }
/* clang-format on */

#pragma GCC visibility pop
