/**
 * The Trace pane. The world's worker gives the call, the checker's worker records it, and each view
 * of it goes to the editor, this pane and the picture. The engine has chosen every word and move.
 */
import { messageOf } from "../shared/download";
import type { Status, TraceMove, TraceView, TraceWay } from "../shared/protocol";
import type { Checker } from "./checker";
import { byId, make, onClick, setText } from "./dom";
import type { FileTabs } from "./files";
import type { Shortcut } from "./keys";
import { showPane, showWorld } from "./panes";
import type { Send, Stage } from "./stage";
import { setTrace } from "./trace_marks";
import { isWorld, type Work } from "./work";
import type { Worlds } from "./worlds";

/** What a finding's example adds to its trace. */
export interface Example {
    /** Where to begin. */
    place?: { file: string; line: number };
    expected?: { fx: number; fy: number };
    words: string;
}

const MOVES: [TraceMove, string, string][] = [
    ["back", "f7", "Back a line"],
    ["next", "f8", "The next line"],
    ["over", "shift+f8", "The next line, passing over calls"],
    ["out", "ctrl+f8", "Out of this function"],
];

export class Tracer {
    isOpen = false;
    /** Nothing is shown while it is absent. */
    private view: TraceView | undefined;
    /** The last line that was shown, to come back to after an edit or at another step. */
    private last: TraceWay = { run: 0 };
    private example: (Example & { subject?: string }) | undefined;
    /** What the trace is of: the world's text, its state and the selected agent. */
    private subject = "";
    private outcome = "";
    private queue = Promise.resolve();
    /** Counts the reasons to record afresh, so that only the last of them is acted on. */
    private turn = 0;
    private readonly unfolded = new Set<string>();
    private readonly slider = byId("trace-time", HTMLInputElement);

    readonly shortcuts: Shortcut[] = MOVES.map(([move, key, words]) => ({
        keys: [key],
        words,
        run: () => (this.isOpen ? this.go({ move }) : this.open()),
    }));

    constructor(
        private readonly work: Work,
        private readonly files: FileTabs,
        private readonly worlds: Worlds,
        private readonly checker: Checker,
        private readonly stage: Stage,
        private readonly send: Send,
        private readonly compiles: () => boolean,
    ) {
        onClick("tab-trace", () => this.isOpen || this.open());
        onClick("trace-this", () => this.open());
        onClick("trace-close", () => this.close());
        MOVES.forEach(([move]) => onClick(`trace-${move}`, () => this.go({ move })));
        this.slider.oninput = (): void => this.go({ run: this.slider.valueAsNumber });
        byId("editor").addEventListener("click", (event) => {
            const line = files.editor.lineClicked(event);
            if (line !== undefined && /\.[ch]$/.test(files.shown)) {
                this.go({ place: { file: files.shown, line } });
            }
        });
        work.listen((name, author) => {
            if (author === "visit") {
                this.close();
            } else if (this.isOpen && !isWorld(name)) {
                this.turn++;
                this.say("The trace comes back once your change has compiled.");
            }
        });
    }

    open(example?: Example): void {
        this.isOpen = true;
        this.example = example;
        this.last = { run: 0, place: example?.place };
        this.subject = "";
        document.body.classList.add("tracing");
        showPane("trace");
        showWorld();
        this.say("Tracing…");
        this.send("play", false);
        this.record();
    }

    close(): void {
        if (this.isOpen) {
            this.isOpen = false;
            this.turn++;
            this.say("");
            document.body.classList.remove("tracing");
            showPane("problems");
        }
    }

    /** The trace follows the step, the selection and the world, and ends when the world plays. */
    follow({ playing, hash, selected }: Status): void {
        const subject = `${selected} ${hash} ${this.worlds.text}`;
        if (playing && this.subject !== "") {
            this.close();
        } else if (this.isOpen && hash !== undefined && subject !== this.subject) {
            const hadOne = this.subject !== "";
            this.subject = subject;
            if (hadOne) {
                this.record();
            }
        }
    }

    /** Also for when new code has been compiled. */
    record(): void {
        const turn = ++this.turn;
        this.later(async () => {
            const isWanted = (): boolean => this.isOpen && turn === this.turn;
            if (!isWanted()) {
                return;
            }
            const { call, agent, step, problem } = await this.stage.call("tracedCall");
            if (call === undefined || !this.compiles()) {
                this.say(problem ?? "Your code does not compile: see Problems.");
                return;
            }
            this.send("select", agent);
            const subject = `${agent} ${step} ${this.worlds.text}`;
            if (this.example !== undefined && (this.example.subject ??= subject) !== subject) {
                this.example = undefined;
            }
            const code = Object.entries(this.work.files).filter(([name]) => !isWorld(name));
            const made = await this.checker.trace(Object.fromEntries(code), call);
            if (isWanted() && made.problem !== undefined) {
                this.say(made.problem);
            } else if (isWanted()) {
                this.outcome = made.outcome;
                this.slider.max = String(made.count - 1);
                const view = await this.checker.traceView({ ...this.last, mayStay: true });
                if (isWanted()) {
                    this.show(view);
                }
            }
        });
    }

    private later(action: () => Promise<void>): void {
        this.queue = this.queue.then(action).catch((why: unknown) => this.say(messageOf(why)));
    }

    private go(way: Partial<TraceWay>): void {
        const { turn } = this;
        this.later(async () => {
            const isLate = way.run !== undefined && way.run !== this.slider.valueAsNumber;
            if (this.view !== undefined && !isLate) {
                const view = await this.checker.traceView({ run: this.view.run, ...way });
                if (turn === this.turn) {
                    this.show(view, way.run !== undefined);
                }
            }
        });
    }

    /** In place of a trace. */
    private say(words: string): void {
        this.view = undefined;
        setText(byId("trace-place"), words);
        byId("trace").classList.add("empty");
        this.files.editor.tellAll(() => setTrace.of(undefined));
        this.send("trace_marks", "", 0, 0);
    }

    private rowFor({ name, value, isNew }: TraceView["variables"][number]): HTMLElement {
        const summary = make("summary", {}, make("code", {}, name), make("span", {}, value));
        const row = make("details", { className: isNew ? "new" : "" }, summary);
        row.open = this.unfolded.has(name);
        row.ontoggle = (): unknown => this.unfolded[row.open ? "add" : "delete"](name);
        return row;
    }

    private show(view: TraceView, isDragged = false): void {
        const { run, file, line } = view;
        const isLast = run === Number(this.slider.max);
        this.view = view;
        this.last = { run, place: { file, line } };
        if (!isDragged) {
            this.slider.value = String(run);
        }
        byId("trace").classList.remove("empty");
        byId("trace-outcome").classList.toggle("reached", isLast);
        setText(byId("trace-count"), `${run + 1} / ${Number(this.slider.max) + 1}`);
        setText(
            byId("trace-place"),
            view.neverRuns ? "That line does not run in this call." : view.place,
        );
        setText(byId("trace-outcome"), `${this.outcome} ${this.example?.words ?? ""}`);
        setText(byId("trace-said"), `Line ${line}. ${view.reads} ${view.deeds}`);
        const rows = view.variables.map((each) => this.rowFor(each));
        byId("trace-variables").replaceChildren(...rows);
        rows.findLast(({ className }) => className === "new")?.scrollIntoView({ block: "nearest" });
        if (this.files.shown !== file) {
            this.files.show(file);
        }
        this.files.editor.tellAll((name) => setTrace.of(name === file ? view : undefined));
        this.files.editor.reveal(line);
        const { fx = 0, fy = 0 } = this.example?.expected ?? {};
        this.send("trace_marks", view.marks, fx, fy);
    }
}
