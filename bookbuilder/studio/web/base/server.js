// Talks to the studio's server, and knows whether it is still there.

import { redraw, showToast } from "./screen.js";
import { capitalized, words } from "./words.js";

/** @import { Catalog, Problem } from "../types.js" */

const RETRY_MILLISECONDS = 1500;

export const connection = { isLost: false, hasQuit: false };

/** What the server refused, or could not be asked. */
export class Refused extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems.map((one) => `${capitalized(one.cause)}. ${one.advice}`).join(" "));
    this.problems = problems;
  }

  /** @param {string[]} phrase A cause and its remedy. */
  static because([cause, advice]) {
    return new Refused([{ cause, advice, key: [], line: 0, remedies: [] }]);
  }
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function get(path, options) {
  const lost = () => Promise.reject(Refused.because(words.lost.unsaved));
  const reply = await fetch(`/api/${path}`, options).catch(lost);
  if (reply.status === 403) return lost();
  const body = () => reply.json().catch(lost); // the server may go in the middle of a reply
  if (reply.status === 422) throw new Refused((await body()).problems);
  if (!reply.ok) throw Refused.because(reply.status === 404 ? words.notFound : words.unexpected);
  return body();
}

/**
 * @param {string} path
 * @param {object} content A file, or what is to be sent as JSON.
 */
export function post(path, content = {}) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  return get(path, { method: "POST", headers: { "X-Bookbuilder-Studio": "1" }, body });
}

/** @param {unknown} error Is shown if it is a refusal. */
export function showRefusal(error) {
  if (!(error instanceof Refused)) throw error;
  showToast(error.message);
}

/**
 * Listens to a stream of the server's, for as long as the tab is on screen: a browser has few connections for all tabs.
 * @param {string} path
 * @param {(news: any, isFirst: boolean) => void} take
 * @param {() => void} [onLoss]
 * @returns {() => void} What stops it.
 */
export function listen(path, take, onLoss) {
  /** @type {EventSource | undefined} */
  let source;
  let retry = 0;
  const stop = () => (source?.close(), clearTimeout(retry));
  const start = () => {
    stop();
    if (document.hidden || connection.hasQuit) return;
    let isFirst = true;
    source = new EventSource(`/api/${path}`);
    source.onmessage = (event) => {
      connection.isLost = false;
      take(JSON.parse(event.data), isFirst);
      isFirst = false;
      redraw();
    };
    source.onerror = () => {
      stop();
      connection.isLost = true;
      onLoss?.();
      retry = setTimeout(start, RETRY_MILLISECONDS);
      redraw();
    };
  };
  document.addEventListener("visibilitychange", start);
  start();
  return () => (stop(), document.removeEventListener("visibilitychange", start));
}

/** @type {Catalog} */
export const catalog = await get("catalog");
