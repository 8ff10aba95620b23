// Editing code and worlds, undoing it, and saving pictures of them.
import assert from "node:assert/strict";
import { check, lightTab, nativeHash, site } from "../suite.mjs";

/** Waits until it is on the stage, since a key or a click before that goes to the last world. */
async function typeStory(tab, text) {
    await tab.type("story.xml", text);
    const hash = nativeHash(site.write("typed.xml", text), 0);
    await tab.page.locator(`#step[title$="${hash}"]`).waitFor({ state: "attached" });
}

check("a world is built by pointer, keys and XML, and a link carries it", async () => {
    const tab = await lightTab();
    const { picture } = tab;
    await typeStory(
        tab,
        '<world width="500" height="500">\n  <!-- kept -->\n  <rock x="250" y="250"/>\n</world>\n',
    );
    const { x, y, width, height } = await picture.boundingBox();
    await tab.page.mouse.move(x + width / 2, y + height / 2);
    await tab.page.mouse.down();
    await tab.page.mouse.move(x + width / 2 + 60, y + height / 2, { steps: 4 });
    await tab.page.mouse.up();
    await tab.shows(".cm-content", /kept.*<rock x="3\d\d" y="25\d"/);
    for (const key of ["l", "Enter", "Control+ArrowUp", "Control+ArrowUp", "Control+z", "v"]) {
        await picture.press(key);
    }
    await tab.shows(".cm-content", /<light x="250" y="245"/);
    const built = await tab.fileText("story.xml");

    const link = await tab.copiedLink();
    const broken = built.replace('y="245"', 'y="high"');
    await tab.type("story.xml", broken);
    await tab.shows("#problems", /story.xml:\d .*"high"/);
    await picture.press("Delete");
    await tab.shows("#notice", /Mend the world/);
    await tab.go(link);
    assert.equal(await tab.fileText("\\(link\\).xml"), built);
    assert.equal(await tab.fileText("story.xml"), broken);
    await tab.go(link.slice(0, 40));
    await tab.shows("#question", /link is damaged/);
    await tab.button("OK").click();
});

check(
    "Ctrl+Z after a slider undoes the whole drag, also after a reload, and no typing",
    async () => {
        const tab = await lightTab();
        const world = '<world>\n  <flocker lw="1"/>\n</world>\n';
        await typeStory(tab, world);
        await tab.type("flocker.c", "/* typed */");
        await tab.tab("Sliders");
        const slider = tab.page.getByRole("slider", { name: "lw slider" });
        const drag = async () => {
            await slider.scrollIntoViewIfNeeded();
            const { x, y, width, height } = await slider.boundingBox();
            await tab.page.mouse.move(x + width / 4, y + height / 2);
            await tab.page.mouse.down();
            await tab.page.mouse.move(x + width, y + height / 2, { steps: 5 });
            await tab.page.mouse.up();
            await tab.stores("story.xml", new RegExp(`lw="${await slider.getAttribute("max")}"`));
        };
        await drag();
        await tab.page.keyboard.press("Control+z");
        await tab.stores("story.xml", /lw="1"/);
        await drag();
        await tab.tab("story.xml");
        await tab.editor("story.xml").press("Control+z");
        assert.equal((await tab.stored())["story.xml"], world);
        await drag();
        await tab.reload();
        await tab.picture.press("Control+z");
        await tab.stores("story.xml", /lw="1"/);
        assert.equal((await tab.stored())["flocker.c"], "/* typed */");
    },
);

check(
    "a typed value goes to the agent that it was typed for, and the body's rows are folded",
    async () => {
        const tab = await lightTab();
        await typeStory(
            tab,
            '<world>\n<flocker x="50"/>\n<flocker x="250" y="250"/>\n</world>',
        );
        await tab.picture.press("n");
        await tab.tab("Sliders");
        await tab.shows("#scope", /flocker 1/);
        await tab.page.getByRole("textbox", { name: "lw", exact: true }).fill("17");
        await tab.picture.click();
        await tab.shows("#scope", /flocker 2/);
        await tab.stores("story.xml", /<flocker x="50" lw="17"\/>\s*<flocker x="250" y="250"\/>/);

        for (const scene of ["nematodes", "stars", "fish", "birds"]) {
            await tab.go("open=fo1&step=0");
            await tab.shows("#scope", /every flocker/);
            await tab.go(`gallery=${scene}&step=1`);
            await tab.hashAt(1);
            await tab.shows("#sliders details", /size/);
            const rows = await tab.page.locator("#sliders > .control").count();
            assert.ok(rows >= 3 && rows <= 10, `${scene} shows ${rows}`);
        }
    },
);

check("Enter after a field's name is a new line, and Tab takes the longer name", async () => {
    const tab = await lightTab();
    for (const [key, wanted] of [
        ["Enter", "flocking->separation\n"],
        ["Tab", "flocking->separation_weight"],
    ]) {
        await tab.type("flocker.c", "flocking");
        await tab.page.keyboard.type("->separation");
        await tab.shows(".cm-tooltip-autocomplete", /separation_weight/);
        /* CodeMirror takes no key in the moment after its list opens. */
        await tab.page.waitForTimeout(150);
        await tab.page.keyboard.press(key);
        assert.equal((await tab.stored())["flocker.c"].replace(/ +$/, ""), wanted);
    }
});

check("the plots are drawn, and a picture, a drawing, the plots and a film are saved", async () => {
    const tab = await lightTab("#gallery=fish&step=20", { viewport: { width: 900, height: 420 } });
    await tab.hashAt(20);
    await tab.tab("Plots");
    const plots = () => tab.page.locator("#charts").screenshot();
    const early = await plots();
    await tab.go("gallery=fish&step=60");
    const hash = await tab.hashAt(60);
    await tab.tab("Plots");
    assert.notDeepEqual(await plots(), early);
    const save = async (name, ...then) => {
        await tab.button("Save a picture or a film").click();
        return tab.download(async () => {
            await tab.page.locator("#save-menu").getByRole("button", { name }).click();
            await then[0]?.();
        });
    };
    const { width } = await tab.picture.boundingBox();
    const picture = await save("Picture");
    assert.deepEqual([picture.name, picture.bytes.readUInt32BE(16)], ["fish-60.png", 2 * width]);
    assert.equal((await save("The plots")).bytes.readUInt32BE(16), 1200);
    assert.match((await save("Drawing")).bytes.toString(), /^<svg[^]*<path/);
    const film = await save("Film", async () => {
        await tab.page.getByLabel("From step").fill("55");
        await tab.button("Record").click();
    });
    const frames = await tab.page.evaluate(
        async (bytes) => {
            const decoder = new ImageDecoder({ type: "image/gif", data: new Uint8Array(bytes) });
            await decoder.tracks.ready;
            await decoder.decode({ frameIndex: 5 });
            return decoder.tracks.selectedTrack.frameCount;
        },
        [...film.bytes],
    );
    assert.equal(frames, 6);
    assert.equal(await tab.hashAt(60), hash);
});
