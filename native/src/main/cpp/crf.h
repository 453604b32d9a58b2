// Viterbi and forward-backward for some sequences, vectorised over tags.
//
//   emissions    [rows, tags]
//   bounds       sequence s owns rows bounds[s] up to bounds[s + 1]
//   path         [rows]  the best path's tags; the lowest on a tie, and in range even for NaN
//   confidences  [rows]  the marginal of the group of each of those tags
//   scratch      CrfScratchBytes for the longest sequence
//
// Scores stay in log space, shifted so that each step's largest is near zero. A forward or backward
// step leaves it for one matrix-vector product, which needs `tags` exponentials and not tags^2.
// Where that product underflows, the one tag is recomputed exactly.
#pragma once

#include "functions.h"

namespace nestner {
namespace {

// The packed form. Rows are padded to whole vectors with -infinity, or zero for the exponentials.
template <class T>
struct CrfTables {
  int tags;
  int width;
  T* data;

  // Indexed [from][to], or [to][from] if `reversed`.
  T* Moves(bool reversed) const { return data + int64_t{reversed} * tags * width; }
  // e^(move - largest move).
  T* Weights(bool reversed) const { return Moves(reversed) + int64_t{2} * tags * width; }
  T* Start() const { return data + int64_t{4} * tags * width; }
  T* End() const { return Start() + width; }
  T* Groups() const { return End() + width; }
};

int64_t CrfBytes(int tags) {
  return sizeof(float) * (int64_t{4} * tags + 3) * RoundUp(tags, kLanes);
}

int64_t CrfScratchBytes(int tags, int length) {
  return sizeof(float) * (int64_t{length} + 3) * RoundUp(tags, kLanes);
}

// `scores` holds the transitions, then the start scores, then the end scores.
void PackCrf(const float* scores, const int32_t* groups, int tags, float* packed) {
  CrfTables<float> crf{tags, RoundUp(tags, kLanes), packed};
  int64_t moves = int64_t{tags} * tags;
  float largest = -kInfinity;
  for (int64_t i = 0; i < moves; i++) largest = Max(largest, scores[i]);
  for (int64_t column = 0; column < crf.width; column++) {
    bool real = column < tags;
    for (int64_t row = 0; row < tags; row++) {
      for (int reversed = 0; reversed < 2; reversed++) {
        int64_t at = reversed ? column * tags + row : row * tags + column;
        // Marginals do not depend on a shift of all moves, nor does the best path.
        float move = real ? scores[at] - largest : -kInfinity;
        crf.Moves(reversed)[row * crf.width + column] = move;
        crf.Weights(reversed)[row * crf.width + column] = __builtin_expf(move);
      }
    }
    crf.Start()[column] = real ? scores[moves + column] : -kInfinity;
    crf.End()[column] = real ? scores[moves + tags + column] : -kInfinity;
    crf.Groups()[column] = real ? groups[column] : kInfinity;
  }
}

// Folds the rows of a [tags, width] table into one, `kVectors` vectors of columns at a time.
// Each vector is one chain of dependent operations, so several must be in flight.
template <int kVectors, class Fold, class Finish>
NESTNER_INLINE void FoldRows(const float* table, int tags, int width, int column, float first,
                             Fold fold, Finish finish) {
  for (; column + kVectors * kLanes <= width; column += kVectors * kLanes) {
    Floats folded[kVectors];
    NESTNER_UNROLL
    for (int i = 0; i < kVectors; i++) folded[i] = Splat(first);
    const float* values = table + column;
    for (int row = 0; row < tags; row++, values += width) {
      NESTNER_UNROLL
      for (int i = 0; i < kVectors; i++)
        folded[i] = fold(folded[i], Load(values + i * kLanes), row);
    }
    NESTNER_UNROLL
    for (int i = 0; i < kVectors; i++) finish(column + i * kLanes, folded[i]);
  }
  if constexpr (kVectors > 1)
    FoldRows<kVectors - 1>(table, tags, width, column, first, fold, finish);
}

constexpr int kFoldedVectors = 5;

struct CrfDecoder {
  CrfTables<const float> crf;
  float* terms;
  float* exps;
  float* suffixes;
  float* prefixes;  // [length, width]

  float* Prefix(int64_t step) const { return prefixes + step * crf.width; }

  // sum = a + b, of which only b may lack the padding.
  void Add(const float* a, const float* b, float* sum) const {
    for (int i = 0; i < crf.width; i += kLanes)
      Store(sum + i, Load(a + i) + LoadUpTo(b + i, crf.tags - i));
  }

  void AddPadded(const float* a, const float* b, float* sum) const {
    for (int i = 0; i < crf.width; i += kLanes) Store(sum + i, Load(a + i) + Load(b + i));
  }

  int BestOfSum(const float* a, const float* b) const {
    AddPadded(a, b, terms);
    float largest = LargestOf(terms, crf.width);
    for (int tag = 0; tag < crf.tags; tag++) {
      if (terms[tag] == largest) return tag;
    }
    return 0;
  }

  // Keeps every step's scores and no back-pointers: finding one again costs less than storing all.
  void Viterbi(const float* emissions, int length, int32_t* path) const {
    Add(crf.Start(), emissions, Prefix(0));
    for (int64_t step = 1; step < length; step++) {
      const float* before = Prefix(step - 1);
      float shift = LargestOf(before, crf.width);
      FoldRows<kFoldedVectors>(
          crf.Moves(false), crf.tags, crf.width, 0, -kInfinity,
          [&](Floats best, Floats moves, int from) { return Max(best, moves + before[from]); },
          [&](int to, Floats best) { Store(Prefix(step) + to, best - shift); });
      Add(Prefix(step), emissions + step * crf.tags, Prefix(step));
    }
    const float* onward = crf.End();
    for (int step = length - 1; step >= 0; step--) {
      path[step] = BestOfSum(Prefix(step), onward);
      onward = crf.Moves(true) + int64_t{path[step]} * crf.width;
    }
  }

  // next[j] = log(sum over i of e^(scores[i] + move between i and j)), less a constant.
  void Advance(const float* scores, bool reversed, float* next) const {
    // ExpOrZero drops terms below 2e-22, which beside this much are lost in rounding anyway.
    constexpr float kTrusted = 1e-14f;
    float shift = LargestOf(scores, crf.width);
    ShiftedExps(scores, crf.width, shift, exps);
    FoldRows<kFoldedVectors>(
        crf.Weights(reversed), crf.tags, crf.width, 0, 0,
        [&](Floats sum, Floats weights, int from) { return Fma(weights, Splat(exps[from]), sum); },
        [&](int to, Floats sum) {
          Store(next + to, sum >= kTrusted ? Log(sum) : Splat(-kInfinity));
        });
    for (int64_t to = 0; to < crf.tags; to++) {
      if (next[to] != -kInfinity) continue;
      AddPadded(scores, crf.Moves(!reversed) + to * crf.width, exps);
      float largest = LargestOf(exps, crf.width);
      if (largest == -kInfinity) continue;
      next[to] = largest - shift + Log(Splat(ShiftedExps(exps, crf.width, largest, exps)))[0];
    }
  }

  float GroupShare(const float* scores, float group) const {
    float total = ShiftedExps(scores, crf.width, LargestOf(scores, crf.width), exps);
    Floats share{};
    for (int i = 0; i < crf.width; i += kLanes) {
      share += Load(crf.Groups() + i) == group ? Load(exps + i) : Floats{};
    }
    return Sum(share) / total;
  }

  void Marginals(const float* emissions, int length, const int32_t* path,
                 float* confidences) const {
    Add(crf.Start(), emissions, Prefix(0));
    for (int64_t step = 1; step < length; step++) {
      Advance(Prefix(step - 1), false, Prefix(step));
      Add(Prefix(step), emissions + step * crf.tags, Prefix(step));
    }
    __builtin_memcpy(suffixes, crf.End(), sizeof(float) * crf.width);
    for (int64_t step = length - 1; step >= 0; step--) {
      AddPadded(Prefix(step), suffixes, terms);
      confidences[step] = GroupShare(terms, crf.Groups()[path[step]]);
      Add(suffixes, emissions + step * crf.tags, terms);
      if (step > 0) Advance(terms, true, suffixes);
    }
  }
};

void Crf(const float* packed, int tags, const float* emissions, const int32_t* bounds,
         Range sequences, int32_t* path, float* confidences, float* scratch) {
  int width = RoundUp(tags, kLanes);
  CrfDecoder decoder{
      {tags, width, packed}, scratch, scratch + width, scratch + 2 * width, scratch + 3 * width};
  for (int s = sequences.from; s < sequences.to; s++) {
    int64_t first = bounds[s];
    int length = bounds[s + 1] - bounds[s];
    decoder.Viterbi(emissions + first * tags, length, path + first);
    decoder.Marginals(emissions + first * tags, length, path + first, confidences + first);
  }
}

}  // namespace
}  // namespace nestner
