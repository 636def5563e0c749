"""Bring the catalogues into line with the source, and say what each lacks: `python -m tests.catalogues`."""

import ast
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from bot.language.catalogues import NAMES

TOP = Path(__file__).parents[1]
CODES = [code for code in NAMES if code != "en"]
_MARKS = {"phrase": 1, "marked": 1, "plural": 2, "term": 2}
"""Each function that marks text takes this many texts as its first arguments."""
_ONLY_ENGLISH = ("bot/cli", "bot/terminal")
_HEADER = "# Holecard in {name}. Model-translated, and unchecked by native speakers."


def path_of(code):
    return TOP / "data/locales" / f"{code}.po"


def template():
    """Return a catalogue of every marked text. Babel's own extractor loses a phrase that is a value of another."""
    catalogue = Catalog()
    for path in sorted([*TOP.glob("bot/**/*.py"), *TOP.glob("cogs/*.py")]):
        if not (name := path.relative_to(TOP).as_posix()).startswith(_ONLY_ENGLISH):
            for mark, texts in _marked(ast.parse(path.read_text("utf-8"))):
                context = texts.pop(0) if mark == "term" else None
                message = tuple(texts) if mark == "plural" else texts[0]
                catalogue.add(message, "", [(name, None)], context=context).flags.clear()
    return catalogue


def _marked(tree):
    """Yield the function's name and the texts of each call that marks text, in the order of the source."""
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _MARKS]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.args[0], ast.Constant):
            yield call.func.id, [text.value for text in call.args[: _MARKS[call.func.id]]]


def read(code):
    if not path_of(code).exists():
        return Catalog(code, header_comment=_HEADER.format(name=NAMES[code]), fuzzy=False)
    with path_of(code).open("rb") as file:
        return read_po(file)


def forms(strings):
    return [strings] if isinstance(strings, str) else list(strings)


def write(code, catalogue):
    """Write a language's catalogue, with only the headers and flags that gettext needs."""
    for message in catalogue:
        message.flags &= {"fuzzy"}
    with path_of(code).open("wb") as file:
        headers = (
            f"Language: {code}",
            f"Plural-Forms: {catalogue.plural_forms}",
            "Content-Type: text/plain; charset=utf-8",
        )
        lines = [catalogue.header_comment, 'msgid ""', 'msgstr ""', *(f'"{header}\\n"' for header in headers), "", ""]
        file.write("\n".join(lines).encode())
        write_po(file, catalogue, width=0, omit_header=True, ignore_obsolete=True)


def main():
    wanted = template()
    for code in CODES:
        catalogue = read(code)
        catalogue.update(wanted, no_fuzzy_matching=True)
        write(code, catalogue)
        missing = [message.id for message in catalogue if message.id and not all(forms(message.string))]
        print(f"{code}: {len(missing)} of {len(catalogue)} to translate", *missing[:5], sep="\n  ")


if __name__ == "__main__":
    main()
