// Fetches the pages that are on screen, those of the spread first. A page keeps its old picture until it has a new one.

import { redraw } from "../base/screen.js";
import { connection, get } from "../base/server.js";
import { book } from "./book.js";
import { nameOf, pagesOf, selection, spreadIndex, spreads } from "./selection.js";

/** @import { PaintedPage } from "../types.js" */

const QUIET_MILLISECONDS = 300; // after a change, before thumbnails may keep the next one waiting

/** @type {Map<string, PaintedPage & { version: string }>} By the page's name. */
const painted = new Map();
let [isFetching, lastChange, timer] = [false, 0, 0];
/** @type {number[]} */
let wanted = [];

/**
 * @param {number} index
 * @returns {PaintedPage | undefined}
 */
export const paintedPage = (index) => painted.get(nameOf(index));

export const forgetPages = () => (painted.clear(), (wanted = []));

/** @param {number} index */
const solvedOn = (index) => (selection.showsAnswer && index === selection.page ? selection.maze : 0);

/** @param {number} index */
const versionOf = (index) => `${book.id} ${book.revision} ${solvedOn(index)}`;

/** @param {number} index */
export const isCurrent = (index) => painted.get(nameOf(index))?.version === versionOf(index);

/**
 * Fetches what is missing or old, one page at a time, and forgets the pages that are out of sight.
 * @param {number[]} inStrip The pages whose thumbnails can be seen.
 */
export function paintPages(inStrip) {
  const [all, at] = [spreads(), spreadIndex()];
  wanted = at < 0 ? [] : [selection.page, ...[at, at + 1, at - 1].flatMap((n) => pagesOf(all[n])), ...inStrip];
  const names = new Set(wanted.map(nameOf));
  for (const name of painted.keys()) if (!names.has(name)) painted.delete(name);
  if (book.unsaved || book.news.work) lastChange = performance.now();
  void fetchNext();
}

async function fetchNext() {
  const index = wanted.find((one) => !isCurrent(one));
  if (index === undefined || isFetching || connection.isLost) return;
  // Pages that are on screen wait for no change, or they would stand still for as long as the user types.
  const wait = lastChange + QUIET_MILLISECONDS - performance.now();
  if (wait > 0 && !spreads()[spreadIndex()]?.includes(index)) {
    clearTimeout(timer);
    timer = setTimeout(redraw, wait);
    return;
  }
  const [id, name, version] = [book.id, nameOf(index), versionOf(index)];
  isFetching = true;
  const page = await get(`books/${book.id}/page?index=${index}&solved=${solvedOn(index)}`).catch((error) => ({
    problems: error.problems,
  }));
  isFetching = false;
  // After a change meanwhile, that index may be another page's.
  if (book.id === id && nameOf(index) === name) {
    const old = painted.get(name);
    const blank = { picture: "", mazes: [], texts: [], problems: [] };
    painted.set(name, { ...blank, ...old, ...page, picture: page?.picture || old?.picture || "", version });
  }
  redraw();
}
