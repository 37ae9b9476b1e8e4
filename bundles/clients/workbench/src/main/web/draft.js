/** The experiment being composed, and its earlier versions. They last as long as the browser's tab, through reloads. */

import { parse, print } from "./json.js";
import { outline } from "./outline.js";

/** @import { Draft, Fault, Opened } from "./types.js" */

const KEY = "fmc.draft";
const VERSIONS_KEY = "fmc.versions";

/** How many steps can be undone, and how many of them through a reload. */
const [MOST_VERSIONS, KEPT_VERSIONS] = [1000, 100];

/** An edit is a step of its own after a longer pause than this, or if it is larger than a keystroke. */
const [TYPING_GAP_MILLIS, KEYSTROKE_LETTERS] = [1000, 12];

/** A map that needs no file, and is worth watching. */
const FIRST = {
  data: { type: "ring", rows: 2000, noise: 0.15 },
  pipeline: {
    lattice: { type: "hex", shape: [10, 10] },
    encoder: "nearest",
    kernels: [{ type: "gaussian", sigma: { from: 5, to: 0.5 } }],
    init: "sample",
  },
  optimiser: { type: "batch", epochs: 30 },
};

/** @type {Draft} */
export const draft = JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? {
  name: "ring",
  base: "",
  json: print(FIRST),
};

/**
 * What goes with the draft: why it is as it is, what was wrong as its data was opened, and how its run failed.
 * @type {{ notes: string[], unreadable: Fault | undefined, task: number, fault: Fault | undefined }}
 */
export const remarks = { notes: [], unreadable: undefined, task: 0, fault: undefined };

/** @typedef {{ draft: Draft, notes: string[] }} Version */

/**
 * The versions that undo and redo lead to, the nearest last.
 * @type {{ undo: Version[], redo: Version[] }}
 */
export const versions = JSON.parse(sessionStorage.getItem(VERSIONS_KEY) ?? "null") ?? { undo: [], redo: [] };

let typing = { place: "", until: 0 };

function current() {
  return { draft: { ...draft }, notes: remarks.notes };
}

/** @param {Partial<Draft>} changes */
function apply(changes) {
  Object.assign(draft, changes);
  Object.assign(remarks, { unreadable: undefined, task: 0, fault: undefined });
  // What is too large to keep must not leave an older one for a reload to bring back.
  [KEY, VERSIONS_KEY].forEach((key) => sessionStorage.removeItem(key));
  try {
    sessionStorage.setItem(KEY, JSON.stringify(draft));
    sessionStorage.setItem(
      VERSIONS_KEY,
      JSON.stringify({ undo: versions.undo.slice(-KEPT_VERSIONS), redo: versions.redo.slice(-KEPT_VERSIONS) }),
    );
  } catch {
    // It lasts until the next reload.
  }
}

/**
 * @param {Partial<Draft>} changes
 * @param {string} [place] where it was typed; keystrokes that follow each other there are one step to undo
 */
export function change(changes, place = "") {
  if (JSON.stringify({ ...draft, ...changes }) === JSON.stringify(draft)) return;
  const isKeystroke = Math.abs((changes.json ?? draft.json).length - draft.json.length) <= KEYSTROKE_LETTERS;
  if (!isKeystroke || !place || place !== typing.place || Date.now() > typing.until) versions.undo.push(current());
  typing = { place: isKeystroke ? place : "", until: Date.now() + TYPING_GAP_MILLIS };
  versions.undo.splice(0, versions.undo.length - MOST_VERSIONS);
  versions.redo = [];
  apply(changes);
}

/** @param {"undo" | "redo"} way */
export function travel(way) {
  const version = versions[way].pop();
  if (!version) return;
  versions[way === "undo" ? "redo" : "undo"].push(current());
  typing.place = "";
  remarks.notes = version.notes;
  apply(version.draft);
}

/**
 * Its text is laid out to fit the editor, unless that would lose a fault that it has.
 * @param {Opened} opened
 */
export function open({ draft: opened, notes, fault }) {
  const text = opened.json
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .trimEnd();
  const experiment = editable(text);
  change({ ...opened, json: experiment ? print(experiment) : text });
  Object.assign(remarks, { notes, unreadable: fault });
}

/**
 * The experiment in a text; nothing if writing it out again would lose a part.
 * @param {string} text
 */
export function editable(text) {
  const experiment = parse(text);
  return experiment && !outline(text).repeatsAKey ? experiment : undefined;
}

/**
 * Keeps a fault that showed only in a run, if it is this draft's.
 * @param {number} task
 * @param {Fault} fault
 */
export function blame(task, fault) {
  if (task === remarks.task) remarks.fault = fault;
}
