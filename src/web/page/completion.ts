/** Offers the names that flocker.h explains, and shows its comments when one is hovered over. */
import {
    acceptCompletion,
    autocompletion,
    type Completion,
    type CompletionSource,
    moveCompletionSelection,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type Command, hoverTooltip, keymap, tooltips } from "@codemirror/view";
import { make } from "./dom";

interface Name extends Completion {
    /** As the header declares it. */
    code: string;
    info: string;
}

const COMMENT = String.raw`/\* (?<info>((?!\*/)[^])*) \*/`;

function found(text: string, pattern: string, owner = ""): Name[] {
    return [...text.matchAll(new RegExp(pattern, "gm"))].map(({ groups = {} }) => ({
        label: groups.name ?? "",
        code: owner + (groups.code ?? groups.name ?? ""),
        detail: groups.detail,
        info: groups.info?.replace(/\s*\n[\s*]*/g, " ") ?? "",
    }));
}

function namesIn(header: string): { fields: Name[]; others: Name[] } {
    const [text = ""] = header.split("/* ----");
    const field = String.raw`^ +(?<code>\w+ (?<name>\w+)(\[\w+\])?); +${COMMENT}`;
    const fields = [...text.matchAll(/^typedef struct \{([^}]*)\} (\w+);/gm)].flatMap(
        ([, body = "", type]) => found(body, field, `${type}: `),
    );
    const others = [
        String.raw`${COMMENT}\n(static inline )?(?<code>\w+ (?<name>\w+)(?<detail>\(.*\)));`,
        String.raw`^ +(?<name>[A-Z]+),? +${COMMENT}`,
        String.raw`^#define (?<name>\w+) \S+ ${COMMENT}`,
        String.raw`${COMMENT}\ntypedef [^}]*\} (?<name>\w+);`,
    ].flatMap((pattern) => found(text, pattern));
    return { fields, others };
}

function completeFrom(header: string): CompletionSource {
    const { fields, others } = namesIn(header);
    return (context) => {
        const from = context.matchBefore(/\w*/)?.from ?? context.pos;
        const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
        const isField = /([a-z_\])]\.|->)$/i.test(before);
        const isComment = /\/[/*]|^\s*\* |"/.test(before);
        if (!context.explicit && (isComment || (!isField && context.pos - from < 4))) {
            return null;
        }
        const typed = context.state.sliceDoc(from, context.pos);
        const options = (isField ? fields : others).filter(
            ({ label }) => label.startsWith(typed) && label !== typed,
        );
        return { from, options: [...new Map(options.map((each) => [each.label, each])).values()] };
    };
}

const acceptFirst: Command = (view) =>
    acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));

/**
 * No name is chosen until an arrow or Tab chooses it. So Enter starts a new line, even after
 * `separation`, which is also how a longer name begins.
 */
export function offering(source: CompletionSource): Extension {
    return [
        autocompletion({ override: [source], icons: false, selectOnOpen: false }),
        Prec.highest(keymap.of([{ key: "Tab", run: acceptFirst }])),
    ];
}

/** `explain` is given a word and the text before it. It gives pairs of a heading and its words. */
export function explaining(
    letter: RegExp,
    explain: (word: string, before: string) => string[] | Promise<string[]>,
): Extension {
    const hover = hoverTooltip(
        async ({ state }, at) => {
            let [pos, end] = [at, at];
            while (pos > 0 && letter.test(state.sliceDoc(pos - 1, pos))) {
                pos--;
            }
            while (letter.test(state.sliceDoc(end, end + 1))) {
                end++;
            }
            const before = state.sliceDoc(Math.max(pos - 2000, 0), pos);
            const texts = await explain(state.sliceDoc(pos, end), before);
            const lines = texts.map((text, index) => make(index % 2 ? "span" : "code", {}, text));
            const dom = make("div", { className: "explanation", role: "tooltip" }, ...lines);
            return lines.length > 0 ? { pos, end, above: true, create: () => ({ dom }) } : null;
        },
        { hideOnChange: true },
    );
    /* Over the first lines there is no room, and the pane would cut it off. It then goes below. */
    return [hover, tooltips({ tooltipSpace: (view) => view.scrollDOM.getBoundingClientRect() })];
}

export function completion(header: string): Extension {
    const { fields, others } = namesIn(header);
    const explain = (word: string, before: string): string[] =>
        (/(\.|->)\s*$/.test(before) ? fields : others)
            .filter(({ label }) => label === word)
            .flatMap(({ code, info }) => [code, info]);
    return [offering(completeFrom(header)), explaining(/\w/, explain)];
}
