// Paper, and the smallest phones.

import { expect, PHONE, ROOMS, test } from "./player.js";

test.use({ reducedMotion: "reduce" });

test("no text on a worksheet is under 8 points, and answers have room", async ({
  page,
  player,
}) => {
  await player.visit("/class");
  for (const label of [
    "Solitaire: English",
    "Solitaire: Soldiers",
    "Swine: Twelve pens (grade 4)",
    "Swine: Three by three, late (grade 3)",
    "Sandpile: Landslide (grade 5)",
    "Dots: 1 ÷ 8 (grade 4)",
    await page.getByRole("option", { name: /Gather 5/ }).textContent(),
  ]) {
    await page.getByLabel("From the shelves").selectOption({ label });
    await player.button("Add").press("Enter");
  }
  await expect(page.locator(".set li")).toHaveCount(7);
  await page.getByRole("link", { name: "Worksheet" }).click();
  await expect(player.button("Print")).toBeEnabled();
  // A4 without its margins.
  await page.setViewportSize({ width: 688, height: 1000 });
  await page.emulateMedia({ media: "print" });
  const least = await page.locator(".sheet *").evaluateAll((all) => {
    const hasText = (one) => [...one.childNodes].some((node) => node.nodeValue?.trim());
    const points = (one) =>
      0.75 * Number.parseFloat(getComputedStyle(one).fontSize) * (one.getScreenCTM?.().a ?? 1);
    return Math.min(...all.filter(hasText).map(points));
  });
  expect(least).toBeGreaterThanOrEqual(8);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(688);
  await expect(page.locator(".exercises .lines").first().locator("p")).toHaveCount(11);
});

test.describe("at 320 pixels", () => {
  test.use(PHONE);

  const fits = async (page) =>
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

  test("nothing scrolls sideways, and a hint's mark and a tally come into view", async ({
    page,
    player,
  }) => {
    for (const room of Object.keys(ROOMS)) {
      await player.enter(room);
      await player.hintUpTo("Show one move");
      await expect(page.locator(".table")).toBeInViewport({ ratio: 0.99 });
      await fits(page);
    }
    await player.enter("chipchip", "Stack 5");
    await page.getByText("Explode at random").tap();
    await player.button("Play many").tap();
    await expect(page.locator(".tally .chart")).toBeInViewport({ ratio: 0.99 });
  });

  test("boxes can be tapped, pens counted, and a code read to its end", async ({
    page,
    player,
  }) => {
    await player.sum("40000", "1:2");
    expect((await player.spot(0).boundingBox()).width).toBeGreaterThan(42);
    await fits(page);
    await player.enter("swine", "Carry in fours");
    await page.getByLabel("Base").fill("10");
    await player.keys("Enter");
    await expect(page.locator(".on-count")).toHaveText(["0", "0", "0", "0"]);
    await player.design(`title = "${"A long title ".repeat(8)}"\nboard = "110"`);
    await player.button("Share").tap();
    const hidden = () =>
      page.locator("textarea.code").evaluate((box) => box.scrollHeight - box.clientHeight);
    await expect.poll(hidden).toBe(0);
  });
});
