// Pencil control: the strokes, the width and the guide of a first maze's road.

import { h } from "../base/dom.js";
import { sampleAddress, section } from "../base/parts.js";
import { catalog, showRefusal } from "../base/server.js";
import { aboutChoice, aboutKey, fill, words } from "../base/words.js";
import { book, save, valueAt } from "../editor/book.js";
import { fieldId } from "../editor/finding.js";
import { problemsAt } from "../editor/problems.js";
import { folded } from "./fields.js";
import { tileView } from "./gallery.js";
import { draftOf, typing } from "./typing.js";
import { listOf, saysNo, saysYes } from "./values.js";

/** @import { Key, Value } from "../types.js" */

const USUAL_STROKES = ["straight", "curve", "zigzag", "wave"];
const WIDTHS = { min: 4, max: 25, step: 0.5 };
const USUAL_WIDTH = 12;
const MILLIMETERS = { cm: 10, in: 25.4, '"': 25.4 };

/**
 * The keys of a `road`, which may be typed as only a width.
 * @param {Key} base Of a chapter or a single maze.
 * @returns {Record<string, Value>}
 */
function roadAt(base) {
  const typed = valueAt([...base, "road"]);
  if (typeof typed !== "string") return typed ?? {};
  return saysNo(typed) ? {} : { width: saysYes(typed) ? `${USUAL_WIDTH}mm` : typed };
}

/**
 * Whether its roads have a set width, which then takes the place of a level.
 * @param {Key} base
 */
export const hasDrills = (base) => Boolean(roadAt(base).width ?? roadAt(base).stroke);

/**
 * The first width and the last, in millimeters.
 * @param {Value} typed
 */
function widthsOf(typed) {
  const ends = [...String(typed ?? USUAL_WIDTH).matchAll(/(\d*\.?\d+)\s*(mm|cm|in|")?/gi)];
  const units = ends.map(([, , unit]) => (unit ?? ends.at(-1)?.[2] ?? "").toLowerCase());
  const scales = new Map(Object.entries(MILLIMETERS));
  const widths = ends.map(([, number], n) => Math.round(10 * Number(number) * (scales.get(units[n]) ?? 1)) / 10);
  return [widths[0] ?? USUAL_WIDTH, widths.at(-1) ?? USUAL_WIDTH];
}

/**
 * Changes some keys of a road. The level of one that becomes a drill goes, and is undone with it.
 * @param {Key} base
 * @param {Record<string, Value>} changes Null removes a key.
 */
async function saveRoad(base, changes) {
  const keys = Object.entries({ ...roadAt(base), ...changes }).filter(([, value]) => value !== null);
  const [group, isDrill] = [{}, keys.some(([name]) => name !== "guide")];
  if (isDrill || (hasDrills(base) && valueAt([...base, "difficulty"]) === undefined)) {
    await save("set", { key: [...base, "difficulty"], value: "first" }, { group });
  }
  await save("set", { key: [...base, "road"], value: keys.length ? Object.fromEntries(keys) : null }, { group });
}

/**
 * A slider for each end of a climb, over a piece of road that is about as wide as it will print.
 * @param {Key} base
 * @param {number[]} widths
 * @param {boolean} isOne
 */
function widthFields(base, widths, isOne) {
  const labels = isOne ? [aboutKey("width").label] : [words.road.first, words.road.last];
  return labels.map((label, end) => {
    const id = fieldId([...base, "road", "width", ...(end ? ["last"] : [])]);
    const saveEnd = (/** @type {string} */ text) => {
      const ends = isOne ? [Number(text)] : widthsOf(roadAt(base).width).with(end, Number(text));
      return saveRoad(base, { width: [...new Set(ends)].map((width) => `${width}mm`).join(" to ") });
    };
    const width = Number(draftOf(id) ?? widths[end]);
    const named = fill(words.road.millimeters, { width });
    const slider = h("input", {
      type: "range",
      ...WIDTHS,
      "aria-valuetext": named,
      ...typing(id, String(widths[end]), saveEnd),
      disabled: book.news.book?.published,
    });
    const road = h("div.road-width", { style: { height: `${width}mm` }, "aria-hidden": true });
    const caption = h("div.row", {}, h("label.gap", { for: id }, label), h("small", {}, named));
    return h("div.field", {}, caption, slider, road);
  });
}

/**
 * @param {Key} base
 * @param {Record<string, string> | undefined} shown What a single maze has on its page.
 * @param {boolean} isFirst Whether it has mazes under level 1.
 */
function fieldsView(base, shown, isFirst) {
  const [road, isLocked] = [roadAt(base), Boolean(book.news.book?.published)];
  const strokes = shown ? listOf(shown.stroke) : listOf(road.stroke ?? (road.width ? USUAL_STROKES : undefined));
  const hasGuide = shown ? Boolean(shown.guide) : saysYes(road.guide);
  const change = (/** @type {Record<string, Value>} */ changes) => saveRoad(base, changes).catch(showRefusal);

  /** @param {string} stroke */
  function toggle(stroke) {
    if (shown) return change({ stroke });
    const chosen = strokes.includes(stroke) ? strokes.filter((one) => one !== stroke) : [...strokes, stroke];
    return change(chosen.length ? { stroke: chosen.length > 1 ? chosen : chosen[0] } : { stroke: null, width: null });
  }

  const tiles = catalog.sections.RoadKeys.stroke.choices.map((stroke) => {
    const item = { value: stroke, picture: sampleAddress("stroke", stroke), ...aboutChoice("stroke", stroke) };
    const tile = tileView(item, strokes.includes(stroke), () => toggle(stroke));
    tile.props.disabled = isLocked;
    return tile;
  });
  const guide = { value: "guide", picture: sampleAddress("stroke", "guide"), label: aboutKey("guide").label };
  const toggleGuide = () => change({ guide: hasGuide ? (shown ? "false" : null) : "true" });
  const isOne = Boolean(shown) || valueAt([...base, "count"]) === "1";
  return [
    h("p.hint", {}, shown ? words.road.forMaze : words.road.forChapter),
    h("div.tiles", { id: fieldId([...base, "road"]) }, tiles, isFirst && tileView(guide, hasGuide, toggleGuide)),
    strokes.length > 0 && [
      widthFields(base, widthsOf(shown?.width ?? road.width), isOne),
      h("p.hint", {}, words.road.actualSize),
    ],
    problemsAt([...base, "road"]),
  ];
}

/**
 * The section of a chapter or of a single maze. Above the first level it is folded away.
 * @param {Key} base
 * @param {Record<string, string> | undefined} shown
 * @param {boolean} isFirst
 */
export function roadView(base, shown, isFirst) {
  const { label } = aboutKey("road");
  const isOpen = isFirst || valueAt([...base, "road"]) !== undefined;
  const fields = () => fieldsView(base, shown, isOpen);
  return isOpen ? section(label, fields()) : folded("road", label, fields);
}
