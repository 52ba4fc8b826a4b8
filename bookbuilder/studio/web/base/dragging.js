// Moves the things of a list by dragging. Each has buttons for that too, for the keyboard.

import { redraw } from "./screen.js";

/** @type {{ list: string, index: number, over: number } | null} */
let dragged = null;

/**
 * The props of a thing that can be dragged, and that others of its list can be dropped on.
 * @param {string} list Any name for that list.
 * @param {number} index
 * @param {(from: number) => unknown} move Moves another to this one's place.
 * @returns {import("./dom.js").Props}
 */
export function draggable(list, index, move) {
  const other = dragged?.list === list && dragged.index !== index ? dragged : null;
  return {
    draggable: "true",
    "data-drop": other?.over === index && (other.index < index ? "after" : "before"),
    ondragstart: (/** @type {DragEvent} */ event) => {
      event.dataTransfer?.setData("application/x-place", String(index)); // or Firefox would start no drag
      dragged = { list, index, over: index };
      redraw();
    },
    ondragover: (/** @type {DragEvent} */ event) => {
      if (other) (event.preventDefault(), (other.over = index), redraw());
    },
    ondrop: (/** @type {DragEvent} */ event) => {
      if (other) (event.preventDefault(), (dragged = null), move(other.index));
    },
    ondragend: () => void ((dragged = null), redraw()),
  };
}
