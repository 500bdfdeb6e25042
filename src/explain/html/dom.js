// Makes elements. Strings become text, never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if ((value ?? false) !== false) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @type {(name: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (name, attributes = {}, ...children) =>
  fill(document.createElement(name), attributes, children);

/** @type {(name: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (name, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
