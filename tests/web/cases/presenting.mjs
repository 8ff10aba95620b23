// Presenting, in the page and from a lecture's site.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { read, Tab } from "../driver.mjs";
import { check, light, lightTab, nativeHash, newcomer, site } from "../suite.mjs";

const slider = (tab, name) => tab.page.getByRole("slider", { name, exact: true });
const reads = (tab, name, text) =>
    tab.page
        .locator(`[aria-label="${name}"][aria-valuetext="${text}"]`)
        .waitFor({ state: "attached" });
const isAt = (tab, name) => tab.page.waitForFunction((end) => location.hash.endsWith(end), name);

async function press(tab, ...keys) {
    for (const key of keys) {
        await tab.page.keyboard.press(key);
    }
}

/** With the mouse, on the painted slider. */
async function clickEnd(tab, name) {
    const { x, y, width, height } = await slider(tab, name).boundingBox();
    await tab.page.mouse.click(x + width - 2, y + height / 2);
}

check("a clicker works in the gallery, on arrival and after any click", async () => {
    const tab = await lightTab("#gallery=birds", { viewport: { width: 900, height: 500 } });
    await press(tab, "PageDown");
    await isAt(tab, "=fish");
    await tab.page.locator("#gallery a", { hasText: "Birds" }).first().click();
    await isAt(tab, "=birds");
    await slider(tab, "cw slider").click();
    await press(tab, "PageDown");
    await isAt(tab, "=fish");
    await tab.button("Show").focus();
    await press(tab, "p");
    await tab.shows("#slide-words", /^Fish/);
    await slider(tab, "surge").waitFor({ state: "attached" });
    await press(tab, "ArrowRight");
    await isAt(tab, "=nematodes");
});

check("in full screen the sliders and the Show menu can be used", async () => {
    const tab = await lightTab("#gallery=nematodes&present", {
        viewport: { width: 900, height: 500 },
    });
    await clickEnd(tab, "alignment");
    await reads(tab, "alignment", await slider(tab, "alignment").getAttribute("max"));
    await tab.button("Show").click();
    const { x, y, width, height } = await tab.page.locator("#look-menu").boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 900 && y + height <= 500);
    await tab.page.getByLabel("Trails").click();
    await tab.page.locator("[data-action=trails]:not(:checked)").waitFor({ state: "attached" });
});

check("&present shows the picture in a small frame", async () => {
    const tab = await lightTab("#open=fo1&step=0&present");
    for (const view of ["open=fo1", "gallery=stars"]) {
        await tab.go(`${view}&step=0&present`);
        for (const [width, height] of [
            [800, 450],
            [480, 640],
            [360, 240],
        ]) {
            await tab.page.setViewportSize({ width, height });
            const box = await tab.picture.boundingBox();
            assert.ok(
                box.width === width && box.y === 0 && box.height > height - 50,
                `${view} ${width}`,
            );
        }
    }
});

check("the students' page has no caption that explains a demo", async () => {
    const tab = await Tab.open(await newcomer(), `${light()}#gallery=split&present`);
    await tab.shows("#slide-words", /^Split[^\n]*$/);
    assert.equal(await tab.page.locator(".slide-slider").count(), 0);
});

const FLOCK = `<world title="Order" caption="Look &lt;here&gt;" try="Press up" versus="aw=0"
    sliders="aw=0..4, detection=0..100 (radius)">
    <defaults><flocker aw="2" detection="50" separation="10"/></defaults><flocker count="30"/></world>`;
const brain = (body) =>
    `#include "flocker.h"\nDecision deliberate(Flocker *f, const Percept *p, size_t n) { ${body} }\n`;
const STORIES = [
    ["Ada", 2, "return (Decision){.speed = 1, .turn = 0.01};"],
    ["Loop", 2, "for (;;) {}"],
    /* No one call is too long, but a step takes many minutes. */
    ["Slow", 3000, "for (volatile int i = 0; i < 5e7; i++) {} return (Decision){0};"],
    ["Typo", 2, "return nothing"],
];
let released;

/** One world of the lecturer's, the four stories, and a scene. Gives the site's folder. */
function lecture() {
    if (released === undefined) {
        for (const [index, [name, count, body]] of STORIES.entries()) {
            fs.mkdirSync(path.join(site.folder, `class/${index}`), { recursive: true });
            site.write(`class/${index}/story.xml`, `<world><flocker count="${count}"/></world>`);
            site.write(`class/${index}/title.txt`, name);
            site.write(`class/${index}/flocker.c`, brain(body));
        }
        const worlds = [site.write("order.xml", FLOCK), "class", "nematodes"];
        released = site.said("release", "--for", "lecture", "-o", "any/path", ...worlds);
    }
    return path.join(site.folder, "any/path");
}

async function fromDisk(hash = "") {
    const context = await newcomer({ offline: true, viewport: { width: 800, height: 450 } });
    return Tab.open(context, `file://${lecture()}/index.html${hash}`);
}

check("a lecture says what it holds, and has no source and no compiler", () => {
    const names = fs.readdirSync(lecture(), { recursive: true });
    assert.match(released, /It holds the compiled solution/);
    assert.match(released, /warning: class\/3\/flocker.c does not compile/);
    assert.ok(names.includes("licences.txt") && names.includes("source/relink.tar.gz"));
    assert.deepEqual(
        names.filter((name) => /compiler|check|\.c$/.test(name)),
        [],
    );
    const telling = read("grader/assignments/flocking/solution/flocker.c").match(/\S.*->\w+_weight.*/g);
    assert.ok(telling.length >= 5);
    for (const name of names.filter((each) => each.startsWith("data/"))) {
        const letters = /"(.*)"/.exec(fs.readFileSync(path.join(lecture(), name), "utf8"))[1];
        const inside = site.unzipped(Buffer.from(letters, "base64"));
        assert.ok(!telling.some((line) => inside.includes(line)), name);
    }
    const refusal = (...words) => site.said("release", "--for", "lecture", "-o", ...words);
    assert.match(refusal("course/flocking"), /is the students' page/);
    assert.match(
        refusal("x", site.write("slip.xml", '<world sliders="ww"/>')),
        /slip.xml: in sliders, "ww"/,
    );
});

check(
    "a lecture runs from the disk, with two settings side by side, and a link keeps them",
    async () => {
        const tab = await fromDisk("#step=20");
        assert.equal(await tab.hashAt(20), nativeHash("order.xml", 20));
        assert.equal(await tab.text("#slide-words"), "Order\nLook <here>\nPress up");
        await press(tab, "ArrowUp", "Shift+ArrowDown", "ArrowDown");
        await reads(tab, "radius", "45");
        await reads(tab, "alignment", "2.2");
        await tab.page.waitForTimeout(600); /* for the address to catch up */
        const other = await fromDisk(`${new URL(tab.page.url()).hash}&step=20`);
        const radius = ["--set", "flocker.detection=45"];
        assert.equal(
            await other.hashAt(20),
            nativeHash("order.xml", 20, ...radius, "--set", "flocker.aw=2.2"),
        );
        /* The hash is that of the side which was clicked last. */
        await other.page.mouse.click(480, 80);
        const held = nativeHash("order.xml", 20, ...radius, "--set", "flocker.aw=0");
        assert.notEqual(held, nativeHash("order.xml", 20, ...radius));
        await other.page.locator(`#step[title$="${held}"]`).waitFor({ state: "attached" });
        await press(other, "Shift+R");
        await reads(other, "radius", "50");
    },
);

check("a story runs on its own code, and no story stops the lecture", async () => {
    const tab = await fromDisk("#slide=2&step=9");
    const own = nativeHash("class/0/story.xml", 9, "--brain", "class/0/flocker.c");
    assert.equal(await tab.hashAt(9), own);
    await press(tab, "PageDown");
    await tab.shows("#banner", /flocker.c:2/);
    await press(tab, "ArrowRight");
    await tab.page.waitForTimeout(1500);
    await press(tab, "PageDown");
    await tab.shows("#banner", /does not compile/);
    await press(tab, "ArrowRight");
    await tab.shows("#slide-words", /^Nematodes/);
    await tab.shows("#step", /step \d\d/);
});

check("a lecture runs in a sandboxed frame on a host, and later with no network", async () => {
    lecture();
    const sandbox =
        '<iframe sandbox="allow-scripts" src="any/path/" width="640" height="360"></iframe>';
    site.write("deck.html", sandbox);
    const page = await (await newcomer({ serviceWorkers: "allow" })).newPage();
    await page.goto(`${site.origin}/deck.html`);
    await page
        .frameLocator("iframe")
        .locator("#step", { hasText: /step \d\d/ })
        .waitFor();
    await page.goto(`${site.origin}/any/path/`);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    site.isDown = true;
    try {
        await page.goto(`${site.origin}/any/path/index.html#slide=2`);
        await page.locator("#slide-words", { hasText: "Ada" }).waitFor({ state: "attached" });
        await page.locator("#step", { hasText: /step \d\d/ }).waitFor();
    } finally {
        site.isDown = false;
    }
});
