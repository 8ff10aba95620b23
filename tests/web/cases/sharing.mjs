// Links, asking for help, and visits.
import assert from "node:assert/strict";
import { SOLUTION, solutionWith } from "../driver.mjs";
import { check, lightTab, linkTo, nativeHash, site, STARTER, studentTab } from "../suite.mjs";

check("a link to a flock says why the starter does not move it", async () => {
    const tab = await studentTab();
    await tab.save(STARTER);
    await tab.go(linkTo('<world><flocker count="9"/></world>'));
    await tab.shows("#banner", /asks for a speed of 0.*code that runs is yours/);
});

check("a link opens what was on screen, or says that it cannot", async () => {
    const tab = await studentTab();
    await tab.save(SOLUTION);
    await tab.go("open=fl1&step=0");
    const start = await tab.hashAt(0);
    await tab.picture.press("t");
    await tab.page.locator("[data-action=trails]:checked").waitFor({ state: "attached" });
    const atStart = await tab.copiedLink();
    await tab.picture.press("t");
    await tab.go("open=fo1&step=5");
    await tab.hashAt(5);
    await tab.go(atStart);
    assert.equal(await tab.hashAt(0), start);
    await tab.page.locator("[data-action=trails]:checked").waitFor({ state: "attached" });
    await tab.picture.press("t");

    await tab.go("open=fl1&step=9&select=2");
    const before = await tab.hashAt(9);
    await tab.picture.press("Control+ArrowUp");
    await tab.page.locator(`#step:not([title$="${before}"])`).waitFor();
    await tab.copiedLink();
    await tab.shows("#question", /changed on the way/);
    await tab.button("OK").click();

    await tab.go("gallery=birds&step=0");
    await tab.hashAt(0);
    await tab.page.getByRole("textbox", { name: "count", exact: true }).fill("7");
    await tab.page.keyboard.press("Enter");
    await tab.picture.press("Shift+ArrowRight");
    const tuned = await tab.hashAt(10);
    assert.notEqual(tuned, nativeHash("birds", 10));
    const scene = await tab.copiedLink();
    await tab.go("open=fo1&step=5");
    await tab.hashAt(5);
    await tab.go(scene);
    assert.equal(await tab.hashAt(10), tuned);
    await tab.go("open=fo1");
});

check(
    "a reload stays in the world that one went to from a link, and keeps changes to the link's",
    async () => {
        const tab = await lightTab(`#${linkTo("<world><rock/></world>")}`);
        await tab.tab("story.xml");
        await tab.reload();
        assert.equal(await tab.page.locator("#worlds").inputValue(), "story.xml");
        await tab.go(linkTo("<world><rock/></world>"));
        await tab.type("\\(link\\).xml", "<world><light/></world>");
        await tab.reload();
        assert.equal(await tab.fileText("\\(link\\).xml"), "<world><light/></world>");
    },
);

check(
    "a request for help opens as a visit, from a link or a file, and touches nothing",
    async () => {
        const tab = await studentTab();
        const theirs = solutionWith("deliberate", "self->max_speed = 3; /* é */");
        await tab.save(theirs.text);
        await tab.go("open=fl1&step=0");
        await tab.hashAt(0);
        await tab.picture.press("o");
        await tab.picture.press("Enter");
        await tab.stores("(tried) fl1.xml", /rock/);
        await tab.go("open=fl1&step=25&select=2");
        const seen = await tab.hashAt(25);
        await tab.button("Ask for help").click();
        const link = await tab.page.getByRole("textbox", { name: "Link" }).inputValue();
        const file = await tab.download(() => tab.button("Download as a file").click());

        /* The same tab then plays the reader, with other work. */
        await tab.button("Original").click();
        await tab.button("Start again").click();
        await tab.save(STARTER + "/* mine */");
        const own = await tab.stored();
        const chooser = tab.page.getByLabel("Files to open");
        for (const open of [
            () => tab.go(new URL(link).hash.slice(1)),
            () => chooser.setInputFiles(site.write(file.name, file.bytes)),
        ]) {
            await tab.go("open=fo1&step=0");
            await open();
            await tab.shows("#bars", /You are visiting a request for help/);
            assert.equal(await tab.hashAt(25), seen);
            await tab.shows("#subject", /flocker 2/);
            assert.equal(await tab.fileText("flocker.c"), theirs.text);
            assert.ok(await tab.button("Hand in").isDisabled());
            await tab.type("flocker.c", "/* scribbled by the reader */");
            await tab.type("story.xml", "<world/>");
            assert.deepEqual(await tab.stored(), own);
            await tab.button("Back to my work").click();
            assert.equal(await tab.fileText("flocker.c"), own["flocker.c"]);
        }
        await tab.editor("flocker.c").press("Control+z");
        assert.equal(await tab.fileText("flocker.c"), theirs.text);

        await tab.page
            .getByLabel("Hand-in to visit")
            .setInputFiles(site.write("flocker.c", SOLUTION));
        await tab.shows("#bars", /You are visiting flocker.c/);
        assert.equal(await tab.check(), "76 / 100");
        await tab.page.goBack();
        assert.equal(await tab.fileText("flocker.c"), theirs.text);
        assert.ok(await tab.page.locator("#score").isHidden());

        await tab.go(new URL(link).hash.slice(1, 200));
        await tab.shows("#question", /link is damaged/);
    },
);
