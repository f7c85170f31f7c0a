import type { Page } from "@playwright/test";
import { button, expect, headline, test } from "./page";

const FIRST = ".Q..\n...Q\nQ...\n..Q.\n";
const SECOND = "..Q.\nQ...\n...Q\n.Q..\n";

function input(page: Page) {
  return page.getByLabel("Your program’s output");
}

test.beforeEach(({ page }) => page.goto("#check"));

test("a right list passes, and its boards are drawn", async ({ page }) => {
  await input(page).fill(`${FIRST}\n${SECOND}`);
  await page.getByLabel("all solutions").check();
  await expect(headline(page)).toHaveText("OK: 2 boards for n = 4, every solution exactly once.");
  await expect(page.locator(".board .queen")).toHaveCount(8);
  await page.getByRole("link", { name: "Play" }).click();
  await page.getByRole("link", { name: "Check" }).click();
  await expect(headline(page)).toContainText("OK: 2 boards");
});

test("wrong, duplicate and missing boards are named and drawn", async ({ page }) => {
  await input(page).fill(`${FIRST}\nQ...\n..Q.\n...Q\n.Q..\n\n${FIRST}`);
  await page.getByLabel("all solutions").check();
  await expect(headline(page)).toContainText("1 wrong, 1 duplicate, 1 missing of 2");
  const wrong = page.getByRole("listitem").filter({ hasText: "Line 6, board 2" });
  await expect(wrong).toContainText("1,2 and 2,3 attack each other along a diagonal");
  await expect(wrong.locator(".clash")).toHaveAttribute("d", "M2.5 1.5L3.5 2.5");
  const missing = page.locator('h3:text-is("1 missing board") + ul').getByRole("img");
  await expect(missing).toHaveAccessibleName(/^Queens: row 0, column 2; row 1, column 0/);
});

test("the example shows a likely mistake", async ({ page }) => {
  await button(page, "Show an example").click();
  await expect(page.getByText("Likely mistake")).toBeVisible();
  await expect(page.getByText("only one of the two diagonals is tested")).toBeVisible();
});

test("ambiguous input is refused until an option settles it", async ({ page }) => {
  await input(page).fill("[[0,1],[1,0]]");
  await expect(page.getByRole("alert")).toContainText("--input-format");
  await page.getByText("How to read it").click();
  await page.getByLabel("--input-format").selectOption("columns");
  await expect(headline(page)).toContainText("Failed: 2 boards for n = 2");
  await page.getByLabel("--size").fill("big");
  await expect(page.getByRole("alert")).toContainText("whole number");
});

test("a file is read as saved, even in UTF-16", async ({ page }) => {
  const buffer = Buffer.from(`\ufeff${FIRST.replaceAll("\n", "\r\n")}`, "utf16le");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Open a file").click(),
  ]);
  await chooser.setFiles({ name: "out.txt", mimeType: "text/plain", buffer });
  await expect(headline(page)).toHaveText("OK: 1 board for n = 4, a solution.");
});

test("a huge paste is checked without being put in the box", async ({ page }) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text.repeat(200_000)), `${FIRST}\n`);
  await input(page).press("ControlOrMeta+v");
  await expect(headline(page)).toContainText("OK: 200000 boards");
  await expect(input(page)).toHaveValue("");
});

test("pasted markup stays text", async ({ page }) => {
  await input(page).fill(`<b id=pasted>My output</b>\n\n${FIRST}`);
  await expect(page.getByRole("region", { name: "Report" })).toContainText("<b id=pasted>");
  await expect(page.locator("#pasted")).toHaveCount(0);
});
