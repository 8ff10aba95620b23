// Check and Hand in, against the native grader.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { read, SOLUTION, solutionWith, Tab } from "../driver.mjs";
import { check, handIn, members, nativeScore, site, studentTab, WORLDS } from "../suite.mjs";

async function starterWorlds(tab) {
    await tab.go("open=fo1&step=0");
    for (const name of Object.keys(await tab.stored()).filter((each) => WORLDS.includes(each))) {
        await tab.type(name, read(`student/${name}`));
    }
}

for (const [what, name, statements] of [
    [
        "is wrong",
        "separation",
        "static double kept[1000000]; if ((kept[count] += rand() + 1) > 0 && count > 2) return (WeightedForce){0, 0};",
    ],
    [
        "crashes",
        "centering",
        "if (flocking->does_centering && percepts[count].distance > 0) return force_make(1, 1);",
    ],
    ["loops", "following", "while (flocking->follows_light) {}"],
]) {
    check(`code that ${what} gets the native grader's score`, async () => {
        const tab = await studentTab();
        await starterWorlds(tab);
        await tab.save(solutionWith(name, statements).text);
        const { archive, score } = await handIn(tab);
        assert.equal(score, nativeScore(archive));
        assert.ok(parseFloat(score) >= 48 && parseFloat(score) < 76, score);
    });
}

check("the report is that of the students' own command", async () => {
    const tab = await studentTab();
    await tab.save(SOLUTION.replace("p->angle + M_PI", "-p->angle"));
    await tab.type("split.xml", read("tests/grader/worlds/split.xml"));
    const { archive } = await handIn(tab);
    const shown = await tab.download(() => tab.page.getByRole("link", { name: "as text" }).click());
    for (const name of ["assignment.zip", "checks.zip"]) {
        execFileSync("unzip", ["-q", `course/flocking/${name}`, "-d", "handed-out"], {
            cwd: site.folder,
        });
    }
    const native = site.flockwork("grade", archive, "--assignment", "handed-out/assignment");
    /* The command saves a failing world as a file, where the page's text holds it. */
    const common = (text) =>
        text.split("\n").filter((line) => !/see it|^ +<|^Confinement/.test(line));
    assert.deepEqual(common(shown.bytes.toString()), common(native.replaceAll("handin.zip/", "")));
    assert.match(native, /mirrors the angle/);
    await tab.page.getByRole("link", { name: "this world" }).first().click();
    await tab.shows("#force-rows", /separation\d/);
    await tab.shows("#files", /link/);
});

check("the finished homework gets full marks, in the archive that handin makes", async () => {
    const tab = await studentTab();
    await tab.save(SOLUTION);
    fs.mkdirSync(path.join(site.folder, "home"));
    site.write("home/flocker.c", SOLUTION);
    for (const name of WORLDS) {
        await tab.type(name, read(`tests/grader/worlds/${name}`));
        site.write(`home/${name}`, read(`tests/grader/worlds/${name}`));
    }
    const { archive, score } = await handIn(tab);
    assert.deepEqual([score, nativeScore(archive)], ["100 / 100", "100 / 100"]);
    await tab.button("History").click();
    await tab.shows("#versions button", /100 \/ 100Packed to hand in/);
    site.flockwork("handin", "home", "-o", "native.zip");
    assert.deepEqual(members(archive), members(path.join(site.folder, "native.zip")));
});

check("work is kept across two tabs, a crash and a reload, with the host gone", async () => {
    let tab = await studentTab();
    const student = tab.page.context();
    const other = await Tab.open(student, `${site.url}#gallery`);
    await other.page.evaluate(() => navigator.serviceWorker.ready);
    await tab.page.bringToFront();
    await tab.type("flocker.c", `/* first tab */\n${SOLUTION}`);
    await other.shows(".cm-content", /first tab/);
    await other.page.close();
    await tab.type("story.xml", "<world><!-- the last keystrokes --></world>");
    await tab.page.waitForTimeout(200);
    const crashed = tab.page.waitForEvent("crash");
    (await student.newCDPSession(tab.page)).send("Page.crash").catch(() => {});
    await crashed;
    await tab.page.close();

    site.isDown = true;
    tab = await studentTab(`${site.url}#gallery=story`);
    await tab.shows("#step", /step [1-9]/);
    await tab.page.reload();
    await tab.page.getByRole("link", { name: "Workbench" }).click();
    assert.match(await tab.fileText("story.xml"), /the last keystrokes/);
    assert.equal(await tab.fileText("flocker.c"), `/* first tab */\n${SOLUTION}`);
    assert.equal(await tab.check(), "92 / 100");
    site.isDown = false;
});

check("work opens from an archive and from files, however they were saved", async () => {
    const tab = await studentTab();
    const chooser = tab.page.getByLabel("Files to open");
    await chooser.setInputFiles(path.join(site.folder, "native.zip"));
    await tab.shows("#question", /replaces what you have written here in flocker.c, story.xml/);
    await tab.button("Replace").click();
    await tab.shows("#notice", /Opened/);
    assert.equal(await tab.fileText("story.xml"), read("tests/grader/worlds/story.xml"));

    const code = '#include "mine.h"\n/* é */\n' + SOLUTION;
    await chooser.setInputFiles([
        site.write(
            "Flocker (1).c",
            Buffer.from(`\ufeff${code.replaceAll("\n", "\r\n")}`, "utf16le"),
        ),
        site.write("mine.h", "#define MINE 1\n"),
        site.write(
            "cut.zip",
            fs.readFileSync(path.join(site.folder, "native.zip")).subarray(0, 300),
        ),
    ]);
    await tab.shows("#question", /cut.zip could not be opened/);
    await tab.button("Replace").click();
    await tab.shows("#files", /mine.h/);
    assert.equal(await tab.fileText("flocker.c"), code);
    const { archive, score } = await handIn(tab);
    assert.deepEqual([score, nativeScore(archive)], ["100 / 100", "100 / 100"]);
});
