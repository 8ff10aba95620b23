"""Each limit refuses with its cause, in little memory and processor time."""

import os
import resource
import zipfile

from support import FLOCKWORK, Case

MEGABYTE = 1 << 20
SANITIZED = b"__asan_init" in FLOCKWORK.read_bytes()


def confine():
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    if not SANITIZED:  # AddressSanitizer reserves terabytes
        resource.setrlimit(resource.RLIMIT_DATA, (200 * MEGABYTE, 200 * MEGABYTE))


class Limits(Case):
    def validate(self, content, status, name="w.xml"):
        if content is not None:
            self.write(name, content)
        done = self.flockwork("validate", name, status=status, preexec_fn=confine)
        return done.stderr + done.stdout

    def refused(self, content, cause, name="w.xml"):
        message = self.validate(content, 1, name)
        self.assertTrue(message.startswith(name + ":"), message)
        self.assertIn(cause, message)
        self.assertLess(len(message), 20_000)

    def test_file_size(self):
        os.truncate(self.write("w.xml", "<world>"), 2000 * MEGABYTE + 1)
        self.refused(None, "larger than the limit")

    def test_an_endless_file(self):
        self.refused(None, "not a text file", "/dev/zero")

    def test_nesting(self):
        self.refused("<world>" + "<a>" * 1_000_000, "limit of 100")
        self.refused("{\\rtf1" + "{" * 1_000_000, "nested")

    def test_unclosed_agents_are_not_nesting(self):
        self.assertIn("ok, 1000 agents", self.validate("<world>" + "<rock>" * 1000 + "</world>", 0))

    def test_attributes(self):
        many = " ".join(f'a{i}="1"' for i in range(100_000))
        self.refused(f"<world {many}/>", "limit of 256 attributes")
        self.refused(f"<world title='{'a' * 5_000_000}'/>", "limit of 4096 bytes")

    def test_agents(self):
        cause = "limit of 2000000 agents"
        self.refused("<world>" + "<rock/>" * 2_000_001 + "</world>", cause)
        self.refused("<world>" + "<rock count='1500000'/>" * 1000 + "</world>", cause)
        self.refused("<world><defaults><rock count='1e6'/></defaults><rock/><rock/><rock/>", cause)

    def test_agents_times_states(self):
        log = "<world><state>" + "<rock/>" * 10_000 + "</state>" + "<state/>" * 10_000 + "</world>"
        self.refused(log, "limit of 20000000 agents")
        self.flockwork("sim", "w.xml", "--rerun", "--steps", 0, "--csv", "-")

    def test_a_world_that_memory_cannot_hold(self):
        if SANITIZED:
            self.skipTest("memory cannot be capped")
        self.refused("<world><rock count='2000000'/></world>", "not enough memory")

    def test_a_document_that_unpacks_to_too_much(self):
        with zipfile.ZipFile(self.folder / "w.xml", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("word/document.xml", "<wordprocessingml>" + " " * 70 * MEGABYTE)
        self.refused(None, "limit of 64 MB")

    def test_warnings(self):
        tags = "".join(f"<rock a{i}='1'/>\n" for i in range(5000))
        self.assertIn("101 warnings", self.validate(f"<world>{tags}</world>", 0))

    def test_repetition_takes_linear_time(self):
        for piece in ("<!--", "<!-", "<!", "<", "<?", "&", "-", " ", "<rock x=“1", "</rock>"):
            with self.subTest(piece):
                self.write("w.xml", "<world>" + piece * 200_000 + "</world>")
                done = self.flockwork("validate", "w.xml", status=None, preexec_fn=confine)
                self.assertIn(done.returncode, (0, 1))

    def test_entities_that_multiply(self):
        levels = "".join(f"<!ENTITY e{i + 1} '{f'&e{i};' * 10}'>" for i in range(12))
        doctype = f"<!DOCTYPE world [<!ENTITY e0 'ha'>{levels}]>"
        self.refused(doctype + "<world title='&e12;'/>", "&e12;")
        self.refused(doctype + "<world>&e12;</world>", "&e12;")

    def test_no_other_file_is_opened(self):
        self.write("more.xml", "<rock/>")
        self.write("world.dtd", "<!ATTLIST rock size CDATA '0'>")
        doctype = "<!DOCTYPE world SYSTEM 'world.dtd' [<!ENTITY more SYSTEM 'more.xml'>]>"
        self.refused(doctype + "<world>&more;</world>", "&more;")
        self.refused(doctype + "<world title='&more;'/>", "&more;")
        include = "<xi:include xmlns:xi='http://www.w3.org/2001/XInclude' href='more.xml'/>"
        self.assertIn("ok, 1 agent,", self.validate(f"{doctype}<world><rock/>{include}</world>", 0))

    def test_messages_carry_no_terminal_codes(self):
        message = self.validate("<world>\x1b[2J<rock x='&#27;[2J'/></world>", 1)
        self.assertIn("[2J", message)
        self.assertNotIn("\x1b", message)
