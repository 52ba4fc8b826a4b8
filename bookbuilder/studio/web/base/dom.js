// Views describe their elements as plain values, and `patch` makes the document match. A text is only ever text.

/**
 * @typedef {Record<string, any>} Props Attributes; `on...` handlers; `style` as an object; and a `key` among siblings.
 * @typedef {{ tag: string, props: Props, children: Part[] }} Tag
 * @typedef {Tag | string} Part
 * @typedef {Part | number | boolean | null | undefined | View[]} View
 */

const SVG = "http://www.w3.org/2000/svg";
const LIVE = ["value", "checked"]; // the user changes these, so they are compared with the element's own

/** @type {WeakMap<Node, Tag>} */
const described = new WeakMap();

/**
 * Turns a view into a flat list, without what is false or missing.
 * @param {View} view
 * @returns {Part[]}
 */
function partsOf(view) {
  if (Array.isArray(view)) return view.flatMap(partsOf);
  return typeof view === "number" ? [String(view)] : view && view !== true ? [view] : [];
}

/**
 * Describes an element.
 * @param {string} selector A tag with any classes: `button.primary`.
 * @param {Props} props
 * @param {View[]} children
 * @returns {Tag}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || undefined }, children: partsOf(children) };
}

/**
 * @param {any} element
 * @param {string} name
 * @param {any} value
 * @param {any} old
 */
function setProp(element, name, value, old) {
  if (name === "style") {
    for (const key in { ...old, ...value }) element.style.setProperty(key, value?.[key] ?? "");
  } else if (name.startsWith("on")) {
    element[name] = value ?? null;
  } else if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}

/**
 * @param {any} element
 * @param {Tag} tag
 */
function update(element, tag) {
  const old = described.get(element)?.props ?? {};
  described.set(element, tag);
  for (const name in { ...old, ...tag.props }) {
    if (name !== "key" && !LIVE.includes(name) && tag.props[name] !== old[name]) {
      setProp(element, name, tag.props[name], old[name]);
    }
  }
  patch(element, tag.children);
  for (const name of LIVE) {
    if (name in tag.props && element[name] !== tag.props[name]) element[name] = tag.props[name];
  }
}

/** @param {Tag | undefined} tag */
const sortOf = (tag) => (tag ? `${tag.tag} ${tag.props.key ?? tag.props.id ?? ""}` : "");

/**
 * Makes an element's children match a view. Each part takes the first old node of its tag and key, which so keeps
 * its focus, caret and scroll.
 * @param {Element} parent
 * @param {View} view
 */
export function patch(parent, view) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const sort = sortOf(described.get(node));
    spare.set(sort, [...(spare.get(sort) ?? []), node]);
  }
  const parts = partsOf(view);
  const nodes = parts.map((part) => {
    if (typeof part === "string") return spare.get("")?.shift() ?? document.createTextNode("");
    const namespace = part.tag === "svg" ? SVG : parent.namespaceURI;
    return spare.get(sortOf(part))?.shift() ?? document.createElementNS(namespace, part.tag);
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    const part = parts[index];
    if (typeof part !== "string") update(node, part);
    else if (node.nodeValue !== part) node.nodeValue = part;
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}
