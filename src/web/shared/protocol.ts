/** What the page and its two workers say to each other. */

/** Text files by name. */
export type Files = Record<string, string>;

/** The files of a zip archive, by name. */
export type Archive = Record<string, Uint8Array>;

/** site.json, which `release --for web` writes. */
export interface Site {
    name: string;
    title: string;
    /** Changes whenever any other file of the site does. */
    digest: string;
    /** The files that a student starts from; the code is first. */
    starter: Files;
    /** The names of all the files of a homework folder, as it is handed out. */
    given: string[];
    /** The text of flocker.h. */
    header: string;
    /** The text by which a hand-in says which assignment and rules it is for. */
    stamp: string;
    /** The names of the staff flocks, or none if the assignment has no contest. */
    rivals: string[];
    samples: Sample[];
    gallery: Exhibit[];
    /** Every file that is needed offline, but for the compiler's. */
    files: string[];
}

/** A world to try code in. */
export interface Sample {
    name: string;
    text: string;
    /** The parts of the assignment that it shows. */
    shows: string;
    /** The archive with a recording of a right answer. */
    ghost?: string;
}

export interface Exhibit {
    name: string;
    title: string;
    words: string;
    picture: string;
    archive: string;
    recorded: boolean;
}

/* ---- The student's code ---------------------------------------------------------------------- */

export interface Place {
    file: string;
    line: number;
    function: string;
}

/** Compiled and guarded, with the places that its trail refers to. */
export interface Code {
    module: WebAssembly.Module;
    /** What the module was made from. */
    bytes?: Uint8Array;
    places: Place[];
    /** The address after its constants. */
    firstWritable: number;
}

export interface Build {
    /** Absent if it does not compile. */
    code?: Code;
    messages: string;
}

export interface Report {
    /** "N / M" */
    score: string;
    isFull: boolean;
    html: string;
    text: string;
    /** The expected force of each finding, by the name of its world. */
    examples: { name?: string; fx: number; fy: number }[];
}

/** In the order of TraceMove in trace/trace.h. */
export const TRACE_MOVES = ["back", "next", "over", "out"] as const;
export type TraceMove = (typeof TRACE_MOVES)[number];

/** Where to go in a trace, from the run of a line that has this index. */
export interface TraceWay {
    run: number;
    move?: TraceMove;
    /** To this line's next run. With `mayStay`, to its first, unless `run` is of that line. */
    place?: { file: string; line: number };
    mayStay?: boolean;
}

export interface TraceView {
    run: number;
    file: string;
    line: number;
    place: string;
    reads: string;
    deeds: string;
    /** The lines that led here in this call. */
    above: { line: number; deeds: string }[];
    variables: { name: string; value: string; isNew: boolean }[];
    /** For the world's worker to draw. */
    marks: string;
    /** The line that was asked for does not run, so this is the view from before. */
    neverRuns?: boolean;
}

/** The matches against one staff flock. With no games to watch, the words say what went wrong. */
export interface Sparring {
    words: string;
    games: string[];
}

export interface Printout {
    output: string;
    messages: string;
    failed: boolean;
}

export interface CheckerCalls {
    load(): void;
    compile(files: Files): Build;
    check(files: Files): Report;
    /** Compiles and runs a file that has a main(). `words` are its arguments. */
    run(files: Files, name: string, words: string[]): Printout;
    spar(files: Files, staff: number): Sparring;
    /** Records a call that `tracedCall` gave. */
    trace(files: Files, call: string): { count: number; outcome: string; problem?: string };
    traceView(way: TraceWay): TraceView;
}

export interface CheckerEvents {
    downloaded: { part: number; megabytes: number };
}

/* ---- The world ------------------------------------------------------------------------------- */

/** A row of the table in session/actions.h. One with no name is a heading. */
export interface Action {
    name?: string;
    keys?: string;
    title: string;
}

export interface Status {
    step: number;
    frame: number;
    /** The last frame that the timeline spans. */
    extent: number;
    playing: boolean;
    /** Of the state on screen, once it has stopped there. */
    hash?: string;
    selected: number;
    /** The text has an error, so the last world that loaded is running. */
    isBroken: boolean;
    lacksCode: boolean;
    hint: string;
    /** The world file's error, or else its warnings. */
    problems: string;
    fault?: string;
    /** Why nobody moves, if the code asks them all to stand still. */
    stillness?: string;
    /** The selected agent, if the code steers it; or else -1. */
    heard: number;
    /** How many plots this world has. */
    charts: number;
    speed: number;
    /** The arrow keys turn the page, since many clickers send them. */
    arrowsTurn: boolean;
    /** The kind that a click adds. */
    adds?: string;
    /** By name, for each action that is a switch or cannot be done just now. */
    actions: Record<string, "on" | "off" | "impossible">;
}

export interface Timeline {
    /** `part` is how far along it lies, from 0 to 1. */
    marks: { part: number; kind: string }[];
    /** An edit or older code had a part in the steps so far, so a fresh run would differ. */
    isMixed: boolean;
}

export interface ForceRow {
    role: number;
    action: string;
    shown: boolean;
    cells: string[];
}

export interface Why {
    heading: string;
    facts: string;
    outcome: string;
    memory: string;
    hasDiagram: boolean;
    forces: ForceRow[];
    seenHeading: string;
    seenColumns: string[];
    seen: string[][];
    /** The fields of `self`. */
    own: string;
}

export interface Control {
    name: string;
    label: string;
    /** It is one of the few that matter most. The others are folded away. */
    isMain: boolean;
    gloss: string;
    help: string;
    type: "number" | "switch" | "choice" | "text";
    value: string;
    slider?: { min: number; max: number; step: number };
    choices?: string[];
}

export interface Controls {
    /** "selection", "world", or a kind's name. */
    scope: string;
    scopes: { name: string; label: string }[];
    rows: Control[];
}

/** What is painted around the world while it is presented. */
export interface Slide {
    /** Its title, what to notice and what to try. */
    words: string[];
    sliders: ({ label: string; text: string } & Record<
        "value" | "min" | "max" | "left" | "top" | "width" | "height",
        number
    >)[];
}

export interface Icons {
    kinds: { name: string; help: string; steered: boolean; picture: ImageBitmap }[];
    roles: ImageBitmap[];
}

/** Each is the function page_NAME of the engine. */
export interface Commands {
    /** `edition` comes back with each change that is made to this text. */
    open(name: string, text: string, edition: number): void;
    edit(text: string, edition: number): void;
    ghost(recording: string): void;
    /** One of the actions, by its name. */
    act(name: string): void;
    /** Does the action, unless it is already so. A name that is no switch does nothing. */
    switch(name: string, on: boolean): void;
    play(playing: boolean): void;
    seek(frame: number): void;
    speed(speed: number): void;
    look(dark: boolean, presenting: boolean): void;
    zoom(factor: number, x: number, y: number): void;
    select(id: number): void;
    add_kind(name: string): void;
    press(x: number, y: number, primary: boolean, shift: boolean): void;
    move(x: number, y: number, shift: boolean): void;
    release(): void;
    /** Where in a lecture the next world to be opened stands. */
    place(title: string, isStory: boolean, index: number, count: number): void;
    /** Chooses one of a slide's sliders, and moves it unless the value is NaN. */
    slider(index: number, value: number): void;
    scope(name: string): void;
    /** Those of a TraceView, or "" for none, and the expected force. */
    trace_marks(marks: string, fx: number, fy: number): void;
    set(attribute: string, value: string, continues: boolean): void;
}

/** In the order of PageCanvas. */
export const SURFACES = ["world", "diagram", "plots"] as const;
export type Surface = (typeof SURFACES)[number];

/** The engine has changed a world's text. `depth` is how many changes it could now undo. */
export interface Change {
    text: string;
    edition: number;
    depth: number;
}

/** What an agent prints begins with its id, in brackets that C has no use for. */
export const SPEAKER = { mark: (id: number): string => `⟦${id}⟧`, pattern: /⟦(\d+)⟧/ };

export interface WorldCalls {
    /** The archives that it is not given, it downloads. */
    start(canvases: Record<Surface, OffscreenCanvas>, archives?: Record<string, Archive>): void;
    resize(surface: Surface, width: number, height: number, ratio: number): void;
    command(name: keyof Commands, values: (string | number | boolean)[]): void;
    useCode(code: Code | undefined): void;
    /** Does nothing, once all the calls before it are done. */
    caughtUp(): void;
    picture(ofPlots: boolean, format: "png" | "svg"): Blob;
    /** Gives the next frame to add, or nothing if the run ends before this one. */
    addToFilm(frame: number, isFirst: boolean): number | undefined;
    takeFilm(): Uint8Array | undefined;
    /** All that the selected flocker, or else the first, is given at the step on screen. */
    tracedCall(): { call?: string; agent: number; step: number; problem?: string };
    mismatch(stamp: string): { words?: string };
    /** A file's text, however it was saved. */
    decode(name: string, bytes: Uint8Array): { text?: string; problem?: string };
}

export interface WorldEvents {
    actions: { rows: Action[] };
    status: Status;
    timeline: Timeline;
    why: Why;
    controls: Controls;
    icons: Icons;
    slide: Slide;
    /** What follows is about another world. */
    opened: object;
    changed: Change;
    cursor: { name: string };
    notice: { text: string };
    printed: { heading: string; text: string };
}

/* ---- The envelopes --------------------------------------------------------------------------- */

export interface Request {
    id: number;
    name: string;
    values: unknown[];
}

/** The worker answers `null` with `null` as soon as it is free to, whatever calls are waiting. */
export type Reply =
    | { id: number; result: unknown }
    | { id: number; error: string }
    | { event: string; detail: unknown };
