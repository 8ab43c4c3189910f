/* The parameters of every BLAS routine, in the order that clBLAS and CLBlast share. Each signature
 * is written once, as rows of (type, name, field, conversion), and read in three ways: as a
 * parameter list, as the initialiser of a call, and as arguments to pass on.
 *
 * The includer names its interface's types (api_layout, api_increment...) and conversions
 * (layout_of...), and says in SCRATCH whether it takes scratch buffers. */
#ifndef CLAVE_COMPAT_SIGNATURES_H
#define CLAVE_COMPAT_SIGNATURES_H

#define AS_PARAMETER(type, name, field, conversion) type name,
#define AS_FIELD(type, name, field, conversion) .field = conversion(name),
#define AS_ARGUMENT(type, name, field, conversion) name,

/* Kinds of parameter. `slot` is an operand's place in clave_blas_args. */
/* clang-format off */
#define LAYOUT(_)        _(api_layout, layout, args.layout, layout_of)
#define TRANS(_, name)   _(api_transpose, name, args.name, transpose_of)
#define SIDE(_)          _(api_side, side, args.side, side_of)
#define UPLO(_)          _(api_uplo, uplo, args.uplo, uplo_of)
#define DIAG(_)          _(api_diagonal, diag, args.unit_diagonal, is_unit)
#define SIZE(_, name)    _(size_t, name, args.name, (int64_t))
#define ALPHA(_, T)      _(T, alpha, args.alpha, SCALAR_OF)
#define BETA(_, T)       _(T, beta, args.beta, SCALAR_OF)
#define BUFFER(_, slot)  _(cl_mem, buffer##slot, args.operands[slot].buffer, )
#define OFFSET(_, slot)  _(size_t, offset##slot, args.operands[slot].offset, (int64_t))
#define LD(_, slot)      _(size_t, ld##slot, args.operands[slot].stride, (int64_t))
#define INC(_, slot)     _(api_increment, inc##slot, args.operands[slot].stride, (int64_t))
#define ARRAY(_, slot)   BUFFER(_, slot) OFFSET(_, slot)
#define VECTOR(_, slot)  ARRAY(_, slot) INC(_, slot)
#define MATRIX(_, slot)  ARRAY(_, slot) LD(_, slot)

/* Signatures. T is the type of a scalar, and R that of a real one. */
#define SWAP(_, T, R)    SIZE(_, n) VECTOR(_, 0) VECTOR(_, 1)
#define SCAL(_, T, R)    SIZE(_, n) ALPHA(_, T) VECTOR(_, 0)
#define AXPY(_, T, R)    SCAL(_, T, R) VECTOR(_, 1)
#define DOT(_, T, R)     SIZE(_, n) ARRAY(_, 2) VECTOR(_, 0) VECTOR(_, 1) SCRATCH(_)
#define SUM(_, T, R)     SIZE(_, n) ARRAY(_, 1) VECTOR(_, 0) SCRATCH(_)
#define ROT(_, T, R)     SWAP(_, T, R) ALPHA(_, R) BETA(_, R)
#define ROTM(_, T, R)    SWAP(_, T, R) ARRAY(_, 2)
#define ROTG(_, T, R)    ARRAY(_, 0) ARRAY(_, 1) ARRAY(_, 2) ARRAY(_, 3)
#define ROTMG(_, T, R)   ROTG(_, T, R) ARRAY(_, 4)

#define GENERAL(_)       LAYOUT(_) TRANS(_, transa) SIZE(_, m) SIZE(_, n)
#define SYMMETRIC(_)     LAYOUT(_) UPLO(_) SIZE(_, n)
#define TRIANGULAR(_)    LAYOUT(_) UPLO(_) TRANS(_, transa) DIAG(_) SIZE(_, n)
#define TIMES_X(_, T, A) ALPHA(_, T) A(_, 0) VECTOR(_, 1) BETA(_, T) VECTOR(_, 2)
#define X_BY_Y(_, T, A)  ALPHA(_, T) VECTOR(_, 0) VECTOR(_, 1) A(_, 2)

#define GEMV(_, T, R)    GENERAL(_) TIMES_X(_, T, MATRIX)
#define GBMV(_, T, R)    GENERAL(_) SIZE(_, kl) SIZE(_, ku) TIMES_X(_, T, MATRIX)
#define SYMV(_, T, R)    SYMMETRIC(_) TIMES_X(_, T, MATRIX)
#define SBMV(_, T, R)    SYMMETRIC(_) SIZE(_, k) TIMES_X(_, T, MATRIX)
#define SPMV(_, T, R)    SYMMETRIC(_) TIMES_X(_, T, ARRAY)
#define TRSV(_, T, R)    TRIANGULAR(_) MATRIX(_, 0) VECTOR(_, 1)
#define TBSV(_, T, R)    TRIANGULAR(_) SIZE(_, k) MATRIX(_, 0) VECTOR(_, 1)
#define TPSV(_, T, R)    TRIANGULAR(_) ARRAY(_, 0) VECTOR(_, 1)
#define TRMV(_, T, R)    TRSV(_, T, R) SCRATCH(_)
#define TBMV(_, T, R)    TBSV(_, T, R) SCRATCH(_)
#define TPMV(_, T, R)    TPSV(_, T, R) SCRATCH(_)
#define GER(_, T, R)     LAYOUT(_) SIZE(_, m) SIZE(_, n) X_BY_Y(_, T, MATRIX)
#define SYR(_, T, R)     SYMMETRIC(_) ALPHA(_, R) VECTOR(_, 0) MATRIX(_, 1)
#define SPR(_, T, R)     SYMMETRIC(_) ALPHA(_, R) VECTOR(_, 0) ARRAY(_, 1)
#define SYR2(_, T, R)    SYMMETRIC(_) X_BY_Y(_, T, MATRIX)
#define SPR2(_, T, R)    SYMMETRIC(_) X_BY_Y(_, T, ARRAY)

#define PRODUCT(_)       LAYOUT(_) TRANS(_, transa) TRANS(_, transb) \
                         SIZE(_, m) SIZE(_, n) SIZE(_, k)
#define RANK_K(_)        LAYOUT(_) UPLO(_) TRANS(_, transa) SIZE(_, n) SIZE(_, k)
#define A_BY_B(_, T, U)  ALPHA(_, T) MATRIX(_, 0) MATRIX(_, 1) BETA(_, U) MATRIX(_, 2)

#define GEMM(_, T, R)    PRODUCT(_) A_BY_B(_, T, T)
#define SYMM(_, T, R)    LAYOUT(_) SIDE(_) UPLO(_) SIZE(_, m) SIZE(_, n) A_BY_B(_, T, T)
#define SYRK(_, T, R)    RANK_K(_) ALPHA(_, T) MATRIX(_, 0) BETA(_, T) MATRIX(_, 1)
#define HERK(_, T, R)    SYRK(_, R, R)
#define SYR2K(_, T, R)   RANK_K(_) A_BY_B(_, T, T)
#define HER2K(_, T, R)   RANK_K(_) A_BY_B(_, T, R)
#define TRMM(_, T, R)    LAYOUT(_) SIDE(_) UPLO(_) TRANS(_, transa) DIAG(_) SIZE(_, m) SIZE(_, n) \
                         ALPHA(_, T) MATRIX(_, 0) MATRIX(_, 1)

/* Routines that have another's signature. */
#define COPY SWAP
#define DOTU DOT
#define DOTC DOT
#define NRM2 SUM
#define ASUM SUM
#define AMAX SUM
#define HEMV SYMV
#define HBMV SBMV
#define HPMV SPMV
#define GERU GER
#define GERC GER
#define HER  SYR
#define HPR  SPR
#define HER2 SYR2
#define HPR2 SPR2
#define HEMM SYMM
#define TRSM TRMM
/* clang-format on */

#endif
