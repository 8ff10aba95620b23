/**
 * The student's files. Each change goes to localStorage before anything else happens, so a crash
 * loses nothing. Each file has a key of its own, and every tab follows the others' changes, so no
 * tab holds an old copy to write back. During a visit the files are someone else's, and nothing is
 * stored.
 */
import { siteUrl } from "../shared/download";
import type { Files, Site } from "../shared/protocol";
import { alarm } from "./panes";
import { Notes, recallAll, remember } from "./storage";

export const CODE = "flocker.c";

/** Begins the name of a changed sample world, which is kept with the work but not handed in. */
export const TRIED = "(tried) ";

export const isWorld = (name: string): boolean => /\.xml$/i.test(name);
export const isSource = (name: string): boolean => /\.(c|h|inc)$/i.test(name);

export function toHandIn(files: Files): Files {
    return Object.fromEntries(Object.entries(files).filter(([name]) => !name.startsWith(TRIED)));
}

export function differingNames(a: Files, b: Files): string[] {
    return Object.keys({ ...a, ...b }).filter((name) => a[name] !== b[name]);
}

/**
 * Who made a change. "drag" carries on the world's last one, "tab" is another tab, and "visit"
 * means that all the files have been swapped, as a visit begins or ends.
 */
export type Author = "editor" | "world" | "drag" | "other" | "tab" | "visit";

const UNKEPT =
    "This browser is not keeping your work: its storage is full or switched off. Use Hand in to download it before you leave.";

export class Work {
    private readonly path = siteUrl(".").pathname;
    private texts = new Map<string, string>();
    /** The latest texts that the browser would not store. */
    private readonly unkept = new Map<string, string>();
    /** A copy of those in the tab's own storage, which has room of its own. */
    private readonly spill: Notes<{ time: number; files: Files }>;
    private readonly lastChange: Notes<number>;
    private readonly listeners: ((name: string, author: Author) => void)[] = [];
    isVisiting = false;

    constructor(private readonly site: Site) {
        this.spill = new Notes("sessionStorage", site, "unkept");
        this.lastChange = new Notes("localStorage", site, "changed");
        this.catchUp();
        const { time = 0, files = {} } = this.spill.get() ?? {};
        for (const [name, text] of time >= this.changedAt ? Object.entries(files) : []) {
            this.write(name, text, "other");
        }
        /* A tab that was frozen has missed some events. */
        for (const event of ["storage", "focus", "pageshow"]) {
            addEventListener(event, () => this.catchUp());
        }
        addEventListener("beforeunload", (event) => {
            if (!this.isKept) {
                event.preventDefault();
            }
        });
    }

    /** This assignment's stored files, by the path that the page had on this site. */
    private stored(): Map<string, Files> {
        const found = new Map<string, Files>();
        for (const [key, text] of recallAll("localStorage")) {
            const path = key.split(" ", 2)[1] ?? "";
            const prefix = `flockwork ${path} ${this.site.name} `;
            if (key.startsWith(prefix)) {
                found.set(path, { ...found.get(path), [key.slice(prefix.length)]: text });
            }
        }
        return found;
    }

    /** Work that was done when the page had another path. The highest-numbered path is first. */
    elsewhere(): { path: string; files: Files }[] {
        return [...this.stored()]
            .filter(([path]) => path !== this.path)
            .sort(([a], [b]) => b.localeCompare(a, "en", { numeric: true }))
            .map(([path, files]) => ({ path, files: { ...this.site.starter, ...files } }));
    }

    private own(): Files {
        const stored = this.stored().get(this.path);
        return { ...this.site.starter, ...stored, ...Object.fromEntries(this.unkept) };
    }

    private catchUp(): void {
        const own = this.own();
        for (const name of this.isVisiting ? [] : differingNames(this.all, own)) {
            this.take(name, own[name], "tab");
        }
    }

    private take(name: string, text: string | undefined, author: Author): void {
        if (text === this.texts.get(name)) {
            return;
        }
        if (text === undefined) {
            this.texts.delete(name);
        } else {
            this.texts.set(name, text);
        }
        this.listeners.forEach((listener) => listener(name, author));
    }

    listen(listener: (name: string, author: Author) => void): void {
        this.listeners.push(listener);
    }

    /** The files to hand in, and the changed sample worlds. */
    get all(): Files {
        return Object.fromEntries(this.texts);
    }

    get files(): Files {
        return toHandIn(this.all);
    }

    get names(): string[] {
        return Object.keys(this.files);
    }

    get isKept(): boolean {
        return this.unkept.size === 0;
    }

    /** As Date.now() gives it, or 0 if it is not known. */
    get changedAt(): number {
        return this.lastChange.get() ?? 0;
    }

    read(name: string): string | undefined {
        return this.texts.get(name);
    }

    starterOf(name: string): string | undefined {
        return Object.hasOwn(this.site.starter, name) ? this.site.starter[name] : undefined;
    }

    private store(name: string, text: string | undefined): void {
        const key = `flockwork ${this.path} ${this.site.name} ${name}`;
        if (remember("localStorage", key, text) || text === undefined) {
            this.unkept.delete(name);
        } else {
            this.unkept.set(name, text);
        }
        const time = Date.now();
        this.lastChange.set(time);
        this.spill.set(this.isKept ? undefined : { time, files: Object.fromEntries(this.unkept) });
        alarm("work", this.isKept ? "" : UNKEPT);
    }

    /** With no text, a starter file goes back to how it began, and any other is deleted. */
    write(name: string, text: string | undefined, author: Author): void {
        if (!this.isVisiting) {
            this.store(name, text === this.starterOf(name) ? undefined : text);
        }
        this.take(name, text ?? this.starterOf(name), author);
    }

    /** Makes these all the files that there are. Keep a version first. */
    replace(files: Files): void {
        for (const name of differingNames(this.all, files)) {
            this.write(name, files[name], "other");
        }
    }

    /** Shows someone else's files, or with none goes back to one's own. */
    visit(files: Files | undefined): void {
        this.isVisiting = files !== undefined;
        this.texts = new Map(
            Object.entries(files ? { ...this.site.starter, ...files } : this.own()),
        );
        this.listeners.forEach((listener) => listener("", "visit"));
    }
}
