// The tiles that show how a maze or a chapter looks, and the gallery that each opens.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { button, sampleAddress } from "../base/parts.js";
import { closeDialog, redraw } from "../base/screen.js";
import { catalog } from "../base/server.js";
import { baseName, chooseFile, uploads } from "../base/uploads.js";
import { aboutChoice, aboutKey, entry, fill, spelledOut, words } from "../base/words.js";
import { book, set, valueAt } from "../editor/book.js";
import { fieldId } from "../editor/finding.js";
import { problemsAt } from "../editor/problems.js";
import { folded, labelled, textBox, valueBox } from "./fields.js";
import { openGallery } from "./gallery.js";
import { openPersonDialog, personAddress } from "./person.js";
import { optionFields } from "./puzzle-options.js";
import { listOf, saysYes } from "./values.js";

/** @import { Item } from "./gallery.js" */
/** @import { Key, Value } from "../types.js" */

/** The keys that have a tile. */
export const LOOKS = ["scene", "view", "shape", "puzzle", "grid", "hidden"];
const USUAL = { scene: "none", view: "none", shape: "none", puzzle: "plain", grid: "square", hidden: "none" };
const HEROES = new Map(catalog.heroes.flatMap((names) => names.map((name) => [name, names[0]])));

/** @param {string} name Of a built-in picture, or of a file. */
export function heroAddress(name) {
  const id = HEROES.get(name) ?? uploads.image.find((one) => baseName(one.name) === baseName(name))?.id;
  return id && `/api/books/${book.id}/heroes/${id}`;
}

/**
 * The choice that a value of a look stands for: a kind without its options, or a shape without its braces.
 * @param {string} look
 * @param {Value} value
 * @returns {string}
 */
export function choiceOf(look, value) {
  if (Array.isArray(value)) return "several";
  if (typeof value !== "object" || !value) return value && value !== "none" ? value : (entry(USUAL, look) ?? "none");
  return String(Object.keys(value).find((name) => entry(catalog.puzzles, name)) ?? value.text ?? value.image ?? "own");
}

/**
 * @param {string} look
 * @param {string} choice
 * @returns {Item}
 */
export function itemOf(look, choice) {
  const group = look === "hidden" ? "shape" : look;
  if (catalog.samples[group].includes(choice)) {
    const starters = Object.entries(entry(catalog.puzzles, choice) ?? {}).filter(([, offers]) => offers.length);
    const options =
      look === "puzzle" && starters.length && Object.fromEntries(starters.map(([name, [first]]) => [name, first]));
    return { value: options || choice, picture: sampleAddress(group, choice), ...aboutChoice(look, choice) };
  }
  const isOwn = !HEROES.has(choice);
  const picture = heroAddress(choice) ?? (group === "shape" ? sampleAddress(group, "text") : undefined);
  return { value: choice, picture, label: isOwn ? baseName(choice) : spelledOut(choice) };
}

/**
 * @param {(name: string) => Value} valueOf
 * @returns {Item[]}
 */
const ownImages = (valueOf) =>
  uploads.image.map(({ name }) => ({ value: valueOf(name), label: baseName(name), picture: heroAddress(name) }));

/** @returns {Item[]} */
const builtInHeroes = () =>
  catalog.heroes.map(([name, ...others]) => ({
    value: name,
    label: spelledOut(name),
    picture: heroAddress(name),
    words: others.join(" "),
  }));

/**
 * @param {Key} key
 * @param {string} shown The choice that the page shows, if the config has none at that key.
 */
function openLookGallery(key, shown) {
  const look = String(key.at(-1));
  const [isShape, isSingle] = [look === "shape" || look === "hidden", key.at(-3) === "mazes"];
  const chosen = () => listOf(valueAt(key) ?? shown);
  const isSame = (/** @type {Value} */ a, /** @type {Value} */ b) => choiceOf(look, a) === choiceOf(look, b);
  let [isMixing, text] = [false, ""];

  /** @param {Value} value */
  function choose(value) {
    if (!isMixing) return set(key, value);
    const others = chosen().filter((one) => !isSame(one, value));
    return set(
      key,
      others.length === chosen().length ? [...listOf(valueAt(key)), value] : others.length ? others : null,
    );
  }

  /** @param {boolean} isSearching */
  function items(isSearching) {
    const usual = choiceOf(look, "none");
    const inOrder = look === "view" ? Object.keys(words.choices.view) : [usual];
    const offered = [...new Set([...inOrder, ...catalog.sections.Chapter[look].choices])];
    const [first, ...listed] = offered.map((one) => itemOf(look, one));
    const emoji = isShape && isSearching ? builtInHeroes().filter((one) => !offered.includes(one.value)) : [];
    return [first, ...(isShape ? ownImages((image) => ({ image })) : []), ...listed, ...emoji];
  }

  function tools() {
    const chooseOwn = (/** @type {Value} */ value) => (isMixing || closeDialog(), choose(value));
    const onsubmit = (/** @type {Event} */ event) => (
      event.preventDefault(),
      void (text.trim() && chooseOwn({ text }))
    );
    const oninput = (/** @type {any} */ event) => void (text = event.target.value);
    const word = h("input", {
      value: text,
      oninput,
      placeholder: words.gallery.word,
      "aria-label": words.gallery.word,
    });
    const mix = h("input", { type: "checkbox", checked: isMixing, onchange: () => ((isMixing = !isMixing), redraw()) });
    return [
      isShape && h("form.row", { onsubmit }, word, h("button", {}, words.gallery.useWord)),
      isShape && button("upload", words.gallery.ownPicture, () => chooseFile("image", (image) => chooseOwn({ image }))),
      !isSingle && h("label.tick", {}, mix, words.gallery.mix),
      isMixing && button(null, words.done, closeDialog, { class: "primary" }),
      isSingle &&
        valueAt(key) !== undefined &&
        button(null, words.fields.asChapter, () => (closeDialog(), set(key, null))),
    ];
  }

  const about = { label: aboutKey(look).label, hint: catalog.sections.Chapter[look].about };
  openGallery({
    title: aboutKey(look).hint,
    items,
    isChosen: (item) => chosen().some((one) => isSame(one, item.value)),
    choose: (item) =>
      (isMixing || !isSame(item.value, valueAt(key) ?? shown) || Array.isArray(valueAt(key))) && choose(item.value),
    staysOpen: () => isMixing,
    tools,
    foot: () => folded("by hand", words.gallery.byHand, () => labelled(key, about, valueBox(key))),
    tiles: isShape ? "" : "large",
  });
}

/**
 * @param {Key} key
 * @param {string} label
 * @param {(Item & { isOff?: boolean })[]} items What it has now. One that is off only shows what it could have.
 * @param {() => void} open
 * @param {boolean} isLocked
 */
function lookTile(key, label, items, open, isLocked) {
  const pictures = items
    .slice(0, 4)
    .map(({ picture }) => (picture ? h("img", { src: picture, alt: "" }) : icon("none")));
  const now = items.length > 1 ? fill(words.gallery.several, { n: items.length }) : items[0].label;
  return h(
    "button.tile.look",
    { key: label, id: `tile-${fieldId(key)}`, onclick: open, disabled: isLocked, "aria-haspopup": "dialog" },
    h("span.face", { class: items.length > 1 ? "four" : items[0].isOff && "off" }, pictures),
    h("span", {}, label),
    h("small", { dir: "auto" }, now),
  );
}

/**
 * A tile for a picture that stands at an end of a maze, or on the cover.
 * @param {Key} key
 * @param {{ label: string, hint: string, none?: string, unset?: string }} about With any words for having none.
 * @param {string | undefined} shown
 * @param {(picture: unknown) => unknown} write
 */
export function heroTile(key, about, shown, write = (picture) => set(key, picture)) {
  const { label, hint, none = words.gallery.any, unset = words.gallery.usualPicture } = about;
  const now = typeof valueAt(key) === "string" ? valueAt(key) : (valueAt(key)?.person ?? shown);
  const person = valueAt(key)?.person ? valueAt(key) : entry(catalog.people.roles, now) && { person: now };
  const open = () =>
    openGallery({
      title: hint,
      items: () => [...ownImages((name) => name), ...builtInHeroes()],
      isChosen: (item) => item.value === (HEROES.get(now) ?? now),
      choose: (item) => write(item.value),
      tools: () => [
        button("people", words.person.open, () => openPersonDialog(person, write)),
        button("upload", words.gallery.ownPicture, () => chooseFile("image", (name) => (closeDialog(), write(name)))),
        valueAt(key) !== undefined && button(null, unset, () => (closeDialog(), set(key, null))),
      ],
    });
  const name = now ? (HEROES.has(now) ? spelledOut(now) : baseName(now)) : none;
  const picture = person ? personAddress(person) : now && heroAddress(now);
  return lookTile(key, label, [{ value: now, label: name, picture }], open, false);
}

/**
 * @param {Key} key
 * @param {Record<string, string> | undefined} shown
 * @param {boolean} disabled
 */
function bridgesTile(key, shown, disabled) {
  const hasBridges = shown ? Boolean(shown.weave) : listOf(valueAt(key)).some(saysYes);
  const isUpToView = !shown && valueAt(key) === undefined && valueAt([...key.slice(0, -1), "view"]) !== undefined;
  return h(
    "button.tile.look",
    { "aria-pressed": hasBridges, disabled, onclick: () => void set(key, !hasBridges) },
    h("span.face", { class: !hasBridges && "off" }, h("img", { src: sampleAddress("puzzle", "weave"), alt: "" })),
    h("span", {}, aboutKey("weave").label),
    h("small", {}, isUpToView ? words.gallery.byView : words.fields.flags[hasBridges ? "true" : "false"]),
  );
}

/**
 * A tile for the picture of a puzzle's items or obstacles, if it has any.
 * @param {Key} key Of `puzzle`.
 * @param {string | undefined} shown
 */
function tokenTile(key, shown) {
  const kind = choiceOf("puzzle", valueAt(key));
  const usual = entry(catalog.puzzles, kind)?.[kind]?.[0] ?? true;
  const write = (/** @type {unknown} */ picture) => set(key, { [kind]: valueAt([...key, kind]) ?? usual, picture });
  return catalog.pictured.includes(kind) && heroTile([...key, "picture"], aboutKey("picture", "Puzzle"), shown, write);
}

/**
 * The view that a chapter's mazes have if it names none.
 * @param {Key} base
 */
function usualView(base) {
  const has = (/** @type {string} */ look) => listOf(valueAt([...base, look])).some((one) => one !== "none");
  return !has("scene") ? "none" : has("shape") ? "shaped" : "roads";
}

/**
 * The tiles of a chapter or of a single maze, and the options of its puzzle.
 * @param {Key} base
 * @param {Record<string, string> | undefined} shown What a single maze has on its page.
 */
export function looksView(base, shown) {
  const isLocked = Boolean(book.news.book?.published);
  const tiles = LOOKS.map((look) => {
    const key = [...base, look];
    const unset = shown ? (shown[look] ?? "none") : look === "view" ? usualView(base) : "none";
    const values = shown ? [unset] : listOf(valueAt(key) ?? unset);
    const choices = [...new Set(values.map((value) => choiceOf(look, value)))];
    const unhidden = { ...itemOf(look, "none"), picture: sampleAddress("puzzle", "hidden"), isOff: true };
    const items =
      look === "hidden" && String(choices) === "none" ? [unhidden] : choices.map((choice) => itemOf(look, choice));
    return lookTile(key, aboutKey(look).label, items, () => openLookGallery(key, unset), isLocked);
  });
  const hasOwnEnds = shown || typeof valueAt([...base, "pictures"]) !== "string";
  const ends = ["start", "finish"].map((end) => heroTile([...base, "pictures", end], aboutKey(end), shown?.[end]));
  return [
    h(
      "div.tiles.looks",
      {},
      tiles.slice(0, 3),
      hasOwnEnds && !Array.isArray(valueAt([...base, "pictures"])) && ends,
      tiles.slice(3),
      tokenTile([...base, "puzzle"], shown?.token),
      bridgesTile([...base, "weave"], shown, isLocked),
    ),
    optionFields([...base, "puzzle"], choiceOf("puzzle", valueAt([...base, "puzzle"]))),
    [...LOOKS, "pictures"].map((look) => problemsAt([...base, look])),
  ];
}

/**
 * The words over a single maze.
 * @param {Key} base
 * @param {{ task: string, story: string } | undefined} shown
 */
export const wordFields = (base, shown) => [
  labelled(
    [...base, "pictures", "task"],
    aboutKey("task"),
    textBox([...base, "pictures", "task"], { shown: shown?.task }),
  ),
  labelled([...base, "story"], aboutKey("story", "SingleMaze"), textBox([...base, "story"], { shown: shown?.story })),
];
