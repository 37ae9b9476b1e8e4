/** Reads, prints and edits an experiment's JSON. */

/** @import { Json, JsonObject } from "./types.js" */

const WIDTH = 54;

/** Where a browser has it, a seed past 2^53 keeps its digits. */
const exact = /** @type {{ rawJSON?: (text: string) => Json, isRawJSON?: (value: unknown) => boolean }} */ (JSON);

/**
 * @param {unknown} value
 * @returns {value is JsonObject}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !exact.isRawJSON?.(value);
}

/**
 * @param {string} text
 * @returns {Json | undefined} nothing if it is not JSON
 */
export function read(text) {
  /** @type {(key: string, value: Json, context?: { source?: string }) => Json} */
  const keepDigits = (_key, value, context) =>
    typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER && context?.source && exact.rawJSON
      ? exact.rawJSON(context.source)
      : value;
  try {
    return JSON.parse(text, keepDigits);
  } catch {
    return undefined;
  }
}

/** An experiment; nothing if the text is not a JSON object. @param {string} text */
export function parse(text) {
  const value = read(text.replace(/^\uFEFF/, ""));
  return isObject(value) ? value : undefined;
}

/**
 * On one line.
 * @param {Json} value
 * @returns {string}
 */
export function inline(value) {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${inline(member)}`);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

/**
 * Breaks only what is too long for a line.
 * @param {Json} value
 * @param {string} [indent]
 * @param {string} [key] what stands before it on its line
 * @returns {string}
 */
export function print(value, indent = "", key = "") {
  const line = indent + key + inline(value);
  const inner = `${indent}  `;
  if (indent && line.length <= WIDTH) return line;
  if (Array.isArray(value) && value.some((item) => typeof item === "object")) {
    return `${indent}${key}[\n${value.map((item) => print(item, inner)).join(",\n")}\n${indent}]`;
  }
  if (!isObject(value)) return line;
  const members = Object.entries(value).map(([name, member]) => print(member, inner, `${JSON.stringify(name)}: `));
  return `${indent}${key}{\n${members.join(",\n")}\n${indent}}`;
}

/**
 * A copy with one member replaced, or removed if there is no value.
 * @param {JsonObject} object
 * @param {string} key
 * @param {Json | undefined} value
 * @returns {JsonObject}
 */
export function withMember(object, key, value) {
  if (value !== undefined) return { ...object, [key]: value };
  return Object.fromEntries(Object.entries(object).filter(([other]) => other !== key));
}

/** A list, of which a lone value is the short form. @param {Json | undefined} value */
export function asList(value) {
  if (Array.isArray(value)) return value;
  return value === undefined || value === null ? [] : [value];
}
