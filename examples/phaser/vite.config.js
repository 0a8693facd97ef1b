// By default it would share the playground's cache, which each server empties when it starts.
export default { cacheDir: "../../node_modules/.vite/phaser" };
