// Puzzles on paper, with the answers on a page of their own.

import { alone } from "../engine/places.js";
import { pictureOf, roomOf } from "../rooms/all.js";
import { button, enable, row } from "../shell/controls.js";
import { html } from "../shell/dom.js";
import { solutionList } from "../shell/hints.js";
import { isCancelled, sentence } from "../shell/messages.js";
import { Thinking } from "../shell/thinking.js";

/** @import { Watch } from "../engine/engine.js" */
/** @import { Place, Setup } from "../engine/types.js" */
/** @import { App, Page } from "../shell/types.js" */

/** A longer code is no use on paper. */
const LONGEST_CODE = 60;

/**
 * @param {App} app
 * @param {Setup} setup
 * @param {Watch} watch
 */
async function answer({ engine }, setup, watch) {
  // Against an opponent, the rest depends on the replies.
  const isDuel = setup.room === "swine";
  const hint = await engine.think("hint", { game: { setup, moves: [] }, is_whole: !isDuel }, watch);
  if (hint.outlook !== "winnable") return [html("p", {}, `${hint.verdict} ${hint.idea}`)];
  if (isDuel) return [html("p", {}, `${hint.solution[0].text}. ${hint.others} ${hint.idea}`)];
  if (setup.room !== "dots") return [solutionList(hint)];
  const moves = hint.solution.map((advice) => advice.move);
  const { ending } = await engine.ask("view", alone(setup, moves), watch);
  return [solutionList(hint), html("p", {}, ending?.text.replace("Solved! ", ""))];
}

/**
 * @param {App} app
 * @param {Place} place
 * @returns {Promise<Page>}
 */
export async function worksheetPage(app, place) {
  const setups = place.class?.puzzles ?? [place.game.setup];
  const title = place.class?.title || "Puzzles";
  const views = await Promise.all(setups.map((setup) => app.engine.ask("view", alone(setup))));
  /** @type {Map<string, number[]>} Each set of rules, with the numbers of its puzzles. */
  const rules = new Map();
  for (const [index, { scene }] of views.entries()) {
    const text = roomOf(scene).rules(scene);
    rules.set(text, [...(rules.get(text) ?? []), index + 1]);
  }
  const credits = new Set(setups.map((setup) => `${roomOf(setup).credit} `));
  // A puzzle's own code opens it with hints.
  const showsCodes = place.class?.hints ?? true;
  const puzzles = views.map((view, index) =>
    html(
      "li",
      {},
      html(
        "p",
        {},
        html("strong", {}, `${index + 1}. `),
        view.task,
        view.mover && " Which pen do you choose first?",
      ),
      html("div", { class: "cover", role: "img", "aria-label": view.position }, pictureOf(view)),
      html("p", { class: "name" }, "Answer"),
      showsCodes &&
        view.puzzle.length <= LONGEST_CODE &&
        html("p", { class: "code note" }, view.puzzle),
    ),
  );
  const answers = setups.map((_, index) =>
    html("li", {}, html("strong", {}, `Puzzle ${index + 1}`)),
  );
  const printing = button("Print", () => print(), {
    icon: "print",
    class: "main",
    "aria-disabled": "true",
  });
  const thinking = new Thinking();

  async function fillIn() {
    for (const [index, setup] of setups.entries()) {
      const parts = await thinking
        .run(`Solving puzzle ${index + 1}`, app.signal, (watch) => answer(app, setup, watch))
        .catch((fault) => [
          html("p", {}, isCancelled(fault) ? "Not worked out." : sentence(fault)),
        ]);
      answers[index].append(...parts);
      if (setup.room !== "chipchip") continue;
      const { position, goal, only } = setup;
      const par = await thinking
        .run("Working out par", app.signal, (watch) =>
          app.engine.think("par", { position, goal, only }, watch),
        )
        .catch(() => null);
      if (par) puzzles[index].firstElementChild?.append(` Par is ${par}.`);
    }
    enable(printing, true);
  }
  fillIn();

  const back = button("Back", () => history.back(), { icon: "previous" });
  const other = html("a", { href: "#/class" }, "Choose your own puzzles");
  const element = html(
    "div",
    { class: "page worksheet" },
    html("div", { class: "on-screen" }, row(back, printing, other), thinking.element),
    html(
      "section",
      { class: "sheet" },
      html("header", {}, html("h1", {}, title), html("p", { class: "name" }, "Name")),
      [...rules].map(([text, numbers]) =>
        html(
          "p",
          {},
          html("strong", {}, rules.size > 1 ? `Rules for ${numbers.join(", ")}. ` : "Rules. "),
          text,
        ),
      ),
      html("ol", { class: "exercises" }, puzzles),
      html("p", { class: "note" }, [...credits]),
    ),
    html(
      "section",
      { class: "sheet answers" },
      html("h2", {}, `${title}: answers`),
      html("ol", {}, answers),
    ),
  );
  return { title: "Worksheet", element };
}
