/** Which world is open, and the link between its text and the running world. */
import { downloadZippedText, messageOf } from "../shared/download";
import type { Change, Site } from "../shared/protocol";
import { byId, Delayed, make } from "./dom";
import { notice } from "./panes";
import type { Send } from "./stage";
import { Notes } from "./storage";
import { type Author, isWorld, TRIED, type Work } from "./work";

const QUIET_MILLISECONDS = 350;
const MOST_UNDOS = 20;

/** The names of worlds that come from elsewhere. No file of the student's can have one. */
export const [LINKED, PRINTED, REPLAY] = ["(link).xml", "(printed).xml", "(replay).xml"];

const TITLES = { [LINKED]: "Linked world", [PRINTED]: "From your program", [REPLAY]: "Replay" };

export class Worlds {
    private readonly list = byId("worlds", HTMLSelectElement);
    private readonly ghost = byId("look-ghost", HTMLInputElement);
    /** The samples, and worlds from elsewhere, as they came. Changes to them are kept in the work. */
    private readonly originals: Map<string, string>;
    private readonly typing = new Delayed(QUIET_MILLISECONDS, () =>
        this.send("edit", this.text, this.edition),
    );
    /** Counts the texts that the engine has been or will be given, to tell its stale changes. */
    private edition = 0;
    /** Each world's earlier texts, which are given to the engine again so that undo lasts. */
    private readonly undos: Notes<string[]>;
    private depth = 0;
    /** Of the world at the workbench, also while the gallery has the stage. */
    name: string;
    private isOnStage = false;

    constructor(
        private readonly site: Site,
        private readonly work: Work,
        private readonly send: Send,
        private readonly onChange: () => void,
    ) {
        this.originals = new Map(site.samples.map(({ name, text }) => [name, text]));
        this.undos = new Notes("sessionStorage", site, "world-undo");
        this.name = this.nameOrFirst((history.state as { world?: string } | null)?.world);
        this.list.addEventListener("change", () => this.open(this.list.value));
        this.ghost.addEventListener("change", () => void this.showGhost());
        work.listen((name, author) => this.follow(name.replace(TRIED, ""), author));
    }

    private nameOrFirst(wanted = ""): string {
        return (
            [wanted, ...this.originals.keys(), ...this.work.names].find((each) => this.has(each)) ??
            ""
        );
    }

    textOf(name: string): string | undefined {
        return this.work.read(name) ?? this.work.read(TRIED + name) ?? this.originals.get(name);
    }

    has(name: string): boolean {
        return isWorld(name) && this.textOf(name) !== undefined;
    }

    get text(): string {
        return this.textOf(this.name) ?? "<world/>";
    }

    /** Whether it is handed in. */
    get isOwn(): boolean {
        return this.work.read(this.name) !== undefined;
    }

    /** Whether it is a sample, or a world from elsewhere, that has been changed. */
    get isTried(): boolean {
        return !this.isOwn && this.text !== this.originals.get(this.name);
    }

    private fillList(): void {
        const group = (label: string, options: HTMLOptionElement[]): Node[] =>
            options.length > 0 ? [make("optgroup", { label }, ...options)] : [];
        const own = this.work.names.filter(isWorld);
        const others = Object.entries(TITLES).filter(([name]) => this.has(name));
        const samples = this.site.samples
            .filter(({ name }) => !own.includes(name))
            .map(
                ({ name, shows }) =>
                    new Option(name.replace(/\.xml$/, "") + (shows && ` · ${shows}`), name),
            );
        this.list.replaceChildren(
            ...group(
                "From elsewhere",
                others.map(([name, title]) => new Option(title, name)),
            ),
            ...group("To try your code in", samples),
            ...group(
                "Yours, to hand in",
                own.map((name) => new Option(name)),
            ),
        );
        this.list.value = this.name;
    }

    private follow(name: string, author: Author): void {
        if (author === "visit") {
            this.leaveStage();
            this.name = this.nameOrFirst(this.name);
        } else if (author === "tab") {
            /* Undo here must not take back what was done there. */
            this.undos.set(undefined, name);
        }
        if (name === this.name && (author === "tab" || !this.has(name))) {
            this.name = this.nameOrFirst(name);
            if (this.isOnStage) {
                this.open(this.name);
            }
        } else if (name === this.name && this.isOnStage) {
            if (author === "editor" || author === "other") {
                this.edition++;
                this.typing.start();
            }
            this.setAddress(false);
            void this.showGhost();
        }
        if (isWorld(name) && (author === "other" || author === "tab")) {
            this.fillList();
        }
    }

    private async showGhost(): Promise<void> {
        const { name, text, isOnStage } = this;
        const sample = this.site.samples.find((each) => each.name === name && each.text === text);
        const path = isOnStage ? sample?.ghost : undefined;
        this.ghost.disabled = path === undefined;
        try {
            const run =
                path !== undefined && this.ghost.checked ? await downloadZippedText(path) : "";
            if (name === this.name && text === this.text && isOnStage === this.isOnStage) {
                this.send("ghost", this.ghost.checked ? run : "");
            }
        } catch (why) {
            notice(messageOf(why));
        }
    }

    /** A link stays in the address only while it is true, since a reload follows it again. */
    private setAddress(keepsLink: boolean): void {
        const drops = !keepsLink && !this.work.isVisiting && location.hash !== "";
        if (drops || (history.state as { world?: string } | null)?.world !== this.name) {
            const address = drops ? location.pathname + location.search : location.href;
            history.replaceState({ world: this.name }, "", address);
        }
    }

    private get earlier(): string[] {
        return this.work.isVisiting ? [] : (this.undos.get(this.name) ?? []);
    }

    /** A student's own world waits at its start, to be built. */
    open(name: string, keepsLink = false, waits = false): void {
        this.name = this.nameOrFirst(name);
        this.isOnStage = true;
        this.typing.cancel();
        const [first, ...later] = [...this.earlier, this.text];
        this.send("open", this.name, first, ++this.edition);
        later.forEach((text) => this.send("edit", text, this.edition));
        this.depth = later.length;
        this.send("play", !this.isOwn && !waits);
        this.setAddress(keepsLink);
        this.fillList();
        this.onChange();
        void this.showGhost();
    }

    /** For LINKED, PRINTED or REPLAY. It drops changes to the last such world, so keep a version. */
    receive(name: string, text: string): void {
        this.leaveStage();
        this.originals.set(name, text);
        if (this.work.read(TRIED + name) !== undefined) {
            this.work.write(TRIED + name, undefined, "other");
        }
        this.undos.set(undefined, name);
    }

    leaveStage(): void {
        this.isOnStage = false;
        this.typing.cancel();
        this.edition++;
        this.ghost.disabled = true;
    }

    /** Gives the engine what has been typed, without waiting for quiet. */
    flush(): void {
        this.typing.flush();
    }

    write(text: string, author: Author): void {
        if (this.isOwn) {
            this.work.write(this.name, text, author);
        } else {
            const isOriginal = text === this.originals.get(this.name);
            this.work.write(TRIED + this.name, isOriginal ? undefined : text, author);
        }
    }

    /** The engine has changed the text, as by a drag, a slider or an undo. */
    takeChange({ text, edition, depth }: Change): void {
        if (edition !== this.edition) {
            return;
        }
        if (depth !== this.depth && !this.work.isVisiting) {
            const { earlier } = this;
            const texts = depth > this.depth ? [...earlier, this.text] : earlier.slice(0, -1);
            this.undos.set(texts.slice(-MOST_UNDOS), this.name);
        }
        const author = depth === this.depth ? "drag" : "world";
        this.depth = depth;
        this.write(text, author);
    }
}
