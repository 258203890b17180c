"""XML as a tree. No DTD or other file is loaded, and HTML's entities are known without one."""

import html.entities
import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from nonogram_fast._formats.errors import FormatError
from nonogram_fast._formats.source import Source

_MAX_DEPTH = 64
_TOO_DEEP = re.compile(rf"<\w[^<>]*+(?<!/)>(?:[^<]*+<\w[^<>]*+(?<!/)>){{{_MAX_DEPTH}}}")
_START = re.compile(r"\A[^<]*+(?=<)(?:<\?xml\s[^>]*+>)?", re.IGNORECASE)
"""Any title, and the declaration, whose encoding no longer holds once the text is decoded."""
_EXPANDING_DECLARATION = re.compile(
    r"""<!(?:ATTLIST|ENTITY(?!\s++[^%\s]++\s++(?:"[^"&]{0,4}"|'[^'&]{0,4}')))"""
)
"""An entity of four characters is enough to declare a sign, and too little to multiply the text."""
_CDATA_OR_ENTITY = re.compile(
    r"<!\[CDATA\[.*?(?:]]>|\Z)|&(?!(?:amp|lt|gt|quot|apos);)(?P<name>\w{1,32};)", re.DOTALL
)


def parse(source: Source) -> Element:
    """The root."""
    text = _START.sub(lambda start: "\n" * start[0].count("\n"), source.raw, count=1)
    if found := _EXPANDING_DECLARATION.search(source.raw):
        cause = "entities and attributes that could load a file or exhaust memory are refused"
        raise FormatError(cause, source.line_at(found.start()))
    if found := _TOO_DEEP.search(source.raw):
        cause = f"elements are nested more than {_MAX_DEPTH} deep"
        raise FormatError(cause, source.line_at(found.start()))
    if "&" in text:
        text = _CDATA_OR_ENTITY.sub(_numeric_entity, text)
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        line = source.first_line + error.position[0] - 1
        raise FormatError(f"broken XML: {expat.ErrorString(error.code)}", line) from None
    except UnicodeError:
        raise FormatError("broken XML: the text is not valid Unicode") from None


def _numeric_entity(found: re.Match[str]) -> str:
    characters = html.entities.html5.get(found["name"])
    return "".join(f"&#{ord(each)};" for each in characters) if characters else found[0]


def name_of(tag: str) -> str:
    """In lower case, and without a namespace."""
    return tag.rpartition("}")[2].lower()


def children(element: Element, name: str) -> list[Element]:
    return [child for child in element if name_of(child.tag) == name]


def attribute(element: Element, name: str, default: str = "") -> str:
    return next((value for key, value in element.items() if key.lower() == name), default)


def keyword(element: Element, name: str, default: str = "") -> str:
    """An attribute whose letter case does not matter."""
    return attribute(element, name, default).strip().lower()


def text_of(element: Element) -> str:
    """With the words of the elements inside it, such as <b>...</b> in a title."""
    return "".join(element.itertext())
