/** The experiment being composed. It lasts as long as the browser's tab, through reloads. */

import { parse, print } from "./json.js";

/** @import { Draft, Fault, Opened } from "./types.js" */

const KEY = "fmc.draft";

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
 * What goes with the draft: why it is as it is, the one that it replaced, and how its run failed.
 * @type {{ notes: string[], replaced: Draft | undefined, task: number, fault: Fault | undefined }}
 */
export const remarks = { notes: [], replaced: undefined, task: 0, fault: undefined };

/** @param {Partial<Draft>} changes */
export function change(changes) {
  Object.assign(draft, changes);
  Object.assign(remarks, { task: 0, fault: undefined });
  try {
    sessionStorage.setItem(KEY, JSON.stringify(draft));
  } catch {
    // Too large to keep: a reload must not bring back an older one.
    sessionStorage.removeItem(KEY);
  }
}

/** @param {Opened} opened */
export function open({ draft: opened, notes }) {
  const experiment = parse(opened.json);
  remarks.replaced = { ...draft };
  change({ ...opened, json: experiment ? print(experiment) : opened.json });
  remarks.notes = notes;
}

/**
 * Keeps a fault that showed only as the data was read, if it is this draft's.
 * @param {number} task
 * @param {Fault} fault
 */
export function blame(task, fault) {
  if (task === remarks.task) remarks.fault = fault;
}
