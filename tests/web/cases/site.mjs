// What a released site holds, and what it downloads.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { read, ROOT, Tab } from "../driver.mjs";
import { check, light, nativeHash, newcomer, site, studentTab } from "../suite.mjs";

check("the gallery plays without the compiler, and the scenes are the native ones", async () => {
    const tab = await studentTab(`${site.url}#gallery`);
    for (const scene of ["nematodes", "stars", "fish", "birds"]) {
        await tab.go("gallery=split&step=0");
        await tab.hashAt(0);
        await tab.go(`gallery=${scene}&step=90`);
        assert.equal(await tab.hashAt(90), nativeHash(scene, 90), scene);
    }
    for (const demo of ["split", "stuck", "story", "colors", "scatter"]) {
        await tab.go(`gallery=${demo}&step=0`);
        const start = await tab.hashAt(0);
        await tab.go(`gallery=${demo}&step=100`);
        assert.notEqual(await tab.hashAt(100), start, demo);
    }
    assert.deepEqual(
        site.served.filter((file) => file.path.includes("compiler/")),
        [],
    );
});

check("nothing in the site holds the solution, or how a demo was tuned", () => {
    const folder = path.join(site.folder, "course/flocking");
    const names = fs
        .readdirSync(folder, { recursive: true })
        .filter((name) => /\.(zip|json|js|html)$/.test(name));
    const contents = (name) =>
        name.endsWith(".zip")
            ? execFileSync("unzip", ["-p", name], {
                  cwd: folder,
                  encoding: "latin1",
                  maxBuffer: 1 << 28,
              })
            : fs.readFileSync(path.join(folder, name), "latin1");
    const cuts = read("grader/assignments/flocking/solution/flocker.c")
        .split("BEGIN SOLUTION")
        .slice(1);
    const lines = cuts.flatMap((cut) =>
        cut
            .split("END SOLUTION")[0]
            .split("\n")
            .map((line) => line.trim()),
    );
    const telling = lines.filter((line) => /flocking->\w+_weight/.test(line));
    assert.ok(telling.length >= 5);
    for (const name of names) {
        const text = contents(name);
        assert.deepEqual(
            telling.filter((line) => text.includes(line)),
            [],
            name,
        );
    }
    const weights = (text) => [...new Set(text.match(/ cw="[^"]*"/g))];
    assert.deepEqual(weights(read("worlds/demo/colors.xml")), [' cw="3"']);
    assert.deepEqual(weights(contents("gallery/colors.zip")), [' cw="10"']);
});

check("the starter compiles, with progress shown, and earns nothing", async () => {
    const tab = await studentTab();
    await tab.page.getByRole("link", { name: "Workbench" }).click();
    await tab.page.getByRole("progressbar").waitFor();
    await tab.shows("#compiler", /^Compiled/);
    await tab.shows("#handout", /Steer|steer round/);
    assert.equal(await tab.fileText("flocker.c"), read("student/flocker.c"));
    assert.equal(await tab.check(), "0 / 100");
});

check(
    "the workbench's first picture needs under 2 MB, and it asks for its storage to last",
    async () => {
        const context = await newcomer();
        await context.addInitScript(() => {
            (navigator.storage ?? {}).persist = async () => (window.hasAsked = true);
        });
        site.served.length = 0;
        const tab = await Tab.open(context, light());
        await tab.shows("#handout", /Getting started/);
        const first = site.served.filter((file) => !/checker|checks/.test(file.path));
        assert.ok(first.some((file) => file.path.endsWith("world.zip")));
        assert.ok(first.reduce((sum, { bytes }) => sum + bytes, 0) < 2e6);
        assert.equal(await tab.page.evaluate(() => window.hasAsked), true);
    },
);

check("each hand-out speaks of its own tools", async () => {
    const tab = await studentTab();
    const text = await tab.text("#handout");
    assert.doesNotMatch(
        text,
        /flockwork [a-z]+ ?(-|$|\w+\d)|flockwork (spar|view|grade)|gdb|VS Code|terminal/,
    );
    assert.match(text, /draw a wall/);
    await tab.tab("Assignment");
    await tab.page.getByRole("link", { name: "▶ fs1" }).click();
    assert.equal(
        await tab.page.getByLabel("World", { exact: true }).last().inputValue(),
        "fs1.xml",
    );
    site.flockwork("start", "terminal");
    const terminal = fs.readFileSync(path.join(site.folder, "terminal/README.md"), "utf8");
    assert.match(terminal, /gdb/);
    assert.doesNotMatch(terminal, /New file|Sliders/);
});

check("no shipped hand-out gives the page a command that it has no button for", () => {
    const folder = path.join(ROOT, "grader/assignments");
    const texts = fs.readdirSync(folder).map((name) => path.join(folder, name, "README.md"));
    for (const file of texts.filter((each) => fs.existsSync(each))) {
        const open = [];
        let shown = "";
        for (const piece of fs
            .readFileSync(file, "utf8")
            .split(/(<!-- (?:if|choice|else|end).*?-->)/)) {
            if (piece === "<!-- end -->") {
                open.pop();
            } else if (piece === "<!-- else -->") {
                open.push({ "<!-- if page -->": "<!-- if terminal -->" }[open.pop()]);
            } else if (/^<!-- (if|choice)/.test(piece)) {
                open.push(piece);
            } else if (!open.includes("<!-- if terminal -->")) {
                shown += piece;
            }
        }
        const buttons = /`flockwork (view [\w.-]+( --ghost)?|grade|handin|spar)`/g;
        assert.deepEqual(
            shown.replace(buttons, "").match(/.*(`flockwork [a-z]|gdb|\.\.\/run).*/g),
            null,
            file,
        );
    }
});

test("release says what to install, and leaves other folders alone", () => {
    fs.mkdirSync(path.join(site.folder, "notes"));
    site.write("notes/index.html", "mine");
    assert.throws(
        () => site.flockwork("release", "--for", "web", "-o", "notes"),
        /is not an earlier page/,
    );
    const bare = path.join(site.folder, "bin");
    fs.mkdirSync(bare);
    for (const tool of ["dirname", "realpath"]) {
        fs.symlinkSync(`/usr/bin/${tool}`, path.join(bare, tool));
    }
    const build = () =>
        execFileSync("/bin/bash", [path.join(ROOT, "src/web/build"), bare], {
            env: { PATH: bare },
            stdio: "pipe",
        });
    assert.throws(build, /apt-get install nodejs npm .*clang lld/);
});
