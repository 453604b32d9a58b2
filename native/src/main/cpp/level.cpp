// One instruction level. build.sh compiles this file once for each, with NESTNER_LEVEL naming it.
//
// Everything in the headers below has internal linkage and calls no inline library function: the
// linker would otherwise be free to give the portable level a copy compiled for AVX-512.
#include "attention.h"
#include "crf.h"
#include "elementwise.h"
#include "gather.h"
#include "layer_norm.h"
#include "linear.h"
#include "lstm.h"
#include "peak.h"
#include "span_scores.h"

namespace nestner {

const Kernels NESTNER_LEVEL = {
    kLanes,          BlockBytes,     StagingBytes,    LinearRows, LstmScratchBytes,
    PackDense,       PackLstm,       Linear,          Lstm,       Gather,
    AddLayerNorm,    AttentionBytes, Attention,       Rotate,     CombineElements,
    SpanScores,      CrfBytes,       CrfScratchBytes, PackCrf,    Crf,
    MultiplyAddPeak, ReadPeak,
};

}  // namespace nestner
