// The browser's half of bench_web.py. It prints its figures as JSON.
import { Site, SOLUTION, Tab } from "../web/driver.mjs";

const [TRIALS, WARM_STEPS, TIMED_STEPS] = [7, 20, 100];
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const linkTo = (world) => `world=${encodeURIComponent(world)}`;

/** From the edit until the pane has the new decision, by the page's own clock. */
async function editToArrows(tab, speed, saves) {
    const solved = SOLUTION.replace("Decision deliberate(", "static Decision solved(");
    const code = `${solved}\nDecision deliberate(Flocker *f, const Percept *p, size_t n)
        { Decision d = solved(f, p, n); d.speed = ${speed}; return d; }\n`;
    const timing = tab.page.evaluate(async (wanted) => {
        const outcome = document.getElementById("outcome");
        await new Promise((resolve) => addEventListener("paste", resolve, { once: true }));
        const start = performance.now();
        await new Promise((resolve) => {
            const watch = new MutationObserver(
                () => outcome.textContent.includes(wanted) && resolve(),
            );
            watch.observe(outcome, { childList: true });
        });
        return performance.now() - start;
    }, `speed ${speed}.`);
    await tab.type("flocker.c", code);
    if (saves) {
        await tab.page.keyboard.press("Control+s");
    }
    return timing;
}

/** Compiling new code, and then opening its trace, each by the page's own clock. */
async function compileAndTrace(tab, trial) {
    const until = (id, pattern, press) =>
        tab.page.evaluate(
            async ([where, source, key]) => {
                const element = document.getElementById(where);
                const start = performance.now();
                dispatchEvent(new KeyboardEvent("keydown", key));
                await new Promise((resolve) => {
                    const look = () => new RegExp(source).test(element.textContent) && resolve();
                    new MutationObserver(look).observe(element, { childList: true });
                });
                return performance.now() - start;
            },
            [id, pattern.source, press],
        );
    const compiling = tab.page.evaluate(async () => {
        const status = document.getElementById("compiler");
        let start;
        await new Promise((resolve) => {
            new MutationObserver(() => {
                start ??= status.textContent === "Compiling…" ? performance.now() : undefined;
                void (start && status.textContent === "Compiled" && resolve());
            }).observe(status, { childList: true });
        });
        return performance.now() - start;
    });
    await tab.type("flocker.c", `${SOLUTION}\nconst int trial = ${trial};\n`);
    const times = [await compiling, await until("trace-place", /^deliberate/, { key: "F8" })];
    await tab.button("Close the trace").click();
    return times;
}

/** Pictures of a new step, and the frames that the browser gave the page in the same time. */
async function pace(tab, link) {
    await tab.go("open=fo1&step=0");
    await tab.hashAt(0);
    await tab.go(link);
    await tab.shows("#step", /step ([3-9]\d|\d{3,})/);
    return tab.page.evaluate(async (seconds) => {
        let [pictures, offered] = [0, 0];
        const watch = new MutationObserver((changes) => (pictures += changes.length));
        watch.observe(document.getElementById("step"), { childList: true });
        for (const end = performance.now() + 1000 * seconds; performance.now() < end; offered++) {
            await new Promise(requestAnimationFrame);
        }
        watch.disconnect();
        return [pictures / seconds, offered / seconds];
    }, 4);
}

/** Steps a second on the page, drawing included, and then on one native core, in turns. */
async function sideBySide(tab, world) {
    const file = site.write("crowd.xml", world);
    const brain = site.write("solution.c", SOLUTION); // the same code as the page has
    const timed = (steps) => {
        const start = performance.now();
        site.flockwork("sim", file, "--steps", steps, "--jobs", 1, "--brain", brain);
        return (performance.now() - start) / 1000;
    };
    const pairs = [];
    while (pairs.length < 3) {
        await tab.go(`${linkTo(world)}&step=${WARM_STEPS}`);
        await tab.hashAt(WARM_STEPS);
        const start = performance.now();
        await tab.page.locator("#time").evaluate((timeline, step) => {
            Object.assign(timeline, { max: step, value: step });
            timeline.dispatchEvent(new Event("input"));
        }, WARM_STEPS + TIMED_STEPS);
        const hash = await tab.hashAt(WARM_STEPS + TIMED_STEPS);
        const seconds = (performance.now() - start) / 1000;
        const native = timed(WARM_STEPS + TIMED_STEPS) - timed(WARM_STEPS);
        pairs.push({ hash, page: TIMED_STEPS / seconds, native: TIMED_STEPS / native });
    }
    if (!site.flockwork("sim", file, "--steps", WARM_STEPS + TIMED_STEPS).includes(pairs[0].hash)) {
        throw new Error("The page and the native engine came to different states.");
    }
    return pairs.sort((a, b) => a.page / a.native - b.page / b.native)[1];
}

/** All that the ready lecture has fetched by the time that it shows its first picture. */
async function lectureBytes() {
    site.flockwork("release", "--for", "lecture", "-o", "talk");
    const context = await site.visitor({ serviceWorkers: "block" });
    const before = site.served.length;
    await Tab.open(context, `${site.origin}/talk/`);
    await context.close();
    return site.served.slice(before).reduce((sum, { bytes }) => sum + bytes, 0);
}

const site = await new Site().start();
try {
    const began = performance.now();
    const tab = await Tab.open(await site.visitor(), site.url);
    await tab.shows("#handout", /Getting started/);
    const figures = { edits: {}, paces: {} };
    /* These two are asked for as soon as there is a picture. */
    const first = site.served.slice(
        0,
        site.served.findIndex(({ path }) => /checker.js|offline.js/.test(path)),
    );
    figures.firstBytes = first.reduce((sum, { bytes }) => sum + bytes, 0);
    await tab.shows("#compiler", /Compiled/);
    figures.firstCompile = performance.now() - began;
    const compiler = site.served.filter(({ path }) => path.includes("compiler/"));
    figures.compilerBytes = compiler.reduce((sum, { bytes }) => sum + bytes, 0);

    await tab.go(`${linkTo('<world><flocker debug="true"/></world>')}&step=0`);
    let speed = 1;
    for (const [name, saves] of [
        ["with Ctrl+S", true],
        ["with no key", false],
    ]) {
        const times = [];
        while (times.length < TRIALS) {
            times.push(await editToArrows(tab, speed++, saves));
        }
        figures.edits[name] = median(times);
    }
    await tab.go("open=fl1&step=20");
    await tab.hashAt(20);
    const pairs = [];
    while (pairs.length < TRIALS) {
        pairs.push(await compileAndTrace(tab, pairs.length));
    }
    [figures.compile, figures.trace] = [0, 1].map((at) => median(pairs.map((pair) => pair[at])));
    await tab.save(SOLUTION);
    const checking = performance.now();
    await tab.check();
    figures.check = performance.now() - checking;

    const side = Math.sqrt(1000 * 392.7);
    const crowd = (more) =>
        `<world width="${side}" height="${side}" time="16"><flocker count="1000" ${more}/></world>`;
    const flock = (more) => linkTo(crowd(more));
    const near = flock('sight="50" detection="50" separation="15"');
    figures.paces["1,000 flockers"] = await pace(tab, near);
    figures.paces["the same, seeing all"] = await pace(tab, flock(""));
    figures.steps = await sideBySide(tab, crowd(""));
    for (const scene of ["nematodes", "stars", "fish", "birds"]) {
        figures.paces[scene] = await pace(tab, `gallery=${scene}`);
    }
    figures.paces["1,000, full screen"] = await pace(tab, `${near}&present`);
    await tab.page.close();
    figures.lectureBytes = await lectureBytes();
    console.log(JSON.stringify(figures));
} finally {
    await site.stop();
}
