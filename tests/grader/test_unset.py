"""Variables that are never set give one grade with every compiler, and a warning."""

import shutil

from grading import PLAIN, SINGLE, GradeCase, edited, starting, variant

COMPILERS = [name for name in ("cc", "gcc-11", "clang") if shutil.which(name)]

# Leaves rubbish on the stack, and then reads every kind of local.
KINDS = r"""
#define NOT_CODE double in_a_macro; \
    {
typedef struct { double member; } Outer;
__attribute__((noinline)) static void litter(void)
{
    volatile double junk[200];
    for (int i = 0; i < 200; i++) junk[i] = 1.1 + i;
    (void)junk;
}
__attribute__((noinline)) static bool all_zero(size_t n)
{
    struct Inner { int member; } const *volatile pointer = NULL; /* { int commented; */
    const char *text = "; int quoted; }";
    volatile double set = fmax(1, 2), plain, fixed[3], varying[n + 1], last;
    volatile Outer outer;
    const Percept *volatile best;
    static int kept;
    for (volatile long i; i != 0;) return false;
    if (n < 9999) { volatile unsigned int inner; if (inner != 0) return false; }
    return set == 2 && plain == 0 && fixed[2] == 0 && varying[n] == 0 && last == 0 && !kept &&
           outer.member == 0 && !best && !pointer && __builtin_strlen(text) == 15;
}
"""


class Unset(GradeCase):
    def graded_by_each(self, source):
        for compiler in COMPILERS:
            results = self.grade(source, env={"FLOCKWORK_CC": compiler})
            self.assertLoses(results)
            yield results

    def test_a_sum_that_is_never_started(self):
        source = edited("WeightedForce sum = {0};", "WeightedForce sum;", variant())
        line = next(i for i, text in enumerate(source.splitlines(), 1) if "WeightedForce sum;" in text)
        for results in self.graded_by_each(source):
            self.assertRegex(results["output"], r"warning: .*'sum.*(before it is given|uninit)")
            self.assertRegex(results["output"], rf"on line {line}\.|flocker.c:{line}:")

    def test_every_kind_of_local_is_zero(self):
        source = starting("deliberate", "litter(); if (!all_zero(count)) return (Decision){0};")
        self.assertEqual(len(list(self.graded_by_each(KINDS + source))), len(COMPILERS))

    def test_variables_that_are_set_later_get_no_warning(self):
        later = ("int i, n; double x, y; WeightedForce w; for (i = 0, n = 0; i < 2; i++) n += i; "
                 "x = modf(1.5, &y); w.fx = x; w.fy = w.fx + y + n; (void)w;")
        for source in (SINGLE, variant(), starting("deliberate", later, PLAIN)):
            self.assertNotIn("given a value", self.grade(source)["output"])
