// The choice of rules, pens and opponent, and of how the pigs jump.

import { button, checkbox, field, numberInput, panel, row, select } from "../../shell/controls.js";
import { speedField } from "../../shell/motion.js";

/** @import { Opponent, SwineRules, SwineSetup } from "../../engine/types.js" */
/** @import { Session } from "../../shell/session.js" */

const RULES = {
  classic: "Classic",
  carry: "Carry",
  "sudden-death": "Sudden death",
  grid: "3 × 3 board",
};
const OPPONENTS = {
  sleepy: "Sleepy computer",
  fallible: "Fallible computer",
  sharp: "Sharp computer",
  perfect: "Perfect computer",
  friend: "A friend",
};

/**
 * @param {Session} session
 * @param {() => void} hurry Ends any jumps that are waiting for a pick.
 */
export function settings(session, hurry) {
  const { store } = session.app;
  /**
   * @param {() => Partial<SwineSetup>} change
   * @param {boolean} [keepsMoves]
   */
  const edit = (change, keepsMoves) =>
    session.edit(
      () => ({ .../** @type {SwineSetup} */ (session.game.setup), ...change(), room: "swine" }),
      { keepsMoves },
    );
  /** @type {() => Promise<void>} */
  const clear = () =>
    edit(() => ({
      rules: /** @type {SwineRules} */ (rules.value),
      base: rules.value === "carry" ? base.valueAsNumber : 2,
      position: "0".repeat(rules.value === "grid" ? 9 : pens.valueAsNumber),
    }));
  const [rules, pens, base] = [
    select(RULES, clear),
    numberInput(1, 100, clear),
    numberInput(2, 10, clear),
  ];
  const [pensField, baseField] = [field("Pens", pens), field("Base", base)];
  const opponent = select(OPPONENTS, (value) =>
    edit(() => ({ opponent: /** @type {Opponent} */ (value) }), true),
  );
  const second = checkbox("The other side starts", false, (is_second) =>
    edit(() => ({ is_second })),
  );
  const byHand = checkbox(
    "I choose the order of the jumps",
    store.saved.settings.byHand,
    (checked) => {
      store.update((saved) => Object.assign(saved.settings, { byHand: checked }));
      if (!checked) hurry();
    },
  );
  return {
    panels: [
      session.isOwn &&
        panel(
          "Game",
          true,
          row(field("Rules", rules), pensField, baseField),
          field("Opponent", opponent),
          row(second, button("Empty the pens", clear)),
        ),
      panel("Jumps", true, speedField(store), byHand),
    ],
    /** @param {SwineSetup} setup */
    show(setup) {
      [rules.value, opponent.value, second.input.checked] = [
        setup.rules,
        setup.opponent,
        setup.is_second,
      ];
      [pens.valueAsNumber, base.valueAsNumber] = [setup.position.length, setup.base];
      [pensField.hidden, baseField.hidden] = [setup.rules === "grid", setup.rules !== "carry"];
    },
  };
}
