"""Random service units, drop-ins and environment files, with the spellings that trip up a reader."""

from random import Random

NAMES = ("A", "B", "ARGS", "EXTRA_ARGS")
WORDS = ("--v=2", "--node-ip", "192.0.2.7", "--labels=a=b,c=d", "x<100Mi", "é", "#no", ";no", "$A", "${B}")
QUOTED = ('"two words"', "'two words'", '--a="b c"', "--a='b c'", '""', r"a\ b", r"a\"b", r"a\\b", r"a\tb")
COMMENTS = ("", "# A=comment", "; B=comment", "  # indented", "# swallows the next line \\")
FOLDERS = ("/etc/systemd/system", "/run/systemd/system", "/usr/lib/systemd/system")


def generate(name: str, program: str) -> dict[str, str]:
    """The files of one service, which depend only on its name."""
    random = Random(name)
    environment_files = [f"/etc/generated/{name}/{file}.env" for file in "ab"]
    files = {path: _text(random, _some(random, _file_line, 5)) for path in environment_files}
    references = [*environment_files, "-/etc/generated/missing", f"-/etc/generated/{name}/*.env", ""]

    def settings():
        lines = _some(random, _environment_line, 3)
        lines += [f"EnvironmentFile={path}" for path in random.sample(references, random.randint(0, 2))]
        lines += random.sample([*COMMENTS, f"UnsetEnvironment={random.choice(NAMES)}"], 2)
        random.shuffle(lines)
        return ["[Service]", *lines]

    files[f"{random.choice(FOLDERS)}/{name}.service"] = _text(random, [*settings(), _start(random, program)])
    for _ in range(random.randint(0, 4)):
        drop_in = random.choice(("10-a.conf", "20-b.conf", "9-c.conf", "30-d.conf.bak"))
        override = ["ExecStart=", _start(random, program)] if random.random() < 0.4 else []
        files[f"{random.choice(FOLDERS)}/{name}.service.d/{drop_in}"] = _text(random, settings() + override)
    return files


def _some(random, make, most):
    return [make(random) for _ in range(random.randint(1, most))]


def _text(random, lines):
    end = "\r\n" if random.random() < 0.1 else "\n"
    return end.join(lines) + random.choice((end, end, ""))


def _words(random, separators=(" ", " ", "  ", "\t", " \\\n  ")):
    words = random.choices(WORDS * 2 + QUOTED, k=random.randint(0, 4))
    return "".join(word + random.choice(separators) for word in words[:-1]) + "".join(words[-1:])


def _file_line(random):
    if random.random() < 0.25:
        return random.choice((*COMMENTS, "no equals sign", "export A=exported"))
    value = _words(random)
    escaped = value.replace('"', '\\"')
    single = value.replace("'", "")
    spelling = random.choice(
        (value, f"{value} ", f'"{escaped}"', f"'{single}'", f'"{escaped}\n--next" # tail')
    )
    return f"{random.choice(('', ' '))}{random.choice(NAMES)}{random.choice(('=', '=', ' = '))}{spelling}"


def _environment_line(random):
    def assignment():
        name, value = random.choice(NAMES), _words(random).replace('"', '\\"')
        return random.choice((f'"{name}={value}"', f'{name}="{value}"', f"{name}={value}", f"{name}=%n:50%%"))

    return "Environment=" + " ".join(assignment() for _ in range(random.choice((0, 1, 1, 1, 2, 2))))


def _start(random, program):
    references = [form.format(name) for name in NAMES for form in ("${}", "${}", "${{{}}}", "--x=${{{}}}y")]
    words = random.choices([*references * 2, *WORDS, *QUOTED, "--x=$A", "$$A", "%N", r"\;"], k=6)
    separator = random.choice((" ", " \\\n    ", " \\\n# a comment between\n  "))
    return f"ExecStart={random.choice(('', '', '', '-', '+', ':'))}{program} {separator.join(words)}"
