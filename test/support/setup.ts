import fc from "fast-check";

// Every property test is repeatable. Set GAMESTRUCT_SEED to try other inputs.
fc.configureGlobal({ seed: Number(process.env.GAMESTRUCT_SEED ?? 1) });
