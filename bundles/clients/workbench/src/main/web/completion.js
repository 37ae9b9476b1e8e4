/** What the schema allows at a place in the text. */

import { outline } from "./outline.js";
import { alternativesAt, impliedType } from "./schema.js";

/** @import { Catalogue, Json, Schema } from "./types.js" */

/**
 * The keys or the values that may stand at an offset.
 * @param {Catalogue} catalogue
 * @param {string} text
 * @param {number} cursor
 * @returns {Ace.Completion[]}
 */
export function completions(catalogue, text, cursor) {
  const { places, atCursor } = outline(text, cursor);
  const { keys, isKey, quoted } = atCursor;
  const textAt = (/** @type {string[]} */ path) => places.get(path.join("."))?.text;
  /** @param {string[]} path */
  const typeAt = (path) =>
    // While a type is being written, every type is possible.
    [...path, "type"].join(".") === keys.join(".")
      ? undefined
      : (textAt([...path, "type"]) ?? impliedType(catalogue, textAt([...path, "path"])));
  const options = alternativesAt(catalogue, keys, typeAt);
  /** @type {[Json, string | undefined][]} */
  const found = isKey
    ? options.flatMap((option) => keysOf(option).filter(([key]) => !places.has([...keys, key].join("."))))
    : options.flatMap(valuesOf);
  return [...new Map(found)]
    .filter(([value]) => !quoted || typeof value === "string")
    .map(([value, docText]) => ({
      caption: String(value),
      value: quoted ? String(value) : JSON.stringify(value) + (isKey ? ": " : ""),
      meta: isKey ? "key" : "value",
      docText,
    }));
}

/**
 * @param {Schema} schema
 * @returns {[string, string | undefined][]} each with its meaning
 */
function keysOf({ properties = {} }) {
  return Object.entries(properties).map(([key, { description }]) => [key, description]);
}

/**
 * @param {Schema} schema
 * @returns {[Json, string | undefined][]} each with its meaning
 */
function valuesOf(schema) {
  const values =
    schema.const === undefined ? (schema.enum ?? (schema.type === "boolean" ? [true, false] : [])) : [schema.const];
  return values.map((value) => [value, schema.description]);
}
