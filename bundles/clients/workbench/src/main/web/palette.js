/** The installed stages. A click puts one where the schema has a place for its kind. */

import { button, el, fill } from "./dom.js";
import { asList, isObject } from "./json.js";
import { impliedType, itemOf, layoutOf, longForm, optionsOf, referenceOf, retyped } from "./schema.js";

/** @import { Catalogue, Json, JsonObject, Schema, Stage } from "./types.js" */

/**
 * An object with a stage put in; nothing if it has no place for that kind.
 * @param {Catalogue} catalogue
 * @param {Stage} stage
 * @param {JsonObject} object
 * @param {Schema} schema the object's
 * @returns {{ value: JsonObject, path: string } | undefined}
 */
export function place(catalogue, stage, object, schema) {
  const kind = stage.kind === "source" ? "data" : stage.kind;
  for (const [key, member] of Object.entries(schema.properties ?? {})) {
    const item = itemOf(member);
    const definition = referenceOf(item ?? member);
    const options = definition ? optionsOf(catalogue, definition) : [];
    const old = object[key];
    /** @type {(value: Json, ...below: (string | number)[]) => { value: JsonObject, path: string }} */
    const put = (value, ...below) => ({ value: { ...object, [key]: value }, path: [key, ...below].join(".") });
    if (definition === kind) {
      if (item) return put([...asList(old), stage.type], asList(old).length);
      const long = longForm(old, options);
      const named = (/** @type {unknown} */ type) => options.find((option) => option.title === type);
      return put(retyped(long, named(long.type ?? impliedType(catalogue, long.path)), named(stage.type) ?? {}));
    }
    const inner = isObject(old) ? old : {};
    const layouts = options.filter((option) => !option.title);
    const layout = layoutOf(layouts, inner);
    const placed = layout && place(catalogue, stage, inner, layout);
    if (placed) return put(placed.value, placed.path);
  }
  return undefined;
}

/** @param {(stage: Stage) => void} choose */
export function palette(choose) {
  /** @type {Stage[]} */
  let stages = [];
  const groups = el("div", { className: "groups" });
  const search = el("input", { type: "search", placeholder: "Find a stage", ariaLabel: "Find a stage", oninput: draw });

  function draw() {
    const wanted = search.value.trim().toLowerCase();
    const found = stages.filter((stage) =>
      `${stage.kind} ${stage.type} ${stage.description}`.toLowerCase().includes(wanted),
    );
    /** @param {Stage} stage */
    const chip = (stage) =>
      button(stage.type, () => choose(stage), {
        className: "chip",
        title: `${stage.description}\n${stage.bundle} ${stage.version}`,
        ariaLabel: `${stage.kind} ${stage.type}`,
      });
    fill(
      groups,
      [...new Set(found.map((stage) => stage.kind))].map((kind) =>
        el("div", {}, el("h3", {}, kind), found.filter((stage) => stage.kind === kind).map(chip)),
      ),
      found.length === 0 && el("p", { className: "quiet" }, "No stage matches."),
    );
  }

  const wide = matchMedia("(min-width: 761px)").matches;
  return {
    element: el("details", { className: "palette card", open: wide }, el("summary", {}, "Stages"), search, groups),
    /** @param {Stage[]} installed */
    show(installed) {
      stages = [
        ...new Map(installed.toReversed().map((stage) => [`${stage.kind} ${stage.type}`, stage])).values(),
      ].reverse();
      draw();
    },
  };
}
