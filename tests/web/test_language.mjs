// The page and the grader take the same C. This talks to the page's checker, and draws nothing.
// With FLOCKWORK_ALONE=1 each row of odd_c.txt has a flocker.c to itself.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { CHROMIUM, Site, SOLUTION, read, solutionWith } from "./driver.mjs";

const COMPILERS = (process.env.FLOCKWORK_COMPILERS ?? "gcc clang").split(" ");
const TOGETHER = process.env.FLOCKWORK_ALONE ? 1 : 14;
const options = { skip: CHROMIUM === undefined && "there is no Chromium" };

const ROWS = read("tests/web/odd_c.txt")
    .split(/^== /m)
    .slice(1)
    .map((row) => {
        const [, name, body, condition] = /^(.*)\n([^]*)^=> (.*)/m.exec(row);
        const [top, ...others] = body.split(/^-- /m);
        const files = others.map((other) => /^(.*)\n([^]*)/.exec(other).slice(1));
        return { name, top, condition, files };
    });

let site;
let page;

before(async () => {
    if (options.skip) {
        return;
    }
    site = await new Site().start();
    page = await (await site.visitor()).newPage();
    site.write("course/flocking/blank.html", "<title>Blank</title>");
    await page.goto(`${site.url}blank.html`);
    await page.evaluate(() => (globalThis.worker = new Worker("checker.js", { type: "module" })));
    await checker("load");
});

after(() => site?.stop());

function checker(name, ...values) {
    const call = (request) =>
        new Promise((resolve, reject) => {
            worker.onerror = (event) => reject(new Error(event.message));
            worker.onmessage = ({ data }) =>
                "id" in data &&
                ("error" in data ? reject(new Error(data.error)) : resolve(data.result));
            worker.postMessage(request);
        });
    return page.evaluate(call, { id: 1, name, values });
}

/** The score and the report from the page, and from the grader with each compiler. */
async function everywhere(files) {
    const { score, text } = await checker("check", files);
    const results = [{ where: "the page", score: parseFloat(score), text }];
    const folder = fs.mkdtempSync(path.join(site.folder, "work-"));
    Object.entries(files).forEach(([name, each]) =>
        fs.writeFileSync(path.join(folder, name), each),
    );
    for (const where of COMPILERS) {
        process.env.FLOCKWORK_CC = where;
        const json = JSON.parse(site.flockwork("grade", folder, "--json", "--no-failures"));
        const words = [json.output, ...json.tests.map((each) => each.output)].join("\n");
        results.push({ where, score: json.score, text: words });
    }
    return results;
}

const flat = (text) => text.replace(/\s+/g, " ");

test("the table has at least 40 rows", () => assert.ok(ROWS.length >= 40));

for (let first = 0; first < ROWS.length; first += TOGETHER) {
    const rows = ROWS.slice(first, first + TOGETHER);
    test(`full marks: ${rows.map((row) => row.name).join("; ")}`, options, async () => {
        const checks = rows.map((row) => `\n    assert("${row.name}" && (${row.condition}));`);
        const answer = SOLUTION.replace(
            / deliberate\([^)]*\)\n\{/,
            (found) => found + checks.join(""),
        );
        assert.notEqual(answer, SOLUTION);
        const text = `${rows.map((row) => row.top).join("")}#include <assert.h>\n${answer}`;
        const files = {
            "flocker.c": text,
            ...Object.fromEntries(rows.flatMap((row) => row.files)),
        };
        const wrong = (await everywhere(files)).filter(({ score }) => score !== 76);
        assert.equal(
            wrong.map((each) => `${each.where}: ${each.text.slice(0, 1200)}`).join("\n"),
            "",
        );
    });
}

test("percepts[-1] is a crash at that line, with one score everywhere", options, async () => {
    const slip = "int best = -1; if (count > 0 && percepts[best].distance > 1e9) count = 0;";
    const { text, line } = solutionWith("following", slip);
    const results = await everywhere({ "flocker.c": text });
    for (const each of results) {
        assert.match(flat(each.text), new RegExp(`flocker.c:${line}: .{0,40}crashed`), each.where);
        assert.ok(each.score < 76 && each.score === results[0].score, each.where);
    }
    assert.match(flat(results[0].text), /index below 0/);
});

test("slips have the same lines and the same score everywhere", options, async () => {
    const text = read("tests/grader/answers/plain.c")
        .replace("double weight = f->separation_weight", "int weight = f->separation_weight")
        .replace("1 / band", "1")
        .replace("!closest ||", "!closest &&");
    const results = await everywhere({ "flocker.c": text });
    const lines = (each) => [...flat(each.text).matchAll(/look at flocker.c:(\d+)/g)].map((found) => found[1]);
    for (const each of results) {
        assert.deepEqual([each.score, lines(each)], [67, ["33", "51", "74"]], each.where);
    }
});

test("where the page is the stricter, it says what to write", options, async () => {
    const rows = [
        ["const double PI = acos(-1);", /#define PI \(acos\(-1\)\)/],
        ["int outer(void) { int inner(void) { return 1; } return inner(); }", /outside the others/],
        ["void f(int n) { struct { double a[n]; } s; }", /a fixed size/],
        ["void f(void) { g(); }\nvoid g(void) {}", /put its prototype there/],
        ["void f(int *_Nonnull p) {}", /standard C/],
        ['char text[] = {\n#embed "flocker.c"\n};', /standard C/],
        ["int f(int n) { return __builtin_elementwise_abs(n); }", /standard C/],
        ["int two[2], n = _Countof(two);", /standard C/],
        ["const int SIZES[] = {2, 3};\nint sized[SIZES[0]];", /a plain number/],
        ["const struct { int n; } most = {2};\nenum { MOST = most.n };", /a plain number/],
    ];
    for (const [top, advice] of rows) {
        const { messages } = await checker("compile", { "flocker.c": `${top}\n${SOLUTION}` });
        assert.match(messages, /^flocker\.c:\d+:\d+: error/m);
        assert.match(messages, advice);
    }
});

test("a true mistake is not hidden among what was mended", options, async () => {
    const text = `const int N = 5;\nint sized[N];\ndouble y1;\nint wrong = missing;\n${SOLUTION}`;
    for (const each of await everywhere({ "flocker.c": text })) {
        assert.deepEqual(each.text.match(/flocker\.c:\d+(?=:\d+: error)/g).slice(0, 1), [
            "flocker.c:4",
        ]);
    }
});

test(
    "an undefined helper and a crash in another file have a file and a line",
    options,
    async () => {
        const { text } = solutionWith("following", "helper(count);");
        const files = { "flocker.c": `void helper(size_t);\n${text}` };
        files["helper.c"] = "void absent(void);\nvoid helper(size_t count)\n{\n    absent();\n}\n";
        assert.match((await checker("compile", files)).messages, /^helper\.c:4: error: .*absent/m);
        files["helper.c"] = '#include "deep.h"\nvoid helper(size_t count) { deep(NULL); }\n';
        files["deep.h"] = "static void deep(volatile int *none)\n{\n    *none = 1;\n}\n";
        assert.match(flat((await checker("check", files)).text), /deep\.h:3: deep\(\) crashed/);
    },
);

test("a separate program runs, within a brain's limits", options, async () => {
    const files = { "flocker.c": SOLUTION, "twice.c": "int twice(int x) { return 2 * x; }" };
    const run = (text, ...words) =>
        checker(
            "run",
            { ...files, "mine.c": `#include <stdio.h>\n#include <stdlib.h>\n${text}` },
            "mine.c",
            words,
        );
    const own =
        'enum Color { LIGHT }; int twice(int);\nint main(int n, char **w) { printf("%d %s", twice(n), w[1]); }';
    assert.deepEqual(await run(own, 'a "b"'), { output: '4 a "b"', messages: "", failed: false });
    const tester =
        '#include "flocker.h"\nint main() { printf("%g", deliberate(&(Flocker){.max_speed = 3}, 0, 0).speed); }';
    assert.equal((await run(tester)).output, "3");
    const random = 'void main(void) { printf("%d", rand()); }';
    assert.notEqual((await run(random)).output, (await run(random)).output);
    assert.match((await run("int main(void) { return 3; }")).messages, /status 3/);
    const endless = await run('int main(void) { puts("on");\nfor (;;) {} }');
    assert.deepEqual([endless.output, endless.failed], ["on\n", true]);
    assert.match(endless.messages, /^mine\.c:4: the program was stopped at the limit of 2 s/);
});
