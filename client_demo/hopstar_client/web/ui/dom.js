/**
 * Building elements. Strings only ever become text nodes, so no name can turn into markup.
 *
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined
 *   | ((event: any) => unknown)>} Attributes A function listens to the event after "on".
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return populate(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/** Replace an element's children. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Change text only if it differs, so that a screen reader does not read it again.
 * @param {Element} element @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @template {Element} Made
 * @param {Made} element @param {Attributes} attributes @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}
