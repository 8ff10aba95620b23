/** Opening files that were chosen or dropped on the page, or work that came in a link. */
import { messageOf } from "../shared/download";
import type { Files, Site } from "../shared/protocol";
import { isArchive, openFiles } from "./archive";
import { byId, onClick } from "./dom";
import { timeText } from "./history";
import { type Parcel, readLink } from "./links";
import { ask, choose, notice } from "./panes";
import type { Stage } from "./stage";
import type { Versions } from "./versions";
import type { Visits } from "./visits";
import { CODE, differingNames, TRIED, type Work } from "./work";

/** Work on its way in. */
interface Arrival extends Parcel {
    /** It is all of someone's work, and not a file or two to add. */
    isWhole: boolean;
    /** What was left out, and why. */
    notes: string[];
    /** When its file was written, as Date.now() gives it. */
    saved?: number;
    mustAsk?: boolean;
}

const listOf = (names: string[]): string => names.map((name) => name.replace(TRIED, "")).join(", ");

export class Opening {
    constructor(
        private readonly site: Site,
        private readonly work: Work,
        private readonly versions: Versions,
        private readonly stage: Stage,
        private readonly visits: Visits,
    ) {
        for (const [opener, id] of [
            ["open", "chooser"],
            ["visit", "visit-chooser"],
        ] as const) {
            const chooser = byId(id, HTMLInputElement);
            onClick(opener, () => chooser.click());
            chooser.addEventListener("change", () => {
                this.take([...(chooser.files ?? [])], opener === "visit");
                chooser.value = "";
            });
        }
        addEventListener("dragover", (event) => event.preventDefault());
        /* Before the editor, which would paste the file in. */
        const onDrop = (event: DragEvent): void => {
            if (event.dataTransfer?.files.length) {
                event.preventDefault();
                event.stopPropagation();
                this.take([...event.dataTransfer.files], false);
            }
        };
        addEventListener("drop", onDrop, { capture: true });
    }

    private take(chosen: File[], asVisit: boolean): void {
        if (chosen.length > 0) {
            this.open(chosen, asVisit || this.work.isVisiting).catch((why: unknown) =>
                ask("Nothing was opened", [messageOf(why)]),
            );
        }
    }

    private async open(chosen: File[], asVisit: boolean): Promise<void> {
        const { files, notes, stamp, help } = await openFiles(chosen, this.site, this.stage.decode);
        const from = chosen.map(({ name }) => name).join(", ");
        const isWhole = chosen.length === 1 && chosen.every(isArchive) && files.has(CODE);
        const saved = isWhole ? chosen[0]?.lastModified : undefined;
        const arrival = { from, stamp, files: Object.fromEntries(files), isWhole, notes, saved };
        if (help !== undefined) {
            this.visits.go(readLink(help));
        } else if (files.size === 0) {
            const none = "None of these files is work of yours.";
            await ask("Nothing was opened", notes.length > 0 ? notes : [none]);
        } else if (asVisit) {
            await this.visit(arrival);
        } else {
            await this.offer(arrival);
        }
    }

    private async visit({ from, stamp, files, notes }: Arrival): Promise<void> {
        this.visits.go({ help: { from, stamp, files } });
        if (notes.length > 0) {
            await ask("Not everything was opened", notes);
        }
    }

    /** Why it may not be what the student takes it for. */
    private async doubtsOf({ from, stamp, files, isWhole, saved }: Arrival): Promise<string[]> {
        const { changedAt } = this.work;
        const missing = Object.keys(this.site.starter).filter((name) => !(name in files));
        const mismatch = await this.stage.mismatch(stamp);
        return [
            mismatch && `${from}: ${mismatch}`,
            isWhole &&
                !mismatch &&
                missing.length > 0 &&
                `${from} has no ${listOf(missing)}. Is it for another assignment?`,
            saved !== undefined &&
                saved < changedAt &&
                differingNames(files, this.work.files).length > 0 &&
                `${from} is older than your work here. It was saved at ${timeText(saved)}, and your last change was at ${timeText(changedAt)}.`,
        ].filter((words) => typeof words === "string");
    }

    async offer(arrival: Arrival): Promise<void> {
        const { from, files, isWhole, notes, mustAsk = false } = arrival;
        const { work } = this;
        const after = (): Files => {
            const staying = Object.entries(work.all).filter(
                ([name]) => !isWhole || name.startsWith(TRIED),
            );
            return { ...this.site.starter, ...Object.fromEntries(staying), ...files };
        };
        const next = after();
        const lost = differingNames(work.all, next).filter(
            (name) => work.read(name) !== work.starterOf(name),
        );
        const replaced = listOf(lost.filter((name) => name in next));
        const removed = listOf(lost.filter((name) => !(name in next)));
        const words = [
            ...(await this.doubtsOf(arrival)),
            replaced && `${from} replaces what you have written here in ${replaced}.`,
            removed && `It has no ${removed}, which will be taken out of your work.`,
            lost.length > 0 ? "What you have now stays in History." : "",
            mustAsk ? `It holds ${listOf(Object.keys(files))}.` : "",
        ].filter(Boolean);
        const [title, yes] =
            lost.length > 0
                ? ["Replace your work?", "Replace"]
                : ["Make this your work?", "Open it"];
        const answer =
            words.length > 0
                ? await choose(title, [...words, ...notes], [yes, "Only visit it"])
                : yes;
        if (answer !== undefined && answer !== yes) {
            await this.visit({ ...arrival, notes: [] });
        } else if (answer === yes && (await this.versions.keepBefore(`opening ${from}`))) {
            work.replace(after());
            notice(`Opened ${listOf(Object.keys(files))}`);
            if (words.length === 0 && notes.length > 0) {
                await ask("Not everything was opened", notes);
            }
        }
    }
}
