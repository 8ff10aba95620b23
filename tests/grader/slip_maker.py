"""Makes the slips that beginners make, by editing the text of a right answer.

The list comes from what students write, and knows nothing of the edits that the grader tries. Every slip keeps the
other lines where they were.
"""

import random
import re
from typing import Callable, Iterator, NamedTuple, Union


class Slip(NamedTuple):
    name: str
    line: int
    text: str  # what that line becomes
    function: int  # the line on which its function begins

    def accepts(self, lines: list[int]) -> bool:
        """A line that is missing cannot be named, so one beside it will do."""
        return any(abs(line - self.line) <= (0 if self.text.strip() else 1) for line in lines)


Context = dict[str, list[str]]
Replacement = Union[str, Callable[[re.Match[str], Context], list[str]]]

VALUE = r"(?:flocker_setting\(self, \"\w+\"\)|[A-Za-z_][\w.]*(?:\[\w+\])?(?:(?:->|\.)\w+)*(?![\w(\[]|->|\.))"
CLAUSE = r"(?:[^()&|;?=]|[=!<>]=|\([^()]*\))+"
FIELD = r"(?:(?<=->)|(?<=\.))"
SETTINGS = ("clearance|cone|separation|detection|obstacle_weight|separation_weight|alignment_weight|centering_weight"
            "|follow_weight")
SWITCHES = "avoids_obstacles|avoids_collisions|aligns_with_neighbors|does_centering|follows_light"


def other(words: str) -> Replacement:
    return lambda match, _: [word for word in words.split("|") if word != match[0]]


def other_of(kind: str) -> Replacement:
    return lambda match, context: [word for word in context[kind] if word != match[0] and match[0] in context[kind]]


def wrong_number(match: re.Match[str], _: Context) -> list[str]:
    return [f"{float(match[0]) * factor:g}" + (".0" if "." in match[0] and float(match[0]) * factor % 1 == 0 else "")
            for factor in (2, 1.7, 0.6, 5)]


HABITS: list[tuple[str, str, Replacement]] = [
    ("counts from 1", r"(?<=for \()(size_t|int) (\w+) = 0", r"\1 \2 = 1"),
    ("goes one too far", r"(for \(.*; \w+) < ", r"\1 <= "),
    ("stops one short", r"(for \(.*; \w+ < \w+);", r"\1 - 1;"),
    ("steps by two", r"(\w)\+\+\) \{", r"\1 += 2) {"),
    ("always looks at the first", r"\[i\]", "[0]"),
    ("compares the wrong way", r"(?<= )(<|>|<=|>=)(?= )", lambda m, _: [m[0].translate(str.maketrans("<>", "><"))]),
    ("negates a test", r" == ", " != "),
    ("negates a test", r" != ", " == "),
    ("assigns in a test", r"(if \(\w+) ==", r"\1 ="),
    ("writes or for and", r"&&", "||"),
    ("writes and for or", r"\|\|", "&&"),
    ("forgets the first test", rf"(?<=if \(|urn ){CLAUSE} (&&|\|\|) ", ""),
    ("forgets the last test", rf" (&&|\|\|) {CLAUSE}(?=\) \{{|;)", ""),
    ("forgets the guard", r"if \([^&|]*\) \{$", "{"),
    ("puts a semicolon after if", r"^(\s*if \(.*\)) \{$", r"\1; {"),
    ("forgets else", r"\} else if", "} if"),
    ("forgets fabs", r"\bfabsf?\(", "("),
    ("uses abs", r"\bfabsf?\(", "abs("),
    ("declares a whole number", r"^(\s+)(double|float) (?=\w+ =)", r"\1int "),
    ("returns a whole number", r"^(static )?double ", r"\1int "),
    ("divides whole numbers", r"\b1\.0 /", "1 /"),
    ("casts to int", rf"(?<=[*(] ){VALUE}", r"(int)\g<0>"),
    ("makes it static", r"^(\s+)((double|int|float|WeightedForce|Pair|const Percept) \*?\w+ = ([\d{]|NULL|INF))",
     r"\1static \2"),
    ("gives no first value", r"^(\s+(double|float|WeightedForce|Pair) \w+) = (INFINITY|\{1, 0\}|flocker_s.*);", r"\1;"),
    ("starts at 1", r"(?<=\w = )0(?=;$)", "1"),
    ("starts a sum at 1", r"\{0, 0\}", "{1, 0}"),
    ("forgets inertia", r"\{1, 0\}", "{0, 0}"),
    ("starts the best at 0", r"= INFINITY", "= 0"),
    ("overwrites a sum", r"\+=", "="),
    ("writes =+", r"\+= ", "=+ "),
    ("overwrites a sum", r"= force_add\([\w.]+, (.*)\);", r"= \1;"),
    ("throws a result away", r"[\w.]+ = (?=force_(add|scale)\()", ""),
    ("swaps arguments", r"\b(force_make|atan2f?|arrow|wheels)\(([^(),]+), ([^(),]+)\)", r"\1(\3, \2)"),
    ("uses atan", r"\batan2(f?)\(([^(),]+), ([^(),]+)\)", r"atan\1(\2 / \3)"),
    ("swaps sine and cosine", r"\b(sin|cos)(?=f?\()", other("sin|cos")),
    ("swaps min and max", r"\b(fmin|fmax)(?=f?\()", other("fmin|fmax")),
    ("takes the weight for the angle", r"\bforce_angle\b", "force_weight"),
    ("reads the wrong field", rf"{FIELD}(angle|orientation|distance)\b", other("angle|orientation|distance")),
    ("reads the wrong shortcut", rf"{FIELD}(towards|along)\b", other("towards|along")),
    ("swaps fx and fy", rf"{FIELD}(fx|fy)\b", other("fx|fy")),
    ("takes its speed for its top speed", r"\bmax_speed\b", "speed"),
    ("reads the wrong setting", rf"{FIELD}({SETTINGS})\b(?! =)", other(SETTINGS)),
    ("tests the wrong switch", rf"\b({SWITCHES})\b", other(SWITCHES)),
    ("names the wrong setting", r"(?<=flocker_setting\(self, )\"\w+\"", other_of("settings")),
    ("gives the wrong label", r"(?<=show_force\(self, )\"\w+\"", other_of("labels")),
    ("types a number in", rf"flocker_setting\(self, \"\w+\"\)(?! !=)|\b(f|flocking)(->|\.)({SETTINGS})\b",
     other("50|2")),
    ("names the wrong category", r"\b(BOID|PREDATOR|OBSTACLE|LIGHT)\b(?!:)", other("BOID|PREDATOR|OBSTACLE|LIGHT")),
    ("names the wrong state", r"\b[A-Z]+ING\b(?!:)", other_of("states")),
    ("uses the wrong variable", r"(?<![\w.>\"])(?<!double )(?<!float )[a-z_]+\b(?![(\"])", other_of("numbers")),
    ("calls the wrong function", r"(?<== )\w+_force(?=\()", other_of("forces")),
    ("uses the wrong slot", r"(?<=memory\[)\d", other("0|1|2")),
    ("works in degrees", r"\bM_PI\b", "180"),
    ("converts to radians", r"[\w\[\]]+(->|\.)(angle|cone|orientation)\b", r"(\g<0> * M_PI / 180)"),
    ("turns a quarter", r"\bM_PI\b(?! /)", "M_PI / 2"),
    ("forgets to turn round", r" [+-] (M_PI|3\.14159F)\b(?! /)", ""),
    ("has the wrong number", r"(?<![\w.\[])(?:[1-9]\d*(?:\.\d+)?|0\.\d+)(?![\w.])", wrong_number),
    ("has the wrong sign", r"(?<= )[+-](?= )", other("+|-")),
    ("forgets a minus", r"(?<=[ (])-(?=\w)", ""),
    ("adds a minus", rf"(?<=, ){VALUE}(?=\))", r"-\g<0>"),
    ("multiplies for divides", r"(?<= )[*/](?= )", other("*|/")),
    ("forgets a factor", rf" [*/] {VALUE}", ""),
    ("forgets a factor", rf"(?<=[ (]){VALUE} \* ", ""),
    ("squares the distance", rf"/ ({VALUE})(?=;)", r"/ (\1 * \1)"),
    ("turns a ratio over", rf"({VALUE}) / ({VALUE})", r"\2 / \1"),
    ("forgets parentheses", r"(?<=[*/] )\(([^()]+ [+-] [^()]+)\)|\(([^()]+ [+-] [^()]+)\)(?= [*/])", r"\1\2"),
    ("swaps the arms of ?:", r"\? ([^?:;()]+) : ([^?:;()]+)(?=[;)])", r"? \2 : \1"),
    ("writes break for continue", r"\bcontinue;", "break;"),
    ("returns too soon", r"^(\s{8,}(force|sum) = force_(add|make).*;)$", r"\1 return \2;"),
    ("stops at the first", r"^(\s{12,}[\w.]+ \+?= .*;)$", r"\1 break;"),
    ("forgets a line", r"^\s+([\w.>\[\]-]+( [+*-]?= .*|\+\+)|show_force\(.*|break|push\(.*);$", ""),
    ("forgets return", r"^    return \w+;$", ""),
]


def without_comments(source: str) -> str:
    return re.sub(r"(?s)/\*.*?\*/|//[^\n]*", lambda comment: "\n" * comment[0].count("\n"), source)


def context_of(source: str, function: str) -> Context:
    def found(pattern: str, text: str = source) -> list[str]:
        return sorted(set(re.findall(pattern, text)))
    return {"settings": found(r"flocker_setting\(self, (\"\w+\")"), "labels": found(r"show_force\(self, (\"\w+\")"),
            "states": found(r"\b[A-Z]+ING\b"), "forces": found(r"(?m)^(?:static )?WeightedForce (\w+_force)"),
            "numbers": found(r"(?:double|float) (\w+)\b(?!\()", function)}


def slips_of(source: str) -> Iterator[Slip]:
    """The source must have no comments."""
    lines = source.split("\n")
    start = 0
    for number, line in enumerate(lines, 1):
        start = number if re.match(r"\w.*\(", line) else start
        if start == 0 or re.match(r"\s*(\(void\)|#|$)", line):
            continue
        context = context_of(source, "\n".join(lines[start - 1:number]))
        for name, pattern, replacement in HABITS:
            for match in re.finditer(pattern, line):
                for new in [match.expand(replacement)] if isinstance(replacement, str) else replacement(match, context):
                    yield Slip(name, number, line[:match.start()] + new + line[match.end():], start)


def in_turn(source: str, chance: random.Random) -> Iterator[Slip]:
    """Every habit is as likely as any other, however many places there are for it."""
    by_name: dict[str, list[Slip]] = {}
    for slip in slips_of(source):
        by_name.setdefault(slip.name, []).append(slip)
    while by_name:
        for name in chance.sample(sorted(by_name), len(by_name)):
            yield by_name[name].pop(chance.randrange(len(by_name[name])))
            if not by_name[name]:
                del by_name[name]


def with_slips(source: str, slips: list[Slip]) -> str:
    lines = source.split("\n")
    for slip in slips:
        lines[slip.line - 1] = slip.text
    return "\n".join(lines)
