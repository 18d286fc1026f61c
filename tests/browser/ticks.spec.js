// A tick means that this player solved it.

import { expect, test } from "./player.js";

test.use({ reducedMotion: "reduce" });

test("a solution that was played through or sent earns none", async ({ page, player }) => {
  await player.enter("solitaire");
  await player.hintUpTo("Show the whole solution");
  await player.button("Play it through").click();
  await player.hasWon();
  const finished = page.url().split("#")[1];
  await page.reload();
  await player.press("Restart", "Redo", "Play the next");
  await page.goBack();
  await expect(player.status).toContainText("For a tick");
  for (const open of [() => page.reload(), () => player.visit(finished)]) {
    await open();
    await player.press("Undo");
    await player.firstPuzzleMove("solitaire", 2);
    await player.hasWon();
    expect(await player.ticks()).toEqual([]);
  }
});

test("steps that are done for the player earn none", async ({ player }) => {
  await player.sum("6", "-1:2");
  for (let steps = 0; await player.button("Do a step for me").isEnabled(); steps++) {
    expect(steps).toBeLessThan(20);
    await player.press("Do a step for me");
  }
  await expect(player.status).toContainText("6 is 11010");
  expect(await player.ticks()).toEqual([]);
});

test("a win against a friend is none against the computer", async ({ page, player }) => {
  await player.enter("swine");
  await page.getByLabel("Opponent").selectOption("friend");
  await player.pick(3, 1, 4);
  const before = await player.ticks();
  await player.press("Undo");
  await page.getByLabel("Opponent").selectOption("perfect");
  await player.pick(4);
  await expect(player.status).toContainText("You win!");
  expect(await player.ticks()).toEqual(before);
});

test("an own win earns one across a reload, and progress can be cleared", async ({
  page,
  player,
}) => {
  await player.enter("sandpile");
  await player.firstPuzzleMove("sandpile", 1);
  await page.reload();
  await player.rest();
  await player.firstPuzzleMove("sandpile", 2);
  expect(await player.ticks()).toHaveLength(1);
  await player.press("Play the next");
  await expect(page.locator(".task")).toContainText("Make the goal pile");
  await player.visit();
  await player.button("Clear my progress").click();
  await player.button("Clear it").click();
  await expect(page.getByText("1 solved")).toHaveCount(0);
  expect(await player.ticks()).toEqual([]);
});
