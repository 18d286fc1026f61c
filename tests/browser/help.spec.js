// Rules, reasons and hints say what is so.

import { expect, test } from "./player.js";

test.use({ reducedMotion: "reduce" });

const rulesOf = (page) => page.locator(".side details").first();

test("own rules show their directions, and Siehler is credited for his alone", async ({
  page,
  player,
}) => {
  const move = '{ name = "leap", change = [-1, -1, 1], directions = "all" }';
  await player.design(`board = "100/010/000"\nrules = { capacity = 1, moves = [${move}] }`);
  await expect(rulesOf(page)).toContainText("along rows, columns and diagonals");
  for (const name of ["1, 1, 0", "0, 0, 1"])
    await expect(page.getByRole("img", { name })).toBeVisible();
  await expect(rulesOf(page)).not.toContainText("Siehler");
  await player.press("Play this puzzle");
  await player.button("Print").click();
  await expect(page.locator(".sheet .diagrams")).toContainText(
    "leap, along rows, columns and diagonals",
  );
  await player.enter("solitaire", "Corners");
  await expect(page.locator("h1")).not.toContainText("Siehler");
  await expect(rulesOf(page)).toContainText("Siehler invented");
});

test("“Why?” works the count that rules the star out, clear of the counters", async ({
  page,
  player,
}) => {
  await player.design('board = "00001/00001/10001/01010/10000"\nfinish = "b3"');
  const why = page.locator(".reasons");
  await expect(why).toContainText(/One counter on b3 adds up to .* instead/);
  const name = (await why.textContent()).match(/Pick (\w) under/)[1];
  await page.locator(`.counts [data-key="${name}"]`).click();
  const overlaps = await page.locator(".spot:has(.badge):has(.counter)").evaluateAll((spots) =>
    spots.map((spot) => {
      const [badge, counter] = [".badge", ".counter"].map((part) =>
        spot.querySelector(part).getBoundingClientRect(),
      );
      return badge.bottom > counter.top;
    }),
  );
  expect(new Set(overlaps)).toEqual(new Set([false]));
});

test("dots: a group lies over its own boxes, and its carry is told", async ({ page, player }) => {
  await player.sum("1.5 / 0.25");
  await expect(rulesOf(page)).toContainText("left of the group’s point");
  while (await player.button("Do a step for me").isEnabled())
    await player.press("Do a step for me");
  const { x, width } = await page.locator(".loop").boundingBox();
  const isCovered = async (place) => {
    const [middle] = await player.middle(place);
    return middle > x && middle < x + width;
  };
  expect(await Promise.all([1, 0, -1, -2].map(isCovered))).toEqual([false, true, true, true]);

  await player.sum("156 / 12");
  await player.drag(2, 1);
  await player.drag(1, 0);
  await player.drag(1, 0);
  await page.getByLabel("All at once").check();
  await player.press("Circle 13 groups");
  await expect(player.status).toContainText("They carry just as dots do, which makes 1|3.");
});

test("the rules have the moves of their puzzle, and no others", async ({ page, player }) => {
  await player.sum("(x^3 - 1) / (x - 1)", "1:x");
  await expect(rulesOf(page)).toContainText(/add such a pair.*antigroup/);
  await player.enter("chipchip", "Gather 5");
  await expect(rulesOf(page)).toContainText("can unexplode");
  await expect(rulesOf(page)).not.toContainText("can explode");
});
