/** What a trace and a report put beside the code. Each is dropped where the text is edited. */
import { type Extension, type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { TraceView } from "../shared/protocol";
import { make } from "./dom";

/** A finding, at one of its lines. */
export interface Blame {
    line: number;
    text: string;
    /** Opens the trace of its example, if it has one. */
    trace?: () => void;
}

class Note extends WidgetType {
    constructor(private readonly build: () => HTMLElement) {
        super();
    }

    toDOM(): HTMLElement {
        return this.build();
    }
}

function marksOn(
    doc: Text,
    number: number,
    className: string,
    note: () => HTMLElement,
    block: boolean,
): Range<Decoration>[] {
    const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
    const build = (): HTMLElement => {
        const element = note();
        element.style.setProperty("--indent", `${Math.min(line.text.search(/\S|$/), 16)}ch`);
        return element;
    };
    return [
        Decoration.line({ class: className }).range(line.from),
        Decoration.widget({ widget: new Note(build), side: 1, block }).range(line.to),
    ];
}

export const setTrace = StateEffect.define<TraceView | undefined>();
export const setBlame = StateEffect.define<Blame[]>();

function traceMarks(doc: Text, { line, reads, deeds, above }: TraceView): DecorationSet {
    const note = (): HTMLElement =>
        make("div", { className: "trace-now" }, make("span", {}, reads), make("b", {}, deeds));
    const earlier = above.flatMap((each) => {
        const text = (): HTMLElement => make("span", { className: "trace-past" }, each.deeds);
        return marksOn(doc, each.line, "trace-ran", text, false);
    });
    return Decoration.set([...earlier, ...marksOn(doc, line, "trace-line", note, true)], true);
}

function blameMarks(doc: Text, { line, text, trace }: Blame): Range<Decoration>[] {
    const link = { className: "link", onclick: trace ?? null, hidden: trace === undefined };
    const note = (): HTMLElement =>
        make("div", { className: "blame" }, `${text} `, make("button", link, "Trace it"));
    return marksOn(doc, line, "blamed", note, true);
}

const traced = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(old, { effects, docChanged, newDoc }) {
        const effect = effects.find((each) => each.is(setTrace));
        if (effect?.value !== undefined) {
            return traceMarks(newDoc, effect.value);
        }
        return effect !== undefined || docChanged ? Decoration.none : old;
    },
    provide: (field) => EditorView.decorations.from(field),
});

const blamed = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(old, { effects, changes, startState, newDoc }) {
        const all = effects.find((each) => each.is(setBlame))?.value;
        if (all !== undefined) {
            const marks = all.flatMap((each) => blameMarks(newDoc, each));
            return Decoration.set(marks, true);
        }
        const filter = (at: number): boolean => {
            const { from, to } = startState.doc.lineAt(at);
            return changes.touchesRange(from, to) === false;
        };
        return old.update({ filter }).map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
});

export const marksBesideCode: Extension = [traced, blamed];
