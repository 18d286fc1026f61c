// Changing the board, the goal and the rules, with a verdict after each change.

import { button, field, numberInput, panel, row, segments, select } from "../../shell/controls.js";
import { counted, download, html } from "../../shell/dom.js";
import { announce, isCancelled, notice, sentence } from "../../shell/messages.js";
import { RulesForm } from "./rules-form.js";
import { nameOf } from "./squares.js";

/** @import { GoalRecord, RulesFile, SolitaireScene, SolitaireSetup } from "../../engine/types.js" */
/** @import { Session } from "../../shell/session.js" */

/**
 * A puzzle taken apart. Each cell has its counters, or `null` for no square, and the goal's.
 * @typedef {{ cells: { count: number | null, goal: number }[][], kind: GoalRecord["kind"], rules: RulesFile }} Draft
 */

const GOALS = {
  anywhere: "One counter, anywhere",
  finish: "One counter, on the star",
  reach: "Any counter on the star",
  position: "An exact position",
};
const RULES = {
  "port-and-sweep": "Port-and-Sweep",
  peg: "Pegs",
  "triangular-peg": "Pegs on triangles",
  "": "Your own",
};
const MOST_BYTES = 1 << 20;

/**
 * @param {SolitaireScene} scene
 * @param {GoalRecord["kind"]} kind
 * @returns {Draft}
 */
function takeApart({ width, height, squares, rules }, kind) {
  /** @type {Draft["cells"]} */
  const cells = Array.from({ length: height }, () =>
    Array.from({ length: width }, () => ({ count: null, goal: 0 })),
  );
  for (const { x, y, count, goal } of squares) cells[y][x] = { count, goal };
  return { cells, kind, rules };
}

/**
 * @param {Draft} draft
 * @returns {SolitaireSetup}
 */
function putTogether({ cells, kind, rules }) {
  const rows = (/** @type {"count" | "goal"} */ part) =>
    cells
      .map((line) =>
        line
          .map((cell) => (cell.count === null ? "." : Math.min(cell[part] ?? 0, rules.capacity)))
          .join(""),
      )
      .join("/");
  const squares = cells.flatMap((line, y) =>
    line.flatMap((cell, x) => (cell.count === null ? [] : { ...cell, name: nameOf(x, y) })),
  );
  if (squares.length === 0) throw new Error("a board needs at least one square");
  const square = (squares.find((own) => own.goal > 0) ?? squares[squares.length >> 1]).name;
  const goal =
    kind === "anywhere"
      ? { kind }
      : kind === "position"
        ? { kind, board: rows("goal") }
        : { kind, square };
  return { board: rows("count"), rules, goal };
}

/**
 * One character for each byte. The engine knows the encodings.
 * @param {File} file
 */
async function bytesOf(file) {
  if (file.size > MOST_BYTES) throw new Error("it is over 1 MB, the limit for a puzzle");
  const bytes = new Uint8Array(await file.arrayBuffer());
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

export class Editor {
  /** Stands over the board. */
  verdict = html("p", { class: "verdict" });
  #session;
  #tool = "counters";
  #rulesForm;
  #fields;
  /** Whether the change that is on its way came from the form of rules, which then has the focus. */
  #isFromForm = false;

  /**
   * @param {Session} session
   * @param {() => void} finish
   */
  constructor(session, finish) {
    const { toolbox } = session.app.catalog;
    this.#session = session;
    this.#rulesForm = new RulesForm(toolbox, (rules) =>
      this.change((draft) => Object.assign(draft, { rules }), true),
    );
    const resize = async () => {
      const before = session.game;
      await this.change((draft) => this.#resize(draft));
      if (session.game !== before) return;
      const { cells } = this.#draft();
      [this.#fields.width.valueAsNumber, this.#fields.height.valueAsNumber] = [
        cells[0].length,
        cells.length,
      ];
    };
    const named = (/** @type {string} */ name) => toolbox.rules.find(([own]) => own === name)?.[1];
    const custom = panel("Change the rules", false, this.#rulesForm.element);
    this.#fields = {
      width: numberInput(1, 26, resize),
      height: numberInput(1, 26, resize),
      goal: select(GOALS, (kind) => this.change((draft) => Object.assign(draft, { kind }))),
      rules: select(RULES, (name) => {
        const rules = named(name);
        if (rules) this.change((draft) => Object.assign(draft, { rules }));
        else custom.open = true;
      }),
    };
    const { width, height, goal, rules } = this.#fields;
    /** @type {HTMLInputElement} */
    const file = html("input", {
      type: "file",
      hidden: true,
      accept: ".toml,.txt,.csv",
      change: () => this.#open(file),
    });
    /** Stands under the board. */
    this.tools = segments(
      "A pick on the board changes",
      { counters: "Counters", squares: "Squares", goal: "Goal" },
      (tool) => {
        this.#tool = tool;
      },
    );
    this.element = panel(
      "Editor",
      true,
      html(
        "p",
        { class: "note" },
        "Pick a square to change it. The switch under the board says what changes.",
      ),
      row(field("Columns", width), field("Rows", height)),
      field("Goal", goal),
      field("Rules", rules),
      custom,
      row(
        button("Open a file", () => file.click()),
        button("Save a file", () => this.#save()),
        file,
      ),
      button("Play this puzzle", finish, { class: "main" }),
    );
  }

  #draft() {
    const { view, game } = this.#session;
    return takeApart(
      /** @type {SolitaireScene} */ (view.scene),
      /** @type {SolitaireSetup} */ (game.setup).goal.kind,
    );
  }

  /**
   * @param {(draft: Draft) => unknown} edit
   * @param {boolean} [isFromForm]
   */
  async change(edit, isFromForm = false) {
    await this.#session.edit(() => {
      const draft = this.#draft();
      this.#isFromForm = isFromForm;
      edit(draft);
      return { room: "solitaire", ...putTogether(draft) };
    });
    this.#isFromForm = false;
  }

  /** @param {string} name */
  pick(name) {
    this.change((draft) => {
      const cell = draft.cells[Number(name.slice(1)) - 1][name.charCodeAt(0) - 97];
      const next = (/** @type {number} */ count) => (count + 1) % (draft.rules.capacity + 1);
      if (cell.count === null) cell.count = 0;
      else if (this.#tool === "squares") cell.count = null;
      else if (this.#tool === "counters") cell.count = next(cell.count);
      else if (draft.kind === "position") cell.goal = next(cell.goal);
      else {
        for (const other of draft.cells.flat()) other.goal = Number(other === cell);
        if (draft.kind === "anywhere") draft.kind = "finish";
      }
    });
  }

  /** @param {Draft} draft */
  #resize(draft) {
    const [width, height] = [this.#fields.width.valueAsNumber, this.#fields.height.valueAsNumber];
    draft.cells = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => draft.cells[y]?.[x] ?? { count: 0, goal: 0 }),
    );
  }

  /**
   * @param {SolitaireScene} scene
   * @param {SolitaireSetup} setup
   */
  show(scene, setup) {
    const { width, height, goal, rules } = this.#fields;
    if (document.activeElement !== width) width.valueAsNumber = scene.width;
    if (document.activeElement !== height) height.valueAsNumber = scene.height;
    [goal.value, rules.value] = [setup.goal.kind, scene.rules_name ?? ""];
    if (!this.#isFromForm) this.#rulesForm.show(scene.rules);
    this.#judge();
  }

  async #judge() {
    const { app, game, signal, thinking } = this.#session;
    const tell = (
      /** @type {string} */ kind,
      /** @type {string} */ answer,
      /** @type {string} */ detail,
    ) => {
      this.verdict.className = `verdict ${kind}`;
      this.verdict.replaceChildren(
        "Can this be solved? ",
        html("strong", {}, answer),
        ` ${detail}`,
      );
    };
    tell("", "…", "");
    try {
      const { outlook, solution, idea } = await thinking.run(
        "Looking for a solution",
        signal,
        (watch) => app.engine.think("hint", { game, is_whole: true }, watch),
      );
      if (outlook === "lost") tell("no", "No.", idea);
      else
        tell(
          "yes",
          "Yes,",
          solution.length ? `in ${counted(solution.length, "move")}.` : "it already is.",
        );
    } catch (fault) {
      if (signal.aborted) return;
      tell("", "Unknown.", isCancelled(fault) ? "The search was cancelled." : sentence(fault));
    }
    announce(this.verdict.textContent ?? "");
  }

  /** @param {HTMLInputElement} input */
  async #open(input) {
    const [file] = input.files ?? [];
    if (!file) return;
    try {
      const setup = await this.#session.app.engine.ask("read_bytes", await bytesOf(file));
      await this.#session.edit({ room: "solitaire", ...setup });
    } catch (fault) {
      notice(`${file.name} cannot be opened. ${sentence(fault)}`);
    }
    input.value = "";
  }

  async #save() {
    const text = await this.#session.app.engine.ask("write_file", putTogether(this.#draft()));
    download("puzzle.toml", new Blob([text], { type: "application/toml" }));
  }
}
