"""The dialect of Markdown that lexdb reads, for both loading and rewriting."""

from markdown_it import MarkdownIt
from mdit_py_plugins import admon, amsmath, container, deflist, dollarmath, footnote


def new_parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"html": True})  # CommonMark, tables and strikethrough
    parser.use(admon.admon_plugin).use(amsmath.amsmath_plugin).use(deflist.deflist_plugin)
    parser.use(container.container_plugin, "any", validate=lambda *_: True)
    parser.use(footnote.footnote_plugin, inline=False, move_to_end=False)
    # With these options, "$5 or $6" is not taken for maths.
    parser.use(
        dollarmath.dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
    )
    return parser
