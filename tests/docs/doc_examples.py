"""Follows a page of the manual as a reader would, on a small scale, in the current folder.

A block with a file's name after its language is saved as that file. Python blocks share their names.
Each shell command is parsed as it is written, and then run unless it needs something that a test lacks.
"""

import argparse
import contextlib
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path
from unittest import mock

import doc_stand_ins
import typer

from ocrgen.cli.app import build_app
from ocrgen.cli.main import run

ROOT = Path(__file__).parents[2]
_BLOCK = re.compile(r"^( *)```(\w+) ?(\S*)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
# What makes an example small, and keeps it on this machine.
_SMALLER = {
    r"^(?!.*min_count)(.* --count )\d\d+": r"\g<1>6",
    r"\bcount=\d[\d_]+": "count=6",
    r"(--workers |\bworkers=)\d+": r"\g<1>1",
    r"num_workers=\d+": "num_workers=0",
    r"^ocrgen probe": r"\g<0> --count 2",
    r"^ocrgen evaluate(?=.* hf:)": r"\g<0> --max-tokens 4",
    r"^ocrgen (finetune|corrector train)": r"\g<0> --steps 1",
    r"^ocrgen cache": r"\g<0> --cache own-cache",  # other tests share the usual one
    r"--set diffusion=\S+": r"\g<0> --set backgrounds.diffusion.pool=2",
    r"--backgrounds \S+": r"\g<0> --set backgrounds.people=false",  # its model is a download
    r" --(executor|address|jobs|sbatch) \S+": "",
    r"--translator argos": "--translator phrasebook",
    r"s3://|(?<= )/(?=shared/)": "",
}
_NEEDS_A_SERVER = re.compile(r"://|openai:|executor=|--text (wikipedia|fineweb|opus)\b")
_ONLY_PARSED = re.compile(rf"{_NEEDS_A_SERVER.pattern}|^ocrgen serve|[$|<>&;]| --\S+ [/~]")
_COMMENT = re.compile(r"\s+#.*")
_ON_FILES = {"cp", "echo", "mkdir", "printf"}


def steps(page):
    """Each (language, file's name, code). A shell block gives a step for each command."""
    for _, language, name, code in _BLOCK.findall(page.read_text("utf-8")):
        code = textwrap.dedent(code)
        if name or language == "python":
            yield language, name, code
        elif language in ("sh", "bash", "shell"):
            lines = code.replace("\\\n", "").splitlines()
            yield from (("sh", "", line) for line in lines if line.strip() and not line.startswith("#"))


def follow(page):
    names = doc_stand_ins.Names()
    for language, name, code in steps(page):
        try:
            if name:
                Path(name).write_text(code, "utf-8")
            elif language == "python":
                compiled = compile(small := prepared(code), page.name, "exec")
                if not _NEEDS_A_SERVER.search(small):
                    exec(compiled, names)
            else:
                check(code)
                carry_out(code)
        except BaseException as error:
            error.add_note(f"in this example of {page.name}:\n{code}")
            raise


def smaller(code):
    for pattern, replacement in _SMALLER.items():
        code = re.sub(pattern, replacement, code)
    return code


def prepared(code):
    doc_stand_ins.provide(code := smaller(code))
    return code


def is_only_parsed(line):
    return bool(_ONLY_PARSED.search(smaller(_COMMENT.sub("", line))))


def carry_out(line):
    program = line.split()[0]
    if program in _ON_FILES:
        subprocess.run(["bash", "-ec", line], check=True)
    elif program == "ocrgen" and not is_only_parsed(line):
        words = shlex.split(prepared(_COMMENT.sub("", line)))[1:]
        if words[0] == "generate":  # separate examples often share a name for their output
            shutil.rmtree(Path(words[words.index("--out") + 1]), ignore_errors=True)
        assert run(words) == 0


def check(line):
    """Fails if the line gives ocrgen, a script, make or pip something that it does not take."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    commands = [[]]
    for word in lexer:
        if word and set(word) <= set(lexer.punctuation_chars):
            commands.append([])
        else:
            commands[-1].append(word)
    for words in commands:
        for at, word in enumerate(words):
            rest = words[at + 1 :]
            if Path(word).name == "ocrgen" and rest and words[0] not in _ON_FILES:
                _parse_ocrgen(typer.main.get_command(build_app()), rest)
            elif word.startswith("benchmarks/"):
                _parse_script(ROOT / word, rest)
            elif word == "make" and at == 0:
                subprocess.run(["make", "--dry-run", *rest], cwd=ROOT, check=True, capture_output=True)
            elif extras := re.fullmatch(r"\.\[(.*)\]", word):
                project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
                assert set(extras[1].split(",")) <= set(project["optional-dependencies"])


def _parse_ocrgen(command, words):
    while words[0] in getattr(command, "commands", ()):
        command, words = command.commands[words[0]], words[1:]
        if not words:
            break
    assert not hasattr(command, "commands") or words[0].startswith("-"), f"no command {words[0]}"
    with contextlib.suppress(typer.Exit):  # --help and --version
        command.make_context("ocrgen", list(words))


def _parse_script(path, words):
    class Parsed(Exception):
        pass

    def parse_and_stop(parser, parse=argparse.ArgumentParser.parse_args):
        parse(parser, words)
        raise Parsed

    with (
        mock.patch.object(argparse.ArgumentParser, "parse_args", parse_and_stop),
        mock.patch.object(sys, "path", [str(path.parent), *sys.path]),
        contextlib.suppress(Parsed),
    ):
        assert "parse_args()" in path.read_text("utf-8"), "it would run to its end"
        runpy.run_path(str(path), run_name="__main__")
