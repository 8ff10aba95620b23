/**
 * How long lines fit a narrow editor. What wraps stays to the right of the line's own indent. A
 * comment or a list of parameters that was handed out, and was broken for a wider page, is shown
 * joined up and wraps afresh. The text itself is never changed.
 */
import { type EditorState, type Extension, type Line, type Range } from "@codemirror/state";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

/** A comment beside code keeps its own column if it has this much room there. */
const NARROWEST_COMMENT = 26;

/** A shorter line of a comment was ended on purpose. */
const FULL_LINE = 70;

const setColumns = StateEffect.define<number>();

const columns = StateField.define<number>({
    create: () => 100,
    update: (old, { effects }) => effects.find((effect) => effect.is(setColumns))?.value ?? old,
});

const measuring = EditorView.updateListener.of(({ view, state, geometryChanged }) => {
    const width = geometryChanged ? view.contentDOM.clientWidth : 0;
    const fitting = Math.floor((width - 8) / view.defaultCharacterWidth);
    if (fitting > 0 && fitting !== state.field(columns)) {
        view.dispatch({ effects: setColumns.of(fitting) });
    }
});

class Space extends WidgetType {
    toDOM(): HTMLElement {
        return Object.assign(document.createElement("span"), { textContent: " " });
    }
}

const JOINT = Decoration.replace({ widget: new Space() });

/** The length of the margin before a line's words, if it carries on from the text above it. */
function marginOf(line: string, above: Line[]): number | undefined {
    const [all, last] = [above.map(({ text }) => text).join(" "), above.at(-1)?.text ?? ""];
    const isComment = all.lastIndexOf("/*") > all.lastIndexOf("*/") || /^ *\* (?!.*\*\/)/.test(all);
    const isList = last.endsWith(",") && all.split("(").length > all.split(")").length;
    const margin = isComment ? last.length >= FULL_LINE && /^ +(\* )?(?=[^ *])/ : isList && /^ +/;
    return margin ? margin.exec(line)?.[0].length : undefined;
}

function hangOf(text: string, width: number): number {
    const [indent, comment] = [text.search(/\S|$/), text.indexOf("/*")];
    const keepsColumn = comment >= 0 && width - comment >= NARROWEST_COMMENT;
    return keepsColumn ? comment + 3 : Math.min(indent + (text[indent] === "*" ? 2 : 4), 24);
}

function wrapped(
    state: EditorState,
    given: Set<string>,
): { all: DecorationSet; joints: DecorationSet } {
    const [{ doc }, width] = [state, state.field(columns)];
    const [hangs, joints]: [Range<Decoration>[], Range<Decoration>[]] = [[], []];
    for (let number = 1; number <= doc.lines;) {
        const first = doc.line(number++);
        const [run, breaks]: [Line[], Range<Decoration>[]] = [[first], []];
        for (; number <= doc.lines && given.has(first.text); number++) {
            const line = doc.line(number);
            const margin = given.has(line.text) ? marginOf(line.text, run) : undefined;
            if (margin === undefined) {
                break;
            }
            run.push(line);
            breaks.push(JOINT.range(line.from - 1, line.from + margin));
        }
        if (run.some(({ length }) => length > width) && !first.text.includes("\t")) {
            const style = `--hang: ${hangOf(first.text, width)}ch`;
            hangs.push(Decoration.line({ attributes: { style } }).range(first.from));
            joints.push(...breaks);
        }
    }
    return { all: Decoration.set([...hangs, ...joints], true), joints: Decoration.set(joints) };
}

/** `handedOut` is the file as the student was given it. */
export function wrapping(handedOut: string): Extension {
    const given = new Set(handedOut.split("\n"));
    const layout = StateField.define({
        create: (state) => wrapped(state, given),
        update: (old, { docChanged, state, startState }) =>
            docChanged || state.field(columns) !== startState.field(columns)
                ? wrapped(state, given)
                : old,
    });
    return [
        EditorView.lineWrapping,
        columns,
        measuring,
        layout,
        EditorView.decorations.from(layout, ({ all }) => all),
        EditorView.atomicRanges.of(({ state }) => state.field(layout).joints),
    ];
}
