// Controls stay put, and fast or double taps do what was meant.

import { expect, test } from "./player.js";

test.use({ reducedMotion: "reduce" });

test("dots: a button keeps its place and its meaning", async ({ page, player }) => {
  await player.enter("dots", "276 ÷ 12");
  const places = () =>
    page
      .locator(".actions button")
      .evaluateAll((all) =>
        all.map((one) => [one.textContent, one.getBoundingClientRect().toJSON()]),
      );
  const before = await places();
  await player.pick(1);
  for (const name of ["Add 1 pair", "Circle 1 group"]) {
    await player.button(name).dblclick({ delay: 60 });
    await player.rest();
    expect(await places()).toEqual(before);
  }
  await expect(player.spot(1)).toHaveAccessibleName("10 box, dots 5, antidots 2, 2 groups");
});

test("chipchip: a refusal lets go, prompts end, and a hint is played once", async ({
  page,
  player,
}) => {
  await player.enter("chipchip");
  await player.pick(3, 2);
  await expect(player.status).toContainText("neither in one column");
  await expect(page.locator('.spot[aria-pressed="true"]')).toHaveCount(0);
  await player.pick(3);
  await expect(player.status).toContainText("Now pick a partner");
  await player.pick(3);
  await expect(player.status).not.toContainText("Now pick a partner");
  await player.hintUpTo("Show one move");
  await player.button("Play that move").evaluate((button) => [button.click(), button.click()]);
  await player.rest();
  await expect(page.locator(".score")).toContainText("Moves 1");
});

test("chipchip: “Play many” works after a failure, and after a million games", async ({
  page,
  player,
}) => {
  await page.addInitScript(() => {
    const { stringify } = JSON;
    JSON.stringify = (value) => {
      if (value?.trials && !window.hasFailed) {
        window.hasFailed = true;
        throw new Error("the line is down");
      }
      return stringify(value);
    };
    // The tally rests 60 ms between its steps.
    const { setTimeout } = window;
    window.setTimeout = (act, delay) => setTimeout(act, delay === 60 ? 0 : delay);
  });
  await player.enter("chipchip", "Stack 5");
  await page.getByText("Explode at random").click();
  await player.button("Play many").click();
  await expect(player.notice).toContainText("The line is down");
  await player.button("Play many").click();
  await expect(page.locator(".tally")).toContainText("of 1,000,000 games");
  const isAfresh = await player.button("Play many").evaluate(async (button) => {
    const tally = document.querySelector(".tally");
    const changed = new Promise((resolve) =>
      new MutationObserver(resolve).observe(tally, { childList: true }),
    );
    button.click();
    await changed;
    return tally.textContent.includes("of 1 game");
  });
  expect(isAfresh).toBe(true);
});

test("swine: a tap during the jumps counts, and no chain is left waiting", async ({
  page,
  player,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await player.enter("swine", "Propp’s puzzle");
  await page.getByLabel("Opponent").selectOption("friend");
  await player.rest();
  // The first pig stays in the air until the next move.
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames) {
      Element.prototype.animate = animate;
      return animate.call(this, frames, 1e9);
    };
  });
  await player.spot(7).click();
  await expect(page.locator(".flying")).toHaveCount(1);
  await player.spot(3).click();
  await expect(player.status).toContainText("Player 2 put a pig in pen 3");
  await expect(player.status).toContainText("Player 1’s turn");
  await page.getByLabel("I choose the order").check();
  await player.spot(2).click();
  await expect(player.status).toContainText("Pick a crowded pen");
  await page.getByLabel("I choose the order").uncheck();
  await expect(player.status).toContainText("Player 2’s turn");
});

test("solitaire: a counter with no move says so when it is dragged", async ({ player }) => {
  await player.enter("solitaire");
  await player.drag("b2", "b1");
  await expect(player.status).toContainText("No move starts on b2.");
});

test("sand: a stroke paints just where it is on the grid, and a PNG is what is in view", async ({
  page,
  player,
}) => {
  await player.enter("sandpile", "Medium table");
  await page.getByRole("radio", { name: "Paint" }).check();
  await page.getByLabel("Brush").selectOption("0");
  // In from the left along one row, out at the right, and back along another.
  await page.mouse.move(...(await player.onSand(-0.05, 0.2)));
  await page.mouse.down();
  for (const point of [
    [1.05, 0.2],
    [1.05, 0.8],
    [-0.05, 0.8],
  ])
    await page.mouse.move(...(await player.onSand(...point)));
  await page.mouse.up();
  await expect(page.getByRole("log")).toContainText(`${2 * 33 * 3} grains on 33 by 33`);
  await player.press("Zoom in", "Zoom in");
  const { width, height } = await page.locator(".tray").boundingBox();
  const picture = await player.save("Save a PNG");
  expect(picture.readUInt32BE(16) / picture.readUInt32BE(20)).toBeCloseTo(width / height, 0.5);
});
