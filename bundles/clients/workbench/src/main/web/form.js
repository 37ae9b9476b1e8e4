/** Forms, made from the experiment's JSON Schema. They know the shapes that it uses, and no stage by name. */

import { box } from "./box.js";
import { button, el } from "./dom.js";
import { asList, isObject, withMember } from "./json.js";
import {
  fits,
  impliedType,
  itemOf,
  layoutOf,
  longForm,
  optionsOf,
  referenceOf,
  retyped,
  scheduleOf,
} from "./schema.js";
import { sweepField, variantsField } from "./study-form.js";

/** @import { Catalogue, Json, Schema } from "./types.js" */
/** @import { Slot } from "./schema.js" */

/** @typedef {{ controls: HTMLElement[], hint?: string | undefined, below?: HTMLElement[] }} Parts */

/** Keys that few need, which the JSON still takes. */
const UNLISTED = ["type", "bundle", "version", "$schema"];
/** A stage with more optional parameters than this folds the unset ones away. */
const MOST_UNFOLDED = 3;

export class Form {
  /** The paths whose folded parameters are on show. @type {Set<string>} */
  #unfolded;
  /** The fields that have been made, by path. @type {Map<string, Slot>} */
  slots = new Map();

  /**
   * @param {Catalogue} catalogue
   * @param {Set<string>} unfolded
   * @param {() => void} redraw called when a change alters which fields there are
   */
  constructor(catalogue, unfolded, redraw) {
    this.catalogue = catalogue;
    this.#unfolded = unfolded;
    this.redraw = redraw;
  }

  /**
   * A card for each part of the chain, one for the rest of a run, and one for what is about several runs.
   * @param {Slot} experiment
   */
  cards(experiment) {
    const slots = this.#members(experiment, experiment.schema);
    const isMain = (/** @type {Slot} */ slot) => ["data", "transforms", "pipeline", "optimiser"].includes(slot.name);
    const named = (/** @type {string} */ name) => slots.filter((slot) => slot.name === name);
    const rest = slots.filter((slot) => !isMain(slot) && !["sweep", "variants", "expect"].includes(slot.name));
    const run = [...slots.filter(isMain).map((slot) => [this.field(slot)]), this.#folded("", rest)];
    const settings = new Map(this.slots);
    const study = [
      ...named("sweep").map((slot) => sweepField(this, slot, settings)),
      ...named("variants").map((slot) => variantsField(this, slot, settings)),
      ...named("expect").map((slot) => this.field(slot)),
    ];
    return [...run, study].map((fields) => el("section", { className: "card" }, fields));
  }

  /**
   * @param {Slot} parent whose value is an object
   * @param {Schema} schema
   * @returns {Slot[]}
   */
  #members(parent, schema) {
    const object = () => {
      const value = parent.get();
      return isObject(value) ? value : {};
    };
    return Object.entries(schema.properties ?? {})
      .filter(([name]) => !UNLISTED.includes(name) || (name !== "type" && name in object()))
      .map(([name, member]) => ({
        name,
        path: parent.path ? `${parent.path}.${name}` : name,
        schema: member,
        required: schema.required?.includes(name) ?? false,
        get: () => object()[name],
        set: (value) => parent.set(withMember(object(), name, value)),
      }));
  }

  /**
   * @param {string} path
   * @param {Slot[]} slots
   * @returns {HTMLElement[]}
   */
  #folded(path, slots) {
    const spare = slots.filter((slot) => !slot.required && slot.get() === undefined);
    const fields = (/** @type {Slot[]} */ some) => some.map((slot) => this.field(slot));
    if (spare.length <= MOST_UNFOLDED || path === "pipeline") return fields(slots);
    /** @type {HTMLDetailsElement} */
    const details = el(
      "details",
      { open: this.#unfolded.has(path), ontoggle: () => this.#unfolded[details.open ? "add" : "delete"](path) },
      el("summary", {}, spare.map((slot) => slot.name).join(", ")),
      fields(spare),
    );
    return [...fields(slots.filter((slot) => !spare.includes(slot))), details];
  }

  /**
   * @param {Slot} slot
   * @param {HTMLElement} [action] a button beside the control
   * @param {Parts} [parts] in place of those that its schema implies
   * @returns {HTMLElement}
   */
  field(slot, action, parts = this.#parts(slot)) {
    const { controls, hint = slot.schema.description, below = [] } = parts;
    const field = el(
      "div",
      { className: "field" },
      el("label", { htmlFor: slot.path, title: slot.schema.description ?? "" }, slot.name),
      el("div", { className: "control" }, controls, action),
      hint && el("p", { className: "hint" }, hint),
      below.length > 0 && el("div", { className: "inner" }, below),
    );
    field.dataset.path = slot.path;
    this.slots.set(slot.path, slot);
    return field;
  }

  /**
   * @param {Slot} slot
   * @returns {Parts}
   */
  #parts(slot) {
    const { schema } = slot;
    const item = itemOf(schema);
    const definition = referenceOf(schema);
    const schedule = scheduleOf(schema);
    if (item && (item.$ref || item.properties)) return this.list(slot, item);
    if (definition) {
      const options = optionsOf(this.catalogue, definition);
      return options.every((option) => option.title) ? this.#stage(slot, options) : this.#layout(slot, options);
    }
    if (schedule) return this.#scheduled(slot, schedule);
    if (schema.enum || schema.type === "boolean")
      return { controls: [this.#choice(slot, schema.enum ?? [true, false])] };
    if (schema.type === "object") return { controls: [], below: this.#folded(slot.path, this.#members(slot, schema)) };
    if (schema.properties) return this.#numberOrObject(slot);
    return { controls: [box(slot)] };
  }

  /**
   * A side of a claim: a number, or else a multiple of another metric.
   * @param {Slot} slot
   */
  #numberOrObject(slot) {
    const long = isObject(slot.get());
    const swap = button(long ? "A number" : "A metric", () => this.reshape(slot, long ? undefined : {}), {
      className: "small",
    });
    return long
      ? { controls: [swap], below: this.#folded(slot.path, this.#members(slot, slot.schema)) }
      : { controls: [box(slot), swap] };
  }

  /**
   * @param {Slot} slot
   * @param {Json | undefined} value
   */
  reshape(slot, value) {
    slot.set(value);
    this.redraw();
  }

  /**
   * @param {Slot} slot
   * @param {string[]} names
   * @param {string} chosen empty for the default
   * @param {(name: string) => Json | undefined} valueFor
   */
  #select(slot, names, chosen, valueFor) {
    const otherwise = slot.schema.default === undefined ? "default" : `default: ${slot.schema.default}`;
    /** @type {HTMLSelectElement} */
    const select = el(
      "select",
      { id: slot.path, onchange: () => this.reshape(slot, select.value ? valueFor(select.value) : undefined) },
      (!slot.required || !chosen) && new Option(slot.required ? "choose…" : `(${otherwise})`, ""),
      [...new Set([...names, chosen])].filter(Boolean).map((name) => new Option(name, name)),
    );
    select.value = chosen;
    return select;
  }

  /**
   * @param {Slot} slot
   * @param {Json[]} values
   */
  #choice(slot, values) {
    const names = values.map(String);
    return this.#select(slot, names, String(slot.get() ?? ""), (name) => values[names.indexOf(name)]);
  }

  /**
   * @param {Slot} slot
   * @param {Schema[]} options
   */
  #stage(slot, options) {
    const long = () => longForm(slot.get(), options);
    const type = String(long().type ?? impliedType(this.catalogue, long().path) ?? "");
    const named = (/** @type {string} */ name) => options.find((option) => option.title === name);
    const chosen = named(type);
    const names = options.map((option) => option.title ?? "");
    const select = this.#select(slot, names, type, (name) => retyped(long(), chosen, named(name) ?? { title: name }));
    /** @type {Slot} */
    const stage = {
      ...slot,
      get: long,
      set: (value) => slot.set(isObject(value) && Object.keys(value).length === 1 ? type : value),
    };
    // A stage that leaves its type to the default shows the settings that it has.
    const given = Object.keys(long()).flatMap((key) => {
      const member = options.find((option) => option.properties?.[key])?.properties?.[key];
      return member ? [/** @type {const} */ ([key, member])] : [];
    });
    const schema = chosen ?? { properties: Object.fromEntries(given) };
    return {
      controls: [select],
      hint: chosen?.description || undefined,
      below: this.#folded(slot.path, this.#members(long().type ? stage : { ...slot, get: long }, schema)),
    };
  }

  /**
   * One of several objects, each known by its required keys.
   * @param {Slot} slot
   * @param {Schema[]} options
   */
  #layout(slot, options) {
    const object = () => longForm(slot.get(), []);
    const chosen = layoutOf(options, object()) ?? {};
    const nameOf = (/** @type {Schema} */ layout) => `with ${layout.required?.join(" and ")}`;
    const fresh = (/** @type {Schema} */ member = {}) => (itemOf(member) ? [{}] : member.type === "integer" ? 2 : {});
    const select = this.#select(slot, options.map(nameOf), nameOf(chosen), (name) => {
      const to = options.find((option) => nameOf(option) === name) ?? {};
      const needed = (to.required ?? []).map((key) => [key, fresh(to.properties?.[key])]);
      return Object.fromEntries([...needed, ...Object.entries(object()).filter((member) => fits(to, member))]);
    });
    return { controls: [select], below: this.#folded(slot.path, this.#members(slot, chosen)) };
  }

  /**
   * @param {Slot} slot
   * @param {Schema} item
   * @param {() => Json} [fresh] makes a new item
   */
  list(slot, item, fresh = () => ({})) {
    const items = () => asList(slot.get());
    const below = items().map((_, at) => {
      const path = `${slot.path}.${at}`;
      const remove = button(
        "Remove",
        () =>
          this.reshape(
            slot,
            items().filter((_item, other) => other !== at),
          ),
        {
          className: "small",
          ariaLabel: `Remove ${path}`,
        },
      );
      /** @param {Json | undefined} value */
      const set = (value) => slot.set(items().map((old, other) => (other === at ? (value ?? {}) : old)));
      return this.field(
        { name: `${at + 1}.`, path, schema: item, required: true, get: () => items()[at], set },
        remove,
      );
    });
    const add = button("Add", () => this.reshape(slot, [...items(), fresh()]), {
      className: "small",
      ariaLabel: `Add to ${slot.path}`,
    });
    // Where the schema states no default, leaving a list out may not mean an empty one.
    const optional = !slot.required && slot.schema.default === undefined;
    const unset = slot.get() === undefined;
    const flip = button(unset ? "None" : "Use the default", () => this.reshape(slot, unset ? [] : undefined), {
      className: "small",
    });
    const state = el("span", { className: "quiet" }, optional && unset ? "(default)" : "none");
    return { controls: below.length > 0 ? [add] : [state, add, ...(optional ? [flip] : [])], below };
  }

  /**
   * @param {Slot} slot
   * @param {Schema} schedule
   */
  #scheduled(slot, schedule) {
    const now = () => slot.get() ?? slot.schema.default;
    const moving = isObject(now());
    const swap = () => {
      const value = now();
      this.reshape(slot, isObject(value) ? value.to : { from: value ?? 1, to: value ?? 1 });
    };
    const toggle = button(moving ? "Hold still" : "Schedule", swap, {
      className: "small",
      id: `${slot.path}:schedule`,
    });
    if (!moving) return { controls: [box(slot), toggle] };
    /** @param {Json | undefined} value */
    const set = (value) => slot.set(JSON.stringify(value) === JSON.stringify(now()) ? slot.get() : value);
    const members = this.#members({ ...slot, get: now, set }, schedule);
    members.forEach((end) => this.slots.set(end.path, end));
    const ends = members.map((end) =>
      el("label", { className: "end", title: end.schema.description ?? "" }, end.name, this.#parts(end).controls),
    );
    return { controls: [...ends, toggle] };
  }
}
