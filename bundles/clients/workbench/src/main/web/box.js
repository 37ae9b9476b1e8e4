/** A value that is typed into one box: a list goes without its brackets, and text without its quotes where it can. */

import { el } from "./dom.js";
import { inline, read } from "./json.js";
import { itemOf } from "./schema.js";

/** @import { Json, Schema } from "./types.js" */

/**
 * What is not JSON stays text, for the server to judge.
 * @param {string} text
 * @param {Schema} schema
 * @returns {Json}
 */
function scalar(text, schema) {
  if (schema.type === "string" && !text.startsWith('"')) return text;
  return read(text.replace(/^(-?)\./, "$10.")) ?? text;
}

/**
 * A pair such as 0,5 in a list that may hold fractions, where the comma could be a decimal mark.
 * @param {string} text
 * @param {Schema} schema
 */
function ambiguous(text, schema) {
  const item = itemOf(schema);
  const fractional = item && [item.type ?? item.anyOf?.[0]?.type ?? "number"].flat().includes("number");
  return fractional ? /(?<=^|[\s;])-?\d+,\d+(?=$|[\s;]|,\s)/.exec(text)?.[0] : undefined;
}

/**
 * @param {string} text
 * @param {Schema} schema
 * @param {boolean} bracketed whether a list of one is written as a list
 * @returns {Json | undefined}
 */
function valueOf(text, schema, bracketed) {
  const item = itemOf(schema);
  if (!text) return undefined;
  if (!item) return scalar(text, schema);
  if (/^[[{]/.test(text)) return read(`[${text}]`) ?? text;
  if (ambiguous(text, schema)) return [text];
  const parts = text.match(/(?:"(?:\\.|[^"\\])*"|[^,])+/g) ?? [];
  const items = parts.filter((part) => part.trim()).map((part) => scalar(part.trim(), item));
  return items.length === 1 && !bracketed ? items[0] : items;
}

/**
 * @param {Json | undefined} value
 * @param {Schema} schema
 */
function textOf(value, schema) {
  const item = itemOf(schema);
  /** @param {Json} one */
  const bare = (one) =>
    typeof one === "string" &&
    /^[^\s"[{](.*\S)?$/.test(one) &&
    !(item && /[,"]/.test(one)) &&
    scalar(one, item ?? schema) === one
      ? one
      : inline(one);
  if (value === undefined || value === null) return "";
  return item && Array.isArray(value) ? value.map(bare).join(", ") : bare(value);
}

/** @param {import("./schema.js").Slot} slot */
export function box({ path, schema, required, get, set }) {
  /** @type {HTMLInputElement} */
  const input = el("input", {
    type: "text",
    id: path,
    value: textOf(get(), schema),
    placeholder: required ? "required" : textOf(schema.default, schema),
    spellcheck: false,
    autocomplete: "off",
    oninput: () => {
      const pair = ambiguous(input.value.trim(), schema);
      input.setCustomValidity(
        pair ? `${pair} could be one number or two; write ${pair.replace(",", ".")} or ${pair.replace(",", ", ")}` : "",
      );
      set(valueOf(input.value.trim(), schema, Array.isArray(get())));
    },
  });
  return input;
}
