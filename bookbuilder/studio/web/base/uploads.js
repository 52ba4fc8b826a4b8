// Sends the user's files to the studio's folder.

import { hideToast, redraw, showToast } from "./screen.js";
import { Refused, catalog, get, post, showRefusal } from "./server.js";
import { fill, words } from "./words.js";

/** @typedef {{ sort: string, name: string }} Upload Its name is the one that a config gives it. */

/** @type {Record<string, { id: string, name: string }[]>} The files that are there, by their sort. */
export const uploads = { image: [], font: [], list: [] };

export async function findUploads() {
  Object.assign(uploads, await get("uploads").catch(() => ({})));
  redraw();
}

/** @param {string} name */
export const baseName = (name) => name.split(/[\\/]/).at(-1) ?? name;

/**
 * Sends a file, or says why it is refused.
 * @param {File} file
 * @returns {Promise<Upload | undefined>}
 */
export async function upload(file) {
  const name = file.name;
  const rules = Object.values(catalog.uploads).find((one) =>
    one.endings.some((end) => name.toLowerCase().endsWith(end)),
  );
  try {
    // The server refuses these too, but a browser may not hear it while it is still sending.
    const { unknownFile, unknownFileRemedy, tooLarge, tooLargeRemedy } = words.server;
    if (!rules) throw Refused.because([fill(unknownFile, { name }), unknownFileRemedy]);
    if (file.size > rules.mostBytes) {
      throw Refused.because([fill(tooLarge, { name, most: rules.mostBytes / 1e6 }), tooLargeRemedy]);
    }
    showToast(fill(words.uploads.reading, { name }));
    const kept = await post(`uploads?name=${encodeURIComponent(name)}`, file);
    await findUploads();
    hideToast();
    return kept;
  } catch (error) {
    showRefusal(error);
  }
}

/**
 * Asks for a file of some sort, and sends it.
 * @param {string} sort
 * @param {(name: string) => unknown} use
 */
export function chooseFile(sort, use) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.accept = catalog.uploads[sort].endings.join(",");
  input.onchange = async () => {
    const kept = input.files?.[0] && (await upload(input.files[0]));
    if (kept) use(kept.name);
  };
  input.click();
}
