/* CLBlast's C++ interface. Each template passes its arguments to the C routine of its precision,
 * whose types have the same representation. */
#include "compat/clblast/signatures.h"

#include <clblast.h>
#include <clblast_c.h>
#include <complex>
#include <cstring>
#include <tuple>

namespace clblast {
namespace {

using api_layout = Layout;
using api_transpose = Transpose;
using api_side = Side;
using api_uplo = Triangle;
using api_diagonal = Diagonal;
using api_mode = KernelMode;
using api_increment = size_t;

using float2 = std::complex<float>;
using double2 = std::complex<double>;
using Parameters = std::unordered_map<std::string, size_t>;

template <typename T> constexpr size_t place = 0;
template <> constexpr size_t place<double> = 1;
template <> constexpr size_t place<float2> = 2;
template <> constexpr size_t place<double2> = 3;
template <> constexpr size_t place<cl_half> = 4;

/* Of the routines for s, d, c, z and h, the one for T. */
template <typename T, typename... Routines> auto pick(Routines... routines) {
    return std::get<place<T>>(std::make_tuple(routines...));
}

template <typename To, typename From> To same_bits(From from) {
    static_assert(sizeof(To) == sizeof(From), "the C and C++ signatures must agree");
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

template <typename... Taken, typename... Given>
StatusCode call(CLBlastStatusCode (*routine)(Taken...), Given... arguments) {
    return static_cast<StatusCode>(routine(same_bits<Taken>(arguments)...));
}

constexpr std::nullptr_t none = nullptr;

} // namespace

#define TAKES(signature) signature(AS_PARAMETER, T, T) QUEUE_PARAMETERS
#define PASS(signature) signature(AS_ARGUMENT, , ) queue, event

/* EXPORT_SDCZ(Trsm) instantiates Trsm for those four precisions. */
/* clang-format off */
#define EXPORT(name, ...)  template decltype(clblast::name<__VA_ARGS__>) clblast::name<__VA_ARGS__>
#define EXPORT_SD(name)    EXPORT(name, float); EXPORT(name, double)
#define EXPORT_CZ(name)    EXPORT(name, float2); EXPORT(name, double2)
#define EXPORT_SDH(name)   EXPORT_SD(name); EXPORT(name, cl_half)
#define EXPORT_SDCZ(name)  EXPORT_SD(name); EXPORT_CZ(name)
#define EXPORT_SDCZH(name) EXPORT_SDH(name); EXPORT_CZ(name)
/* clang-format on */

template <typename T> StatusCode Swap(TAKES(SWAP)) {
    return call(pick<T>(CLBlastSswap, CLBlastDswap, CLBlastCswap, CLBlastZswap, CLBlastHswap),
                PASS(SWAP));
}
EXPORT_SDCZH(Swap);

template <typename T> StatusCode Copy(TAKES(COPY)) {
    return call(pick<T>(CLBlastScopy, CLBlastDcopy, CLBlastCcopy, CLBlastZcopy, CLBlastHcopy),
                PASS(COPY));
}
EXPORT_SDCZH(Copy);

template <typename T> StatusCode Scal(TAKES(SCAL)) {
    return call(pick<T>(CLBlastSscal, CLBlastDscal, CLBlastCscal, CLBlastZscal, CLBlastHscal),
                PASS(SCAL));
}
EXPORT_SDCZH(Scal);

template <typename T> StatusCode Axpy(TAKES(AXPY)) {
    return call(pick<T>(CLBlastSaxpy, CLBlastDaxpy, CLBlastCaxpy, CLBlastZaxpy, CLBlastHaxpy),
                PASS(AXPY));
}
EXPORT_SDCZH(Axpy);

template <typename T> StatusCode Dot(TAKES(DOT)) {
    return call(pick<T>(CLBlastSdot, CLBlastDdot, none, none, CLBlastHdot), PASS(DOT));
}
EXPORT_SDH(Dot);

template <typename T> StatusCode Dotu(TAKES(DOTU)) {
    return call(pick<T>(none, none, CLBlastCdotu, CLBlastZdotu), PASS(DOTU));
}
EXPORT_CZ(Dotu);

template <typename T> StatusCode Dotc(TAKES(DOTC)) {
    return call(pick<T>(none, none, CLBlastCdotc, CLBlastZdotc), PASS(DOTC));
}
EXPORT_CZ(Dotc);

template <typename T> StatusCode Nrm2(TAKES(NRM2)) {
    return call(pick<T>(CLBlastSnrm2, CLBlastDnrm2, CLBlastScnrm2, CLBlastDznrm2, CLBlastHnrm2),
                PASS(NRM2));
}
EXPORT_SDCZH(Nrm2);

template <typename T> StatusCode Asum(TAKES(ASUM)) {
    return call(pick<T>(CLBlastSasum, CLBlastDasum, CLBlastScasum, CLBlastDzasum, CLBlastHasum),
                PASS(ASUM));
}
EXPORT_SDCZH(Asum);

template <typename T> StatusCode Sum(TAKES(SUM)) {
    return call(pick<T>(CLBlastSsum, CLBlastDsum, CLBlastScsum, CLBlastDzsum, CLBlastHsum),
                PASS(SUM));
}
EXPORT_SDCZH(Sum);

template <typename T> StatusCode Amax(TAKES(AMAX)) {
    return call(pick<T>(CLBlastiSamax, CLBlastiDamax, CLBlastiCamax, CLBlastiZamax, CLBlastiHamax),
                PASS(AMAX));
}
EXPORT_SDCZH(Amax);

template <typename T> StatusCode Amin(TAKES(AMIN)) {
    return call(pick<T>(CLBlastiSamin, CLBlastiDamin, CLBlastiCamin, CLBlastiZamin, CLBlastiHamin),
                PASS(AMIN));
}
EXPORT_SDCZH(Amin);

template <typename T> StatusCode Max(TAKES(MAX)) {
    return call(pick<T>(CLBlastiSmax, CLBlastiDmax, CLBlastiCmax, CLBlastiZmax, CLBlastiHmax),
                PASS(MAX));
}
EXPORT_SDCZH(Max);

template <typename T> StatusCode Min(TAKES(MIN)) {
    return call(pick<T>(CLBlastiSmin, CLBlastiDmin, CLBlastiCmin, CLBlastiZmin, CLBlastiHmin),
                PASS(MIN));
}
EXPORT_SDCZH(Min);

template <typename T> StatusCode Rot(TAKES(ROT)) {
    return call(pick<T>(CLBlastSrot, CLBlastDrot), PASS(ROT));
}
EXPORT_SD(Rot);

template <typename T> StatusCode Rotg(TAKES(ROTG)) {
    return call(pick<T>(CLBlastSrotg, CLBlastDrotg), PASS(ROTG));
}
EXPORT_SD(Rotg);

template <typename T> StatusCode Rotm(TAKES(ROTM)) {
    return call(pick<T>(CLBlastSrotm, CLBlastDrotm), PASS(ROTM));
}
EXPORT_SD(Rotm);

template <typename T> StatusCode Rotmg(TAKES(ROTMG)) {
    return call(pick<T>(CLBlastSrotmg, CLBlastDrotmg), PASS(ROTMG));
}
EXPORT_SD(Rotmg);

template <typename T> StatusCode Gemv(TAKES(GEMV)) {
    return call(pick<T>(CLBlastSgemv, CLBlastDgemv, CLBlastCgemv, CLBlastZgemv, CLBlastHgemv),
                PASS(GEMV));
}
EXPORT_SDCZH(Gemv);

template <typename T> StatusCode Gbmv(TAKES(GBMV)) {
    return call(pick<T>(CLBlastSgbmv, CLBlastDgbmv, CLBlastCgbmv, CLBlastZgbmv, CLBlastHgbmv),
                PASS(GBMV));
}
EXPORT_SDCZH(Gbmv);

template <typename T> StatusCode Symv(TAKES(SYMV)) {
    return call(pick<T>(CLBlastSsymv, CLBlastDsymv, none, none, CLBlastHsymv), PASS(SYMV));
}
EXPORT_SDH(Symv);

template <typename T> StatusCode Hemv(TAKES(HEMV)) {
    return call(pick<T>(none, none, CLBlastChemv, CLBlastZhemv), PASS(HEMV));
}
EXPORT_CZ(Hemv);

template <typename T> StatusCode Sbmv(TAKES(SBMV)) {
    return call(pick<T>(CLBlastSsbmv, CLBlastDsbmv, none, none, CLBlastHsbmv), PASS(SBMV));
}
EXPORT_SDH(Sbmv);

template <typename T> StatusCode Hbmv(TAKES(HBMV)) {
    return call(pick<T>(none, none, CLBlastChbmv, CLBlastZhbmv), PASS(HBMV));
}
EXPORT_CZ(Hbmv);

template <typename T> StatusCode Spmv(TAKES(SPMV)) {
    return call(pick<T>(CLBlastSspmv, CLBlastDspmv, none, none, CLBlastHspmv), PASS(SPMV));
}
EXPORT_SDH(Spmv);

template <typename T> StatusCode Hpmv(TAKES(HPMV)) {
    return call(pick<T>(none, none, CLBlastChpmv, CLBlastZhpmv), PASS(HPMV));
}
EXPORT_CZ(Hpmv);

template <typename T> StatusCode Trmv(TAKES(TRMV)) {
    return call(pick<T>(CLBlastStrmv, CLBlastDtrmv, CLBlastCtrmv, CLBlastZtrmv, CLBlastHtrmv),
                PASS(TRMV));
}
EXPORT_SDCZH(Trmv);

template <typename T> StatusCode Tbmv(TAKES(TBMV)) {
    return call(pick<T>(CLBlastStbmv, CLBlastDtbmv, CLBlastCtbmv, CLBlastZtbmv, CLBlastHtbmv),
                PASS(TBMV));
}
EXPORT_SDCZH(Tbmv);

template <typename T> StatusCode Tpmv(TAKES(TPMV)) {
    return call(pick<T>(CLBlastStpmv, CLBlastDtpmv, CLBlastCtpmv, CLBlastZtpmv, CLBlastHtpmv),
                PASS(TPMV));
}
EXPORT_SDCZH(Tpmv);

template <typename T> StatusCode Trsv(TAKES(TRSV)) {
    return call(pick<T>(CLBlastStrsv, CLBlastDtrsv, CLBlastCtrsv, CLBlastZtrsv), PASS(TRSV));
}
EXPORT_SDCZ(Trsv);

template <typename T> StatusCode Tbsv(TAKES(TBSV)) {
    return call(pick<T>(CLBlastStbsv, CLBlastDtbsv, CLBlastCtbsv, CLBlastZtbsv), PASS(TBSV));
}
EXPORT_SDCZ(Tbsv);

template <typename T> StatusCode Tpsv(TAKES(TPSV)) {
    return call(pick<T>(CLBlastStpsv, CLBlastDtpsv, CLBlastCtpsv, CLBlastZtpsv), PASS(TPSV));
}
EXPORT_SDCZ(Tpsv);

template <typename T> StatusCode Ger(TAKES(GER)) {
    return call(pick<T>(CLBlastSger, CLBlastDger, none, none, CLBlastHger), PASS(GER));
}
EXPORT_SDH(Ger);

template <typename T> StatusCode Geru(TAKES(GERU)) {
    return call(pick<T>(none, none, CLBlastCgeru, CLBlastZgeru), PASS(GERU));
}
EXPORT_CZ(Geru);

template <typename T> StatusCode Gerc(TAKES(GERC)) {
    return call(pick<T>(none, none, CLBlastCgerc, CLBlastZgerc), PASS(GERC));
}
EXPORT_CZ(Gerc);

template <typename T> StatusCode Syr(TAKES(SYR)) {
    return call(pick<T>(CLBlastSsyr, CLBlastDsyr, none, none, CLBlastHsyr), PASS(SYR));
}
EXPORT_SDH(Syr);

template <typename T> StatusCode Her(TAKES(HER)) {
    return call(pick<T>(CLBlastCher, CLBlastZher), PASS(HER));
}
EXPORT_SD(Her);

template <typename T> StatusCode Spr(TAKES(SPR)) {
    return call(pick<T>(CLBlastSspr, CLBlastDspr, none, none, CLBlastHspr), PASS(SPR));
}
EXPORT_SDH(Spr);

template <typename T> StatusCode Hpr(TAKES(HPR)) {
    return call(pick<T>(CLBlastChpr, CLBlastZhpr), PASS(HPR));
}
EXPORT_SD(Hpr);

template <typename T> StatusCode Syr2(TAKES(SYR2)) {
    return call(pick<T>(CLBlastSsyr2, CLBlastDsyr2, none, none, CLBlastHsyr2), PASS(SYR2));
}
EXPORT_SDH(Syr2);

template <typename T> StatusCode Her2(TAKES(HER2)) {
    return call(pick<T>(none, none, CLBlastCher2, CLBlastZher2), PASS(HER2));
}
EXPORT_CZ(Her2);

template <typename T> StatusCode Spr2(TAKES(SPR2)) {
    return call(pick<T>(CLBlastSspr2, CLBlastDspr2, none, none, CLBlastHspr2), PASS(SPR2));
}
EXPORT_SDH(Spr2);

template <typename T> StatusCode Hpr2(TAKES(HPR2)) {
    return call(pick<T>(none, none, CLBlastChpr2, CLBlastZhpr2), PASS(HPR2));
}
EXPORT_CZ(Hpr2);

template <typename T> StatusCode Gemm(TAKES(GEMM), cl_mem /* scratch */) {
    return call(pick<T>(CLBlastSgemm, CLBlastDgemm, CLBlastCgemm, CLBlastZgemm, CLBlastHgemm),
                PASS(GEMM));
}
EXPORT_SDCZH(Gemm);

template <typename T> StatusCode Symm(TAKES(SYMM)) {
    return call(pick<T>(CLBlastSsymm, CLBlastDsymm, CLBlastCsymm, CLBlastZsymm, CLBlastHsymm),
                PASS(SYMM));
}
EXPORT_SDCZH(Symm);

template <typename T> StatusCode Hemm(TAKES(HEMM)) {
    return call(pick<T>(none, none, CLBlastChemm, CLBlastZhemm), PASS(HEMM));
}
EXPORT_CZ(Hemm);

template <typename T> StatusCode Syrk(TAKES(SYRK)) {
    return call(pick<T>(CLBlastSsyrk, CLBlastDsyrk, CLBlastCsyrk, CLBlastZsyrk, CLBlastHsyrk),
                PASS(SYRK));
}
EXPORT_SDCZH(Syrk);

template <typename T> StatusCode Herk(TAKES(HERK)) {
    return call(pick<T>(CLBlastCherk, CLBlastZherk), PASS(HERK));
}
EXPORT_SD(Herk);

template <typename T> StatusCode Syr2k(TAKES(SYR2K)) {
    return call(pick<T>(CLBlastSsyr2k, CLBlastDsyr2k, CLBlastCsyr2k, CLBlastZsyr2k, CLBlastHsyr2k),
                PASS(SYR2K));
}
EXPORT_SDCZH(Syr2k);

template <typename T, typename U> StatusCode Her2k(HER2K(AS_PARAMETER, T, U) QUEUE_PARAMETERS) {
    return call(pick<T>(none, none, CLBlastCher2k, CLBlastZher2k), PASS(HER2K));
}
EXPORT(Her2k, float2, float);
EXPORT(Her2k, double2, double);

template <typename T> StatusCode Trmm(TAKES(TRMM)) {
    return call(pick<T>(CLBlastStrmm, CLBlastDtrmm, CLBlastCtrmm, CLBlastZtrmm, CLBlastHtrmm),
                PASS(TRMM));
}
EXPORT_SDCZH(Trmm);

template <typename T> StatusCode Trsm(TAKES(TRSM)) {
    return call(pick<T>(CLBlastStrsm, CLBlastDtrsm, CLBlastCtrsm, CLBlastZtrsm), PASS(TRSM));
}
EXPORT_SDCZ(Trsm);

template <typename T> StatusCode Had(TAKES(HAD)) {
    return call(pick<T>(CLBlastShad, CLBlastDhad, CLBlastChad, CLBlastZhad, CLBlastHhad),
                PASS(HAD));
}
EXPORT_SDCZH(Had);

template <typename T> StatusCode Omatcopy(TAKES(OMATCOPY)) {
    return call(pick<T>(CLBlastSomatcopy, CLBlastDomatcopy, CLBlastComatcopy, CLBlastZomatcopy,
                        CLBlastHomatcopy),
                PASS(OMATCOPY));
}
EXPORT_SDCZH(Omatcopy);

template <typename T> StatusCode Im2col(TAKES(IM2COL)) {
    return call(
        pick<T>(CLBlastSim2col, CLBlastDim2col, CLBlastCim2col, CLBlastZim2col, CLBlastHim2col),
        PASS(IM2COL));
}
EXPORT_SDCZH(Im2col);

template <typename T> StatusCode Col2im(TAKES(COL2IM)) {
    return call(
        pick<T>(CLBlastScol2im, CLBlastDcol2im, CLBlastCcol2im, CLBlastZcol2im, CLBlastHcol2im),
        PASS(COL2IM));
}
EXPORT_SDCZH(Col2im);

template <typename T> StatusCode Convgemm(TAKES(CONVGEMM)) {
    return call(pick<T>(CLBlastSconvgemm, CLBlastDconvgemm, none, none, CLBlastHconvgemm),
                PASS(CONVGEMM));
}
EXPORT_SDH(Convgemm);

template <typename T> StatusCode AxpyBatched(TAKES(AXPY_BATCHED)) {
    return call(pick<T>(CLBlastSaxpyBatched, CLBlastDaxpyBatched, CLBlastCaxpyBatched,
                        CLBlastZaxpyBatched, CLBlastHaxpyBatched),
                PASS(AXPY_BATCHED));
}
EXPORT_SDCZH(AxpyBatched);

template <typename T> StatusCode GemmBatched(TAKES(GEMM_BATCHED)) {
    return call(pick<T>(CLBlastSgemmBatched, CLBlastDgemmBatched, CLBlastCgemmBatched,
                        CLBlastZgemmBatched, CLBlastHgemmBatched),
                PASS(GEMM_BATCHED));
}
EXPORT_SDCZH(GemmBatched);

template <typename T> StatusCode GemmStridedBatched(TAKES(GEMM_STRIDED_BATCHED)) {
    return call(pick<T>(CLBlastSgemmStridedBatched, CLBlastDgemmStridedBatched,
                        CLBlastCgemmStridedBatched, CLBlastZgemmStridedBatched,
                        CLBlastHgemmStridedBatched),
                PASS(GEMM_STRIDED_BATCHED));
}
EXPORT_SDCZH(GemmStridedBatched);

template <typename T>
StatusCode GemmTempBufferSize(GEMM_LAYOUTS(AS_PARAMETER) cl_command_queue *queue, size_t &bytes) {
    return call(pick<T>(CLBlastSGemmTempBufferSize, CLBlastDGemmTempBufferSize,
                        CLBlastCGemmTempBufferSize, CLBlastZGemmTempBufferSize,
                        CLBlastHGemmTempBufferSize),
                GEMM_LAYOUTS(AS_ARGUMENT) queue, &bytes);
}
EXPORT_SDCZH(GemmTempBufferSize);

StatusCode ClearCache() {
    return call(CLBlastClearCache);
}

StatusCode FillCache(cl_device_id device) {
    return call(CLBlastFillCache, device);
}

/* CLBlast's kernel parameters mean nothing to Clave's kernels: there are none to give or tune. */

StatusCode RetrieveParameters(cl_device_id, const std::string &, Precision, Parameters &) {
    return StatusCode::kSuccess;
}

StatusCode OverrideParameters(cl_device_id, const std::string &, Precision, const Parameters &) {
    return StatusCode::kSuccess;
}

template <typename T> StatusCode TuneXaxpy(cl_command_queue *, size_t, double, Parameters &) {
    return StatusCode::kSuccess;
}
EXPORT_SDCZH(TuneXaxpy);

template <typename T> StatusCode TuneXdot(cl_command_queue *, size_t, double, Parameters &) {
    return StatusCode::kSuccess;
}
EXPORT_SDCZH(TuneXdot);

template <typename T>
StatusCode TuneXgemv(cl_command_queue *, size_t, size_t, double, Parameters &) {
    return StatusCode::kSuccess;
}
EXPORT_SDCZH(TuneXgemv);

template <typename T>
StatusCode TuneXger(cl_command_queue *, size_t, size_t, double, Parameters &) {
    return StatusCode::kSuccess;
}
EXPORT_SDCZH(TuneXger);

template <typename T>
StatusCode TuneXgemm(cl_command_queue *, size_t, size_t, size_t, double, Parameters &) {
    return StatusCode::kSuccess;
}
EXPORT_SDCZH(TuneXgemm);

template <typename T>
StatusCode TuneXgemmDirect(cl_command_queue *, size_t, size_t, size_t, double, Parameters &) {
    return StatusCode::kSuccess;
}
EXPORT_SDCZH(TuneXgemmDirect);

template <typename T>
StatusCode TuneCopy(cl_command_queue *, size_t, size_t, double, Parameters &) {
    return StatusCode::kSuccess;
}
EXPORT_SDCZH(TuneCopy);

template <typename T> StatusCode TunePad(cl_command_queue *, size_t, size_t, double, Parameters &) {
    return StatusCode::kSuccess;
}
EXPORT_SDCZH(TunePad);

template <typename T>
StatusCode TuneTranspose(cl_command_queue *, size_t, size_t, double, Parameters &) {
    return StatusCode::kSuccess;
}
EXPORT_SDCZH(TuneTranspose);

template <typename T>
StatusCode TunePadtranspose(cl_command_queue *, size_t, size_t, double, Parameters &) {
    return StatusCode::kSuccess;
}
EXPORT_SDCZH(TunePadtranspose);

template <typename T>
StatusCode TuneInvert(cl_command_queue *, size_t, size_t, size_t, double, Parameters &) {
    return StatusCode::kSuccess;
}
EXPORT_SDCZH(TuneInvert);

} // namespace clblast
