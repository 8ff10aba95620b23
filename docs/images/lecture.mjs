// Makes lecture.png and lecture-stars.png in this folder, from the built program:
// node docs/images/lecture.mjs
import { CHROMIUM, playwright, ROOT, Site, Tab } from "../../tests/web/driver.mjs";

const site = new Site();
try {
    site.flockwork("release", "--for", "lecture", "-o", "talk");
    site.browser = await playwright().chromium.launch({ executablePath: CHROMIUM });
    const hall = await site.visitor();
    for (const [name, slide, step] of [
        ["lecture", 9, 300],
        ["lecture-stars", 15, 8000],
    ]) {
        const address = `file://${site.folder}/talk/index.html#slide=${slide}&step=${step}`;
        const tab = await Tab.open(hall, address);
        await tab.hashAt(step);
        await tab.page.addStyleTag({ content: "#notice { display: none }" });
        await tab.page.screenshot({ path: `${ROOT}/docs/images/${name}.png` });
    }
} finally {
    await site.stop();
}
