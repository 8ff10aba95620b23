// bundle.mjs WASM_FOLDER LICENSE: fills kit/ from the TypeScript, our wasm modules and the compiler,
// and lecture-kit/ with what every lecture's site has.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import esbuild from "esbuild";
import { zipSync } from "fflate";
import { createTar, parseTar } from "nanotar";

const wasm = process.argv[2] ?? "";
const CLANG = "node_modules/@yowasp/clang";

/** @param {string} name */
const built = (name) => fs.readFileSync(path.join(wasm, "src/web", name));

/** @param {string} name */
const text = (name) => fs.readFileSync(name, "utf8");

/** Nine tenths of the system's files are for C++, or for other processors. @param {Buffer} tar */
function onlyForC(tar) {
    const unwanted =
        /c\+\+|^share|^include\/(?!wasm32-wasip1|_*std|float|limits|inttypes|iso646|tgmath|__float|__limits)./;
    const wanted = parseTar(new Uint8Array(tar)).filter(({ name }) => !unwanted.test(name));
    const entries = wanted.map(({ name, data, type }) => ({
        name: name.replace(/\/$/, ""),
        data: type === "file" ? (data ?? new Uint8Array()) : undefined,
    }));
    return createTar(entries, { attrs: { mtime: 0 } });
}

/** Gzipping the compiler takes seconds, so it is done only when it has changed. */
function packCompiler() {
    const ours = ["runtime.a", "stand_ins.a"];
    const theirs = fs.readdirSync(`${CLANG}/gen`).filter((name) => name.startsWith("llvm"));
    const hash = createHash("sha256").update(text(`${CLANG}/package.json`) + onlyForC.toString());
    const release = hash.copy().digest("hex");
    fs.mkdirSync("kit/compiler", { recursive: true });
    fs.mkdirSync(`packed/${release}`, { recursive: true });
    for (const name of theirs) {
        const packed = `packed/${release}/${name}`;
        if (!fs.existsSync(packed)) {
            const bytes = fs.readFileSync(`${CLANG}/gen/${name}`);
            fs.writeFileSync(
                "packed/part",
                gzipSync(name.endsWith(".tar") ? onlyForC(bytes) : bytes),
            );
            fs.renameSync("packed/part", packed);
        }
        fs.copyFileSync(packed, `kit/compiler/${name}.bin`);
    }
    for (const name of ours) {
        hash.update(built(name));
        fs.writeFileSync(`kit/compiler/${name}.bin`, gzipSync(built(name)));
    }
    const files = [...theirs, ...ours];
    const bytes = files.reduce(
        (sum, name) => sum + fs.statSync(`kit/compiler/${name}.bin`).size,
        0,
    );
    return { version: hash.digest("hex").slice(0, 12), bytes, files };
}

/** @param {string[]} inputs the files that went into the scripts */
function licences(inputs) {
    const packages = new Set(
        inputs.flatMap((input) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []),
    );
    const llvmNotice = fs
        .readdirSync("/usr/share/doc")
        .find((name) => /^libclang-rt-\d+-dev-wasm32$/.test(name));
    /** @param {string} name */
    const copyright = (name) => text(`${wasm}/sources/${name}/debian/copyright`);
    const parts = [
        ["flockwork", text(process.argv[3] ?? "")],
        [
            "clang, lld and compiler-rt (LLVM), as packaged by YoWASP in @yowasp/clang",
            "Apache License 2.0 with LLVM Exceptions. Source: https://github.com/YoWASP/clang\n\n" +
                text("/usr/share/common-licenses/Apache-2.0") +
                text(`/usr/share/doc/${llvmNotice ?? "clang"}/copyright`),
        ],
        ["wasi-libc", text("/usr/share/doc/wasi-libc/copyright")],
        [
            "GLib, in the WebAssembly modules",
            "GLib is under the GNU Lesser General Public License, which follows. This site's folder\n" +
                "source/ has what you need to change GLib and link the page with it again:\n\n" +
                fs
                    .readdirSync("source")
                    .map((name) => `    source/${name}\n`)
                    .join("") +
                `\n${text("/usr/share/common-licenses/LGPL-2.1")}\n${copyright("glib2.0")}`,
        ],
        ["libxml2", copyright("libxml2")],
        ["libxslt", copyright("libxslt")],
        ["PCRE2", copyright("pcre2")],
        ...[...packages]
            .filter((folder) => folder !== CLANG)
            .sort()
            .map((folder) => [
                folder.replace("node_modules/", ""),
                text(
                    fs.existsSync(`${folder}/LICENSE`)
                        ? `${folder}/LICENSE`
                        : `${folder}/LICENSE.md`,
                ),
            ]),
    ];
    return parts.map(([title, words]) => `${title}\n${"=".repeat(80)}\n\n${words}\n\n`).join("");
}

fs.rmSync("kit", { recursive: true, force: true });
const { metafile } = await esbuild.build({
    entryPoints: {
        main: "page/main.ts",
        style: "page/style/style.css",
        world: "workers/world.ts",
        checker: "workers/checker.ts",
        offline: "workers/offline.ts",
    },
    outdir: "kit",
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    external: ["node:*"],
    define: { COMPILER: JSON.stringify(packCompiler()) },
    metafile: true,
    logLevel: "error",
});
for (const name of ["world", "checker"]) {
    const zip = zipSync(
        { [`${name}.wasm`]: built(`${name}.wasm`) },
        { mtime: new Date(1980, 0, 1) },
    );
    fs.writeFileSync(`kit/${name}.zip`, zip);
}
fs.copyFileSync("page/index.html", "kit/index.html");
fs.cpSync("source", "kit/source", { recursive: true });
fs.copyFileSync("flockwork.svg", "kit/icon.svg");
fs.writeFileSync("kit/licences.txt", licences(Object.keys(metafile.inputs)));

/** A page that is opened from a disk cannot load a module. @type {esbuild.BuildOptions} */
const PLAIN = { bundle: true, minify: true, format: "iife", target: "es2022", logLevel: "error" };
const HERE = { "import.meta.url": "location.href" };
const worker = await esbuild.build({
    ...PLAIN,
    entryPoints: ["workers/world.ts"],
    define: HERE,
    write: false,
    metafile: true,
});
fs.rmSync("lecture-kit", { recursive: true, force: true });
const lecture = await esbuild.build({
    ...PLAIN,
    entryPoints: ["page/lecture.ts", "page/style/lecture.css", "workers/offline.ts"],
    entryNames: "[name]",
    outdir: "lecture-kit",
    define: { ...HERE, WORKER: JSON.stringify(worker.outputFiles[0]?.text) },
    metafile: true,
});
fs.copyFileSync("page/lecture.html", "lecture-kit/index.html");
fs.cpSync("source", "lecture-kit/source", { recursive: true });
fs.copyFileSync("flockwork.svg", "lecture-kit/icon.svg");
const inLecture = Object.keys({ ...worker.metafile.inputs, ...lecture.metafile.inputs });
fs.writeFileSync("lecture-kit/licences.txt", licences(inLecture));
