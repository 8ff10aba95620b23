/**
 * Earlier versions of the work, and when one is kept. They are in IndexedDB, which has far more
 * room than localStorage, so they never crowd out the work itself. Each is a record of its own, so
 * two tabs cannot write over each other's.
 */
import type { Files, Site } from "../shared/protocol";
import { packWork } from "./archive";
import { Delayed, saveFile } from "./dom";
import { alarm, ask } from "./panes";
import { type Author, differingNames, type Work } from "./work";

export interface Version {
    id: string;
    /** The page's path is left out, so versions follow the page when its host moves it. */
    assignment: string;
    time: number;
    why: string;
    files: Files;
    /** It was checked, or was about to be replaced, so it is never thinned out. */
    isLasting: boolean;
    /** It is "" for a check that did not finish. */
    score?: string;
}

const TABLE = "versions";
const [MINUTE, HOUR] = [60_000, 3_600_000];

/** Of the versions that do not last, the newest so many all stay, and then one for each hour. */
const MOST_RECENT = 100;

/** So many characters, removed with no typing between, might be missed. */
const LARGE_DELETION = 40;

const UNKEPT =
    "History is not being kept: this browser's storage is full or switched off. Download any version that you need before you leave.";

function answerOf<Result>(request: IDBRequest<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
        request.onsuccess = (): void => resolve(request.result);
        request.onerror = (): void => reject(request.error ?? new Error("IndexedDB failed."));
    });
}

async function openDatabase(): Promise<IDBDatabase> {
    const request = indexedDB.open("flockwork", 1);
    request.onupgradeneeded = (): void => {
        const table = request.result.createObjectStore(TABLE, { keyPath: "id" });
        table.createIndex("assignment", "assignment");
    };
    return answerOf(request);
}

/** How much of the old text is not at the start or the end of the new. */
function removedLength(old: string, text: string): number {
    const most = Math.min(old.length, text.length);
    let [start, end] = [0, 0];
    while (start < most && old[start] === text[start]) {
        start++;
    }
    while (start + end < most && old.at(-1 - end) === text.at(-1 - end)) {
        end++;
    }
    return old.length - start - end;
}

export class Versions {
    private database: Promise<IDBDatabase> | undefined;
    /** Those that the browser refused. They can be restored for as long as the tab is open. */
    private readonly unkept = new Map<string, Version>();
    private lastKept: Files;
    /** The files before the latest change. */
    private previous: Files;
    private hasBegun = false;
    private deletion: { before: Files; length: number } | undefined;
    private readonly minute = new Delayed(MINUTE, () => this.keepInPassing("As you worked"));
    private readonly rescue = new Delayed(500, () => this.keepInPassing("Storage was full"));

    constructor(
        private readonly site: Site,
        private readonly work: Work,
    ) {
        this.lastKept = site.starter;
        this.previous = work.all;
        work.listen((name, author) => this.follow(name, author));
        void this.thin();
    }

    private follow(name: string, author: Author): void {
        const before = this.previous;
        if (this.work.isVisiting) {
            return;
        }
        this.previous = this.work.all;
        if (author === "tab" || author === "visit") {
            return;
        }
        if (!this.hasBegun) {
            this.hasBegun = true;
            this.keepInPassing("As you left it", before);
        }
        const [old = "", text = ""] = [before[name], this.previous[name]];
        const length = author === "other" || author === "drag" ? 0 : removedLength(old, text);
        const deletion = length > 0 ? (this.deletion ?? { before, length: 0 }) : undefined;
        if (deletion !== undefined && (deletion.length += length) >= LARGE_DELETION) {
            this.keepInPassing("Before a deletion", deletion.before);
        }
        /* What was pasted over a text is new work, so it ends the deletion. */
        this.deletion = old.length - text.length === length ? deletion : undefined;
        this.minute.startUnlessWaiting();
        if (!this.work.isKept) {
            this.rescue.start();
        }
    }

    private keepInPassing(why: string, files = this.previous): void {
        if (differingNames(files, this.lastKept).length > 0) {
            void this.put({ ...this.versionOf(why, files), isLasting: false });
        }
    }

    /** Gives false if the browser refuses. */
    private async change(action: (table: IDBObjectStore) => unknown): Promise<boolean> {
        try {
            const transaction = (await this.open()).transaction(TABLE, "readwrite");
            action(transaction.objectStore(TABLE));
            /* This way it is finished even if the tab is closed at once. */
            transaction.commit();
            await new Promise((resolve, reject) => {
                transaction.oncomplete = resolve;
                transaction.onabort = reject;
            });
            return true;
        } catch {
            this.database = undefined;
            return false;
        }
    }

    private open(): Promise<IDBDatabase> {
        return (this.database ??= openDatabase());
    }

    private async thin(): Promise<void> {
        const hourOf = (version?: Version): number => Math.floor((version?.time ?? 0) / HOUR);
        const passing = (await this.list()).filter(({ isLasting }) => !isLasting);
        const spare = passing.filter(
            (version, at) => at >= MOST_RECENT && hourOf(version) === hourOf(passing[at - 1]),
        );
        await this.change((table) => spare.forEach(({ id }) => table.delete(id)));
    }

    versionOf(why: string, files = this.work.all): Version {
        /* Two versions of one millisecond still have an order. */
        const time = Date.now() + (performance.now() % 1e6) / 1e6;
        const id = `${time} ${Math.random()}`;
        return { id, assignment: this.site.name, time, why, files, isLasting: true };
    }

    /** Adds it, or gives it its score. Any that were refused before are tried again with it. */
    async put(version: Version): Promise<boolean> {
        this.lastKept = version.files;
        const waiting = [...this.unkept.set(version.id, version).values()];
        const isKept = await this.change((table) => waiting.forEach((each) => table.put(each)));
        for (const each of waiting.filter((one) => isKept && this.unkept.get(one.id) === one)) {
            this.unkept.delete(each.id);
        }
        alarm("history", isKept ? "" : UNKEPT);
        return isKept;
    }

    /** Call before work is replaced, and go on only if it gives true. */
    async keepBefore(what: string): Promise<boolean> {
        const { files, all, isVisiting } = this.work;
        const isNothing = isVisiting || differingNames(all, this.site.starter).length === 0;
        if (isNothing || (await this.put(this.versionOf(`Before ${what}`)))) {
            return true;
        }
        const words =
            "This browser's storage is full or switched off, so it would be gone for good.";
        const goesOn = await ask("History cannot keep your work", [words], "Download it and go on");
        if (goesOn) {
            saveFile("earlier-work.zip", packWork(files, this.site));
        }
        return goesOn;
    }

    /** The newest is first. */
    async list(): Promise<Version[]> {
        let stored: Version[] = [];
        try {
            const table = (await this.open()).transaction(TABLE).objectStore(TABLE);
            stored = (await answerOf(
                table.index("assignment").getAll(this.site.name),
            )) as Version[];
        } catch {
            /* The first version that is refused raises the alarm. */
        }
        const rest = stored.filter(({ id }) => !this.unkept.has(id));
        return [...rest, ...this.unkept.values()].sort((a, b) => b.time - a.time);
    }
}
