// Makes page.png in this folder, from the built program: node docs/images/page.mjs
import { ROOT, Site, SOLUTION, Tab } from "../../tests/web/driver.mjs";

const site = await new Site().start();
try {
    const tab = await Tab.open(await site.visitor(), site.url);
    /* The editor shows the code that earned the score, at the slip that the report is about. */
    const right = "double weight = flocking->separation_weight";
    await tab.save(SOLUTION.replace(right, right.replace("double", "int")));
    await tab.go("open=fl2&step=17&select=3");
    await tab.hashAt(17);
    await tab.check();
    await tab.page.locator(".cm-content").press("Control+Home");
    await tab.page
        .locator(".cm-line", { hasText: "static WeightedForce separation(" })
        .evaluate((line) => line.scrollIntoView());
    for (const key of ["g", "f", "t"]) {
        await tab.page.locator("#picture").press(key);
    }
    await tab.page.locator("#check").focus();
    await tab.page.locator("#check").blur();
    await tab.page.waitForTimeout(1500);
    await tab.page.screenshot({ path: `${ROOT}/docs/images/page.png` });
} finally {
    await site.stop();
}
