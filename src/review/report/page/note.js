// What the page says about the position on the board.

import { html } from "../../../explain/html/dom.js";
import { inGame } from "./game.js";
import { numberOf } from "./moves.js";

/** @typedef {import("./game.js").GameNode} NoteNode */

/** @type {(node: NoteNode) => string} */
const titleOf = (node) =>
  node.parent ? `${numberOf(node)} ${node.text}${node.sign ?? node.review?.sign ?? ""}` : node.text;

/**
 * @param {import("./game.js").Game} game
 * @param {NoteNode} node
 * @param {Record<string, string>} words
 * @param {(node: NoteNode) => void} choose
 * @returns {HTMLElement[]}
 */
export function noteOn(game, node, words, choose) {
  /** @type {(target: NoteNode, name: string, text: string) => HTMLElement} */
  const button = (target, name, text) => {
    const element = html(
      "button",
      { class: name, "aria-current": target === node && "step" },
      text,
    );
    element.addEventListener("click", () => choose(target));
    return element;
  };
  /** @type {(label: string, nodes: NoteNode[]) => HTMLElement} */
  const row = (label, nodes) => {
    const buttons = nodes.map((it) => button(it, it.isRed ? "red" : "", it.text + (it.sign ?? "")));
    return html("p", { class: "line" }, html("b", {}, label), ...buttons);
  };

  const [{ review, line }, home] = [node, inGame(game, node)];
  const standing = review?.standing ?? line?.standing;
  const verdict = standing
    ? [`${standing.words} `, html("b", {}, standing.score)]
    : [home !== node && words.variation];
  const title = html("span", { class: review?.mark }, titleOf(node));
  const shares = standing?.wdl.map((share) => html("i", { style: `flex:${share}` })) ?? [];
  const odds = { class: "chances", role: "img", title: standing?.odds };
  const { ply, text } = node.parent ? {} : game.turning;
  const siblings = line ? [] : (node.parent?.children ?? []);
  const parts = [
    html("h2", {}, title, html("span", { class: "standing" }, ...verdict)),
    standing && html("div", { ...odds, "aria-label": standing.odds }, ...shares),
    home !== node && button(home, "return", `↩ ${words.return} ${titleOf(home)}`),
    node.comment && html("blockquote", {}, node.comment),
    text && (ply ? button(game.main[ply], "turning", text) : html("p", {}, text)),
    ...(review?.faults ?? []).map((fault) => html("p", { class: review?.mark }, fault)),
    ...(review?.remarks ?? []).map((remark) => html("p", {}, remark)),
    ...(line ? home : node).lines.map(({ label, nodes }) => row(label, nodes)),
    siblings.length > 1 && row(words.choices, siblings),
  ];
  return parts.filter((part) => part instanceof HTMLElement);
}
