/** What a module says about its source: the names of its functions, and its DWARF 4 lines. */
import { Reader } from "./binary";

/** By function index, from the "name" section. */
export function readFunctionNames(section: Uint8Array): Map<number, string> {
    const FUNCTION_NAMES = 1;
    const names = new Map<number, string>();
    for (const reader = new Reader(section); !reader.done;) {
        const id = reader.byte();
        const part = new Reader(reader.sized());
        for (let left = id === FUNCTION_NAMES ? part.number() : 0; left > 0; left--) {
            names.set(part.number(), part.name());
        }
    }
    return names;
}

export interface SourceLine {
    file: string;
    line: number;
}

function readFileNames(unit: Reader): string[] {
    const folders = [""];
    for (let folder; (folder = unit.zeroEnded()) !== "";) {
        folders.push(`${folder}/`);
    }
    const files = [""];
    for (let name; (name = unit.zeroEnded()) !== "";) {
        files.push(`${folders[unit.number()] ?? ""}${name}`.replace(/^(\.?\/)+/, ""));
        unit.number(); // its time
        unit.number(); // its size
    }
    return files;
}

const Opcode = {
    Extended: 0,
    Copy: 1,
    AdvanceAddress: 2,
    AdvanceLine: 3,
    SetFile: 4,
    AddConstant: 8,
    AdvanceFixed: 9,
};

const END_SEQUENCE = 1;
const SET_ADDRESS = 2;

function readUnit(unit: Reader, lines: Map<number, SourceLine>): void {
    unit.take(4 + 3); // the header's length, and three fields that are always 1
    const lineBase = (unit.byte() << 24) >> 24;
    const lineRange = unit.byte();
    const firstSpecial = unit.byte();
    const operandCounts = unit.take(firstSpecial - 1);
    const files = readFileNames(unit);
    let [address, file, line] = [0, 1, 1];
    const addRow = (): unknown => lines.set(address, { file: files[file] ?? "", line });
    while (!unit.done) {
        const opcode = unit.byte();
        if (opcode >= firstSpecial) {
            address += Math.floor((opcode - firstSpecial) / lineRange);
            line += lineBase + ((opcode - firstSpecial) % lineRange);
            addRow();
        } else if (opcode === Opcode.Extended) {
            const extended = new Reader(unit.sized());
            const what = extended.byte();
            if (what === END_SEQUENCE) {
                [address, file, line] = [0, 1, 1];
            } else if (what === SET_ADDRESS) {
                address = extended.fixed(4);
            }
        } else if (opcode === Opcode.Copy) {
            addRow();
        } else if (opcode === Opcode.AdvanceAddress) {
            address += unit.number();
        } else if (opcode === Opcode.AdvanceLine) {
            line += unit.number(true);
        } else if (opcode === Opcode.SetFile) {
            file = unit.number();
        } else if (opcode === Opcode.AddConstant) {
            address += Math.floor((255 - firstSpecial) / lineRange);
        } else if (opcode === Opcode.AdvanceFixed) {
            address += unit.fixed(2);
        } else {
            for (let left = operandCounts[opcode - 1] ?? 0; left > 0; left--) {
                unit.number();
            }
        }
    }
}

/** From the ".debug_line" section: the offsets in the code section at which a line begins. */
export function readLines(section: Uint8Array): Map<number, SourceLine> {
    const lines = new Map<number, SourceLine>();
    for (const reader = new Reader(section); !reader.done;) {
        const unit = new Reader(reader.take(reader.fixed(4)));
        if (unit.fixed(2) === 4) {
            readUnit(unit, lines);
        }
    }
    return lines;
}

/** A stretch of the code section that came from a function which was inlined there. */
export interface Inlining {
    name: string;
    start: number;
    end: number;
}

const INLINED_SUBROUTINE = 0x1d;
const Field = { Name: 0x03, Low: 0x11, High: 0x12, Origin: 0x31, Ranges: 0x55 };

/** By its form: how to read a field. These are all that clang uses for C. */
const FORMS = new Map<number, (unit: Reader) => number>([
    ...[0x01, 0x06, 0x0e, 0x10, 0x13, 0x17].map((form) => [form, fixed(4)] as const),
    ...[0x0b, 0x0c].map((form) => [form, fixed(1)] as const),
    ...[0x0d, 0x0f].map((form) => [form, (unit: Reader): number => unit.number()] as const),
    [0x05, fixed(2)],
    [0x07, fixed(8)],
    [0x0a, (unit): number => unit.take(unit.byte()).length],
    [0x18, (unit): number => unit.sized().length],
    [0x19, fixed(0)],
]);

function fixed(size: number): (unit: Reader) => number {
    return (unit) => unit.fixed(size);
}

/** By its number: an entry's tag, and then the name and the form of each of its fields. */
function readAbbreviations(reader: Reader): Map<number, [number, [number, number][]]> {
    const all = new Map<number, [number, [number, number][]]>();
    for (let code; (code = reader.number()) !== 0;) {
        const tag = reader.number();
        const fields: [number, number][] = [];
        reader.byte(); // whether it has children
        for (let name, form; ((name = reader.number()), (form = reader.number())) !== 0;) {
            fields.push([name, form]);
        }
        all.set(code, [tag, fields]);
    }
    return all;
}

type Entry = Map<number, number> & { tag: number };

/** By their offsets in the unit. It stops at any form that it does not know. */
function readEntries(unit: Reader, abbreviations: Uint8Array): Map<number, Entry> {
    const entries = new Map<number, Entry>();
    const known = readAbbreviations(new Reader(abbreviations.subarray(unit.fixed(4))));
    for (unit.byte(); !unit.done;) {
        const offset = 4 + unit.at;
        const [tag, fields] = known.get(unit.number()) ?? [0, []];
        if (fields.some(([, form]) => !FORMS.has(form))) {
            break;
        }
        const values = fields.map(([name, form]) => [name, FORMS.get(form)?.(unit) ?? 0] as const);
        entries.set(offset, Object.assign(new Map(values), { tag }));
    }
    return entries;
}

function stretchesOf(entry: Entry, ranges: Uint8Array, base: number): [number, number][] {
    const [low = 0, at] = [entry.get(Field.Low), entry.get(Field.Ranges)];
    if (at === undefined) {
        return [[low, low + (entry.get(Field.High) ?? 0)]];
    }
    const stretches: [number, number][] = [];
    const list = new Reader(ranges.subarray(at));
    for (let start, end; ((start = list.fixed(4)), (end = list.fixed(4))) !== 0;) {
        stretches.push([base + start, base + end]);
    }
    return stretches;
}

/** `section` gives a custom section by its name. One that is inside another comes after it. */
export function readInlinings(section: (name: string) => Uint8Array): Inlining[] {
    const inlinings: Inlining[] = [];
    for (const reader = new Reader(section(".debug_info")); !reader.done;) {
        const unit = new Reader(reader.take(reader.fixed(4)));
        const entries =
            unit.fixed(2) === 4 ? readEntries(unit, section(".debug_abbrev")) : undefined;
        const [whole, ...inside] = entries?.values() ?? [];
        for (const entry of inside.filter(({ tag }) => tag === INLINED_SUBROUTINE)) {
            const nameAt = entries?.get(entry.get(Field.Origin) ?? 0)?.get(Field.Name);
            const name = new Reader(section(".debug_str").subarray(nameAt)).zeroEnded();
            const base = whole?.get(Field.Low) ?? 0;
            for (const [start, end] of stretchesOf(entry, section(".debug_ranges"), base)) {
                inlinings.push({ name, start, end });
            }
        }
    }
    return inlinings;
}
