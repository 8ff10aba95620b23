// Tablets and small laptops.
import assert from "node:assert/strict";
import { read, SOLUTION } from "../driver.mjs";
import { check, lightTab, nativeScore, site, STARTER, studentTab, WORLDS } from "../suite.mjs";

/** Whether all of it is on the screen, with nothing over its middle. */
function isInView(locator) {
    return locator.evaluate((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const over = element.getRootNode().elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return (
            top >= 0 &&
            left >= 0 &&
            bottom <= innerHeight &&
            right <= innerWidth &&
            element.contains(over)
        );
    });
}

async function atSize(tab, width, height, body) {
    await tab.page.setViewportSize({ width, height });
    try {
        await body();
    } finally {
        await tab.page.setViewportSize({ width: 1280, height: 720 });
    }
}

check("the homework is done by touch at 820 by 1180, where a pinch zooms", async () => {
    const tab = await studentTab();
    const { page } = tab;
    const tapTab = (name) => page.getByRole("tab", { name, exact: true }).tap();
    await atSize(tab, 820, 1180, async () => {
        await tab.go("open=fo1&step=0");
        for (const [name, text] of [
            ["flocker.c", SOLUTION],
            ...WORLDS.map((each) => [each, read(`tests/grader/worlds/${each}`)]),
        ]) {
            await tapTab(name);
            await tab.type(name, text);
        }
        for (const part of [page.locator("#editor"), tab.picture, tab.button("Check")]) {
            assert.ok(await isInView(part));
        }
        const rocks = async () => (await tab.stored())["story.xml"].split("<rock").length;
        const before = await rocks();
        await page.locator("#tools").getByRole("button", { name: "Add a rock" }).tap();
        await tab.picture.tap({ position: { x: 300, y: 300 } });
        await tab.stores("story.xml", new RegExp(`(<rock[^]*?){${before}}`));

        const { x, y } = await tab.picture.boundingBox();
        const picture = () => tab.picture.screenshot();
        const wide = await picture();
        const touch = await page.context().newCDPSession(page);
        for (const [type, gap] of [
            ["touchStart", 20],
            ["touchMove", 50],
            ["touchMove", 90],
            ["touchEnd"],
        ]) {
            const touchPoints = gap
                ? [-1, 1].map((side, id) => ({ id, x: x + 200 + side * gap, y: y + 200 }))
                : [];
            await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
        }
        await page.waitForTimeout(300);
        assert.notDeepEqual(await picture(), wide);
        assert.equal(await rocks(), before + 1);
        await tab.button("Undo in the world").tap();
        await tab.button("Select and move").tap();

        const { bytes } = await tab.download(() => tab.button("Hand in").tap());
        assert.equal(await tab.score(), "100 / 100");
        assert.equal(nativeScore(site.write("touch.zip", bytes)), "100 / 100");
        assert.ok(await isInView(page.locator("#report-body nav")));
        await page.locator("#report").evaluate((pane) => (pane.scrollTop = pane.scrollHeight));
        assert.ok(await isInView(page.getByText("Nothing has been sent")));
        await tab.button("Dismiss").tap();
        await tapTab("World");
        assert.ok(await isInView(tab.picture));
    });
});

check("at 1024 by 640 the force table is in view, and the report has room", async () => {
    const tab = await studentTab();
    await atSize(tab, 1024, 640, async () => {
        await tab.save(SOLUTION);
        await tab.go("open=fl1&step=3&select=2");
        await tab.hashAt(3);
        await tab.tab("Forces");
        assert.ok(await isInView(tab.page.locator("#force-rows tr").last()));
        assert.ok((await tab.picture.boundingBox()).height > 250);
        await tab.tab("Report");
        assert.ok((await tab.page.locator("#report").boundingBox()).width > 450);
        assert.ok(await isInView(tab.page.locator("#editor")));
    });
});

check("the starter's and the header's lines fit at any width", async () => {
    const tab = await lightTab();
    for (const [name, text] of [
        ["flocker.c", STARTER],
        ["flocker.h", read("student/flocker.h")],
    ]) {
        await (name === "flocker.h" ? tab.menu("Read flocker.h") : tab.tab(name));
        for (const width of [820, 1024, 1280, 1920]) {
            await tab.page.setViewportSize({ width, height: 1180 });
            await tab.page.waitForTimeout(200);
            const { overflow, wrapped } = await tab.page.evaluate(() => {
                const { scrollWidth, clientWidth } = document.querySelector(".cm-scroller");
                const lines = [...document.querySelectorAll(".cm-line")];
                const tall = lines.filter((line) => line.offsetHeight > 25);
                return {
                    overflow: scrollWidth - clientWidth,
                    wrapped: tall.map((line) => line.textContent),
                };
            });
            assert.equal(overflow, 0);
            /* Ragged is a line that wraps, and then breaks again where the file does. */
            const ragged = wrapped.filter((line) => /\/\*(?!.*\*\/).*[^.:]$|\([^)]*,$/.test(line));
            assert.deepEqual(
                width === 820 || width === 1920 ? wrapped : ragged,
                [],
                `${name} at ${width}`,
            );
        }
        assert.equal(await tab.fileText(name), text);
    }
});
