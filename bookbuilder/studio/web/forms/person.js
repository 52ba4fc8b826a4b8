// A dialog in which one of the built-in people is given a look, by pictures.

import { h } from "../base/dom.js";
import { button, moveInGrid } from "../base/parts.js";
import { closeDialog, openDialog, redraw } from "../base/screen.js";
import { catalog } from "../base/server.js";
import { aboutChoice, entry, words } from "../base/words.js";
import { tileView } from "./gallery.js";
import { saysYes } from "./values.js";

/** @import { View } from "../base/dom.js" */
/** @typedef {Record<string, string>} Person A picture in braces, as a config has it. */

const OFFERED = "girl boy princess prince pirate astronaut fairy soccer-player wheelchair-racer".split(" ");

/** @param {Person} person */
export const personAddress = (person) => `/api/heroes/person?${new URLSearchParams(person)}`;

/**
 * @param {Person | undefined} first What it opens with.
 * @param {(person: Person) => unknown} choose
 */
export function openPersonDialog(first, choose) {
  const person = { ...(first ?? { person: OFFERED[0] }) };
  const roles = [...new Set([person.person, ...OFFERED])].slice(0, OFFERED.length);
  const now = (/** @type {string} */ key) => person[key] ?? entry(catalog.people.roles, person.person)?.[key];
  /** @type {(key: string, value: string) => void} */
  const change = (key, value) => ((person[key] = value), redraw());

  /** @type {(key: string, list: string, choices: View) => View} */
  const row = (key, list, choices) =>
    h("fieldset", {}, h("legend", {}, entry(words.person.keys, key)), h(list, { onkeydown: moveInGrid }, choices));

  /** @type {(key: string, values: string[]) => View} */
  function pictures(key, values) {
    const tiles = values.map((value) => {
      const item = { value, label: aboutChoice(key, value).label, picture: personAddress({ ...person, [key]: value }) };
      return tileView(item, now(key) === value, () => change(key, value), value);
    });
    return row(key, "div.tiles", tiles);
  }

  /** @param {string} key */
  function swatches(key) {
    const buttons = Object.entries(catalog.people.colors[key]).map(([value, background]) => {
      const { label } = aboutChoice(key, value);
      const props = { style: { background }, title: label, "aria-label": label, "aria-pressed": now(key) === value };
      return h("button.swatch", { ...props, onclick: () => change(key, value) });
    });
    return row(key, "div.swatches", buttons);
  }

  function body() {
    const hasGlasses = saysYes(now("glasses"));
    const glasses = { type: "checkbox", checked: hasGlasses, onchange: () => change("glasses", String(!hasGlasses)) };
    return h(
      "div.dialog-body.person",
      {},
      h(
        "div.likeness",
        {},
        h("span.face", {}, h("img", { src: personAddress(person), alt: words.person.shown })),
        h("label.tick", {}, h("input", glasses), words.person.keys.glasses),
        button(null, words.person.use, () => (closeDialog(), choose(person)), { class: "primary" }),
      ),
      h(
        "div",
        {},
        pictures("person", roles),
        h("div.colors", {}, Object.keys(catalog.people.colors).map(swatches)),
        pictures("hair", catalog.people.hair),
      ),
    );
  }
  openDialog({ title: words.person.title, size: "wide", body });
}
