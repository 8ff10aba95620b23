// Work is never lost: history, undo, other tabs, a moved page, a frame and full storage.
import assert from "node:assert/strict";
import path from "node:path";
import { read, Tab } from "../driver.mjs";
import { check, handIn, light, lightTab, members, newcomer, site, STARTER } from "../suite.mjs";

const FUNCTION = /^WeightedForce separation_force[^]*?^\}\n/m;

async function restore(tab, words) {
    await tab.button("History").click();
    await tab.page.locator("#versions button", { hasText: words }).first().click();
    await tab.button("Restore").click();
    await tab.shows("#notice", /Restored/);
}

check(
    "a function that is deleted comes back after a reload, by undo and from History",
    async () => {
        const tab = await lightTab();
        const mine = STARTER.replace(FUNCTION, (found) =>
            found.replace("Your code here", "An hour's work"),
        );
        await tab.type("flocker.c", mine);
        await tab.page.waitForTimeout(600);
        await tab.type("flocker.c", mine.replace(FUNCTION, ""));
        await tab.reload();
        await tab.editor("flocker.c").press("Control+z");
        assert.equal(await tab.fileText("flocker.c"), mine);
        await tab.editor("flocker.c").press("Control+y");
        assert.doesNotMatch(await tab.fileText("flocker.c"), /An hour/);
        await tab.button("History").click();
        await tab.page
            .locator("#versions button", { hasText: "Before a deletion" })
            .first()
            .click();
        await tab.page.getByLabel("Changes to show").selectOption("now");
        await tab.shows("#changes .cm-deletedChunk", /An hour's work/);
        await tab.button("Restore").click();
        await tab.stores("flocker.c", /An hour/);
        assert.equal(await tab.fileText("flocker.c"), mine);
        await restore(tab, "Before restoring");
        await tab.stores("flocker.c", /^(?![^]*An hour)/);
    },
);

check("a version is kept as time passes", async () => {
    const context = await newcomer();
    await context.clock.install();
    const tab = await Tab.open(context, light());
    await tab.editor("flocker.c").pressSequentially("int a;");
    await context.clock.fastForward("01:01");
    await tab.editor("flocker.c").pressSequentially("int b;");
    await restore(tab, "As you worked");
    assert.equal(await tab.fileText("flocker.c"), `int a;${STARTER}`);
});

check("changes to a sample world are kept, with a way back, and are not handed in", async () => {
    const tab = await lightTab();
    const original = await tab.fileText("fo1.xml");
    for (const key of ["Home", "o", "Enter"]) {
        await tab.picture.press(key);
    }
    await tab.button("Original").waitFor();
    await tab.reload();
    assert.equal(
        (await tab.fileText("fo1.xml")).split("<rock").length,
        original.split("<rock").length + 1,
    );
    assert.ok(members((await handIn(tab)).archive).every(([name]) => !name.includes("fo1")));
    await tab.button("Original").click();
    await tab.button("Start again").click();
    await tab.button("Original").waitFor({ state: "hidden" });
    assert.equal(await tab.fileText("fo1.xml"), original);
});

check("Ctrl+Z takes back one's own typing, and not another tab's", async () => {
    const tab = await lightTab();
    const other = await Tab.open(tab.page.context(), light());
    await tab.editor("flocker.c").pressSequentially("int mine;");
    await other.shows(".cm-content", /int mine;/);
    await other.editor("flocker.c").press("Control+End");
    await other.page.keyboard.type("int theirs;");
    await tab.page.bringToFront();
    await tab.page.evaluate(() => dispatchEvent(new Event("focus")));
    await tab.stores("flocker.c", /theirs;/);
    for (let presses = 0; presses < 12; presses++) {
        await tab.editor("flocker.c").press("Control+z");
    }
    assert.equal(await tab.fileText("flocker.c"), `${STARTER}int theirs;`);
});

check(
    "what the released page stored and linked opens whole, also when the path has changed",
    async () => {
        const {
            path: was,
            storage,
            files,
            link,
            world,
        } = JSON.parse(read("tests/web/released.json"));
        assert.equal(was, new URL(light()).pathname);
        const localStorage = Object.entries(storage).map(([name, value]) => ({ name, value }));
        const tab = await lightTab(link, {
            storageState: { origins: [{ origin: site.origin, localStorage }] },
        });
        assert.equal(await tab.fileText("\\(link\\).xml"), world);
        const hasAll = async () => {
            for (const [name, text] of Object.entries(files)) {
                assert.equal(await tab.fileText(name), text);
            }
        };
        await hasAll();
        await tab.page.goto(light(2));
        await tab.reload();
        await tab.shows("#bars", /work for this assignment from when the page was at \/light\/1\//);
        await tab.button("Bring it here").click();
        await tab.shows("#notice", /Restored/);
        await tab.reload();
        await hasAll();
        assert.equal(await tab.text("#bars"), "");
    },
);

check("in a frame it says so, and offers its own tab with the work", async () => {
    const context = await newcomer({ serviceWorkers: "allow" });
    const page = await context.newPage();
    const frameOf = async (sandbox) => {
        site.write(
            "host.html",
            `<iframe sandbox="${sandbox}" src="${light()}" width="1250" height="690"></iframe>`,
        );
        await page.goto(`${site.origin}/host.html`);
        return page.frameLocator("iframe");
    };
    await (await frameOf("")).getByRole("link", { name: "its own tab" }).waitFor();
    await (await frameOf("allow-scripts")).getByText(/inside a sandbox.*own tab: http/).waitFor();
    const frame = await frameOf("allow-scripts allow-same-origin");
    await frame.getByText("This page is inside another").waitFor();
    await frame.getByRole("textbox", { name: "flocker.c" }).pressSequentially("int framed;");
    await frame.getByRole("button", { name: "Hand in" }).click();
    assert.match(
        await frame.locator("#bar-hand-in").textContent(),
        /^(?!.*Packed).*frame blocks downloads/,
    );
    await frame.getByRole("button", { name: "Its own tab" }).last().click();
    const address = await frame.getByLabel("Address").inputValue();
    await frame.getByRole("button", { name: "OK" }).click();

    /* Another browser stands for storage that is apart. */
    const tab = await Tab.open(await newcomer(), address);
    await tab.button("Open it").click();
    await tab.stores("flocker.c", /^int framed;/);
    assert.equal(new URL(tab.page.url()).hash, "");
});

check("storage that is full loses nothing silently", async () => {
    const tab = await lightTab();
    tab.page.on("dialog", (dialog) => dialog.accept());
    await tab.page.evaluate(() => {
        for (let [size, key] = [1 << 22, 0]; size >= 1;) {
            try {
                localStorage.setItem(key++, "x".repeat(size));
            } catch {
                size >>= 1;
            }
        }
    });
    await tab.type("flocker.c", `/* no room */${STARTER}`);
    await tab.shows("#alarm", /not keeping your work/);
    await tab.reload();
    assert.equal(await tab.fileText("flocker.c"), `/* no room */${STARTER}`);
    await tab.shows("#alarm", /not keeping your work/);

    await tab.page.evaluate(() => {
        IDBObjectStore.prototype.put = () => {
            throw new DOMException("It is full.", "QuotaExceededError");
        };
    });
    await tab.menu("Start this file again");
    await tab.button("Start again").click();
    await tab.shows("#alarm", /History is not being kept/);
    const { bytes } = await tab.download(() => tab.button("Download it and go on").click());
    assert.match(
        Object.fromEntries(members(site.write("earlier.zip", bytes)))["flocker.c"],
        /no room/,
    );
    assert.equal(await tab.fileText("flocker.c"), STARTER);
    await restore(tab, "Before starting");
    assert.match(await tab.fileText("flocker.c"), /no room/);
});

check(
    "an older archive, or another assignment's, is named with its mismatch, and leaves no stray file",
    async () => {
        const tab = await lightTab();
        const chooser = tab.page.getByLabel("Files to open");
        await tab.type("flocker.c", "/* older */");
        const { archive } = await handIn(tab);
        await tab.type("flocker.c", "/* newer */");
        await tab.addFile("extra.h", "#define EXTRA 1\n");
        await chooser.setInputFiles(archive);
        await tab.shows(
            "#question",
            /handin.zip is older than your work.*has no extra.h, which will be taken out/,
        );
        await tab.button("Replace").click();
        await tab.shows("#notice", /Opened/);
        assert.deepEqual(await tab.stored(), { "flocker.c": "/* older */" });
        await restore(tab, "Before opening handin.zip");
        assert.equal(await tab.fileText("extra.h"), "#define EXTRA 1\n");

        site.flockwork("start", "hunting", "--assignment", "hunt");
        site.flockwork("handin", "hunting", "-o", "hunt.zip");
        await chooser.setInputFiles(path.join(site.folder, "hunt.zip"));
        await tab.shows("#question", /hunt.zip: .*assignment hunt, and not for flocking/);
        await tab.button("Only visit it").click();
        await tab.shows("#bars", /visiting hunt.zip.*assignment hunt/);
        assert.equal((await tab.stored())["flocker.c"], "/* newer */");
    },
);
