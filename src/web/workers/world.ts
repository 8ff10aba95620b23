/** The worker that runs the world and draws it. The student's code runs here, a step at a time. */
import { SURFACES, type WorldCalls } from "../shared/protocol";
import { Canvases } from "./canvas";
import { CodeTable } from "./code";
import { Engine } from "./engine";
import { Film, pngOf } from "./film";
import { serve } from "./serve";

/** One frame of a film. It has no picture if the run does not get so far. */
interface Shot {
    picture?: ImageBitmap;
    milliseconds: number;
    next: number;
}

const engine = new Engine();
const codes = new CodeTable(() => ({ id: engine.call("speaker"), heard: engine.call("heard") }));
let film: Film | undefined;
let isFrameDue = false;
let lastFrame: number | undefined;

function frame(time: number): void {
    const wantsMore = engine.call("frame", (time - (lastFrame ?? time)) / 1000) !== 0;
    isFrameDue = false;
    lastFrame = wantsMore ? time : undefined;
    if (wantsMore) {
        askForFrame();
    }
}

function askForFrame(): void {
    if (!isFrameDue) {
        isFrameDue = true;
        requestAnimationFrame(frame);
    }
}

serve<WorldCalls>({
    async start(shown, archives) {
        const canvases = new Canvases(
            engine,
            SURFACES.map((name) => shown[name]),
        );
        await engine.load(
            "world",
            ["assignment.zip"],
            {
                ...canvases.imports(),
                ...codes.imports(engine),
            },
            archives,
        );
    },
    resize(surface, width, height, ratio) {
        engine.call("resize", SURFACES.indexOf(surface), width, height, ratio);
        askForFrame();
    },
    command(name, values) {
        engine.call(name, ...values);
        engine.call("tell_changes");
        askForFrame();
    },
    useCode(code) {
        engine.call("use_code", code === undefined ? 0 : codes.add(code));
        askForFrame();
    },
    caughtUp: () => undefined,
    picture(ofPlots, format) {
        const { picture } = engine.ask("picture", ofPlots, format === "svg") as {
            picture: ImageBitmap | string;
        };
        return typeof picture === "string" ? new Blob([picture]) : pngOf(picture);
    },
    addToFilm(at, isFirst) {
        const { picture, milliseconds, next } = engine.ask("film_frame", at) as Shot;
        film = isFirst ? undefined : film;
        askForFrame();
        if (picture !== undefined) {
            (film ??= new Film()).add(picture, milliseconds);
        }
        return picture && next;
    },
    takeFilm() {
        const bytes = film?.finish();
        film = undefined;
        return bytes;
    },
    tracedCall: () => engine.ask("traced_call") as ReturnType<WorldCalls["tracedCall"]>,
    mismatch: (stamp) => engine.ask("mismatch", stamp) as ReturnType<WorldCalls["mismatch"]>,
    decode: (name, bytes) =>
        engine.ask("decode", name, bytes, bytes.length) as ReturnType<WorldCalls["decode"]>,
});
