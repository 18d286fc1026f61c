// The rules in words, and each move as a picture of before and after.

import { drawing } from "../../shell/board.js";
import { at, html } from "../../shell/dom.js";
import { counters, tile } from "./squares.js";

/** @import { Lattice, PatternFile, RulesFile, SolitaireScene } from "../../engine/types.js" */

const ALONG = ["right", "down", "left", "up"];
const SLANTED = ["down-right", "down-left", "up-left", "up-right"];

/**
 * @param {PatternFile} move
 * @param {Lattice} lattice
 */
function directionsOf({ directions }, lattice) {
  const are = (/** @type {string[]} */ all) =>
    all.length === directions.length && all.every((way) => directions.includes(way));
  if (lattice === "triangular" && directions.length === 6) return "in all six directions";
  if (lattice === "square" && are(ALONG)) return "along rows and columns";
  if (lattice === "square" && are(SLANTED)) return "along diagonals only";
  if (are([...ALONG, ...SLANTED])) return "along rows, columns and diagonals";
  return `going ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(directions)} only`;
}

/** @param {SolitaireScene} scene */
export function inWords({ rules, rules_name }) {
  if (rules_name === "port-and-sweep") {
    return "A port takes two counters off a square, and puts one on the square two steps away. A sweep takes one counter from each of three squares in a line, and puts two on the next. Moves run along rows and columns, and no square holds more than two.";
  }
  if (rules_name) {
    const lines =
      rules.lattice === "square" ? "rows and columns" : "any of the three lines through a hole";
    return `A counter jumps over its neighbour into the empty place just beyond. The counter that it jumped over is taken off. Jumps run along ${lines}.`;
  }
  const signed = (/** @type {number} */ by) => (by > 0 ? `+${by}` : String(by).replace("-", "−"));
  const moves = rules.moves.map(
    (move) =>
      `“${move.name}” adds ${move.change.map(signed).join(", ")}, ${directionsOf(move, rules.lattice)}`,
  );
  return `A move changes squares in a line, from the first that you pick to the last: ${moves.join("; ")}. Every square must keep from 0 to ${rules.capacity} counters.`;
}

/**
 * @param {number[]} counts
 * @param {RulesFile} rules
 */
function line(counts, { capacity, lattice }) {
  const squares = counts.map((count, index) =>
    at({ x: 100 * index, y: 0 }, tile("square", lattice), counters(count, capacity)),
  );
  const made = drawing([-50, -50, 100 * counts.length, 100], squares);
  made.style.width = `${1.6 * counts.length}rem`;
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", counts.join(", "));
  return made;
}

/** @param {SolitaireScene} scene */
export function diagrams({ rules }) {
  const figures = rules.moves.map((move) => {
    const [before, after] = [-1, 1].map((sign) => move.change.map((by) => Math.max(0, sign * by)));
    const name = html("strong", {}, move.name);
    return html(
      "figure",
      {},
      html("div", {}, line(before, rules), html("span", {}, "→"), line(after, rules)),
      html("figcaption", {}, name, `, ${directionsOf(move, rules.lattice)}`),
    );
  });
  return html("div", { class: "diagrams" }, figures);
}
