// Reads and writes the values of a config as people type them.

/** @import { Value } from "../types.js" */

/** @param {Value} value */
export const saysYes = (value) => /^(true|yes|on|y)$/i.test(value);

/** @param {Value} value */
export const saysNo = (value) => /^(false|no|off|n|none)$/i.test(value);

/**
 * @param {Value} value
 * @returns {Value[]}
 */
export const listOf = (value) => (value === undefined ? [] : [value].flat());

/**
 * A value as YAML on one line.
 * @param {Value} value
 * @returns {string}
 */
export function asYaml(value) {
  if (value === undefined || value === null) return "";
  if (Array.isArray(value)) return `[${value.map(asYaml).join(", ")}]`;
  if (typeof value !== "object")
    return /^[\p{L}\d]([\p{L}\d ./+%-]*[\p{L}\d%+])?$/u.test(value) ? String(value) : JSON.stringify(value);
  const pairs = Object.entries(value).map(([name, inner]) => `${asYaml(name)}: ${asYaml(inner)}`);
  return `{${pairs.join(", ")}}`;
}
