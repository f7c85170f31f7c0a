/** After web/build.sh: `CHROMIUM=$(which chromium) npx playwright test --project=benches` */

import type { Page } from "@playwright/test";
import { test } from "../tests/page";

const RUNS = 5;

/** The page's own clock, which starts as it is opened, at the first frame that shows `total`. */
async function shownAt(page: Page, total: string): Promise<number> {
  const shown = (title: string) =>
    document.querySelector("h2")?.textContent === title && performance.now();
  const time = await page.waitForFunction(shown, `Can be completed in ${total} ways`);
  return Number(await time.jsonValue());
}

test("the time to open the page, and from choosing a size to seeing its count", async ({
  context,
}) => {
  const times: Record<string, number[]> = {};
  const record = (name: string, time: number) => {
    times[name] = [...(times[name] ?? []), time];
  };
  for (let run = 0; run < RUNS; run++) {
    const page = await context.newPage();
    await page.goto("#play?n=14");
    record("open the page and count n = 14", await shownAt(page, "365,596"));
    for (const [n, total] of [
      [8, "92"],
      [14, "365,596"],
      [16, "14,772,512"],
    ] as const) {
      // A new address starts new workers, so nothing is warm but the compiled module.
      const start = await page.evaluate((n) => {
        location.hash = `#play?n=${n}`;
        return performance.now();
      }, n);
      record(`count n = ${n}`, (await shownAt(page, total)) - start);
    }
    await page.close();
  }
  for (const [name, runs] of Object.entries(times)) {
    console.log(
      `${name}: ${runs.sort((a, b) => a - b)[RUNS >> 1]?.toFixed(0)} ms, the median of ${RUNS}`,
    );
  }
});
