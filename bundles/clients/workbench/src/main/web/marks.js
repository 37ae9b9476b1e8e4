/** What the forms say about their fields: that one is at fault, or that a sweep or a variant sets it. */

import { el } from "./dom.js";
import { isObject } from "./json.js";

/** @import { Fault, Json, JsonObject } from "./types.js" */

/** @param {Json | undefined} value */
function membersOf(value) {
  return Object.entries(isObject(value) ? value : {});
}

/**
 * The key, among some paths, that sets a place or something around it.
 * @param {Json | undefined} settings
 * @param {string} place
 */
function setterOf(settings, place) {
  return membersOf(settings).findLast(([path]) => `${place}.`.startsWith(`${path}.`) || path === `${place}.type`)?.[0];
}

/** @param {HTMLElement} root */
function fieldsIn(root) {
  return [...root.querySelectorAll("div")].flatMap((field) =>
    field.dataset.path ? [{ field, path: field.dataset.path }] : [],
  );
}

/**
 * Says so at each field that the sweep or a variant sets, and gives the paths whose own values no run uses.
 * @param {HTMLElement} root
 * @param {JsonObject} experiment
 */
export function markReplaced(root, { sweep, variants }) {
  root.querySelectorAll(".replaced").forEach((note) => note.remove());
  /** @type {string[]} */
  const unused = [];
  for (const { field, path } of fieldsIn(root)) {
    if (unused.some((outer) => path.startsWith(`${outer}.`))) continue;
    const setters = membersOf(variants).filter(([, settings]) => setterOf(settings, path));
    const swept = setterOf(sweep, path);
    const always = swept || (setters.length > 0 && setters.length === membersOf(variants).length);
    const named = setters.filter(([, settings]) => isObject(settings) && path in settings).map(([name]) => name);
    const words = always
      ? `${swept ? "The sweep" : "Every variant"} sets this, so no run uses what stands here.`
      : named.length > 0 && `This is replaced in ${named.join(", ")}.`;
    if (words) field.querySelector(".control")?.after(el("p", { className: "note replaced" }, words));
    if (always && !swept?.endsWith(".type")) unused.push(path);
  }
  return unused;
}

/**
 * The same fault at the place where it can be mended: at the sweep's or the variant's value, if that is what was used,
 * and at the setting that its cure names, if it is about a file of data.
 * @param {Fault} fault
 * @param {JsonObject} experiment
 * @param {string[]} roots the keys that an experiment may have
 * @returns {Fault}
 */
export function located(fault, experiment, roots) {
  const { place, problem } = fault;
  const swept = setterOf(experiment.sweep, place);
  if (swept) return { place: `sweep.${swept}`, problem };
  for (const [name, settings] of membersOf(experiment.variants)) {
    const own = setterOf(settings, place);
    if (own && [",", ")"].some((end) => problem.includes(`(in the run ${name}${end}`))) {
      return { place: `variants.${name}.${own}`, problem };
    }
  }
  const [root = ""] = place.split(".");
  const inFile = place && !roots.includes(root) && !(root in experiment) && !/line \d+ column \d+$/.test(place);
  const [, key] = /\b(?:set|give|add|with|in) (?:"|data\.)([a-zA-Z]+)\b/.exec(problem) ?? [];
  return inFile ? { place: key ? `data.${key}` : "data", problem: `${place}: ${problem}` } : fault;
}

/**
 * Marks the field that a fault is about, or the nearest one around it.
 * @param {HTMLElement} root
 * @param {Fault | undefined} fault
 */
export function markFault(root, fault) {
  root.querySelector(".field > .fault")?.remove();
  root.querySelector(".invalid")?.classList.remove("invalid");
  const field = fieldsIn(root).findLast(({ path }) => `${fault?.place}.`.startsWith(`${path}.`))?.field;
  if (!fault || !field) return;
  field.classList.add("invalid");
  field.querySelector(".control")?.after(el("p", { className: "fault" }, fault.problem));
  for (let folded = field.closest("details"); folded; folded = folded.parentElement?.closest("details") ?? null) {
    folded.open = true;
  }
}
