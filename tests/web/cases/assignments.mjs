// Other assignments than flocking. Each leaves the student's tab on its own page, so these run last.
import assert from "node:assert/strict";
import { read } from "../driver.mjs";
import { check, handIn, linkTo, nativeScore, site, studentTab } from "../suite.mjs";

const solutionOf = (name) => read(`grader/assignments/${name}/solution/flocker.c`);

check("another assignment has its own page, work and rubric", async () => {
    const name = "forage";
    const usual = site.flockwork("grade", "--assignment", name, "--print-rubric");
    const options = [
        "--assignment",
        name,
        "--rubric",
        site.write("rubric.txt", usual.replace(/= (\d\d)$/m, "= 1$1")),
    ];
    const tab = await studentTab(site.release(name, ...options));
    assert.doesNotMatch(await tab.fileText("flocker.c"), /mine\.h/);
    await tab.save(solutionOf(name));
    const { archive, score } = await handIn(tab);
    assert.deepEqual([score, nativeScore(archive, ...options)], ["200 / 200", "200 / 200"]);
});

check("the ants' solution gets full marks, and their scent is drawn", async () => {
    const tab = await studentTab(site.release("ants", "--assignment", "ants"));
    await tab.save(solutionOf("ants"));
    assert.equal(await tab.check(), "100 / 100");

    const middle = (unless) => {
        const canvas = document.querySelector("#picture canvas");
        const pen = new OffscreenCanvas(1, 1).getContext("2d");
        pen.drawImage(canvas, -canvas.width >> 1, -canvas.height >> 1);
        const color = pen.getImageData(0, 0, 1, 1).data.join();
        return color !== unless && color;
    };
    const withTrailAt = (y) =>
        linkTo(`<world scent-0="trail"><lay x="0" y="${y}" to-x="499" to-y="${y}" amount="50"/></world>`);
    await tab.go(`${withTrailAt(50)}&step=3`);
    await tab.hashAt(3);
    await tab.picture.screenshot();
    const bare = await tab.page.evaluate(middle);
    await tab.go(`${withTrailAt(250)}&step=3`);
    await tab.page.waitForFunction(middle, bare);
});
