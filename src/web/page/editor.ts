/** CodeMirror, with a state for each file, so that each keeps its own undo and cursor. */
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
    defaultKeymap,
    history,
    historyField,
    historyKeymap,
    indentWithTab,
    isolateHistory,
    redo,
    undo,
} from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { xml } from "@codemirror/lang-xml";
import {
    bracketMatching,
    indentOnInput,
    indentUnit,
    syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import {
    EditorState,
    type Extension,
    type StateEffect,
    type Text,
    Transaction,
    type TransactionSpec,
} from "@codemirror/state";
import {
    drawSelection,
    EditorView,
    highlightActiveLine,
    highlightActiveLineGutter,
    keymap,
    lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Site } from "../shared/protocol";
import { completion } from "./completion";
import { Delayed } from "./dom";
import type { Problem } from "./problems";
import { Notes } from "./storage";
import { marksBesideCode } from "./trace_marks";
import { type Author, isSource, isWorld } from "./work";
import { worldWords } from "./world_words";
import { wrapping } from "./wrapping";

export const HEADER = "flocker.h";

const common: Extension = [
    lineNumbers(),
    lintGutter(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSelectionMatches(),
    drawSelection(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    keymap.of([
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap,
        indentWithTab,
    ]),
];

export function languageOf(name: string): Extension {
    return [
        syntaxHighlighting(classHighlighter),
        isSource(name) ? cpp() : isWorld(name) ? xml() : [],
    ];
}

/** How a change from outside the editor goes into its undo. */
function undoingOf(author: Author): TransactionSpec {
    if (author === "tab") {
        return { annotations: Transaction.addToHistory.of(false) };
    }
    /* CodeMirror always joins this kind of input to the step before. */
    return author === "drag"
        ? { userEvent: "input.type.compose", annotations: isolateHistory.of("after") }
        : { annotations: isolateHistory.of("full") };
}

function diagnosticOf(problem: Problem, text: Text): Diagnostic {
    const line = text.line(Math.min(Math.max(problem.line, 1), text.lines));
    const column = Math.min(problem.column ?? line.text.search(/\S|$/) + 1, line.length || 1) - 1;
    const word = problem.column === undefined ? /^.*/ : /^\w+|^.?/;
    const length = word.exec(line.text.slice(column))?.[0].length ?? 0;
    const from = line.from + column;
    return { from, to: from + length, severity: problem.severity, message: problem.message };
}

export class Editor {
    private readonly view: EditorView;
    private readonly states = new Map<string, EditorState>();
    private name = "";
    private isFollowing = false;
    /** Each file's undo and cursor, in the tab's own storage. There is none during a visit. */
    private undos: Notes<unknown> | undefined;
    private readonly unsaved = new Set<string>();
    private readonly saving = new Delayed(400, () => this.saveUndos());

    constructor(
        parent: HTMLElement,
        private readonly site: Site,
        private readonly onTyped: (name: string, text: string) => void,
    ) {
        this.view = new EditorView({ parent });
        this.forgetFiles(false);
        addEventListener("pagehide", () => this.saving.flush());
    }

    /** All that the editor does for one file is in this list. */
    private extensionsFor(name: string): Extension {
        const { header, starter } = this.site;
        return [
            common,
            languageOf(name),
            wrapping(name === HEADER ? header : (starter[name] ?? "")),
            isSource(name) ? [completion(header), marksBesideCode, indentUnit.of("    ")] : [],
            isWorld(name) ? worldWords : [],
            EditorState.readOnly.of(name === HEADER),
            EditorView.contentAttributes.of({ "aria-label": name }),
            EditorView.updateListener.of((update) => {
                if (update.docChanged && !this.isFollowing) {
                    this.changed(name);
                    this.onTyped(name, update.state.doc.toString());
                }
            }),
        ];
    }

    /** It may have an older text than `doc`, if another tab has worked on it since. */
    private stateFor(name: string, doc: string): EditorState {
        const extensions = this.extensionsFor(name);
        try {
            return EditorState.fromJSON(
                this.undos?.get(name),
                { extensions },
                { undo: historyField },
            );
        } catch {
            return EditorState.create({ doc, extensions });
        }
    }

    private changed(name: string): void {
        this.unsaved.add(name);
        this.saving.start();
    }

    private saveUndos(): void {
        for (const name of this.unsaved) {
            this.undos?.set(this.stateOf(name)?.toJSON({ undo: historyField }), name);
        }
        this.unsaved.clear();
    }

    /** For when all the files are swapped, so that no undo leads from one person's to another's. */
    forgetFiles(isVisiting: boolean): void {
        this.saving.flush();
        this.undos = isVisiting ? undefined : new Notes("sessionStorage", this.site, "undo");
        this.states.clear();
        this.name = "";
    }

    has(name: string): boolean {
        return this.stateOf(name) !== undefined;
    }

    private stateOf(name: string): EditorState | undefined {
        return name === this.name ? this.view.state : this.states.get(name);
    }

    private change(name: string, change: (state: EditorState) => TransactionSpec): void {
        const state = this.stateOf(name);
        if (state !== undefined && name === this.name) {
            this.view.dispatch(change(state));
        } else if (state !== undefined) {
            this.states.set(name, state.update(change(state)).state);
        }
    }

    /** Adds the file, or takes in a change that was made elsewhere. */
    follow(name: string, given: string, author: Author = "other"): void {
        const text = given.replace(/\r\n?/g, "\n");
        const old = this.stateOf(name)?.doc.toString();
        if (old === undefined) {
            this.states.set(name, this.stateFor(name, text));
            this.follow(name, text, "tab");
        } else if (old !== text) {
            /* Small changes leave the cursor, and what can be undone, where they were. */
            const changes = diff(old, text, { timeout: 50 }).map(({ fromA, toA, fromB, toB }) => ({
                from: fromA,
                to: toA,
                insert: text.slice(fromB, toB),
            }));
            this.isFollowing = true;
            this.change(name, () => ({ changes, filter: false, ...undoingOf(author) }));
            this.isFollowing = false;
            this.changed(name);
        }
    }

    undo(backwards: boolean): void {
        (backwards ? undo : redo)(this.view);
    }

    /** The line that the cursor is on. */
    get line(): number {
        return this.view.state.doc.lineAt(this.view.state.selection.main.head).number;
    }

    show(name: string): void {
        const state = this.stateOf(name);
        if (state !== undefined && name !== this.name) {
            if (this.name !== "") {
                this.states.set(this.name, this.view.state);
            }
            this.name = name;
            this.view.setState(state);
            const effects = EditorView.scrollIntoView(state.selection.main.head, { y: "center" });
            this.view.dispatch({ effects });
        }
    }

    goTo(lineNumber: number): void {
        const { doc } = this.view.state;
        const line = doc.line(Math.min(Math.max(lineNumber, 1), doc.lines));
        const anchor = line.from + line.text.search(/\S|$/);
        const effects = EditorView.scrollIntoView(anchor, { y: "center" });
        this.view.dispatch({ selection: { anchor }, effects });
        this.focus();
    }

    /** Scrolls to a line, and leaves the cursor and the focus where they are. */
    reveal(lineNumber: number): void {
        const { doc } = this.view.state;
        const { to } = doc.line(Math.min(lineNumber, doc.lines));
        const yMargin = this.view.dom.clientHeight / 3;
        this.view.dispatch({ effects: EditorView.scrollIntoView(to, { y: "nearest", yMargin }) });
    }

    /** The line that a click was on, unless it selected text or was on something else. */
    lineClicked({ target, clientY }: MouseEvent): number | undefined {
        const { state, documentTop } = this.view;
        const isOnLine = (target as Element).closest(".cm-line, .cm-lineNumbers") !== null;
        return isOnLine && state.selection.main.empty
            ? state.doc.lineAt(this.view.lineBlockAtHeight(clientY - documentTop).from).number
            : undefined;
    }

    /** Gives each file an effect of its own. */
    tellAll(effectFor: (name: string) => StateEffect<unknown>): void {
        for (const name of this.states.keys()) {
            this.change(name, () => ({ effects: effectFor(name) }));
        }
    }

    focus(): void {
        this.view.focus();
    }

    mark(problems: Problem[]): void {
        for (const name of this.states.keys()) {
            const own = problems.filter(({ file }) => file === name);
            this.change(name, (state) =>
                setDiagnostics(
                    state,
                    own.map((problem) => diagnosticOf(problem, state.doc)),
                ),
            );
        }
    }
}
