/** A slider, switch or field for each attribute that the engine lists. */
import type { Control, Controls } from "../shared/protocol";
import { byId, make } from "./dom";
import type { Send } from "./stage";

export class Sliders {
    private readonly scope = byId("scope", HTMLSelectElement);
    /** What the rows were built for, and how each takes a new value. */
    private built = "";
    private updates: ((control: Control) => void)[] = [];

    /** Sends a value that is half typed. */
    private pending: (() => void) | undefined;
    private isUnfolded = false;

    constructor(private readonly send: Send) {
        this.scope.addEventListener("change", () => send("scope", this.scope.value));
    }

    /** Call before anything that may change whom the sliders are for. */
    flush(): void {
        const { pending } = this;
        this.pending = undefined;
        pending?.();
    }

    private switchFor({ name, label, gloss, help }: Control): Node[] {
        const box = make("input", { type: "checkbox", ariaLabel: label });
        box.onchange = (): void => this.send("set", name, String(box.checked), false);
        this.updates.push(({ value }) => (box.checked = value === "true"));
        return [make("label", {}, box, make("small", {}, gloss || help))];
    }

    private choiceFor({ name, label, choices = [] }: Control): Node[] {
        const select = make(
            "select",
            { ariaLabel: label },
            ...choices.map((each) => new Option(each)),
        );
        select.onchange = (): void => this.send("set", name, select.value, false);
        this.updates.push(({ value }) => (select.value = value));
        return [select];
    }

    private fieldFor({ name, label, slider }: Control): Node[] {
        const field = make("input", { type: "text", ariaLabel: label });
        const range = make("input", { type: "range", ariaLabel: `${label} slider` });
        let isSliding = false;
        const commit = (): void => this.send("set", name, field.value, false);
        field.oninput = (): unknown => (this.pending = commit);
        field.onchange = field.onblur = (): void => this.flush();
        range.oninput = (): void => {
            this.send("set", name, range.value, isSliding);
            isSliding = true;
        };
        range.onchange = (): boolean => (isSliding = false);
        this.updates.push((now) => {
            if (this.pending !== commit) {
                field.value = now.value;
            }
            if (!isSliding) {
                Object.assign(range, now.slider, { value: now.value });
            }
        });
        return slider === undefined ? [field] : [range, field];
    }

    private rowFor(control: Control): HTMLElement {
        const { type, label, gloss, help } = control;
        const name = make(
            "span",
            { title: help },
            label,
            make("small", {}, type === "switch" ? "" : gloss),
        );
        const inputs =
            type === "switch"
                ? this.switchFor(control)
                : type === "choice"
                  ? this.choiceFor(control)
                  : this.fieldFor(control);
        return make("div", { className: "control" }, name, ...inputs);
    }

    private build({ scopes, rows }: Controls): void {
        const pane = byId("sliders");
        const focused = pane.contains(document.activeElement)
            ? document.activeElement?.ariaLabel
            : null;
        this.scope.replaceChildren(...scopes.map(({ name, label }) => new Option(label, name)));
        this.scope.hidden = scopes.length === 0;
        this.updates = [];
        /* The engine has moved on to someone else, and must not be given the last one's value. */
        this.pending = undefined;
        const [shown, folded]: [Node[], Node[]] = [[], []];
        const folds = rows.some(({ isMain }) => isMain);
        for (const row of rows) {
            (folds && !row.isMain ? folded : shown).push(this.rowFor(row));
        }
        const fold = make(
            "details",
            { open: this.isUnfolded },
            make("summary", {}, "More settings"),
            ...folded,
        );
        fold.ontoggle = (): unknown => (this.isUnfolded = fold.open);
        pane.replaceChildren(...shown, ...(folded.length > 0 ? [fold] : []));
        if (focused) {
            pane.querySelector<HTMLElement>(`[aria-label="${CSS.escape(focused)}"]`)?.focus();
        }
    }

    show(controls: Controls): void {
        const { scope, scopes, rows } = controls;
        const shape = JSON.stringify([scope, scopes, rows.map(({ name }) => name)]);
        if (shape !== this.built) {
            this.built = shape;
            this.build(controls);
            this.scope.value = scope;
        }
        rows.forEach((row, index) => this.updates[index]?.(row));
    }
}
