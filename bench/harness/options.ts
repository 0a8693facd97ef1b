import { parseArgs } from "node:util";
import { SUITES } from "../suites";
import { released } from "./release";
import type { Contender, Mode, Scene } from "./types";

export const USAGE = `Usage: npm run bench -- [SUITE…] [OPTION…]

Suites: ${Object.keys(SUITES).join(", ")}. Default: all.

  --release      set each of our contenders beside itself on the last release, with no rivals; the times are not kept
  --core         the same for just the calls that most games make, on wasm, with --starts 3
  --scene TEXT   only scenes whose name contains TEXT; may be repeated
  --only A,B     only contenders whose name contains A or B; the others are shown from their last run
  --starts N     for steadier figures: start each contender N times, in new processes, and pool their turns
  --quick        fewer scenes and turns, for a rough idea
  --toy          tiny inputs and no times: only checks that everything runs and our answers are right
  --profile      write a CPU profile of each contender to build/profiles; the times are not kept
  --write        then put the latest figures of all suites into docs/benchmarks.md, its chart and the README
  --no-run       measure nothing: show, or write, the figures of earlier runs

GAMESTRUCT_DATA names a folder of real data to add. See docs/benchmarks.md.`;

export interface Options {
  suites: string[];
  mode: Mode;
  wantsScene(scene: Scene): boolean;
  /** Those to measure now, each of ours followed by its twin on the release if that is wanted. */
  contendersOf(scene: Scene): Contender[];
  release: boolean;
  starts: number;
  profile: boolean;
  write: boolean;
  run: boolean;
  help: boolean;
}

export function parseOptions(args: string[]): Options {
  const flag = { type: "boolean", default: false } as const;
  const texts = { type: "string", multiple: true } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      release: flag,
      core: flag,
      scene: texts,
      only: texts,
      starts: { type: "string" },
      quick: flag,
      toy: flag,
      profile: flag,
      write: flag,
      "no-run": flag,
      help: flag,
    },
  });
  const { core, toy, quick, profile, write, starts = core ? "3" : "1" } = values;
  const release = values.release || core;
  const run = !values["no-run"];
  const unknown = positionals.find((name) => !Object.hasOwn(SUITES, name));
  if (unknown !== undefined) throw new Error(`There is no suite called "${unknown}".`);
  if (quick && toy) throw new Error("Choose one of --quick and --toy.");
  if (release && (toy || !run))
    throw new Error("The release is there to be timed, which --toy and --no-run do not do.");
  if (write && (toy || profile || release)) {
    throw new Error("The times of a --toy, --profile or --release run are not fit for --write.");
  }
  if (!/^[1-9]\d*$/.test(starts)) throw new Error(`--starts takes a count, not "${starts}".`);

  const isNamedScene = containsAny(values.scene);
  const isNamedContender = containsAny(values.only?.flatMap((list) => list.split(",")));
  return {
    suites: positionals.length > 0 ? positionals : Object.keys(SUITES),
    mode: toy ? "toy" : quick ? "quick" : "full",
    wantsScene: (scene) => isNamedScene(scene) && (!core || scene.isCore === true),
    contendersOf({ contenders, isNew }) {
      const named = run ? contenders.slice(0, core ? 1 : undefined).filter(isNamedContender) : [];
      return release
        ? named.filter(({ role }) => role === "ours").flatMap((ours) => (isNew ? [ours] : [ours, released(ours)]))
        : named;
    },
    release,
    starts: Number(starts),
    profile,
    write,
    run,
    help: values.help,
  };
}

function containsAny(parts = [""]): (named: { name: string }) => boolean {
  return ({ name }) => parts.some((part) => name.toLowerCase().includes(part.trim().toLowerCase()));
}
