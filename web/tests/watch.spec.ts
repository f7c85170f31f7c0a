import type { Page } from "@playwright/test";
import { button, expect, headline, setSize, test } from "./page";

function counter(page: Page, name: string) {
  return page.locator(`dt:text-is("${name}") + dd`);
}

test("steps go forward and back, by button and by key", async ({ page }) => {
  await page.goto("#watch?n=4");
  await expect(headline(page)).toHaveText("Ready to search");
  for (let step = 0; step < 6; step++) await page.keyboard.press("ArrowRight");
  await expect(headline(page)).toHaveText("Reject row 1, column 1");
  await expect(page.getByText("Same diagonal as the queen on row 0, column 0.")).toBeVisible();
  await expect(page.locator(".clash")).toHaveAttribute("d", "M0.5 0.5L1.5 1.5");
  await expect(page.locator('[aria-current="step"]')).toHaveText("continue");

  await button(page, "Step back").click();
  await expect(headline(page)).toHaveText("Try row 1, column 1");
  await expect(page).toHaveURL(/#watch\?n=4&method=marks&step=5$/);
  await button(page, "Step forward").click();
  await expect(counter(page, "Rejected")).toHaveText("2");
  await button(page, "Restart").click();
  await expect(counter(page, "Tried")).toHaveText("0");
});

test("each method shows what it keeps at the same step", async ({ page }) => {
  await page.goto("#watch?n=4&step=8");
  for (const [method, state] of [
    ["scan", "board: 1 0 0 0; 0 0 1 0; 0 0 0 0; 0 0 0 0"],
    ["array", "queens[row]: 0 2 empty empty"],
    ["marks", "diffs[col − row + 3]: 0 0 0 1 1 0 0"],
    ["bitmask", "sums = 9: 0 0 0 1 0 0 1"],
  ] as const) {
    await page.getByRole("radio", { name: method }).check();
    await expect(page.getByRole("img", { name: state })).toBeVisible();
    await expect(headline(page)).toHaveText("Place on row 1, column 2");
  }
});

test("playing pauses at a solution, or runs to the end", async ({ page }) => {
  await page.goto("#watch?n=8");
  await page.getByLabel("Speed").press("End");
  await button(page, "Play").click();
  await expect(headline(page)).toHaveText("Solution 1");
  await expect(counter(page, "Tried")).toHaveText("876");
  await button(page, "Skip to the next solution").click();
  await expect(headline(page)).toHaveText("Solution 2");

  await page.getByLabel("Pause at solutions").uncheck();
  await button(page, "Play").click();
  await expect(headline(page)).toHaveText("The search is over");
  await expect(counter(page, "Solutions")).toHaveText("92");
  await expect(counter(page, "Placed")).toHaveText("2,056");
  await button(page, "Step back").click();
  await expect(counter(page, "Depth")).toHaveText("1");
});

test("a search with no end in sight can be paused and stepped back", async ({ page }) => {
  await page.goto("#watch?n=32&step=9000000000000");
  await expect(counter(page, "Tried")).toHaveText(/,\d+,/);
  // The step on show at the very click; a move is always under way then, and must not count.
  const step = await button(page, "Pause").evaluate((pause: HTMLElement) => {
    pause.click();
    const [, ...events] = document.querySelectorAll(".counters dd");
    return events.reduce((sum, count) => sum + Number(count.textContent.replaceAll(",", "")), 0);
  });
  await expect(page).toHaveURL(new RegExp(`step=${step}$`));
  await button(page, "Step back").click();
  await expect(page).toHaveURL(new RegExp(`step=${step - 1}$`));
  await setSize(page, "4");
  await expect(headline(page)).toHaveText("Ready to search");
});
