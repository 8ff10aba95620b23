/** Completes and explains a world's elements and attributes, from the engine's own XSD. */
import type { CompletionSource } from "@codemirror/autocomplete";
import { type AttrSpec, completeFromSchema, type ElementSpec } from "@codemirror/lang-xml";
import type { Extension } from "@codemirror/state";
import { download } from "../shared/download";
import { explaining, offering } from "./completion";

interface Attribute extends AttrSpec {
    completion: { info: string };
}

interface Tag extends ElementSpec {
    attributes: Attribute[];
    completion: { info?: string };
}

let tags: Promise<Tag[]> | undefined;

const nameOf = (element: Element): string => element.getAttribute("name") ?? "";
const helpOf = (element: Element): string | undefined =>
    element.querySelector("documentation")?.textContent;

function attributeOf(element: Element): Attribute {
    const valuesOf = (facet: string): string[] =>
        [...element.querySelectorAll(facet)].map((each) => each.getAttribute("value") ?? "");
    const isSwitch = element.querySelector('[base="xs:boolean"]') !== null;
    return {
        name: nameOf(element),
        values: isSwitch ? ["true", "false"] : valuesOf("enumeration"),
        completion: { info: helpOf(element) ?? "" },
    };
}

function tagsIn(xsd: string): Tag[] {
    const schema = new DOMParser().parseFromString(xsd, "text/xml");
    const elements = new Map([...schema.querySelectorAll("element")].map((e) => [nameOf(e), e]));
    return [...elements].map(([name, element]) => {
        const type = `complexType[name="${element.getAttribute("type") ?? ""}"]`;
        return {
            name,
            top: name === "world",
            attributes: [...schema.querySelectorAll(`${type} > attribute`)].map(attributeOf),
            completion: { info: helpOf(element) },
        };
    });
}

function allTags(): Promise<Tag[]> {
    tags ??= download("world.xsd")
        .then((reply) => reply.text())
        .then(tagsIn, () => {
            tags = undefined;
            return [];
        });
    return tags;
}

const complete: CompletionSource = async (context) =>
    completeFromSchema(await allTags(), [])(context);

async function explain(word: string, before: string): Promise<string[]> {
    /* The tag that is still open here, unless this is inside quotes. */
    const [, name] = /<\/?([\w-]*)(?:[^<>"]|"[^"]*")*$/.exec(before) ?? [];
    const is = (text: string) => (each: { name: string }) =>
        each.name.toLowerCase() === text.toLowerCase();
    const tag = (await allTags()).find(is(name === "" ? word : (name ?? "")));
    const info = (name === "" ? tag : tag?.attributes.find(is(word)))?.completion.info;
    return info ? [word, info] : [];
}

export const worldWords: Extension = [offering(complete), explaining(/[\w-]/, explain)];
