/** Each metric in a line. */

const MEANINGS = new Map(
  Object.entries({
    distortion: "Twice the mean error between a row and the reference vector that it is received as. Lower is better.",
    foldedDistortion: "The mean error between a row and the row that a round trip returns. Lower is better.",
    foldedDistortionStandardError: "The sampling error of the folded distortion.",
    freeEnergy: "The distortion plus a charge for choosing codes sharply: what a soft encoder lowers.",
    meanSquaredError: "The mean squared distance from a row to its nearest reference vector.",
    quantisationError: "The mean distance from a row to its nearest reference vector.",
    topographicError: "The share of rows whose two nearest codes are not neighbours. 0 is a map without folds.",
    snr: "The data's variance over half the distortion, in dB. Higher is better.",
    cleanSnr: "The data's variance over the mean squared error, in dB: no kernel, no channel noise.",
    codesUsed: "How many codes win at least one row.",
    entropy: "The information in a code, in bits. It is greatest when codes are used evenly.",
    rate: "The bits that it takes to send a code of fixed length.",
    borderShare: "The share of rows on the map's border.",
    softness: "How widely the encoder shares a row among codes. 0 is winner takes all.",
    accuracy: "The share of labelled rows whose code has their label.",
    leaveOneOutAccuracy: "The share of labelled rows whose code has their label when only the other rows vote.",
    commonestClassShare: "The accuracy of always guessing the commonest class: the figure to beat.",
    clusters: "How many groups the codes are in.",
    suggestedClusters: "The number of groups that suits the codebook best.",
    fMeasure: "The mean, over the labels, of how well each matches a cluster of its own. 1 is exactly.",
    adjustedRandIndex: "How well the clusters and the labels agree on which rows go together: 1 fully, 0 by chance.",
    d0: "D₀: the branch's distortion when it is decoded from its own code alone.",
    d1: "D₁: how much of that the other branches' codes win back.",
    bound: "The sum of D₀: the bound on the folded distortion that training lowers.",
    boundGap: "The sum of D₁: how far the bound is above the folded distortion.",
    boundLessGap: "The bound less its gap, which should equal the folded distortion.",
    blocks: "How many groups of interchangeable codes the table uses.",
    blockOverlap: "The share of rows sent outside their likeliest block. Above 0, the encoder is stochastic.",
    multiSampleDistortion: "The distortion when several drawn codes' vectors are averaged.",
    densityExponent: "The power of the data's density that the codes' density follows.",
    spread: "The reference vectors' root-mean-square distance from their mean. It is 0 until codes part.",
    information: "The bits of a code that survive the kernels.",
    effectiveCodes: "How many noiseless codes would carry those bits.",
    gibbsDistance: "How far the Gibbs chain's visits are from their stationary law. 0 is exact.",
    roundTripError: "The folded distortion, estimated from sampled round trips.",
    roundTripStandardError: "The sampling error of that estimate.",
    trustworthiness: "How far neighbours on the map are neighbours in the data: 1 if all are, about 0.5 by chance.",
  }),
);

/**
 * A name may have a prefix, as holdout.snr has, or end in a branch's. A plug-in's own metric has no line.
 * @param {string} name
 */
export function explain(name) {
  const parts = name.split(".");
  const at = parts.findIndex((part) => MEANINGS.has(part));
  const setting = at <= 0 ? "" : parts[0] === "holdout" ? "On rows kept out of training. " : "Under other stages. ";
  return setting + (MEANINGS.get(parts[at]) ?? "");
}
