/** The worker that holds the compiler and the grader, and the words about what it is doing. */
import { messageOf } from "../shared/download";
import type {
    Build,
    CheckerCalls,
    CheckerEvents,
    Files,
    Printout,
    Report,
    Sparring,
    TraceView,
    TraceWay,
} from "../shared/protocol";
import { byId, setText } from "./dom";
import { Remote } from "./remote";

/** The student's own code is stopped long before these. They are for a compiler that has hung. */
const [COMPILE_SECONDS, CHECK_SECONDS] = [60, 600];

/** A browser translates the compiler as it first runs it, which takes long on a slow machine. */
const FIRST_SECONDS = 300;

type CheckerRemote = Remote<CheckerCalls, CheckerEvents>;

export function sayOfCompiler(text: string, failed = false): void {
    setText(byId("compiler"), text);
    byId("compiler").title = text;
    byId("compiler").classList.toggle("failed", failed);
}

export class Checker {
    private loading: Promise<CheckerRemote> | undefined;
    private queue: Promise<unknown> = Promise.resolve();
    isReady = false;

    private async load(): Promise<CheckerRemote> {
        const bar = byId("download", HTMLProgressElement);
        const remote: CheckerRemote = new Remote("checker.js", {
            downloaded({ part, megabytes }) {
                bar.hidden = false;
                bar.value = part;
                sayOfCompiler(
                    part < 1
                        ? `Fetching the compiler (${megabytes} MB, once)`
                        : "Starting the compiler…",
                );
            },
        });
        sayOfCompiler("Starting the compiler…");
        try {
            await remote.call("load", []);
        } catch (why) {
            remote.end(new Error(messageOf(why)));
            throw why;
        } finally {
            bar.hidden = true;
        }
        this.isReady = true;
        return remote;
    }

    /** One at a time. After any failure the worker is replaced, so the next call starts afresh. */
    private run<Result>(
        limit: number,
        call: (remote: CheckerRemote) => Promise<Result>,
    ): Promise<Result> {
        const result = this.queue.then(async () => {
            let remote: CheckerRemote | undefined;
            let timer: number | undefined;
            const seconds = Math.max(limit, this.loading === undefined ? FIRST_SECONDS : 0);
            try {
                remote = await (this.loading ??= this.load());
                timer = setTimeout(() => {
                    remote?.end(
                        new Error(
                            `The compiler was stopped after ${seconds} s. Is there a huge array?`,
                        ),
                    );
                }, seconds * 1000);
                return await call(remote);
            } catch (why) {
                remote?.end(new Error(messageOf(why)));
                this.loading = undefined;
                this.isReady = false;
                throw why;
            } finally {
                clearTimeout(timer);
            }
        });
        this.queue = result.catch(() => undefined);
        return result;
    }

    /** `files` is called when its turn comes, so the newest text is what gets compiled. */
    compile(files: () => Files): Promise<Build> {
        return this.run(COMPILE_SECONDS, (remote) => {
            sayOfCompiler("Compiling…");
            return remote.call("compile", [files()]);
        });
    }

    /** Grading then finds the code compiled, so the shorter limit is the one that it met. */
    async check(files: Files): Promise<Report> {
        await this.run(COMPILE_SECONDS, (remote) => remote.call("compile", [files]));
        return this.run(CHECK_SECONDS, (remote) => remote.call("check", [files]));
    }

    spar(files: Files, staff: number): Promise<Sparring> {
        return this.run(CHECK_SECONDS, (remote) => remote.call("spar", [files, staff]));
    }

    trace(files: Files, call: string): Promise<ReturnType<CheckerCalls["trace"]>> {
        return this.run(COMPILE_SECONDS, (remote) => remote.call("trace", [files, call]));
    }

    traceView(way: TraceWay): Promise<TraceView> {
        return this.run(COMPILE_SECONDS, (remote) => remote.call("traceView", [way]));
    }

    runProgram(files: Files, name: string): Promise<Printout> {
        return this.run(COMPILE_SECONDS, (remote) => remote.call("run", [files, name, []]));
    }
}
