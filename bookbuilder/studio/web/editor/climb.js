// The climb of the levels: a bar for each maze, which a click turns to.

import { h } from "../base/dom.js";
import { catalog } from "../base/server.js";
import { aboutChoice, fill, words } from "../base/words.js";
import { pickMaze, selection } from "./selection.js";

/** @import { Outline } from "../types.js" */

const FOOT = 0.5; // levels under the lowest, so that it has a bar too

/** @param {number} level */
export const levelName = (level) =>
  aboutChoice("difficulty", catalog.levels[Math.min(level < 1 ? 0 : Math.round(level), catalog.levels.length - 1)])
    .label;

/**
 * @param {Outline} outline
 * @param {boolean} isLarge Whether it names the levels.
 */
export function climbView({ mazes }, isLarge) {
  const top = Math.max(2, ...mazes.map((maze) => Math.ceil(maze.level)));
  const gap = mazes.length < 120 ? 0.12 : 0;
  /** @param {(maze: { chapter: number }, index: number) => boolean} isShown */
  const bars = (isShown) =>
    mazes
      .map((maze, n) =>
        isShown(maze, n) ? `M${n + gap} ${top + FOOT}V${top - maze.level}H${n + 1 - gap}V${top + FOOT}` : "",
      )
      .join("");
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    pickMaze(1 + Math.floor((mazes.length * (event.clientX - left)) / width));
  };
  const [first, last] = [mazes[0], mazes[mazes.length - 1]].map((maze) => levelName(maze.level));
  const label = fill(words.contents.climbFrom, { first, last });
  const levels = [...Array(top + 1).keys()];
  const chart = h(
    "svg",
    {
      viewBox: `0 0 ${mazes.length} ${top + FOOT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": label,
      onclick,
    },
    h("title", {}, label),
    isLarge && h("path.lines", { d: levels.map((level) => `M0 ${level}H${mazes.length}`).join("") }),
    h("path.even", { d: bars((maze) => maze.chapter % 2 === 0) }),
    h("path.odd", { d: bars((maze) => maze.chapter % 2 === 1) }),
    h("path.picked", { d: bars((_, n) => n + 1 === selection.maze) }),
  );
  /** @param {number} level */
  const name = (level) => h("small", { style: { top: `${(100 * (top - level)) / (top + FOOT)}%` } }, levelName(level));
  return h("div.climb", { class: isLarge && "large" }, isLarge && levels.map(name), chart);
}
