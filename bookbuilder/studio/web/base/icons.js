// Line icons, on a grid of 24.

import { h } from "./dom.js";

const PATHS = {
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  tick: "M5 13l4.5 4.5L19 7",
  undo: "M9 5L4 10l5 5M4 10h10a5.5 5.5 0 010 11h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5.5 5.5 0 000 11h3",
  again: "M19.5 12a7.5 7.5 0 11-2.5-5.6L19.5 9M19.5 4v5h-5",
  eye: "M2.5 12S6 5.5 12 5.5 21.5 12 21.5 12 18 18.5 12 18.5 2.5 12 2.5 12zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  bin: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13M10 11v5M14 11v5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 018 0v3",
  alert: "M12 3.5l9.5 16.5h-19zM12 10v4.5M12 17.2v.1",
  power: "M12 3v9M7 6.5a7.5 7.5 0 1010 0",
  people: "M9 5a3 3 0 100 6 3 3 0 000-6zM3 20a6 6 0 0112 0M16 5.2a3 3 0 010 5.6M18 15a6 6 0 013 5",
  image: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9v.1",
  none: "M12 4a8 8 0 100 16 8 8 0 000-16zM6.5 17.5l11-11",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
