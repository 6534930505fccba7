"""A rulebook as one HTML page. It is built as a tree, so that no text can become markup."""

from __future__ import annotations

import re
from collections.abc import Sequence
from importlib import resources
from xml.etree.ElementTree import Element, SubElement, tostring

from rulewright.api.book.parts import Card, Front, Line, Section, Table
from rulewright.diagnostics import printable
from rulewright.program.model import slug

_FIGURE = re.compile(r"[-+<>\u2013\d.,/]*|yes|up to \d+")


def _add(parent: Element, tag: str, text: str = "", css: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes | ({"class": css} if css else {}))
    element.text = text
    return element


def _mark(parent: Element, mark: str) -> None:
    if mark:
        _add(parent, "span", mark, "mark")


def as_html(front: Front, sections: list[Section]) -> str:
    page = Element("html", lang="en")
    head, body = _add(page, "head"), _add(page, "body")
    _add(head, "meta", charset="utf-8")
    _add(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    _add(head, "title", front.title)
    _add(head, "style", (resources.files("rulewright.api.book") / "book.css").read_text(encoding="utf-8"))
    header = _add(body, "header")
    _add(header, "h1", front.title)
    for css, text in (("about", front.description), ("credit", front.credit)):
        if text:
            _add(header, "p", text, css)
    if front.homebrew:
        _add(_add(header, "p", css="credit"), "span", f"With homebrew: {', '.join(front.homebrew)}", "mark")
    contents, main = _add(header, "nav"), _add(body, "main")
    for section in sections:
        _add(contents, "a", section.title, href=f"#{slug(section.title)}").tail = " "
        _section(_add(main, "section", css="appendix" * section.appendix, id=slug(section.title)), section)
    return printable(f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n")


def _section(element: Element, section: Section) -> None:
    _add(element, "h2", section.title)
    _lines(element, section.lines, "outline")
    if section.cards:
        cards = _add(element, "div", css="cards")
        for card in section.cards:
            _card(_add(cards, "article", css="homebrew" * bool(card.mark)), card)
    if section.tables:
        tables = _add(element, "div", css="tables")
        for table in section.tables:
            _table(tables, table)


def _lines(parent: Element, lines: Sequence[Line], css: str = "") -> None:
    if not lines:
        return
    items = _add(parent, "ul", css=css)
    for line in lines:
        item = _add(items, "li", "" if line.lead else line.text, "led" * bool(line.lead))
        if line.lead:
            _add(item, "b", line.lead).tail = f" {line.text}"
        _mark(item, line.mark)
        _lines(item, line.children)


def _card(element: Element, card: Card) -> None:
    top = _add(element, "div", css="top")
    _mark(_add(top, "h3", card.title), card.mark)
    if card.cost:
        _add(top, "span", f"Costs {card.cost}", "cost")
    if card.description:
        _add(element, "p", card.description, "about")
    if card.tags or card.figures:
        chips = _add(element, "p", css="chips")
        for name, value in card.figures:
            figure = _add(chips, "span", f"{name} ", "figure")
            _add(figure, "b", value)
            figure.tail = " "
        for tag in card.tags:
            _add(chips, "span", tag, "tag").tail = " "
    for heading, lines in card.parts.items():
        if heading and lines:
            _add(element, "h4", heading)
        _lines(element, lines, "terms" * (heading == "Terms"))
    for table in card.chances:
        _table(element, table)


def _table(parent: Element, table: Table) -> None:
    figure = _add(parent, "figure")
    if table.title:
        _add(figure, "h3", table.title)
    grid = _add(figure, "table")
    styles = [
        "number" * (at > 0 and all(_FIGURE.fullmatch(row.cells[at]) for row in table.rows))
        for at in range(len(table.headings))
    ]
    headings, body = _add(_add(grid, "thead"), "tr"), _add(grid, "tbody")
    for heading, css in zip(table.headings, styles, strict=True):
        _add(headings, "th", heading, css, scope="col")
    for row in table.rows:
        cells = _add(body, "tr", css="homebrew" * bool(row.mark))
        _mark(_add(cells, "th", row.cells[0], scope="row"), row.mark)
        for text, css in zip(row.cells[1:], styles[1:], strict=True):
            _add(cells, "td", text, css)
    if table.note:
        _add(figure, "figcaption", table.note)
