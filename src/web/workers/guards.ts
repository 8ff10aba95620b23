/**
 * Rewrites a linked module so that it stops where a process would. WebAssembly lets code read
 * address 0, write over its constants and run its stack into its data, and a worker cannot be
 * interrupted without losing all that it holds. So every load, store, loop and change of the stack
 * pointer gets a check, in the C library too, and the student's functions keep a trail of lines.
 *
 * The checks keep their numbers in the lowest memory, which checked code can no longer reach.
 */
import type { Place } from "../shared/protocol";
import { encode, join, Reader, readSections, SectionId, writeSections } from "./binary";
import {
    type Inlining,
    readFunctionNames,
    readInlinings,
    readLines,
    type SourceLine,
} from "./symbols";

/** Addresses, as in runtime/runtime.c. */
export const enum Low {
    /** Counts down to the next look at the clock. */
    Fuel = 32,
    /** Four for each of the student's functions that is running. */
    Depth = 36,
    /** How many bytes may be read, from End on. */
    Readable = 40,
    /** The first byte that may be written, and how many may be. */
    FirstWritable = 44,
    Writable = 48,
    StackBottom = 52,
    StackSize = 56,
    /** Not 0 while what is printed would be dropped. */
    IsMuted = 60,
    /** An index into the places: where a NaN or an infinity first arose, then each depth from 4 on. */
    Trail = 64,
    End = 0x100000,
}

const DEPTH_MASK = 0x7fffc;

/** The runtime's functions that the checks call. They get none themselves. */
const GUARDS = ["bad_address", "bad_stack", "refuel", "copy", "fill"] as const;
const GUARD_PREFIX = "flockwork_guard_";
type Guard = (typeof GUARDS)[number];

const [I32, I64, F32, F64] = [0x7f, 0x7e, 0x7d, 0x7c];
const [UNREACHABLE, BLOCK, LOOP, IF, ELSE, END] = [0x00, 0x02, 0x03, 0x04, 0x05, 0x0b];
const [BR, BR_IF, BR_TABLE, CALL, CALL_INDIRECT, SELECT_TYPED] = [12, 13, 14, 16, 17, 28];
const [GET, SET, TEE, GLOBAL_SET, TABLE_SET] = [0x20, 0x21, 0x22, 0x24, 0x26];
const [FIRST_LOAD, FIRST_STORE, LAST_STORE] = [0x28, 0x36, 0x3e];
const [MEMORY_SIZE, I32_CONST, I64_CONST, F32_CONST, F64_CONST] = [0x3f, 0x41, 0x42, 0x43, 0x44];
const [EQZ, GE_U, ADD, SUB, AND, LAST_NUMERIC] = [0x45, 0x4f, 0x6a, 0x6b, 0x71, 0xc4];
const [PREFIXED, MEMORY_COPY, MEMORY_FILL] = [0xfc, 10, 11];
const DIVISIONS = [0x6d, 0x6e, 0x6f, 0x70, 0x7f, 0x80, 0x81, 0x82];
/** Floating-point division and square root, each with its type, subtraction and "not equal". */
const NAN_MAKERS = new Map([
    [0x95, [F32, 0x93, 0x5c]],
    [0x91, [F32, 0x93, 0x5c]],
    [0xa3, [F64, 0xa1, 0x62]],
    [0x9f, [F64, 0xa1, 0x62]],
]);
const STORED_TYPES = [I32, I64, F32, F64, I32, I32, I64, I64, I64];

/** What each function gets as more locals: an address, its depth, and a value of each type. */
const ADDED_LOCALS = [I32, I32, I32, I64, F32, F64];

const constant = (value: number): number[] => [I32_CONST, ...encode(value)];
const load = (address: Low): number[] => [...constant(0), FIRST_LOAD, 2, address];
const store = (address: Low, value: number[]): number[] => [
    ...constant(0),
    ...value,
    ...[FIRST_STORE, 2, address],
];
const when = (condition: number[], then: number[]): number[] => [
    ...condition,
    ...[IF, 0x40, ...then, END],
];

/** Passes over an instruction's operands. Gives the last, or the second opcode of a prefixed one. */
function readOperands(reader: Reader, opcode: number): number {
    const skip = (count: number): number => (count > 0 ? (skip(count - 1), reader.number()) : 0);
    if (opcode === CALL_INDIRECT || (opcode >= FIRST_LOAD && opcode <= LAST_STORE)) {
        return skip(2);
    }
    if (
        [BLOCK, LOOP, IF, BR, BR_IF, CALL].includes(opcode) ||
        (opcode >= GET && opcode <= TABLE_SET) ||
        (opcode >= MEMORY_SIZE && opcode <= I64_CONST)
    ) {
        return skip(1);
    }
    if (opcode === BR_TABLE || opcode === SELECT_TYPED) {
        for (let left = reader.number() + (opcode === BR_TABLE ? 1 : 0); left > 0; left--) {
            reader.number();
        }
    } else if (opcode === F32_CONST || opcode === F64_CONST) {
        reader.take(opcode === F32_CONST ? 4 : 8);
    } else if (opcode === PREFIXED) {
        const second = reader.number();
        skip(second === MEMORY_COPY ? 2 : second === MEMORY_FILL ? 1 : 0);
        return second;
    } else if (opcode > LAST_NUMERIC) {
        throw new Error(`The code uses an instruction (${opcode}) that this page cannot run.`);
    }
    return 0;
}

interface Context {
    guards: Record<Guard, number>;
    /** Those of the student's own files, by offset in the code section. */
    lines: Map<number, SourceLine>;
    inlinings: Inlining[];
    places: Place[];
}

class FunctionGuard {
    private readonly pieces: ArrayLike<number>[] = [];
    private firstAdded = 0;
    private isTraced = false;
    /** The place of the present instruction, and the one that the trail is sure to hold. */
    private place = 0;
    private noted = 0;

    constructor(
        private readonly context: Context,
        private readonly name: string,
    ) {}

    private local(opcode: number, added: number): number[] {
        return [opcode, ...encode(this.firstAdded + added)];
    }

    private call(guard: Guard): number[] {
        return [CALL, ...encode(this.context.guards[guard])];
    }

    private burnFuel(): number[] {
        const less = [...load(Low.Fuel), ...constant(1), SUB, ...this.local(TEE, 0)];
        return [
            ...store(Low.Fuel, less),
            ...when([...this.local(GET, 0), EQZ], [...this.writePlace(), ...this.call("refuel")]),
        ];
    }

    /** In a hot loop this is left to the rare branch that needs it. */
    private writePlace(): number[] {
        const write = [...this.local(GET, 1), ...constant(this.place), FIRST_STORE, 2, Low.Trail];
        return this.isTraced ? write : [];
    }

    private notePlace(): number[] {
        const isNoted = this.noted === this.place;
        this.noted = this.place;
        return isNoted ? [] : this.writePlace();
    }

    /** Each check leaves the stack as it found it. */
    private checkAddress(offset: number, first: number[], count: Low): number[] {
        const address = [...this.local(GET, 0), ...constant(offset), ADD];
        const outside = [...address, ...first, SUB, ...load(count), GE_U];
        return [
            ...this.local(TEE, 0),
            ...when(outside, [
                ...this.writePlace(),
                ...address,
                ...this.call("bad_address"),
                UNREACHABLE,
            ]),
        ];
    }

    private checkStore(opcode: number, offset: number): number[] {
        const value = ADDED_LOCALS.lastIndexOf(STORED_TYPES[opcode - FIRST_STORE] ?? I32);
        const check = this.checkAddress(offset, load(Low.FirstWritable), Low.Writable);
        return [...this.local(SET, value), ...check, ...this.local(GET, value)];
    }

    private checkStack(): number[] {
        const height = [...this.local(GET, 0), ...load(Low.StackBottom), SUB];
        const outside = [...height, ...load(Low.StackSize), GE_U];
        return [...this.local(TEE, 0), ...when(outside, this.call("bad_stack"))];
    }

    /** Only a NaN or an infinity, less itself, is not equal to that same difference. */
    private checkNumber([type = F64, less = 0, differs = 0]: number[]): number[] {
        const value = ADDED_LOCALS.indexOf(type);
        const difference = [...this.local(GET, value), ...this.local(GET, value), less];
        const note = when([...load(Low.Trail), EQZ], store(Low.Trail, constant(this.place)));
        return [...this.local(TEE, value), ...when([...difference, ...difference, differs], note)];
    }

    private addInstruction(opcode: number, operand: number, bytes: Uint8Array): void {
        const { pieces } = this;
        if (opcode >= FIRST_LOAD && opcode < FIRST_STORE) {
            const check = this.checkAddress(operand, constant(Low.End), Low.Readable);
            pieces.push(check, bytes);
        } else if (opcode >= FIRST_STORE && opcode <= LAST_STORE) {
            pieces.push(this.notePlace(), this.checkStore(opcode, operand), bytes);
        } else if (opcode === GLOBAL_SET && operand === 0) {
            pieces.push(this.notePlace(), this.checkStack(), bytes);
        } else if (opcode === PREFIXED && (operand === MEMORY_COPY || operand === MEMORY_FILL)) {
            pieces.push(this.notePlace(), this.call(operand === MEMORY_COPY ? "copy" : "fill"));
        } else if (opcode === CALL || opcode === CALL_INDIRECT) {
            const back = this.isTraced ? store(Low.Depth, this.local(GET, 1)) : [];
            pieces.push(this.notePlace(), bytes, back);
        } else if (opcode === UNREACHABLE || DIVISIONS.includes(opcode)) {
            pieces.push(this.notePlace(), bytes);
        } else if (this.isTraced && NAN_MAKERS.has(opcode)) {
            pieces.push(bytes, this.checkNumber(NAN_MAKERS.get(opcode) ?? []));
        } else if (opcode === LOOP) {
            this.noted = 0;
            pieces.push(bytes, this.burnFuel());
        } else {
            this.noted = opcode === END || opcode === ELSE ? 0 : this.noted;
            pieces.push(bytes);
        }
    }

    private followLine(offset: number): void {
        const line = this.context.lines.get(offset);
        const last = this.context.places[this.place];
        if (line !== undefined && (line.line !== last?.line || line.file !== last.file)) {
            const around = this.context.inlinings.filter(
                ({ start, end }) => start <= offset && offset < end,
            );
            const place = { ...line, function: around.at(-1)?.name ?? this.name };
            this.place = this.context.places.push(place) - 1;
        }
    }

    /** `start` is where the body lies in the code section. */
    rewrite(body: Uint8Array, start: number, parameters: number): Uint8Array {
        const reader = new Reader(body);
        const groups = reader.number();
        const groupsAt = reader.at;
        this.firstAdded = parameters;
        for (let left = groups; left > 0; left--) {
            this.firstAdded += reader.number();
            reader.byte();
        }
        this.pieces.push(encode(groups + ADDED_LOCALS.length), body.subarray(groupsAt, reader.at));
        this.pieces.push(ADDED_LOCALS.flatMap((type) => [1, type]));
        for (let at = 0; at < body.length && this.place === 0; at++) {
            this.followLine(start + at);
        }
        this.isTraced = this.place !== 0;
        if (this.isTraced) {
            const deeper = [...load(Low.Depth), ...constant(4), ADD, ...constant(DEPTH_MASK), AND];
            this.pieces.push(store(Low.Depth, [...deeper, ...this.local(TEE, 1)]));
            this.pieces.push(this.notePlace(), this.burnFuel());
        }
        while (!reader.done) {
            const at = reader.at;
            const opcode = reader.byte();
            const operand = readOperands(reader, opcode);
            this.followLine(start + at);
            this.addInstruction(opcode, operand, body.subarray(at, reader.at));
        }
        return join(this.pieces);
    }
}

/** For each function that has a body. */
function countParameters(types: Reader, functions: Reader): number[] {
    const counts = Array.from({ length: types.number() }, () => {
        types.byte();
        const parameters = types.sized();
        types.sized();
        return parameters.length;
    });
    return Array.from({ length: functions.number() }, () => counts[functions.number()] ?? 0);
}

/** The linker puts the constants in the first segment of data. */
function endOfConstants(data: Reader): number {
    data.number(); // how many segments there are
    data.take(2); // that it is active, and i32.const
    const start = data.number(true);
    data.byte();
    return start + data.number();
}

/** `isOwn` says which source files are the student's. */
export function addGuards(
    module: Uint8Array,
    isOwn: (file: string) => boolean,
): { bytes: Uint8Array<ArrayBuffer>; places: Place[]; firstWritable: number } {
    const sections = readSections(module);
    const find = (id: number, name = ""): Uint8Array =>
        sections.find((each) => each.id === id && each.name === name)?.bytes ?? new Uint8Array();
    const names = readFunctionNames(find(SectionId.Custom, "name"));
    const indexes = new Map([...names].map(([index, name]) => [name, index]));
    const lines = [...readLines(find(SectionId.Custom, ".debug_line"))];
    const context: Context = {
        guards: Object.fromEntries(
            GUARDS.map((guard) => [guard, indexes.get(GUARD_PREFIX + guard)]),
        ) as Context["guards"],
        lines: new Map(lines.filter(([, { file, line }]) => line > 0 && isOwn(file))),
        inlinings: readInlinings((name) => find(SectionId.Custom, name)),
        places: [{ file: "", line: 0, function: "" }],
    };
    const parameters = countParameters(
        new Reader(find(SectionId.Type)),
        new Reader(find(SectionId.Function)),
    );
    const imported = Math.max(...names.keys()) + 1 - parameters.length;
    const code = new Reader(find(SectionId.Code));
    const pieces: ArrayLike<number>[] = [encode(code.number())];
    parameters.forEach((count, index) => {
        const body = code.sized();
        const name = names.get(imported + index) ?? "";
        const guarded = name.startsWith(GUARD_PREFIX)
            ? body
            : new FunctionGuard(context, name).rewrite(body, code.at - body.length, count);
        pieces.push(encode(guarded.length), guarded);
    });
    const rewritten = sections.map((section) =>
        section.id === SectionId.Code ? { ...section, bytes: join(pieces) } : section,
    );
    return {
        bytes: writeSections(rewritten),
        places: context.places,
        firstWritable: endOfConstants(new Reader(find(SectionId.Data))),
    };
}
