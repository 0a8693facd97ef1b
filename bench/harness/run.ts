import { compileNative } from "../native/compile";
import { showProgress } from "../support/progress";
import { budgetFor } from "./budgets";
import { Launcher, type Place } from "./launcher";
import type { Options } from "./options";
import { startRunner } from "./runner";
import { type Entrant, takeTurns } from "./turns";
import type { Contender, Measurement, Player, Scene } from "./types";

/** By contender. One that failed is there as undefined, so that its earlier figure is dropped. */
export type SceneResults = Record<string, Measurement | undefined>;

/** The measuring of one run of the command. */
export class Run {
  readonly failures: string[] = [];
  measured = 0;
  readonly #options: Options;
  /** A toy run shows no times, so it needs no process for each contender. */
  readonly #launcher: Launcher | undefined;
  #hasNative: boolean | undefined;

  constructor(options: Options) {
    this.#options = options;
    if (options.mode !== "toy") this.#launcher = new Launcher(options);
  }

  /** Yields the wanted ones of a suite's scenes, each when it has been measured. */
  async *measure(suite: string, scenes: Scene[]): AsyncGenerator<[Scene, SceneResults]> {
    const wanted = scenes
      .map((scene, index) => ({ scene, suite, index, name: scene.name }))
      .filter(({ scene }) => this.#options.wantsScene(scene));
    showProgress(`${suite}  making the inputs`);
    await this.#launcher?.buildInputs(wanted.filter(({ scene }) => this.#contendersOf(scene).length > 0));
    for (const [done, place] of wanted.entries()) {
      showProgress(`${suite} ${done + 1}/${wanted.length}  ${place.name}`);
      const results = await this.#measureScene(place.scene, place);
      showProgress("");
      yield [place.scene, results];
    }
  }

  async #measureScene(scene: Scene, place: Place): Promise<SceneResults> {
    const { mode, starts, release } = this.#options;
    const contenders = this.#contendersOf(scene);
    const start = this.#starter(scene, place);
    const entrants: Entrant[] = [];
    for (const contender of contenders) {
      // A twin on the release follows its own contender; anyone else is compared with the first.
      const partner = contender.twinOf ? entrants.at(-1) : release ? undefined : entrants[0];
      entrants.push({ partner, start: () => start(contender) });
    }
    // Memory is measured on one cold turn, which is all that the toy budget allows.
    const outcomes = await takeTurns(entrants, budgetFor(scene.measuresMemory ? "toy" : mode, scene.patience), starts);

    this.measured += contenders.length;
    const results: SceneResults = {};
    for (const [index, { name, role }] of contenders.entries()) {
      const outcome = outcomes[index];
      results[name] = outcome instanceof Error ? undefined : outcome;
      if (outcome instanceof Error) this.failures.push(`${scene.name}: ${name} failed.\n${outcome.message}`);
      else if (role === "ours" && outcome.right !== 1) this.failures.push(`${scene.name}: ${name} gave wrong answers.`);
    }
    return results;
  }

  #starter(scene: Scene, place: Place): (contender: Contender) => Promise<Player> {
    const launcher = this.#launcher;
    if (launcher) return (contender) => launcher.start(place, contender);
    let input: unknown;
    return ({ name }) => {
      input ??= scene.build();
      return startRunner(scene, name, structuredClone(input), "toy");
    };
  }

  #contendersOf(scene: Scene): Contender[] {
    const contenders = this.#options.contendersOf(scene);
    if (contenders.some(({ role }) => role === "native")) this.#hasNative ??= compileNative();
    return contenders.filter(({ role }) => role !== "native" || this.#hasNative);
  }
}
