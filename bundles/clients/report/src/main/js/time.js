/** Rows in time: frequencies by month, season and year, spells, and transitions. */
import { barPlot } from "./bars.js";
import { BLUES } from "./colours.js";
import { heatMap } from "./heat.js";
import { extentOf, total, upTo } from "./numbers.js";
import { counted, number, percent } from "./text.js";

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/**
 * A share as a percentage that fits a cell.
 * @param {number | null} share
 */
function rounded(share) {
  return share === null ? "–" : percent(Math.round(1000 * share) / 1000);
}

/**
 * @param {Views} views
 * @returns {Chart[]}
 */
export function timeCharts({ time }) {
  if (!time) return [];
  const { group, periods, sequence } = time;
  const charts = periods.filter(({ names }) => names.length > 1).map((period) => frequencies(period, group));
  if (sequence) charts.push(spells(sequence, group));
  if (sequence?.transitions) charts.push(transitions(sequence.transitions, sequence.step, group));
  return charts;
}

/**
 * @param {TimeViews["periods"][number]} periods
 * @param {string} group
 * @returns {Chart}
 */
function frequencies({ kind, names, count, frequencies: shares }, group) {
  const groups = upTo(shares[0].length);
  const values = groups.map((g) => shares.map((period) => (period[g] === null ? null : 100 * period[g])));
  /** @type {Extent} */
  const own = [0, extentOf(values.flat())[1]];
  return {
    id: `time.${kind}`,
    section: "time",
    size: names.length > 16 ? "wide" : undefined,
    title: `Frequency by ${kind}`,
    caption: `The share of each ${kind}'s rows in each ${group}.`,
    remark: names.length < count ? `These are the last ${names.length} of ${counted(count, kind)}.` : undefined,
    extent: own,
    draw: (width, extent = own) =>
      heatMap(width, {
        x: kind,
        y: group,
        columns: kind === "month" ? names.map((name) => MONTHS[Number(name) - 1]) : names,
        rows: groups.map(String),
        values,
        meaning: `% of the ${kind}'s rows`,
        ramp: BLUES,
        extent,
        say: (g, p) => rounded(shares[p][g]),
      }),
  };
}

/**
 * @param {NonNullable<TimeViews["sequence"]>} sequence
 * @param {string} group
 * @returns {Chart}
 */
function spells({ step, breaks, rows, spells: counts, longest }, group) {
  const means = rows.map((count, g) => (counts[g] > 0 ? count / counts[g] : null));
  return {
    id: "time.spells",
    section: "time",
    title: "Mean spell length",
    caption: `How long the rows stay in a ${group} once they reach it, in steps of ${step}.`,
    remark: breaks > 0 ? `The series has ${counted(breaks, "gap")}, and a gap ends a spell.` : undefined,
    draw: (width) =>
      barPlot(width, {
        x: group,
        y: `steps of ${step}`,
        levels: means.map((_, g) => String(g)),
        stacks: [{ name: "mean spell", values: means }],
        find: (g) => ({
          lines: [
            `${group} ${g}`,
            `${counted(counts[g], "spell")}, of ${number(means[g], 3)} steps on average`,
            `longest: ${counted(longest[g], "step")}`,
          ],
        }),
      }),
  };
}

/**
 * Staying is usually far likelier than any move, so the colours span the moves.
 * @param {number[][]} counts
 * @param {string} step
 * @param {string} group
 * @returns {Chart}
 */
function transitions(counts, step, group) {
  const shares = counts.map((row) => {
    const all = total(row);
    return row.map((count) => (all > 0 ? count / all : null));
  });
  const moves = extentOf(shares.flatMap((row, from) => row.filter((_, to) => to !== from)))[1] || 1;
  const names = counts.map((_, g) => String(g));
  return {
    id: "time.transitions",
    section: "time",
    title: "Transitions",
    caption: `For the rows in each ${group}, the % that are in each ${group} ${step} later.`,
    remark: shares.some((row, g) => (row[g] ?? 0) > moves)
      ? `The colours stop at ${percent(moves)}, the likeliest move to another ${group}.`
      : undefined,
    draw: (width) =>
      heatMap(width, {
        x: `to ${group}`,
        y: `from ${group}`,
        columns: names,
        rows: names,
        values: shares.map((row) => row.map((share) => (share === null ? null : 100 * share))),
        meaning: "% of the steps from there",
        ramp: BLUES,
        extent: [0, 100 * moves],
        say: (from, to) => rounded(shares[from][to]),
      }),
  };
}
