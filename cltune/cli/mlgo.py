from pathlib import Path

import click

from cltune.cli import options


@click.command("mlgo")
@click.option(
    "--query", metavar="target=g76,dtype=f32,m=10,n=1,k=1,b=1", help="Ask every tree that fits; b may be left out."
)
@options.json_file
@click.argument("file", type=options.FILE)
def command(query: str | None, json_file: Path | None, file: Path) -> None:
    """Validate, show and query GEMM heuristics."""
    from cltune.cli.outputs import Output
    from cltune.cli.screen import Row, Screen
    from cltune.formats.heuristics import GemmHeuristics, parse_query
    from cltune.formats.mlgo import read_mlgo
    from cltune.report.phrases import counted

    output = Output(json_file, file)
    screen = Screen(quiet=output.is_standard)
    if query is None:
        read = read_mlgo(file, screen.warn)
        trees = [{**tree.key._asdict(), "nodes": len(tree.nodes), "depth": tree.depth} for tree in read]
        output.write_json({"version": 1, "trees": trees})
        rows = [Row(list(map(str, tree.values()))) for tree in trees]
        screen.table(("heuristic", "target", "data type", "nodes", "depth"), rows, numeric=("nodes", "depth"))
        screen.say(f"{file} is valid: {counted(len(trees), 'tree')}.")
        return
    answers = GemmHeuristics(file, warn=screen.warn).query(**parse_query(query))
    output.write_json({"version": 1, "answers": answers})
    rows = [Row((kind, leaf if isinstance(leaf, str) else str(list(leaf)))) for kind, leaf in answers.items()]
    screen.table(("heuristic", "answer"), rows)
    if not answers:
        screen.say("No answer: no tree is for that target and data type.")
