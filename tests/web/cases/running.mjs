// The student's code in a world: its errors, its output and what it is given.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { read, ROOT, SOLUTION, solutionWith } from "../driver.mjs";
import { check, linkTo, nativeHash, site, studentTab } from "../suite.mjs";

check("an error shows at its line, and printf in the console", async () => {
    const tab = await studentTab();
    const broken = solutionWith("deliberate", "int oops = nothing;");
    await tab.save(broken.text);
    await tab.shows(
        "#problems",
        new RegExp(`flocker.c:${broken.line} use of undeclared identifier 'nothing'`),
    );
    await tab.page
        .getByRole("button", { name: `flocker.c:${broken.line}` })
        .first()
        .click();
    await tab.shows(".cm-lintRange-error", /^nothing$/);
    assert.equal(await tab.check(), "0 / 100");

    await tab.save(solutionWith("deliberate", 'printf("<b>%zu</b> seen, é\\n", count);').text);
    await tab.go("open=fs1&step=2");
    await tab.tab("Output");
    await tab.shows("#output", /step 1, flocker \d<b>\d+<\/b> seen, é/);
    assert.equal(await tab.text("#problems"), "");
});

const FAULTS = [
    ['for (;;) printf("again %zu\\n", count);', /was stopped at the limit of 2 s/],
    [
        "const Percept *p = count > 999 ? percepts : NULL; self->memory[0] = p->angle;",
        /it used a NULL pointer/,
    ],
    ["char *volatile name = NULL; self->memory[0] = strlen(name);", /it used a NULL pointer/],
    [
        "static Percept kept; kept = percepts[count]; show_force(self, (char *)&kept, kept.along);",
        /past the end of the percepts/,
    ],
    ["int few[2] = {0}; few[count + 2] = 1; self->memory[0] = few[0];", /past the end of an array/],
    ['char *volatile text = "constant"; text[0] = 1;', /segmentation fault/],
    ["self->memory[0] = 7 / (count / 1000);", /divided a whole number by zero/],
    ["self->memory[0] = deliberate(self, percepts, count).turn + 1;", /ran out of stack/],
    ["assert(count > 999);", /assert\(count > 999\) failed/],
    ["void *volatile block = malloc(9); free(block); free(block);", /free\(\) twice/],
    ["for (;;) { volatile char *block = malloc(1 << 20); *block = 1; }", /ran out of memory/],
    ["exit(0);", /called exit\(\)/],
];

check("each fault gives its line and its cause, and the world runs on after a fix", async () => {
    const tab = await studentTab();
    /* One build holds them all, and a world chooses one by its flocker's speed. */
    const cases = FAULTS.map(
        ([statements], index) => `if (self->speed == ${index + 1}) { ${statements} }`,
    );
    const { text } = solutionWith("deliberate", cases.join("\n    "));
    await tab.save(text);
    for (const [index, [statements, cause]] of FAULTS.entries()) {
        const line = text.split("\n").findIndex((each) => each.includes(statements)) + 1;
        await tab.go(
            linkTo(`<world><flocker speed="${index + 1}" forwardMax="20"/><rock x="90"/></world>`),
        );
        const where = /stack/.test(cause.source) ? "\\d+" : line;
        await tab.shows(
            "#banner",
            new RegExp(
                `^flocker.c:${where}: .*step 0, flocker 1: deliberate\\(\\) .*${cause.source}`,
            ),
        );
    }
    assert.ok((await tab.text("#output")).length < 150_000);
    await tab.save(
        "Decision deliberate(Flocker *self, const Percept *seen, size_t count)\n{\nfor (;;) {}\n}",
    );
    await tab.shows("#banner", /^flocker.c:3: .*endless loop/);
    await tab.save(SOLUTION);
    await tab.shows("#banner", /^$/);
    await tab.shows("#step", /step [1-9]/);
});

check(
    "a mended crash gives way to a typo elsewhere, and the world goes on once both are gone",
    async () => {
        const tab = await studentTab();
        await tab.save(solutionWith("deliberate", "assert(++self->memory[0] < 3);").text);
        await tab.go("open=fo1");
        await tab.shows("#banner", /step 2.*assert/);
        const typo = solutionWith("centering", "int oops = nothing;");
        await tab.save(typo.text);
        await tab.shows("#problems", /undeclared identifier/);
        assert.deepEqual(await tab.page.locator(".problem button").allTextContents(), [
            `flocker.c:${typo.line}`,
        ]);
        assert.equal(await tab.text("#banner"), "Nothing moves until the code compiles.");
        await tab.save(SOLUTION);
        await tab.shows("#step", /step ([3-9]|\d\d)/);
    },
);

check(
    "a NaN, an undefined helper and a crash in a header each have a line and a link",
    async () => {
        const tab = await studentTab();
        const follows = async (file, line, code) => {
            await tab.tab("split.xml");
            await tab.page
                .locator("#problems")
                .getByRole("button", { name: `${file}:${line}` })
                .first()
                .click();
            await tab.editor(file).waitFor();
            assert.ok((await tab.text("#editor .cm-activeLine")).includes(code));
            await tab.go("open=fo1");
        };
        await tab.addFile(
            "mine.h",
            "static int share(int whole, int parts)\n{\n    return whole / parts;\n}\n",
        );
        const crash = solutionWith("deliberate", "self->memory[0] = share(7, count / 1000);");
        await tab.save(`#include "mine.h"\n${crash.text}`);
        await tab.go("open=fo1");
        await tab.shows("#problems", /mine.h:3/);
        await follows("mine.h", 3, "whole / parts");

        const missing = solutionWith(
            "deliberate",
            "double helper(void); self->memory[0] = helper();",
        );
        await tab.save(missing.text);
        await tab.shows("#problems", /helper/);
        await follows("flocker.c", missing.line, "helper()");

        const nan = solutionWith(
            "deliberate",
            "return (Decision){.turn = sqrt(-1.0 - count), .speed = 1};",
        );
        await tab.save(nan.text);
        await tab.shows("#banner", /NaN/);
        await follows("flocker.c", nan.line, "sqrt");
        await tab.tab("mine.h");
        await tab.menu("Delete this file");
        await tab.button("Delete").click();
    },
);

check(
    "printf names its flocker, and a selected one is heard however much the rest print",
    async () => {
        const tab = await studentTab();
        const flock = linkTo(
            '<world><flocker x="9"/><flocker/><flocker count="33"/><flocker id="99" speed="3"/></world>',
        );
        await tab.save(solutionWith("deliberate", 'printf("speed %-400g\\n", self->speed);').text);
        await tab.go(`${flock}&step=0`);
        await tab.tab("Output");
        await tab.shows("#output", /^step 0, flocker 1speed 0 +\n+step 0, flocker 2speed/);
        await tab.picture.press("n");
        await tab.shows("#output", /^(step 0, flocker 1speed 0\s+)+$/);
        await tab.go(`${flock}&step=0&select=99`);
        await tab.hashAt(0);
        await tab.button("Step forward").click();
        await tab.shows(
            "#output",
            /^(step \d, flocker 99speed [\d.]+\s+)*step 1, flocker 99speed [\d.]+\s+$/,
        );
        await tab.tab("Problems");
    },
);

check("a step of many slow calls gives way to the next world", async () => {
    const tab = await studentTab();
    await tab.save(
        solutionWith("deliberate", "for (volatile int i = 0; count > 99 && i < 2e7; i++) {}").text,
    );
    /* The page waits 10 s for the world, and here that timer runs ten times as fast. */
    await tab.page.evaluate(() => {
        const usual = (window.usualTimeout = setTimeout);
        window.setTimeout = (action, time) => usual(action, time === 10_000 ? 1000 : time);
    });
    await tab.go(linkTo('<world><flocker count="5000" size="1"/></world>'));
    await tab.page.waitForTimeout(1000);
    await tab.go("open=fo1");
    await tab.shows("#notice", /taking too long/);
    await tab.page.evaluate(() => void (window.setTimeout = window.usualTimeout));
    await tab.shows("#step", /step [1-9]/);
    await tab.save(SOLUTION);
});

check("the course worlds give the native hashes, also after a rewind", async () => {
    const tab = await studentTab();
    await tab.save(SOLUTION);
    const brain = site.write("solved.c", SOLUTION);
    for (const file of fs.readdirSync(path.join(ROOT, "worlds/course"))) {
        const name = path.basename(file, ".xml");
        await tab.go(`open=${name}&step=150`);
        assert.equal(await tab.hashAt(150), nativeHash(name, 150, "--brain", brain), name);
        await tab.button("Step back").click();
        assert.equal(await tab.hashAt(149), nativeHash(name, 149, "--brain", brain), name);
    }
});

check("a click gives a flocker's forces and percepts, and saving gives new arrows", async () => {
    const tab = await studentTab();
    await tab.go(
        `${linkTo('<world><flocker x="250" y="250" heading="0"/><light x="250" y="350"/></world>')}&step=0`,
    );
    await tab.hashAt(0);
    await tab.page.getByRole("application", { name: "The world" }).click();
    await tab.shows("#subject", /flocker 1/);
    await tab.shows("#force-rows", /following5\.0090\.0° right1/);
    const [names, cells] = await Promise.all(
        ["#seen-head th", "#seen-rows td"].map((each) => tab.page.locator(each).allTextContents()),
    );
    const percept = Object.fromEntries(names.map((name, at) => [name, cells[at]]));
    const struct = /\{([^{}]*)\} Percept;/.exec(read("student/flocker.h"))[1];
    for (const [, field] of struct.matchAll(/^ +\w+ (\w+);/gm)) {
        assert.ok(percept[field], field);
    }
    assert.deepEqual([percept.i, percept.category, percept.who], ["0", "LIGHT", "light 2"]);
    assert.deepEqual(
        [percept.distance, percept.angle].map((text) => Number(text).toFixed(2)),
        ["100.00", "1.57"],
    );
    await tab.save(solutionWith("deliberate", 'show_force(self, "mine", force_make(3, -1));').text);
    await tab.shows("#force-rows", /mine3\.0057\.3° left/);
    await tab.tab("Sliders");
    await tab.page.getByRole("slider", { name: "lw slider" }).fill("8");
    await tab.shows("#force-rows", /following8\.00/);
    await tab.tab("Forces");
});

check("a program that prints a random world is run, and its world opens", async () => {
    const tab = await studentTab();
    await tab.addFile(
        "generate.c",
        `#include <stdio.h>\n#include <stdlib.h>\nint main(void)\n{\n    puts("<world>");
    for (int i = 0; i < 9; i++) printf("<rock x='%d' y='%d'/>\\n", rand() % 500, rand() % 500);
    puts("</world>");\n}\n`,
    );
    await tab.button("Run").click();
    await tab.shows("#files", /printed/);
    assert.equal((await tab.fileText("\\(printed\\).xml")).match(/<rock x='\d+'/g).length, 9);
    assert.equal(await tab.text("#problems"), "");
    await tab.tab("generate.c");
    await tab.menu("Delete this file");
    await tab.button("Delete").click();
});

check("sparring gives the command's result, and a game to watch", async () => {
    const tab = await studentTab();
    await tab.save(SOLUTION);
    await tab.go("open=fo1&step=0");
    await tab.tab("Assignment");
    await tab.page.getByRole("link", { name: "Spar", exact: true }).click();
    const native = site.flockwork("spar", site.write("solved.c", SOLUTION)).match(/you won.*/g);
    await tab.shows("#sparring", /expertyou won|forfeits/);
    assert.deepEqual(await tab.page.locator("#sparring span").allTextContents(), native);
    await tab.button("Watch game 2").last().click();
    await tab.shows("#step", /step [1-9]/);
    assert.equal(await tab.page.locator("#worlds").inputValue(), "(replay).xml");
});
