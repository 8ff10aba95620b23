/** Saving the picture, the plots or a film. The engine draws them all. */
import { messageOf } from "../shared/download";
import type { Bench } from "./bench";
import { make, onClick, saveFile } from "./dom";
import { ask, choose, closeQuestion, notice } from "./panes";
import type { Stage } from "./stage";

const [USUAL_STEPS, MOST_STEPS] = [200, 3000];

function stemOf({ gallery, worlds }: Bench): string {
    return gallery.shown?.name ?? worlds.name.replace(/\.xml$|[()]/gi, "");
}

async function askForSteps(frame: number): Promise<[number, number] | undefined> {
    const field = (value: number): HTMLInputElement =>
        make("input", { type: "number", min: "0", value: String(value), required: true });
    const [from, to] = [field(Math.max(frame - MOST_STEPS, 0)), field(frame || USUAL_STEPS)];
    from.oninput = (): void => {
        [to.min, to.max] = [from.value, String(from.valueAsNumber + MOST_STEPS)];
    };
    from.dispatchEvent(new Event("input"));
    const row = make(
        "p",
        {},
        make("label", {}, "From step ", from),
        make("label", {}, " to step ", to),
    );
    const isWanted = await ask(
        "Save a film",
        ["It is a GIF of the picture as it is now shown.", row],
        "Record",
    );
    return isWanted ? [from.valueAsNumber, to.valueAsNumber] : undefined;
}

async function saveFilm(bench: Bench, stage: Stage): Promise<void> {
    const { frame: start = 0 } = bench.transport.status ?? {};
    bench.send("seek", start);
    const [from, to] = (await askForSteps(start)) ?? [];
    if (from === undefined || to === undefined) {
        return;
    }
    const bar = make("progress", { max: to - from + 1, value: 0, ariaLabel: "Recorded" });
    void choose("Recording…", [bar], []);
    try {
        let frame: number | undefined = from;
        while (frame !== undefined && frame <= to && bar.isConnected) {
            bar.value = frame - from;
            frame = await stage.call("addToFilm", frame, frame === from);
        }
        const film = await stage.call("takeFilm");
        if (bar.isConnected && film === undefined) {
            notice(`The run does not reach step ${from}.`);
        } else if (bar.isConnected && film !== undefined) {
            saveFile(`${stemOf(bench)}.gif`, film);
        }
    } finally {
        closeQuestion();
        bench.send("seek", start);
    }
}

export function setUpSaving(bench: Bench, stage: Stage): void {
    const fail = (why: unknown): unknown => ask("Nothing was saved", [messageOf(why)]);
    const save = async (ofPlots: boolean, format: "png" | "svg"): Promise<void> => {
        const what = ofPlots ? "plots" : (bench.transport.status?.step ?? 0);
        saveFile(
            `${stemOf(bench)}-${what}.${format}`,
            await stage.call("picture", ofPlots, format),
        );
    };
    onClick("save-picture", () => save(false, "png").catch(fail));
    onClick("save-drawing", () => save(false, "svg").catch(fail));
    onClick("save-plots", () => save(true, "png").catch(fail));
    onClick("save-film", () => saveFilm(bench, stage).catch(fail));
}
