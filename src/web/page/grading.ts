/** Check and Hand in, and the pane that shows the report. */
import { strFromU8, strToU8 } from "fflate";
import { messageOf } from "../shared/download";
import type { Report, Site } from "../shared/protocol";
import { packWork } from "./archive";
import type { Checker } from "./checker";
import { button, byId, make, onClick, saveFile, setText } from "./dom";
import { isFramed, ownTabButton } from "./frame";
import { hideBar, showBar, showPane } from "./panes";
import type { Blame } from "./trace_marks";
import type { Example } from "./tracer";
import type { Versions } from "./versions";
import { CODE, type Work } from "./work";

const ARCHIVE = "handin.zip";

/** The page shows the score itself, and opens a world with no command. style/reading.css has the rest. */
const FITTING =
    "main { padding: 12px; } header, .command { display: none; } figure:last-child:nth-child(odd) { grid-column: 1 / -1; }";

/** What a report can point at. */
export interface ReportLinks {
    openWorld(text: string): void;
    goToLine(file: string, line: number): void;
    /** Of the world that has just been opened. */
    trace(example: Example): void;
    markLines(of: (file: string) => Blame[]): void;
}

function note(text: string): void {
    setText(byId("report-note"), text);
    byId("report-note").className = "";
}

export class Grading {
    /** The report brings its own style sheet, which must not reach the page. */
    private readonly body = byId("report-body").attachShadow({ mode: "open" });
    private report: Report | undefined;
    private checked = "";
    private latest = 0;

    constructor(
        private readonly site: Site,
        private readonly work: Work,
        private readonly versions: Versions,
        private readonly checker: Checker,
        private readonly links: ReportLinks,
    ) {
        onClick("check", () => this.check());
        onClick("hand-in", () => this.handIn());
        for (const [id, name, form] of [
            ["save-report", "report.html", "html"],
            ["save-report-text", "report.txt", "text"],
        ] as const) {
            byId(id).addEventListener("click", (event) => {
                event.preventDefault();
                saveFile(name, this.report?.[form] ?? "");
            });
        }
        work.listen((_name, author) => (author === "visit" ? this.forget() : this.showAge()));
    }

    /** The report was of other files altogether. */
    private forget(): void {
        this.latest++;
        this.body.replaceChildren();
        note("Press Check to see what is right, what is wrong, and why.");
        byId("report-note").className = "empty";
        byId("check").ariaBusy = "false";
        byId("score").hidden = byId("report-files").hidden = true;
    }

    private showAge(): void {
        const isStale = this.checked !== JSON.stringify(this.work.files);
        byId("score").classList.toggle("stale", isStale);
        byId("score").title = isStale ? "Your files have changed since this check." : "";
    }

    private show(report: Report): void {
        const page = new DOMParser().parseFromString(report.html, "text/html");
        this.body.replaceChildren(
            ...page.querySelectorAll("head > style, main"),
            make("style", {}, FITTING),
        );
        this.addLinks();
        this.addTraces(report);
        this.report = report;
        setText(byId("score"), report.score);
        byId("score").classList.toggle("full", report.isFull);
        byId("score").hidden = byId("report-files").hidden = false;
    }

    private follow(link: HTMLAnchorElement): void {
        const target = link.getAttribute("href") ?? "";
        if (link.dataset.line !== undefined) {
            this.links.goToLine(link.dataset.file ?? CODE, Number(link.dataset.line));
        } else if (link.matches(".world")) {
            this.links.openWorld(strFromU8(strToU8(atob(target.replace(/^.*,/, "")), true)));
        } else {
            this.body.getElementById(target.slice(1))?.scrollIntoView();
        }
    }

    private addLinks(): void {
        for (const link of this.body.querySelectorAll("a")) {
            link.href ||= "#";
            link.onclick = (event): void => {
                event.preventDefault();
                this.follow(link);
            };
        }
    }

    /** Gives each finding's example a link to its trace, and marks its lines in the editor. */
    private addTraces({ examples }: Report): void {
        const marks: (Blame & { file: string })[] = [];
        for (const finding of this.body.querySelectorAll("article")) {
            const places = [...finding.querySelectorAll<HTMLElement>(".line a")].map(
                ({ dataset }) => ({ file: dataset.file ?? CODE, line: Number(dataset.line) }),
            );
            const world = finding.querySelector<HTMLAnchorElement>("a.world");
            const right = finding.querySelector("dd.expected")?.textContent;
            const traceFrom = (place?: Example["place"]) => (): boolean => {
                world?.click();
                this.links.trace({
                    place,
                    expected: examples.find(({ name }) => `${name}.xml` === world?.download),
                    words: right ? `Expected: ${right}` : "",
                });
                return false;
            };
            const onclick = traceFrom(places[0]);
            world?.after(", or ", make("a", { href: "#", onclick }, "trace it line by line"));
            const [first] =
                finding
                    .querySelector(".finding")
                    ?.textContent.replace(/^\w+ /, "")
                    .split(/(?<=\.) /) ?? [];
            for (const [at, place] of places.entries()) {
                const text = at === 0 ? (first ?? "") : "Or the cause may be here.";
                marks.push({ ...place, text, trace: world ? traceFrom(place) : undefined });
            }
        }
        /* Lines that were counted in other text would mislead. */
        const isCurrent = this.checked === JSON.stringify(this.work.files);
        this.links.markLines((name) => marks.filter(({ file }) => isCurrent && file === name));
    }

    async check(why = "Checked"): Promise<void> {
        const { files, isVisiting } = this.work;
        const turn = ++this.latest;
        /* It is kept at once, in case the tab does not live to see the score. */
        const version = isVisiting ? undefined : { ...this.versions.versionOf(why), score: "" };
        void (version && this.versions.put(version));
        if (document.body.dataset.view !== "workbench") {
            location.hash = "";
        }
        showPane("report");
        byId("report").scrollTop = 0;
        byId("check").ariaBusy = "true";
        byId("score").hidden = true;
        note(`Checking${this.checker.isReady ? "" : ", once the compiler is here"}…`);
        let outcome = "";
        try {
            const report = await this.checker.check(files);
            await (version && this.versions.put({ ...version, score: report.score }));
            if (turn === this.latest) {
                this.checked = JSON.stringify(files);
                this.show(report);
                this.showAge();
            }
        } catch (error) {
            this.body.replaceChildren();
            outcome = `Your work could not be checked. ${messageOf(error)}`;
        }
        if (turn === this.latest) {
            note(outcome);
            byId("check").ariaBusy = "false";
        }
    }

    /** Packing comes first: a browser that cannot check must not make anyone miss a deadline. */
    async handIn(): Promise<void> {
        const { site, work } = this;
        saveFile(ARCHIVE, packWork(work.files, site));
        const packing = isFramed
            ? `If no ${ARCHIVE} has arrived, this frame blocks downloads: hand in from the page's own tab.`
            : `Packed ${work.names.join(", ")} into ${ARCHIVE}.`;
        showBar(
            "hand-in",
            `Nothing has been sent: upload ${ARCHIVE} where your course says. ${packing}`,
            ...(isFramed ? [ownTabButton(site, work)] : []),
            button("Dismiss", () => hideBar("hand-in")),
        );
        await this.check("Packed to hand in");
    }
}
