// Where the user is in the book: the page on screen, what is picked on it, and the panel beside it.

import { redraw } from "../base/screen.js";
import { book, isSameKey } from "./book.js";

/** @import { Key, Outline, Page } from "../types.js" */
/** @typedef {"page" | "contents" | "book" | "file"} Tab */

export const COVER = -2; // in place of a page's index, for a cover that is a file of its own

const atFirst = () => ({
  page: 0,
  maze: 0, // the number of the one that is picked
  /** @type {Key | null} The chapter that is picked in its place. */
  chapter: null,
  tab: /** @type {Tab} */ ("page"),
  zoom: 1,
  showsAnswer: false,
  /** @type {Set<string>} The groups of rare keys that are unfolded. */
  unfolded: new Set(),
});

export const selection = atFirst();
export const forgetSelection = () => void Object.assign(selection, atFirst());

/** @type {Page} */
const WRAPAROUND = { kind: "cover", number: 0, sheet: 1, inKey: false, chapter: 0, mazes: [], listedAt: [] };

/**
 * @param {number} index
 * @returns {Page | undefined}
 */
export const pageAt = (index) => (index === COVER ? WRAPAROUND : book.news.book?.pages[index]);

/** @type {WeakMap<Outline, { names: string[], spreads: (number | null)[][] }>} */
const layouts = new WeakMap();

/**
 * Each page's name, which outlasts edits that move it; and the pages that face each other, with null for a gap.
 * @param {Outline} outline
 */
function layoutOf(outline) {
  const known = layouts.get(outline);
  if (known) return known;
  /** @type {Record<string, number>} */
  const times = {};
  /** @type {(number | null)[][]} */
  const spreads = outline.coverSize ? [[COVER]] : [];
  const names = outline.pages.map((page, index) => {
    const { isWorksheets } = outline.print;
    if (isWorksheets || page.inKey) spreads.push([index]);
    else if (page.number === 1) spreads.push([null, index]);
    else if (page.number % 2) spreads[spreads.length - 1][1] = index;
    else spreads.push([index, null]);
    const place = page.kind === "mazes" ? outline.mazes[page.mazes[0] - 1].place : "";
    const sort = `${page.kind} ${["mazes", "opener"].includes(page.kind) ? page.chapter : ""} ${place}`;
    return `${sort} ${(times[sort] = (times[sort] ?? 0) + 1)}`;
  });
  layouts.set(outline, { names, spreads });
  return { names, spreads };
}

/** @param {number} index */
export const nameOf = (index) => (book.news.book && layoutOf(book.news.book).names[index]) ?? "wraparound";

export const spreads = () => (book.news.book ? layoutOf(book.news.book).spreads : []);
export const spreadIndex = () => spreads().findIndex((spread) => spread.includes(selection.page));

/** @param {(number | null)[] | undefined} spread */
export const pagesOf = (spread) => (spread ?? []).filter((index) => index !== null);

/**
 * Shows a page, and picks a maze on it.
 * @param {number} index
 * @param {number} [maze] Its first, unless another is given.
 */
export function pickPage(index, maze) {
  const page = pageAt(index);
  const number = maze ?? (page?.kind === "mazes" ? page.mazes[0] : 0);
  const showsAnswer = selection.showsAnswer && number === selection.maze;
  Object.assign(selection, { page: index, maze: number, chapter: null, showsAnswer });
  redraw();
}

/** @param {number} number */
export function pickMaze(number) {
  const index = book.news.book?.pages.findIndex((page) => page.kind === "mazes" && page.mazes.includes(number)) ?? -1;
  if (index >= 0) pickPage(index, number);
}

/**
 * The chapter at a key, as the pages show it; in a class set, the copy of the pupil who is on screen.
 * @param {Key} key
 */
export function chapterAt(key) {
  const chapters = book.news.file?.chaptersMoved ? [] : (book.news.book?.chapters ?? []);
  const onScreen = chapters[pageAt(selection.page)?.chapter ?? 0];
  return [onScreen, ...chapters].find((one) => one && isSameKey(one.key, key));
}

/**
 * Opens a chapter's panel, and turns to that chapter unless it is on screen.
 * @param {Key} key
 */
export function pickChapter(key) {
  const [outline, chapter] = [book.news.book, chapterAt(key)];
  /** @param {Page | undefined} page */
  const isOwn = (page) =>
    page && ["opener", "mazes"].includes(page.kind) && outline?.chapters[page.chapter] === chapter;
  if (outline && chapter && !isOwn(pageAt(selection.page))) pickPage(outline.pages.findIndex(isOwn));
  Object.assign(selection, { chapter: key, tab: "page" });
  redraw();
}

export function pickCover() {
  pickPage(book.news.book?.coverSize ? COVER : 0);
}

/** @param {number} steps How many spreads to turn. */
export function turn(steps) {
  const all = spreads();
  const pages = pagesOf(all[Math.min(Math.max(spreadIndex() + steps, 0), all.length - 1)]);
  const main = pages.find((index) => ["mazes", "opener"].includes(pageAt(index)?.kind ?? ""));
  if (pages.length && !pages.includes(selection.page)) pickPage(main ?? pages[0]);
}

/** @type {((outline: Outline) => number) | null} */
let nextPage = null;

let onArrival = () => {};

/**
 * Turns to a page of the next outline that comes.
 * @param {(outline: Outline) => number} find
 * @param {() => void} [then] Is called when the page is on screen.
 */
export function turnToNext(find, then = () => {}) {
  [nextPage, onArrival] = [find, then];
}

/**
 * Stays with the same maze or page when the book has changed. If that has gone, it stays with what took its place.
 * @param {Outline | undefined} before
 */
export function followOutline(before) {
  const now = /** @type {Outline} */ (book.news.book);
  const { chapter, showsAnswer } = selection;
  const [asked, old] = [nextPage?.(now), before?.mazes[selection.maze - 1]];
  nextPage = null;
  /** @param {number} index A chapter that has moved is known by its title. */
  function indexNow(index) {
    const title = before?.chapters[index]?.title;
    const moved = now.chapters.findIndex((one) => one.title === title);
    return moved < 0 || now.chapters[index]?.title === title ? index : moved;
  }
  if (asked !== undefined && pageAt(asked)) (pickPage(asked), redraw(onArrival));
  else if (!before || (selection.page === COVER && !now.coverSize)) pickCover();
  else if (old) {
    const same = now.mazes.findIndex((one) => one.chapter === indexNow(old.chapter) && one.place === old.place) + 1;
    pickMaze(same || Math.min(selection.maze, now.mazes.length));
  } else if (selection.page !== COVER) {
    const { kind, chapter: index } = before.pages[selection.page];
    const opener = now.pages.findIndex((page) => page.kind === "opener" && page.chapter === indexNow(index));
    const same = kind === "opener" ? opener : layoutOf(now).names.indexOf(layoutOf(before).names[selection.page]);
    if (same < 0 && kind === "cover") pickCover();
    else pickPage(same < 0 ? Math.min(selection.page, now.pages.length - 1) : same);
  }
  Object.assign(selection, { chapter, showsAnswer });
}
