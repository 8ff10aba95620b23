// The trace, the lines of findings, and the editor's help.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { SOLUTION, solutionWith } from "../driver.mjs";
import { check, handIn, linkTo, site, studentTab } from "../suite.mjs";

const RIGHT = "double weight = flocking->separation_weight";
const PLANTED = SOLUTION.replace(RIGHT, RIGHT.replace("double", "int"));
const LINE = SOLUTION.split("\n").findIndex((line) => line.includes(RIGHT)) + 1;
const WORLD = `<world width="300" height="300"><flocker x="150" y="170" heading="270" evade="true" separation="100"/>
<rock x="40" y="40"/><runner x="205" y="125"/><runner x="135" y="88"/><runner x="85" y="190"/></world>`;

const lineWith = (tab, text) => tab.page.locator("#editor .cm-line", { hasText: text }).first();

/** The editor draws only the lines that are near the screen. */
async function scrollTo(tab, line) {
    await tab.page.locator("#editor .cm-scroller").evaluate((all, top) => all.scrollTo(0, top), (line - 6) * 19);
}

check("a planted int is found with the trace, which says what the command says", async () => {
    const tab = await studentTab();
    await tab.save(PLANTED);
    await tab.go(`${linkTo(WORLD)}&step=1&select=1`);
    await tab.hashAt(1);
    await tab.button("Trace this decision").click();
    await tab.shows("#trace-place", /deliberate\(\), for flocker 1 at step 1/);
    const words = ["--step", 1, "--json", "--brain", site.write("planted.c", PLANTED)];
    const native = JSON.parse(site.flockwork("trace", site.write("three.xml", WORLD), ...words));
    assert.equal(await tab.text("#trace-count"), `1 / ${native.lines.length}`);
    assert.equal((await tab.text("#trace-outcome")).trim(), native.outcome);

    await scrollTo(tab, LINE);
    for (const percept of [1, 2, 3]) {
        await lineWith(tab, "int weight").click({ position: { x: 20, y: 8 } });
        await tab.shows("#trace-place", new RegExp(`separation.*percepts\\[${percept}\\] in hand`));
    }
    const [lost] = native.lines.findLast(({ line }) => line === LINE).results;
    assert.match(lost.value, /^\d+\.\d+ loses its fraction$/);
    assert.ok((await tab.text(".trace-now b")).startsWith(`${lost.value}; weight = `));
    assert.match(await tab.text("#trace-variables"), /p→ percepts\[3\] \{category: BOID/);
    await tab.page.keyboard.press("F8");
    await tab.shows(".trace-now b", /^sum = /);
    /* FLOCKWORK_SCREENSHOT=docs/images/trace.png makes the manual's picture. */
    if (process.env.FLOCKWORK_SCREENSHOT) {
        await tab.page.waitForTimeout(1500);
        await tab.page.screenshot({ path: process.env.FLOCKWORK_SCREENSHOT });
    }
    await tab.button("Back").click();
    await tab.shows(".trace-now b", /loses its fraction/);

    await tab.save(SOLUTION);
    await tab.shows(".trace-now b", /^weight = \d+\.\d+$/);
    await tab.button("Out").click();
    await tab.shows("#trace-place", /^deliberate/);
    await tab.button("Step forward").click();
    await tab.shows("#trace-place", /at step 2/);
    await tab.button("Close the trace").click();
    await tab.page.locator(".trace-now").waitFor({ state: "detached" });
});

check("a call that crashes is traced up to there", async () => {
    const tab = await studentTab();
    const { text, line } = solutionWith("deliberate", "self->memory[0] = percepts[count].distance;");
    await tab.save(text);
    await tab.go(`${linkTo(WORLD)}&step=0`);
    await tab.shows("#banner", /crashed/);
    await tab.tab("Trace");
    await tab.shows("#trace-outcome", /The call crashed/);
    await tab.button("Next").click();
    await tab.shows("#trace-said", new RegExp(`^Line ${line}\\.`));
    assert.equal(await tab.text("#trace-count"), "2 / 2");
    await tab.button("Close the trace").click();
});

check("a finding's lines are the same in all three graders, and lead to its trace", async () => {
    const tab = await studentTab();
    await tab.save(PLANTED.replace("sum = force_add(sum, p->along)", "sum = p->along"));
    const { archive } = await handIn(tab);
    const inPage = await tab.page.locator("#report-body .line a").allTextContents();
    for (const name of ["assignment.zip", "checks.zip"]) {
        execFileSync("unzip", ["-qo", `course/flocking/${name}`, "-d", "copy"], { cwd: site.folder });
    }
    const linesOf = (...options) =>
        JSON.parse(site.flockwork("grade", archive, "--json", ...options))
            .tests.flatMap((test) => test.extra_data.findings.flatMap(({ lines }) => lines))
            .map(({ file, line }) => `${file}:${line}`);
    assert.ok(inPage.includes(`flocker.c:${LINE}`), inPage.join());
    assert.deepEqual(linesOf(), inPage);
    assert.deepEqual(linesOf("--assignment", "copy/assignment"), inPage);

    await tab.tab("flocker.c");
    await scrollTo(tab, LINE);
    await tab.page.locator(".blamed", { hasText: "int weight" }).waitFor();
    await tab.button("Trace it").first().click();
    await tab.shows(".trace-now b", /loses its fraction/);
    await tab.shows("#trace-outcome", /Expected: /);
    await tab.button("Close the trace").click();
});

check("names from flocker.h and a world's attributes are explained and completed", async () => {
    const tab = await studentTab();
    const hover = async (text, letters, pattern) => {
        const { x, y } = await lineWith(tab, text).boundingBox();
        await tab.page.mouse.move(x + 6 + 7.2 * letters, y + 9, { steps: 2 });
        await tab.shows(".explanation", pattern);
        await tab.page.waitForFunction(() => {
            const top = (selector) => document.querySelector(selector).getBoundingClientRect().top;
            return top(".explanation") >= top("#editor");
        });
    };
    await tab.type("flocker.c", "force_make(1, p->orientation);\n");
    await hover("force_make", 4, /force_make\(double weight, double angle\)A force of this weight/);
    await hover("force_make", 22, /Percept: double orientationwhich way it is heading/);
    await tab.go(`${linkTo("<world/>")}&step=0`);
    await tab.type("\\(link\\).xml", '<world>\n<flocker cone="40" \n</world>');
    await hover("<flocker", 11, /^cone.*degrees/);
    await tab.page.keyboard.press("ArrowUp");
    await tab.page.keyboard.press("End");
    await tab.page.keyboard.type("detec");
    await tab.page.getByRole("option", { name: "detection" }).waitFor();
    await tab.page.keyboard.press("Escape");
    await tab.save(SOLUTION);
});
