/** The workbench: makes each part of the page, and carries news between them. */
import { messageOf } from "../shared/download";
import type { Build, Code, Site, Status, WorldEvents } from "../shared/protocol";
import { Actions } from "./actions";
import { Builds } from "./builds";
import { Checker } from "./checker";
import { byId, make, onClick, setText } from "./dom";
import { FileTabs } from "./files";
import { Gallery } from "./gallery";
import { Grading } from "./grading";
import { Inspector } from "./inspector";
import { type Link, readLink, writeLink } from "./links";
import { setUpOpening } from "./opening";
import { alarm, ask, notice, showPane } from "./panes";
import { setUpPointer } from "./pointer";
import { Output, Problems } from "./problems";
import type { Listeners } from "./remote";
import { Sliders } from "./sliders";
import { type Send, Stage } from "./stage";
import { setUpTheme } from "./theme";
import { Tools } from "./tools";
import { Transport } from "./transport";
import { CODE, Work } from "./work";
import { Worlds } from "./worlds";

const UNKEPT =
    "This browser is not keeping your work: its storage is full or switched off. Use Hand in to download it before you leave.";

export class Bench {
    /** Typed XML goes first, so that no drag is made on an older text. */
    readonly send: Send = (name, ...values) => {
        if (["press", "act", "set"].includes(name)) {
            this.worlds.flush();
        }
        this.stage.send(name, ...values);
    };
    readonly transport = new Transport(this.send);
    readonly tools = new Tools(this.send);
    readonly inspector = new Inspector(this.send);
    private readonly actions = new Actions(this.send);
    private readonly sliders = new Sliders(this.send);
    private readonly output = new Output();
    private readonly checker = new Checker();
    private readonly stage = new Stage(
        this.listeners(),
        (why) => void this.offerRestart(why),
        () => {
            notice("One step was taking too long, so the world was started again.");
            this.restartStage();
        },
    );
    private readonly looks = { dark: false, presenting: false };
    readonly worlds: Worlds;
    readonly files: FileTabs;
    readonly gallery: Gallery;
    private readonly problems: Problems;
    private readonly builds: Builds;
    private code: Code | undefined;
    private hasAskedForCode = false;
    private doesNotCompile = false;

    constructor(
        site: Site,
        private readonly onFirstPicture: () => void,
    ) {
        const work = new Work(site, (allKept) => alarm(allKept ? "" : UNKEPT));
        this.worlds = new Worlds(site, work, this.send, () => this.files.refresh());
        this.files = new FileTabs(site, work, this.worlds);
        this.gallery = new Gallery(site, this.send);
        this.problems = new Problems(
            (problems) => this.files.editor.mark(problems),
            (file, line) => this.files.goTo(file, line),
        );
        this.builds = new Builds(work, this.checker, (build) => this.takeBuild(build));
        new Grading(work, this.checker, {
            openWorld: (world) => this.visit({ world, step: 0, select: 1 }),
            goToLine: (line) => this.files.goTo(CODE, line),
        });
        setUpPointer(byId("picture"), this.send);
        setUpOpening(site, work, this.stage.decode);
        setUpTheme((dark) => this.look({ dark }));
        onClick("share", () => this.share());
        onClick("present", () => this.present(!this.looks.presenting));
        document.addEventListener("fullscreenchange", () => {
            if (document.fullscreenElement === null) {
                this.present(false);
            }
        });
        addEventListener("hashchange", () => this.followLink());
        this.followLink();
    }

    private listeners(): Listeners<WorldEvents> {
        return {
            actions: (actions) => this.actions.list(actions),
            status: (status) => this.showStatus(status),
            timeline: (timeline) => this.transport.showMarks(timeline),
            why: (why) => this.inspector.show(why),
            controls: (controls) => this.sliders.show(controls),
            icons: (icons) => {
                this.tools.show(icons);
                this.inspector.useSwatches(icons.roles);
            },
            changed: ({ text, edition }) => this.worlds.takeChange(text, edition),
            cursor: ({ name }) => (byId("picture").style.cursor = name),
            notice: ({ text }) => notice(text),
            printed: ({ heading, text }) => this.output.add(heading, text),
        };
    }

    private look(change: Partial<Bench["looks"]> = {}): void {
        const { dark, presenting } = Object.assign(this.looks, change);
        this.send("look", dark, presenting);
    }

    private showStatus(status: Status): void {
        if (this.transport.status === undefined) {
            this.onFirstPicture();
        }
        if (
            this.gallery.shown !== undefined &&
            status.selected >= 0 &&
            this.transport.status?.selected === -1
        ) {
            showPane("forces");
        }
        this.transport.show(status);
        this.actions.show(status);
        this.tools.showAdding(status.adds);
        const hasNew = [
            this.problems.set("fault", status.fault ?? ""),
            this.problems.set("world", status.problems),
        ];
        if (hasNew.includes(true)) {
            showPane("problems");
        }
        const waiting = this.doesNotCompile
            ? "Nothing moves until the code compiles."
            : "It will move once the compiler is here.";
        const failure = status.fault ?? (status.isBroken ? status.problems : undefined);
        setText(byId("banner"), failure ?? (status.lacksCode ? waiting : ""));
        byId("banner").classList.toggle("failed", failure !== undefined);
        /* Someone who came only for a scene is spared the compiler's download. */
        if (
            !this.hasAskedForCode &&
            (status.lacksCode || (this.gallery.shown === undefined && !this.looks.presenting))
        ) {
            this.hasAskedForCode = true;
            void this.builds.compile();
        }
    }

    private takeBuild({ code, messages }: Build): void {
        this.doesNotCompile = code === undefined;
        this.problems.set("code", messages);
        if (code === undefined) {
            showPane("problems");
        } else {
            this.code = code;
            this.output.clear();
            this.stage.useCode(code);
        }
        if (this.transport.status !== undefined) {
            this.showStatus(this.transport.status);
        }
    }

    private restartStage(): void {
        this.stage.start();
        this.look();
        if (this.code !== undefined) {
            this.stage.useCode(this.code);
        }
        this.visit({ gallery: this.gallery.shown?.name });
    }

    private async offerRestart(why: string): Promise<void> {
        const words = [why, "Your work is kept."].map((each) => make("p", {}, each));
        if (await ask("The world has stopped", words, "Start it again")) {
            this.restartStage();
        }
    }

    save(): void {
        this.worlds.flush();
        void this.builds.compile();
    }

    present(on: boolean): void {
        if (on !== this.looks.presenting) {
            this.look({ presenting: on });
            document.body.classList.toggle("presenting", on);
            byId("present").ariaPressed = String(on);
            byId("picture").focus();
            /* It is refused inside a slide, where filling the frame is what is wanted. */
            const change = async (): Promise<void> =>
                on ? document.documentElement.requestFullscreen() : document.exitFullscreen();
            change().catch(() => undefined);
        }
    }

    private async share(): Promise<void> {
        const { playing = true, frame, selected = -1 } = this.transport.status ?? {};
        const exhibit = this.gallery.shown?.name;
        const link = writeLink({
            ...(exhibit === undefined ? { world: this.worlds.text } : { gallery: exhibit }),
            step: playing || frame === 0 ? undefined : frame,
            select: selected < 0 ? undefined : selected,
        });
        try {
            await navigator.clipboard.writeText(link);
            notice("Copied a link. It holds this world, and none of your code.");
        } catch {
            await ask("A link to this world", [
                make("input", { type: "text", value: link, readOnly: true, ariaLabel: "Link" }),
            ]);
        }
    }

    private followLink(): void {
        let link: Link = {};
        try {
            link = readLink(location.hash);
        } catch (why) {
            void ask("The link could not be opened", [messageOf(why)]);
        }
        this.visit(link);
    }

    /** "fo1" and "fo1.xml" are the same. */
    worldNamed(name: string): string | undefined {
        return [name, `${name}.xml`].find((each) => this.worlds.has(each));
    }

    visit({ world, open, gallery, step, select, present }: Link): void {
        const view = gallery === undefined ? "workbench" : "gallery";
        document.body.dataset.view = view;
        for (const each of ["workbench", "gallery"]) {
            byId(`to-${each}`).ariaCurrent = each === view ? "page" : null;
        }
        const arrive = (isOpen = true): void => {
            if (isOpen && step !== undefined) {
                this.send("seek", step);
            }
            if (isOpen && select !== undefined) {
                this.send("select", select);
            }
        };
        this.send("act", "tool-select");
        if (present) {
            this.present(true);
        }
        if (gallery !== undefined) {
            this.worlds.leaveStage();
            void this.gallery.show(gallery).then(arrive);
            return;
        }
        if (this.gallery.shown !== undefined) {
            showPane("forces");
        }
        this.gallery.shown = undefined;
        if (world !== undefined) {
            this.worlds.openLinked(world);
        } else {
            if (open !== undefined && this.worldNamed(open) === undefined) {
                notice(`There is no world called ${open} here.`);
            }
            this.worlds.open(this.worldNamed(open ?? "") ?? this.worlds.name);
        }
        arrive();
    }
}
