// The choice of machine and of sum.

import { button, field, form, numberInput, panel, row, textInput } from "../../shell/controls.js";
import { html } from "../../shell/dom.js";

/** @import { DotsScene, DotsSetup } from "../../engine/types.js" */
/** @import { Session } from "../../shell/session.js" */

const MACHINES = ["1←2", "1←3", "1←10", "2←3", "-1←2", "1←x"];

/** @param {Session} session */
export function settings(session) {
  const machine = textInput({ required: true });
  const sum = textInput({ placeholder: "276 ÷ 12", maxlength: 100 });
  const places = numberInput(0, 6);
  const start = (is_free = sum.value.trim() === "") =>
    session.edit({
      room: "dots",
      machine: machine.value.trim() || /** @type {DotsScene} */ (session.view.scene).machine,
      is_free,
      text: is_free ? "0" : sum.value,
      places: places.valueAsNumber,
    });
  const presets = MACHINES.map((name) =>
    button(name.replace("-", "−"), () => {
      machine.value = name;
      // A sum with an unknown means nothing in another machine.
      const { explosion } = /** @type {DotsScene} */ (session.view.scene);
      if (explosion === null && /x/i.test(sum.value) && !name.endsWith("x")) start(true);
      else start();
    }),
  );
  return {
    element: panel(
      "Machine and sum",
      true,
      html("div", { class: "presets", role: "group", "aria-label": "Machines" }, presets),
      form(
        "Lay it out",
        () => start(),
        field("Or any machine, as 2:5", machine),
        field("Past the point", places),
        html("div", { class: "whole" }, field("A number, or + − × ÷", sum)),
      ),
      row(button("Free play", () => start(true))),
    ),
    /**
     * @param {DotsScene} scene
     * @param {DotsSetup} setup
     */
    show(scene, setup) {
      [machine.value, sum.value, places.valueAsNumber] = [
        scene.machine,
        setup.is_free ? "" : setup.text,
        setup.places,
      ];
      presets.forEach((preset, index) => {
        preset.setAttribute("aria-pressed", String(MACHINES[index] === scene.machine));
      });
    },
  };
}
