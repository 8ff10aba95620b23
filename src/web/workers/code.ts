/** The student's compiled code, running. engine/code_runner.c is the other side. */
import { type Code, type Place, SPEAKER } from "../shared/protocol";
import type { Engine, Imports } from "./engine";
import { Low } from "./guards";
import { BAD_DESCRIPTOR, systemCalls, writeOut } from "./system";

const enum Outcome {
    Returned,
    Ended,
    Late,
    TooDeep,
    Divided,
    Trapped,
    Exited,
    Read,
    Slept,
}

/** Thrown through the code to stop it. */
class Stop extends Error {
    constructor(readonly outcome: Outcome) {
        super();
    }
}

function outcomeOf(error: unknown): Outcome {
    if (error instanceof Stop) {
        return error.outcome;
    }
    if (error instanceof WebAssembly.RuntimeError) {
        return /zero|unrepresentable|integer overflow/i.test(error.message)
            ? Outcome.Divided
            : Outcome.Trapped;
    }
    /* Firefox has an error of its own for a stack that is full. */
    if (error instanceof RangeError || (error instanceof Error && error.name === "InternalError")) {
        return Outcome.TooDeep;
    }
    throw error;
}

interface Exports {
    memory: WebAssembly.Memory;
    lay_out(firstWritable: number): number;
    decide(): void;
}

/** The agent whose call is running, and the only one whose output is shown, or else -1. */
type Speakers = () => { id: number; heard: number };

class Running {
    private exports: Exports | undefined;
    bytes = new Uint8Array();
    private words = new Uint32Array();
    private printed = new Uint8Array();
    private printedSize = 0;
    private deadline = 0;
    private slept = 0;
    private blamed: Place | undefined;
    /** That the last call took. */
    seconds = 0;

    private lastSpeaker: number | undefined;

    constructor(
        private readonly code: Code,
        private readonly speakers?: Speakers,
    ) {}

    /** Half of the room is saved for the one who is heard, however much the others print. */
    private print(piece: Uint8Array): void {
        const { id, heard = -1 } = this.speakers?.() ?? {};
        const room =
            heard < 0 || id === heard ? Infinity : this.printed.length / 2 - this.printedSize;
        if (id !== undefined && id !== this.lastSpeaker && room > 0) {
            this.lastSpeaker = id;
            this.keep(new TextEncoder().encode(SPEAKER.mark(id)));
        }
        this.keep(piece.subarray(0, Math.max(room, 0)));
    }

    private keep(piece: Uint8Array): void {
        const kept = piece.subarray(0, this.printed.length - this.printedSize);
        this.printed.set(kept, this.printedSize);
        this.printedSize += kept.length;
        this.words[Low.IsMuted / 4] = Number(this.printedSize === this.printed.length);
    }

    takePrinted(): Uint8Array {
        const printed = this.printed.subarray(0, this.printedSize);
        this.printedSize = this.words[Low.IsMuted / 4] = 0;
        this.lastSpeaker = undefined;
        return printed;
    }

    /** No time passes. What was asked for is counted, up to a second. */
    private sleep(subscription: number, event: number, eventCount: number): number {
        const [TIMEOUT_AT, EVENT_SIZE] = [24, 32];
        const view = new DataView(this.bytes.buffer);
        this.slept += Number(view.getBigUint64(subscription + TIMEOUT_AT, true)) / 1e9;
        if (this.slept >= 1) {
            throw new Stop(Outcome.Slept);
        }
        this.bytes.fill(0, event, event + EVENT_SIZE);
        view.setUint32(eventCount, 1, true);
        return 0;
    }

    private imports(): WebAssembly.Imports {
        const stop = (outcome: Outcome) => (): never => {
            throw new Stop(outcome);
        };
        return {
            page: {
                stop: stop(Outcome.Ended),
                look_at_clock: () => {
                    if (performance.now() > this.deadline) {
                        throw new Stop(Outcome.Late);
                    }
                },
            },
            wasi_snapshot_preview1: systemCalls(() => this.bytes, {
                fd_write: writeOut(
                    () => this.bytes,
                    (piece) => this.print(piece),
                ),
                fd_read: (descriptor: number) =>
                    descriptor === 0 ? stop(Outcome.Read)() : BAD_DESCRIPTOR,
                poll_oneoff: (asked: number, event: number, _count: number, eventCount: number) =>
                    this.sleep(asked, event, eventCount),
                proc_exit: stop(Outcome.Exited),
            }),
        };
    }

    start(printLimit: number): number {
        if (this.printed.length === 0) {
            this.printed = new Uint8Array(printLimit + 1);
        }
        this.blamed = undefined;
        const instance = new WebAssembly.Instance(this.code.module, this.imports());
        this.exports = instance.exports as unknown as Exports;
        const places = this.exports.lay_out(this.code.firstWritable);
        this.bytes = new Uint8Array(this.exports.memory.buffer);
        this.words = new Uint32Array(this.exports.memory.buffer);
        return places;
    }

    decide(mostSeconds: number): Outcome {
        const began = performance.now();
        this.deadline = began + 1000 * mostSeconds;
        this.slept = this.words[Low.Depth / 4] = this.words[Low.Trail / 4] = 0;
        try {
            this.exports?.decide();
            return Outcome.Returned;
        } catch (error) {
            return outcomeOf(error);
        } finally {
            this.seconds = (performance.now() - began) / 1000;
        }
    }

    /** If no division or square root made it, the last line that deliberate() reached will do. */
    blameNumber(): void {
        const [first = 0, last = 0] = this.words.subarray(Low.Trail / 4);
        this.blamed ??= this.code.places[first === 0 ? last : first];
    }

    place(outwards: number): Place | undefined {
        if (this.blamed !== undefined) {
            return outwards === 0 ? this.blamed : undefined;
        }
        const depth = (this.words[Low.Depth / 4] ?? 0) / 4 - outwards;
        return depth > 0 ? this.code.places[this.words[Low.Trail / 4 + depth] ?? 0] : undefined;
    }
}

/** Gives the engine its code by handle. */
export class CodeTable {
    private readonly all = new Map<number, Running>();
    private lastHandle = 0;

    constructor(private readonly speakers?: Speakers) {}

    add(code: Code): number {
        this.all.set(++this.lastHandle, new Running(code, this.speakers));
        return this.lastHandle;
    }

    drop(handle: number): void {
        this.all.delete(handle);
    }

    private at(handle: number): Running {
        const running = this.all.get(handle);
        if (running === undefined) {
            throw new Error("The engine asked for code that it had let go.");
        }
        return running;
    }

    imports(engine: Engine): Imports {
        return {
            code_start: (code, printLimit) => this.at(code).start(printLimit),
            code_write: (code, to, from, size) =>
                this.at(code).bytes.set(engine.bytes.subarray(from, from + size), to),
            code_read: (code, to, from, size) =>
                engine.bytes.set(this.at(code).bytes.subarray(from, from + size), to),
            code_decide: (code, seconds) => this.at(code).decide(seconds),
            code_seconds: (code) => this.at(code).seconds,
            code_blame_number: (code) => this.at(code).blameNumber(),
            code_drop: (code) => this.drop(code),
            code_line: (code, outwards) => this.at(code).place(outwards)?.line ?? 0,
            code_file: (code, outwards) => engine.copyIn(this.at(code).place(outwards)?.file ?? ""),
            code_function: (code) => engine.copyIn(this.at(code).place(0)?.function ?? ""),
            code_take_printed: (code, into) => {
                const printed = this.at(code).takePrinted();
                engine.bytes.set(printed, into);
                return printed.length;
            },
        };
    }
}
