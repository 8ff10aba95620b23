/** The worker that compiles and grades. Grading compiles too, and waits for the answer. */
import type { CheckerCalls, Code, Files, Report, Sparring } from "../shared/protocol";
import { TRACE_MOVES, type TraceView } from "../shared/protocol";
import { CodeTable } from "./code";
import { Compiler } from "./compiler";
import { Engine } from "./engine";
import { announce, serve } from "./serve";

const engine = new Engine();
const codes = new CodeTable();
let compiler: Compiler;
let sources = new Map<string, string>();
let units: string[] = [];
let said = "";
let latest: Code | undefined;
/** The files that the engine has a copy of for tracing. */
let traced = "";

const compilerCalls = {
    compiler_add_file(name: number, text: number, isUnit: number) {
        sources.set(engine.text(name), engine.text(text));
        if (isUnit !== 0) {
            units.push(engine.text(name));
        }
    },
    compiler_run(flags: number, keepsCode: number) {
        const order = {
            flags: engine.text(flags).split("\n"),
            files: sources,
            units,
            links: keepsCode !== 0,
        };
        [sources, units] = [new Map<string, string>(), []];
        const result = compiler.compile(order);
        said = result.messages;
        latest = result.code ?? latest;
        return result.succeeded;
    },
    compiler_messages: () => engine.copyIn(said),
    compiler_take: () => (latest === undefined ? 0 : codes.add(latest)),
};

function hand(files: Files): void {
    engine.call("forget_work");
    for (const [name, text] of Object.entries(files)) {
        engine.call("add_work", name, text);
    }
}

serve<CheckerCalls>({
    async load() {
        [compiler] = await Promise.all([
            Compiler.load((part, megabytes) => announce("downloaded", { part, megabytes })),
            engine.load("checker", ["assignment.zip", "checks.zip"], {
                ...compilerCalls,
                ...codes.imports(engine),
            }),
        ]);
    },
    compile(files) {
        hand(files);
        const { handle, messages } = engine.ask("compile") as { handle: number; messages: string };
        codes.drop(handle);
        return { code: handle === 0 ? undefined : latest, messages: messages.trimEnd() };
    },
    run(files, name, words) {
        hand(files);
        const seed = Math.floor(Math.random() * 2 ** 31);
        return engine.ask("run", name, words.join("\n"), seed) as ReturnType<CheckerCalls["run"]>;
    },
    check(files) {
        hand(files);
        return engine.ask("check") as Report;
    },
    trace(files, call) {
        const haveChanged = traced !== JSON.stringify(files);
        traced = JSON.stringify(files);
        hand(files);
        return engine.ask("trace", haveChanged, call) as ReturnType<CheckerCalls["trace"]>;
    },
    traceView({ run, move, place, mayStay }) {
        const viewOf = (at: number): TraceView => engine.ask("trace_view", at) as TraceView;
        const view = viewOf(move ? engine.call("trace_move", run, TRACE_MOVES.indexOf(move)) : run);
        if (!place || (mayStay && view.file === place.file && view.line === place.line)) {
            return view;
        }
        const found = engine.call("trace_find", mayStay ? -1 : run, place.file, place.line);
        return found >= 0 ? viewOf(found) : { ...view, neverRuns: true };
    },
    spar(files, staff) {
        hand(files);
        return engine.ask("spar", staff) as Sparring;
    },
});
