// The facing pages, with a button over each thing that can be changed; and the bar that turns and zooms them.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { iconButton, progressView } from "../base/parts.js";
import { redraw } from "../base/screen.js";
import { aboutChoice, aboutKey, counted, fill, words } from "../base/words.js";
import { book } from "./book.js";
import { climbView } from "./climb.js";
import { showField } from "./finding.js";
import { focusProblem } from "./problems.js";
import { isCurrent, paintedPage } from "./painting.js";
import {
  COVER,
  nameOf,
  pageAt,
  pagesOf,
  pickMaze,
  pickPage,
  selection,
  spreadIndex,
  spreads,
  turn,
} from "./selection.js";

/** @import { View } from "../base/dom.js" */
/** @import { Box, Outline, Page } from "../types.js" */

const ZOOMS = [1, 1.5, 2, 3, 4.5, 7];

/** @param {Page} page */
export function pageLabel(page) {
  const what = page.kind === "mazes" ? mazesLabel(page.mazes) : aboutChoice("page", page.kind).label;
  return page.number ? fill(page.inKey ? words.stage.keyPage : words.stage.page, { n: page.number, what }) : what;
}

/** @param {number[]} numbers */
const mazesLabel = ([first, ...others]) =>
  others.length
    ? fill(words.maze.several, { first, last: first + others.length })
    : fill(words.maze.title, { n: first });

/**
 * A page's width over its height.
 * @param {Outline} outline
 * @param {number | null} index
 */
export function aspectOf(outline, index) {
  const isInKey = index !== null && outline.pages[index]?.inKey;
  const [width, height] = (index === COVER && outline.coverSize) || (isInKey ? outline.keySize : outline.size);
  return width / height;
}

/** @param {number} index */
export function pictureView(index) {
  const picture = paintedPage(index)?.picture;
  return picture ? h("img", { src: `/api/pictures/${picture}`, alt: "", draggable: "false" }) : h("span.waiting");
}

/** @param {Box} box */
const placed = ([left, top, width, height]) => ({
  left: `${100 * left}%`,
  top: `${100 * top}%`,
  width: `${100 * width}%`,
  height: `${100 * height}%`,
});

/** @param {number} index */
function spots(index) {
  const [page, painted] = [/** @type {Page} */ (pageAt(index)), paintedPage(index)];
  const isPicked = selection.page === index && !selection.chapter && selection.tab === "page";
  /** @type {(pick: () => void) => () => void} */
  const opening = (pick) => () => ((selection.tab = "page"), pick());
  const isWhole = page.kind !== "mazes" || !painted?.mazes.length;
  const whole = { "aria-label": pageLabel(page), "aria-pressed": isPicked, onclick: opening(() => pickPage(index)) };
  const mazes = painted?.mazes.map(({ number, box, hasFailed }) => {
    const isAnswer = page.kind === "answers";
    const label = fill(isAnswer ? words.stage.toMaze : words.maze.title, { n: number });
    const isAlone = !isAnswer && painted.mazes.length === 1;
    const props = {
      style: isAlone ? {} : placed(box),
      class: isAlone && "whole",
      "aria-label": label,
      onclick: opening(() => pickMaze(number)),
    };
    const pressed = isAnswer ? { title: label } : { "aria-pressed": isPicked && selection.maze === number };
    return h("button.spot", { ...props, ...pressed }, hasFailed && h("span.failed", {}, words.stage.failed));
  });
  const texts = painted?.texts.map(({ key, box }) => {
    const label = fill(words.stage.change, {
      what: aboutKey(String(key.findLast((step) => typeof step === "string"))).label,
    });
    const onclick = opening(
      () => (pickPage(index, painted.mazes.find((one) => holds(one.box, box))?.number), showField(key)),
    );
    return h("button.spot.text", { style: placed(box), "aria-label": label, title: label, onclick });
  });
  return [isWhole && h("button.spot.whole", { key: "whole", ...whole }), mazes, texts];
}

/** @type {(outer: Box, inner: Box) => boolean} */
const holds = ([x, y, width, height], [left, top]) =>
  left > x - 0.02 && left < x + width && top > y - 0.02 && top < y + height;

/**
 * @param {Outline} outline
 * @param {number} index
 * @param {number} side
 */
function pageView(outline, index, side) {
  const style = { "aspect-ratio": String(aspectOf(outline, index)) };

  const hasProblem = Boolean(paintedPage(index)?.problems.length);
  return h(
    "div.page",
    { key: side, style, "data-page": nameOf(index), "aria-busy": !isCurrent(index) },
    pictureView(index),
    !pageAt(index)?.inKey &&
      outline.print.tiles?.pieces.map(({ label, box }) =>
        h("span.piece", { style: placed(box), "aria-hidden": true }, h("small", {}, label)),
      ),
    !book.news.file?.chaptersMoved && spots(index),
    hasProblem && h("button.flag", { onclick: focusProblem }, icon("alert"), words.stage.hasProblem),
  );
}

/** @param {number} steps */
export function zoom(steps) {
  const desk = /** @type {HTMLElement} */ (document.querySelector(".desk"));
  const spread = desk.querySelector(".spread")?.getBoundingClientRect();
  const picked = desk.querySelector(`[data-page="${nameOf(selection.page)}"]`)?.getBoundingClientRect();
  if (!spread || !picked) return;
  // What is in the middle stays there; at first, that is the page that is picked.
  const middle = selection.zoom === 1 ? picked : desk.getBoundingClientRect();
  const across = (middle.left + middle.width / 2 - spread.left) / spread.width;
  const down = (middle.top + middle.height / 2 - spread.top) / spread.height;
  selection.zoom = ZOOMS[Math.min(Math.max(ZOOMS.indexOf(selection.zoom) + steps, 0), ZOOMS.length - 1)];
  redraw(() =>
    desk.scrollTo(across * desk.scrollWidth - desk.clientWidth / 2, down * desk.scrollHeight - desk.clientHeight / 2),
  );
}

/** @param {Outline} outline */
function barView(outline) {
  const numbers = pagesOf(spreads()[spreadIndex()]).map((index) => pageAt(index)?.number);
  const phrase = pageAt(selection.page)?.inKey
    ? words.stage.inKey
    : numbers.length > 1
      ? words.stage.pagesOf
      : words.stage.pageOf;
  const where = numbers[0] ? fill(phrase, { n: numbers.join("–"), all: outline.print.pages }) : words.cover.title;
  const turns = [
    { label: words.stage.previous, steps: -1, disabled: spreadIndex() === 0 },
    { label: words.stage.next, steps: 1, disabled: spreadIndex() === spreads().length - 1 },
  ];
  const [left, right] = (outline.print.rightToLeft ? turns.toReversed() : turns).map(
    ({ label, steps, disabled }, side) =>
      iconButton(side ? "right" : "left", label, () => turn(steps), { "aria-disabled": disabled }),
  );
  const fit = { title: words.stage.fit, onclick: () => zoom(-ZOOMS.length) };
  return h(
    "div.under-stage",
    {},
    h("div.group", {}, left, h("span.where", { "aria-live": "polite" }, where), right),
    h("span.gap"),
    outline.mazes.length > 1 && [h("span.count", {}, words.stage.levels), climbView(outline, false)],
    h("span.count.mazes", {}, counted(words.units.mazes, outline.mazes.length)),
    h(
      "div.group",
      {},
      iconButton("minus", words.stage.zoomOut, () => zoom(-1), { "aria-disabled": selection.zoom === 1 }),
      h("button.quiet.zoom", fit, `${100 * selection.zoom}%`),
      iconButton("plus", words.stage.zoomIn, () => zoom(1), { "aria-disabled": selection.zoom === ZOOMS.at(-1) }),
    ),
  );
}

/** @param {View} problems Those that stand beside no field. */
export function stageView(problems) {
  const { book: outline, work } = book.news;
  const spread = pagesOf(spreads()[spreadIndex()]);
  // A page that faces none is as large as the others.
  const aspect = outline ? aspectOf(outline, selection.page) * (spreads()[spreadIndex()]?.length ?? 1) : 1;
  const style = {
    "--share": String(spread.length / (spreads()[spreadIndex()]?.length ?? 1)),
    "--aspect": String(aspect),
    "--zoom": String(selection.zoom),
  };
  const isBusy = work || (!outline && !book.news.problems);
  return h(
    "main.stage",
    { "aria-label": words.stage.label },
    h(
      "div.desk",
      { class: outline && book.news.file?.chaptersMoved && "stale" },
      outline &&
        h(
          "div.spread",
          { style, class: spread.length > 1 && "facing", dir: outline.print.rightToLeft ? "rtl" : "ltr" },
          spread.map((index, side) => pageView(outline, index, side)),
        ),
    ),
    isBusy && h("div.working", { key: "work", class: !outline && "alone" }, progressView(work ?? {})),
    problems,
    outline && barView(outline),
  );
}
