/** The History dialog, and the offer of work that was done at another address. */
import type { Files, Site } from "../shared/protocol";
import { packWork } from "./archive";
import { changesBetween } from "./changes";
import { button, byId, make, onClick, saveFile, setText } from "./dom";
import { hideBar, notice, showBar } from "./panes";
import { Notes } from "./storage";
import type { Version, Versions } from "./versions";
import { differingNames, toHandIn, TRIED, type Work } from "./work";

export function timeText(time: number): string {
    const isToday = new Date(time).toDateString() === new Date().toDateString();
    return new Date(time).toLocaleString([], {
        dateStyle: isToday ? undefined : "medium",
        timeStyle: "short",
    });
}

function weightOf({ score, isLasting }: Version): number {
    return score ? 3 : score === "" ? 2 : Number(isLasting);
}

/** A version that only repeats its neighbour is left out, unless it has more to say. */
function withoutRepeats(versions: Version[]): Version[] {
    const kept: Version[] = [];
    for (const version of versions) {
        const newer = kept.at(-1);
        if (newer === undefined || differingNames(newer.files, version.files).length > 0) {
            kept.push(version);
        } else if (weightOf(version) > weightOf(newer)) {
            kept[kept.length - 1] = version;
        }
    }
    return kept;
}

export class History {
    private readonly dialog = byId("history-dialog", HTMLDialogElement);
    private readonly against = byId("against", HTMLSelectElement);
    private chosen: { version: Version; before: Files } | undefined;
    private dropChanges: (() => void) | undefined;

    constructor(
        private readonly site: Site,
        private readonly work: Work,
        private readonly versions: Versions,
        visit: (what: string, files: Files) => void,
    ) {
        const withChosen = (id: string, action: (version: Version) => unknown): void =>
            onClick(id, () => this.chosen && action(this.chosen.version));
        onClick("history", () => this.open());
        withChosen("restore", ({ files }) => this.restore(files));
        withChosen("save-version", ({ files }) =>
            saveFile("earlier-work.zip", packWork(toHandIn(files), site)),
        );
        withChosen("visit-version", ({ files }) => {
            this.dialog.close();
            visit("an earlier version", files);
        });
        this.against.addEventListener("change", () => this.showChanges());
        this.offerMovedWork();
    }

    private async restore(files: Files): Promise<void> {
        this.dialog.close();
        if (await this.versions.keepBefore("restoring a version")) {
            this.work.replace(files);
            hideBar("moved");
            notice("Restored. What you had before is in History.");
        }
    }

    /** Some hosts give the page a new path at each upload, and storage goes by the path. */
    private offerMovedWork(): void {
        const offer = new Notes<"open" | "answered">("localStorage", this.site, "offer");
        const [found, ...others] = this.work.elsewhere();
        const isUntouched = differingNames(this.work.all, this.site.starter).length === 0;
        if (found === undefined || !(offer.get() === "open" || (isUntouched && !offer.get()))) {
            return;
        }
        const answer = (label: string, action?: () => unknown): HTMLElement =>
            button(label, () => {
                offer.set("answered");
                hideBar("moved");
                action?.();
            });
        offer.set("open");
        showBar(
            "moved",
            `You have work for this assignment from when the page was at ${found.path}`,
            answer("Bring it here", () => this.restore(found.files)),
            answer(others.length > 0 ? `See all ${others.length + 1}` : "Look first", () =>
                this.open(),
            ),
            answer("Not now", () => notice("It stays under History.")),
        );
    }

    private rowFor(version: Version, before: Files): HTMLElement {
        const names = differingNames(before, version.files).map((name) => name.replace(TRIED, ""));
        const row = make(
            "button",
            {},
            make("time", {}, version.time > 0 ? timeText(version.time) : ""),
            make("b", {}, version.score ?? ""),
            make("span", {}, version.why),
            make("small", {}, names.join(", ")),
        );
        row.onclick = (): void => {
            for (const each of byId("versions").children) {
                each.ariaCurrent = String(each === row);
            }
            this.chosen = { version, before };
            this.showChanges();
        };
        return row;
    }

    private showChanges(): void {
        if (this.chosen !== undefined) {
            const { version, before } = this.chosen;
            this.dropChanges?.();
            this.dropChanges =
                this.against.value === "now"
                    ? changesBetween(byId("changes"), version.files, this.work.all)
                    : changesBetween(byId("changes"), before, version.files);
            const isCurrent = differingNames(version.files, this.work.all).length === 0;
            byId("restore").toggleAttribute("disabled", isCurrent);
            setText(byId("is-current"), isCurrent ? "This is what you have now." : "");
        }
    }

    private async open(): Promise<void> {
        const { starter } = this.site;
        const undated = (why: string, files: Files): Version => ({
            ...this.versions.versionOf(why, files),
            time: 0,
        });
        const own = [
            ...withoutRepeats(await this.versions.list()),
            undated("The starter", starter),
        ];
        const moved = this.work
            .elsewhere()
            .map(({ path, files }) => undated(`From ${path}`, files));
        byId("versions").replaceChildren(
            ...own.map((version, at) => this.rowFor(version, own[at + 1]?.files ?? starter)),
        );
        byId("versions").lastElementChild?.before(
            ...moved.map((version) => this.rowFor(version, starter)),
        );
        this.dialog.showModal();
        byId("versions").querySelector("button")?.focus();
        byId("versions").querySelector("button")?.click();
    }
}
