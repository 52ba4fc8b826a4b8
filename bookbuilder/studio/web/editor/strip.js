// The strip of thumbnails. Only the rows in sight exist, so that a long book scrolls as a short one does.

import { h } from "../base/dom.js";
import { afterDrawing, redraw } from "../base/screen.js";
import { words } from "../base/words.js";
import { draggable } from "../base/dragging.js";
import { book, change } from "./book.js";
import { paintPages, paintedPage } from "./painting.js";
import { nameOf, pageAt, pagesOf, pickPage, selection, spreadIndex, spreads, turn } from "./selection.js";
import { aspectOf, pageLabel, pictureView } from "./stage.js";

/** @import { Outline, Page } from "../types.js" */

// In CSS pixels.
const [ROW_WIDTH, TALLEST, UNDER_ROW] = [128, 104, 26];

let followed = ""; // the page that the strip last scrolled to

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
  event.preventDefault();
  turn(event.key === "ArrowUp" ? -1 : 1);
}

/**
 * A page with one maze can be dragged to the place of another in its chapter.
 * @param {Outline} outline
 * @param {Page} page
 */
function dragging(outline, page) {
  if (page.kind !== "mazes" || page.mazes.length > 1 || outline.published || book.news.file?.chaptersMoved) return {};
  const { key, count, places } = outline.chapters[page.chapter];
  const index = places.indexOf(outline.mazes[page.mazes[0] - 1].place);
  const move = (/** @type {number} */ from) =>
    change("shift", { chapter: key, place: places[from], steps: index - from, count });
  return draggable(`chapter ${page.chapter}`, index, move);
}

/**
 * @param {Outline} outline
 * @param {number | null} index
 * @param {number} height
 */
function thumbnailView(outline, index, height) {
  const width = Math.min(height * aspectOf(outline, index), ROW_WIDTH);
  const style = { width: `${width}px` };
  const page = index !== null && pageAt(index);
  if (!page) return h("span", { style });
  const isCurrent = index === selection.page;
  const props = {
    style,
    tabindex: isCurrent ? 0 : -1,
    "aria-current": isCurrent && "page",
    "aria-label": pageLabel(page),
  };
  return h(
    "button.thumbnail",
    {
      ...props,
      ...dragging(outline, page),
      onclick: () => pickPage(index),
      class: paintedPage(index)?.problems.length && "has-problem",
    },
    h("span.sheet", { style: { height: `${width / aspectOf(outline, index)}px` } }, pictureView(index)),
    h("small", {}, page.inKey ? words.stage.key : page.number || words.cover.title),
  );
}

/**
 * Brings the picked page into sight when it has changed or moved, and moves the keyboard's focus with it.
 * @param {number} rowHeight
 */
function followSelection(rowHeight) {
  const strip = /** @type {HTMLElement} */ (document.querySelector(".strip"));
  const top = spreadIndex() * rowHeight;
  const name = `${book.id} ${nameOf(selection.page)} ${top}`;
  if (name === followed) return;
  followed = name;
  strip.scrollTop = Math.min(
    Math.max(strip.scrollTop, top + 1.5 * rowHeight - strip.clientHeight),
    top - rowHeight / 2,
  );
  const current = /** @type {HTMLElement | null} */ (strip.querySelector("[aria-current=page]"));
  if (strip.contains(document.activeElement)) current?.focus({ preventScroll: true });
}

export function stripView() {
  const outline = book.news.book;
  const props = { "aria-label": words.stage.strip, onscroll: () => redraw(), onkeydown };
  if (!outline) return h("nav.strip", props);
  const all = spreads();
  const height = Math.min(ROW_WIDTH / (outline.print.isWorksheets ? 1 : 2) / aspectOf(outline, 0), TALLEST);
  const rowHeight = height + UNDER_ROW;
  const top = document.querySelector(".strip")?.scrollTop ?? 0;
  const current = spreadIndex();
  const focused = Number(document.activeElement?.closest(".strip li")?.getAttribute("data-row") ?? -1);
  const inSight = [...all.keys()].filter((row) => (row + 1) * rowHeight > top && row * rowHeight < top + innerHeight);
  const rows = [...all.keys()].filter((row) => inSight.includes(row) || row === current || row === focused);
  afterDrawing(() => (followSelection(rowHeight), paintPages(inSight.flatMap((row) => pagesOf(all[row])))));
  const dir = outline.print.rightToLeft ? "rtl" : "ltr";
  /** @param {number} row */
  const rowView = (row) =>
    h(
      "li",
      { key: row, "data-row": row, dir, style: { top: `${row * rowHeight}px` } },
      all[row].map((index) => thumbnailView(outline, index, height)),
    );
  return h("nav.strip", props, h("ol", { style: { height: `${all.length * rowHeight}px` } }, rows.map(rowView)));
}
