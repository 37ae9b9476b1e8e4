/** What the experiment's JSON Schema says about a place in it. */

import { isObject } from "./json.js";

/** @import { Catalogue, Json, JsonObject, Schema } from "./types.js" */

/**
 * A place in the experiment. A change replaces the whole value, and undefined leaves it out.
 * @typedef {object} Slot
 * @property {string} name
 * @property {string} path as faults name it
 * @property {Schema} schema
 * @property {boolean} required
 * @property {() => Json | undefined} get
 * @property {(value: Json | undefined) => void} set
 */

/** The definition that a schema refers to. @param {Schema} schema */
export function referenceOf(schema) {
  return (schema.$ref ?? schema.anyOf?.[0]?.$ref)?.replace("#/$defs/", "");
}

/** The schema of a list's items. @param {Schema} schema */
export function itemOf(schema) {
  return schema.anyOf?.[0]?.items;
}

/** The schedule that may stand for a number. @param {Schema} schema */
export function scheduleOf(schema) {
  return itemOf(schema) ? undefined : schema.anyOf?.find((option) => option.properties?.from);
}

/**
 * The schema of each stage, or of each layout, that a definition allows.
 * @param {Catalogue} catalogue
 * @param {string} definition
 */
export function optionsOf(catalogue, definition) {
  return (catalogue.schema.$defs?.[definition]?.anyOf ?? []).filter((option) => option.properties);
}

/**
 * Whether a value is of the sort that an object's member takes, as far as layouts differ: a number, or not.
 * @param {Schema} layout
 * @param {[string, Json]} member
 */
export function fits(layout, [key, value]) {
  const schema = layout.properties?.[key];
  return schema !== undefined && (schema.type === "integer") === (typeof value === "number");
}

/**
 * The first of the layouts that account for most of an object.
 * @param {Schema[]} layouts
 * @param {JsonObject} object
 */
export function layoutOf(layouts, object) {
  const members = Object.entries(object);
  const scores = layouts.map(
    (layout) =>
      members.filter(([key]) => layout.properties?.[key]).length +
      members.filter((member) => fits(layout, member)).length,
  );
  return layouts[scores.indexOf(Math.max(...scores))];
}

/**
 * A stage's long form. A lone string is its type, or else the path of a file.
 * @param {Json | undefined} value
 * @param {Schema[]} options
 * @returns {JsonObject}
 */
export function longForm(value, options) {
  if (typeof value !== "string") return isObject(value) ? value : {};
  const isPath =
    options.some((option) => option.properties?.label) && !options.some((option) => option.title === value);
  return isPath ? { path: value } : { type: value };
}

/**
 * The source that a path's extension implies.
 * @param {Catalogue} catalogue
 * @param {Json | undefined} path
 */
export function impliedType(catalogue, path) {
  const name = String(Array.isArray(path) ? path[0] : path).toLowerCase();
  const reads = (/** @type {string} */ extension) => name.endsWith(`.${extension}`);
  return catalogue.stages.find((stage) => stage.kind === "source" && stage.extensions.some(reads))?.type;
}

/**
 * A stage of another type, with those of the old one's settings that mean the same in it.
 * @param {JsonObject} old
 * @param {Schema | undefined} from none if it had left its type out, and then every setting that fits is kept
 * @param {Schema} to
 * @returns {Json}
 */
export function retyped(old, from, to) {
  const kept = Object.entries(old).filter(([key]) => {
    const [before, after] = [from?.properties?.[key], to.properties?.[key]];
    return (
      !["type", "bundle", "version"].includes(key) &&
      after &&
      (!from || to.required?.includes(key) || before?.description === after.description)
    );
  });
  const type = to.title ?? "";
  return kept.length > 0 ? { type, ...Object.fromEntries(kept) } : type;
}

/**
 * The plain schemas among which one offers a choice.
 * @param {Catalogue} catalogue
 * @param {Schema} schema
 * @returns {Schema[]}
 */
function alternativesOf(catalogue, schema) {
  const meant = schema.$ref ? (catalogue.schema.$defs?.[referenceOf(schema) ?? ""] ?? {}) : schema;
  return meant.anyOf ? meant.anyOf.flatMap((option) => alternativesOf(catalogue, option)) : [meant];
}

/**
 * The plain schemas that the value at a path may have.
 * @param {Catalogue} catalogue
 * @param {string[]} keys
 * @param {(keys: string[]) => string | undefined} typeAt the type of the stage at a path, if it is known
 */
export function alternativesAt(catalogue, keys, typeAt) {
  /** @type {(schemas: Schema[], depth: number) => Schema[]} */
  const narrowed = (schemas, depth) => {
    const all = schemas.flatMap((schema) => alternativesOf(catalogue, schema));
    const named = all.filter(({ title }) => title !== undefined && title === typeAt(keys.slice(0, depth)));
    return named.length > 0 ? named : all;
  };
  return keys.reduce(
    (options, key, depth) =>
      narrowed(
        options.flatMap((option) => option.properties?.[key] ?? (/^\d+$/.test(key) ? option.items : undefined) ?? []),
        depth + 1,
      ),
    [catalogue.schema],
  );
}
