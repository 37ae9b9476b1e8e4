/** The list of runs, from which two are chosen to compare. */

import { addressOf, button, el, figure, fill, heading, sentence, table } from "./dom.js";
import { explain, get, isUnfinished, keepDrawn, pause } from "./server.js";

/** @import { Page, Pulse, Summary } from "./types.js" */

const HEADINGS = ["", "Run", "Lattice", "Encoder", "Channel", "Rows", "Distortion", "Quantisation error", "Ended"];
const POLL_MILLIS = 1500;

/** Whether it is one finished run, and no sweep. @param {Summary} run */
export function isComparable({ result }) {
  return result?.runs === 0;
}

/** What there is to say of a run that is not simply done. @param {Summary} run */
export function outcomeOf({ state, reason, result }) {
  if (result?.orphan) return "Part of a sweep that has not finished.";
  return state === "done" ? "" : `${sentence(state).slice(0, -1)}: ${reason}`;
}

/** @param {string} path */
export function nameOf(path) {
  return path.replace(/^runs\//, "");
}

/** @type {Page} */
export async function runsPage(root, _query, left) {
  /** @type {string[]} */
  let chosen = [];
  /** @type {Map<string, HTMLInputElement>} */
  const boxes = new Map();
  const compare = button(
    "Compare",
    () => (location.hash = addressOf("compare", { a: chosen[0] ?? "", b: chosen[1] ?? "" })),
    { className: "primary", disabled: true },
  );

  /** A third tick takes the place of the first. @param {string} path */
  function toggle(path) {
    chosen = chosen.includes(path) ? chosen.filter((other) => other !== path) : [...chosen.slice(-1), path];
    boxes.forEach((box, other) => (box.checked = chosen.includes(other)));
    compare.disabled = chosen.length < 2;
  }

  /** @param {Summary} run */
  function line(run) {
    const { path, finished, state, result } = run;
    const box = el("input", {
      type: "checkbox",
      ariaLabel: `Compare ${nameOf(path)}`,
      checked: chosen.includes(path),
      onchange: () => toggle(path),
    });
    boxes.set(path, box);
    const stages = result?.stages ?? {};
    return [
      isComparable(run) && box,
      [
        el("a", { href: addressOf("run", { path }), className: "name" }, nameOf(path)),
        result && result.runs > 0 && el("span", { className: "badge" }, `${result.runs} runs`),
        state !== "done" && el("span", { className: `badge ${state}` }, state),
        ...[result?.point, outcomeOf(run)].map((words) => words && el("small", {}, words)),
      ],
      stages.branches && stages.lattice
        ? `${stages.branches} × ${stages.lattice}`
        : (stages.lattice ?? (stages.branches && `branches ${stages.branches}`)),
      stages.encoder,
      [stages.coupling, stages.kernels].filter(Boolean).join(", "),
      figure(result?.rows),
      figure(result?.metrics?.distortion),
      figure(result?.metrics?.quantisationError),
      new Date(finished).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
    ];
  }

  async function draw() {
    /** @type {[Summary[], Pulse]} */
    const [all, { tasks }] = await Promise.all([get("runs"), get("pulse")]);
    const active = tasks.filter(isUnfinished);
    const isActive = (/** @type {Summary} */ run) =>
      active.some(({ folder }) => `${run.path}/`.startsWith(`${folder}/`));
    const runs = all.filter((run) => run.result || !isActive(run));
    // A job whose folder could not be written is known only to this server.
    const unsaved = tasks.filter((task) => !isUnfinished(task) && !task.folder);
    const none = el(
      "p",
      { className: "quiet" },
      "No run has finished here yet. ",
      el("a", { href: "#compose" }, "Compose one"),
      ".",
    );
    fill(
      root,
      heading("Runs", el("span", { className: "quiet" }, "Tick two to see them side by side"), compare),
      [...active, ...unsaved].map(({ id, name, phase, fault }) =>
        el(
          "p",
          { className: fault ? "fault" : "note" },
          el("a", { href: addressOf("live", { id: `${id}` }) }, name),
          `: ${phase.toLowerCase()}. ${fault ? explain(fault) : ""}`,
        ),
      ),
      el("section", { className: "card runs" }, runs.length > 0 ? table(HEADINGS, runs.map(line)) : none),
    );
  }

  let stamp = await get("runs-stamp");
  await keepDrawn("tasks", left, draw);
  // The command line may add runs too.
  while (!left.aborted) {
    await pause(POLL_MILLIS);
    const earlier = stamp;
    stamp = await get("runs-stamp");
    if (stamp !== earlier) await draw();
  }
}
