"""Write docs/cli.md from the commands' own help."""

from pathlib import Path

import typer

from lexdb.cli.app import application

PAGE = Path(__file__).parents[1] / "docs/cli.md"


def commands(group, name):
    for word, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


def reference():
    parts = [
        "# Command line\n\nThis page is made from `--help`. `lexdb --install-completion` sets up "
        "shell completion.\n"
    ]
    for name, command in commands(typer.main.get_command(application()), "lexdb"):
        context = typer.Context(command, info_name=name, terminal_width=100)
        parts.append(f"## {name}\n\n```text\n{command.get_help(context)}\n```\n")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
