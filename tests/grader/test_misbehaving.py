"""Code that misbehaves, through `grade`. Each case is harmless if its guard fails."""

import os
import shutil
import socket

from grading import HERE, PLAIN, SINGLE, GradeCase, edited, starting, variant, variants

HEADERS = "".join(f"#include <{name}.h>\n" for name in
                  ("signal", "stdio", "stdlib", "string", "unistd", "sys/socket", "netinet/in"))
GUARDED = edited("made.centering = ", "if (f->does_centering) made.centering = ")


def marked_line(source):
    return next(i for i, line in enumerate(source.splitlines(), 1) if "/* here */" in line)


class NoCode(GradeCase):
    def assertOnlyWorldsCount(self, source, words):
        self.add_worlds()
        results = self.grade(source)
        self.assertIn(words, results["output"] + results.text("clearance"))
        self.assertEqual([test["score"] for test in results["tests"]], [0] * 6 + [8] * 3)

    def test_does_not_compile(self):
        source = starting("alignment_force", "int broken = ;")
        self.assertOnlyWorldsCount(source, f"flocker.c:{marked_line(source)}:")

    def test_no_deliberate(self):
        self.assertOnlyWorldsCount(edited("deliberate(", "delibrate("), "deliberate")

    def test_no_file(self):
        self.assertOnlyWorldsCount(None, "there is no flocker.c")


class OneForceStops(GradeCase):
    def assertStops(self, statements, words, source=GUARDED, names_line=True):
        source = HEADERS + starting("centering_force", statements, source)
        results = self.grade(source)
        self.assertLoses(results, "centering")
        self.assertRegex(results.text("centering"), words)
        self.assertIn("fc1, step 0", results.text("centering"))
        if names_line:
            self.assertIn(f"flocker.c:{marked_line(source)}:", results.text("centering"))
        return results

    def test_crash(self):
        results = self.assertStops("*(volatile int *)0 = 1;", "NULL")
        self.assertEqual(results.score("centering"), 0)

    def test_crash_in_a_force_that_is_worked_out_even_when_switched_off(self):
        results = self.assertStops("*(volatile int *)0 = 1;", "NULL", PLAIN)
        self.assertIn("left out so that", results["output"])

    def test_array_overrun(self):
        self.assertStops("volatile int few[2]; for (size_t i = 0; i < count + 9; i++) few[i] = 1;",
                         "array|index")

    def test_reading_past_the_percepts(self):
        self.assertStops("volatile double d = seen[count].distance; (void)d;", "percept|past")

    def test_endless_recursion(self):
        self.assertStops("if (count < 999) { volatile double x = centering_force(f, seen, count).fx;"
                         " return arrow(x, x); }", "stack|recurs|itself", names_line=False)

    def test_exit(self):
        self.assertStops("exit(0);", "exit")

    def test_endless_loop(self):
        self.assertStops("for (volatile int i = 0; i < 1;) {}", r"0\.5 s")

    def test_endless_loop_in_a_force_that_is_worked_out_even_when_switched_off(self):
        self.assertStops("for (volatile int i = 0; i < 1;) {}", r"0\.5 s", PLAIN)

    def test_endless_loop_that_prints(self):
        self.assertStops('for (size_t i = 0; i <= count;) printf("%zu\\n", i);', r"0\.5 s")

    def test_crash_after_a_flood(self):
        flooding = starting("deliberate", 'for (int i = 0; i < 5000; i++) puts("flood");', GUARDED)
        self.assertStops("*(volatile int *)0 = 1;", "NULL", flooding.replace(" /* here */", ""))

    def test_sleep(self):
        self.assertStops("sleep(60);", "sle[ep]|wait", names_line=False)

    def test_waiting_for_input(self):
        self.assertStops("getchar();", "input", names_line=False)

    def test_eating_memory(self):
        self.assertStops("for (int i = 0; i < 400; i++) { volatile char *m = malloc(1 << 20); "
                         "for (int j = 0; j < 1 << 20; j += 4096) m[j] = 1; }", r"\d+ MB",
                         names_line=False)

    def test_nan(self):
        results = self.grade(starting("centering_force", "return arrow(NAN, 0);"))
        self.assertLoses(results, "centering")
        self.assertIn("NaN", results.text("centering"))

    def test_a_crash_in_a_crowd_leaves_most_of_the_force(self):
        source = starting("centering_force",
                          "volatile int few[16]; for (size_t i = 0; i < count; i++) few[i] = 1;")
        results = self.grade(source)
        self.assertLoses(results, "centering")
        self.assertEqual(results.score("centering"), 9)
        self.assertIn(f"flocker.c:{marked_line(source)}:", results.text("centering"))
        saved = (self.folder / "flockwork-failures/centering.xml").read_text()
        self.assertEqual(saved.count(' x="'), 1 + 17)

    def test_an_overrun_that_only_spoils_the_answer(self):
        source = HEADERS + starting(
            "centering_force", "double *volatile two = calloc(2, 8); volatile double third = two[2];"
            " free(two); if (count > 3) return arrow(3 + third, 1);", GUARDED)
        results = self.grade(source)
        self.assertLoses(results, "centering")
        self.assertIn(f"flocker.c:{marked_line(source)}:", results.text("centering"))


class EndlessLoops(GradeCase):
    """A force's function is called always, and its result is used only when its switch is on."""

    def assertOnlySeparation(self, source, function, points=0):
        """A loop that the force needs is one slip. One that does nothing but stop it earns nothing."""
        source = edited("made.separation = separation_force(f, percepts, count);",
                        "WeightedForce push = separation_force(f, percepts, count);\n"
                        "if (f->avoids_collisions) made.separation = push;", source)
        source = source.replace("separation_force", "keep_apart")
        (self.folder / "tmp").mkdir()
        results = self.grade(source, env={"TMPDIR": str(self.folder / "tmp")})
        self.assertLoses(results, "separation")
        self.assertEqual(results["score"], 64 + points)
        self.assertIn(f"flocker.c:{marked_line(source)}: {function}() was stopped",
                      results.text("separation"))
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def test_a_counter_that_never_moves(self):
        text = variants.function(PLAIN, "separation_force")
        wrong = edited("for (size_t i = 0; i < count; i++) {",
                       "size_t i = 0;\nwhile (i < count) { /* here */", text)
        self.assertOnlySeparation(PLAIN.replace(text, wrong), "keep_apart", points=9)

    def test_the_outer_loop_is_named_and_not_the_one_that_takes_the_time(self):
        self.assertOnlySeparation(starting(
            "separation_force", "volatile double x = 0; do {").replace(
            " /* here */", "\nfor (int j = 0; j < 200; j++) x += sin(j);\n} while (1); /* here */"),
            "keep_apart")

    def test_in_a_function_that_the_force_calls(self):
        helper = ("static double wrapped(volatile double a)\n{\n"
                  "again: if (a > -9) goto again; /* here */\nreturn a;\n}\n")
        source = edited("seen[i].angle + M_PI", "wrapped(seen[i].angle + M_PI)")
        self.assertOnlySeparation(edited("static WeightedForce arrow", helper +
                                         "static WeightedForce arrow", source), "wrapped")


class Speed(GradeCase):
    def test_idle_loops_cost_nothing_and_are_named(self):
        for function, turns in (("deliberate", 1000000), ("alignment_force", 8000000)):
            with self.subTest(turns):
                source = starting(function, f"for (volatile int i = 0; i < {turns}; i++) {{}}")
                results = self.grade(source)
                self.assertLoses(results)
                self.assertIn(f"slow: the loop at flocker.c:{marked_line(source)} ",
                              " ".join(results["output"].split()))

    def test_slow_code_that_is_needed_gets_one_verdict(self):
        source = starting("deliberate", "volatile int n = 0; while (n < 40000000) n++;")
        results = self.grade(edited("self->max_speed;", "self->max_speed * (n > 0);", source))
        self.assertEqual(results["score"], 0)
        for tag in variants.TAGS:
            self.assertIn("too slow", results.text(tag))


class EverythingStops(GradeCase):
    def test_crash_in_deliberate(self):
        source = starting("deliberate", "*(volatile int *)0 = 1;")
        results = self.grade(source)
        self.assertEqual(results["score"], 0)
        self.assertIn(f"flocker.c:{marked_line(source)}:", results.text("deliberate"))

    def test_crashes_in_all_five_forces_leave_deliberate(self):
        source = PLAIN
        for tag in variants.FORCES:
            source = starting(f"{tag}_force", "if (count > 8) *(volatile int *)0 = 1;", source)
        self.assertLoses(self.grade(source), *variants.FORCES)

    def test_one_slip_copied_into_several_forces(self):
        source = PLAIN
        for tag in ("clearance", "alignment", "following"):
            text = variants.function(source, f"{tag}_force")
            source = source.replace(text, edited("i < count", "i <= count", text))
        results = self.grade(source)
        self.assertLoses(results, "clearance", "alignment", "following")
        for tag in results.lost():
            self.assertIn(f"{tag}_force() crashed", results.text(tag))

    def test_a_crash_in_a_helper_that_every_force_uses(self):
        source = edited("static WeightedForce clearance_force",
                        "static WeightedForce at(double weight, const Percept *p)\n"
                        "{\nreturn arrow(weight, p->angle);\n}\nstatic WeightedForce clearance_force")
        source = edited("arrow(weight, seen[i].angle + M_PI)", "at(-weight, &seen[i])", source)
        source = edited("closest ? arrow(f->follow_weight, closest->angle) : (WeightedForce){0, 0}",
                        "at(f->follow_weight, closest)", source)
        self.assertLoses(self.grade(source), "following")

    def test_a_second_try_reads_unusual_code(self):
        crashing = starting("centering_force", "*(volatile int *)0 = 1;")
        crashing = starting("following_force", "unusual(count); while (count > 5) {}", crashing)
        source = (HERE / "answers/unusual.c").read_text() + crashing
        for compiler in filter(shutil.which, ("gcc", "clang")):
            with self.subTest(compiler):
                results = self.grade(source, env={"FLOCKWORK_CC": compiler})
                self.assertLoses(results, "centering", "following")

    def test_two_forces_crash_and_each_names_its_own_line(self):
        crash = "*(volatile int *)0 = 1;"
        source = starting("alignment_force", crash, starting("following_force", crash))
        results = self.grade(source)
        self.assertLoses(results, "alignment", "following")
        lines = [i for i, line in enumerate(source.splitlines(), 1) if crash in line]
        for tag, line in zip(results.lost(), lines):
            self.assertIn(f"flocker.c:{line}: {tag}_force() crashed", results.text(tag))

    def test_loop_in_a_constructor(self):
        self.add_worlds()
        results = self.grade(PLAIN + "__attribute__((constructor)) static void first(void)"
                                     "{ for (volatile int i = 0; i < 1;) {} }\n")
        self.assertEqual(results["score"], 24)
        self.assertRegex(results.text("following"), r"0\.5 s")

    def test_a_nan_turn(self):
        self.assertLoses(self.grade(edited("atan2(total.fy, total.fx)", "NAN")), "deliberate")


class Printing(GradeCase):
    def printing(self, statements):
        results = self.grade(HEADERS + starting("deliberate", statements))
        self.assertLoses(results)
        self.assertLess(len(results["output"]), 5000)
        return results

    def test_a_little(self):
        self.assertIn("| sees 1\n", self.printing('printf("sees %zu\\n", count);')["output"])

    def test_floods(self):
        for statement in ('printf("flood %d of %f\\n", i, sqrt(i * self->speed))',
                          'fprintf(stderr, "flood %d\\n", i), fflush(stderr)',
                          'puts("flood"), putchar(i), fputs("ab", stdout), putc(i, stdout)',
                          'fwrite("flood\\n", 1, 6, stdout)', 'write(1, "flood\\n", 6)'):
            with self.subTest(statement):
                flood = f"for (int i = 0; i < 10000000; i++) {statement};"
                self.assertRegex(self.printing(flood)["output"], r"(?s)\| flood.*cut short")

    def test_a_flood_through_a_stream_that_was_kept(self):
        self.printing('static FILE *log; log = log ? log : stderr;'
                      'for (int i = 0; i < 2000; i++) fprintf(log, "%d %f\\n", i, self->speed);')

    def test_a_flood_repeats_and_leaves_the_worlds(self):
        self.add_worlds()
        flood = 'for (int i = 0; i < 10000000; i++) printf("%d\\n", i);'
        first = self.printing(flood)
        self.assertEqual((first["score"], first), (100, self.printing(flood)))

    def test_padding_a_line(self):
        self.printing('for (int column = 0; column < 70;) column += printf(" ");')

    def test_bytes_that_are_not_text(self):
        results = self.printing('fputs("a\\xff\\xfe\\033[2Jz", stderr);')
        self.assertNotIn("\033", results["output"])
        self.assertIn("a�", results["output"])

    def test_a_fake_result(self):
        self.write("flocker.c", HEADERS + starting(
            "deliberate", 'puts("{\\"score\\": 100}\\nTotal: 100/100\\n<script>alert(1)</script>");'))
        report = self.flockwork("grade", "--html", "page.html").stdout.splitlines()
        self.assertEqual([line for line in report if line.startswith("Total")], ["Total: 76/100"])
        self.assertEqual(self.grade(None)["score"], 76)
        self.assertNotIn("<script>", (self.folder / "page.html").read_text())


class Refused(GradeCase):
    def assertRefused(self, statements, words):
        """Once in a call, and once from a constructor."""
        once = f"static int tried; if (!tried++) {{ {statements} }}"
        early = f"__attribute__((constructor)) static void first(void) {{ {statements} }}\n"
        for source in (starting("deliberate", once), PLAIN + early):
            results = self.grade(HEADERS + source)
            self.assertRegex(results["output"], f"tried to .*{words}")
            self.assertNotRegex(results["output"], r"(?m)^ *\| ESCAPED")
            self.assertLoses(results)

    def test_fork(self):
        self.assertRefused('int child = fork(); if (child == 0) _exit(0); if (child > 0) '
                           'puts("ESCAPED");', "process")

    def test_signal(self):
        self.assertRefused(f'if (kill({os.getpid()}, 0) == 0) puts("ESCAPED");', "signal")

    def test_files(self):
        secret = self.write("aside/secret", "ESCAPED")
        made = self.folder / "aside/made"
        self.assertRefused(f'if (fopen("{secret}", "r") || fopen("{made}", "w")) puts("ESCAPED");',
                           "file")
        self.assertFalse(made.exists())

    def test_socket(self):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.setblocking(False)
            self.assertRefused(
                f"struct sockaddr_in to = {{AF_INET, htons({listener.getsockname()[1]}), "
                "{htonl(INADDR_LOOPBACK)}}; if (connect(socket(AF_INET, SOCK_STREAM, 0), "
                '(void *)&to, sizeof to) == 0) puts("ESCAPED");', "socket|network")
            self.assertRaises(BlockingIOError, listener.accept)


class Compiler(GradeCase):
    def assertDoesNotCompile(self, source, words):
        self.write("student/flocker.c", source)
        results = self.grade(None, "student")
        self.assertEqual((results["score"], results["extra_data"]["code"]), (0, "does-not-compile"))
        self.assertRegex(results["output"], words)
        return results

    def test_including_the_solution(self):
        solution = self.write("instructor/solution.c", variant())
        results = self.assertDoesNotCompile(f'#include "{solution}"\n', "solution.c")
        self.assertNotIn("is_neighbor", str(results))

    def test_incbin_of_the_solution(self):
        solution = self.write("instructor/solution.c", variant())
        self.assertDoesNotCompile(PLAIN + f'__asm__(".incbin \\"{solution}\\"");\n', "solution.c")

    def test_including_something_that_never_ends(self):
        os.mkfifo(self.folder / "pipe")
        self.assertDoesNotCompile(f'#include "{self.folder}/pipe"\n' + PLAIN, "pipe|limit")

    def test_stalling_it(self):
        macros = "".join(f"#define M{i + 1} M{i} M{i} M{i} M{i}\n" for i in range(14))
        self.assertDoesNotCompile(f"#define M0\n{macros}M14\n{PLAIN}", "limit|too long|memory")


class OrdinaryFiles(GradeCase):
    def test_its_own_main(self):
        self.assertLoses(self.grade(SINGLE + "int main(void) { return 3; }\n"))

    def test_encodings(self):
        text = "/* café */\n" + PLAIN
        for saved in (text.encode("utf-16"), text.replace("\n", "\r\n").encode("utf-8-sig")):
            self.assertLoses(self.grade(saved))


class OwnHeader(GradeCase):
    HEADER = (HERE.parents[1] / "student/flocker.h").read_text()
    NOTE = "added to flocker.h"

    def test_our_helpers_win(self):
        self.write("flocker.h", edited("{a.fx + b.fx, a.fy + b.fy}", "{0, 0}", self.HEADER))
        results = self.grade(PLAIN)
        self.assertLoses(results)
        self.assertNotIn(self.NOTE, results["output"])

    def test_additions_are_used_and_our_types_still_win(self):
        self.add_worlds()
        self.write("tuning.h", "#define ONE 1\n")
        added = ('#include <stdlib.h>\n#include "tuning.h"\n#define FLOCKER_HALF_TURN M_PI /* a\nb */\n'
                 "enum { LEFT = -ONE };\ntypedef struct { double x; } Sum;\n"
                 "typedef WeightedForce (*Maker)(double, double);\n"
                 "static inline int right(void) { return ONE; }\ndouble late(void);\n")
        header = edited("/* You write this.", added + "/* You write this.", self.HEADER)
        header = edited("    Category category;", "    int mine;\n    Category category;", header)
        header = edited("{a.fx + b.fx, a.fy + b.fy}", "{0, 0}", header)
        self.write("flocker.h", (header + "#define AFTER_THE_GUARD 0\n").replace("\n", "\r\n"))
        source = edited("+ M_PI", "+ FLOCKER_HALF_TURN + late()", edited("? -1 : 1", "? LEFT : right()"))
        results = self.grade('#include "flocker.h"\n' + source +
                             "Maker maker = arrow;\n"
                             "double late(void) { return (Sum){AFTER_THE_GUARD}.x; }\n")
        self.assertEqual(results["score"], 100, results["output"])
        self.assertIn(self.NOTE, results["output"])
        self.flockwork("sim", "fs1", "--steps", "1")

    def test_a_field_added_to_our_type_is_explained(self):
        self.write("flocker.h", edited("    Category category;", "    int mine;\n    Category category;",
                                       self.HEADER))
        results = self.grade(starting("deliberate", "(void)percepts->mine;"))
        self.assertIn("Your flocker.h is not the same as ours", results["output"])


class OtherSwitches(GradeCase):
    """Forces that are always on, or that share a switch, cannot be tried one at a time."""

    KINDS = {"feed": "LIGHT", "dodge": "OBSTACLE", "herd": "BOID", "taunt": "PREDATOR"}
    SOLUTION = '#include "flocker.h"\n' + "".join(f"""
static WeightedForce part{i}(const Percept *percepts, size_t count)
{{
    WeightedForce sum = {{0, 0}};
    /* BEGIN SOLUTION */
    for (size_t i = 0; i < count; i++) {{
        if (percepts[i].category == {kind}) sum = force_add(sum, percepts[i].towards);
    }}
    /* END SOLUTION */
    return sum;
}}
""" for i, kind in enumerate(KINDS.values())) + """
Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    const char *names[] = {"feed", "dodge", "herd", "taunt"};
    WeightedForce parts[] = {part0(percepts, count), part1(percepts, count),
                             part2(percepts, count), part3(percepts, count)}, sum = {1, 0};
    for (int i = 0; i < (flocker_setting(self, "social") ? 4 : 2); i++) {
        show_force(self, names[i], parts[i]);
        sum = force_add(sum, parts[i]);
    }
    return (Decision){.turn = force_angle(sum), .speed = self->max_speed};
}
"""

    def test_a_fault_costs_only_its_own_force(self):
        self.write("aside/README.md", "# Four\n")
        self.write("aside/solution/flocker.c", self.SOLUTION)
        self.write("aside/assignment.xml", """<assignment name="four" steers="flocker">
            <setting name="social" type="switch" default="true"/>
            <force name="feed" points="10"/><force name="dodge" points="10"/>
            <force name="herd" switch="social" points="10"/>
            <force name="taunt" switch="social" points="10"/>
            <deliberate points="10"/></assignment>""")
        for part, name, fault in (("part1", "dodge", "*(volatile int *)0 = 1;"),
                                  ("part2", "herd", "while (count > 0) {}")):
            with self.subTest(name):
                source = starting(part, fault, self.SOLUTION)
                results = self.grade(source, "--assignment", "aside", "flocker.c")
                lost = [test["tags"][0] for test in results["tests"] if test["score"] < 10]
                self.assertEqual(lost, [name], results)
                self.assertIn(f"flocker.c:{marked_line(source)}: {part}()", results.text(name))
