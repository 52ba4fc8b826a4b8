// The panel of the whole book's order: its climb, its chapters and its extra pages.

import { h } from "../base/dom.js";
import { draggable } from "../base/dragging.js";
import { button, section } from "../base/parts.js";
import { redraw } from "../base/screen.js";
import { fieldId } from "../editor/finding.js";
import { counted, fill, words } from "../base/words.js";
import { book, bookKey, change, removeItem, valueAt } from "../editor/book.js";
import { climbView, levelName } from "../editor/climb.js";
import { chapterAt, pickChapter, selection, turnToNext } from "../editor/selection.js";
import { pageList, rowButtons, rowKeys } from "../forms/page-lists.js";
import { listOf } from "../forms/values.js";
import { publishedNote, seriesNote } from "./notes.js";

/** @import { Key } from "../types.js" */

const NEW_CHAPTER_MAZES = 5;

/** @param {Key} key Of the list of chapters. */
async function addChapter(key) {
  const outline = book.news.book;
  const own = [...key, listOf(valueAt(key)).length];
  const level = outline?.chapters.at(-1)?.climb?.[1];
  const count = outline?.chapters[0].pupil ? 1 : NEW_CHAPTER_MAZES;
  const scenes = listOf(valueAt(key)).flatMap((one) => listOf(one?.scene));
  const scene = valueAt(bookKey("subject")) ?? scenes.findLast((one) => typeof one === "string" && one !== "none");
  const chapter = {
    title: words.contents.newChapter,
    ...(scene && { scene }),
    ...(level !== undefined && { difficulty: level }),
    count,
  };
  turnToNext((next) =>
    next.pages.findIndex(
      (page) => ["opener", "mazes"].includes(page.kind) && String(next.chapters[page.chapter].key) === String(own),
    ),
  );
  await change("add", { key, value: chapter });
  pickChapter(own);
  redraw(() => /** @type {HTMLInputElement | null} */ (document.getElementById(fieldId([...own, "title"])))?.select());
}

/** @param {Key} key Of the list of chapters. */
function chaptersView(key) {
  const typed = listOf(valueAt(key));
  const keys = rowKeys(typed);
  const rows = typed.map((values, index) => {
    const [own, chapter] = [[...key, index], chapterAt([...key, index])];
    const title = typeof values?.title === "string" ? values.title : fill(words.chapter.title, { n: index + 1 });
    const levels = [...new Set(chapter?.climb?.map(levelName))].join(" → ");
    const about = chapter
      ? [counted(words.units.mazes, chapter.places.length), levels].filter(Boolean).join(" · ")
      : "…";
    const row = {
      move: (/** @type {number} */ into) => change("move", { key: own, into }),
      remove: () => removeItem(own, fill(words.contents.chapterRemoved, { title })),
      isLocked: book.news.book?.published,
      keepsOne: true,
    };
    const open = h(
      "button.name",
      { onclick: () => pickChapter(own) },
      h("span", { dir: "auto" }, title),
      h("small", {}, about),
    );
    return h(
      "li",
      {
        key: keys[index],
        ...(!row.isLocked &&
          draggable("chapters", index, (from) => change("move", { key: [...key, from], into: index }))),
      },
      open,
      rowButtons(title, index, typed.length, row),
    );
  });
  const add = button("plus", words.contents.addChapter, () => addChapter(key), { class: "add" });
  return section(words.contents.chapters, h("ul.rows", {}, rows), add);
}

export function contentsPanel() {
  const outline = book.news.book;
  const size = outline && [
    counted(words.units.pages, outline.print.pages),
    counted(words.units.mazes, outline.mazes.length),
  ];
  return h(
    "div.panel",
    { key: selection.tab },
    h("div.panel-head", {}, h("h2", {}, words.editor.tabs.contents), size && h("span.hint", {}, size.join(" · "))),
    publishedNote(),
    seriesNote(bookKey("chapters")),
    outline && climbView(outline, true),
    chaptersView(bookKey("chapters")),
    pageList(bookKey("front")),
    pageList(bookKey("back")),
  );
}
