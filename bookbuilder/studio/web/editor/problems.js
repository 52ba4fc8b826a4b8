// Problems: each stands beside its field if the panel has that, and otherwise beside the pages.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { button, iconButton } from "../base/parts.js";
import { afterDrawing, closeDialog, redraw } from "../base/screen.js";
import { post, showRefusal } from "../base/server.js";
import { aboutChoice, aboutKey, capitalized, entry, fill, words } from "../base/words.js";
import { asYaml } from "../forms/values.js";
import { book, change, set, startsWith, undo, valueAt } from "./book.js";
import { showField } from "./finding.js";
import { isCurrent, paintedPage } from "./painting.js";
import { chapterAt, pagesOf, selection, spreadIndex, spreads } from "./selection.js";

/** @import { Key, Problem, Remedy } from "../types.js" */

const GIVING_UP = ["drop", "published"]; // a remedy that sets one of these is never the main button

const MOST_REMEDIES = 6; // a class list can have more, and its table offers them all

/** @type {Set<Problem>} Those that have found a field in this drawing. */
const placed = new Set();

let seen = ""; // the problems that were last brought into sight

/** Starts a drawing. After it, a problem that is new is scrolled to, if the panel has it out of sight. */
export function forgetPlaces() {
  placed.clear();
  afterDrawing(() => {
    const problem = document.querySelector("aside .problem");
    if (problem && problem.textContent !== seen) problem.scrollIntoView({ block: "nearest" });
    seen = problem?.textContent ?? "";
  });
}

let putAside = ""; // the cause of the problem beside the pages, if the user has hidden it to see them

export function focusProblem() {
  putAside = "";
  redraw(() => /** @type {HTMLElement | null} */ (document.querySelector(".problem"))?.focus());
}

/** Those of the book, first those of the chapters on screen; or else those that only these pages have shown so far. */
export function allProblems() {
  const onScreen = pagesOf(spreads()[spreadIndex()]).filter((index) => isCurrent(index) && !book.news.work);
  const known = book.news.problems?.found ?? [];
  const here = onScreen.flatMap((index) => paintedPage(index)?.problems ?? []);
  const isHere = (/** @type {Problem} */ problem) => here.some(({ key }) => startsWith(problem.key, key.slice(0, 2)));
  const all = known.length ? [...known.filter(isHere), ...known] : here;
  return [...new Map(all.map((one) => [one.cause, one])).values()];
}

/** @param {Key} key */
const lastName = (key) => String(key.findLast((step) => !/^\d+$/.test(String(step))) ?? "");

/**
 * Which chapter and maze a key is in, in words.
 * @param {Key} key
 */
function whereIs(key) {
  const start = key.lastIndexOf("chapters");
  if (start < 0 || typeof key[start + 1] !== "number") return "";
  const chapter = key.slice(0, start + 2);
  const title =
    chapterAt(chapter)?.title ??
    valueAt([...chapter, "title"]) ??
    fill(words.chapter.title, { n: Number(key[start + 1]) + 1 });
  return key[start + 2] === "mazes" && key[start + 3]
    ? words.problems.inMaze
    : fill(words.problems.inChapter, { title });
}

/** @param {string} text Its keys of several words are given as the labels of their fields. */
const inLabels = (text) =>
  text.replace(/\b[a-z]+(_[a-z]+)+\b/g, (name) => (entry(words.keys, name) ? `“${aboutKey(name).label}”` : name));

/** @param {Remedy} remedy */
function remedyLabel(remedy) {
  if (/^\p{Lu}/u.test(remedy.words)) return remedy.words; // it was worded for a button
  const phrases = remedy.edits.map(([key, value]) => {
    const [name, where] = [lastName(key), whereIs(key)];
    const label = aboutKey(name, key[0] === "answers" ? "Answers" : "").label;
    const shown = typeof value === "object" ? asYaml(value) : aboutChoice(name, String(value)).label;
    return fill(value === null ? words.problems.remove : (entry(words.problems.edits, name) ?? words.problems.set), {
      label,
      value: shown,
      where,
    }).trim();
  });
  return [...new Set(phrases)].join("; ");
}

/** @type {WeakMap<object, Map<string, object | undefined>>} For each book, the change that each cause first came with. */
const origins = new WeakMap();

/** @param {Problem} problem */
function cameWithLastChange({ cause }) {
  const { done } = book.history;
  const known = origins.get(book.history) ?? new Map();
  const origin = known.get(cause);
  // The news of a problem can come before the reply to its change.
  if (!book.unsaved && (!known.has(cause) || (origin && !done.includes(origin)))) known.set(cause, done.at(-1));
  origins.set(book.history, known);
  return done.length > 0 && known.get(cause) === done.at(-1);
}

/** @param {Problem} problem */
function showLine({ line }) {
  selection.tab = "file";
  redraw(() => {
    const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("whole-file"));
    const lines = box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, one) => sum + one.length + 1, 0);
    box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    box.scrollTop = ((line - 4) * box.scrollHeight) / lines.length;
    box.focus();
  });
}

/**
 * @param {Problem} problem
 * @param {boolean} isAtField
 */
export function problemView(problem, isAtField) {
  const { key, remedies, line } = problem;
  const name = lastName(key);
  const label = aboutKey(name, key[0] === "cover" ? "Cover" : "").label;
  const canRemove =
    valueAt(key) !== undefined && typeof key.at(-1) === "string" && !["title", "chapters", "pupils"].includes(name);
  const isInText = line > 0 && (selection.tab === "file" || !key.length);
  /** @param {Remedy} remedy */
  function remedyButton(remedy) {
    const said = remedyLabel(remedy);
    const givesUp = remedy.edits.some(([edited]) => GIVING_UP.includes(lastName(edited)));
    return button(null, said, () => change("remedy", { edits: remedy.edits }, said), { class: !givesUp && "remedy" });
  }
  const buttons = [
    remedies.slice(0, MOST_REMEDIES).map(remedyButton),
    problem.canAdoptEdition &&
      button(null, words.problems.adopt, () => post(`books/${book.id}/adopt-edition`).catch(showRefusal), {
        class: "remedy",
      }),
    cameWithLastChange(problem) && button("undo", words.problems.undo, undo),
    !remedies.length &&
      canRemove &&
      button(null, fill(words.problems.remove, { label, where: "" }).trim(), () => set(key, null)),
    isInText && button(null, fill(words.problems.showLine, { line }), () => (closeDialog(), showLine(problem))),
    !isInText &&
      !isAtField &&
      key.length > 0 &&
      button(null, words.problems.show, () => (closeDialog(), showField(key))),
  ];
  const where = whereIs(key.slice(0, key.lastIndexOf("chapters") + 2));
  const isTrying = book.news.problems?.isTrying && !remedies.length;
  const cause = capitalized(
    inLabels(problem.cause.replace(/^(\w+): /, (all, first) => (key.includes(first) ? "" : all))),
  );
  return h(
    "div.problem",
    { role: "alert", tabindex: -1 },
    icon("alert"),
    h(
      "div",
      {},
      h("b", { dir: "auto" }, cause, !isAtField && where && !/chapter|maze \d/i.test(cause) && ` (${where})`),
      !remedies.length &&
        h(
          "p",
          {},
          isTrying
            ? words.problems.trying
            : problem.canAdoptEdition
              ? words.problems.leftBehind
              : inLabels(problem.advice),
        ),
      h("div.buttons", {}, buttons),
    ),
  );
}

/**
 * The problems of a field. They are then left out beside the pages.
 * @param {Key} key
 */
export function problemsAt(key) {
  const own = allProblems().filter((problem) => startsWith(problem.key, key) && !placed.has(problem));
  for (const problem of own) placed.add(problem);
  return own.map((problem) => problemView(problem, true));
}

/** The first of those that no field has taken: more would hide the pages. The panel must have been described first. */
export function otherProblems() {
  const [first, ...more] = allProblems().filter((problem) => !placed.has(problem));
  if (!first || first.cause === putAside) return null;
  const hide = iconButton("close", words.problems.hide, () => ((putAside = first.cause), redraw()));
  return h(
    "div.problems",
    { class: !book.news.book && "alone" },
    problemView(first, false),
    book.news.book && hide,
    more.length > 0 && h("p.hint", {}, fill(words.problems.more, { n: more.length })),
  );
}
