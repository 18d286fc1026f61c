// Work is never lost, or changed in silence.

import { expect, PHONE, test } from "./player.js";

test.use({ reducedMotion: "reduce" });

const MINE = `title = "Knots <b>"
description = "Mind the corner."
board = "0000/1110/0002"
finish = "b2"`;

const saved = async (player, touch) => (await player.save("Save a file", touch)).toString();

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a rule that is being typed is judged and saved, or else marked", async ({
    page,
    player,
  }) => {
    await player.design('board = "200"\nfinish = "c1"');
    const [verdict, change] = [page.locator(".verdict"), page.getByLabel("Adds, square").first()];
    await page.getByText("Change the rules").tap();
    await change.fill("-2 1");
    await expect(verdict).toContainText("No.");
    await change.fill("-1 0 1");
    expect(await saved(player, "tap")).toContain("change = [-1, 0, 1]");
    for (const [wrong, reason] of [
      ["-3 1", "never legal"],
      ["-1 x", "no whole number"],
    ]) {
      await change.fill(wrong);
      await player.button("Save a file").tap();
      await expect(player.notice).toContainText("Mend the rule");
      await expect(change).toHaveAttribute("aria-invalid", "true");
      await expect(change).toHaveAccessibleDescription(new RegExp(reason));
      await expect(verdict).toContainText("Unknown.");
    }
    await player.press("Dismiss", "Next puzzle", "Dismiss");
    await expect(change).toHaveValue("-1 x");
    await player.press("Undo");
    await expect(change).toHaveValue("-1 0 1");
    await change.fill("-2 0 1");
    await expect(verdict).toContainText("Yes");
    await expect(change).not.toHaveAttribute("aria-invalid");
  });
});

test("a design outlives a game on it, other rules, and the next puzzle", async ({
  page,
  player,
}) => {
  await player.design(MINE);
  const file = await saved(player);
  expect(file).toMatch(/title = "Knots <b>"\ndescription = "Mind the corner."\n.*0002/s);
  await player.press("Play this puzzle");
  await player.pick("a2", "d2");
  await page.reload();
  await expect(page.locator(".heading")).toContainText(/Knots <b>.*Mind the corner/s);
  await player.press("Edit the board and rules");
  expect(await saved(player)).toBe(file);

  const rules = page.getByRole("combobox", { name: "Rules" });
  await rules.selectOption("peg");
  await expect(player.notice).toContainText("only 1 counter");
  await rules.selectOption("port-and-sweep");
  await page.getByRole("radio", { name: "Squares" }).check();
  await player.pick("b2");
  await expect(player.notice).toContainText("move the star");
  expect(await saved(player)).toBe(file);

  await player.press("Next puzzle", "Undo");
  expect(await saved(player)).toBe(file);
  await player.press("Next puzzle");
  await page.goBack();
  await expect(page.locator("h1")).toContainText("Knots <b>");
});

test("a table keeps its sand and its kept pile", async ({ page, player }) => {
  await player.enter("sandpile", "Small table");
  await player.press("Identity", "Keep this pile", "Random");
  const [link, code] = [page.url(), await player.code()];
  const side = page.getByLabel("Cells a side");
  await side.fill("");
  await player.keys("Tab");
  await expect(side).toHaveValue("9");
  await player.press("Next puzzle", "Undo");
  expect(page.url()).toBe(link);
  await side.fill("11");
  await player.keys("Enter");
  await page.goBack();
  await expect(side).toHaveValue("9");
  await player.visit(code);
  await expect(player.button("Add the kept pile")).toBeEnabled();
  expect(await player.code()).toBe(code);
});

test("a painting goes on when its strokes have outgrown a link", async ({ page, player }) => {
  await player.enter("sandpile", "Great table");
  await page.getByRole("radio", { name: "Paint" }).check();
  await page.getByLabel("Brush").selectOption("0");
  const [x, y] = await player.onSand(0.3, 0.7);
  await page.mouse.move(x, y);
  await page.mouse.down();
  // An afternoon's strokes in one, and without drawing each step of it.
  await page.locator(".tray").evaluate(
    (tray, [clientX, clientY]) => {
      tray.getContext = () => null;
      for (let step = 0; step < 70_000; step++) {
        const at = { pointerId: 1, clientX: clientX + 5 * (step % 2), clientY };
        tray.dispatchEvent(new PointerEvent("pointermove", at));
      }
      delete tray.getContext;
    },
    [x, y],
  );
  await page.mouse.up();
  await player.rest();
  expect(page.url().length).toBeLessThan(100_000);
  const painted = await player.code();
  await player.press("Clear");
  await expect(player.status).toContainText("Move 2: Show an empty table.");
  await page.reload();
  await player.press("Undo");
  expect(await player.code()).toBe(painted);
});
