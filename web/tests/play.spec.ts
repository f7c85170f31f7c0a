import type { Page } from "@playwright/test";
import { button, expect, headline, setSize, test } from "./page";

function square(page: Page, row: number, column: number) {
  return page.getByLabel(`row ${row}, column ${column}:`);
}

test("each click changes the count, the attacks and the address", async ({ page }) => {
  await page.goto("");
  await expect(headline(page)).toHaveText("Can be completed in 92 ways");

  // OEIS A059963 gives 4, 8, 16, 18, … solutions by the column of the first row.
  await square(page, 0, 3).click();
  await expect(headline(page)).toHaveText("Can be completed in 18 ways");
  await expect(page.getByLabel(": attacked")).toHaveCount(21);
  await button(page, "Undo").click();
  await page.getByLabel("blocks a square").check();
  await square(page, 0, 0).click();
  await square(page, 0, 1).click({ button: "right" });
  await expect(headline(page)).toHaveText("Can be completed in 80 ways");

  await expect(page).toHaveURL(/#play\?n=8&blocked=0,0;0,1$/);
  await page.reload();
  await expect(headline(page)).toHaveText("Can be completed in 80 ways");
  await button(page, "Clear").click();
  await expect(headline(page)).toHaveText("Can be completed in 92 ways");
});

test("a clash is drawn and named, and a hint says what to take back", async ({ page }) => {
  await page.goto("#play?n=8&queens=0,0;5,5");
  await expect(headline(page)).toHaveText("Cannot be completed");
  await expect(page.getByText("The queens on 0,0 and 5,5 attack each other.")).toBeVisible();
  await expect(page.locator(".clash")).toHaveAttribute("d", "M0.5 0.5L5.5 5.5");
  await expect(button(page, "Complete")).toBeDisabled();
  await button(page, "Hint").click();
  await expect(page.getByText("Take back the queen on row 5, column 5.")).toBeVisible();
});

test("a dead end with no clash is seen", async ({ page }) => {
  await page.goto("#play?n=6&queens=0,0");
  await expect(headline(page)).toHaveText("Cannot be completed");
  await setSize(page, "3");
  await expect(headline(page)).toHaveText("No solution");
});

test("a hint and a completion lead to the only solution", async ({ page }) => {
  await page.goto("#play?n=4&queens=0,1");
  await expect(headline(page)).toHaveText("Can be completed in 1 way");
  await button(page, "Hint").click();
  await expect(page.getByText("Try row 1, column 3.")).toBeVisible();
  await button(page, "Complete").click();
  await expect(headline(page)).toHaveText("Solved!");
  await expect(page).toHaveURL(/queens=0,1;1,3;2,0;3,2$/);
});

test("the board works by keyboard alone", async ({ page }) => {
  await page.goto("#play?n=4");
  await page.getByLabel("Switch between light and dark").focus();
  for (const key of ["Tab", "x", "ArrowRight", "Enter", "ArrowDown", "End", "q"]) {
    await page.keyboard.press(key);
  }
  await expect(page).toHaveURL(/queens=0,1;1,3&blocked=0,0$/);
  await expect(square(page, 1, 3)).toHaveAccessibleName("row 1, column 3: queen");
  await expect(headline(page)).toHaveText("Can be completed in 1 way");
  await page.keyboard.press("Tab");
  await expect(button(page, "Hint")).toBeFocused();
});

test("a long count shows progress and can be cancelled or replaced", async ({ page }) => {
  await page.goto("#play?n=22");
  await expect(headline(page)).toHaveText("Can be completed");
  await expect(page.getByRole("progressbar", { name: "Counting" })).toBeVisible();
  await expect(page.getByText("Counting would take a long time.")).toBeVisible();
  await button(page, "Do it anyway").click();
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /\d/);
  await button(page, "Cancel").click();
  await expect(page.getByText("Counting was cancelled.")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(1);

  await button(page, "Try again").click();
  await setSize(page, "14");
  await expect(headline(page)).toHaveText("Can be completed in 365,596 ways");
});

test("the largest board can be completed, and a larger one is refused", async ({ page }) => {
  await page.goto("#play?n=32&queens=0,0;1,2");
  await button(page, "Complete").click();
  await expect(headline(page)).toHaveText("Solved!");
  await setSize(page, "1000000");
  await expect(page.getByRole("alert")).toContainText("too large: this page takes boards up to 32");
  await setSize(page, "five");
  await expect(page.getByRole("alert")).toContainText("must be a whole number");
  await setSize(page, "5");
  await expect(headline(page)).toHaveText("Can be completed in 10 ways");
});
