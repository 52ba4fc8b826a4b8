// The studio's words, which are all in words.json.

/** @import allWords from "../words.json" */

/** @type {typeof allWords} */
export const words = await (await fetch("/words.json")).json();

/**
 * Fills the braces of a phrase.
 * @param {string} phrase
 * @param {Record<string, string | number>} values
 */
export const fill = (phrase, values) => phrase.replace(/\{(\w+)\}/g, (all, name) => String(values[name] ?? all));

/**
 * @param {{ one: string, other: string }} phrase
 * @param {number} n
 */
export const counted = (phrase, n) => fill(n === 1 ? phrase.one : phrase.other, { n });

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name A key or a value, as a config spells it. */
export const spelledOut = (name) => capitalized(name.replace(/[-_]/g, " "));

/**
 * Looks a name up in a table of the words, whatever a user has made that name.
 * @template T
 * @param {Record<string, T>} table
 * @param {string} name
 * @returns {T | undefined}
 */
export const entry = (table, name) => (Object.hasOwn(table, name) ? table[name] : undefined);

/**
 * A key's label, and any hint. One that is new to the schema goes by its name.
 * @param {string} name
 * @param {string} [section]
 */
export function aboutKey(name, section = "") {
  const [label, hint] = entry(words.keys, `${section}.${name}`) ?? entry(words.keys, name) ?? [spelledOut(name)];
  return { label, hint };
}

/**
 * What a value of a key is called, and any hint.
 * @param {string} name
 * @param {string} value
 */
export function aboutChoice(name, value) {
  /** @type {Record<string, Record<string, string | string[]>>} */
  const choices = words.choices;
  const [label, hint] = [entry(entry(choices, name) ?? {}, value) ?? spelledOut(value)].flat();
  return { label, hint };
}
