// Makes class.png, marking.png and contest.png in this folder, from the built program and a made-up
// class: node docs/images/results.mjs
import fs from "node:fs";

import { CHROMIUM, playwright, read, ROOT, Site } from "../../tests/web/driver.mjs";

const MIRRORED = ["seen[i].angle + M_PI", "-seen[i].angle"];
const FEARLESS = [" && seen[i].category != PREDATOR", ""];
const NO_MEAN = ["force_scale(force, 1 / band)", "force"];
const BROKEN = ["return made;", "return made"];
const SLIPS = {
    ann: [],
    bo: [MIRRORED],
    cy: [FEARLESS],
    di: [MIRRORED, NO_MEAN],
    ed: [BROKEN],
    flo: [NO_MEAN],
    gus: [MIRRORED, FEARLESS],
    hal: [],
};
const STYLES = ["hunt", "field", "forest"];

const site = new Site();
for (const [number, [name, slips]] of Object.entries(SLIPS).entries()) {
    fs.mkdirSync(`${site.folder}/class/${name}`, { recursive: true });
    const right = read("tests/grader/answers/plain.c");
    const code = slips.reduce((text, slip) => text.replace(...slip), right);
    site.write(`class/${name}/flocker.c`, code);
    const story = site.flockwork("generate", "--seed", number, "--style", STYLES[number % 3]);
    site.write(`class/${name}/story.xml`, story);
}
site.flockwork("class", "class", "-o", "results");
site.flockwork("contest", "class", "-o", "contest", "--staff", "--aliases", "aliases.csv");

site.browser = await playwright().chromium.launch({ executablePath: CHROMIUM });
try {
    const picture = async (file, name, height, prepare) => {
        const page = await site.browser.newPage({ viewport: { width: 1200, height } });
        await page.goto(`file://${site.folder}/${file}`);
        await prepare?.(page);
        await page.waitForTimeout(1500);
        await page.screenshot({ path: `${ROOT}/docs/images/${name}.png` });
        await page.close();
    };
    await picture("results/index.html", "class", 870);
    await picture("results/marking.html", "marking", 560);
    await picture("contest/index.html", "contest", 1180, async (page) => {
        const time = page.locator("input[type=range]").first();
        await time.fill("150");
        await time.blur();
    });
} finally {
    await site.stop();
}
