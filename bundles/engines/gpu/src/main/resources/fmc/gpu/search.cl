// The kernels of the engine "gpu", in OpenCL C 1.2 with no extension and no float64. Ranking.java and DeviceSums.java say how the
// buffers are laid out, and ScoreTable.java says what a score proves.
//
// A work-group of 16 × 16 work-items scores 128 rows against 128 codes at a time. Each work-item holds 8 × 8 of those scores in
// registers, and they are never written out.

#define SIDE 16
#define GROUP (SIDE * SIDE)
#define EACH 8
#define TILE (SIDE * EACH)
#define STEP 16
#define LIST 64

// A little longer than a tile, so that a column of work-items writes to different banks of local memory.
#define STRIDE (TILE + 4)

#define GROUP_KERNEL __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#define INLINE static __attribute__((always_inline))

INLINE int across(void) {
  return get_local_id(0) % SIDE;
}

INLINE int down(void) {
  return get_local_id(0) / SIDE;
}

INLINE int padded(int codes) {
  return (codes + TILE - 1) / TILE * TILE;
}

// A work-item's j-th code within a tile. Its codes are two runs of four, so that neighbours read neighbouring memory.
INLINE int ownCode(int j) {
  return j / 4 * (TILE / 2) + across() * 4 + j % 4;
}

// Scores the work-item's 8 rows against its 8 codes of the tile that starts at code `first`. `places` has the group's 128 rows.
INLINE void scoreTile(__global const float *rows, int width, __local const int *places, __global const float *codebook, int stride,
                      int first, __local float *xs, __local float *ws, float8 *scores) {
  __global const float *weights = codebook + 2 * stride + first;
#pragma unroll
  for (int i = 0; i < EACH; i++) {
    scores[i] = 0;
  }
  for (int from = 0; from < width; from += STEP) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int column = from + across();
#pragma unroll
    for (int i = 0; i < EACH; i++) {
      int row = down() + SIDE * i;
      int code = across() + SIDE * i;
      xs[across() * STRIDE + row] = column < width ? rows[(size_t) places[row] * width + column] : 0;
      ws[down() * TILE + code] = weights[(size_t) (from + down()) * stride + code];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int c = 0; c < STEP; c++) {
      __local const float *line = ws + c * TILE;
      float8 w = (float8) (vload4(across(), line), vload4(across(), line + TILE / 2));
#pragma unroll
      for (int i = 0; i < EACH; i++) {
        scores[i] += xs[c * STRIDE + down() * EACH + i] * w;
      }
    }
  }
  float8 biases = (float8) (vload4(across(), codebook + first), vload4(across(), codebook + first + TILE / 2));
#pragma unroll
  for (int i = 0; i < EACH; i++) {
    scores[i] += biases;
  }
}

// The least three scores so far, and the codes of the first two.
typedef struct {
  float first, second, third;
  int best, next;
} Leaders;

// Without `both`, the third score and the second code are not kept. A NaN changes nothing.
INLINE void enter(Leaders *leaders, float score, int code, bool both) {
  bool beatsFirst = score < leaders->first;
  bool beatsSecond = score < leaders->second;
  if (both) {
    leaders->third = beatsSecond ? leaders->second : score < leaders->third ? score : leaders->third;
    leaders->next = beatsFirst ? leaders->best : beatsSecond ? code : leaders->next;
  }
  leaders->second = beatsFirst ? leaders->first : beatsSecond ? score : leaders->second;
  leaders->best = beatsFirst ? code : leaders->best;
  leaders->first = beatsFirst ? score : leaders->first;
}

// The highest score of a code that may beat this one, rounded up.
INLINE float limitOf(float score, float gap, float rowGap) {
  float limit = score + (gap + rowGap);
  return limit + fabs(limit) * 0x1p-22f;
}

// Writes a row's leading codes, and adds the row to the doubts unless its scores prove them. A row that float32 cannot rank has a
// NaN for its gap, and so for its limit.
INLINE void conclude(Leaders all, int row, int count, __global const float *gaps, float rowGap, __global int *codes,
                     __global int *doubts, bool both) {
  float limit = limitOf(all.first, gaps[all.best], rowGap);
  bool proven = all.second > limit;
  codes[row] = all.best;
  if (both) {
    limit = fmax(limit, limitOf(all.second, gaps[all.next], rowGap));
    proven = proven && all.third > limit;
    codes[count + row] = all.next;
  }
  if (!proven) {
    int at = 1 + 2 * atomic_inc(doubts);
    doubts[at] = row;
    doubts[at + 1] = as_int(limit);
  }
}

// Finds the leading codes of the group's rows, which start at row `from` of `count`.
INLINE void rank(__global const float *rows, int count, int width, __global const float *codebook, int size, int from, float rowShare,
                 float rowFloor, __global int *codes, __global int *doubts, __local int *places, __local float *xs, __local float *ws,
                 __local Leaders *shared, bool both) {
  int top = from + get_group_id(0) * TILE;
  if (get_local_id(0) < TILE) {
    places[get_local_id(0)] = min(top + (int) get_local_id(0), count - 1);
  }
  Leaders own[EACH];
#pragma unroll
  for (int i = 0; i < EACH; i++) {
    own[i] = (Leaders) {INFINITY, INFINITY, INFINITY, 0, 0};
  }
  for (int first = 0; first < size; first += TILE) {
    float8 scores[EACH];
    scoreTile(rows, width, places, codebook, padded(size), first, xs, ws, scores);
#pragma unroll
    for (int i = 0; i < EACH; i++) {
      float line[EACH];
      vstore8(scores[i], 0, line);
#pragma unroll
      for (int j = 0; j < EACH; j++) {
        enter(&own[i], line[j], first + ownCode(j), both);
      }
    }
  }

  // Sixteen work-items share a row. For a quarter of the rows at a time, they hand their leaders to one that compares them.
#pragma unroll
  for (int part = 0; part < EACH; part += 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    shared[(2 * down()) * SIDE + across()] = own[part];
    shared[(2 * down() + 1) * SIDE + across()] = own[part + 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    int slot = get_local_id(0);
    int row = top + slot / 2 * EACH + part + slot % 2;
    if (slot < 2 * SIDE && row < count) {
      Leaders all = shared[slot * SIDE];
      for (int other = 1; other < SIDE; other++) {
        Leaders theirs = shared[slot * SIDE + other];
        enter(&all, theirs.first, theirs.best, both);
        enter(&all, theirs.second, theirs.next, both);
        enter(&all, theirs.third, 0, both);
      }
      float rowGap = rowShare * rows[(size_t) count * width + row] + rowFloor;
      conclude(all, row, count, codebook + padded(size), rowGap, codes, doubts, both);
    }
  }
}

#define RANK_KERNEL(name, both)                                                                                                  \
  GROUP_KERNEL name(__global const float *rows, int count, int width, __global const float *codebook, int size, int from,        \
                    float rowShare, float rowFloor, __global int *codes, __global int *doubts) {                                 \
    __local int places[TILE];                                                                                                    \
    __local float xs[STEP * STRIDE];                                                                                             \
    __local float ws[STEP * TILE];                                                                                               \
    __local Leaders shared[2 * GROUP];                                                                                           \
    rank(rows, count, width, codebook, size, from, rowShare, rowFloor, codes, doubts, places, xs, ws, shared, both);             \
  }

RANK_KERNEL(rankOne, false)
RANK_KERNEL(rankTwo, true)

// Lists the codes whose scores are within a limit, for `count` pairs of a row and the bits of its limit.
GROUP_KERNEL listCandidates(__global const float *rows, int count, int width, __global const float *codebook, int size, int from,
                            __global const int *pairs, __global int *lists) {
  __local int places[TILE];
  __local float xs[STEP * STRIDE];
  __local float ws[STEP * TILE];
  int top = from + get_group_id(0) * TILE;
  if (get_local_id(0) < TILE) {
    places[get_local_id(0)] = pairs[2 * min(top + (int) get_local_id(0), count - 1)];
  }
  for (int first = 0; first < size; first += TILE) {
    float8 scores[EACH];
    scoreTile(rows, width, places, codebook, padded(size), first, xs, ws, scores);
#pragma unroll
    for (int i = 0; i < EACH; i++) {
      int pair = top + down() * EACH + i;
      float limit = pair < count ? as_float(pairs[2 * pair + 1]) : NAN;
      float line[EACH];
      vstore8(scores[i], 0, line);
#pragma unroll
      for (int j = 0; j < EACH; j++) {
        if (line[j] <= limit && first + ownCode(j) < size) {
          int place = atomic_inc(lists + pair * LIST) + 1;
          if (place < LIST) {
            lists[pair * LIST + place] = first + ownCode(j);
          }
        }
      }
    }
  }
}

// Writes `count` pairs of a row and its code.
__kernel void correct(__global const int *pairs, int count, __global int *codes) {
  int pair = get_global_id(0);
  if (pair < count) {
    codes[pairs[2 * pair]] = pairs[2 * pair + 1];
  }
}

// The whole number nearest to a float32 over 2^exponent, the even one on a tie. Integers do it, so subnormal numbers count too.
INLINE long inQuanta(uint bits, int exponent) {
  int biased = (bits >> 23) & 0xFF;
  ulong size = (bits & 0x7FFFFF) | (biased > 0 ? 0x800000 : 0);
  int shift = max(biased, 1) - 150 - exponent;
  if (shift >= 0) {
    size <<= shift;
  } else {
    shift = min(-shift, 32);
    size = (size + (1UL << (shift - 1)) - 1 + ((size >> shift) & 1)) >> shift;
  }
  return bits >> 31 ? -(long) size : (long) size;
}

// Adds each value to its code's sum, and 1 for each row. Not every card adds 64 bits atomically, so the carry is added apart.
__kernel void addRows(__global const uint *rows, int count, int width, __global const int *codes, int size, int copies,
                      __global uint *sums) {
  uint row = (uint) get_global_id(0) / (width + 1);
  uint column = (uint) get_global_id(0) % (width + 1);
  if (row >= count) {
    return;
  }
  __global const int *exponents = (__global const int *) sums + (size_t) 2 * copies * size * (width + 1);
  long value = column < width ? inQuanta(rows[(size_t) row * width + column], exponents[column]) : 1;
  if (value != 0) {
    __global uint *sum = sums + 2 * (((size_t) (row % copies) * size + codes[row]) * (width + 1) + column);
    uint low = (uint) value;
    uint carry = atomic_add(sum, low) + low < low;
    atomic_add(sum + 1, (uint) (value >> 32) + carry);
  }
}
