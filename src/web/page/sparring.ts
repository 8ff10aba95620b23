/** The student's flock against the staff's, as `flockwork spar` plays them. */
import { messageOf } from "../shared/download";
import type { Site, Sparring as Result } from "../shared/protocol";
import type { Checker } from "./checker";
import { button, byId, make, onClick } from "./dom";
import { choose, closeQuestion } from "./panes";
import type { Work } from "./work";

export class Sparring {
    /** It stays filled, so that one can come back to watch another game. */
    private readonly table = make("div", { id: "sparring", role: "status" });
    private played = "";

    constructor(
        private readonly site: Site,
        private readonly work: Work,
        private readonly checker: Checker,
        private readonly watch: (log: string) => void,
    ) {
        byId("spar").hidden = site.rivals.length === 0;
        onClick("spar", () => this.open());
    }

    private cellsFor({ words, games }: Result): HTMLElement[] {
        const watch = (log: string): void => {
            closeQuestion();
            this.watch(log);
        };
        const buttons = games.map((log, at) =>
            button(`Watch game ${at + 1}`, () => watch(log), "link"),
        );
        return [make("span", {}, words), ...buttons];
    }

    private async play(): Promise<void> {
        const { files } = this.work;
        const played = (this.played = JSON.stringify(files));
        const rows = this.site.rivals.map((name) => make("p", {}, make("b", {}, name)));
        this.table.replaceChildren(...rows);
        for (const [staff, row] of rows.entries()) {
            const waiting = row.appendChild(make("span", {}, "Playing…"));
            const result = await this.checker
                .spar(files, staff)
                .catch((why: unknown): Result => ({ words: messageOf(why), games: [] }));
            waiting.replaceWith(...this.cellsFor(result));
            if (played !== this.played) {
                return;
            }
            if (result.games.length === 0) {
                rows.slice(staff + 1).forEach((later) => later.remove());
                this.played = "";
                return;
            }
        }
    }

    async open(): Promise<void> {
        if (this.played !== JSON.stringify(this.work.files)) {
            void this.play();
        }
        const words =
            "Your flock is blue. The games to watch are of the first match that you lost, or else of the first.";
        await choose("Spar with the staff flocks", [words, this.table], [], "Close");
    }
}
