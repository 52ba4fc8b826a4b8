// The panel of one chapter.

import { h } from "../base/dom.js";
import { button, iconButton, section } from "../base/parts.js";
import { redraw, showToast } from "../base/screen.js";
import { catalog, showRefusal } from "../base/server.js";
import { aboutKey, counted, fill, words } from "../base/words.js";
import { book, change, save, set, undo, valueAt } from "../editor/book.js";
import { levelName } from "../editor/climb.js";
import { fieldId } from "../editor/finding.js";
import { problemsAt } from "../editor/problems.js";
import { chapterAt, selection } from "../editor/selection.js";
import { field, labelled, rareFields } from "../forms/fields.js";
import { LOOKS, looksView } from "../forms/looks.js";
import { chapterGroupsView } from "./groups.js";
import { pageList } from "../forms/page-lists.js";
import { hasDrills, roadView } from "../forms/road.js";
import { draftOf, typing } from "../forms/typing.js";
import { publishedNote, seriesNote } from "./notes.js";

/** @import { Chapter, Key } from "../types.js" */

/**
 * @param {Key} key
 * @param {Chapter | undefined} chapter
 */
function lengthField(key, chapter) {
  const own = [...key, "count"];
  const dropped = chapter ? chapter.count - chapter.places.length : 0;
  // The config is ahead of the pages while they are being drawn.
  const length = /^\d+$/.test(valueAt(own)) ? Number(valueAt(own)) - dropped : chapter?.places.length;
  /** @param {string} mazes */
  async function setLength(mazes) {
    await save("length", { chapter: key, mazes });
    if (Number(mazes) < (length ?? 0)) showToast(words.chapter.shortened, [words.editor.undo, undo]);
  }
  const step = (/** @type {number} */ by) => () => setLength(String((length ?? 1) + by)).catch(showRefusal);
  const box = typing(fieldId(own), String(length ?? valueAt(own) ?? ""), setLength);
  const control = h(
    "div.row.counter",
    {},
    iconButton("minus", words.chapter.fewer, step(-1), { class: "", disabled: length === 1 }),
    h("input", { ...box, inputmode: "numeric", autocomplete: "off" }),
    iconButton("plus", words.chapter.more, step(1), { class: "" }),
    dropped > 0 &&
      button(null, counted(words.chapter.bringBack, dropped), () => set([...key, "drop"], null), { class: "link" }),
  );
  return labelled(own, chapter?.pupil ? { label: words.chapter.eachPupil } : aboutKey("count"), control);
}

/**
 * The climb as it is typed, if that is plain; or else as the pages have it.
 * @param {Key} key
 * @param {Chapter | undefined} chapter
 */
function climbOf(key, chapter) {
  const ends = String(valueAt(key))
    .split(" to ")
    .map((end) => (catalog.levels.includes(end) ? catalog.levels.indexOf(end) : Number(end)));
  return ends.every(Number.isFinite) ? [ends[0], ends[ends.length - 1]] : (chapter?.climb ?? [3, 3]);
}

/**
 * @param {Key} key Of `difficulty`.
 * @param {Chapter | undefined} chapter
 */
function climbFields(key, chapter) {
  const climb = climbOf(key, chapter);
  const isOne = chapter?.places.length === 1;
  const labels = isOne ? [aboutKey("difficulty").label] : [words.chapter.firstLevel, words.chapter.lastLevel];
  const sliders = labels.map((label, end) => {
    const id = fieldId(end ? [...key, "last"] : key);
    const saveEnd = (/** @type {string} */ text) => {
      const ends = isOne ? [Number(text)] : climbOf(key, chapter).with(end, Number(text));
      return save("set", {
        key,
        value: [...new Set(ends)].map((level) => catalog.levels[level] ?? level).join(" to "),
      });
    };
    const level = Number(draftOf(id) ?? climb[end]);
    const named = `${levelName(level)} · ${level.toFixed(1)}`;
    const range = { type: "range", min: 0, max: catalog.levels.length - 1, step: 0.1, "aria-valuetext": named };
    const slider = h("input", {
      ...range,
      ...typing(id, String(climb[end]), saveEnd),
      disabled: book.news.book?.published,
    });
    return h("div.field", {}, h("div.row", {}, h("label.gap", { for: id }, label), h("small", {}, named)), slider);
  });
  return [sliders, h("p.hint", {}, chapter?.pupil ? words.chapter.pupilLevels : words.chapter.ages), problemsAt(key)];
}

/** @param {Key} key */
function ownLooksNote(key) {
  const singles = Object.values(valueAt([...key, "mazes"]) ?? {});
  const count = singles.filter((own) => catalog.looks.some((look) => own?.[look])).length;
  const alike = button(null, words.chapter.makeAlike, () => change("alike", { chapter: key }), { class: "link" });
  return count > 0 && !book.news.book?.published && h("p.note", {}, counted(words.chapter.ownLooks, count), " ", alike);
}

/** @param {Key} key */
export function chapterPanel(key) {
  const chapter = chapterAt(key);
  const keyOf = (/** @type {string} */ name) => [...key, name];
  const shown = [...LOOKS, "title", "intro", "count", "difficulty", "per_page", "road", "groups", "before", "after"];
  const toContents = button(null, words.chapter.all, () => ((selection.tab = "contents"), redraw()), { class: "link" });
  return h(
    "div.panel",
    { key: `chapter ${key}`, inert: !selection.chapter && book.news.file?.chaptersMoved },
    h("div.panel-head", {}, h("h2", {}, fill(words.chapter.title, { n: Number(key.at(-1)) + 1 })), toContents),
    publishedNote(),
    seriesNote(key),
    field("Chapter", keyOf("title")),
    chapter?.pupil && h("p.hint", {}, words.chapter.nameHint),
    !book.news.book?.print.isWorksheets && field("Chapter", keyOf("intro")),
    section(
      words.chapter.mazes,
      lengthField(key, chapter),
      hasDrills(key) ? problemsAt(keyOf("difficulty")) : climbFields(keyOf("difficulty"), chapter),
      field("Chapter", keyOf("per_page")),
    ),
    section(words.maze.look, looksView(key, undefined), ownLooksNote(key)),
    roadView(key, undefined, Math.min(...climbOf(keyOf("difficulty"), chapter)) < 1),
    chapterGroupsView(key),
    rareFields("Chapter", keyOf, shown),
    selection.unfolded.has("more") && [pageList(keyOf("before")), pageList(keyOf("after"))],
  );
}
