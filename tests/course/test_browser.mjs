// The class's pages and the contest's, in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { CHROMIUM, read, ROOT, SOLUTION } from "../web/driver.mjs";
import { launch, story, Term } from "./marker.mjs";

/** How many random orders are played. */
const ORDERS = Number(process.env.FLOCKWORK_MARKING_ORDERS ?? 1);

let browser;
before(async () => (browser = CHROMIUM && (await launch())));
after(() => browser?.close());

/** The body gets a class that has been graded once, and a browser that has never seen it. */
function check(name, ids, body) {
    test(name, { skip: !CHROMIUM && "there is no chromium" }, async () => {
        const term = new Term(ids);
        const context = await browser.newContext({ locale: "en-US", viewport: { width: 1280, height: 720 } });
        context.setDefaultTimeout(120_000);
        try {
            if (ids.length > 0) {
                term.run();
            }
            await body(term, context);
            assert.deepEqual(term.faults, []);
        } finally {
            await context.close();
            term.remove();
        }
    });
}

/** Lets every clock move on, also the coarse one that dates files. */
const later = () => new Promise((resolve) => setTimeout(resolve, 15));

check("a change after a run is there on reopening, and a cleared mark stays cleared", ["ann", "bo"], async (term, context) => {
    let tab = await term.open(context);
    await tab.field("ann").fill("6.5");
    await tab.field("bo").fill("2");
    term.run([await tab.save()]);
    await tab.field("ann").fill("4");
    await tab.page.close();
    term.edit("bo", "story", "");
    term.run();
    tab = await term.open(context);
    const shown = [await tab.field("ann").inputValue(), await tab.field("bo").inputValue(), await tab.status()];
    assert.deepEqual(shown, ["4", "", "1 not saved"]);
});

check("a withdrawn mark is gone, in whatever order the files come", ["ann", "bo"], async (term, context) => {
    const files = [];
    for (const [mark, comment] of [["3", "Good"], ["", ""]]) {
        const tab = await term.open(context);
        await tab.field("ann").fill(mark);
        await tab.field("ann", "comment").fill(comment);
        await tab.field("bo").fill(`${5 + files.length}`);
        files.push(await tab.save());
        await tab.page.close();
    }
    fs.renameSync(term.path("out"), term.path("unmarked"));
    for (const runs of [[files], [[files[1], files[0]]], [[files[0]], [files[1]]], [[files[1]], [files[0]]]]) {
        execFileSync("sh", ["-c", "rm -rf out && cp -a unmarked out"], { cwd: term.folder });
        runs.forEach((some) => term.run(some));
        assert.deepEqual([term.mark("ann"), term.mark("ann", "comment"), term.mark("bo")], ["", "", "6"]);
    }
});

check("a mark may have a decimal comma, and what is no mark is not saved", ["ann"], async (term, context) => {
    const tab = await term.open(context);
    for (const wrong of ["7/8", "0;5", "1 2", "9", "-1", "1e0", "0,5,5"]) {
        await tab.field("ann").fill(wrong);
        assert.equal(await tab.field("ann").evaluate((field) => field.checkValidity()), false, wrong);
    }
    await tab.field("ann").clear();
    await tab.field("ann").pressSequentially("0,5");
    term.run([await tab.save()]);
    assert.equal(term.mark("ann"), "0.5");
});

check("an old tab does not undo a regrade, even with a clock that is fast", ["ann", "bo"], async (term, context) => {
    await context.clock.setFixedTime(Date.now() + 3600_000);
    const tab = await term.open(context);
    await tab.field("ann").fill("3");
    term.run([await tab.save()]);
    term.edit("ann", "story", "7");
    await tab.field("bo").fill("5");
    term.run([await tab.save()]);
    assert.deepEqual([term.mark("ann"), term.mark("bo")], ["7", "5"]);

    await context.clock.setFixedTime(Date.now() - 3600_000);
    const slow = await term.open(context);
    await slow.field("ann").fill("1");
    term.run([await slow.save()]);
    assert.equal(term.mark("ann"), "1");
});

check("marks that a spreadsheet saved over are pointed out, with their copy", ["ann"], async (term, context) => {
    const opened = fs.readFileSync(term.path("out/marks.csv"));
    const tab = await term.open(context);
    await tab.field("ann").fill("3");
    const file = await tab.save();
    term.run([file]);
    term.write("out/marks.csv", opened);
    const printed = term.run([file]);
    assert.match(printed, /marked \(0\).csv was already taken in/);
    fs.copyFileSync(term.path(/saved over them, they are in (.*)/.exec(printed)[1]), term.path("out/marks.csv"));
    term.run();
    assert.equal(term.table("out/grades.csv")[0].total, "3");
});

check("what the released page saved, and kept in the browser, is taken in", [], async (term, context) => {
    execFileSync("tar", ["-xf", `${ROOT}/tests/course/marked_in_a9db6ca/marking.tar.xz`], { cwd: term.folder });
    const ids = ["ann", "bo", "cy", "dee"];
    const kept = fs.readFileSync(term.path("storage.json"), "utf8").replaceAll("FOLDER", term.folder);
    term.run();
    const tab = await term.open(context);
    await tab.page.evaluate((text) => void Object.assign(localStorage, JSON.parse(text)), kept);
    await tab.page.reload();
    assert.deepEqual(await Promise.all(ids.map((id) => tab.field(id).inputValue())), ["7", "5", "4", ""]);
    assert.equal(await tab.field("bo", "comment").inputValue(), "Not saved yet");
    term.run([], "--take-marks", "marked.csv");
    assert.deepEqual(ids.map((id) => term.mark(id)), ["7", "5", "4", ""]);
});

/** Whole numbers below a bound, the same for the same seed. */
function dice(seed) {
    let state = Math.imul(seed, 0x9e3779b9) | 1;
    return (bound) => {
        state ^= state << 13;
        state ^= state >>> 17;
        state ^= state << 5;
        return (state >>> 8) % bound;
    };
}

/**
 * Two markers, each with a browser of their own, and an instructor with a spreadsheet. The model only
 * remembers the last decision on each cell. A file has one time, so saving marks.csv decides every cell
 * in which it differs from what the last run left.
 */
async function playOrder(seed, term, context) {
    const roll = dice(seed);
    const pick = (list) => list[roll(list.length)];
    const cells = [["ann", "story"], ["ann", "comment"], ["bo", "story"]];
    const values = { story: ["", "", "3", "6.5", "7"], comment: ["", "Good", "Très bien"] };
    const inFile = () => cells.map((cell) => term.mark(...cell));
    const other = await browser.newContext();
    const tabs = await Promise.all([context, context, other].map((each) => term.open(each)));
    const [steps, saved, waiting, edits] = [[], [], [], []];
    const typed = cells.map(() => ({ value: "", step: -1 }));
    let lastRun = inFile();
    let lastEdit = -1;

    async function save(tab) {
        await later();
        if (await tab.page.isEnabled("#save")) {
            saved.push(await tab.save());
            waiting.push(saved.at(-1));
        }
    }
    function run(files) {
        inFile().forEach((value, i) => value !== lastRun[i] && (edits[i] = { value, step: lastEdit }));
        term.run(files);
        lastRun = inFile();
    }
    const decided = () => typed.map((page, i) => (edits[i]?.step > page.step ? edits[i] : page).value);

    /** Everyone saves and every file is handed in, so nothing that was decided is still on its way. */
    async function settle() {
        for (const tab of tabs) {
            await save(tab);
        }
        run(waiting.splice(0));
        assert.deepEqual(inFile(), decided(), `seed ${seed}:\n${steps.join("\n")}`);
    }

    for (let step = 0; step < 45; step++) {
        const [t, c] = [roll(tabs.length), roll(cells.length)];
        const value = pick(values[cells[c][1]]);
        const action = step % 15 === 14 ? "settle" : pick(["mark", "mark", "mark", "save", "save", "reopen", "edit", "run", "run"]);
        steps.push(`${action}: tab ${t}, ${cells[c]}, "${value}"`);
        if (action === "mark" && (await tabs[t].field(...cells[c]).inputValue()) !== value) {
            await tabs[t].field(...cells[c]).fill(value);
            typed[c] = { value, step };
        } else if (action === "save") {
            await save(tabs[t]);
        } else if (action === "reopen") {
            await tabs[t].page.reload();
        } else if (action === "edit") {
            term.edit(...cells[c], value);
            lastEdit = step;
        } else if (action === "run") {
            // Any one file that is waiting, and now and then an old one again.
            run([...waiting.splice(roll(waiting.length + 1), 1), ...saved.filter(() => roll(6) === 0)]);
        } else if (action === "settle") {
            await settle();
        }
        await later();
    }
    for (const tab of tabs) {
        await tab.page.reload();
        const shown = await Promise.all(cells.map((cell) => tab.field(...cell).inputValue()));
        assert.deepEqual([shown, await tab.status()], [decided(), ""], `seed ${seed}:\n${steps.join("\n")}`);
    }
    await other.close();
}

for (let seed = 1; seed <= ORDERS; seed++) {
    check(`the last decision stands in random order ${seed}`, ["ann", "bo"], (term, context) => playOrder(seed, term, context));
}

check("both pages have one filter, and films can be paused and enlarged", [], async (term, context) => {
    const people = [
        ["12", "Ann Example", "Sec 1"], ["120", "Łucja O'Sample", "Sec 2"], ["22", "Bo Two", "Sec 2"],
        ["32", "Cy Demo", "Sec 20"], ["42", "Dee Test", "Sec 1 and Sec 2"],
    ];
    people.forEach(([id], number) => term.write(`export/${id}/story.xml`, story(number)));
    term.write("roster.csv", `id,name,section\n${people.join("\n")}\n`);
    term.write("out/marks.csv", "id,story\n22,4\n");
    term.run([], "--roster", "roster.csv");
    const expected = {
        "sec 2 unmarked": "Dee Łucja", marked: "Bo",
        "unmarked SEC2": "Dee Łucja", "sec 1": "Ann Dee", "sec 3": "", 12: "Ann",
        "ann example": "Ann", "Example, Ann": "Ann", "lucja osam": "Łucja", "": "Ann Bo Cy Dee Łucja",
    };
    for (const [name, names] of [["index", "#students tbody tr:not([hidden]) th a"], ["marking", "article:not([hidden]) h2 a"]]) {
        const { page } = await term.open(context, `out/${name}.html`);
        const found = async () => (await page.locator(names).allTextContents()).map((each) => each.split(" ")[0]).sort().join(" ");
        for (const [query, who] of Object.entries(expected)) {
            await page.fill("[type=search]", query);
            assert.equal(await found(), who, `${name}: ${query}`);
        }
        await page.fill("[type=search]", "cy");
        await page.click(names);
        await page.waitForURL(/feedback/);
        await page.goBack();
        await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50)));
        assert.deepEqual([await page.inputValue("[type=search]"), await found()], ["cy", "Cy"]);

        const film = page.locator(".film:visible").first();
        const picture = async () => (await film.locator("canvas").screenshot()).toString("base64");
        await film.getByRole("button", { name: "Pause" }).click();
        await film.getByRole("slider").fill("10");
        await page.waitForTimeout(200);
        const still = await picture();
        await page.waitForTimeout(300);
        assert.ok(still === (await picture()), "a paused film stands still");
        await film.getByRole("slider").fill("40");
        await page.waitForTimeout(200);
        assert.ok(still !== (await picture()), "the slider moves it");
        await film.getByRole("button", { name: "Enlarge" }).click();
        await film.getByRole("button", { name: "Close" }).waitFor();
        assert.ok((await film.locator("canvas").boundingBox()).height > 500);
        await page.close();
    }
});

check("similar programs are lined up, and only shared code is marked", [], async (term, context) => {
    const own = Array.from({ length: 12 }, (_, i) => `    x = x * ${i + 2} + sin(x - ${7 * i}) / ${i + 3};`);
    const program = (lines) => `#error not compiled\ndouble f(double x)\n{\n${lines.join("\n")}\n}\n`;
    term.write("export/ann/flocker.c", program(own));
    term.write("export/bo/flocker.c", program(own.flatMap((line, i) => [`${line} // my own ${i}`, "/* words */"])));
    term.run();
    const { page } = await term.open(context, "out/similar/1.html");
    const rows = await page.$$eval("#compared tbody tr", (all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));
    assert.deepEqual(rows.filter((row) => row[1].includes("sin(")),
        own.map((line, i) => [`${4 + i}`, line, `${4 + 2 * i}`, `${line} // my own ${i}`]));
    const marked = (await page.locator("mark").allTextContents()).join("\n");
    assert.ok(marked.includes(own[5].trim()));
    assert.doesNotMatch(marked, /my own|words/);
});

check("a hall can follow the final with a clicker", [], async (term, context) => {
    const long = "Maximiliana Wolfeschlegelsteinhausen-Bergerdorff and Bartholomew Featherstonehaugh";
    term.write(`export/${long}/flocker.c`, SOLUTION);
    term.write("export/bo/flocker.c", read("student/flocker.c"));
    term.flockwork("contest", "export", "-o", "out", "--matches", "1");
    const { page } = await term.open(context, "out/index.html");
    await page.click("#final .full");
    await page.waitForFunction(() => document.fullscreenElement && document.activeElement.tagName !== "BUTTON");
    const isWhole = (name) => name.scrollWidth <= name.clientWidth && name.getBoundingClientRect().bottom < innerHeight;
    assert.ok(await page.locator("#final bdi", { hasText: long }).evaluate(isWhole));
    assert.deepEqual(await page.locator("#final .legend span:visible").allTextContents(), ["Light: one point", "Predator", "Rock"]);
    const press = async (key) => {
        await page.keyboard.press(key);
        return `${await page.textContent("#final .controls span")}, ${await page.textContent("#final .play")}`;
    };
    assert.equal(await press("PageDown"), "Game 1 of 2, Pause");
    assert.equal(await press("PageDown"), "Game 2 of 2, Pause");
    assert.equal(await press("PageDown"), "Game 2 of 2, Play");
    assert.equal(await page.textContent("#final [role=status]"), `${long} wins`);
    await press("PageUp");
    assert.equal(await press("PageUp"), "Game 1 of 2, Play");
});
