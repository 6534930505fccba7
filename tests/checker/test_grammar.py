from lark import Lark
from rulewright import resources
from rulewright.syntax.parser import STARTS


def test_the_grammar_has_no_conflict_and_no_two_tokens_that_collide():
    """Lark would otherwise settle each of them silently."""
    grammar = resources.GRAMMAR.read_text(encoding="utf-8")
    strict = Lark(grammar, parser="lalr", lexer="basic", start=STARTS, strict=True)
    assert strict.parse("1 + 2\n", start="lone_expr").data == "lone_expr"
