// The puzzles that a game stands among: its room's, or its class's.

import { alone } from "../engine/places.js";
import { roomOf } from "../rooms/all.js";
import { dialog } from "./controls.js";
import { counted, html } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Class, Entry, Setup } from "../engine/types.js" */
/** @import { Session } from "./session.js" */
/** @import { App } from "./types.js" */

/**
 * @param {App} app
 * @param {string} room
 */
export function entriesOf({ catalog }, room) {
  return catalog.entries.filter((entry) => entry.setup.room === room);
}

/**
 * @param {App} app
 * @param {Class} set
 * @returns {Promise<Entry[]>}
 */
export function entriesOfClass({ engine, catalog }, set) {
  const entry = async (/** @type {Setup} */ setup, /** @type {number} */ index) => {
    const code = await engine.ask("write_code", alone(setup));
    const coach = catalog.entries.find((known) => known.code === code)?.coach ?? null;
    const name = `${index + 1}. ${roomOf(setup).shortTitle}`;
    return { shelf: set.title || "Class", name, grade: null, coach, code, setup };
  };
  return Promise.all(set.puzzles.map(entry));
}

/**
 * @param {Session} session
 * @param {Entry[]} entries
 * @param {number} current
 * @param {(index: number) => void} choose
 */
export function pickPuzzle({ app }, entries, current, choose) {
  /** @type {Map<string, HTMLElement[]>} */
  const shelves = new Map();
  entries.forEach(({ shelf, name, grade, code }, index) => {
    const best = app.store.saved.solved[code];
    const stars = grade && { class: "grade", role: "img", "aria-label": `, grade ${grade} of 5` };
    const tile = html(
      "button",
      {
        class: best ? "tile solved" : "tile",
        "aria-current": index === current && "true",
        autofocus: index === current,
      },
      html("span", {}, name),
      stars ? html("span", stars, "●".repeat(grade) + "○".repeat(5 - grade)) : null,
      best
        ? [icon("check"), html("span", { class: "unseen" }, `, solved in ${counted(best, "move")}`)]
        : null,
    );
    tile.addEventListener("click", () => {
      made.close();
      choose(index);
    });
    shelves.set(shelf, [...(shelves.get(shelf) ?? []), tile]);
  });
  const made = dialog(
    "Puzzles",
    [...shelves].flatMap(([shelf, tiles]) => [
      html("h3", {}, shelf),
      html("div", { class: "tiles" }, tiles),
    ]),
  );
  made.classList.add("wide");
}
