// Chooses the screen from the address: the shelf, a job's questions, or a book.

import { h } from "./base/dom.js";
import { icon } from "./base/icons.js";
import { closeDialog, hideToast, redraw, showScreen } from "./base/screen.js";
import { catalog, connection } from "./base/server.js";
import { upload } from "./base/uploads.js";
import { entry, words } from "./base/words.js";
import { editorScreen } from "./editor/editor.js";
import { openPupils } from "./panels/pupils.js";
import { jobScreen } from "./start/job.js";
import { shelfScreen } from "./start/shelf.js";

/** @import { View } from "./base/dom.js" */
/** @import { Upload } from "./base/uploads.js" */
/** @typedef {{ view: () => View, leave: () => void, takeFile?: (file: Upload) => void }} Screen */

/** @type {Screen | undefined} */
let screen;
let isFileOver = false;

function followAddress() {
  const [name, opened] = location.hash.slice(1).split("/");
  screen?.leave();
  closeDialog();
  hideToast();
  screen = entry(catalog.jobs, name) ? jobScreen(name) : /^\w+$/.test(name) ? editorScreen(name) : shelfScreen();
  if (opened === "pupils") openPupils();
  history.replaceState(null, "", `/#${name}`); // also takes the code out of the address
  redraw(() => window.scrollTo(0, 0));
}

function view() {
  if (connection.hasQuit) {
    const { title, text } = words.quit.done;
    return h("main.goodbye", {}, h("img", { src: "/icon.svg", alt: "" }), h("h1", {}, title), h("p", {}, text));
  }
  return [
    screen?.view(),
    connection.isLost && h("div.lost", { role: "alert" }, icon("alert"), h("b", {}, words.lost.title), words.lost.text),
    isFileOver && screen?.takeFile && h("div.drop-here", {}, icon("upload"), words.uploads.dropHere),
  ];
}

/**
 * A browser would leave the studio to show a file that is dropped on it.
 * @param {DragEvent} event
 */
async function followDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  isFileOver = event.type === "dragover" || (event.type === "dragleave" && Boolean(event.relatedTarget));
  redraw();
  const take = screen?.takeFile;
  if (event.type !== "drop" || !take) return;
  const kept = [];
  for (const file of [...event.dataTransfer.files]) kept.push(await upload(file));
  const first = kept.find(Boolean);
  if (first) take(first);
}

window.onhashchange = followAddress;
window.ondragover = window.ondragleave = window.ondrop = followDrag;
followAddress();
showScreen(view);
