/** After web/build.sh: `CHROMIUM=$(which chromium) npx playwright test --project=benches` */

import { expect, headline, test } from "../tests/page";

const RUNS = 5;

test("the time from opening the page to seeing the count", async ({ context }) => {
  for (const [n, total] of [
    [8, "92"],
    [14, "365,596"],
    [15, "2,279,184"],
  ]) {
    const times: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      const page = await context.newPage();
      await page.goto(`#play?n=${n}`);
      const shown = () =>
        document.querySelector("h2")?.textContent?.includes("ways") && performance.now();
      times.push(Number(await (await page.waitForFunction(shown)).jsonValue()));
      await expect(headline(page)).toHaveText(`Can be completed in ${total} ways`);
      await page.close();
    }
    const median = times.sort((a, b) => a - b)[RUNS >> 1];
    console.log(`n = ${n}: ${median?.toFixed(0)} ms, the median of ${RUNS}`);
  }
});
