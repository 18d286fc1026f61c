// A form for rules of one's own. The engine says what is wrong with them.

import {
  button,
  checkbox,
  field,
  numberInput,
  row,
  select,
  textInput,
} from "../../shell/controls.js";
import { html, refill } from "../../shell/dom.js";
import { notice } from "../../shell/messages.js";

/** @import { Lattice, PatternFile, RulesFile, Toolbox } from "../../engine/types.js" */

export class RulesForm {
  element = html("div", { class: "stack" });
  #toolbox;
  #onChange;
  /** @type {RulesFile} What the form holds, which may not be playable yet. */
  #draft = { capacity: 1, lattice: "square", moves: [] };

  /**
   * @param {Toolbox} toolbox
   * @param {(rules: RulesFile) => unknown} onChange
   */
  constructor(toolbox, onChange) {
    this.#toolbox = toolbox;
    this.#onChange = onChange;
  }

  /** @param {RulesFile} rules */
  show(rules) {
    this.#draft = structuredClone(rules);
    const draft = this.#draft;
    const capacity = numberInput(1, 9, (value) => this.#change(draft, { capacity: value }));
    const lattice = select({ square: "Squares", triangular: "Triangles" }, (value) => {
      const own = /** @type {Lattice} */ (value);
      const moves = draft.moves.map((move) => ({ ...move, directions: this.#usual(own) }));
      this.#rebuild({ ...draft, lattice: own, moves });
    });
    [capacity.valueAsNumber, lattice.value, lattice.dataset.key] = [
      draft.capacity,
      draft.lattice,
      "lattice",
    ];
    const add = () => {
      const move = {
        name: `move-${draft.moves.length + 1}`,
        change: [-1, -1, 1],
        directions: this.#usual(draft.lattice),
      };
      this.#rebuild({ ...draft, moves: [...draft.moves, move] });
    };
    refill(
      this.element,
      row(field("Most on a square", capacity), field("Lattice", lattice)),
      draft.moves.map((move, index) => this.#move(move, index)),
      row(button("Add a move", add, { icon: "plus", "data-key": "add" })),
    );
  }

  /** @param {Lattice} lattice */
  #usual(lattice) {
    return lattice === "square" ? this.#toolbox.square.slice(0, 4) : this.#toolbox.triangular;
  }

  /**
   * @template {object} Part
   * @param {Part} part
   * @param {Partial<Part>} change
   */
  #change(part, change) {
    Object.assign(part, change);
    this.#onChange(structuredClone(this.#draft));
  }

  /** @param {RulesFile} rules */
  #rebuild(rules) {
    this.show(rules);
    this.#change(rules, {});
  }

  /**
   * @param {PatternFile} move
   * @param {number} index
   */
  #move(move, index) {
    const name = textInput({
      value: move.name,
      change: () => this.#change(move, { name: name.value }),
    });
    const read = () => {
      const words = change.value.replace(/[−–]/g, "-").match(/[^\s,;[\]]+/g) ?? [];
      const wrong = words.find((word) => !/^[-+]?\d{1,3}$/.test(word));
      if (wrong)
        notice(
          `“${wrong}” is no whole number. Write what the move adds to each square, as in -2 0 1.`,
        );
      else this.#change(move, { change: words.map(Number) });
    };
    const change = textInput({ value: move.change.join(" "), change: read });
    const ways = this.#toolbox[this.#draft.lattice].map((way) =>
      checkbox(way, move.directions.includes(way), (isOn) => {
        const others = move.directions.filter((own) => own !== way);
        this.#change(move, { directions: isOn ? [...others, way] : others });
      }),
    );
    const remove = () =>
      this.#rebuild({ ...this.#draft, moves: this.#draft.moves.filter((own) => own !== move) });
    return html(
      "fieldset",
      { class: "stack tight" },
      html("legend", {}, `Move ${index + 1}`),
      row(field("Name", name), field("Adds, square by square", change)),
      html("div", { class: "ways" }, ways),
      this.#draft.moves.length > 1 &&
        row(button("Remove this move", remove, { "data-key": "add" })),
    );
  }
}
