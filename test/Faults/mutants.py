"""Plants faults mechanically, and grades what bisect says of each.

A seed is one mutation of one layer, and no two seeds are the same one. Each
adds a line to the results, so a campaign that was stopped goes on where it
was. It starts afresh when riscvi has changed.
"""

import argparse
import hashlib
import os
import random
import shlex
import shutil
import sys
from collections import Counter, namedtuple
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from planting import Failure
from grading import GRADES, grade, name_in
from layers import (Core, Description, Patterns, Runtime, Simulator, Unit,
                    Workshop, exposes, report_of)

TURNS = [Core, Simulator, Unit, Runtime, Core, Description, Simulator, Core,
         Patterns, Runtime]
LAYERS = {layer.__name__.lower(): layer for layer in TURNS}
REPRODUCER_PERIOD = 7

# The outcome is a grade, or stillborn if it does not build, or else unexposed.
Result = namedtuple("Result", "seed layer outcome verdict name program origin "
                    "reproducer operator place change", defaults=["-"] * 11)


def digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def choose_mutations(shop, seeds, wanted):
    """Seeds take the layers by turns, and each layer in a fixed order."""
    orders = {name: sorted(layer(shop).mutations(),
                           key=lambda m: digest(m.place(), m.new))
              for name, layer in LAYERS.items() if name in wanted}
    for seed in seeds:
        rounds, turn = divmod(seed - 1, len(TURNS))
        layer = TURNS[turn]
        index = rounds * TURNS.count(layer) + TURNS[:turn].count(layer)
        name = layer.__name__.lower()
        if index < len(orders.get(name, [])):
            yield seed, (name, orders[name][index])


def bisect(mutant, program, folder, reproduces):
    """Leaves the command in the folder."""
    command = [mutant.riscvi, "bisect", *mutant.options, "--json", "-",
               *["--out", folder / "found", "--reduce-seconds=5"] * reproduces,
               *program.question()]
    settings = [f"{key}={value}" for key, value in mutant.environment.items()]
    (folder / "command").write_text(
        shlex.join(map(str, ["env", *settings, *command])) + "\n")
    return report_of(command, folder, mutant.environment)


def judge(shop, seed, name, mutation):
    folder = shop.folder / str(seed)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    layer = LAYERS[name](shop)
    result = Result(seed, name, operator=mutation.operator,
                    place=mutation.place(), change=mutation.change()[:100])
    try:
        mutant = layer.plant(seed, mutation, folder)
    except Failure:
        return result._replace(outcome="stillborn")
    programs = layer.programs()[:]
    random.Random(seed).shuffle(programs)
    programs.sort(key=lambda program: program.origin != "fuzz")
    program = next((p for p in programs if exposes(p, mutant, folder)), None)
    if not program:
        return result._replace(outcome="unexposed")
    finding = bisect(mutant, program, folder, seed % REPRODUCER_PERIOD == 0)
    return result._replace(
        outcome=grade(mutation, finding, shop.source),
        verdict=finding.get("verdict", "-"), name=name_in(finding) or "-",
        program=program.name, origin=program.origin,
        reproducer=Path(finding.get("reproducer") or "-").name)


def share(part, whole):
    return f"{part} of {whole} ({100 * part / max(whole, 1):.1f}%)"


def summarise(results):
    """Gives whether bisect meets its targets."""
    columns = ["stillborn", "unexposed", *GRADES]
    counts = Counter((result.layer, result.outcome) for result in results)
    total = Counter(result.outcome for result in results)
    print(f"\n{'':12}", *columns)
    for layer in LAYERS:
        print(f"{layer:12}", *(f"{counts[layer, column]:>{len(column)}}"
                               for column in columns))
    failing = sum(total[column] for column in GRADES)
    built = failing + total["unexposed"]
    placed = total["layer"] + total["exact"]
    right = placed + total["dead"]
    tests = [r.reproducer for r in results if r.reproducer != "-"]
    print(f"\nexposed: {share(failing, built)}\nby fuzz:",
          share(sum(result.origin == "fuzz" for result in results), built),
          f"\nwrong: {share(total['wrong'], failing)}",
          f"\nright layer: {share(right, failing)}",
          "\nwith the instruction or function:", share(total["exact"], right),
          "\nthe same, less dead machines:", share(total["exact"], placed),
          "\nreproducers that are less than the program:",
          share(len(tests) - tests.count("program.test"), len(tests)))
    return not total["wrong"] and right >= 0.95 * failing and \
        total["exact"] >= 0.9 * placed


def read_results(path):
    lines = path.read_text().splitlines() if path.exists() else []
    return {int(line.split()[0]): Result(*line.split("\t")) for line in lines}


def prepare(shop, chosen):
    """Builds all that the mutants share."""
    for name in {name for name, _ in chosen.values()}:
        LAYERS[name](shop).prepare()
    hardware = {seed: mutation for seed, (name, mutation) in chosen.items()
                if issubclass(LAYERS[name], Core)}
    if hardware:
        shop.model = Core(shop).build_model(
            hardware, shop.folder / f"model-{digest(hardware)}")


def read_options():
    parser = argparse.ArgumentParser("mutants", description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("folder", type=Path, help="for the results")
    parser.add_argument("--seeds", default="1..700", metavar="A..B")
    parser.add_argument("--shard", default="1/1", metavar="K/N")
    parser.add_argument("--layers", default=",".join(LAYERS), metavar="LIST")
    parser.add_argument("--jobs", default=os.cpu_count(), type=int)
    options = parser.parse_args()
    try:
        ends = [int(end) for end in options.seeds.split("..")]
        shard, shards = map(int, options.shard.split("/"))
    except ValueError:
        parser.error("expected --seeds A..B and --shard K/N")
    options.layers = set(options.layers.split(","))
    if not (0 < ends[0] <= ends[-1] and 0 < shard <= shards):
        parser.error("seeds and shards count from 1")
    if not options.layers <= LAYERS.keys():
        parser.error(f"--layers takes some of {','.join(LAYERS)}")
    options.seeds = range(ends[0] + shard - 1, ends[-1] + 1, shards)
    return options


def main():
    options = read_options()
    build = options.build.resolve()
    folder = options.folder.resolve() / digest(*(
        hashlib.sha256(tool.read_bytes()).digest()
        for tool in sorted(build.glob("bin/*"))))
    folder.mkdir(parents=True, exist_ok=True)
    shop = Workshop(Path(__file__).resolve().parents[2], build, folder)
    os.environ |= {"RISCVI_NO_REBUILD": "1",
                   "XDG_CACHE_HOME": str(shop.folder / "cache")}
    path = folder / f"results-{options.shard.replace('/', '-of-')}.txt"
    print("Results go to", path, flush=True)
    results = read_results(path)
    chosen = dict(choose_mutations(shop, options.seeds, options.layers))
    prepare(shop, chosen)
    with ThreadPoolExecutor(options.jobs) as pool, path.open("a") as file:
        for job in as_completed([pool.submit(judge, shop, seed, *chosen[seed])
                                 for seed in chosen if seed not in results]):
            result = results[job.result().seed] = job.result()
            for stream in file, sys.stdout:
                print(*result, sep="\t", file=stream, flush=True)
            if result.outcome in ("stillborn", "unexposed", "dead", "exact"):
                shutil.rmtree(shop.folder / str(result.seed))
    return not summarise([results[seed] for seed in chosen])


if __name__ == "__main__":
    sys.exit(main())
