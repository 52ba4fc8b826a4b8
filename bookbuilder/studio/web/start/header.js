// What the top of every screen has.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { button } from "../base/parts.js";
import { confirmThen, redraw } from "../base/screen.js";
import { connection, post, showRefusal } from "../base/server.js";
import { words } from "../base/words.js";

async function quit() {
  await post("quit");
  connection.hasQuit = true;
  redraw();
}

export const quitButton = () =>
  button("power", words.quit.label, () => confirmThen(words.quit.ask, () => quit().catch(showRefusal)), {
    class: "quiet",
  });

export const linkToShelf = () => h("a.button.quiet", { href: "#" }, icon("left"), words.shelf.link);
