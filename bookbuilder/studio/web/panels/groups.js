// A class's groups, each with its level and puzzle; and the week of its set.

import { h } from "../base/dom.js";
import { button, iconButton, section } from "../base/parts.js";
import { redraw } from "../base/screen.js";
import { catalog } from "../base/server.js";
import { aboutChoice, aboutKey, counted, fill, words } from "../base/words.js";
import { book, bookKey, set, valueAt } from "../editor/book.js";
import { problemsAt } from "../editor/problems.js";
import { bookFields, folded, labelled, menu, valueBox } from "../forms/fields.js";
import { choiceOf, itemOf } from "../forms/looks.js";
import { optionFields } from "../forms/puzzle-options.js";
import { saysNo } from "../forms/values.js";

/** @import { View } from "../base/dom.js" */
/** @import { Key } from "../types.js" */

const KEY = ["groups"];

let newLabel = "";

/** @param {string} label */
const folding = (label) => label.toLowerCase().replace(/[\s_]/g, "");

/** @param {Key} key Of a `groups`. */
const labelsAt = (key) => (typeof valueAt(key) === "object" ? Object.keys(valueAt(key)) : []);

/** @type {(labels: string[], label: string) => string | undefined} */
const spelledIn = (labels, label) => labels.find((one) => folding(one) === folding(label));

/** The labels of the book's groups; or if it has none, those of its chapters'. */
export function groupLabels() {
  const chapters = Array.isArray(valueAt(["chapters"])) ? [...valueAt(["chapters"]).keys()] : [];
  const ofChapters = chapters.flatMap((index) => labelsAt(["chapters", index, "groups"]));
  return labelsAt(KEY).length ? labelsAt(KEY) : [...new Set(ofChapters)];
}

/**
 * @param {Key} key
 * @param {string} name
 * @param {string} group
 * @param {(label: string) => unknown} choose
 */
export function groupMenu(key, name, group, choose) {
  const labels = groupLabels();
  const options = [...(group ? [] : [["", words.groups.none]]), ...labels.map((one) => [one, one])];
  const view = menu(key, spelledIn(labels, group) ?? group, options, choose);
  view.props["aria-label"] = fill(words.groups.of, { name });
  return view;
}

/**
 * @param {Key} key Of one group.
 * @param {string} usual The words for having no choice of its own.
 * @param {View} note
 * @param {View} [remove]
 */
function groupView(key, usual, note, remove) {
  const [label, typed, puzzleKey] = [String(key.at(-1)), valueAt(key), [...key, "puzzle"]];
  const levelKey = [...key, typed?.level ? "level" : "difficulty"];
  const level = String((typeof typed === "string" ? typed : valueAt(levelKey)) ?? "").toLowerCase();
  const levels = catalog.levels.map((one) => [one, aboutChoice("difficulty", one).label]);
  const levelMenu = menu(levelKey, level, [["", usual], ...levels]);
  const kind = valueAt(puzzleKey) === undefined ? "" : choiceOf("puzzle", valueAt(puzzleKey));
  const kinds = catalog.sections.Chapter.puzzle.choices.map((one) => [one, aboutChoice("puzzle", one).label]);
  const chooseKind = (/** @type {string} */ one) => set(puzzleKey, one ? itemOf("puzzle", one).value : null);
  const puzzleMenu = menu(puzzleKey, kind, [["", usual], ...kinds], chooseKind);
  levelMenu.props["aria-label"] = fill(words.groups.levelOf, { label });
  puzzleMenu.props["aria-label"] = fill(words.groups.puzzleOf, { label });
  return h(
    "li.pupil-group",
    { key: label },
    h("div.label", {}, h("strong", { dir: "auto" }, label), h("small", {}, note)),
    h("div.field", {}, h("small", {}, aboutKey("difficulty").label), levelMenu),
    h("div.field", {}, h("small", {}, aboutKey("puzzle").label), puzzleMenu),
    remove,
    h("div.options", {}, optionFields(puzzleKey, kind), problemsAt(key)),
  );
}

/** @param {string[]} labels */
function addGroups(labels) {
  const had = typeof valueAt(KEY) === "object" ? valueAt(KEY) : {};
  const all = [...groupLabels(), ...labels.filter((label) => !spelledIn(groupLabels(), label))];
  return set(KEY, Object.fromEntries(all.map((label) => [label, had[label] ?? {}])));
}

/** @param {string[]} strays Labels that pupils have, and the book lacks. */
function addingView(strays) {
  const oninput = (/** @type {any} */ event) => ((newLabel = event.target.value), redraw());
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    void addGroups([newLabel.trim()]);
    newLabel = "";
  }
  const input = {
    value: newLabel,
    oninput,
    dir: "auto",
    placeholder: words.groups.new,
    "aria-label": words.groups.new,
  };
  return h(
    "form.row.new-group",
    { onsubmit },
    h("input", input),
    h("button", { disabled: !newLabel.trim() }, words.groups.add),
    strays.map((label) => button("plus", fill(words.groups.addThis, { label }), () => addGroups([label]))),
  );
}

/** @param {string[]} memberships The group of each pupil who has one. */
export function groupsView(memberships) {
  const inUse = memberships.filter(
    (label, index) => memberships.indexOf(spelledIn(memberships, label) ?? "") === index,
  );
  const known = groupLabels();
  const labels = known.length ? labelsAt(KEY) : [];
  const rows = labels.map((label) => {
    const size = memberships.filter((one) => folding(one) === folding(label)).length;
    const remove = iconButton("bin", fill(words.contents.remove, { title: label }), () =>
      set([...KEY, label], null, words.groups.removed),
    );
    return groupView([...KEY, label], words.groups.asChapter, counted(words.units.pupils, size), remove);
  });
  const strays = inUse.filter((label) => !spelledIn(known, label));
  const offer =
    !known.length &&
    inUse.length > 0 &&
    button("plus", fill(words.groups.use, { column: inUse.join(", ") }), () => addGroups(inUse));
  const content = () => [
    h("p.hint", {}, aboutKey("groups").hint),
    rows.length > 0 && h("ul.stack", {}, rows),
    offer || addingView(strays),
    problemsAt(KEY),
  ];
  const isUsed = valueAt(KEY) !== undefined || known.length > 0 || inUse.length > 0;
  const { label } = aboutKey("groups");
  return [isUsed ? section(label, content()) : folded("groups", label, content), bookFields("one_maze_per")];
}

/** @param {Key} chapter */
export function chapterGroupsView(chapter) {
  const key = [...chapter, "groups"];
  if (!groupLabels().length) return problemsAt(key);
  const isAlike = saysNo(valueAt(key));
  const tick = h("input", { type: "checkbox", checked: isAlike, onchange: () => set(key, isAlike ? null : "none") });
  const rowOf = (/** @type {string} */ label) =>
    groupView([...key, spelledIn(labelsAt(key), label) ?? label], words.groups.asBook, "");
  return section(
    words.groups.inChapter,
    h("label.tick", {}, tick, words.groups.allAlike),
    !isAlike && h("ul.stack.narrow", {}, groupLabels().map(rowOf)),
    problemsAt(key),
  );
}

export function weekView() {
  const key = bookKey("week");
  const next = () => set(key, (Number(valueAt(key)) || 1) + 1);
  const disabled = Boolean(book.news.book?.published);
  const control = h(
    "div.row.week",
    {},
    valueBox(key, { placeholder: "1" }),
    button(null, words.groups.nextWeek, next, { disabled }),
  );
  return labelled(key, aboutKey("week"), control);
}
