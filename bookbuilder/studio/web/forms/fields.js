// A field for any key of the schema. Keys that are new to the schema get one by their types and choices alone.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { button, sampleAddress } from "../base/parts.js";
import { redraw } from "../base/screen.js";
import { Refused, catalog } from "../base/server.js";
import { baseName, chooseFile, uploads } from "../base/uploads.js";
import { aboutChoice, aboutKey, capitalized, entry, fill, words } from "../base/words.js";
import { bookKey, save, set, valueAt } from "../editor/book.js";
import { fieldId } from "../editor/finding.js";
import { problemsAt } from "../editor/problems.js";
import { selection, turnToNext } from "../editor/selection.js";
import { dropDraft, refusalOf, typing } from "./typing.js";
import { asYaml, saysNo, saysYes } from "./values.js";

/** @import { View } from "../base/dom.js" */
/** @import { Field, Key } from "../types.js" */

/** @type {Record<string, string>} The sort of file that a key names. */
const FILES = { frame: "image", art: "image", heading: "font", body: "font", font: "font" };
const LONG_TEXTS = ["intro", "dedication", "back_text", "story", "text", "task"];
const OTHER = "\0"; // in a list of choices: something that is not in it

/** @type {Set<string>} The fields that the user has chosen to type in. */
const typedByHand = new Set();

/**
 * A control with its label, hint and problems.
 * @param {Key} key
 * @param {{ label: string, hint?: string }} about
 * @param {View} control It has the id of that key's field.
 */
export function labelled(key, { label, hint }, control) {
  const id = fieldId(key);
  const refusal = refusalOf(id);
  return h(
    "div.field",
    { key: id },
    h("label", { for: id }, label),
    control,
    hint && h("p.hint", { id: `${id}-hint` }, hint),
    refusal && h("p.refusal", { role: "alert" }, refusal),
    problemsAt(key),
  );
}

/**
 * A box for words that are printed. They are saved as they are typed.
 * @param {Key} key
 * @param {{ shown?: string, placeholder?: string }} [options] What to show if the config has nothing there.
 */
export function textBox(key, { shown = "", placeholder } = {}) {
  const typed = valueAt(key);
  /** @type {(text: string, group: object) => Promise<unknown>} */
  const saveText = (text, group) => {
    // Its page may not be there yet, so it cannot have been clicked.
    if (key.at(-1) === "dedication") turnToNext(({ pages }) => pages.findIndex((page) => page.kind === "dedication"));
    return save("set", { key, value: text.trim() ? text : null }, { group });
  };
  const props = typing(fieldId(key), typeof typed === "string" ? typed : shown, saveText, (text) =>
    Boolean(text.trim()),
  );
  const isLong = LONG_TEXTS.includes(String(key.at(-1))) || props.value.includes("\n");
  return h(isLong ? "textarea" : "input", { ...props, placeholder, dir: "auto", autocomplete: "off" });
}

/**
 * A box for a number, a size or the like, and in brackets for a list or a mapping. It is saved when it is left.
 * @param {Key} key
 * @param {{ placeholder?: string, isRequired?: boolean }} [options]
 */
export function valueBox(key, { placeholder, isRequired } = {}) {
  const typed = valueAt(key);
  /** @param {string} text */
  async function saveValue(text) {
    if (isRequired && !text.trim()) throw Refused.because(words.fields.required);
    const isYaml = /^\s*[[{]|\n/.test(text);
    return isYaml ? save("write", { key, typed: text }) : save("set", { key, value: text.trim() || null });
  }
  const props = typing(fieldId(key), typeof typed === "string" ? typed : asYaml(typed), saveValue);
  const tag = typeof typed === "object" ? "textarea.code" : "input";
  return h(tag, { ...props, placeholder, autocomplete: "off", spellcheck: "false" });
}

/**
 * @param {Key} key
 * @param {string} value
 * @param {string[][]} options Each value, with its words.
 * @param {(value: string) => unknown} [choose]
 */
export function menu(key, value, options, choose = (chosen) => set(key, chosen || null)) {
  const all = options.some(([one]) => one === value) ? options : [...options, [value, value]];
  const props = typing(fieldId(key), value, async (chosen) => choose(chosen));
  const items = all.map(([one, label]) => h("option", { value: one }, label));
  return h("select", props, items);
}

/**
 * @param {Key} key
 * @param {string} sort
 * @param {string[]} [builtIn] Names that it takes besides files.
 */
export function fileMenu(key, sort, builtIn = []) {
  const options = [
    ["", builtIn.length ? words.fields.usual : words.fields.noFile],
    ...builtIn.map((name) => [name, name]),
    ...uploads[sort].map(({ name }) => [name, baseName(name)]),
  ];
  const add = button("upload", words.fields.addFile, () => chooseFile(sort, (name) => set(key, name)));
  const shared = valueAt(key.slice(0, -1)); // `fonts: FILE` sets both
  return h(
    "div.row",
    {},
    menu(key, valueAt(key) ?? (sort === "font" && typeof shared === "string" ? shared : ""), options),
    add,
  );
}

/**
 * @param {Key} key
 * @param {Field} schema
 * @param {string} section
 */
function choiceMenu(key, schema, section) {
  const name = String(key.at(-1));
  const isFlag = schema.types.includes("boolean") && !schema.choices.includes("none");
  const sizes = name === "trim" ? Object.keys(words.choices.trim) : []; // the schema takes any, and names few
  const values = [...new Set([...(isFlag ? ["true", "false"] : []), ...schema.choices, ...sizes])];
  /** @param {string} value */
  const labelOf = (value) =>
    (name === "language" && entry(catalog.languages, value)) ||
    (isFlag && entry(words.fields.flags, value)) ||
    aboutChoice(section === "Cover" && name === "layout" ? "cover" : name, value).label;
  const above = valueAt(key.slice(0, -1));
  const typed = valueAt(key) ?? (name === "place" && typeof above === "string" ? above : ""); // `answers: none`
  const value = isFlag && saysYes(typed) ? "true" : isFlag && saysNo(typed) ? "false" : typed;
  // A maze, or a chapter's style, has the value from above it and not the usual one.
  const usual =
    !key.includes("mazes") && !(key.includes("chapters") && key.includes("style")) && values.includes(schema.usual)
      ? schema.usual
      : "";
  const options = [
    ...(usual ? [] : [["", key.includes("mazes") ? words.fields.asChapter : words.fields.usual]]),
    ...values.map((one) => [one, labelOf(one)]),
  ];
  const isOpen = schema.types.some((type) => type !== "string" && type !== "boolean") || /color|language/.test(name);
  const choose = (/** @type {string} */ chosen) => (chosen === OTHER ? typeByHand(key) : set(key, chosen || null));
  const sample = entry(catalog.samples, name)?.includes(value || usual) && sampleAddress(name, value || usual);
  const control = menu(key, value || usual, isOpen ? [...options, [OTHER, words.fields.other]] : options, choose);
  return h("div.row", {}, control, sample && h("img.sample", { src: sample, alt: "" }));
}

/** @param {Key} key */
function typeByHand(key) {
  typedByHand.add(fieldId(key));
  dropDraft(fieldId(key));
  redraw(() => document.getElementById(fieldId(key))?.focus());
}

/**
 * @param {string} section
 * @param {Key} key
 * @returns {View}
 */
export function field(section, key) {
  const name = String(key.at(-1));
  const schema = catalog.sections[section][name];
  const [about, typed] = [aboutKey(name, section), valueAt(key)];
  if (schema.section) {
    const inner = Object.keys(catalog.sections[schema.section]).map((one) => field(schema.section, [...key, one]));
    return h("fieldset.nested", { key: name }, h("legend", {}, about.label), inner);
  }
  const isPlain = typeof typed !== "object" && !typedByHand.has(fieldId(key));
  if (isPlain && entry(FILES, name)) return labelled(key, about, fileMenu(key, FILES[name], schema.choices));
  if (isPlain && schema.types.includes("null")) return labelled(key, about, textBox(key));
  if (isPlain && (schema.choices.length || schema.types.includes("boolean"))) {
    return labelled(key, about, choiceMenu(key, schema, section));
  }
  const usual = schema.usual && schema.usual !== "none" ? fill(words.fields.usually, { usual: schema.usual }) : "";
  const hint = (isPlain && about.hint) || capitalized(schema.about);
  const back =
    typedByHand.has(fieldId(key)) &&
    button(null, words.fields.backToList, () => (typedByHand.delete(fieldId(key)), redraw()), { class: "link" });
  return labelled(key, { ...about, hint }, [valueBox(key, { placeholder: usual }), back]);
}

/** @param {string[]} names Of the book's keys. */
export const bookFields = (...names) => names.map((name) => field("Book", bookKey(name)));

/**
 * Something that is folded away until it is asked for.
 * @param {string} name
 * @param {string} label
 * @param {() => View} content
 */
export function folded(name, label, content) {
  const isOpen = selection.unfolded.has(name);
  const onclick = () => (isOpen ? selection.unfolded.delete(name) : selection.unfolded.add(name), redraw());
  const toggle = h("button.unfold", { "aria-expanded": isOpen, onclick }, label, icon(isOpen ? "up" : "down"));
  return h("div.folded", { key: name }, toggle, isOpen && content());
}

/**
 * The keys of a section that its panel has no other place for.
 * @param {string} section
 * @param {(name: string) => Key} keyOf
 * @param {string[]} shown
 */
export function rareFields(section, keyOf, shown) {
  const names = Object.keys(catalog.sections[section]).filter((name) => !shown.includes(name));
  return folded("more", words.fields.more, () => names.map((name) => field(section, keyOf(name))));
}
