/** The tabs over the editor, and the menu beside them. */
import type { Site } from "../shared/protocol";
import { byId, make, onClick, saveFile, setText } from "./dom";
import { Editor, HEADER } from "./editor";
import { ask, selectTab } from "./panes";
import type { Versions } from "./versions";
import { type Author, CODE, isWorld, TRIED, type Work } from "./work";
import { REPLAY, type Worlds } from "./worlds";

export class FileTabs {
    readonly editor: Editor;
    shown = CODE;
    private listed = "";

    constructor(
        private readonly site: Site,
        private readonly work: Work,
        private readonly versions: Versions,
        private readonly worlds: Worlds,
    ) {
        this.editor = new Editor(byId("editor"), site, (name, text) => {
            if (name === worlds.name) {
                worlds.write(text, "editor");
            } else {
                work.write(name, text, "editor");
            }
        });
        work.listen((name, author) => this.follow(name.replace(TRIED, ""), author));
        onClick("new-file", () => this.add());
        onClick("drop-file", () => this.drop(this.shown));
        onClick("original", () => this.drop(worlds.name));
        onClick("show-header", () => this.show(HEADER));
        onClick("save-file", () => saveFile(this.shown, this.textOf(this.shown) ?? ""));
        onClick("undo-typing", () => this.editor.undo(true));
        onClick("redo-typing", () => this.editor.undo(false));
        this.refresh();
    }

    private follow(name: string, author: Author): void {
        const text = this.textOf(name);
        if (author === "visit") {
            this.editor.forgetFiles(this.work.isVisiting);
        } else if (author !== "editor" && text !== undefined && this.editor.has(name)) {
            this.editor.follow(name, text, author);
        }
        if (author === "editor") {
            this.showButtons();
        } else {
            this.refresh();
        }
    }

    private textOf(name: string): string | undefined {
        return name === HEADER
            ? this.site.header
            : (this.work.read(name) ?? this.worlds.textOf(name));
    }

    private tabFor(name: string): HTMLElement {
        const onclick = (): void => this.show(name);
        const tab = make("button", { role: "tab", value: name, onclick }, name);
        if (this.work.read(name) === undefined) {
            tab.className = "passing";
            tab.title = "This is not handed in.";
        }
        return tab;
    }

    /** An XML tab always holds the world that is running. */
    refresh(): void {
        const { work, worlds } = this;
        const world = worlds.name === REPLAY ? "" : worlds.name;
        this.shown = isWorld(this.shown) ? world : this.shown;
        this.shown = this.textOf(this.shown) === undefined ? CODE : this.shown;
        const names = [...new Set([...work.names, world, this.shown])].filter(Boolean);
        for (const name of names) {
            this.editor.follow(name, this.textOf(name) ?? "");
        }
        const list = byId("files");
        if (names.join("\n") !== this.listed) {
            const hadFocus = list.contains(document.activeElement);
            this.listed = names.join("\n");
            list.replaceChildren(...names.map((name) => this.tabFor(name)));
            if (hadFocus) {
                (list.children[names.indexOf(this.shown)] as HTMLElement).focus();
            }
        }
        const tab = list.children[names.indexOf(this.shown)] as HTMLElement;
        selectTab(tab);
        list.scrollLeft = tab.offsetLeft - list.offsetLeft - list.clientWidth / 2;
        this.editor.show(this.shown);
        this.showButtons();
    }

    private showButtons(): void {
        const { work, shown } = this;
        const isOwn = work.read(shown) !== undefined;
        const isAdded = isOwn && work.starterOf(shown) === undefined;
        setText(byId("drop-file"), isAdded ? "Delete this file…" : "Start this file again…");
        byId("drop-file").toggleAttribute(
            "disabled",
            !isOwn && work.read(TRIED + shown) === undefined,
        );
        byId("original").hidden = !this.worlds.isTried;
        byId("run").hidden = !(
            isAdded &&
            /\.c$/.test(shown) &&
            /\bmain\s*\(/.test(work.read(shown) ?? "")
        );
    }

    show(name: string): void {
        this.shown = name;
        if (this.worlds.has(name) && name !== this.worlds.name) {
            this.worlds.open(name);
        }
        this.refresh();
    }

    goTo(name: string, line: number): void {
        if (this.textOf(name) !== undefined) {
            this.show(name);
            this.editor.goTo(line);
        }
    }

    private async add(): Promise<void> {
        const field = make("input", { type: "text", ariaLabel: "File name", required: true });
        const taken = [...this.work.names, ...this.site.given].map((name) => name.toLowerCase());
        field.oninput = (): void => {
            field.setCustomValidity(
                taken.includes(field.value.toLowerCase())
                    ? "There is a file of that name already."
                    : /^\w[\w-]*\.(c|h|xml|txt|md)$/.test(field.value)
                      ? ""
                      : "Use letters and digits, and end with .c, .h, .xml, .txt or .md.",
            );
        };
        const words =
            "More C, a header, another world, or notes. A .c file with a main() is a program that you can run. It is handed in with the rest. A new world starts as a copy of the one that is running.";
        if (await ask("New file", [make("p", {}, words), field], "Create")) {
            this.work.write(field.value, isWorld(field.value) ? this.worlds.text : "", "other");
            this.show(field.value);
        }
    }

    private async drop(name: string): Promise<void> {
        const isOwn = this.work.read(name) !== undefined;
        const [question, yes, what] =
            isOwn && this.work.starterOf(name) === undefined
                ? [`Delete ${name}?`, "Delete", `deleting ${name}`]
                : [`Start ${name} again?`, "Start again", `starting ${name} again`];
        if (
            (await ask(question, ["What you have now stays in History."], yes)) &&
            (await this.versions.keepBefore(what))
        ) {
            this.work.write(isOwn ? name : TRIED + name, undefined, "other");
        }
    }
}
