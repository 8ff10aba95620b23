"""Runs the unittest cases of one file, and reports in TAP: tap.py FILE [WORD...]."""

import importlib.util
import sys
import unittest
from pathlib import Path


class TapResult(unittest.TestResult):
    reported = 0

    def report(self, passed, test, note="", detail=""):
        self.reported += 1
        name = " ".join(test.id().replace("#", "").split())
        print(f"{'ok' if passed else 'not ok'} {self.reported} {name}{note}")
        for line in detail.splitlines():
            print(f"# {line}")
        sys.stdout.flush()

    def addSuccess(self, test):
        self.report(True, test)

    def addSkip(self, test, reason):
        self.report(True, test, f" # SKIP {reason}")

    def addFailure(self, test, err):
        super().addFailure(test, err)
        self.report(False, test, detail=self.failures[-1][1])

    addError = addFailure

    def addSubTest(self, test, subtest, err):
        if err is not None:
            self.addFailure(subtest, err)


def main(path, *words):
    sys.path.insert(0, str(Path(path).resolve().parent))
    spec = importlib.util.spec_from_file_location(Path(path).stem, path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{word}*" for word in words] or None
    result = TapResult()
    loader.loadTestsFromModule(module).run(result)
    print(f"1..{result.reported}")
    return 0 if result.wasSuccessful() and result.reported else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
