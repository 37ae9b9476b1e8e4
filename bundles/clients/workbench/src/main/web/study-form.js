/** The forms of a sweep and of variants. Each of their values gets the field that the setting itself has. */

import { box } from "./box.js";
import { button, el } from "./dom.js";
import { asList, isObject, withMember } from "./json.js";
import { itemOf } from "./schema.js";

/** @import { Form } from "./form.js" */
/** @import { Slot } from "./schema.js" */
/** @import { Json, JsonObject } from "./types.js" */

/** @param {Slot} slot */
function objectIn(slot) {
  const value = slot.get();
  return isObject(value) ? value : {};
}

/**
 * A copy in which one member has another key and value, at the same place in the order.
 * @param {JsonObject} object
 * @param {string} from
 * @param {string} to
 * @param {Json} value
 */
function renamed(object, from, to, value) {
  return Object.fromEntries(Object.entries(object).map((member) => (member[0] === from ? [to, value] : member)));
}

/**
 * A field for each member of an object whose keys are paths, and a menu that adds one.
 * @param {Form} form
 * @param {Slot} slot
 * @param {Map<string, Slot>} settings the experiment's own fields
 * @param {object} kind
 * @param {(present: Json | undefined) => Json} kind.first a new member's value, from the experiment's own
 * @param {(member: Slot, remove: HTMLElement) => HTMLElement} kind.field
 */
function settingsParts(form, slot, settings, { first, field }) {
  const below = Object.keys(objectIn(slot)).map((path) => {
    /** @type {Slot} */
    const member = {
      name: path,
      path: `${slot.path}.${path}`,
      schema: settings.get(path)?.schema ?? {},
      required: false,
      get: () => objectIn(slot)[path] ?? undefined,
      set: (value) => slot.set(withMember(objectIn(slot), path, value ?? null)),
    };
    const remove = button("Remove", () => form.reshape(slot, withMember(objectIn(slot), path, undefined)), {
      className: "small",
      ariaLabel: `Remove ${member.path}`,
    });
    const made = field(member, remove);
    made.classList.add("stacked");
    return made;
  });
  const add = () => {
    const setting = settings.get(menu.value);
    form.reshape(slot, withMember(objectIn(slot), menu.value, first(setting?.get() ?? setting?.schema.default)));
  };
  /** @type {HTMLSelectElement} */
  const menu = el(
    "select",
    { ariaLabel: `Add a setting to ${slot.path}`, onchange: add },
    new Option("Add a setting…", ""),
    [...settings.keys()]
      .filter((path) => !(path in objectIn(slot)))
      .sort()
      .map((path) => new Option(path)),
  );
  return { controls: [menu], below };
}

/**
 * @param {Slot} slot
 * @returns {Slot} the same, but left out of the experiment when it is empty
 */
function unlessEmpty(slot) {
  return { ...slot, set: (value) => slot.set(isObject(value) && Object.keys(value).length === 0 ? undefined : value) };
}

/**
 * @param {Form} form
 * @param {Slot} slot
 * @param {Map<string, Slot>} settings the experiment's own fields
 */
export function sweepField(form, slot, settings) {
  /** @type {(member: Slot, remove: HTMLElement) => HTMLElement} */
  const field = (member, remove) => {
    const { schema } = member;
    /** @type {Slot} */
    const values = {
      ...member,
      required: true,
      schema: { anyOf: [{ items: schema }] },
      set: (list) => member.set(asList(list)),
    };
    const plain = !schema.$ref && !itemOf(schema) && asList(member.get()).every((value) => typeof value !== "object");
    const copy = () => asList(member.get()).at(-1) ?? {};
    return form.field(values, remove, plain ? { controls: [box(values)] } : form.list(values, schema, copy));
  };
  const first = (/** @type {Json | undefined} */ present) => (present === undefined ? [] : [present]);
  return form.field(slot, undefined, settingsParts(form, unlessEmpty(slot), settings, { first, field }));
}

/**
 * @param {Form} form
 * @param {Slot} slot
 * @param {Map<string, Slot>} settings the experiment's own fields
 */
export function variantsField(form, slot, settings) {
  const all = unlessEmpty(slot);
  const add = () => {
    let number = Object.keys(objectIn(all)).length + 1;
    while (`variant-${number}` in objectIn(all)) number++;
    form.reshape(all, withMember(objectIn(all), `variant-${number}`, {}));
  };
  const below = Object.keys(objectIn(all)).map((name, index) => variantField(form, all, settings, name, index));
  return form.field(slot, undefined, {
    controls: [button("Add", add, { className: "small", ariaLabel: "Add a variant" })],
    below,
  });
}

/**
 * @param {Form} form
 * @param {Slot} all
 * @param {Map<string, Slot>} settings
 * @param {string} name
 * @param {number} index
 */
function variantField(form, all, settings, name, index) {
  /** @type {Slot} */
  const variant = {
    name: `${index + 1}.`,
    path: `${all.path}.${name}`,
    schema: {},
    required: true,
    get: () => objectIn(all)[name],
    set: (value) => all.set(withMember(objectIn(all), name, value)),
  };
  // The form is not made again, which would take the box away from under the user's typing.
  const rename = () => {
    const taken = title.value !== name && Object.hasOwn(objectIn(all), title.value);
    title.setCustomValidity(taken ? `Another variant has this name, so this one is still “${name}”.` : "");
    if (!title.reportValidity()) return;
    all.set(renamed(objectIn(all), name, title.value, variant.get() ?? {}));
    for (const { dataset } of [field, ...field.querySelectorAll("div")].filter(({ dataset }) => dataset.path)) {
      dataset.path = `${all.path}.${title.value}${dataset.path?.slice(`${all.path}.${name}`.length)}`;
    }
    name = title.value;
  };
  /** @type {HTMLInputElement} */
  const title = el("input", {
    type: "text",
    id: variant.path,
    ariaLabel: `Name of variant ${index + 1}`,
    value: name,
    oninput: rename,
  });
  const remove = button("Remove", () => form.reshape(variant, undefined), {
    className: "small",
    ariaLabel: `Remove variant ${index + 1}`,
  });
  const { controls, below } = settingsParts(form, variant, settings, {
    first: (present) => present ?? null,
    field: (member, action) => form.field(member, action),
  });
  /** @type {HTMLElement} */
  const field = form.field(variant, remove, { controls: [title, ...controls], below });
  return field;
}
