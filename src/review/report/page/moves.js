// The move list: the main line as a score sheet, and under each move the variations that replace it.

import { html } from "../../../explain/html/dom.js";

/**
 * @typedef {object} MoveNode
 * @property {string} text
 * @property {number} number As a score sheet counts.
 * @property {boolean} isRed
 * @property {MoveNode | undefined} parent
 * @property {MoveNode[]} children The first goes on with this line.
 * @property {string} [sign] The author's mark.
 * @property {string} [comment]
 * @property {{ mark?: string, sign?: string, score?: string, tags?: string[] }} [review]
 */

/** A larger tree begins with its variations folded. */
const UNFOLDED_MOVES = 300;

/** @type {(node: MoveNode) => string} */
export const numberOf = ({ number, isRed }) => `${number}${isRed ? "." : "..."}`;

/** @type {(node: MoveNode) => MoveNode[]} */
const alternativesTo = (node) =>
  node.parent?.children[0] === node ? node.parent.children.slice(1) : [];

export class MoveList {
  element = html("div", { class: "score" });
  /** @type {Map<MoveNode, HTMLElement>} */
  #buttons = new Map();
  #label;
  #choose;

  /**
   * @param {string} label What a variation is called.
   * @param {(node: MoveNode) => void} choose
   */
  constructor(label, choose) {
    this.#label = label;
    this.#choose = choose;
  }

  /** @param {MoveNode} root */
  draw(root) {
    this.#buttons.clear();
    this.element.replaceChildren();
    let isInterrupted = true;
    for (let node = root.children[0]; node; node = node.children[0]) {
      if (node.isRed || isInterrupted) {
        this.element.append(html("span", { class: "number" }, String(node.number)));
        if (!node.isRed) this.element.append(html("span"));
      }
      const score = node.review?.score && html("small", {}, node.review.score);
      this.element.append(this.#button(node, "", score));
      const variations = this.#variations(node);
      isInterrupted = variations !== undefined;
      if (variations) this.element.append(variations);
    }
    for (const fold of this.element.querySelectorAll("details")) {
      fold.open = this.#buttons.size <= UNFOLDED_MOVES;
    }
  }

  /** @param {MoveNode | undefined} node */
  mark(node) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = node && this.#buttons.get(node);
    button?.setAttribute("aria-current", "step");
    for (let fold = button?.closest("details"); fold; ) {
      fold.open = true;
      fold = fold.parentElement?.closest("details");
    }
    // Only the list scrolls, and only if it must: the board stays where it is.
    const { scrollTop, clientHeight } = this.element;
    const top = button?.offsetTop ?? 0;
    if (top < scrollTop || top + (button?.offsetHeight ?? 0) > scrollTop + clientHeight) {
      this.element.scrollTo({ top: top - clientHeight / 2 });
    }
  }

  /** @type {(node: MoveNode, prefix: string, after?: Node | string) => HTMLElement} */
  #button(node, prefix, after) {
    const { text, sign, comment, review } = node;
    const ours = review?.sign && review.sign !== sign && (sign ? ` (${review.sign})` : review.sign);
    const words = html("span", {}, prefix + text + (sign ?? ""), ours);
    words.append(...(review?.tags ?? []).map((tag) => html("i", { class: "tag" }, tag)));
    const attributes = {
      class: review?.mark,
      "data-commented": Boolean(comment),
      "data-branches": alternativesTo(node).length > 0,
    };
    const button = html("button", attributes, words, after);
    button.addEventListener("click", () => this.#choose(node));
    this.#buttons.set(node, button);
    return button;
  }

  /** @type {(node: MoveNode) => HTMLElement | undefined} */
  #variations(node) {
    const lines = alternativesTo(node).map((first) => {
      const line = html("div", { class: "variation" });
      for (let at = first, isFresh = true; at; at = at.children[0]) {
        line.append(this.#button(at, at.isRed || isFresh ? `${numberOf(at)} ` : ""));
        const inner = this.#variations(at);
        isFresh = inner !== undefined;
        if (inner) line.append(inner);
      }
      return line;
    });
    const summary = html("summary", {}, `${this.#label} (${lines.length})`);
    return lines.length > 0 ? html("details", {}, summary, ...lines) : undefined;
  }
}
