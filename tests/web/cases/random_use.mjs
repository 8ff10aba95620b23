// Two tabs are used at random, and then every version that was checked is restored.
// FLOCKWORK_SEED and FLOCKWORK_STEPS choose another run, or a longer one.
import assert from "node:assert/strict";
import { Tab } from "../driver.mjs";
import { check, light, lightTab } from "../suite.mjs";

function randomFrom(seed) {
    return (below) => (seed = (seed * 48271) % 2147483647) % below;
}

/** Each does something in the tab, and gives the files that it should leave. */
const MOVES = {
    async types(tab, files, word) {
        await tab.tab("flocker.c");
        await tab.editor("flocker.c").press("Control+End");
        await tab.page.keyboard.type(word);
        return { ...files, "flocker.c": files["flocker.c"] + word };
    },
    async deletes(tab, files, word, random) {
        await tab.tab("flocker.c");
        await tab.editor("flocker.c").press("Control+End");
        const count = 1 + random(4);
        for (let presses = 0; presses < count; presses++) {
            await tab.page.keyboard.press("Backspace");
        }
        return { ...files, "flocker.c": files["flocker.c"].slice(0, -count) };
    },
    async wipes(tab, files, word) {
        await tab.type("flocker.c", word);
        return { ...files, "flocker.c": word };
    },
    async opens(tab, files, word, random) {
        const name = ["flocker.c", "notes.txt", "mine.h"][random(3)];
        await tab.page
            .getByLabel("Files to open")
            .setInputFiles({ name, mimeType: "", buffer: Buffer.from(word) });
        if (name in files) {
            await tab.button("Replace").click();
        }
        await tab.stores(name, new RegExp(`^${word}$`));
        return { ...files, [name]: word };
    },
    async reloads(tab, files) {
        await tab.reload();
        return files;
    },
};

check("every version that was checked can be restored, whatever two tabs did", async () => {
    const random = randomFrom(Number(process.env.FLOCKWORK_SEED ?? 23));
    const tabs = [await lightTab("#open=fo1&step=0")];
    tabs.push(await Tab.open(tabs[0].page.context(), `${light()}#open=fo1&step=0`));
    const moves = Object.values(MOVES);
    const checked = [];
    let files = await MOVES.wipes(tabs[0], {}, "begun");
    const hasAll = async (tab, wanted) => {
        await tab.stores("flocker.c", new RegExp(`^${wanted["flocker.c"]}$`));
        assert.deepEqual(await tab.stored(), wanted);
        await tab.tab("flocker.c");
        await tab.shows("#editor .cm-content", new RegExp(`^${wanted["flocker.c"]}$`));
    };
    for (let step = 0; step < Number(process.env.FLOCKWORK_STEPS ?? 15); step++) {
        const tab = tabs[random(2)];
        await tab.page.bringToFront();
        await hasAll(tab, files);
        files = await moves[random(moves.length)](tab, files, `w${step}x`, random);
        if (random(3) === 0) {
            /* No score is waited for: the next move may be a reload. */
            await tab.button("Check").click();
            checked.push(files);
        }
    }
    assert.ok(checked.length > 0);

    const [tab] = tabs;
    await tabs[1].page.close();
    await tab.reload();
    await MOVES.wipes(tab, files, "ended");
    const rows = tab.page.locator("#versions button", { hasText: "Checked" });
    const restored = [];
    for (let at = 0, count = 1; at < count; at++) {
        await tab.button("History").click();
        await rows.first().waitFor();
        count = await rows.count();
        await rows.nth(count - 1 - at).click();
        await tab.button("Restore").click();
        await tab.stores("flocker.c", /^(?!ended)/);
        restored.push(await tab.stored());
        await MOVES.wipes(tab, files, `ended${at}`);
    }
    const distinct = (list) =>
        new Set(list.map((each) => JSON.stringify(Object.entries(each).sort())));
    assert.deepEqual(distinct(restored), distinct(checked));
});
