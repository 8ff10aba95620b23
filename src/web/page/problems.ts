/** The Problems pane under the editor. */
import { byId, make, setText } from "./dom";

export interface Problem {
    file: string;
    line: number;
    column?: number;
    severity: "error" | "warning" | "info";
    message: string;
}

/** The compiler, the world reader and a fault all begin a message with its file and line. */
const LOCATED = /^([^\s:][^:]*):(\d+):(?:(\d+):)? *(?:(?:fatal )?(error|warning|note): )?(.*)/;

function problemIn(text: string): Problem | undefined {
    const [, file, line, column, word, message = ""] = LOCATED.exec(text) ?? [];
    if (file === undefined || text.startsWith("In file included")) {
        return undefined;
    }
    const severity = word === "warning" ? "warning" : word === "note" ? "info" : "error";
    return { file, line: Number(line), column: Number(column) || undefined, severity, message };
}

type Origin = "code" | "program" | "fault" | "world";

export class Problems {
    private readonly texts: Record<Origin, string> = {
        fault: "",
        code: "",
        program: "",
        world: "",
    };

    constructor(
        private readonly mark: (problems: Problem[]) => void,
        private readonly goTo: (file: string, line: number) => void,
    ) {}

    private lineFor(text: string): HTMLElement {
        const problem = problemIn(text);
        if (problem === undefined) {
            return make("div", { className: /^\s/.test(text) ? "quoted" : "said" }, text);
        }
        const onclick = (): void => this.goTo(problem.file, problem.line);
        const place = make(
            "button",
            { className: "link", onclick },
            `${problem.file}:${problem.line}`,
        );
        return make(
            "div",
            { className: `problem ${problem.severity}` },
            place,
            " ",
            problem.message,
        );
    }

    /** Gives true if there is something new to read. */
    set(origin: Origin, text: string): boolean {
        if (this.texts[origin] === text) {
            return false;
        }
        this.texts[origin] = text;
        const lines = Object.values(this.texts).flatMap((each) => (each ? each.split("\n") : []));
        const problems = lines.flatMap((line) => problemIn(line) ?? []);
        const counted = problems.filter(({ severity }) => severity !== "info");
        const count = counted.length || Math.min(lines.length, 1);
        byId("problems").replaceChildren(...lines.map((line) => this.lineFor(line)));
        setText(byId("problem-count"), count > 0 ? String(count) : "");
        const onlyWarnings =
            counted.length > 0 && counted.every((each) => each.severity === "warning");
        byId("problem-count").classList.toggle("warning", onlyWarnings);
        this.mark(problems);
        return text !== "";
    }
}
