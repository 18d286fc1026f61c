// A teacher's set, from making it to playing and printing it.

import { expect, test } from "./player.js";

const TITLE = '<img src=x> 7b & "Zoë"';

async function makeSet({ page, player }) {
  await player.enter("solitaire");
  await player.button("Share").click();
  await player.button("Add to my class set").click();
  await page.getByRole("link", { name: "Your set has 1 puzzle." }).click();
  for (const [index, label] of [
    "ChipChip: First puzzle (grade 1)",
    "Dots: 276 ÷ 12 (grade 3)",
    "Solitaire: French",
  ].entries()) {
    await page.getByLabel("From the shelves").selectOption({ label });
    await player.button("Add").click();
    await expect(page.locator(".set li")).toHaveCount(index + 2);
  }
  await player.button("Move up puzzle 2").click();
  await expect(page.locator(".set li").first()).toContainText("ChipChip");
  await page.getByLabel("Title").fill(TITLE);
}

/** The code is redrawn after each change, so this waits until it has been. */
async function codeAfter(page, change) {
  const box = page.getByLabel("Code", { exact: false }).and(page.locator("textarea"));
  const before = await box.inputValue();
  await change();
  await expect(box).not.toHaveValue(before);
  return box.inputValue();
}

test("a class code holds its puzzles in order, without hints if the teacher wishes", async ({
  page,
  player,
}) => {
  await makeSet({ page, player });
  await page.getByLabel("Allow hints").uncheck();
  await page.getByLabel("Show “Why?”").uncheck();
  await page.reload();
  const code = await codeAfter(page, () => player.button("Remove puzzle 4").click());
  await page.evaluate(() => localStorage.clear());
  await player.visit(code);
  await expect(page.locator("h1")).toHaveText(`${TITLE} · 1 of 3 ChipChip`);
  for (const room of ["chipchip", "solitaire"]) {
    await expect(page.locator(`.room.${room}`)).toBeVisible();
    await expect(
      page.getByText(/^(Hint|Print|Why\?|Counts|Your own row|Edit the board and rules)$/),
    ).toHaveCount(0);
    await expect(page.locator(".coach")).toHaveCount(0);
    await player.winFirstPuzzle(room);
    await page.reload();
    await player.button("Play the next").click();
  }
  await expect(page.locator("h1")).toContainText("3 of 3 Exploding Dots");
  await expect(player.button("Do a step for me")).toHaveCount(0);
  expect(await player.code()).toBe(code);

  await player.visit("/class");
  await page.getByLabel("From a code").fill(code);
  await player.button("Add this code").click();
  await expect(page.locator("textarea.code")).toHaveValue(code);
});

test("a double click removes one puzzle, and Undo takes back that or a new set", async ({
  page,
  player,
}) => {
  await makeSet({ page, player });
  const puzzles = page.locator(".set li");
  await player.button("Remove puzzle 2").dblclick();
  await expect(puzzles).toHaveText([/ChipChip/, /Dots/, /French/]);
  await player.button("New set").click();
  await expect(puzzles).toHaveCount(0);
  await expect(page.getByLabel("Title")).toHaveValue("");
  await player.button("Undo").click();
  await expect(puzzles).toHaveCount(3);
  await player.button("Undo").click();
  await expect(puzzles).toHaveCount(4);
  await expect(page.getByLabel("Title")).toHaveValue(TITLE);
});

test("a worksheet prints with the answers on their own page", async ({ page, player }) => {
  await makeSet({ page, player });
  await page.reload();
  await page.getByRole("link", { name: "Worksheet" }).click();
  await expect(player.button("Print")).toBeEnabled();
  await expect(page.locator("h1")).toHaveText(TITLE);
  await expect(page.locator(".exercises > li")).toHaveCount(4);
  await expect(page.locator(".answers > ol > li")).toContainText([
    "Explode 1 to the left and 3 to the right",
    "Sweep from a2 to d2",
    "276 ÷ 12 = 23",
    "It cannot be solved",
  ]);
  const pages = (await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g);
  expect(pages).toHaveLength(3);
  await player.enter("solitaire", "Square 3");
  await player.button("Print").click();
  await expect(page.locator(".exercises > li")).toHaveCount(6);
});
