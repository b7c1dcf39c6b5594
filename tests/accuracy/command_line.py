"""Scores the program's points and ids against known truth, on rendered scenes or on a folder of labelled clips.

BLOBSCOPE names the program; the default is build/blobscope. docs/accuracy.md has the method.
"""

import argparse
import shlex
import sys
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from statistics import mean

import clips
import identity_catalogue
import sheets
from catalogue import CASES, DEFAULT_SEED
from identity_catalogue import IDENTITY_CASES
from program import PROGRAM, WAYS, ProgramError, detect
from scoring import score

NAME_COLUMNS = 30


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scripts/accuracy", description=__doc__)
    add = parser.add_argument
    add(
        "patterns",
        nargs="*",
        metavar="PATTERN",
        help="a name, a group or a pattern such as '*bump*'; the default is all",
    )
    add("--skip", action="append", default=[], metavar="PATTERN,...", help="leave these out")
    add("--subset", action="append", default=[], metavar="NAME=PATTERN,...", help="report these as a group; may repeat")
    add("--list", action="store_true", help="print the names, and run nothing")
    add("--clips", type=Path, metavar="DIR", help="score this folder's labelled clips in place of the scenes")
    add("--seed", type=int, default=DEFAULT_SEED, help="varies the grounds, shapes, paths and noise")
    add("--way", choices=WAYS, action="append", help="through standard input, or as a file; the default is both")
    add("--flags", default="", help="more options for the program, as in --flags='--preset people'")
    add("--sheet", type=Path, metavar="DIR", help="draw the errors: white is right, blue missed, red false")
    add("--cache", type=Path, metavar="DIR", help="keep the rendered scenes here, and use them again")
    return parser


def matching(names: Sequence[str], patterns: Sequence[str]) -> list[str]:
    """The names that one of the patterns matches, whole or by their group. Each pattern must match some."""
    chosen = set()
    for pattern in (part for listed in patterns for part in listed.split(",")):
        found = {name for name in names if fnmatchcase(name, pattern) or fnmatchcase(name, f"{pattern}/*")}
        if not found:
            raise ValueError(f"nothing is named '{pattern}'; --list shows the names")
        chosen |= found
    return [name for name in names if name in chosen]


def select(groups: dict[str, str], arguments: argparse.Namespace) -> dict[str, str]:
    """The chosen names, each with the group that it is reported in."""
    names, groups = list(groups), dict(groups)
    for subset in arguments.subset:
        group, _, patterns = subset.partition("=")
        groups.update(dict.fromkeys(matching(names, [patterns]), group))
    skipped = matching(names, arguments.skip)
    chosen = {name: groups[name] for name in matching(names, arguments.patterns or ["*"]) if name not in skipped}
    if not chosen:
        raise ValueError("--skip leaves nothing to score")
    return chosen


def measure(name: str, clip: clips.Clip, flags: Sequence[str], arguments: argparse.Namespace) -> dict[str, float]:
    """Prints the clip's line, and returns its F-measure for each way."""
    scores = {}
    for way in arguments.way or WAYS:
        masks = detect(clip, way, [*flags, *shlex.split(arguments.flags)])
        scores[way] = score(masks, clip.labels)
        if arguments.sheet:
            sheets.draw(clip, masks, arguments.sheet / f"{name.replace('/', '-')}-{way}.png")
    print_scores(name, scores)
    return {way: result.f_measure for way, result in scores.items()}


def measure_identities(name: str, folder: Path, arguments: argparse.Namespace) -> dict[str, float]:
    """Prints the case's line, and returns its IDF1 for each way."""
    scores = identity_catalogue.measure(
        name, arguments.seed, arguments.way or WAYS, shlex.split(arguments.flags), folder
    )
    print_scores(name, scores)
    return {way: result.idf1 for way, result in scores.items()}


def print_scores(name: str, scores: Mapping[str, object]) -> None:
    print(name.ljust(NAME_COLUMNS), "  ".join(f"{way} {result}" for way, result in scores.items()), flush=True)


def print_means(title: str, rows: list[dict[str, float]]) -> None:
    means = "  ".join(f"{way} {mean(row[way] for row in rows):.3f}" for way in rows[0])
    print(f"mean {title} ({len(rows)})".ljust(NAME_COLUMNS), means)


def run(arguments: argparse.Namespace) -> None:
    if arguments.clips:
        videos = {video.stem: video for video in clips.labelled_videos(arguments.clips)}
        if not videos:
            raise ValueError(f"{arguments.clips} has no video with an .npz of the same name")
        chosen = select(dict.fromkeys(videos, "others"), arguments)
    else:
        chosen = select({name: name.partition("/")[0] for name in (*CASES, *IDENTITY_CASES)}, arguments)
    if arguments.list:
        print("\n".join(chosen))
        return
    if not PROGRAM.is_file():
        raise ProgramError(f"{PROGRAM} does not exist; build it with scripts/run, or set BLOBSCOPE")

    groups, totals = defaultdict(list), defaultdict(list)
    for name, group in chosen.items():
        with tempfile.TemporaryDirectory() as scratch:
            if arguments.clips:
                row = measure(name, clips.load(videos[name]), (), arguments)
            elif name in IDENTITY_CASES:
                row = measure_identities(name, Path(scratch), arguments)
            else:
                clip = CASES[name].clip(arguments.seed, arguments.cache or Path(scratch))
                row = measure(name, clip, CASES[name].flags, arguments)
        groups[group].append(row)
        totals["IDF1" if name in IDENTITY_CASES else "overall"].append(row)
    print()
    if len(groups) > 1:
        for group, rows in groups.items():
            print_means(group, rows)
    for title, rows in totals.items():
        print_means(title, rows)


def main() -> None:
    parser = make_parser()
    try:
        run(parser.parse_intermixed_args())
    except ValueError as error:
        parser.error(str(error))
    except (ProgramError, OSError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
