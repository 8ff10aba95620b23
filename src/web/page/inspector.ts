/** The force table and the percepts of the selected agent. The engine has chosen every word. */
import type { ForceRow, Why } from "../shared/protocol";
import { byId, make, setText, showPicture } from "./dom";
import type { Send } from "./stage";

/** Rows are kept and refilled, so that a check box stays under the pointer while the world runs. */
function fillRows<Row>(
    body: HTMLTableSectionElement,
    rows: Row[],
    fill: (element: HTMLTableRowElement, row: Row) => void,
): void {
    while (body.rows.length > rows.length) {
        body.deleteRow(-1);
    }
    rows.forEach((row, index) => fill(body.rows[index] ?? body.insertRow(), row));
}

function fillCells(row: HTMLTableRowElement, texts: string[], first: number): void {
    texts.forEach((text, index) => setText(row.cells[first + index] ?? row.insertCell(), text));
}

export class Inspector {
    private swatches: ImageBitmap[] = [];
    private why: Why | undefined;

    constructor(private readonly send: Send) {}

    useSwatches(swatches: ImageBitmap[]): void {
        this.swatches = swatches;
        byId("force-rows").replaceChildren();
        if (this.why !== undefined) {
            this.show(this.why);
        }
    }

    private fillForce(row: HTMLTableRowElement, { role, action, shown, cells }: ForceRow): void {
        const ariaLabel = `Draw ${cells[0] ?? ""}`;
        let box = row.querySelector("input");
        if (box?.ariaLabel !== ariaLabel) {
            const onchange = (): void => this.send("act", action);
            box = make("input", { type: "checkbox", ariaLabel, onchange });
            const swatch = this.swatches[role];
            const label = make("label", {}, box, swatch ? showPicture(make("canvas"), swatch) : "");
            (row.cells[0] ?? row.insertCell()).replaceChildren(label);
        }
        box.checked = shown;
        fillCells(row, cells, 1);
    }

    show(why: Why): void {
        this.why = why;
        setText(byId("subject"), why.heading);
        setText(byId("facts"), why.facts);
        setText(byId("outcome"), why.outcome || why.facts);
        setText(byId("memory"), why.memory);
        setText(byId("own-fields"), why.own);
        setText(byId("seen"), why.seenHeading);
        byId("diagram").hidden = !why.hasDiagram;
        fillRows(byId("force-rows", HTMLTableSectionElement), why.forces, (row, force) =>
            this.fillForce(row, force),
        );
        const head = byId("seen-head");
        if (head.children.length !== why.seenColumns.length) {
            head.replaceChildren(...why.seenColumns.map((name) => make("th", {}, name)));
        }
        fillRows(byId("seen-rows", HTMLTableSectionElement), why.seen, (row, cells) =>
            fillCells(row, cells, 0),
        );
    }
}
