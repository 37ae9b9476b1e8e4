/** The U-matrix, hits, labels, clusters and component planes. */
import { barPlot } from "./bars.js";
import { BLUES, EMPTY, VIRIDIS, byValue, colourBar, hue, legend } from "./colours.js";
import { extentOf, total, upTo, valueAt } from "./numbers.js";
import { innermostCodes } from "./regions.js";
import { placeOn } from "./scales.js";
import { number, numberIn, shortened } from "./text.js";
import { clusterLabel, describeCode, isPlanar, tileMap, tilingOf } from "./tiles.js";

/**
 * Marks a chart as one branch's.
 * @param {Chart} chart
 * @param {BranchViews} branch
 * @returns {Chart}
 */
export function ofBranch(chart, { name, summand }) {
  if (!name) return chart;
  const partial = summand && ["planes", "vectors", "patterns"].includes(chart.section);
  const remarks = [chart.remark, partial && "A decoded row is the sum of a reference vector from each branch."];
  return {
    ...chart,
    id: `${chart.id}.${name}`,
    title: `${chart.title}, branch ${name}`,
    remark: remarks.filter(Boolean).join(" "),
  };
}

/**
 * @param {BranchViews} branch
 * @param {number} index
 * @returns {Chart[]}
 */
export function mapCharts(branch, index) {
  if (!branch.mapped) return [];
  const { heights, counts, weights, labels, classes, purities, clusters } = branch;
  /** @type {Chart[]} */
  const charts = [];
  if (heights) {
    const caption = "Each code's mean distance to its neighbours, after the transforms. Ridges part groups of rows.";
    const meaning = "distance to neighbours";
    charts.push({ id: "u-matrix", title: "U-matrix", caption, ...measured(branch, index, meaning, heights, VIRIDIS) });
  }
  if (counts && weights) {
    const even = counts.every((count, k) => count === weights[k]);
    const whole = total(weights);
    const values = weights.map((weight) => (weight === 0 ? null : even ? weight : (100 * weight) / whole));
    const word = (/** @type {number} */ k) => (values[k] === null ? "" : number(values[k], 2));
    const owner = branch.sent === branch.size ? "each code has" : "lies nearest to each reference vector";
    const caption = `${even ? "How many rows" : "How much of the rows' weight"} ${even ? owner.replace("lies", "lie") : owner}.`;
    const chart = measured(branch, index, even ? "rows" : "% of the weight", values, BLUES.slice(1), word);
    const empty = isPlanar(branch) && values.includes(null) ? " Grey codes have none." : "";
    charts.push({ id: "hits", title: "Hits", caption: caption + empty, ...chart, extent: [0, extentOf(values)[1]] });
  }
  if (labels && classes && purities) {
    const caption = "The commonest label of each code's training rows. Pale codes had none, and take the nearest's.";
    charts.push({
      id: "labels",
      title: "Labels",
      caption,
      ...named(branch, index, labels, classes, (k) => purities[k] === 0),
    });
  }
  if (clusters) {
    const names = upTo(extentOf(clusters)[1] + 1).map((cluster) => clusterLabel(branch, cluster));
    const caption = "The cluster that each code belongs to.";
    charts.push({ id: "clusters", title: "Clusters", caption, ...named(branch, index, clusters, names, () => false) });
  }
  return [...charts, ...planes(branch, index)].map((chart) => ofBranch(chart, branch));
}

/**
 * A number for each code: a map on a plane, or else bars.
 * @param {BranchViews} branch
 * @param {number} index
 * @param {string} meaning
 * @param {(number | null)[]} values
 * @param {string[]} ramp
 * @param {(code: number) => string} [word]
 * @returns {Pick<Chart, "section" | "extent" | "draw" | "remark">}
 */
function measured(branch, index, meaning, values, ramp, word) {
  const own = extentOf(values);
  const asMap = isPlanar(branch) || branch.size > 512;
  return {
    section: "maps",
    extent: own,
    remark: asMap ? tilingOf(branch).remark : undefined,
    draw: (width, extent = own) =>
      asMap
        ? tileMap(width, { branch, index, word, colouring: byValue(meaning, values, extent, ramp, width) })
        : barPlot(width, {
            x: "code",
            y: meaning,
            levels: upTo(branch.size).map(String),
            stacks: [{ name: meaning, values }],
            most: extent[1] > own[1] ? extent[1] : undefined,
            find: (code) => ({ lines: describeCode(branch, code), target: { branch: index, code } }),
          }),
  };
}

/**
 * A group for each code. Groups are also named on the map, so that colour is never the only cue.
 * @param {BranchViews} branch
 * @param {number} index
 * @param {number[]} groups
 * @param {string[]} names
 * @param {(code: number) => boolean} isPale
 * @returns {Pick<Chart, "section" | "draw" | "remark">}
 */
function named(branch, index, groups, names, isPale) {
  const { centres, remark } = tilingOf(branch);
  return {
    section: "maps",
    remark,
    draw: (width) => {
      const short = shortened(names, 24);
      const tags = (isPlanar(branch) ? [...innermostCodes(centres, groups)].slice(0, 40) : []).map(
        ([group, code]) => /** @type {[number, string]} */ ([code, short[group]]),
      );
      const colouring = {
        colour: (/** @type {number} */ k) =>
          isPale(k) ? echarts.color.lerp(0.6, [hue(groups[k]), EMPTY]) : hue(groups[k]),
        key: legend(
          names.map((name, i) => ({ name, colour: hue(i) })),
          width,
        ),
      };
      const word = (/** @type {number} */ k) => names[groups[k]];
      return tileMap(width, { branch, index, colouring, groups, word, tags: new Map(tags) });
    },
  };
}

/**
 * @param {BranchViews} branch
 * @param {number} index
 * @returns {Chart[]}
 */
function planes(branch, index) {
  const sheet = branch.planes ?? branch.vectors;
  // One cell of a field says little, and there are thousands.
  return (isPlanar(branch) && !branch.fields ? sheet.columns : []).map((name, column) => {
    const values = () => upTo(branch.size).map((k) => valueAt(sheet, k, column));
    const own = extentOf(values());
    return {
      id: `plane.${name}`,
      section: "planes",
      size: "small",
      title: name,
      extent: own,
      draw: (width, extent = own) => {
        const detail = (/** @type {number} */ k) => `${name} ${numberIn(valueAt(sheet, k, column), own, 4)}`;
        const colouring = byValue(name, values(), extent, VIRIDIS, width);
        const edges = branch.scales?.[column];
        // Two runs that share a colour bar may have different transforms.
        if (edges && extent.every((end, i) => end === own[i])) {
          const [low, high] = extentOf(edges);
          const places = values().map((value) => placeOn(Math.min(high, Math.max(low, value)), edges));
          colouring.colour = byValue(name, places, [0, 1], VIRIDIS, width).colour;
          colouring.key = colourBar("on the scale of the transforms", edges, VIRIDIS, width);
        } else if (edges) {
          colouring.key = colourBar("on a linear scale, as both runs share it", extent, VIRIDIS, width);
        }
        return tileMap(width, { branch, index, colouring, bare: true, detail: branch.width > 8 ? detail : undefined });
      },
    };
  });
}
