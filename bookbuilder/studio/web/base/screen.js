// Draws the whole screen again whenever anything has changed, and holds what lies over it: a dialog and a toast.

import { h, patch } from "./dom.js";
import { icon } from "./icons.js";
import { words } from "./words.js";

/** @import { View } from "./dom.js" */
/** @typedef {{ title: string, body: () => View, size?: "small" | "wide", onClose?: () => void }} Dialog */

const TOAST_MILLISECONDS = 9000;

/** @type {() => View} */
let screen = () => null;
/** @type {Dialog | null} */
let dialog = null;
/** @type {{ text: string, action?: [label: string, act: () => void] } | null} */
let toast = null;
/** @type {(() => void)[]} */
let waiting = [];
let isDue = false;

/** @param {() => View} view */
export function showScreen(view) {
  screen = view;
  redraw();
}

/** @param {() => void} [then] Is called once the document is up to date. */
export function redraw(then) {
  if (then) waiting.push(then);
  if (!isDue) queueMicrotask(draw);
  isDue = true;
}

/** @param {() => void} then Is called after the drawing that is under way. */
export function afterDrawing(then) {
  waiting.push(then);
}

function draw() {
  isDue = false;
  const focused = document.activeElement;
  patch(/** @type {Element} */ (document.getElementById("app")), [screen(), dialogView(), toastView(!dialog)]);
  const element = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
  if (dialog && !element.open) element.showModal();
  if (!dialog && element.open) element.close();
  const due = waiting;
  waiting = [];
  for (const then of due) then();
  if (focused !== document.body && document.activeElement === document.body) findFocus(focused);
}

/**
 * Puts the focus back when its element has moved or gone, so that a keyboard need not start from the top.
 * @param {Element | null} lost
 */
function findFocus(lost) {
  const homes = [lost, document.querySelector("dialog[open]"), document.querySelector("[data-home]")];
  for (const home of homes) {
    if (home instanceof HTMLElement && document.activeElement === document.body) home.focus({ preventScroll: true });
  }
}

/** @param {Dialog} opened */
export function openDialog(opened) {
  dialog = opened;
  redraw();
}

export function closeDialog() {
  const closed = dialog;
  dialog = null;
  closed?.onClose?.();
  redraw();
}

export const hasDialog = () => Boolean(dialog);

function dialogView() {
  const onmousedown = (/** @type {Event} */ event) => void (event.target === event.currentTarget && closeDialog());
  return h(
    "dialog",
    { class: dialog?.size, "aria-labelledby": dialog && "dialog-title", oncancel: closeDialog, onmousedown },
    dialog &&
      h(
        "div.dialog",
        { key: dialog.title },
        h(
          "div.dialog-head",
          {},
          h("h2", { id: "dialog-title" }, dialog.title),
          h("button.quiet", { "aria-label": words.close, onclick: closeDialog }, icon("close")),
        ),
        dialog.body(),
        toastView(true),
      ),
  );
}

/**
 * Says what has just happened.
 * @param {string} text
 * @param {[label: string, act: () => void]} [action]
 */
export function showToast(text, action) {
  const own = (toast = { text, action });
  setTimeout(() => toast === own && hideToast(), TOAST_MILLISECONDS);
  redraw();
}

/** Takes away a toast whose Undo would now undo something else. */
export const hideUndoToast = () => void (toast?.action && hideToast());

export function hideToast() {
  toast = null;
  redraw();
}

/** @param {boolean} isOnTop A dialog hides all that is outside it, so it has a place for the toast too. */
function toastView(isOnTop) {
  const action = toast?.action;
  return h(
    "div.toasts",
    { role: "status" },
    toast &&
      isOnTop &&
      h(
        "div.toast",
        {},
        h("span", {}, toast.text),
        action && h("button", { onclick: () => (hideToast(), action[1]()) }, action[0]),
        h("button", { "aria-label": words.dismiss, onclick: hideToast }, icon("close")),
      ),
  );
}

/**
 * Asks before something is done.
 * @param {{ title: string, text: string, yes: string }} question
 * @param {() => void} act
 */
export function confirmThen({ title, text, yes }, act) {
  const buttons = [
    h("button", { onclick: closeDialog, autofocus: true }, words.cancel),
    h("button.primary", { onclick: () => (closeDialog(), act()) }, yes),
  ];
  openDialog({
    title,
    size: "small",
    body: () => h("div.dialog-body", {}, h("p", {}, text), h("div.end", {}, buttons)),
  });
}
